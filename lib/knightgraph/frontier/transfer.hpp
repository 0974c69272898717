// The transfer matrix of a family on the strips of one width.
#pragma once

#include <cstdint>
#include <vector>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/frontier/frontier.hpp"

namespace knightgraph::frontier {

/// With each term read as `ways * t^size`, the sets on the strip of `least_length + j` columns are
/// counted by `start * steps^j * finish`, for every j >= 0. Each state lies on some such product.
struct TransferMatrix {
    struct Term {
        std::uint32_t from = 0;  ///< 0 in `start`
        std::uint32_t to = 0;    ///< 0 in `finish`
        std::int64_t size = 0;
        Integer ways;
    };
    std::int64_t least_length = 0;
    std::uint32_t states = 0;
    std::vector<Term> start{};
    std::vector<Term> steps{};
    std::vector<Term> finish{};
};

struct Strip {
    std::int64_t rows = 1;
    Piece piece{};
    /// Whether terms keep their sizes. If not, every size is 0.
    bool by_size = false;
    std::size_t max_states = 200'000;
    /// The columns at each end whose vertices the family may tell apart.
    std::int64_t head = 0;
    std::int64_t tail = 0;
    /// The most terms in the matrix, and the most choices at single squares that lead to them.
    std::size_t max_terms = 10'000'000;

    /// The one strip that the family is shown.
    Board board() const { return {rows, head + 4 * piece.reach() + 1 + tail}; }
};

/// The family must treat all the vertices between the head and the tail alike: it may read a
/// Place's slot, field, degree and moves left, and whether any vertex is unseen, but not which of
/// them it is. Throws InputError for a rider, and LimitError past `max_states` or
/// `max_terms`.
TransferMatrix transfer_matrix(const Strip& strip, const Family& family,
                               const Control& control = {});

}  // namespace knightgraph::frontier
