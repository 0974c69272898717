#include "knightgraph/proof/detail/clusters.hpp"

#include <algorithm>
#include <array>
#include <bit>
#include <cmath>
#include <set>
#include <utility>

#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail::proof {
namespace {

/// Up to here the weights fit 64 bits.
constexpr std::int64_t max_cluster_size = 10;

/// A connected set of squares: sorted, with the first at the origin.
using Shape = std::vector<Square>;
using SetCounts = std::array<std::int64_t, max_cluster_size + 1>;

/// A node of the set, and its list of squares.
constexpr double bytes_a_shape = 250;

std::set<Shape> grown(const std::set<Shape>& shapes, const Piece& piece, const Control& control) {
    require_memory(bytes_a_shape * 2 * static_cast<double>(shapes.size() * piece.moves().size()),
                   "the list of clusters");
    std::set<Shape> larger;
    for (const Shape& shape : shapes) {
        control.check();
        for (const Square from : shape) {
            for (const Square move : piece.moves()) {
                if (std::binary_search(shape.begin(), shape.end(), from + move)) {
                    continue;
                }
                Shape next = shape;
                next.insert(std::lower_bound(next.begin(), next.end(), from + move), from + move);
                const Square first = next.front();
                for (Square& square : next) {
                    square = square - first;
                }
                larger.insert(std::move(next));
            }
        }
    }
    return larger;
}

std::int64_t logarithmic_coefficient(const SetCounts& series, std::size_t j) {
    SetCounts p{};
    for (std::size_t i = 1; i <= j; ++i) {
        p[i] = static_cast<std::int64_t>(i) * series[i];
        for (std::size_t earlier = 1; earlier < i; ++earlier) {
            p[i] -= p[earlier] * series[i - earlier];
        }
    }
    return p[j];
}

/// The alternating sum of p_j over the subsets of the shape.
std::int64_t weight_of(const Shape& shape, const Piece& piece, std::size_t j) {
    std::vector<std::size_t> attacked(shape.size());
    for (std::size_t a = 0; a < shape.size(); ++a) {
        for (std::size_t b = 0; b < shape.size(); ++b) {
            if (std::count(piece.moves().begin(), piece.moves().end(), shape[b] - shape[a]) != 0) {
                attacked[a] |= std::size_t{1} << b;
            }
        }
    }
    std::vector<SetCounts> independent(std::size_t{1} << shape.size(), SetCounts{1});
    std::int64_t weight = 0;
    for (std::size_t subset = 1; subset < independent.size(); ++subset) {
        const std::size_t rest = subset & (subset - 1);
        const SetCounts& beside = independent[rest & ~attacked[std::countr_zero(subset)]];
        for (std::size_t i = 1; i <= j; ++i) {
            independent[subset][i] = independent[rest][i] + beside[i - 1];
        }
        const int sign = (shape.size() - std::popcount(subset)) % 2 == 0 ? 1 : -1;
        weight += sign * logarithmic_coefficient(independent[subset], j);
    }
    return weight;
}

Weights cluster_weights(const PatternSearch& search) {
    const auto& [piece, j, normals, control] = search;
    Weights weights;
    std::set<Shape> shapes{Shape{Square{}}};
    for (std::int64_t size = 1; size <= j; ++size) {
        if (size > 1) {
            shapes = grown(shapes, piece, control);
        }
        for (const Shape& shape : shapes) {
            control.check();
            weights[extent_of(shape, normals)] +=
                weight_of(shape, piece, static_cast<std::size_t>(j));
        }
    }
    return weights;
}

/// Each square more makes about 1.4 times as many clusters as there are moves. Weighing one takes
/// j steps for each of its subsets, and listing it about 100.
double cluster_steps(const Piece& piece, std::int64_t size) {
    const auto j = static_cast<double>(size);
    return size > max_cluster_size
               ? HUGE_VAL
               : std::pow(1.4 * static_cast<double>(piece.moves().size()), j - 1) * j *
                     (std::pow(2, j) * j + 100);
}

}  // namespace

const PatternKind cluster_patterns{
    "placements", "weighted clusters of up to {} squares",
    "The patterns are the connected sets of up to {0} squares, up to translation. The computer "
    "listed them, and each is counted with its weight of order {0}.",
    cluster_weights, cluster_steps};

Polynomial placements_from(const std::vector<Polynomial>& coefficients) {
    std::vector<Polynomial> counts{1};
    for (std::size_t k = 1; k <= coefficients.size(); ++k) {
        Polynomial total;
        for (std::size_t j = 1; j <= k; ++j) {
            total += coefficients[j - 1] * counts[k - j];
        }
        counts.push_back(total * ratio(1, k));
    }
    return counts.back();
}

}  // namespace knightgraph::detail::proof
