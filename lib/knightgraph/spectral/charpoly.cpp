// The characteristic polynomial is the product of those of the blocks, which FLINT factors apart.
//
// Modulo a prime, Lanczos's recurrence is exact, and makes a sparse block of n rows similar to a
// tridiagonal matrix in O(n^2) steps where a dense method takes n^3. Random starts affect only
// whether a prime is used, never the result.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <map>
#include <random>
#include <utility>

#include "knightgraph/algebra/polynomial.hpp"
#include "knightgraph/spectral/detail/block_costs.hpp"
#include "knightgraph/spectral/detail/blocks.hpp"
#include "knightgraph/spectral/detail/meter.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/support/error.hpp"
// The order matters.
#include "knightgraph/spectral/detail/exact.hpp"

namespace knightgraph {
namespace {

using namespace detail;
using namespace detail::spectral;
using Vector = std::vector<Residue>;

/// Builds a basis that is orthogonal under the weights, for which the block is self-adjoint.
class Tridiagonal {
public:
    Tridiagonal(const Block& block, const Field& field)
        : block_(block), field_(field), size_(block.size()), random_(field.prime()) {}

    /// Empty if a vector is orthogonal to itself, which about one prime in 2^50 / n meets.
    Residues polynomial(const Control& control) {
        Vector earlier;
        Vector current{1};
        Vector vector(size_);
        while (basis_.size() < size_) {
            control.check();
            // A Krylov space ends early where eigenvalues repeat.
            const bool restarts = std::ranges::all_of(vector, [](Residue r) { return r == 0; });
            if (restarts) {
                vector = fresh_vector();
            }
            const Residue norm = dot(vector, vector);
            if (norm == 0) {
                return std::nullopt;
            }
            const Residue inverse = field_.inverse(norm);
            Vector image = apply(vector);
            const Residue diagonal = field_.times(dot(image, vector), inverse);
            // The leading minors of x - T follow the same three-term rule as the vectors.
            Vector next(current.size() + 1);
            std::ranges::copy(current, next.begin() + 1);
            subtract(next, current, diagonal);
            subtract(image, vector, diagonal);
            if (!restarts) {
                const Residue coupling = field_.times(norm, inverse_norms_.back());
                subtract(next, earlier, coupling);
                subtract(image, basis_.back(), coupling);
            }
            earlier = std::exchange(current, std::move(next));
            basis_.push_back(std::exchange(vector, std::move(image)));
            inverse_norms_.push_back(inverse);
        }
        return current;
    }

private:
    void subtract(Vector& to, const Vector& from, Residue factor) const {
        field_.subtract(to.data(), from.data(), from.size(), factor);
    }

    Residue dot(const Vector& a, const Vector& b) const {
        ResidueSum sum = 0;
        for (std::size_t row = 0; row < size_; ++row) {
            sum += ResidueSum{a[row] * block_.weights[row]} * b[row];
        }
        return field_.reduce(sum);
    }

    Vector apply(const Vector& vector) const {
        Vector image(size_);
        for (int row = 0; row < block_.size(); ++row) {
            std::int64_t sum = 0;
            for (const Entry entry : block_.matrix[row]) {
                sum += entry.value * static_cast<std::int64_t>(vector[entry.column]);
            }
            image[row] = field_.of(sum / block_.weights[row]);
        }
        return image;
    }

    Vector fresh_vector() {
        Vector vector(size_);
        for (Residue& entry : vector) {
            entry = random_() % field_.prime();
        }
        for (std::size_t index = 0; index < basis_.size(); ++index) {
            subtract(vector, basis_[index],
                     field_.times(dot(vector, basis_[index]), inverse_norms_[index]));
        }
        return vector;
    }

    const Block& block_;
    const Field& field_;
    std::size_t size_;
    std::mt19937_64 random_;
    std::vector<Vector> basis_;
    Vector inverse_norms_;
};

/// No coefficient exceeds the product of 1 + |t| over the eigenvalues t, which is at most
/// (1 + their root mean square)^n; and the sum of their squares is that of the symmetric entries.
double coefficient_bits(const Block& block) {
    double squares = 0;
    for (int row = 0; row < block.size(); ++row) {
        for (const Entry entry : block.matrix[row]) {
            squares +=
                std::pow(entry.value, 2) / (block.weights[row] * block.weights[entry.column]);
        }
    }
    return block.size() * std::log2(1 + std::sqrt(squares / block.size()));
}

double steps_a_prime(const Block& block) {
    return recurrence_steps(block.size(), 1.0 * block.matrix.items.size() / block.size());
}

std::vector<Factor> factors_of(const std::vector<Integer>& coefficients) {
    const algebra::Polynomial whole(
        std::vector<Rational>(coefficients.begin(), coefficients.end()));
    std::vector<Factor> factors;
    for (const algebra::Polynomial::Factor& factor : whole.factors()) {
        factors.push_back({{}, static_cast<std::int64_t>(factor.power)});
        for (const Rational& coefficient : factor.base.coefficients()) {
            factors.back().coefficients.push_back(numerator(coefficient));
        }
    }
    return factors;
}

class Product {
public:
    /// With a sign of -1 the roots are negated.
    void multiply(std::vector<Factor> factors, int sign, int copies) {
        for (Factor& factor : factors) {
            const std::size_t count = factor.coefficients.size();
            for (std::size_t power = count % 2; power < count; power += 2) {
                factor.coefficients[power] *= sign;
            }
            powers_[std::move(factor.coefficients)] += factor.multiplicity * copies;
        }
    }

