// The Wiener index, diameter, radius and eccentricities, from the count of pairs at each distance.
#include <algorithm>
#include <limits>
#include <span>
#include <utility>

#include "knightgraph/distance/all_pairs.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/distance/reference.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph {
namespace {

std::int64_t least_entry(const Eigen::MatrixXi& matrix) {
    int least = std::numeric_limits<int>::max();
    for (const int entry : std::span(matrix.data(), static_cast<std::size_t>(matrix.size()))) {
        if (entry != no_value) {
            least = std::min(least, entry);
        }
    }
    return least;
}

DistanceSummary summarise(detail::PairCounts counts, std::uint64_t squares) {
    DistanceSummary summary;
    const std::uint64_t all_pairs = squares * (squares - 1) / 2;
    summary.pairs = {0};
    summary.unreachable_pairs = all_pairs;
    Integer wiener = 0;
    for (std::size_t moves = 1; moves < counts.ordered.size(); ++moves) {
        summary.pairs.push_back(counts.ordered[moves] / 2);
        summary.unreachable_pairs -= summary.pairs.back();
        wiener += Integer(summary.pairs.back()) * moves;
    }
    summary.eccentricities = std::move(counts.farthest);
    if (summary.unreachable_pairs != 0 || squares == 0) {
        summary.eccentricities.setConstant(no_value);
        return summary;
    }
    summary.diameter = static_cast<std::int64_t>(summary.pairs.size()) - 1;
    summary.radius = least_entry(summary.eccentricities);
    if (all_pairs != 0) {
        summary.mean_distance = Rational(wiener) / Rational(all_pairs);
    }
    summary.wiener = std::move(wiener);
    return summary;
}

}  // namespace

DistanceSummary distance_summary(const Board& board, const Piece& piece, const Control& control) {
    if (control.method == Method::reference) {
        detail::require_time(detail::plain_all_pairs_steps(board, piece),
                             "a plain search from every square of " + board.name());
        return distance_summary(knight_graph(board, piece, control), control);
    }
    return summarise(detail::all_pairs(board, piece, control),
                     static_cast<std::uint64_t>(board.size()));
}

DistanceSummary distance_summary(const Graph& graph, const Control& control) {
    return summarise(detail::plain_all_pairs(graph, control), num_vertices(graph));
}

DistanceSummary distance_summary(const CompactGraph& graph, const Control& control) {
    return control.method == Method::reference && graph.size() > 0
               ? distance_summary(as_graph(graph), control)
               : summarise(detail::all_pairs(graph, control), graph.size());
}

Eigen::MatrixXi eccentricity_matrix(const Board& board, const Piece& piece,
                                    const Control& control) {
    return distance_summary(board, piece, control).eccentricities;
}

Eigen::MatrixXi eccentricity_matrix(const Graph& graph, const Control& control) {
    return distance_summary(graph, control).eccentricities;
}

}  // namespace knightgraph
