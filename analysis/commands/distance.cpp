#include "knightgraph/distance/distance.hpp"

#include <ostream>

#include "commands/distance_options.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

void write_distance(const Invocation& call, const Value& moves) {
    call.table_format();  // a bare number is the same in every format, but a wrong one is refused
    call.write([&](std::ostream& out) {
        out << (moves.is_defined() ? moves.to_string() : "unreachable") << '\n';
    });
}

/// `layer_rows` is given for a box, whose cells have a third coordinate.
template <typename AnyBoard>
void answer_on(const Invocation& call, const AnyBoard& board, Square from, Square to,
               std::optional<std::int64_t> layer_rows = {}) {
    if (!call.has("--path")) {
        write_distance(call, distance(board, from, to, call.piece(), call.control()));
        return;
    }
    const std::vector<Square> path = shortest_path(board, from, to, call.piece(), call.control());
    if (path.empty()) {
        write_distance(call, {});
        return;
    }
    std::vector<std::string> columns{"step", "x", "y", "z"};
    columns.resize(layer_rows ? 4 : 3);
    call.write_table(columns, [&](detail::TableWriter& table) {
        for (std::size_t step = 0; step < path.size(); ++step) {
            const auto [x, y] = path[step];
            if (layer_rows) {
                table.row({Value(step), Value(x), Value(y % *layer_rows), Value(y / *layer_rows)});
            } else {
                table.row({Value(step), Value(x), Value(y)});
            }
        }
    });
}

Exit run_distance(const Invocation& call) {
    const std::string to = call.required("square", "knight distance 4,3");
    const std::string from = call.text("--from").value_or("0,0");
    const bool is_unbounded = !call.has("--board") || call.unbounded_board();
    if (!is_unbounded || call.has("--board-file")) {
        const Board board = call.board();
        answer_on(call, board, start_square(call, board), square_on(call, board, to),
                  is_box(call, board) ? std::optional(board.layer_rows()) : std::nullopt);
    } else if (parse_wrap(call.text("--wrap").value_or("none")) != Wrap::none) {
        throw InputError("--wrap needs a finite board; give one such as --board 8x8");
    } else if (const auto shape = call.plane_shape()) {
        const bool is_quadrant = call.unbounded_board() == "quadrant";
        const auto is_square = [&](Square square) {
            return (!is_quadrant || (square.x >= 0 && square.y >= 0)) && shape(square);
        };
        answer_on(call, InfiniteShape{is_square}, parse_square(from), parse_square(to));
    } else {
        answer_on(call,
                  call.unbounded_board() == "quadrant" ? Unbounded::quadrant : Unbounded::plane,
                  parse_square(from), parse_square(to));
    }
    return Exit::done;
}

Command distance_command() {
    return {"distance",
            "The fewest moves from one square to another",
            {"knight distance 4,3", "knight distance b2 --from a1 --board 8x8 --path",
             "knight distance -1000000000000,7 --piece zebra"},
            {{"square", "SQUARE", "where to go: x,y from 0, or a name such as e4; x,y,z in a box"},
             {"--from", "SQUARE", "where to start (default 0,0)"},
             {"--path", "", "list the squares of a shortest path"},
             options::board("inf (the default), quadrant, rows x columns, or a box such as 4x4x4"),
             options::board_file(),
             options::wrap(),
             options::piece(),
             options::method(),
             options::threads(),
             options::format(),
             options::out()},
            run_distance};
}

const Registration distance_registration(distance_command);

}  // namespace
}  // namespace knight
