// A block of the Laplacian as L D L', modulo a prime.
//
// A block of the first sector has the eigenvalue 0, so its last row and column are left out: that
// vertex is *grounded*. What remains is positive definite. It is therefore factored within its
// band, without exchanges, and the product of its diagonal bounds every minor (Hadamard). With n
// rows and bandwidth b that takes n b^2 / 2 products and n b words.
#pragma once

#include <span>
#include <vector>

#include "knightgraph/spectral/detail/blocks.hpp"
// The order matters.
#include "knightgraph/spectral/detail/exact.hpp"

namespace knightgraph::detail::spectral {

inline int rows_kept(const Block& block) { return block.size() - (block.sector == 0 ? 1 : 0); }

/// No principal minor of K, divided by its weights, is above 2 to this power.
double determinant_bits(const Block& block);

/// Of factoring each block modulo as many primes as its determinant needs.
double all_eliminations_steps(std::span<const Block> blocks);

class BandFactor {
public:
    BandFactor(const Block& block, const Field& field, const Control& control);

    /// False if the prime divides a leading minor. The rest then means nothing.
    bool exists() const { return determinant_ != 0; }
    /// det K / det W.
    Residue determinant() const { return determinant_; }
    /// Multiplies the entries of the rows kept by the inverse of K.
    void solve(std::vector<Residue>& vector) const;
    /// The diagonal of that inverse.
    std::vector<Residue> inverse_diagonal(const Control& control) const;

private:
    int first_column(int row) const { return row - static_cast<int>(lower_[row].size()); }

    Field field_;
    int bandwidth_;
    Rows<Residue> lower_;  // each row of L from its first entry, without the 1 on the diagonal
    std::vector<Residue> inverse_pivots_;
    Residue determinant_ = 0;
};

}  // namespace knightgraph::detail::spectral
