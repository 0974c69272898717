// Classes of like squares: those whose surroundings in the graph are the same, to some depth.
//
// Along an axis, only the distances to the two edges matter, and those past the piece's range are
// all alike; round a wrap nothing matters. So a large board folds down to a small one, whose middle
// row and column stand for many, and the symmetries of board and piece fold that again. A search
// from one square of each class, weighted by the size of the class, does for the whole board. With
// holes, or for a rider, only the symmetries and the wraps are left to fold by.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

class SquareClasses {
public:
    struct Class {
        Square square;          ///< one of its squares
        std::int64_t size = 0;  ///< 0 for an index that stands for no class
    };

    /// The depth at which each class is an orbit of automorphisms of the whole graph.
    static constexpr std::int64_t any_depth = INT64_MAX;

    /// Two squares of a class have isomorphic graphs within `depth` moves of them. So `depth` is 1
    /// for a square's degree, and 2 for its neighbours' degrees.
    SquareClasses(const Board& board, const Piece& piece, std::int64_t depth);
    /// Every square is a class of its own.
    explicit SquareClasses(const Board& board);

    std::int64_t index_count() const { return axes_[0].tried * axes_[1].tried * axes_[2].tried; }
    /// About how many indices stand for a class.
    double class_count() const;
    Class operator[](std::int64_t index) const;

    /// At any_depth: calls visit(square) for each square in the class whose `square` is given,
    /// perhaps more than once.
    template <typename Visit>
    void for_each_like(Square square, const Visit& visit) const {
        const Square shifts{axes_[0].length / axes_[0].folded, axes_[1].length / axes_[1].folded};
        for (const Symmetry& symmetry : group_) {
            const Square image = symmetry.apply(folded_, square);
            for (std::int64_t y = 0; y < shifts.y; ++y) {
                for (std::int64_t x = 0; x < shifts.x; ++x) {
                    visit(image + Square{x, y});
                }
            }
        }
    }

    /// Writes a square's numbers into a span of zeros. It is called from several threads.
    using Measure = std::function<void(Square, std::span<std::int64_t>)>;
    /// The sums over all squares of `entries` numbers each. The total `steps` decide whether
    /// threads are worth starting.
    std::vector<Integer> sum(std::size_t entries, double steps, const Control& control,
                             const Measure& measure) const;

private:
    struct Axis {
        explicit Axis(std::int64_t side) : length(side), folded(side), tried(side) {}

        std::int64_t length;
        std::int64_t folded;  ///< its middle place stands for all that were left out
        std::int64_t tried;   ///< the places that may be the first of a class
    };

    Board board_;
    Board folded_;
    std::vector<Symmetry> group_;
    std::array<Axis, 3> axes_;  // x, y within a layer, and the layer
};

}  // namespace knightgraph::detail
