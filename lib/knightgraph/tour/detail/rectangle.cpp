// A rectangle is cut into small blocks, each with a tour of its own that a search finds once for
// its shape. A joint then exchanges one move on each side of a seam for two moves across it, which
// makes two tours into one. An open tour has one block with a path in it, around the start.
//
// Boards three or four squares wide have no small closed blocks. There a core is extended at either
// end by 3x4 paths, or by the two hexagons of 4x3.
//
// The tour is held as a byte a square, with a bit for each move, and is read off at the end.
#include "knightgraph/tour/detail/rectangle.hpp"

#include <fmt/format.h>

#include <bit>
#include <map>
#include <tuple>

#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/detail/search.hpp"

namespace knightgraph::detail {
namespace {

using Move = std::pair<Square, Square>;
using Pattern = std::vector<Move>;

// Opposite moves are at i and 7 - i.
constexpr std::array<Square, 8> knight_moves{
    {{-1, -2}, {1, -2}, {-2, -1}, {2, -1}, {-2, 1}, {2, 1}, {-1, 2}, {1, 2}}};

Square transposed(Square square) { return {square.y, square.x}; }

template <typename Map>
Pattern mapped(Pattern pattern, const Map& map) {
    for (Move& move : pattern) {
        move = {map(move.first), map(move.second)};
    }
    return pattern;
}

Pattern operator+(Pattern left, const Pattern& right) {
    left.insert(left.end(), right.begin(), right.end());
    return left;
}

// A joint lists the moves that change at the seam left of x = 0: those that cross it are added, and
// the others removed.
Pattern side_joint() {
    return {{{-2, 1}, {-1, 3}}, {{0, 0}, {1, 2}}, {{-2, 1}, {0, 0}}, {{-1, 3}, {1, 2}}};
}

Pattern strip_joint(std::int64_t rows) {
    if (rows == 3) {
        return {{{-1, 0}, {-2, 2}}, {{-1, 0}, {0, 2}}, {{-2, 2}, {0, 1}}};
    }
    return side_joint() + mapped(side_joint(), [](Square s) { return Square{s.x, 3 - s.y}; });
}

Pattern shifted(const Pattern& pattern, Square by) {
    return mapped(pattern, [by](Square s) { return s + by; });
}

Pattern mirrored(const Pattern& pattern) {
    return mapped(pattern, [](Square s) { return Square{-1 - s.x, s.y}; });
}

// Those of a path; a closed tour has neither.
struct Ends {
    std::optional<Square> start{};
    std::optional<Square> finish{};
};

// A tour of the block with the moves that `joints` will remove from it. Empty if there is none.
Pattern solve_block(const Board& block, const Pattern& joints, const Ends& ends,
                    const Control& control) {
    const auto node = [&block](const std::optional<Square>& square) {
        return square ? static_cast<SquareIndex>(block.vertex(*square)) : no_node;
    };
    const CompactGraph graph(block, Piece(), control);
    const Colouring colouring = colour_graph(graph);
    SearchProblem problem{graph, colouring, !ends.start, node(ends.start), node(ends.finish)};
    for (const auto& [a, b] : joints) {
        if (block.contains(a) && block.contains(b)) {
            problem.required.emplace_back(node(a), node(b));
        }
    }
    const auto order = search_exhaustively(problem, {TourOptions().max_steps, control}, 1).order;
    Pattern moves;
    for (std::size_t i = ends.start ? 1 : 0; i < order.size(); ++i) {
        moves.emplace_back(block.square(order[(i + order.size() - 1) % order.size()]),
                           block.square(order[i]));
    }
    return moves;
}

// What extends a strip to the right of x = 0, its joint included.
Pattern strip_extension(std::int64_t rows, const Control& control) {
    Pattern moves = strip_joint(rows);
    if (rows == 3) {
        const Pattern next_joint = shifted(moves, {4, 0});
        return moves + solve_block(Board(3, 4), next_joint, {Square{0, 1}, Square{0, 2}}, control);
    }
    const Board block(4, 3);
    for (std::int64_t x = 0; x < 3; ++x) {
        for (const Square outer : {Square{x, 0}, Square{x, 3}}) {
            for (const Square move : knight_moves) {
                if (block.contains(outer + move)) {
                    moves.emplace_back(outer, outer + move);
                }
            }
        }
    }
    return moves;
}

class Links {
public:
    explicit Links(const Board& board)
        : columns_(board.columns()), bits_(static_cast<std::size_t>(board.area()), 0) {
        for (std::size_t i = 0; i < knight_moves.size(); ++i) {
            index_[knight_moves[i].y + 2][knight_moves[i].x + 2] = static_cast<unsigned>(i);
        }
    }

