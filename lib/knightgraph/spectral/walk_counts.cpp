// A count of walks is u' A^k v, where u and v are one square or all of them.
//
// For a short walk the counts spread from both ends, and meet in the middle. They run on the
// squares within reach, or on a CutBoard, so the cost does not grow with the board. For a long one,
// A^k is a combination of the first n powers of A, where n is the number of squares (Cayley and
// Hamilton). So the first 2n counts determine their recurrence, which gives the kth by repeated
// squaring.
#include "knightgraph/spectral/walk_counts.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "knightgraph/algebra/recurrence.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/spread.hpp"

namespace knightgraph::detail::spectral {
namespace {

/// Adds the squares that are a move from a square.
using MoveLister = std::function<void(Square from, std::vector<Square>& found)>;

/// The squares within `depth` moves of a centre, which is vertex 0, and the moves that lead to
/// them.
class Ball {
public:
    Ball(const MoveLister& moves, Square centre, std::int64_t depth, const Control& control)
        : squares{centre}, vertices_{{centre, 0}} {
        std::vector<CompactGraph::Edge> edges;
        std::vector<Square> found;
        for (CompactGraph::Index head = 0; depth > 0 && head < squares.size(); --depth) {
            control.check();
            for (const std::size_t end = squares.size(); head < end; ++head) {
                found.clear();
                moves(squares[head], found);
                for (const Square to : found) {
                    const auto [at, is_new] = vertices_.try_emplace(to, squares.size());
                    if (is_new) {
                        squares.push_back(to);
                    }
                    if (at->second > head) {
                        edges.emplace_back(head, at->second);
                    }
                }
            }
        }
        graph = CompactGraph(squares.size(), edges);
    }

    /// The count at a square, which is 0 outside the ball.
    Integer at(const Spread<Integer>& spread, Square square) const {
        const auto found = vertices_.find(square);
        return found == vertices_.end() ? Integer(0) : spread.counts()[found->second];
    }

