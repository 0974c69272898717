#include "knightgraph/quantity/shape.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <optional>
#include <vector>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

/// The condition of a shape in column, row, layer, rows and columns; null for the hexagon.
Expr condition_of(const Context& context) {
    const Setting setting = parse_shape(context.shape);
    const Setting::Part& part = setting.parts.at(0);
    if (const auto names = free_variables(setting); !names.empty()) {
        throw InputError(fmt::format(
            "the shape has a variable {} with no value; write it in column, row, m and n",
            quote(names[0])));
    }
    return part.formula || lower_case(part.text) == "hexagon"
               ? part.formula
               : make_node(Op::less_equal, {make_variable("column"), make_variable("row")});
}

Board stacked(const Board& flat, std::int64_t layers) {
    if (layers == 1) {
        return flat;
    }
    if (flat.layers() != 1) {
        throw InputError("the board is a box already; drop the layers");
    }
    const Board box = Board::box(layers, flat.rows(), flat.columns()).with_wrap(flat.wrap());
    return flat.has_holes() ? box.with_shape([&](Square cell) { return flat.contains(cell); })
                            : box;
}

Board cut(const Board& board, const Program& condition, const Control& control) {
    const std::int64_t rows = board.layer_rows();
    const std::array<std::int64_t, 5> far{board.columns() - 1, rows - 1, 0, rows, board.columns()};
    require_time(static_cast<double>(board.area()) * condition.effort(far).steps, "the shape");
    const auto is_square = [&](Square cell) {
        constexpr std::int64_t cells_between_checks = 4096;
        if (cell.x % cells_between_checks == 0) {
            control.check();
        }
        return condition.truth(
                   std::array{cell.x, cell.y % rows, cell.y / rows, rows, board.columns()}) == true;
    };
    // As one tall layer, so that the condition can tell the layers apart.
    return board.with_layers(1).with_shape(is_square).with_layers(board.layers());
}

}  // namespace

Setting parse_shape(std::string_view text, const Scope& scope) {
    Setting setting = parse_setting("shape", text, scope);
    Setting::Part& part = setting.parts.at(0);
    if (!part.formula && lower_case(part.text) != "triangle" &&
        lower_case(part.text) != "hexagon") {
        throw InputError(fmt::format(
            "{} is not a shape; give triangle, hexagon or a condition such as (column <= row)",
            quote(text)));
    }
    part.formula =
        substitute(part.formula, {{"m", make_variable("rows")}, {"n", make_variable("columns")}});
    return setting;
}

Board shaped(const Board& bare, const Context& context) {
    Board board = stacked(bare, context.layers);
    if (context.shape.empty()) {
        return board;
    }
    const Expr condition = condition_of(context);
    std::optional<Program> compiled;
    if (condition) {
        compiled.emplace(condition,
                         std::vector<std::string>{"column", "row", "layer", "rows", "columns"});
    }
    try {
        return compiled ? cut(board, *compiled, context.control) : hexagon(board);
    } catch (const InputError& empty) {
        throw NoBoard(empty.what());
    }
}

Board punched(const Board& board, const Context& context) {
    try {
        return board.with_random_holes(context.holes, static_cast<std::uint64_t>(context.seed));
    } catch (const InputError& too_many) {
        throw NoBoard(too_many.what());
    }
}

std::function<bool(Square)> plane_shape(const Context& context) {
    if (context.shape.empty()) {
        return {};
    }
    const std::vector<std::string> cell{"column", "row"};
    const Expr condition = condition_of(context);
    const auto names = free_variables(condition);
    if (!condition ||
        !std::ranges::all_of(names, [&](const auto& one) { return has(cell, one); })) {
        throw InputError(
            "the infinite board has no sides; give its shape in column and row alone, as in "
            "(row >= 0)");
    }
    return [compiled = Program(condition, cell)](Square square) {
        return compiled.truth(std::array{square.x, square.y}) == true;
    };
}

}  // namespace knightgraph::detail
