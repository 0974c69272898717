// Spectra and exact algebra beside plain FLINT; spectral_peers.py has
// LAPACK and ARPACK. A peer's time leaves out building its matrix, and ours includes everything.
#include <fmt/format.h>

#include <cmath>
#include <string>
#include <vector>

#include "knightgraph/spectral/spectrum.hpp"
#include "protocol.hpp"
// The order matters.
#include "knightgraph/spectral/detail/exact.hpp"

namespace {

using namespace knightgraph;
using namespace knightgraph::detail::spectral;
using bench::best_seconds;
using bench::Result;

/// Long integers are compared by their length and a residue.
std::string digest(const Integer& value) {
    return fmt::format("digits {}; residue {}", value.str().size(),
                       (value % ((Integer(1) << 61) - 1)).str());
}

/// Far beyond the roots, so that every coefficient counts in a polynomial's value there.
constexpr int far_point = 1'000'003;

Integer evaluated(const std::vector<Integer>& coefficients) {
    Integer sum = 0;
    for (auto next = coefficients.rbegin(); next != coefficients.rend(); ++next) {
        sum = sum * far_point + *next;
    }
    return sum;
}

Result whole_spectrum(const Board& board, const Control& control) {
    std::vector<Eigenvalue> values;
    const double seconds = best_seconds([&] { values = spectrum(board, {}, {}, control); });
    double energy = 0;
    for (const Eigenvalue& eigenvalue : values) {
        energy += std::abs(eigenvalue.value) * static_cast<double>(eigenvalue.multiplicity);
    }
    return {seconds, fmt::format("energy {:.12g}; radius {:.12g}", energy, values.front().value)};
}

Result largest_eigenvalue(const Board& board, const Control& control) {
    double value = 0;
    const double seconds =
        best_seconds([&] { value = spectrum(board, {}, {.top = 1}, control).front().value; });
    return {seconds, fmt::format("{:.12g}", value)};
}

Result trees(const Board& board, const Control& control) {
    Integer count;
    const double seconds = best_seconds([&] { count = spanning_trees(board, {}, control); });
    return {seconds, digest(count)};
}

Result flint_trees(const Board& board, const Control&) {
    const FlintMatrix minor(knight_graph(board), MatrixKind::laplacian, board.size() - 1);
    FlintInteger count;
    const double seconds = best_seconds([&] { fmpz_mat_det(count.get(), minor.get()); });
    return {seconds, digest(from_flint(count.get()))};
}

Result charpoly(const Board& board, const Control& control) {
    std::vector<Factor> factors;
    const double seconds = best_seconds(
        [&] { factors = characteristic_polynomial(board, {}, MatrixKind::adjacency, control); });
    Integer value = 1;
    for (const Factor& factor : factors) {
        value *= pow(evaluated(factor.coefficients), static_cast<unsigned>(factor.multiplicity));
    }
    return {seconds, digest(value)};
}

/// The peer is spared the factoring, which ours includes.
Result flint_charpoly(const Board& board, const Control&) {
    const FlintMatrix matrix(knight_graph(board), MatrixKind::adjacency, board.size());
    FlintValue<fmpz_poly_struct> polynomial(fmpz_poly_clear, fmpz_poly_init);
    const double seconds = best_seconds([&] { fmpz_mat_charpoly(polynomial.get(), matrix.get()); });
    FlintInteger value;
    fmpz_poly_evaluate_fmpz(value.get(), polynomial.get(), FlintInteger(far_point).get());
    return {seconds, digest(from_flint(value.get()))};
}

bench::Entry entry(const char* family, std::int64_t side, const char* implementation,
                   Result (*run)(const Board&, const Control&)) {
    return {fmt::format("{}-{}", family, side), implementation,
            [side, run](const bench::Settings& settings) {
                const std::int64_t size = settings.quick ? 10 : side;
                return run(Board(size, size),
                           {.method = Method::search, .threads = settings.threads});
            }};
}

}  // namespace

int main(int argc, char** argv) {
    return bench::serve(argc, argv,
                        {entry("spectrum", 64, "knightgraph", whole_spectrum),
                         entry("spectrum", 128, "knightgraph", whole_spectrum),
                         entry("largest-eigenvalue", 500, "knightgraph", largest_eigenvalue),
                         entry("spanning-trees", 24, "knightgraph", trees),
                         entry("spanning-trees", 24, "flint", flint_trees),
                         entry("charpoly", 24, "knightgraph", charpoly),
                         entry("charpoly", 24, "flint", flint_charpoly)});
}
