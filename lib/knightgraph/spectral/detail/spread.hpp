// What the counts of walks share: the numbers as they spread, and a board cut down to size.
#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <utility>
#include <vector>

#include "knightgraph/spectral/detail/placed_graph.hpp"

namespace knightgraph::detail::spectral {

/// How many walks from the start end at each vertex. A move costs the arcs of those reached.
template <typename Count>
class Spread {
public:
    using Index = CompactGraph::Index;

    explicit Spread(const CompactGraph& graph) : graph_(graph) {}

    /// One walk of no moves at each of the `count` vertices from `first`.
    void start(Index first, Index count = 1) {
        now_.counts.resize(graph_.size());
        before_.counts.resize(graph_.size());
        now_.clear();
        for (Index vertex = first; vertex < first + count; ++vertex) {
            now_.counts[vertex] = 1U;
            now_.reached.push_back(vertex);
        }
    }

    void advance(std::int64_t moves, const Control& control) {
        for (; moves > 0 && !now_.reached.empty(); --moves) {
            control.check();
            std::swap(now_, before_);
            now_.clear();
            for (const Index from : before_.reached) {
                for (const Index to : graph_.neighbours(from)) {
                    if (now_.counts[to] == 0U) {
                        now_.reached.push_back(to);
                    }
                    now_.counts[to] += before_.counts[from];
                }
            }
        }
    }

    /// The vertices whose count is not 0.
    std::span<const Index> reached() const { return now_.reached; }
    const std::vector<Count>& counts() const { return now_.counts; }
    /// As they were before the last move.
    const std::vector<Count>& counts_before() const { return before_.counts; }

private:
    struct Layer {
        std::vector<Count> counts;
        std::vector<Index> reached;

        void clear() {
            for (const Index vertex : reached) {
                counts[vertex] = 0U;
            }
            reached.clear();
        }
    };

    const CompactGraph& graph_;
    Layer now_;
    Layer before_;
};

/// A short walk sees only the squares near its start. So a board without holes can be cut down to
/// one whose middle row and column stand for all those that are far from the edges. Each of its
/// squares has the surroundings, to half of `length` moves, of those that it stands for.
class CutBoard {
public:
    CutBoard(const Board& full, const Piece& piece, std::int64_t length)
        : full_(full), board_(full) {
        is_cut_ = full.is_lattice() && !full.has_holes() && !piece.is_rider();
        if (is_cut_) {
            // No closed walk spans so many lines or winds round them, and no two moves coincide.
            const std::int64_t moves = std::max<std::int64_t>(length, 2);
            const auto kept = [&](std::int64_t side) {
                return moves <= (side - 1) / piece.reach() ? moves * piece.reach() + 1 : side;
            };
            board_ = Board(kept(full.rows()), kept(full.columns()), full.wrap());
        }
    }

    bool is_cut() const { return is_cut_; }
    const Board& board() const { return board_; }

    /// How many squares of the full board each of these stands for.
    std::vector<std::int64_t> weights(std::span<const Square> squares) const {
        std::vector<std::int64_t> result(squares.size(), 1);
        for (std::size_t i = 0; is_cut_ && i < squares.size(); ++i) {
            result[i] = lines(squares[i].x, board_.columns(), full_.columns(), full_.repeats_x()) *
                        lines(squares[i].y, board_.rows(), full_.rows(), full_.repeats_y());
        }
        return result;
    }

private:
    static std::int64_t lines(std::int64_t line, std::int64_t kept, std::int64_t full, bool wraps) {
        if (wraps) {
            return line == 0 ? full : 0;
        }
        return line == kept / 2 ? full - kept + 1 : 1;
    }

    Board full_;
    Board board_;
    bool is_cut_ = false;
};

}  // namespace knightgraph::detail::spectral
