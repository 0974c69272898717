// The neighbours of a square, from the board alone: the one place where a piece meets a board.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"

namespace knightgraph::detail {

/// Serves every board and piece.
class Neighbours {
public:
    /// Throws InputError in a box for a piece that lacks some of the square's symmetries, since
    /// nothing says how its moves lie in the other two planes.
    Neighbours(Board board, const Piece& piece);

    const Board& board() const { return board_; }

    /// Calls visit(square) once for each square that is a move from `from`.
    template <typename Visit>
    void for_each(Square from, const Visit& visit) const {
        for (const Square move : fixed_) {
            if (const auto to = board_.step(from, move)) {
                visit(*to);
            }
        }
        if (!lines_.empty()) {
            for (const Square to : along_lines(from)) {
                visit(to);
            }
        }
    }
    std::int64_t degree(Square from) const;

private:
    struct Line {
        Square move;
        std::int64_t climb = 0;
        bool repeats = false;

        friend auto operator<=>(const Line&, const Line&) = default;
    };
    /// In row order.
    std::vector<Square> along_lines(Square from) const;

    Board board_;
    std::vector<Square> fixed_;     // the distinct_moves of a piece that only jumps, on a lattice
    std::vector<Line> lines_;       // the moves in any other case, of which some may coincide
    bool has_clear_lines_ = false;  // whether each runs to the edge and meets no other
};

/// Whether one list of moves serves every square. It does not in a box, nor where holes stop a
/// rider.
bool has_fixed_moves(const Board& board, const Piece& piece);

/// That list: the piece's moves, a rider's multiples among them, less those that can never be made,
/// that make a loop, or that coincide with another on this board. Board::step over these gives each
/// neighbour of a square exactly once. Throws InputError unless has_fixed_moves.
std::vector<Square> distinct_moves(const Board& board, const Piece& piece);

/// At least the greatest degree, and near it on a large board. It takes no pass over the board.
double most_moves(const Board& board, const Piece& piece);

/// An upper estimate of the bytes in the stored graph.
double graph_bytes(const Board& board, const Piece& piece);
double graph_bytes(double vertices, double arcs);

}  // namespace knightgraph::detail
