// Fitting the greatest of a few linear functions of two variables, rounded up: the form of most
// distances. The least of them, rounded down, is the same form of the negated terms.
//
// Each pair of small rational slopes is raised until it touches the terms from below. It then
// *explains* the terms to which it rounds up. The pieces that explain the most are taken until all
// are explained. The corner near the origin, where special values lie, has no say in this, and nor
// have the last rows and columns, which the form must predict.
#include <algorithm>
#include <numeric>

#include "knightgraph/guess/detail/fit.hpp"
#include "knightgraph/support/division.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::int64_t max_piece_divisor = 8;
constexpr std::int64_t max_piece_slope = 3;
/// The first rows and columns, which may lie below the threshold.
constexpr std::int64_t max_skipped = 6;
constexpr std::size_t max_pieces = 4;
constexpr std::size_t max_special_points = 4;
/// Variables and values within this cannot overflow a piece.
constexpr std::int64_t max_piecewise_size = std::int64_t{1} << 54;

struct Term {
    GridPoint at;
    std::int64_t value = 0;
};

std::int64_t top_at(const LinearPiece& piece, GridPoint at) {
    return piece.slopes[0] * at[0] + piece.slopes[1] * at[1] + piece.constant;
}

/// The piece, rounded up to the parity that the form has.
std::int64_t rounded_up(const LinearPiece& piece, const PiecewiseFit& fit, GridPoint at) {
    const std::int64_t value = -floor_div(-top_at(piece, at), piece.divisor);
    return fit.parity ? value + ((value + top_at(*fit.parity, at)) & 1) : value;
}

bool is_right(const PiecewiseFit& fit, const Term& term) {
    std::int64_t greatest = INT64_MIN;
    for (const LinearPiece& piece : fit.pieces) {
        greatest = std::max(greatest, rounded_up(piece, fit, term.at));
    }
    return greatest == fit.sign * term.value;
}

bool is_right(const PiecewiseFit& fit, const std::vector<Term>& terms) {
    return std::ranges::all_of(terms, [&](const Term& term) { return is_right(fit, term); });
}

/// Every piece with this divisor, as high as the terms allow, that explains a fair share of them.
void add_touching_pieces(std::int64_t divisor, const PiecewiseFit& fit,
                         const std::vector<Term>& terms, std::vector<LinearPiece>& pieces) {
    constexpr std::size_t least_share = 20;  // one term in so many
    const std::int64_t steepest = max_piece_slope * divisor;
    std::vector<std::int64_t> rooms(terms.size());
    for (std::int64_t a = -steepest; a <= steepest; ++a) {
        for (std::int64_t b = -steepest; b <= steepest; ++b) {
            if (std::gcd(std::gcd(a, b), divisor) != 1) {
                continue;
            }
            std::int64_t least = INT64_MAX;
            std::int64_t* room = rooms.data();
            for (const Term& term : terms) {
                *room = divisor * fit.sign * term.value - a * term.at[0] - b * term.at[1];
                least = std::min(least, *room++);
            }
            const std::int64_t end = least + divisor * (fit.parity ? 2 : 1);
            std::size_t explained = 0;
            for (const std::int64_t each : rooms) {
                explained += each < end ? 1 : 0;
            }
            if (explained * least_share >= terms.size()) {
                pieces.push_back({{a, b}, least, divisor});
            }
        }
    }
}

/// Sets the pieces of `fit` to a few of the candidates that explain all the terms, if it can.
bool choose_pieces(PiecewiseFit& fit, const std::vector<LinearPiece>& candidates,
                   const std::vector<Term>& terms) {
    fit.pieces.clear();
    std::vector<Term> left = terms;
    while (!left.empty() && !candidates.empty() && fit.pieces.size() <= max_pieces) {
        std::vector<std::size_t> explained(candidates.size());
        for (std::size_t index = 0; index < candidates.size(); ++index) {
            for (const Term& term : left) {
                explained[index] +=
                    rounded_up(candidates[index], fit, term.at) == fit.sign * term.value;
            }
        }
        fit.pieces.push_back(candidates[std::ranges::max_element(explained) - explained.begin()]);
        std::erase_if(left, [&](const Term& term) { return is_right(fit, term); });
    }
    // An early choice may lie along the ridge between two later ones.
    for (std::size_t index = fit.pieces.size(); left.empty() && index-- > 0;) {
        PiecewiseFit fewer = fit;
        fewer.pieces.erase(fewer.pieces.begin() + static_cast<std::ptrdiff_t>(index));
        if (is_right(fewer, terms)) {
            fit = fewer;
        }
    }
    return left.empty() && fit.pieces.size() <= max_pieces;
}