    std::vector<Square> squares;
    CompactGraph graph;

private:
    struct Hash {
        std::size_t operator()(Square square) const {
            constexpr std::uint64_t golden = 0x9e3779b97f4a7c15;  // 2^64 over the golden ratio
            return static_cast<std::uint64_t>(square.x) * golden + square.y;
        }
    };
    std::unordered_map<Square, CompactGraph::Index, Hash> vertices_;
};

/// What `count` gives once the spread has made `length` moves.
Integer count_after(Spread<Integer>& spread, std::int64_t length, bool by_recurrence,
                    const std::function<Integer()>& count, const Control& control) {
    const std::size_t needed = 2 * spread.counts().size();
    if (!by_recurrence) {
        spread.advance(length, control);
        return count();
    }
    std::vector<Rational> terms;
    for (; terms.size() < needed; spread.advance(1, control)) {
        control.report("walks", terms.size(), needed);
        terms.emplace_back(count());
    }
    return numerator(
        algebra::shortest_recurrence(terms, control).value().term(terms, length, control));
}

Integer rooted_walks(const MoveLister& moves, std::int64_t length, Square from,
                     std::optional<Square> to, bool by_recurrence, const Control& control) {
    const std::int64_t back = to && !by_recurrence ? length / 2 : 0;
    const Ball ball(moves, from, length - back, control);
    Spread<Integer> spread(ball.graph);
    spread.start(0);
    if (!to) {
        const auto total = [&] {
            return std::accumulate(spread.counts().begin(), spread.counts().end(), Integer(0));
        };
        return count_after(spread, length, by_recurrence, total, control);
    }
    const Ball end(moves, *to, back, control);
    Spread<Integer> backwards(end.graph);
    backwards.start(0);
    backwards.advance(back, control);
    const auto meetings = [&] {
        Integer sum = 0;
        for (const auto vertex : backwards.reached()) {
            sum += backwards.counts()[vertex] * ball.at(spread, end.squares[vertex]);
        }
        return sum;
    };
    return count_after(spread, length - back, by_recurrence, meetings, control);
}

/// Each half of a walk must fit the cut.
CutBoard cut_for_walks(const Board& board, const Piece& piece, std::int64_t length) {
    return {board, piece, length == INT64_MAX ? length : length + length % 2};
}

Integer all_walks(const Board& board, const Piece& piece, std::int64_t length, bool by_recurrence,
                  const Control& control) {
    const CutBoard cut = cut_for_walks(board, piece, length);
    const PlacedGraph graph(cut.board(), piece, control);
    const std::vector<std::int64_t> weights = cut.weights(graph.squares);
    Spread<Integer> spread(graph);
    spread.start(0, graph.size());
    // A walk is counted at its middle square, as a pair of walks that end there.
    const std::int64_t back = by_recurrence ? 0 : length / 2;
    spread.advance(back, control);
    const std::vector<Integer> halves = spread.counts();
    const auto meetings = [&] {
        Integer sum = 0;
        for (const auto vertex : spread.reached()) {
            sum += weights[vertex] * halves[vertex] * spread.counts()[vertex];
        }
        return sum;
    };
    return count_after(spread, length - 2 * back, by_recurrence, meetings, control);
}

/// At least the squares within `depth` moves, for a piece that is no rider: a box about the
/// centre, or a choice of how often to go along each line of moves.
double ball_size(const Piece& piece, double depth, bool has_layers) {
    const double lines = static_cast<double>(piece.moves().size()) / 2 * (has_layers ? 3 : 1);
    return std::min(
        std::pow(2 * depth * static_cast<double>(piece.reach()) + 1, has_layers ? 3 : 2),
        std::pow(2 * depth + 1, lines));
}

/// Of a count of walks of so many moves.
double count_words(double degree, double moves) {
    return moves * std::log2(std::max(degree, 1.0)) / 64;
}

/// A hashed vertex takes about a microsecond and 300 bytes. A sum of large integers takes 15 ns and
/// half a step a word, and the mean count is half as long as the last.
Cost spreading_cost(double size, double degree, double moves) {
    const double words = count_words(degree, moves);
    return {1e4 + size * (1000 + moves * (degree + 1) * (15 + words / 4)),
            size * (300 + 24 * degree + 24 * words)};
}

struct WalkPlan {
    Cost cost;
    bool by_recurrence = false;
};

WalkPlan plan_walks(const Board& board, const Piece& piece, std::int64_t length,
                    const WalkEnds& ends) {
    const auto size = static_cast<double>(board.size());
    const bool is_long = static_cast<double>(length) > 2 * size;
    // The length of a long walk's count depends on the true degree, which a small board shows.
    constexpr double small_board = 1000;
    const double degree = is_long && size <= small_board
                              ? static_cast<double>(CompactGraph(board, piece).largest_degree())
                              : most_moves(board, piece);
    const bool meets = !ends.from || ends.to;
    const double moves = std::ceil(static_cast<double>(length) / (meets ? 2 : 1));
    double near = size;
    if (!ends.from) {
        near = static_cast<double>(cut_for_walks(board, piece, length).board().size());
    } else if (!piece.is_rider()) {
        near = std::min(size, ball_size(piece, moves, board.layers() > 1));
    }
    const Cost direct = spreading_cost(near * (ends.to ? 2 : 1), degree, moves);
    // The first counts; their recurrence modulo each prime; and squarings as in closed_walks.cpp.
    Cost leap = spreading_cost(size, degree, 2 * size);
    leap.steps += 2 * prime_count(size, degree) * size * (4 * size + 1000);
    const double bytes = 8 * count_words(degree, static_cast<double>(length)) * size;
    leap.steps += bytes < max_number_bytes ? bytes * (100 + size) : HUGE_VAL;
    leap.bytes += 20 * bytes + size * size * 16 * count_words(degree, 2);
    return is_long && leap.steps < direct.steps ? WalkPlan{leap, true} : WalkPlan{direct};
}

}  // namespace

Integer walk_count(const Board& board, const Piece& piece, std::int64_t length,
                   const WalkEnds& ends, const Control& control) {
    const auto [cost, by_recurrence] = plan_walks(board, piece, length, ends);
    require(cost, "the count of walks on " + board.name());
    if (!ends.from) {
        return all_walks(board, piece, length, by_recurrence, control);
    }
    const Neighbours neighbours(board, piece);
    const auto moves = [&](Square from, std::vector<Square>& found) {
        neighbours.for_each(from, [&](Square to) { found.push_back(to); });
    };
    return rooted_walks(moves, length, *ends.from, ends.to, by_recurrence, control);
}

Cost walk_count_cost(const Board& board, const Piece& piece, std::int64_t length,
                     const WalkEnds& ends) {
    return plan_walks(board, piece, length, ends).cost;
}

Integer plane_walk_count(const Piece& piece, const std::function<bool(Square)>& is_square,
                         std::int64_t length, std::optional<Square> to, const Control& control) {
    require(plane_walk_count_cost(piece, length, to.has_value()), "the count of walks");
    const std::int64_t farthest = length * piece.reach();
    if (to && (std::max(to->x, to->y) > farthest || std::min(to->x, to->y) < -farthest)) {
        return 0;
    }
    const auto moves = [&](Square from, std::vector<Square>& found) {
        for (const Square move : piece.moves()) {
            if (!is_square || is_square(from + move)) {
                found.push_back(from + move);
            }
        }
    };
    return rooted_walks(moves, length, {0, 0}, to, false, control);
}

Cost plane_walk_count_cost(const Piece& piece, std::int64_t length, bool has_end) {
    const double moves = std::ceil(static_cast<double>(length) / (has_end ? 2 : 1));
    const Cost full = spreading_cost(ball_size(piece, moves, false) * (has_end ? 2 : 1),
                                     static_cast<double>(piece.moves().size()), moves);
    // The mean ball has a third of the last one's squares.
    return {full.steps / 3, full.bytes};
}

}  // namespace knightgraph::detail::spectral
