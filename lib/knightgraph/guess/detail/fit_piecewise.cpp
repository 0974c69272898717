// Fitting the greatest of a few linear functions of two variables, rounded up: the form of most
// distances. The least of them, rounded down, is the same form of the negated terms.
//
// Each pair of small rational slopes is raised until it touches the terms from below. It then
// *explains* the terms to which it rounds up. The pieces that explain the most are taken until all
// are explained. The corner near the origin, where special values lie, has no say in this, and nor
// have the last rows and columns, which the form must predict.
//
// If that fails, each piece may be raised further on some residue classes of a linear form. A long
// leap needs that, since in some classes no sum of its moves comes as near to the piece as parity
// allows.
#include <algorithm>
#include <numeric>
#include <utility>

#include "knightgraph/guess/detail/fit.hpp"
#include "knightgraph/support/division.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::int64_t max_piece_divisor = 8;
constexpr std::int64_t max_piece_slope = 3;
/// The first rows and columns, which may lie below the threshold.
constexpr std::int64_t max_skipped = 6;
/// The modulus of a piece's lifts is its divisor times at most this.
constexpr std::int64_t max_lift_factor = 10;
constexpr std::size_t max_lifted_pieces = 24;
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

std::int64_t residue_at(GridPoint form, std::int64_t modulus, GridPoint at) {
    return floor_mod(form[0] * (at[0] % modulus) + form[1] * (at[1] % modulus), modulus);
}

