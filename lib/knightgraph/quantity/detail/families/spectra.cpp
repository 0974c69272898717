// The quantities that come from a matrix's eigenvalues. Each is defined by Method::reference, which
// gives the whole matrix to Eigen or FLINT, and its fast method splits the matrix into blocks.
#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <utility>

#include "knightgraph/frontier/sets.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/proof/strips.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/spectral/accuracy.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

using namespace spectral;

constexpr SpectrumOptions whole_adjacency{};
constexpr SpectrumOptions whole_laplacian{.matrix = MatrixKind::laplacian};
constexpr SpectrumOptions largest_adjacency{.top = 1};
constexpr SpectrumOptions two_smallest_laplacian{.matrix = MatrixKind::laplacian, .bottom = 2};

std::shared_ptr<const std::vector<Eigenvalue>> eigenvalues(const Call& call,
                                                           const SpectrumOptions& options,
                                                           const Control& control) {
    const std::string what =
        fmt::format("spectrum {} {} {} {}", static_cast<int>(options.matrix), options.top,
                    options.bottom, static_cast<int>(control.method));
    const double bytes = options.top + options.bottom > 0 ? 100 : 16 * call.area();
    return call.cache.get(call.key(what), bytes, [&] {
        return unrounded_spectrum(call.board(), call.piece(), options, control);
    });
}

/// `factor` times the sum of term(t) over the eigenvalues t, where |term'| is `slope`. It has
/// Kahan's compensation, since a torus may have millions of terms.
Value sum_over(const Call& call, const SpectrumOptions& options, double factor,
               double (*term)(double), double (*slope)(double), const Control& control) {
    const auto spectrum = eigenvalues(call, options, control);
    const double degree = most_moves(call.board(), call.piece());
    double sum = 0;
    double lost = 0;
    double error = 0;
    for (const Eigenvalue& eigenvalue : *spectrum) {
        const double weight = factor * static_cast<double>(eigenvalue.multiplicity);
        const double next = weight * term(eigenvalue.value) - lost;
        const double before = std::exchange(sum, sum + next);
        lost = (sum - before) - next;
        error += weight * slope(eigenvalue.value) *
                 eigenvalue_error(eigenvalue.value, options.matrix, degree);
    }
    const bool has_no_edge = spectrum->size() <= 1;
    return Value::real(sum, has_no_edge ? 0 : error + twelfth_digit(sum));
}

/// An eigenvalue at an end of the spectrum. One that looks like an integer has no error if the
/// exact polynomial, which a small board gives at once, has that root as often.
Value end_value(const Call& call, MatrixKind matrix, const Eigenvalue& eigenvalue) {
    constexpr std::int64_t max_confirmed_squares = 256;
    const double error =
        eigenvalue_error(eigenvalue.value, matrix, most_moves(call.board(), call.piece()));
    const double whole = std::round(eigenvalue.value);
    const Board board = call.board();
    if (std::abs(eigenvalue.value - whole) <= error && board.size() <= max_confirmed_squares) {
        Control control = call.control();
        control.method = Method::search;
        const auto factors = characteristic_polynomial(board, call.piece(), matrix, control);
        const Factor root{{Integer(-std::llround(whole)), 1}, eigenvalue.multiplicity};
        if (std::ranges::find(factors, root) != factors.end()) {
            return Value::real(whole, 0);
        }
    }
    return Value::real(eigenvalue.value, error);
}

/// Whether a Laplacian spectrum has a repeated 0, which the graph itself must then confirm.
bool is_disconnected(const Call& call, const std::vector<Eigenvalue>& spectrum) {
    if (spectrum.back().multiplicity == 1) {
        return false;
    }
    const Board board = call.board();
    if (component_count(board, call.piece(), call.control()) == 1) {
        throw LimitError(fmt::format(
            "{} is too long: its second Laplacian eigenvalue is too near 0 to compute; choose a "
            "shorter board",
            board.name()));
    }
    return true;
}

Value spectral_radius_of(const Call& call, const Control& control) {
    const auto top = eigenvalues(call, largest_adjacency, control);
    if (top->empty()) {
        return {};
    }
    // A regular graph's is its degree, and any other graph's is at least 1.
    const double radius = top->front().value;
    const Board board = call.board();
    const bool is_torus =
        board.repeats_x() && board.repeats_y() && board.is_lattice() && !board.has_holes();
    return radius == 0 || is_torus ? Value::real(std::round(radius), 0)
                                   : end_value(call, MatrixKind::adjacency, top->front());
}

Value energy_of(const Call& call, const Control& control) {
    return sum_over(
        call, whole_adjacency, 1, [](double t) { return std::abs(t); }, [](double) { return 1.0; },
        control);
}

Value estrada_of(const Call& call, const Control& control) {
    const auto exponential = [](double t) { return std::exp(t); };
    return sum_over(call, whole_adjacency, 1, exponential, exponential, control);
}

