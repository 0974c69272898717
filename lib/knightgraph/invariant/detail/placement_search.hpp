// Placements by a search over sets of bits, for the dense graphs of riders and for few pieces.
//
// The vertices are parted into cliques, such as the rows of a queen's board. A clique holds at most
// one piece, so a branch ends once fewer cliques have a free vertex than pieces are wanted. The
// bits of a clique lie side by side in one word, where one addition finds all that are not empty.
// The last piece is counted, not placed.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <vector>

#include "knightgraph/graph/compact_graph.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

class PlacementSearch {
public:
    static constexpr std::size_t max_vertices = 10'000;

    /// A vertex stands for as many pieces as its weight, which is 1 if none are given. One of
    /// weight 0 is never taken. Throws LimitError past max_vertices.
    explicit PlacementSearch(const CompactGraph& graph, std::vector<std::int64_t> weights = {});

    Integer count(std::int64_t pieces, const Control& control) const;
    /// Follows random branches, from a fixed seed (Knuth 1975,
    /// doi:10.1090/S0025-5718-1975-0373371-6).
    Cost cost(std::int64_t pieces) const;

    /// One placement, sorted. Empty if there is none, or none is met within so many branches.
    std::optional<std::vector<std::size_t>> find(std::int64_t pieces, std::uint64_t most_branches,
                                                 const Control& control) const;

private:
    using Word = std::uint64_t;
    class Descent;

    /// What a bit stands for.
    struct Seat {
        std::size_t vertex = 0;
        std::int64_t weight = 0;
        Word clique = 0;  ///< within the same word
    };

    const Word* attacks(std::size_t bit) const { return &attacks_[bit * words_]; }
    /// A bound on the pieces that a set can hold. Its words before `first` are taken as empty.
    std::int64_t room(const Word* set, std::size_t first) const;
    /// Writes the members of `set` after a bit that the bit does not attack.
    void free_after(const Word* set, std::size_t bit, Word* free) const;

    std::size_t words_ = 0;
    std::vector<Seat> seats_;
    std::vector<Word> attacks_;
    std::vector<Word> all_;
    std::vector<Word> tops_;                    // the last bit of each clique
    std::vector<std::vector<Word>> of_weight_;  // the bits of each weight
    std::int64_t lightest_ = INT32_MAX;
    std::int64_t heaviest_ = 1;
};

}  // namespace knightgraph::detail