    // Adds the moves that are absent, and removes those that are present.
    void toggle(const Pattern& pattern, Square origin) {
        for (const auto& [a, b] : pattern) {
            const unsigned move = index_[b.y - a.y + 2][b.x - a.x + 2];
            bits_[cell(origin + a)] ^= 1U << move;
            bits_[cell(origin + b)] ^= 0x80U >> move;
        }
    }

    std::vector<Square> read_from(Square at, const Control& control) const {
        std::vector<Square> squares;
        squares.reserve(bits_.size());
        squares.push_back(at);
        for (unsigned way_back = 0; squares.size() < bits_.size();) {
            const int move = std::countr_zero(bits_[cell(at)] & ~way_back);
            at = at + knight_moves.at(move);
            way_back = 0x80U >> move;
            squares.push_back(at);
            if (squares.size() % (1U << 20) == 0) {
                control.report("tour", squares.size(), bits_.size());
            }
        }
        return squares;
    }

private:
    std::size_t cell(Square s) const { return static_cast<std::size_t>(s.y * columns_ + s.x); }

    std::int64_t columns_;
    std::vector<std::uint8_t> bits_;
    std::array<std::array<unsigned, 5>, 5> index_{};
};

// Extends `cuts` to `end` in parts of at most 11, of which only the last can be odd.
void cut_until(std::vector<std::int64_t>& cuts, std::int64_t end) {
    while (cuts.back() < end) {
        const std::int64_t left = end - cuts.back();
        cuts.push_back(cuts.back() + (left >= 14 ? 8 : (left >= 12 ? 6 : left)));
    }
}

// The borders of the blocks along one side. With `start`, the side is odd, and so is the part that
// holds the start and no other.
std::vector<std::int64_t> cut_side(std::int64_t length, std::optional<std::int64_t> start) {
    std::vector<std::int64_t> cuts{0};
    if (start) {
        const std::int64_t before = std::min(*start / 2 * 2, length - 7);
        cut_until(cuts, before < 6 ? 0 : before);
        const std::int64_t end = cuts.back() + 7;
        cuts.push_back(length - end < 6 ? length : end);
    }
    cut_until(cuts, length);
    return cuts;
}

// Each block is joined to the one on its left, and the first of each row to the one before it.
bool lay_blocks(Links& links, const Board& board, const std::optional<Square>& start,
                const Control& control) {
    const auto xs = cut_side(board.columns(), start ? std::optional(start->x) : std::nullopt);
    const auto ys = cut_side(board.rows(), start ? std::optional(start->y) : std::nullopt);
    const Pattern across = side_joint();
    const Pattern down = mapped(across, transposed);
    const Pattern none;
    std::map<std::tuple<std::int64_t, std::int64_t, const Pattern*, bool, bool>, Pattern> solved;
    for (std::size_t row = 0; row + 1 < ys.size(); ++row) {
        control.check();
        for (std::size_t column = 0; column + 1 < xs.size(); ++column) {
            const Square origin{xs[column], ys[row]};
            const Board block(ys[row + 1] - origin.y, xs[column + 1] - origin.x);
            const Pattern& joint = column > 0 ? across : (row > 0 ? down : none);
            const bool right = column + 2 < xs.size();
            const bool below = column == 0 && row + 2 < ys.size();
            Pattern& tour = solved[{block.rows(), block.columns(), &joint, right, below}];
            if (tour.empty()) {
                const Pattern joints = joint +
                                       shifted(right ? across : none, {block.columns(), 0}) +
                                       shifted(below ? down : none, {0, block.rows()});
                const bool open = block.area() % 2 == 1;
                tour = solve_block(block, joints, open ? Ends{*start - origin} : Ends(), control);
            }
            if (tour.empty()) {
                return false;
            }
            links.toggle(tour, origin);
            links.toggle(joint, origin);
        }
    }
    return true;
}

bool lay_strip(Links& links, const Board& board, const std::optional<Square>& start,
               const Control& control) {
    const std::int64_t rows = board.rows();
    const std::int64_t step = rows == 3 ? 4 : 3;
    const std::int64_t least_core = rows == 3 ? 9 : 5;
    const std::int64_t margin = rows == 3 ? 4 : 2;  // between the start and a seam
    const std::int64_t at = start ? start->x : 0;
    const auto whole_steps = [step](std::int64_t room) {
        return std::max<std::int64_t>(room, 0) / step * step;
    };
    const std::int64_t left = whole_steps(std::min(at - margin, board.columns() - least_core));
    const std::int64_t right =
        board.columns() -
        whole_steps(board.columns() - std::max(at + margin + 1, left + least_core));

    const Pattern joint = strip_joint(rows);
    const Pattern joints =
        (left > 0 ? mirrored(joint) : Pattern()) +
        (right < board.columns() ? shifted(joint, {right - left, 0}) : Pattern());
    const Pattern core = solve_block(Board(rows, right - left), joints,
                                     start ? Ends{*start - Square{left, 0}} : Ends(), control);
    if (core.empty()) {
        return false;
    }
    links.toggle(core, {left, 0});
    const Pattern rightwards = strip_extension(rows, control);
    const Pattern leftwards = mirrored(rightwards);
    for (std::int64_t x = right; x < board.columns(); x += step) {
        links.toggle(rightwards, {x, 0});
    }
    for (std::int64_t x = left; x > 0; x -= step) {
        links.toggle(leftwards, {x, 0});
    }
    return true;
}

std::optional<std::string> closed_obstacle(std::int64_t narrow, std::int64_t wide) {
    if (narrow % 2 == 1 && wide % 2 == 1) {
        return "both sides are odd, so the colours cannot alternate all the way round (Schwenk's "
               "theorem)";
    }
    if (narrow == 1 || narrow == 2 || narrow == 4) {
        return fmt::format("the shorter side is {} (Schwenk's theorem)", narrow);
    }
    if (narrow == 3 && wide < 10) {
        return "3x4, 3x6 and 3x8 are too short to have one (Schwenk's theorem)";
    }
    return std::nullopt;
}

}  // namespace

std::optional<std::string> rectangle_obstacle(const Board& board, const TourOptions& options) {
    const std::int64_t narrow = std::min(board.rows(), board.columns());
    const std::int64_t wide = std::max(board.rows(), board.columns());
    if (options.closed) {
        return closed_obstacle(narrow, wide);
    }
    if (narrow <= 2 && wide > 1) {
        return fmt::format("the shorter side is {}, so some squares cannot reach the others",
                           narrow);
    }
    if (narrow == 3 && wide == 3) {
        return "the centre has no move";
    }
    if ((narrow == 3 && (wide == 5 || wide == 6)) || (narrow == 4 && wide == 4)) {
        return "3x5, 3x6 and 4x4 are too small to have one";
    }
    const auto colour = [](Square at) { return (at.x % 2 + at.y % 2) % 2; };
    // No move joins two outer squares, and they are half of all. From an inner start they would
    // have to take every second step, and so would all have one colour.
    const auto is_inner = [](std::int64_t side, std::int64_t at) {
        return side == 4 && (at == 1 || at == 2);
    };
    for (const auto& end : {options.start, options.finish}) {
        if (end && board.area() % 2 == 1 && colour(*end) == 1) {
            return minority_start(*end, board.area() / 2 + 1);
        }
        if (end && (is_inner(board.rows(), end->y) || is_inner(board.columns(), end->x))) {
            return fmt::format(
                "on a board four squares wide both ends lie on the two outer lines, and {} does "
                "not",
                to_string(*end));
        }
    }
    if (options.start && options.finish && board.area() % 2 == 0 &&
        colour(*options.start) == colour(*options.finish)) {
        return ends_of_one_colour;
    }
    return std::nullopt;
}

std::vector<Square> build_rectangle_tour(const Board& board, const TourOptions& options,
                                         const Control& control) {
    require_memory(static_cast<double>(board.area()) * (sizeof(Square) + 2),
                   "a tour of " + board.name());
    const bool turned = board.rows() > board.columns();
    const Board flat = turned ? Board(board.columns(), board.rows()) : board;
    const Square given = options.start.value_or(Square());
    const Square start = turned ? transposed(given) : given;
    if (flat.area() == 1) {
        return {start};
    }
    const auto path_start =
        closed_obstacle(flat.rows(), flat.columns()) ? std::optional(start) : std::nullopt;
    Links links(flat);
    if (!(flat.rows() < 5 ? lay_strip : lay_blocks)(links, flat, path_start, control)) {
        return {};
    }
    std::vector<Square> squares = links.read_from(start, control);
    if (turned) {
        std::transform(squares.begin(), squares.end(), squares.begin(), transposed);
    }
    return squares;
}

}  // namespace knightgraph::detail