/// The piece, rounded up to the parity that the form has.
std::int64_t rounded_up(const LinearPiece& piece, const PiecewiseFit& fit, GridPoint at) {
    std::int64_t value = -floor_div(-top_at(piece, at), piece.divisor);
    if (!piece.lifts.empty()) {
        value += piece.lifts[residue_at(piece.form, std::ssize(piece.lifts), at)];
    }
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

/// The forms whose residues fix those of the piece's top. Of those that are multiples of each
/// other, and so have the same classes, only the one with the least coefficients is kept.
std::vector<GridPoint> forms_for(const LinearPiece& piece, std::int64_t modulus) {
    std::vector<GridPoint> forms;
    std::vector<char> is_met(modulus * modulus);
    for (std::int64_t total = 1; total < 2 * modulus; ++total) {
        for (std::int64_t a = std::min(total, modulus - 1); a >= 0 && total - a < modulus; --a) {
            const std::int64_t b = total - a;
            if (is_met[a * modulus + b] != 0 || std::gcd(std::gcd(a, b), modulus) != 1 ||
                (a * piece.slopes[1] - b * piece.slopes[0]) % piece.divisor != 0) {
                continue;
            }
            forms.push_back({a, b});
            for (std::int64_t times = 1; times < modulus; ++times) {
                is_met[times * a % modulus * modulus + times * b % modulus] = 1;
            }
        }
    }
    return forms;
}

/// Adds the piece with the lifts to this modulus that explain the most, if they explain more.
void add_lifted_piece(LinearPiece piece, std::int64_t modulus, const PiecewiseFit& fit,
                      const std::vector<Term>& terms, std::vector<LinearPiece>& pieces) {
    std::vector<std::int64_t> gaps;
    gaps.reserve(terms.size());
    for (const Term& term : terms) {
        gaps.push_back(fit.sign * term.value - rounded_up(piece, fit, term.at));
    }
    std::int64_t most = std::ranges::count(gaps, 0);
    for (const GridPoint form : forms_for(piece, modulus)) {
        std::vector<std::int64_t> lifts(modulus, INT64_MAX);
        std::vector<std::int64_t> explained(modulus);
        for (std::size_t i = 0; i < terms.size(); ++i) {
            const std::int64_t residue = residue_at(form, modulus, terms[i].at);
            if (gaps[i] <= lifts[residue]) {
                explained[residue] = gaps[i] == lifts[residue] ? explained[residue] + 1 : 1;
                lifts[residue] = gaps[i];
            }
        }
        // A lift that one term alone sets is no evidence of anything.
        const std::int64_t total = std::reduce(explained.begin(), explained.end());
        if (total > most && std::ranges::min(explained) > 1) {
            most = total;
            piece.form = form;
            piece.lifts = std::move(lifts);
        }
    }
    if (!piece.lifts.empty()) {
        pieces.push_back(std::move(piece));
    }
}

std::vector<std::int64_t> explained_by(const std::vector<LinearPiece>& pieces,
                                       const PiecewiseFit& fit, const std::vector<Term>& terms) {
    std::vector<std::int64_t> counts;
    counts.reserve(pieces.size());
    for (const LinearPiece& piece : pieces) {
        counts.push_back(std::ranges::count_if(terms, [&](const Term& term) {
            return rounded_up(piece, fit, term.at) == fit.sign * term.value;
        }));
    }
    return counts;
}

/// Returns whether the terms could do without some piece.
bool drop_needless_pieces(PiecewiseFit& fit, const std::vector<Term>& terms) {
    const std::size_t before = fit.pieces.size();
    for (std::size_t index = before; index-- > 0;) {
        PiecewiseFit fewer = fit;
        fewer.pieces.erase(fewer.pieces.begin() + static_cast<std::ptrdiff_t>(index));
        if (is_right(fewer, terms)) {
            fit = fewer;
        }
    }
    return fit.pieces.size() < before;
}

/// Sets the pieces of `fit` to a few of the candidates that explain all the terms, if it can.
bool choose_pieces(PiecewiseFit& fit, const std::vector<LinearPiece>& candidates,
                   const std::vector<Term>& terms) {
    fit.pieces.clear();
    std::vector<Term> left = terms;
    while (!left.empty() && !candidates.empty() && fit.pieces.size() <= max_pieces) {
        const std::vector<std::int64_t> counts = explained_by(candidates, fit, left);
        fit.pieces.push_back(candidates[std::ranges::max_element(counts) - counts.begin()]);
        std::erase_if(left, [&](const Term& term) { return is_right(fit, term); });
    }
    if (left.empty()) {
        // An early choice may lie along the ridge between two later ones.
        drop_needless_pieces(fit, terms);
    }
    return left.empty() && fit.pieces.size() <= max_pieces;
}

std::optional<LinearPiece> parity_of(const std::vector<Term>& terms) {
    for (std::int64_t bits = 0; bits < 8; ++bits) {
        LinearPiece parity{{bits & 1, bits >> 1 & 1}, bits >> 2};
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

bool fit_plain_pieces(PiecewiseFit& fit, const Quadrant& terms, const Control& control) {
    std::vector<LinearPiece> candidates;
    for (std::int64_t divisor = 1; divisor <= max_piece_divisor; ++divisor) {
        control.check();
        add_touching_pieces(divisor, fit, terms.seen, candidates);
        if (choose_pieces(fit, candidates, terms.seen) && is_right(fit, terms.held_back)) {
            return true;
        }
    }
    return false;
}

/// Lifts can patch up almost any few terms, so each piece must be needed to predict the last.
bool fit_lifted_pieces(PiecewiseFit& fit, const Quadrant& terms, const Control& control) {
    std::vector<LinearPiece> plain;
    for (std::int64_t divisor = 1; divisor <= max_piece_divisor; ++divisor) {
        add_touching_pieces(divisor, fit, terms.seen, plain);
    }
    std::vector<LinearPiece> candidates;
    for (std::vector<std::int64_t> counts = explained_by(plain, fit, terms.seen);
         candidates.size() < std::min(plain.size(), max_lifted_pieces);) {
        const auto best = std::ranges::max_element(counts);
        candidates.push_back(plain[best - counts.begin()]);
        *best = -1;
    }
    plain = candidates;
    for (std::int64_t factor = 1; factor <= max_lift_factor; ++factor) {
        control.check();
        for (const LinearPiece& piece : plain) {
            add_lifted_piece(piece, factor * piece.divisor, fit, terms.seen, candidates);
        }
        if (choose_pieces(fit, candidates, terms.seen) && is_right(fit, terms.held_back) &&
            !drop_needless_pieces(fit, terms.held_back)) {
            return true;
        }
    }
    return false;
}

using FitPieces = bool (*)(PiecewiseFit&, const Quadrant&, const Control&);

/// All the wrong points of the corner are special.
std::optional<PiecewiseFit> fit_quadrant(const Quadrant& terms, FitPieces fit_pieces,
                                         const Control& control) {
    PiecewiseFit fit;
    fit.parity = parity_of(terms.seen);
    for (const std::int64_t sign : {1, -1}) {
        fit.sign = sign;
        if (fit_pieces(fit, terms, control)) {
            for (const Term& term : terms.corner) {
                if (!is_right(fit, term)) {
                    fit.special.emplace_back(term.at, term.value);
                }
            }
            fit.confirmed = terms.held_back.size();
            return fit;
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

/// The terms of the domain, and the thresholds that may be tried on them.
class PiecewiseSearch {
public:
    PiecewiseSearch(const std::vector<std::vector<FitTerm>>& terms, GridPoint first,
                    const std::function<bool(GridPoint)>& in_domain)
        : first_(first), sides_{std::ssize(terms), std::ssize(terms.front())} {
        for (std::int64_t i = 0; i < sides_[0]; ++i) {
            for (std::int64_t j = 0; j < sides_[1]; ++j) {
                if (const GridPoint at{first[0] + i, first[1] + j}; in_domain(at)) {
                    values_.emplace_back(at, small_integer(terms[i][j]));
                }
            }
        }
    }

    /// The fit that leaves out the fewest terms.
    std::optional<PiecewiseFit> best_fit(FitPieces fit_pieces, const Control& control) const {
        std::optional<PiecewiseFit> best;
        for (std::int64_t skipped = 0;
             skipped <= std::min({sides_[0] / 4, sides_[1] / 4, max_skipped}); ++skipped) {
            const GridPoint threshold{first_[0] + skipped, first_[1] + skipped};
            if (best && left_out(best->threshold) <= left_out(threshold)) {
                break;
            }
            const auto quadrant = quadrant_from(threshold);
            auto fit = quadrant ? fit_quadrant(*quadrant, fit_pieces, control) : std::nullopt;
            if (fit) {
                set_threshold(*fit, threshold);
            }
            if (fit && (!best || left_out(fit->threshold) < left_out(best->threshold))) {
                best = std::move(fit);
            }
        }
        return best;
    }

private:
    static bool is_below(GridPoint at, GridPoint threshold) {
        return at[0] < threshold[0] || at[1] < threshold[1];
    }

    std::int64_t left_out(GridPoint threshold) const {
        return std::ranges::count_if(
            values_, [threshold](const auto& each) { return is_below(each.first, threshold); });
    }

    std::optional<Quadrant> quadrant_from(GridPoint threshold) const {
        Quadrant quadrant;
        for (const auto& [at, value] : values_) {
            if (is_below(at, threshold)) {
                continue;
            }
            if (!value) {
                return std::nullopt;
            }
            const std::int64_t i = at[0] - first_[0];
            const std::int64_t j = at[1] - first_[1];
            const bool is_last = i >= sides_[0] - sides_[0] / 4 || j >= sides_[1] - sides_[1] / 4;
            const bool is_first = i < sides_[0] / 3 && j < sides_[1] / 3;
            (is_last    ? quadrant.held_back
             : is_first ? quadrant.corner
                        : quadrant.seen)
                .push_back({at, *value});
        }
        const bool is_ample =
            std::min(quadrant.seen.size(), quadrant.held_back.size()) >= 2 * min_fit_terms;
        return is_ample && is_gentle(quadrant.seen, std::max(sides_[0], sides_[1]))
                   ? std::optional(quadrant)
                   : std::nullopt;
    }

    /// Too many special points are left out, by the threshold of one variable.
    void set_threshold(PiecewiseFit& fit, GridPoint threshold) const {
        fit.threshold = threshold;
        if (fit.special.size() > max_special_points) {
            std::array raised{threshold, threshold};
            for (const auto& each : std::exchange(fit.special, {})) {
                raised[0][0] = std::max(raised[0][0], each.first[0] + 1);
                raised[1][1] = std::max(raised[1][1], each.first[1] + 1);
            }
            fit.threshold = raised[left_out(raised[0]) <= left_out(raised[1]) ? 0 : 1];
        }
        for (const auto& [at, value] : values_) {
            if (is_below(at, fit.threshold) && (!value || !is_right(fit, Term{at, *value}))) {
                fit.exceptions.push_back(at);
            }
        }
    }

    GridPoint first_;
    GridPoint sides_;
    std::vector<std::pair<GridPoint, std::optional<std::int64_t>>> values_;
};

}  // namespace

std::optional<PiecewiseFit> fit_piecewise(const std::vector<std::vector<FitTerm>>& terms,
                                          GridPoint first,
                                          const std::function<bool(GridPoint)>& in_domain,
                                          const Control& control) {
    if (terms.size() < min_fit_terms || terms.front().size() < min_fit_terms) {
        return std::nullopt;
    }
    const PiecewiseSearch search(terms, first, in_domain);
    auto plain = search.best_fit(fit_plain_pieces, control);
    return plain ? std::move(plain) : search.best_fit(fit_lifted_pieces, control);
}

}  // namespace knightgraph::detail
