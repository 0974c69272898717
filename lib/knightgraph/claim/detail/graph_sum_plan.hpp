// What can be told of a sum over the graph from its formula alone, before there is a board: what
// its term asks of the graph, and which squares must give equal terms.
#pragma once

#include <cstddef>
#include <cstdint>
#include <string>
#include <vector>

#include "knightgraph/formula/syntax.hpp"

namespace knightgraph::detail {

/// A number that the term asks of a square or a pair. An unknown distance is -1.
struct SumColumn {
    enum class Kind {
        x,
        y,
        degree,
        between,     ///< the distance of the two squares
        from,        ///< the distance from the square `source`
        comparison,  ///< of the distances from the squares `source` and `other`: 1, 0 or -1
    };
    Kind kind = Kind::x;
    std::size_t end = 0;  ///< which square of a pair
    /// The place in the inputs of a square's x, which its y follows.
    std::size_t source = 0;
    std::size_t other = 0;
    Op comparison = Op::equal;
};

struct SumPlan {
    Op range = Op::squares;
    /// The body, with a variable in the place of each column.
    Expr term{};
    std::vector<SumColumn> columns{};
    std::vector<std::string> names{};
    /// The arguments of the range, of which there are `range_arity`, and then the sources.
    std::vector<Expr> inputs{};
    std::size_t range_arity = 0;

    /// The term sees nothing that is further than this from its first square, in moves.
    std::int64_t depth = 0;
    /// Whether an isomorphism of what it sees keeps the term, as does exchanging a pair's squares.
    bool is_intrinsic = false;
    /// A shift of what it sees by a multiple of this, along either axis, keeps the term; 0 if none.
    std::int64_t period = 0;

    bool has(SumColumn::Kind kind) const;
    bool has_coordinates() const { return has(SumColumn::Kind::x) || has(SumColumn::Kind::y); }
};

/// The plain plan has no column but coordinates, and takes no two squares as alike.
SumPlan plan_sum(const Node& sum, bool is_plain);

}  // namespace knightgraph::detail
