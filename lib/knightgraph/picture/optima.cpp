// The witness of an optimum: the squares, moves or labels that attain it.
//
// The value is computed as in any formula, and the witness must come to the same number.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <numeric>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/formula/rule.hpp"
#include "knightgraph/invariant/placements.hpp"
#include "knightgraph/invariant/structure.hpp"
#include "knightgraph/picture/detail/layers.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/count.hpp"

namespace knightgraph {
namespace {

using namespace detail;

struct Attained {
    std::int64_t value = 0;
    /// A label for each vertex, or none. A set is the labels 0 and 1.
    std::vector<int> labels{};
    std::vector<VertexPair> moves{};
    bool is_colouring = false;  ///< whether 0 is a label like the others, and not an empty square
};

using Attain = std::function<Attained(const Graph&, const Call&)>;

Attained as_set(const Graph& graph, const std::vector<Vertex>& members) {
    Attained found{std::ssize(members), std::vector<int>(num_vertices(graph))};
    for (const Vertex member : members) {
        found.labels[member] = 1;
    }
    return found;
}

Attained as_moves(std::vector<VertexPair> moves) {
    const auto count = std::ssize(moves);
    return {count, {}, std::move(moves)};
}

Attain dominating(Domination kind) {
    return [kind](const Graph& graph, const Call& call) {
        return as_set(
            graph,
            minimum_dominating_set(graph, kind, call.control()).value_or(std::vector<Vertex>()));
    };
}

Attain best_total(bool greatest) {
    return [greatest](const Graph& graph, const Call& call) {
        const auto labels = best_labelling(graph, call[2], *call.rule, greatest, call.control())
                                .value_or(std::vector<int>());
        return Attained{std::accumulate(labels.begin(), labels.end(), std::int64_t{0}), labels};
    };
}

Attain longest(bool closed) {
    return [closed](const Graph& /*graph*/, const Call& call) {
        return as_moves(longest_route_moves(call.board(), call.piece(), closed, call.control()));
    };
}

std::map<std::string, Attain> ways_to_attain() {
    return {
        {"independence_number",
         [](const Graph& graph, const Call& call) {
             return as_set(graph, maximum_independent_set(graph, call.control()));
         }},
        {"domination_number", dominating(Domination::plain)},
        {"total_domination_number", dominating(Domination::total)},
        {"independent_domination_number", dominating(Domination::independent)},
        {"connected_domination_number", dominating(Domination::connected)},
        {"least_total", best_total(false)},
        {"greatest_total", best_total(true)},
        {"longest_path", longest(false)},
        {"longest_cycle", longest(true)},
        {"chromatic_number",
         [](const Graph& graph, const Call& call) {
             const std::vector<int> labels = minimum_colouring(graph, call.control());
             return Attained{labels.empty() ? 0 : std::ranges::max(labels) + 1, labels, {}, true};
         }},
        {"matching_number",
         [](const Graph& graph, const Call& call) {
             return as_moves(maximum_matching(graph, call.control()));
         }},
        {"girth", [](const Graph& graph, const Call& call) {
             const std::vector<Vertex> cycle = shortest_cycle(graph, call.control());
             std::vector<VertexPair> moves;
             moves.reserve(cycle.size());
             for (std::size_t i = 0; i < cycle.size(); ++i) {
                 moves.emplace_back(cycle[i], cycle[(i + 1) % cycle.size()]);
             }
             return as_moves(moves);
         }}};
}

Colour label_colour(const Attained& found, int label) {
    const int place = found.is_colouring ? label : label - 1;
    return place < 0 ? colours::none : colours::categories[place % colours::categories.size()];
}

void paint_labels(Canvas& canvas, const Plot& plot, const Board& board, const Attained& found) {
    constexpr double least_numbered_unit = 14;
    std::map<int, std::vector<Spot>> spots;
    for (std::int64_t v = 0; v < std::ssize(found.labels); ++v) {
        if (found.labels[v] > 0 || found.is_colouring) {
            spots[found.labels[v]].push_back(plot.centre(board.square(v)));
        }
    }
    const bool has_numbers =
        !spots.empty() && spots.rbegin()->first > 1 && plot.unit() >= least_numbered_unit;
    for (const auto& [label, centres] : spots) {
        const Colour colour = label_colour(found, label);
        canvas.discs(centres, 0.34 * plot.unit(), colour);
        for (std::size_t i = 0; has_numbers && i < centres.size(); ++i) {
            canvas.text(std::to_string(label), centres[i], {0.4 * plot.unit()}, ink_on(colour));
        }
    }
}

Painter painter_of(const Board& board, const Piece& piece, Attained found) {
    return [board, piece, found = std::move(found)](Canvas& canvas, const Plot& plot,
                                                    const Theme& theme) {
        paint_board(canvas, plot, theme, board);
        std::vector<Segment> lines;
        std::vector<Spot> ends;
        for (const auto& [u, v] : found.moves) {
            const Square from = board.square(static_cast<std::int64_t>(u));
            const Square to = board.square(static_cast<std::int64_t>(v));
            add_move(lines, plot, board, piece, from, to);
            ends.insert(ends.end(), {plot.centre(from), plot.centre(to)});
        }
        paint_lines(canvas, plot, found.labels.size() + lines.size(), [&](Canvas& layer) {
            paint_labels(layer, plot, board, found);
            layer.stroke(lines, theme.accent, std::clamp(0.08 * plot.unit(), 0.4, 3.0));
            layer.discs(ends, std::min(0.13 * plot.unit(), 8.0), theme.ink);
        });
    };
}

/// The board of a call that has a value, and what attains that value.
std::pair<Board, Attained> attain_call(const Node& use, const Attain& attain,
                                       const Environment& environment) {
    std::vector<std::int64_t> arguments;
    arguments.reserve(use.operands.size());
    for (const Expr& operand : use.operands) {
        arguments.push_back(
            operand->op == Op::rule ? 0 : evaluate(operand, environment).to_int64().value_or(0));
    }
    const auto written = RuleFormula::of(use);
    const LocalRule rule = written ? written->at(arguments) : LocalRule{};
    const Context& context = environment.context;
    std::pair<Board, Attained> found;
    with_call(resolve(use.name, arguments.size(), context), arguments, context, *environment.cache,
              [&](const Call& plain) {
                  Call call = plain;
                  call.rule = &rule;
                  found.first = call.board();
                  if (!window_of(found.first).shows_lines()) {
                      throw LimitError(fmt::format(
                          "a witness is drawn on sides of up to {}; give a smaller board",
                          max_side_with_lines));
                  }
                  found.second =
                      attain(knight_graph(found.first, call.piece(), call.control()), call);
              });
    return found;
}

}  // namespace

std::optional<Picture> draw_optimum(std::string_view formula, const FormulaOptions& options) {
    const Environment given(options);
    const Claim parsed = parse_qualified(formula, given.scope);
    const Environment environment = given.with(parsed.settings);
    const Node& use = *parsed.relation;
    const std::map<std::string, Attain> ways = ways_to_attain();
    if (use.op != Op::quantity || !ways.contains(use.name) || parsed.domain) {
        std::vector<std::string> names;
        names.reserve(ways.size());
        for (const auto& way : ways) {
            names.push_back(way.first);
        }
        throw InputError(
            fmt::format("this is no optimum to draw; give one call of {}", fmt::join(names, ", ")));
    }
    const Value value = evaluate(parsed.relation, environment);
    if (!value.is_defined()) {
        return std::nullopt;
    }
    const Context& context = environment.context;
    auto [board, found] = attain_call(use, ways.at(use.name), environment);
    if (Value(found.value) != value) {
        throw Error(fmt::format(
            "the witness gives {} and the quantity {}, which is a fault in this program; please "
            "report it",
            found.value, value.to_string()));
    }
    Figure figure{subject(board, context.piece),
                  fmt::format("{}: {}", statement_of(parsed, given), found.value),
                  window_of(board, context.piece)};
    figure.paint = painter_of(board, context.piece, std::move(found));
    return finish(std::move(figure));
}

}  // namespace knightgraph
