#include "tour_options.hpp"

#include <fmt/format.h>

#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {

TourOptions tour_options(const Invocation& call) {
    if (call.has("--open") && call.has("--closed")) {
        throw InputError("a tour cannot be both --open and --closed; give one of them");
    }
    TourOptions wanted{!call.has("--open")};
    if (const auto start = call.text("--from")) {
        wanted.start = parse_square(*start);
    }
    if (const auto steps = call.integer("--max-steps", 1)) {
        wanted.max_steps = static_cast<std::uint64_t>(*steps);
    }
    return wanted;
}

SavedTour saved_tour(const Invocation& call, const std::string& path) {
    const bool has_board = call.has("--board") || call.has("--board-file");
    SavedTour tour = parse_tour(detail::read_bytes(path),
                                has_board ? std::optional(call.board()) : std::nullopt);
    tour.board = tour.board.with_wrap(parse_wrap(call.text("--wrap").value_or("none")));
    if (tour.counts_from_one) {
        say("the file counts rows and columns from 1, so its 1,1 is called 0,0 here");
    }
    return tour;
}

Exit explain_no_tour(const Invocation& call, const TourOptions& wanted, const TourResult& result) {
    if (result.verdict == TourVerdict::undecided) {
        say(fmt::format("undecided: {}; raise --max-steps to search further", result.reason));
        return Exit::undecided;
    }
    const Piece piece = call.piece();
    say(fmt::format(
        "{} has no {} tour{}{}: {}", call.board().name(), wanted.closed ? "closed" : "open",
        piece.is_knight() ? "" : " by the piece " + piece.name(),
        wanted.start && !wanted.closed ? " from " + to_string(*wanted.start) : "", result.reason));
    return Exit::refuted;
}

}  // namespace knight
