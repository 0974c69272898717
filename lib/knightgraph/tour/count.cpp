// The plain count of tours, the estimates of both counts, and the choice between them.
//
// The estimates are curves fitted to the knight's and king's boards. They look only at the sides
// and the moves, so that a board of any size is refused at once.
#include "knightgraph/tour/count.hpp"

#include <fmt/format.h>

#include <cmath>

#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/detail/adjacency.hpp"

namespace knightgraph::detail {
namespace {

// Keeps an estimate finite.
double power(double base, double exponent) { return std::min(std::pow(base, exponent), 1e200); }

double mean_degree(const Board& board, const Piece& piece) {
    const auto share = [](std::int64_t side, std::int64_t leap, bool wraps) {
        const double lost = static_cast<double>(std::abs(leap)) / static_cast<double>(side);
        return wraps ? 1.0 : std::max(0.0, 1 - lost);
    };
    double degree = 0;
    for (const Square move : distinct_moves(board, piece)) {
        degree += share(board.columns(), move.x, board.wrap() != Wrap::none) *
                  share(board.rows(), move.y, board.wrap() == Wrap::torus);
    }
    return degree * static_cast<double>(board.size()) / static_cast<double>(board.area());
}

// The factor by which each further square multiplies the number of paths.
double branching(const Board& board, const Piece& piece) {
    const double degree = mean_degree(board, piece);
    return degree <= 2 ? 1 : 0.62 + 0.31 * degree;
}

// The cases of find_obstacle that the sides and the moves show.
bool is_plainly_zero(const Board& board, const Piece& piece, Counted what) {
    if (board.has_holes() || board.wrap() != Wrap::none || board.area() < 3) {
        return false;
    }
    const auto moves = distinct_moves(board, piece);
    const auto odd = static_cast<std::size_t>(std::count_if(
        moves.begin(), moves.end(), [](Square move) { return (move.x + move.y) % 2 != 0; }));
    return odd == 0 || (odd == moves.size() && what == Counted::cycles && board.area() % 2 == 1);
}

CountCost frontier_cost(const Board& board, const Piece& piece, Counted what) {
    const double width = plan_sweep(board, piece).width;
    if (width > max_tour_frontier) {
        return {1e300, 0};
    }
    const auto squares = static_cast<double>(board.size());
    const double growth = branching(board, piece);
    const double states = std::min(
        power(growth, squares), (what == Counted::paths ? 10 : 1) * power(1.5 + width / 10, width));
    const double limbs = 1 + squares * std::log2(growth) / 64;
    return {squares * (300 + states * (55 + limbs)), states * 32 * (2 + limbs) + 100 * squares};
}

Integer count_within_limits(const Board& board, const Piece& piece, Counted what,
                            const Control& control) {
    const bool plainly = control.method == Method::reference;
    const CountCost cost = (plainly ? backtracking_cost : counting_cost)(board, piece, what);
    const std::string work = "counting the tours of " + board.name();
    require_time(cost.steps, work);
    require_memory(cost.bytes, work);
    return plainly ? count_by_backtracking(knight_graph(board, piece, control), what, control)
                   : count_tours(board, piece, what, control);
}

}  // namespace

Integer count_by_backtracking(const Graph& graph, Counted what, const Control& control) {
    const std::size_t size = num_vertices(graph);
    const bool cycles = what == Counted::cycles;
    if (cycles && size < 3) {
        return 0;
    }
    struct Frame {
        Vertex vertex;
        Graph::adjacency_iterator next;
    };
    std::vector<Frame> path;
    std::vector<char> visited(size, 0);
    std::uint64_t found = 0;  // by ones, so it cannot overflow
    std::uint64_t pushes = 0;
    const auto push = [&](Vertex v) {
        path.push_back({v, adjacent_vertices(v, graph).first});
        visited[v] = 1;
        if (path.size() == size && (!cycles || edge(v, 0, graph).second)) {
            ++found;
        }
        if (++pushes % 65536 == 0) {
            control.check();
        }
    };
    for (Vertex start = 0; start < (cycles ? 1 : size); ++start) {
        for (push(start); !path.empty();) {
            Frame& top = path.back();
            if (top.next == adjacent_vertices(top.vertex, graph).second) {
                visited[top.vertex] = 0;
                path.pop_back();
            } else if (const Vertex v = *top.next++; visited[v] == 0) {
                push(v);
            }
        }
    }
    return cycles ? found / 2 : found;
}

CountCost backtracking_cost(const Board& board, const Piece& piece, Counted what) {
    const auto squares = static_cast<double>(board.size());
    const double paths = squares + power(branching(board, piece), squares);
    return {500 * squares + 30 * paths * (what == Counted::paths ? squares : 1),
            graph_bytes(squares, piece)};
}

TourSweep plan_sweep(const Board& board, const Piece& piece) {
    const auto moves = distinct_moves(board, piece);
    // A move reaches so far ahead in the order; a wrap along the sweep holds its first lines too.
    const auto width = [&](bool by_columns) {
        const auto line = static_cast<double>(by_columns ? board.rows() : board.columns());
        const auto lines = static_cast<double>(by_columns ? board.columns() : board.rows());
        const bool wraps_along =
            by_columns ? board.wrap() != Wrap::none : board.wrap() == Wrap::torus;
        const bool wraps_across =
            by_columns ? board.wrap() == Wrap::torus : board.wrap() != Wrap::none;
        double widest = 1;
        for (const Square move : moves) {
            double along = std::abs(static_cast<double>(by_columns ? move.x : move.y));
            const double across = std::abs(static_cast<double>(by_columns ? move.y : move.x));
            if (wraps_along) {
                along = 2 * std::min(std::fmod(along, lines), lines - std::fmod(along, lines));
            }
            const double beside = wraps_across ? std::min(line - 1, 2 * across) : across;
            widest = std::max(widest, along * line + beside + 1);
        }
        return std::min(widest, static_cast<double>(board.size()));
    };
    const double down = width(false);
    const double sideways = width(true);
    return {sideways < down, std::min(down, sideways)};
}

Integer count_tours(const Board& board, const Piece& piece, Counted what, const Control& control) {
    const Adjacency graph(board, piece, control);
    if (find_obstacle(board, graph, colour_graph(graph), {what == Counted::cycles})) {
        return 0;
    }
    if (frontier_cost(board, piece, what).steps <= backtracking_cost(board, piece, what).steps) {
        return count_by_frontier(board, piece, what, control);
    }
    return count_by_backtracking(knight_graph(board, piece, control), what, control);
}

CountCost counting_cost(const Board& board, const Piece& piece, Counted what) {
    if (is_plainly_zero(board, piece, what)) {
        return {200 * static_cast<double>(board.size()), 100 * static_cast<double>(board.size())};
    }
    const CountCost sweep = frontier_cost(board, piece, what);
    const CountCost plain = backtracking_cost(board, piece, what);
    return sweep.steps <= plain.steps ? sweep : plain;
}

}  // namespace knightgraph::detail

namespace knightgraph {

Integer count_closed_tours(const Board& board, const Piece& piece, const Control& control) {
    return detail::count_within_limits(board, piece, detail::Counted::cycles, control);
}

Integer count_hamiltonian_paths(const Board& board, const Piece& piece, const Control& control) {
    return detail::count_within_limits(board, piece, detail::Counted::paths, control);
}

}  // namespace knightgraph
