// Chooses how to find a tour: by construction where the knight's tour of the rectangle will do, and
// otherwise by the quick arguments and then two searches in turn, with doubling allowances. What
// they leave open goes to a SAT solver.
#include "knightgraph/tour/tour.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/graph/neighbours.hpp"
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

// The solver takes about a kilobyte an edge, and the search for cuts less.
constexpr std::size_t max_sat_arcs = 400'000;

std::vector<Square> squares_near(const Neighbours& neighbours, Square from) {
    std::vector<Square> near;
    neighbours.for_each(from, [&near](Square to) { near.push_back(to); });
    return near;
}

// Reversing the tail that follows a neighbour of the last square keeps the start and gives a new
// end. Whether at most `turns` reversals part the ends; if not, the tour is left as it was.
bool turn_ends_apart(std::vector<Square>& squares, const Neighbours& neighbours, int turns,
                     std::size_t& work_left) {
    const std::vector<Square> pivots = squares_near(neighbours, squares.back());
    if (std::ranges::find(pivots, squares.front()) == pivots.end()) {
        return true;
    }
    for (const Square pivot : pivots) {
        if (turns == 0 || work_left == 0) {
            break;
        }
        work_left -= std::min(work_left, squares.size() + pivots.size());
        const auto tail = std::find(squares.begin(), squares.end(), pivot) + 1;
        std::reverse(tail, squares.end());
        if (tail + 1 != squares.end() &&
            turn_ends_apart(squares, neighbours, turns - 1, work_left)) {
            return true;
        }
        std::reverse(tail, squares.end());
    }
    return false;
}

// Someone who asks for an open tour expects its ends apart, though some graphs do not allow it.
void part_the_ends(std::vector<Square>& squares, const Neighbours& neighbours) {
    constexpr int most_turns = 8;
    std::size_t work_left = 1'000'000 + 100 * squares.size();
    for (int turns = 1; turns <= most_turns; ++turns) {
        if (turn_ends_apart(squares, neighbours, turns, work_left)) {
            return;
        }
    }
}

TourResult search_in_turn(const Board& board, const SearchProblem& problem, std::uint64_t max_steps,
                          const Control& control) {
    constexpr std::uint64_t first_steps_an_arc = 256;
    constexpr std::uint64_t solver_share = 10;
    SearchResult result;
    const char* reason = "";
    std::uint64_t left = max_steps;
    std::uint64_t allowance = first_steps_an_arc * problem.graph.arcs();
    for (std::uint64_t turn = 0; left > 0 && result.verdict == TourVerdict::undecided; ++turn) {
        if (turn == 2 && problem.graph.arcs() <= max_sat_arcs) {
            if (auto cut = cut_obstacle(board, problem.graph, problem.closed,
                                        {problem.start, problem.finish})) {
                return {TourVerdict::impossible, {}, std::move(*cut)};
            }
        }
        const bool exhaustive = turn % 2 == 1 && problem.graph.size() <= max_exhaustive_squares;
        const std::uint64_t steps = std::min(allowance, left);
        control.report("tour search", max_steps - left, max_steps);
        result = (exhaustive ? search_exhaustively : search_by_patching)(
            problem, Budget(steps, control), turn);
        reason = exhaustive ? "an exhaustive search finds none"
                            : "the squares cannot even be covered by separate cycles";
        left -= steps;
        allowance *= turn % 2 == 1 ? 2 : 1;
    }
    if (result.verdict == TourVerdict::undecided && problem.graph.arcs() <= max_sat_arcs) {
        control.report("SAT solver", 0, 0);
        const std::uint64_t steps = std::min(max_steps, UINT64_MAX / solver_share) * solver_share;
        result = search_by_sat(problem, Budget(steps, control), 0);
        reason = "a SAT solver rules it out";
    }
    if (result.verdict == TourVerdict::undecided) {
        return {
            result.verdict,
            {},
            fmt::format("a search of {} steps neither found a tour nor excluded one", max_steps)};
    }
    TourResult decided{result.verdict, {}, result.verdict == TourVerdict::found ? "" : reason};
    decided.squares.reserve(result.order.size());
    for (const SquareIndex v : result.order) {
        decided.squares.push_back(board.square(v));
    }
    return decided;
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
        const auto vertex = [&](const std::optional<Square>& end) {
            return end && !options.closed ? static_cast<SquareIndex>(board.vertex(*end)) : no_node;
        };
        result = search_in_turn(
            board,
            {graph, colouring, options.closed, vertex(options.start), vertex(options.finish)},
            options.max_steps, control);
    }
    // Only a cycle, or a path of two squares, can fail to begin at the start already.
    if (result.verdict == TourVerdict::found && options.start) {
        std::vector<Square>& squares = result.squares;
        std::rotate(squares.begin(), std::find(squares.begin(), squares.end(), *options.start),
                    squares.end());
    }
    return result;
}

