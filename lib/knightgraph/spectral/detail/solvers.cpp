#include "knightgraph/spectral/detail/solvers.hpp"

#include <cmath>
#include <functional>

#include "knightgraph/spectral/detail/libraries.hpp"
#include "knightgraph/spectral/detail/reduction.hpp"
#include "knightgraph/spectral/detail/refine.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail::spectral {
namespace {

/// Inverse iteration can overflow, and then the first value stands.
double improved(double value, double better, const Bounds& bounds) {
    return std::abs(better - value) <= bounds.margin() ? better : value;
}

/// Refines the values whose digits or multiplicity are in doubt: one in eight on a large board.
/// Their vectors come through the reduction if it is given, and otherwise from the block itself.
void refine(std::vector<double>& values, const Block& block, const Reduction* reduction,
            const Bounds& bounds, Meter& meter) {
    constexpr std::size_t batch_size = 32;
    std::vector<double*> doubtful;
    for (std::size_t index = 0; index < values.size(); ++index) {
        double& value = values[index];
        const bool is_close =
            (index > 0 && values[index - 1] - value <= bounds.margin()) ||
            (index + 1 < values.size() && value - values[index + 1] <= bounds.margin());
        if (std::abs(value) > bounds.margin() &&
            (is_close || is_in_doubt(value, bounds.error(block.size())))) {
            doubtful.push_back(&value);
        }
    }
    if (doubtful.empty()) {
        return;
    }
    const SparseRows matrix =
        reduction != nullptr ? reduction->tridiagonal().matrix() : symmetric_matrix(block);
    const std::size_t batches = (doubtful.size() + batch_size - 1) / batch_size;
    parallel_for(batches, meter.control(), [&](std::size_t batch, unsigned) {
        const std::size_t first = batch * batch_size;
        ShiftedBand band(matrix, reduction != nullptr ? 1 : block.bandwidth);
        std::vector<Eigen::VectorXd> vectors(std::min(batch_size, doubtful.size() - first));
        for (std::size_t index = 0; index < vectors.size(); ++index) {
            vectors[index] = band.eigenvector(*doubtful[first + index]);
        }
        if (reduction != nullptr) {
            reduction->restore(vectors);
        }
        for (std::size_t index = 0; index < vectors.size(); ++index) {
            double& value = *doubtful[first + index];
            value = improved(value, rayleigh_quotient(block, vectors[index]), bounds);
        }
        meter.advance(batch_size * refinement_steps(block.size(), block.bandwidth));
    });
}

std::vector<double> band_eigenvalues(const Block& block, const Bounds& bounds, Meter& meter) {
    const BandLayout layout(block);
    const bool keep = keeps_reflections(block.size(), block.bandwidth);
    const Reduction reduction(block, layout, keep, meter);
    std::vector<double> values =
        reduction.tridiagonal().largest(layout.needed, bounds.norm(), meter);
    refine(values, block, keep ? &reduction : nullptr, bounds, meter);
    if (layout.bipartite) {
        values.resize(block.size());
        std::transform(values.data(), values.data() + layout.needed, values.rbegin(),
                       std::negate<>());
    }
    return values;
}

}  // namespace

Modes dense_modes(const Block& block, const Eigen::MatrixXd& matrix) {
    const Eigen::MatrixXd vectors = dense_eigenvectors(matrix);
    Modes modes;
    for (Eigen::Index column = 0; column < vectors.cols(); ++column) {
        modes.vectors.emplace_back(vectors.col(column));
        modes.values.push_back(rayleigh_quotient(block, modes.vectors.back()));
    }
    return modes;
}

double refined(const Block& block, double value, const Bounds& bounds) {
    const SparseRows matrix = symmetric_matrix(block);
    const Eigen::VectorXd vector = ShiftedBand(matrix, block.bandwidth).eigenvector(value);
    return improved(value, rayleigh_quotient(block, vector), bounds);
}

Cost all_modes_cost(const Block& block, bool with_vectors) {
    return with_vectors ? dense_cost(block.size())
                        : band_cost(block.size(), block.bandwidth, colouring(block).has_value());
}

Modes all_modes(const Block& block, const Bounds& bounds, bool with_vectors, std::string_view name,
                Meter& meter) {
    const Cost cost = all_modes_cost(block, with_vectors);
    require(cost, name);
    if (with_vectors) {
        Modes modes = dense_modes(block, symmetric_matrix(block).toDense());
        meter.advance(cost.steps);
        return modes;
    }
    if (block.size() == 1) {
        const double entry = block.matrix.items.empty() ? 0 : block.matrix.items[0].value;
        return {{entry / block.weights[0]}, {}};
    }
    return {band_eigenvalues(block, bounds, meter), {}};
}

}  // namespace knightgraph::detail::spectral
