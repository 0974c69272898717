// Estimates of time and memory, from which methods are chosen and oversized work is refused.
//
// A step is about a nanosecond of one core. No estimate looks at the clock or the thread count, so
// the same input always takes the same path.
#pragma once

#include <string>
#include <string_view>

#include "knightgraph/graph/box.hpp"
#include "knightgraph/spectral/spectrum.hpp"

namespace knightgraph::detail::spectral {

struct Work {
    double steps = 0;
    double bytes = 0;
};

/// Throws LimitError if the work is past the limits.
void require(const Work& work, std::string_view name);

// One block, from its size and bandwidth.

double reduction_steps(double size, double width);
double bisection_steps(double size, double count);
/// Whether an eigenvector is cheaper through the reduction than by elimination on the band.
bool keeps_reflections(double size, double width);
double refinement_steps(double size, double width);
Work band_work(double size, double width, bool bipartite);
Work dense_work(double size);

bool prefers_inverse(double size, double width);
Work descent_work(double size, double width, double degree, double pairs);

/// These two are for one prime.
double elimination_steps(double size, double width);
double recurrence_steps(double size, double degree);
/// How many primes a minor or a coefficient of such a block needs.
double prime_count(double size, double degree);

// A whole graph, before any of it is built.

struct Shape {
    std::string name;
    double size = 0;
    double cells = 0;
    /// At least the largest degree.
    double degree = 0;
    /// How many blocks as large as the largest the matrix amounts to; its size; its bandwidth.
    double blocks = 1;
    double block_size = 0;
    double width = 0;
    /// The longer side.
    double length = 0;
    bool is_full_torus = false;
};

Shape shape_of(const Board& board, const Piece& piece);
Shape shape_of(const Box& box, const Piece& piece);
Shape shape_of(const Graph& graph);

Work network_work(const Shape& shape);
Work spectrum_work(const Shape& shape, const SpectrumOptions& options, bool with_vectors,
                   Method method);
Work charpoly_work(const Shape& shape, Method method);
Work nullity_work(const Shape& shape, Method method);
Work spanning_trees_work(const Shape& shape, Method method);
Work closed_walks_work(const Board& board, const Piece& piece, std::int64_t length, Method method);

}  // namespace knightgraph::detail::spectral
