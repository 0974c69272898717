#include "knightgraph/spectral/detail/band_factor.hpp"

#include <algorithm>
#include <cmath>

#include "knightgraph/spectral/detail/block_costs.hpp"

namespace knightgraph::detail::spectral {
namespace {

Residue dot_product(const Field& field, const Residue* a, const Residue* b, std::size_t size) {
    ResidueSum sum = 0;
    for (std::size_t index = 0; index < size; ++index) {
        sum += ResidueSum{a[index]} * b[index];
    }
    return field.reduce(sum);
}

}  // namespace

double determinant_bits(const Block& block) {
    double bits = 0;
    for (int row = 0; row < rows_kept(block); ++row) {
        const auto diagonal = std::ranges::find(block.matrix[row], row, &Entry::column);
        bits += std::log2(1.0 * diagonal->value / block.weights[row]);
    }
    return bits;
}

double all_eliminations_steps(std::span<const Block> blocks) {
    double steps = 0;
    for (const Block& block : blocks) {
        steps += determinant_bits(block) / algebra::prime_bits *
                 elimination_steps(block.size(), block.bandwidth);
    }
    return steps;
}

BandFactor::BandFactor(const Block& block, const Field& field, const Control& control)
    : field_(field), bandwidth_(block.bandwidth) {
    lower_.items.reserve(static_cast<std::size_t>(block.size()) * bandwidth_);
    std::vector<Residue> scaled;  // the present row of L D
    Residue pivots = 1;
    Residue weights = 1;
    for (int row = 0; row < rows_kept(block); ++row) {
        control.check();
        const int first = block.matrix[row].front().column;
        const auto length = static_cast<std::size_t>(row - first);
        scaled.assign(length + 1, 0);
        for (const Entry entry : block.matrix[row]) {
            if (entry.column <= row) {
                scaled[entry.column - first] = field.of(entry.value);
            }
        }
        lower_.items.resize(lower_.items.size() + length);
        lower_.end_row();
        Residue* const mine = lower_.items.data() + lower_.start[row];
        for (std::size_t done = 0; done <= length; ++done) {
            const auto other = lower_[first + static_cast<int>(done)];
            const std::size_t overlap = std::min(done, other.size());
            scaled[done] =
                field.minus(scaled[done], dot_product(field, scaled.data() + done - overlap,
                                                      other.last(overlap).data(), overlap));
            if (done < length) {
                mine[done] = field.times(scaled[done], inverse_pivots_[first + done]);
            }
        }
        if (scaled.back() == 0) {
            return;
        }
        inverse_pivots_.push_back(field.inverse(scaled.back()));
        pivots = field.times(pivots, scaled.back());
        weights = field.times(weights, block.weights[row]);
    }
    determinant_ = field.times(pivots, field.inverse(weights));
}

void BandFactor::solve(std::vector<Residue>& vector) const {
    for (int row = 0; row < lower_.size(); ++row) {
        vector[row] =
            field_.minus(vector[row], dot_product(field_, &vector[first_column(row)],
                                                  lower_[row].data(), lower_[row].size()));
    }
    std::vector<ResidueSum> sums(lower_.size());
    for (int row = lower_.size() - 1; row >= 0; --row) {
        vector[row] =
            field_.minus(field_.times(vector[row], inverse_pivots_[row]), field_.reduce(sums[row]));
        ResidueSum* sum = &sums[first_column(row)];
        for (const Residue entry : lower_[row]) {
            *sum++ += ResidueSum{entry} * vector[row];
        }
    }
}

// The inverse Z obeys Z = D^-1 L^-1 + (I - L') Z, which gives its entries within the band from the
// last row up (Erisman and Tinney, doi:10.1145/360680.360704). Only the last b + 1 rows and columns
// are needed, and they are kept by their numbers modulo b + 1.
std::vector<Residue> BandFactor::inverse_diagonal(const Control& control) const {
    const int kept = bandwidth_ + 1;
    std::vector<std::vector<Residue>> inverse(kept, std::vector<Residue>(kept));
    std::vector<Residue> diagonal(lower_.size());
    std::vector<Residue> column;  // of L
    for (int row = lower_.size() - 1; row >= 0; --row) {
        control.check();
        const int own = row % kept;
        column.assign(kept, 0);
        for (int below = row + 1; below < std::min(row + kept, lower_.size()); ++below) {
            if (first_column(below) <= row) {
                column[below % kept] = lower_[below][row - first_column(below)];
            }
        }
        for (int other = 0; other < kept; ++other) {
            if (other != own) {
                inverse[own][other] = inverse[other][own] = field_.minus(
                    0, dot_product(field_, column.data(), inverse[other].data(), kept));
            }
        }
        diagonal[row] = inverse[own][own] = field_.minus(
            inverse_pivots_[row], dot_product(field_, column.data(), inverse[own].data(), kept));
    }
    return diagonal;
}

}  // namespace knightgraph::detail::spectral
