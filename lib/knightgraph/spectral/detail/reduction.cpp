#include "knightgraph/spectral/detail/reduction.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <numeric>
#include <utility>

#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/kernels.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail::spectral {
namespace {

/// Far below rounding error, yet its square is far from underflow.
constexpr double negligible = 1e-100;

std::size_t padded(std::size_t count) { return (count + panel_step - 1) / panel_step * panel_step; }

double symmetric_entry(const Block& block, int row, Entry entry) {
    return entry.value /
           std::sqrt(static_cast<double>(block.weights[row]) * block.weights[entry.column]);
}

/// Finds I - tau v v' that leaves only the first of `length` entries, `stride` apart, and applies
/// it to them. Returns tau.
double clear_all_but_first(double* entries, std::size_t stride, std::size_t length,
                           std::vector<double>& v) {
    double tail = 0;
    for (std::size_t index = 1; index < length; ++index) {
        v[index] = std::exchange(entries[index * stride], 0.0);
        tail += v[index] * v[index];
    }
    if (tail <= negligible * negligible) {
        return 0;
    }
    const double head = entries[0];
    entries[0] = -std::copysign(std::sqrt(head * head + tail), head);
    const double scale = 1 / (head - entries[0]);
    v[0] = 1;
    for (std::size_t index = 1; index < length; ++index) {
        v[index] *= scale;
    }
    std::fill(v.data() + length, v.data() + padded(length), 0.0);
    return (entries[0] - head) / entries[0];
}

}  // namespace

SparseRows symmetric_matrix(const Block& block) {
    SparseRows matrix(block.size(), block.size());
    matrix.reserve(static_cast<Eigen::Index>(block.matrix.items.size()));
    for (int row = 0; row < block.size(); ++row) {
        matrix.startVec(row);
        for (const Entry entry : block.matrix[row]) {
            matrix.insertBack(row, entry.column) = symmetric_entry(block, row, entry);
        }
    }
    matrix.finalize();
    return matrix;
}

SparseRows Tridiagonal::matrix() const {
    const auto rows = static_cast<Eigen::Index>(size());
    SparseRows matrix(rows, rows);
    matrix.reserve(3 * rows);
    for (Eigen::Index row = 0; row < rows; ++row) {
        matrix.startVec(row);
        if (row > 0) {
            matrix.insertBack(row, row - 1) = below[row];
        }
        matrix.insertBack(row, row) = diagonal[row];
        if (row + 1 < rows) {
            matrix.insertBack(row, row + 1) = below[row + 1];
        }
    }
    matrix.finalize();
    return matrix;
}

std::vector<double> Tridiagonal::largest(std::size_t count, double bound, Meter& meter) const {
    std::vector<double> squares(size());
    for (std::size_t row = 1; row < size(); ++row) {
        squares[row] = std::max(below[row] * below[row], negligible * negligible);
    }
    // From a power of two, every point that bisection tries is exact.
    const double radius = std::ldexp(1.0, std::ilogb(std::max(bound, 1.0) * 0.999) + 1);
    const std::size_t batches = (count + bisection_batch - 1) / bisection_batch;
    std::vector<double> values(batches * bisection_batch);
    parallel_for(batches, meter.control(), [&](std::size_t batch, unsigned) {
        const std::size_t offset = batch * bisection_batch;
        bisect(diagonal, squares, radius, size() - count + offset,
               std::span(values).subspan(offset).first<bisection_batch>());
        meter.advance(bisection_steps(static_cast<double>(size()), bisection_batch));
    });
    values.resize(count);
    std::ranges::reverse(values);
    return values;
}

BandLayout::BandLayout(const Block& block) : place(block.size()) {
    if (const auto signs = colouring(block)) {
        std::array<std::size_t, 2> counts{};
        for (int row = 0; row < block.size(); ++row) {
            place[row] = counts[(*signs)[row] > 0 ? 0 : 1]++;
        }
        std::ptrdiff_t above = 0;
        std::ptrdiff_t under = 0;
        for (int row = 0; row < block.size(); ++row) {
            for (const Entry entry : block.matrix[row]) {
                const auto offset = static_cast<std::ptrdiff_t>(place[entry.column] - place[row]);
                std::ptrdiff_t& reach = (*signs)[row] > 0 ? above : under;
                reach = std::max(reach, offset);
            }
        }
        size = std::max(counts[0] + above, counts[1]);
        bandwidth = padded(std::max<std::ptrdiff_t>(above + under, 1));
        for (int row = 0; row < block.size(); ++row) {
            place[row] += (*signs)[row] > 0 ? static_cast<std::size_t>(above) : size;
        }
        needed = std::min(counts[0], counts[1]);
        // The padding can outweigh the gain where the band is nearly the whole block.
        bipartite = 4 * size <= 3 * place.size();
    }
    if (!bipartite) {
        needed = size = place.size();
        bandwidth = padded(std::max(block.bandwidth, 1));
        std::iota(place.begin(), place.end(), std::size_t{0});
    }
}