// Wraps and further moves only add edges, so the plain knight's tour serves if there is one.
bool holds_plain_knight(const Board& board, const Piece& piece) {
    const auto has_move = [&piece](Square move) {
        return std::ranges::count(piece.jumps(), move) + std::ranges::count(piece.rides(), move) >
               0;
    };
    const Piece knight;
    return !board.has_holes() && board.layers() == 1 &&
           std::ranges::all_of(knight.moves(), has_move);
}

// `trusts_theorems` lets them say that a rectangle has no tour.
TourResult construct_or_search(const Board& board, const Piece& piece, const TourOptions& options,
                               bool trusts_theorems, const Control& control) {
    if (holds_plain_knight(board, piece)) {
        if (auto reason = rectangle_obstacle(board, options)) {
            if (trusts_theorems && piece.is_knight() && board.is_plain()) {
                return {TourVerdict::impossible, {}, std::move(*reason)};
            }
        } else if (!options.finish) {
            if (auto squares = build_rectangle_tour(board, options, control); !squares.empty()) {
                return {TourVerdict::found, std::move(squares)};
            }
        }
    }
    return search(board, piece, options, control);
}

// Leaves the searches with no finish, or with an open tour between two distinct squares.
TourResult tour_with_ends(const Board& board, const Piece& piece, TourOptions options,
                          bool trusts_theorems, bool parts_ends, const Control& control) {
    for (const auto& end : {options.start, options.finish}) {
        if (end) {
            board.require(*end);
        }
    }
    const bool is_reversed = options.finish && !options.start;
    if (is_reversed) {
        std::swap(options.start, options.finish);
    }
    if (options.finish && options.start == options.finish && board.size() > 1) {
        return {TourVerdict::impossible, {}, "its first and last squares are distinct"};
    }
    if (options.finish && options.closed && board.size() > 2) {
        if (std::ranges::count(squares_near(Neighbours(board, piece), *options.start),
                               *options.finish) == 0) {
            return {TourVerdict::impossible, {}, "its ends would have to be a move apart"};
        }
        options.closed = false;
    }
    TourResult result = construct_or_search(board, piece, options, trusts_theorems, control);
    if (result.verdict == TourVerdict::found && parts_ends && !options.closed && !options.finish) {
        part_the_ends(result.squares, Neighbours(board, piece));
    }
    if (is_reversed) {
        std::reverse(result.squares.begin(), result.squares.end());
    }
    return result;
}

}  // namespace

TourResult find_tour(const Board& board, const Piece& piece, const TourOptions& options,
                     const Control& control) {
    return tour_with_ends(board, piece, options, true, true, control);
}

bool has_tour(const Board& board, const Piece& piece, const TourOptions& options,
              const Control& control) {
    const bool trusts_theorems = control.method == Method::automatic;
    if (trusts_theorems && !options.start && !options.finish && holds_plain_knight(board, piece) &&
        !rectangle_obstacle(board, options)) {
        return true;
    }
    const TourResult result =
        tour_with_ends(board, piece, options, trusts_theorems, false, control);
    if (result.verdict == TourVerdict::undecided) {
        throw Undecided(fmt::format(
            "it is undecided whether {} has {} tour: {}; try knight tour with a larger --max-steps",
            board.name(), options.closed ? "a closed" : "a", result.reason));
    }
    return result.verdict == TourVerdict::found;
}

}  // namespace knightgraph
