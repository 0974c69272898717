// knight tour: finds a tour, says why there is none, or checks one from a file.
#include "knightgraph/tour/tour.hpp"

#include <fmt/format.h>

#include <array>
#include <ostream>

#include "command.hpp"
#include "knightgraph/picture/picture.hpp"
#include "knightgraph/support/error.hpp"
#include "tour_options.hpp"

namespace knight {
namespace {

void write_list(const Invocation& call, const Board& board, const std::vector<Square>& squares) {
    std::vector<std::string> columns{"step", "x", "y", "z"};
    columns.resize(board.layers() > 1 ? 4 : 3);
    call.write_table(columns, [&](detail::TableWriter& table) {
        for (std::size_t i = 0; i < squares.size(); ++i) {
            const std::array<detail::Cell, 4> row{Value(i + 1), Value(squares[i].x),
                                                  Value(squares[i].y % board.layer_rows()),
                                                  Value(squares[i].y / board.layer_rows())};
            table.row(std::span(row).first(columns.size()));
        }
    });
}

void write_matrix(const Invocation& call, const Board& board, const std::vector<Square>& squares) {
    std::vector<std::size_t> steps(static_cast<std::size_t>(board.area()), 0);
    for (std::size_t i = 0; i < squares.size(); ++i) {
        steps[static_cast<std::size_t>(squares[i].y * board.columns() + squares[i].x)] = i + 1;
    }
    call.write_table({}, [&](detail::TableWriter& table) {
        std::vector<detail::Cell> row;
        for (const std::size_t step : steps) {
            row.emplace_back(step == 0 ? Value() : Value(step));
            if (std::ssize(row) == board.columns()) {
                table.row(row);
                row.clear();
            }
        }
    });
}

TourCheck check_as_wanted(const Invocation& call, const SavedTour& tour,
                          const TourOptions& wanted) {
    TourCheck check = verify_tour(tour, call.piece());
    // A closed tour may repeat its first square at the end.
    const Square last = check.fault.empty()
                            ? tour.squares[static_cast<std::size_t>(tour.board.size() - 1)]
                            : Square();
    if (wanted.start && !tour.squares.empty() && tour.squares.front() != *wanted.start) {
        check.fault = fmt::format("step {}: the tour starts at {} and not at {}", tour.first_step,
                                  to_string(tour.squares.front()), to_string(*wanted.start));
    } else if (check.fault.empty() && wanted.finish && last != *wanted.finish) {
        check.fault = fmt::format("the tour ends at {} and not at {}", to_string(last),
                                  to_string(*wanted.finish));
    } else if (check.fault.empty() && call.has("--closed") && !check.closed) {
        check.fault = fmt::format("the tour is open: it ends at {}, with no move back to {}",
                                  to_string(tour.squares.back()), to_string(tour.squares.front()));
    }
    return check;
}

Exit verify(const Invocation& call) {
    for (const char* option : {"--matrix", "--max-steps"}) {
        if (call.has(option)) {
            throw InputError(
                fmt::format("{} is for finding a tour; leave it out of --verify", option));
        }
    }
    call.table_format();
    const TourOptions wanted = tour_options(call);
    const std::vector<SavedTour> tours = saved_tours(call, *call.text("--verify"));
    std::vector<TourCheck> checks;
    checks.reserve(tours.size());
    for (const SavedTour& tour : tours) {
        checks.push_back(check_as_wanted(call, tour, wanted));
    }
    Exit exit = Exit::done;
    call.write_table({"board", "piece", "verdict", "fault"}, [&](detail::TableWriter& table) {
        for (std::size_t i = 0; i < tours.size(); ++i) {
            const TourCheck& check = checks[i];
            const std::string verdict =
                !check.fault.empty() ? "invalid" : (check.closed ? "closed" : "open");
            table.row({tours[i].board.name(), call.piece().name(), verdict, check.fault});
            exit = check.fault.empty() ? exit : Exit::refuted;
        }
    });
    return exit;
}

Exit run_tour(const Invocation& call) {
    if (call.has("--verify")) {
        return verify(call);
    }
    const bool is_drawn =
        call.choice("--format", {"csv", "text", "latex", "bfile", "tikz"}) == "tikz";
    if (is_drawn && call.has("--matrix")) {
        throw InputError("--format tikz draws the tour; for the matrix give --format latex");
    }
    const Board board = call.board();
    const TourOptions wanted = tour_options(call);
    const TourResult result = find_tour(board, call.piece(), wanted, call.control());
    if (result.verdict != TourVerdict::found) {
        return explain_no_tour(call, wanted, result);
    }
    if (is_drawn) {
        const Picture picture = draw_tour(result.squares, board, call.piece());
        call.write([&](std::ostream& out) { out << picture.bytes(PictureFormat::tikz); });
    } else if (call.has("--matrix")) {
        write_matrix(call, board, result.squares);
    } else {
        write_list(call, board, result.squares);
    }
    return Exit::done;
}

Command tour_command() {
    return {
        "tour",
        "Find a tour of every square, or check one",
        {"knight tour --board 8x8", "knight tour --board 5x5 --open --from c3 --matrix",
         "knight tour --board 8x8 --from a1 --to h1", "knight tour --board 10x10 --piece zebra"},
        {options::board(),
         options::board_file(),
         options::wrap(),
         options::piece(),
         {"--open", "", "the tour need not end a move from its start"},
         {"--closed", "", "it must: the default, except with --verify"},
         {"--from", "SQUARE", "the first square, such as 0,0 or a1"},
         {"--to", "SQUARE", "the last square; the tour is then open, unless --closed"},
         {"--matrix", "", "print each square's step, in the board's shape"},
         {"--max-steps", "N", "the work after which a search gives up (default 500000000)"},
         {"--verify", "FILE", "check each list of squares or matrix of step numbers in it"},
         options::threads(),
         options::format("csv|text|latex|tikz"),
         options::out()},
        run_tour};
}

const Registration tour_registration(tour_command);

}  // namespace
}  // namespace knight