/// Columns that hold b entries above the diagonal and 2b below, laid out so that any rectangle
/// within that range is a panel. Rows past the last exist, and stay 0.
class Reduction::Band {
public:
    Band(std::size_t size, std::size_t bandwidth)
        // An odd number of cache lines between columns spreads a row over the whole cache.
        : bandwidth_(bandwidth),
          stride_((3 * bandwidth) | panel_step),
          data_(size * (stride_ + 1) + bandwidth + panel_step) {}

    std::size_t stride() const { return stride_; }
    double& operator()(std::size_t row, std::size_t column) {
        return data_[column * stride_ + row + bandwidth_];
    }
    Panel panel(std::size_t row, std::size_t column, std::size_t rows, std::size_t columns) {
        return {&(*this)(row, column), padded(rows), columns, stride_};
    }

private:
    std::size_t bandwidth_;
    std::size_t stride_;
    std::vector<double> data_;
};

Reduction::Reduction(const Block& block, const BandLayout& layout, bool keep_reflections,
                     Meter& meter)
    : layout_(layout), keeps_(keep_reflections), direction_(layout.bandwidth) {
    const std::size_t size = layout.size;
    Band band(size, layout.bandwidth);
    for (int row = 0; row < block.size(); ++row) {
        for (const Entry entry : block.matrix[row]) {
            if (layout.place[row] < size) {
                band(layout.place[row], layout.place[entry.column] % size) =
                    symmetric_entry(block, row, entry);
            }
        }
    }
    if (keeps_) {
        directions_.reserve(size * layout.order() / 2);
    }
    const auto rows = static_cast<double>(size);
    const double steps = reduction_steps(rows, static_cast<double>(layout.bandwidth));
    for (std::size_t column = 0; column + 2 < size; ++column) {
        clear_column(band, column);
        meter.advance(2 * steps * static_cast<double>(size - column) / (rows * rows));
    }
    // Taken row, column, row, ... a bidiagonal B makes [0 B; B' 0] tridiagonal.
    for (std::size_t row = 0; row < size; ++row) {
        tridiagonal_.below.push_back(row == 0 ? 0 : band(row, row - 1));
        (layout.bipartite ? tridiagonal_.below : tridiagonal_.diagonal).push_back(band(row, row));
    }
    tridiagonal_.diagonal.resize(layout.order());
}

/// Clears `column` under its subdiagonal, and then only the first column of each bulge: the
/// following sweeps, each one place further on, clear the others.
void Reduction::clear_column(Band& band, std::size_t column) {
    const std::size_t size = layout_.size;
    const std::size_t width = layout_.bandwidth;
    for (std::size_t first = column + 1; first + 1 < size; column = first, first += width) {
        const std::size_t length = std::min(width, size - first);
        const std::size_t last = first + length - 1;
        if (!layout_.bipartite) {
            // Of the upper triangle, the previous sweep kept all but this column up to date.
            for (std::size_t row = first; row < last; ++row) {
                band(row, last) = band(last, row);
            }
        }
        double tau = clear_all_but_first(&band(first, column), 1, length, direction_);
        if (tau != 0) {
            reflect_columns(band.panel(first, column + 1, length, last - column), direction_.data(),
                            tau);
            keep({first, length, tau});
        }
        std::size_t top = first;
        if (layout_.bipartite) {
            tau = clear_all_but_first(&band(top++, first), band.stride(), length, direction_);
            keep({size + first, length, tau});
        }
        if (tau != 0) {
            const std::size_t rows = std::min(first + 2 * width, size) - top;
            reflect_rows(band.panel(top, first, rows, length), direction_.data(), tau);
        }
    }
}

void Reduction::keep(const Reflection& reflection) {
    if (keeps_ && reflection.tau != 0) {
        reflections_.push_back(reflection);
        directions_.insert(directions_.end(), direction_.data(),
                           direction_.data() + reflection.length);
    }
}

void Reduction::restore(std::span<Eigen::VectorXd> vectors) const {
    // A vector a row, so that one reflection works on all of them at once.
    const std::size_t height = padded(vectors.size());
    std::vector<double> all(height * layout_.order());
    for (std::size_t index = 0; index < layout_.order(); ++index) {
        const std::size_t place = layout_.bipartite ? index % 2 * layout_.size + index / 2 : index;
        for (std::size_t vector = 0; vector < vectors.size(); ++vector) {
            all[place * height + vector] = vectors[vector][static_cast<Eigen::Index>(index)];
        }
    }
    const double* direction = directions_.data() + directions_.size();
    for (auto next = reflections_.rbegin(); next != reflections_.rend(); ++next) {
        direction -= next->length;
        reflect_rows({&all[next->first * height], height, next->length, height}, direction,
                     next->tau);
    }
    for (std::size_t vector = 0; vector < vectors.size(); ++vector) {
        vectors[vector].resize(static_cast<Eigen::Index>(layout_.place.size()));
        std::ranges::transform(layout_.place, vectors[vector].data(),
                               [&](std::size_t place) { return all[place * height + vector]; });
    }
}

}  // namespace knightgraph::detail::spectral
