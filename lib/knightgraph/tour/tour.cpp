// Chooses how to find a tour: by construction where the knight's tour of the rectangle will do, and
// otherwise by the quick arguments and then the two searches in turn, with doubling allowances.
#include "knightgraph/tour/tour.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/detail/rectangle.hpp"
#include "knightgraph/tour/detail/search.hpp"

namespace knightgraph {
namespace {

using namespace detail;

// Each decision of the exhaustive search looks at every vertex, so past this it would not finish
// even one descent.
constexpr SquareIndex max_exhaustive_squares = 20'000;

bool is_neighbour(const Board& board, const Piece& piece, Square a, Square b) {
    const auto moves = piece.moves();
    return std::any_of(moves.begin(), moves.end(),
                       [&](Square move) { return board.step(a, move) == b; });
}

// Reversing the tail that follows a neighbour of the last square keeps the start and gives a new
// end. Whether at most `turns` reversals part the ends; if not, the tour is left as it was.
bool turn_ends_apart(std::vector<Square>& squares, const Board& board, const Piece& piece,
                     int turns, std::size_t& work_left) {
    if (!is_neighbour(board, piece, squares.front(), squares.back())) {
        return true;
    }
    for (const Square move : piece.moves()) {
        const auto pivot = board.step(squares.back(), move);
        if (turns == 0 || work_left == 0 || !pivot) {
            continue;
        }
        work_left -= std::min(work_left, squares.size() + piece.moves().size());
        const auto tail = std::find(squares.begin(), squares.end(), *pivot) + 1;
        std::reverse(tail, squares.end());
        if (tail + 1 != squares.end() &&
            turn_ends_apart(squares, board, piece, turns - 1, work_left)) {
            return true;
        }
        std::reverse(tail, squares.end());
    }
    return false;
}

// Someone who asks for an open tour expects its ends apart, though some graphs do not allow it.
void part_the_ends(std::vector<Square>& squares, const Board& board, const Piece& piece) {
    constexpr int most_turns = 8;
    std::size_t work_left = 1'000'000 + 100 * squares.size();
    for (int turns = 1; turns <= most_turns; ++turns) {
        if (turn_ends_apart(squares, board, piece, turns, work_left)) {
            return;
        }
    }
}

TourResult search_in_turn(const Board& board, const SearchProblem& problem, std::uint64_t max_steps,
                          const Control& control) {
    std::uint64_t left = max_steps;
    std::uint64_t allowance = 256 * problem.graph.arcs();
    for (std::uint64_t turn = 0; left > 0; ++turn) {
        const bool exhaustive = turn % 2 == 1 && problem.graph.size() <= max_exhaustive_squares;
        const std::uint64_t steps = std::min(allowance, left);
        control.report("tour search", max_steps - left, max_steps);
        const SearchResult result = (exhaustive ? search_exhaustively : search_by_patching)(
            problem, Budget(steps, control), turn);
        if (result.verdict == TourVerdict::impossible) {
            return {result.verdict,
                    {},
                    exhaustive ? "an exhaustive search finds none"
                               : "the squares cannot even be covered by separate cycles"};
        }
        if (result.verdict == TourVerdict::found) {
            TourResult found{result.verdict};
            found.squares.reserve(result.order.size());
            for (const SquareIndex v : result.order) {
                found.squares.push_back(board.square(v));
            }
            return found;
        }
        left -= steps;
        allowance *= turn % 2 == 1 ? 2 : 1;
    }
    return {TourVerdict::undecided,
            {},
            fmt::format("a search of {} steps neither found a tour nor excluded one", max_steps)};
}

TourResult search(const Board& board, const Piece& piece, const TourOptions& options,
                  const Control& control) {
    if (board.size() > max_search_squares) {
        throw LimitError(fmt::format(
            "{} has {} squares, and tours are searched for on at most {}; take a smaller board",
            board.name(), board.size(), max_search_squares));
    }
    constexpr double search_bytes_a_square = 64;
    require_memory(CompactGraph::bytes(board, piece) +
                       search_bytes_a_square * static_cast<double>(board.size()),
                   "a tour of " + board.name());
    const CompactGraph graph(board, piece, control);
    const Colouring colouring = colour_graph(graph);
    if (auto reason = find_obstacle(board, graph, colouring, options)) {
        return {TourVerdict::impossible, {}, std::move(*reason)};
    }
    TourResult result{TourVerdict::found};
    if (graph.size() < 3) {
        for (SquareIndex v = 0; v < graph.size(); ++v) {
            result.squares.push_back(board.square(v));
        }
    } else {
        const SquareIndex start =
            options.start ? static_cast<SquareIndex>(board.vertex(*options.start)) : no_node;
        result = search_in_turn(board, {graph, colouring, options.closed, start}, options.max_steps,
                                control);
    }
    // Only a cycle, or a path of two squares, can fail to begin at the start already.
    if (result.verdict == TourVerdict::found && options.start) {
        std::vector<Square>& squares = result.squares;
        std::rotate(squares.begin(), std::find(squares.begin(), squares.end(), *options.start),
                    squares.end());
    }
    return result;
}

TourResult construct_or_search(const Board& board, const Piece& piece, const TourOptions& options,
                               const Control& control) {
    const auto leaps = piece.leaps();
    const bool has_knight = std::find(leaps.begin(), leaps.end(), Leap{1, 2}) != leaps.end();
    // Wraps and further leaps only add moves, so the plain tour serves, but its absence proves
    // nothing.
    if (has_knight && !board.has_holes()) {
        if (auto reason = rectangle_obstacle(board, options)) {
            if (piece.is_knight() && board.wrap() == Wrap::none) {
                return {TourVerdict::impossible, {}, std::move(*reason)};
            }
        } else if (auto squares = build_rectangle_tour(board, options, control); !squares.empty()) {
            return {TourVerdict::found, std::move(squares)};
        }
    }
    return search(board, piece, options, control);
}

}  // namespace

TourResult find_tour(const Board& board, const Piece& piece, const TourOptions& options,
                     const Control& control) {
    if (options.start) {
        board.require(*options.start);
    }
    TourResult result = construct_or_search(board, piece, options, control);
    if (result.verdict == TourVerdict::found && !options.closed) {
        part_the_ends(result.squares, board, piece);
    }
    return result;
}

}  // namespace knightgraph