    std::vector<Factor> factors() const {
        std::vector<Factor> all;
        all.reserve(powers_.size());
        for (const auto& [coefficients, power] : powers_) {
            all.push_back({coefficients, power});
        }
        return all;
    }

private:
    /// By degree, then from the leading coefficient down, in the order 0, -1, 1, -2, 2, ...
    struct Before {
        bool operator()(const std::vector<Integer>& a, const std::vector<Integer>& b) const {
            if (a.size() != b.size()) {
                return a.size() < b.size();
            }
            const auto [left, right] = std::mismatch(a.rbegin(), a.rend(), b.rbegin());
            if (left == a.rend()) {
                return false;
            }
            return abs(*left) != abs(*right) ? abs(*left) < abs(*right) : *left < *right;
        }
    };
    std::map<std::vector<Integer>, std::int64_t, Before> powers_;
};

std::vector<Factor> charpoly_by_blocks(const PlacedGraph& graph, MatrixKind matrix,
                                       const Control& control) {
    const std::vector<Block> blocks = split(graph, sectors_of(graph.group), matrix, control);
    const std::vector<Twin> twins = find_twins(blocks);
    const std::vector<std::size_t> chosen = originals(twins);
    double steps = 0;
    for (const std::size_t index : chosen) {
        // Factoring is taken to cost as much as the residues.
        steps += 2 * coefficient_bits(blocks[index]) / algebra::prime_bits *
                 steps_a_prime(blocks[index]);
    }
    Meter meter(control, "characteristic polynomial", steps);
    std::vector<std::vector<Factor>> factors(blocks.size());
    for_blocks(blocks, chosen, control, [&](std::size_t index) {
        const Block& block = blocks[index];
        const double bits = coefficient_bits(block);
        factors[index] = factors_of(from_residues(bits, control, [&](const Field& field) {
            meter.advance(steps_a_prime(block));
            return Tridiagonal(block, field).polynomial(control);
        }));
        meter.advance(bits / algebra::prime_bits * steps_a_prime(block));
    });
    Product product;
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        product.multiply(factors[twins[index].original], twins[index].sign, blocks[index].copies);
    }
    return product.factors();
}

std::vector<Factor> plain_charpoly(const Graph& graph, MatrixKind matrix) {
    FlintValue<fmpz_poly_struct> polynomial(fmpz_poly_clear, fmpz_poly_init);
    fmpz_mat_charpoly(polynomial.get(), FlintMatrix(graph, matrix, num_vertices(graph)).get());
    std::vector<Integer> coefficients(num_vertices(graph) + 1);
    for (std::size_t power = 0; power < coefficients.size(); ++power) {
        coefficients[power] = from_flint(polynomial.get()->coeffs + power);
    }
    Product product;
    product.multiply(factors_of(coefficients), 1, 1);
    return product.factors();
}

void admit_charpoly(const Outline& outline, MatrixKind matrix, const Control& control) {
    if (matrix == MatrixKind::normalized) {
        throw InputError(
            "the normalized matrix has no integer characteristic polynomial; choose "
            "the adjacency or laplacian matrix");
    }
    require(charpoly_cost(outline, control.method),
            "the characteristic polynomial of " + outline.name);
}

}  // namespace

std::vector<Factor> characteristic_polynomial(const Board& board, const Piece& piece,
                                              MatrixKind matrix, const Control& control) {
    admit_charpoly(outline_of(board, piece), matrix, control);
    return control.method == Method::reference
               ? plain_charpoly(knight_graph(board, piece, control), matrix)
               : charpoly_by_blocks(PlacedGraph(board, piece, control), matrix, control);
}

std::vector<Factor> characteristic_polynomial(const Graph& graph, MatrixKind matrix,
                                              const Control& control) {
    admit_charpoly(outline_of(graph), matrix, control);
    return control.method == Method::reference
               ? plain_charpoly(graph, matrix)
               : charpoly_by_blocks(PlacedGraph(graph), matrix, control);
}

std::string polynomial_text(std::span<const Integer> coefficients) {
    std::string text;
    for (std::size_t power = coefficients.size(); power-- > 0;) {
        const Integer& coefficient = coefficients[power];
        if (coefficient == 0) {
            continue;
        }
        if (!text.empty()) {
            text += coefficient < 0 ? " - " : " + ";
        } else if (coefficient < 0) {
            text += '-';
        }
        if (power == 0 || abs(coefficient) != 1) {
            text += abs(coefficient).str() + (power == 0 ? "" : "*");
        }
        if (power > 0) {
            text += power == 1 ? "x" : fmt::format("x^{}", power);
        }
    }
    return text.empty() ? "0" : text;
}

std::string to_string(std::span<const Factor> factors) {
    std::string text;
    for (const Factor& factor : factors) {
        const std::string base = polynomial_text(factor.coefficients);
        text += text.empty() ? "" : " * ";
        text += base == "x" ? base : fmt::format("({})", base);
        if (factor.multiplicity != 1) {
            text += fmt::format("^{}", factor.multiplicity);
        }
    }
    return text.empty() ? "1" : text;
}

}  // namespace knightgraph