std::optional<LinearPiece> parity_of(const std::vector<Term>& terms) {
    for (std::int64_t bits = 0; bits < 8; ++bits) {
        const LinearPiece parity{{bits & 1, bits >> 1 & 1}, bits >> 2};
        if (std::ranges::all_of(terms, [&](const Term& term) {
                return (term.value + top_at(parity, term.at)) % 2 == 0;
            })) {
            return parity;
        }
    }
    return std::nullopt;
}

/// The terms of a quadrant, by their part in the fit.
struct Quadrant {
    std::vector<Term> corner;
    std::vector<Term> seen;
    std::vector<Term> held_back;
};

std::optional<PiecewiseFit> fit_quadrant(const Quadrant& terms, const Control& control) {
    PiecewiseFit fit;
    fit.parity = parity_of(terms.seen);
    for (const std::int64_t sign : {1, -1}) {
        fit.sign = sign;
        std::vector<LinearPiece> candidates;
        for (std::int64_t divisor = 1; divisor <= max_piece_divisor; ++divisor) {
            control.check();
            add_touching_pieces(divisor, fit, terms.seen, candidates);
            if (choose_pieces(fit, candidates, terms.seen) && is_right(fit, terms.held_back)) {
                for (const Term& term : terms.corner) {
                    if (!is_right(fit, term)) {
                        fit.special.emplace_back(term.at, term.value);
                    }
                }
                fit.confirmed = terms.held_back.size();
                return fit.special.size() <= max_special_points ? std::optional(fit) : std::nullopt;
            }
        }
    }
    return std::nullopt;
}

std::optional<std::int64_t> small_integer(const FitTerm& term) {
    return term && denominator(*term) == 1 && abs(*term) < max_piecewise_size
               ? std::optional(numerator(*term).convert_to<std::int64_t>())
               : std::nullopt;
}

/// Whether the terms grow no faster than the steepest piece could, which spares most searches.
bool is_gentle(const std::vector<Term>& terms, std::int64_t side) {
    const auto [least, most] = std::ranges::minmax(terms, {}, &Term::value);
    return most.value - least.value <= 2 * max_piece_slope * side;
}

}  // namespace

std::optional<PiecewiseFit> fit_piecewise(const std::vector<std::vector<FitTerm>>& terms,
                                          GridPoint first,
                                          const std::function<bool(GridPoint)>& in_domain,
                                          const Control& control) {
    if (terms.size() < min_fit_terms || terms.front().size() < min_fit_terms) {
        return std::nullopt;
    }
    const GridPoint sides{std::ssize(terms), std::ssize(terms.front())};
    const GridPoint quarter{sides[0] / 4, sides[1] / 4};
    for (std::int64_t skipped = 0; skipped <= std::min({quarter[0], quarter[1], max_skipped});
         ++skipped) {
        Quadrant quadrant;
        std::vector<GridPoint> below;
        bool is_integral = true;
        for (std::int64_t place = 0; place < sides[0] * sides[1]; ++place) {
            const std::int64_t i = place / sides[1];
            const std::int64_t j = place % sides[1];
            const GridPoint at{first[0] + i, first[1] + j};
            if (!in_domain(at)) {
                continue;
            }
            if (std::min(i, j) < skipped) {
                below.push_back(at);
                continue;
            }
            const auto value = small_integer(terms[i][j]);
            is_integral = is_integral && value;
            const bool is_last = i >= sides[0] - quarter[0] || j >= sides[1] - quarter[1];
            const bool is_first = i < quarter[0] && j < quarter[1];
            (is_last    ? quadrant.held_back
             : is_first ? quadrant.corner
                        : quadrant.seen)
                .push_back({at, value.value_or(0)});
        }
        if (!is_integral ||
            std::min(quadrant.seen.size(), quadrant.held_back.size()) < 2 * min_fit_terms ||
            !is_gentle(quadrant.seen, std::max(sides[0], sides[1]))) {
            continue;
        }
        if (std::optional<PiecewiseFit> fit = fit_quadrant(quadrant, control)) {
            fit->threshold = {first[0] + skipped, first[1] + skipped};
            for (const GridPoint& at : below) {
                const auto value = small_integer(terms[at[0] - first[0]][at[1] - first[1]]);
                if (!value || !is_right(*fit, Term{at, *value})) {
                    fit->exceptions.push_back(at);
                }
            }
            return fit;
        }
    }
    return std::nullopt;
}

}  // namespace knightgraph::detail