Value algebraic_connectivity_of(const Call& call, const Control& control) {
    if (call.board().size() < 2) {
        return {};
    }
    const auto bottom = eigenvalues(call, two_smallest_laplacian, control);
    return is_disconnected(call, *bottom) ? Value::real(0, 0)
                                          : end_value(call, MatrixKind::laplacian, bottom->front());
}

Value kirchhoff_of(const Call& call, const Control& control) {
    const auto spectrum = eigenvalues(call, whole_laplacian, control);
    if (spectrum->empty() || is_disconnected(call, *spectrum)) {
        return {};
    }
    return sum_over(
        call, whole_laplacian, static_cast<double>(call.board().size()),
        [](double t) { return t == 0 ? 0 : 1 / t; },
        [](double t) { return t == 0 ? 0 : 1 / (t * t); }, control);
}

Value nullity_of(const Call& call, const Control& control) {
    return nullity(call.board(), call.piece(), control);
}

Value spanning_trees_of(const Call& call, const Control& control) {
    return spanning_trees(call.board(), call.piece(), control);
}

Value closed_walks_of(const Call& call, const Control& control) {
    return closed_walks(call.board(), call.piece(), call[2], control);
}

template <const SpectrumOptions& options>
Cost spectrum_estimate(const Call& call, Method method) {
    return spectrum_cost(outline_of(call.board(), call.piece()), options, false, method);
}

template <Cost (*work)(const Outline&, Method)>
Cost exact_estimate(const Call& call, Method method) {
    return work(outline_of(call.board(), call.piece()), method);
}

Cost closed_walks_estimate(const Call& call, Method method) {
    return closed_walks_cost(call.board(), call.piece(), call[2], method);
}

Method method_of(const Call& call, bool fast) {
    if (!fast) {
        return Method::reference;
    }
    return call.control().method == Method::automatic ? Method::automatic : Method::search;
}

template <Cost (*estimate)(const Call&, Method), bool fast>
Cost cost_of(const Call& call) {
    if (call.area() >= static_cast<double>(Board::max_area)) {
        return {call.area(), call.area()};
    }
    return estimate(call, method_of(call, fast));
}

template <Cost (*estimate)(const Call&, Method)>
Quantity spectral_entry(const char* name, ResultKind result, const char* help,
                        Value (*value)(const Call&, const Control&)) {
    const auto by = [value](bool fast) {
        return [value, fast](const Call& call) {
            Control control = call.control();
            control.method = method_of(call, fast);
            return value(call, control);
        };
    };
    return {.name = name,
            .parameters = board_parameters(),
            .result = result,
            .help = help,
            .definition = by(false),
            .definition_cost = cost_of<estimate, false>,
            .fast = by(true),
            .fast_cost = cost_of<estimate, true>};
}

}  // namespace

std::vector<Quantity> spectral_quantities() {
    Quantity walks = spectral_entry<closed_walks_estimate>(
        "closed_walks", ResultKind::integer, "walks of k moves that end where they start",
        closed_walks_of);
    walks.parameters = board_parameters({{"k", ParameterKind::count}});
    walks.model = proof::closed_walks_model();
    Quantity trees = spectral_entry<exact_estimate<spanning_trees_cost>>(
        "spanning_trees", ResultKind::integer, "spanning trees; 0 if disconnected",
        spanning_trees_of);
    trees.model = strip_model(proof::StripMeasure::count, [](const proof::StripCall&) {
        return proof::StripFamily{frontier::spanning_trees()};
    });
    return {
        spectral_entry<spectrum_estimate<largest_adjacency>>("spectral_radius", ResultKind::real,
                                                             "the largest adjacency eigenvalue",
                                                             spectral_radius_of),
        spectral_entry<spectrum_estimate<whole_adjacency>>(
            "energy", ResultKind::real, "the sum of the adjacency eigenvalues' absolute values",
            energy_of),
        spectral_entry<spectrum_estimate<whole_adjacency>>(
            "estrada", ResultKind::real,
            "the Estrada index: the sum of exp(t) over the adjacency eigenvalues t", estrada_of),
        spectral_entry<spectrum_estimate<two_smallest_laplacian>>(
            "algebraic_connectivity", ResultKind::real,
            "the second smallest Laplacian eigenvalue; 0 if disconnected",
            algebraic_connectivity_of),
        spectral_entry<spectrum_estimate<whole_laplacian>>(
            "kirchhoff", ResultKind::real,
            "the Kirchhoff index: the sum of resistances between pairs; undefined if disconnected",
            kirchhoff_of),
        spectral_entry<exact_estimate<nullity_cost>>(
            "nullity", ResultKind::integer, "the multiplicity of the adjacency eigenvalue 0",
            nullity_of),
        std::move(trees),
        std::move(walks),
    };
}

}  // namespace knightgraph::detail
