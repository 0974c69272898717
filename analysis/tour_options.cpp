#include "tour_options.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "input_files.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {

TourOptions tour_options(const Invocation& call) {
    if (call.has("--open") && call.has("--closed")) {
        throw InputError("a tour cannot be both --open and --closed; give one of them");
    }
    TourOptions wanted{call.has("--closed") || !(call.has("--open") || call.has("--to"))};
    const auto square = [&call](const char* option) -> std::optional<Square> {
        const auto text = call.text(option);
        if (!text) {
            return std::nullopt;
        }
        const bool is_cell =
            (call.has("--board") || call.has("--layers")) && call.board().layers() > 1;
        return is_cell ? parse_cell(call.board(), *text) : named_square(call, *text);
    };
    wanted.start = square("--from");
    wanted.finish = square("--to");
    if (const auto steps = call.integer("--max-steps", 1)) {
        wanted.max_steps = static_cast<std::uint64_t>(*steps);
    }
    return wanted;
}

std::vector<SavedTour> saved_tours(const Invocation& call, const std::string& path) {
    const bool has_board = call.has("--board") || call.has("--board-file");
    if (!has_board && call.has_board_settings()) {
        throw InputError(
            "--shape, --holes and --layers need a board; give one such as --board 8x8");
    }
    std::vector<SavedTour> tours = parse_tours(
        detail::read_bytes(path), has_board ? std::optional(call.board()) : std::nullopt);
    std::vector<std::string> notes;
    for (SavedTour& tour : tours) {
        if (!has_board) {
            tour.board = tour.board.with_wrap(parse_wrap(call.text("--wrap").value_or("none")));
        }
        if (tour.counts_from_one) {
            tour.notes.emplace_back("it counts rows and columns from 1, so its 1,1 is 0,0 here");
        }
        for (const std::string& text : tour.notes) {
            if (std::ranges::find(notes, text) == notes.end()) {
                notes.push_back(text);
            }
        }
    }
    if (tours.size() > 1) {
        notes.push_back(fmt::format("read as {} tours; the second starts on line {}", tours.size(),
                                    tours[1].line));
    }
    note(path, notes);
    return tours;
}

SavedTour saved_tour(const Invocation& call, const std::string& path) {
    std::vector<SavedTour> tours = saved_tours(call, path);
    if (tours.size() > 1) {
        note(path, {"only the first tour is used"});
    }
    return std::move(tours[0]);
}

Exit explain_no_tour(const Invocation& call, const TourOptions& wanted, const TourResult& result) {
    if (result.verdict == TourVerdict::undecided) {
        say(fmt::format("undecided: {}; raise --max-steps to search further", result.reason));
        return Exit::undecided;
    }
    const Piece piece = call.piece();
    say(fmt::format(
        "{} has no {} tour{}{}{}: {}", call.board().name(), wanted.closed ? "closed" : "open",
        piece.is_knight() ? "" : " by the piece " + piece.name(),
        wanted.start && (wanted.finish || !wanted.closed) ? " from " + *call.text("--from") : "",
        wanted.finish ? " to " + *call.text("--to") : "", result.reason));
    return Exit::refuted;
}

}  // namespace knight
