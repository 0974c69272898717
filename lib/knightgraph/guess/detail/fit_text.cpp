// A form is spelt as a sum of terms over one denominator, so that every number in it is an integer.
//
// A quasi-polynomial has several spellings: a rounded polynomial, a polynomial with a term that
// depends on the residue, or that term split among shorter periods (3 and 4 instead of 12). All are
// equal at every integer, and the shortest is chosen.
#include "knightgraph/guess/detail/fit_text.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>
#include <vector>

namespace knightgraph::detail {
namespace {

using algebra::Polynomial;

struct Summand {
    Rational coefficient;
    /// What it multiplies; empty for a constant.
    std::string factor;
};
using Sum = std::vector<Summand>;

std::string power_text(std::string_view base, std::size_t power) {
    if (power == 0) {
        return {};
    }
    return power == 1 ? std::string(base) : fmt::format("{}^{}", base, power);
}

std::string product_text(const std::string& left, const std::string& right) {
    return left.empty() || right.empty() ? left + right : left + "*" + right;
}

/// Highest power first, without the terms that are 0.
Sum terms_of(const Polynomial& polynomial, std::string_view variable) {
    Sum sum;
    for (std::size_t power = polynomial.size(); power-- > 0;) {
        if (polynomial[power] != 0) {
            sum.push_back({polynomial[power], power_text(variable, power)});
        }
    }
    return sum;
}

Integer common_denominator(const Sum& sum) {
    Integer result = 1;
    for (const Summand& term : sum) {
        result = lcm(result, denominator(term.coefficient));
    }
    return result;
}

/// The sum times `scale`, which must clear its denominators.
std::string scaled_text(const Sum& sum, const Rational& scale) {
    std::string text;
    for (const Summand& term : sum) {
        const Integer value = numerator(term.coefficient * scale);
        const char* const sign = value < 0 ? " - " : " + ";
        text += text.empty() ? (value < 0 ? "-" : "") : sign;
        const bool is_implied = abs(value) == 1 && !term.factor.empty();
        text += product_text(is_implied ? "" : abs(value).str(), term.factor);
    }
    return text.empty() ? "0" : text;
}

std::string over(const std::string& text, bool is_sum, const Integer& divisor) {
    if (divisor == 1) {
        return text;
    }
    return (is_sum ? "(" + text + ")" : text) + "/" + divisor.str();
}

std::string sum_text(const Sum& sum) {
    const Integer divisor = common_denominator(sum);
    return over(scaled_text(sum, Rational(divisor)), sum.size() > 1, divisor);
}

/// A choice among sums by the residues of some variables.
struct ByResidue {
    /// The condition of each sum; they exclude each other and cover everything.
    std::vector<std::string> conditions;
    std::vector<Sum> sums;
};

/// Nested `if`s, with equal branches merged and the commonest one last.
std::string cases_text(const ByResidue& cases, const Rational& scale) {
    struct Branch {
        std::string value;
        std::string condition;
        std::size_t count = 1;
    };
    std::vector<Branch> branches;
    for (std::size_t index = 0; index < cases.sums.size(); ++index) {
        std::string value = scaled_text(cases.sums[index], scale);
        const auto same = std::ranges::find(branches, value, &Branch::value);
        if (same == branches.end()) {
            branches.push_back({std::move(value), cases.conditions[index]});
        } else {
            same->condition += " or " + cases.conditions[index];
            ++same->count;
        }
    }
    const Branch& otherwise =
        *std::max_element(branches.rbegin(), branches.rend(),
                          [](const Branch& a, const Branch& b) { return a.count < b.count; });
    std::string text;
    for (const Branch& branch : branches) {
        if (&branch != &otherwise) {
            text += fmt::format("if({}, {}, ", branch.condition, branch.value);
        }
    }
    return text + otherwise.value + std::string(branches.size() - 1, ')');
}

/// Takes out of `cases` the terms that all of its sums have, and returns them.
Sum take_common_terms(ByResidue& cases) {
    Sum common;
    const Sum candidates = cases.sums.front();
    for (const Summand& term : candidates) {
        const auto is_same = [&term](const Summand& other) {
            return other.factor == term.factor && other.coefficient == term.coefficient;
        };
        if (std::ranges::all_of(
                cases.sums, [&](const Sum& sum) { return std::ranges::any_of(sum, is_same); })) {
            common.push_back(term);
            for (Sum& sum : cases.sums) {
                std::erase_if(sum, is_same);
            }
        }
    }
    return common;
}

/// `sum` plus every one of the `choices`, over one denominator.
std::string piecewise_text(Sum sum, const std::vector<ByResidue>& choices) {
    Integer divisor = common_denominator(sum);
    for (const ByResidue& cases : choices) {
        for (const Sum& branch : cases.sums) {
            divisor = lcm(divisor, common_denominator(branch));
        }
    }
    for (const ByResidue& cases : choices) {
        if (!std::ranges::all_of(cases.sums, [](const Sum& branch) { return branch.empty(); })) {
            sum.push_back({1 / Rational(divisor), cases_text(cases, Rational(divisor))});
        }
    }
    return over(scaled_text(sum, Rational(divisor)), sum.size() > 1, divisor);
}

std::string whole_period_text(ByResidue cases) {
    Sum common = take_common_terms(cases);
    return piecewise_text(std::move(common), {std::move(cases)});
}

ByResidue cases_of(const std::vector<Polynomial>& residues, std::string_view variable) {
    ByResidue cases;
    for (std::size_t residue = 0; residue < residues.size(); ++residue) {
        cases.conditions.push_back(
            fmt::format("{} mod {} = {}", variable, residues.size(), residue));
        cases.sums.push_back(terms_of(residues[residue], variable));
    }
    return cases;
}

/// Averaging over the residues that agree modulo d takes out all that has a period dividing d.
std::string split_period_text(const SequenceFit& fit, std::string_view variable) {
    std::vector<Polynomial> rest = fit.closed->residues;
    std::vector<Polynomial::Factor> factors =
        fit.series.bottom().cyclotomic_factors(max_fit_period);
    std::ranges::reverse(factors);
    Polynomial common;
    std::vector<ByResidue> choices;
    for (const Polynomial::Factor& factor : factors) {
        const std::size_t period = factor.root_order;
        const Rational weight = Rational(period) / rest.size();
        std::vector<Polynomial> part(period);
        for (std::size_t residue = 0; residue < rest.size(); ++residue) {
            part[residue % period] = part[residue % period] + rest[residue] * weight;
        }
        for (std::size_t residue = 0; residue < rest.size(); ++residue) {
            rest[residue] = rest[residue] - part[residue % period];
        }
        const Polynomial base = part.front();
        common = common + base;
        for (Polynomial& polynomial : part) {
            polynomial = polynomial - base;
        }
        choices.push_back(cases_of(part, variable));
    }
    return piecewise_text(terms_of(common, variable), choices);
}

/// The gcd of all the values of a quasi-polynomial, or 0 unless they are all integers. A polynomial
/// of degree d is an integer combination of any d + 1 consecutive values.
Integer content_of(const std::vector<Polynomial>& residues) {
    Integer content = 0;
    for (std::size_t residue = 0; residue < residues.size(); ++residue) {
        for (std::size_t point = 0; point < residues[residue].size(); ++point) {
            const auto at = static_cast<std::int64_t>(residue + point * residues.size());
            const Rational value = residues[residue].at(at);
            if (denominator(value) != 1) {
                return 0;
            }
            content = gcd(content, numerator(value));
        }
    }
    return content;
}

/// Integers P(n) + c, with the constants c less than 1 apart, are floor(P(n) + the largest c) and
/// ceil(P(n) + the least c).
void add_rounded_texts(const std::vector<Polynomial>& residues, std::string_view variable,
                       std::vector<std::string>& texts) {
    const Integer content = content_of(residues);
    const auto differs_by_constant = [&](const Polynomial& polynomial) {
        return (polynomial - residues.front()).size() <= 1;
    };
    if (content == 0 || !std::ranges::all_of(residues, differs_by_constant)) {
        return;
    }
    const auto [least, largest] = std::minmax_element(
        residues.begin(), residues.end(), [](const auto& a, const auto& b) { return a[0] < b[0]; });
    if ((*largest)[0] - (*least)[0] >= Rational(content)) {
        return;
    }
    const Rational scale = 1 / Rational(content);
    const std::string times = content == 1 ? "" : content.str() + "*";
    texts.push_back(times + "floor(" + sum_text(terms_of(*largest * scale, variable)) + ")");
    texts.push_back(times + "ceil(" + sum_text(terms_of(*least * scale, variable)) + ")");
}

/// Highest total degree first.
Sum terms_of(const GridPolynomial& polynomial, std::string_view first, std::string_view second) {
    Sum sum;
    for (std::size_t degree = 2 * polynomial.size(); degree-- > 0;) {
        for (std::size_t power = std::min(degree + 1, polynomial.size()); power-- > 0;) {
            const Rational coefficient = polynomial[power][degree - power];
            if (coefficient != 0) {
                sum.push_back({coefficient, product_text(power_text(first, power),
                                                         power_text(second, degree - power))});
            }
        }
    }
    return sum;
}

bool is_shorter(const std::string& a, const std::string& b) {
    return a.size() != b.size() ? a.size() < b.size() : a < b;
}

std::string lifts_text(const LinearPiece& piece, std::string_view first, std::string_view second) {
    Sum form{{piece.form[0], std::string(first)}, {piece.form[1], std::string(second)}};
    std::erase_if(form, [](const Summand& term) { return term.coefficient == 0; });
    std::vector<Polynomial> lifts;
    lifts.reserve(piece.lifts.size());
    for (const std::int64_t lift : piece.lifts) {
        lifts.push_back({lift});
    }
    return cases_text(cases_of(lifts, "(" + sum_text(form) + ")"), 1);
}

Sum rising_terms_of(const Polynomial& polynomial, std::string_view variable) {
    Sum sum = terms_of(polynomial, variable);
    std::ranges::reverse(sum);
    return sum;
}

}  // namespace

std::string closed_form_text(const SequenceFit& fit, std::string_view variable) {
    if (fit.closed->period() == 1) {
        return sum_text(terms_of(fit.closed->residues.front(), variable));
    }
    std::vector<std::string> texts;
    add_rounded_texts(fit.closed->residues, variable, texts);
    texts.push_back(whole_period_text(cases_of(fit.closed->residues, variable)));
    texts.push_back(split_period_text(fit, variable));
    return *std::ranges::min_element(texts, {},
                                     [](const std::string& text) { return text.size(); });
}

std::string closed_form_text(const GridFit& fit, std::string_view first, std::string_view second) {
    ByResidue cases;
    for (std::int64_t index = 0; index < fit.period * fit.period; ++index) {
        cases.conditions.push_back(fmt::format("{1} mod {0} = {2} and {3} mod {0} = {4}",
                                               fit.period, first, index / fit.period, second,
                                               index % fit.period));
        cases.sums.push_back(terms_of(fit.residues[index], first, second));
    }
    return whole_period_text(std::move(cases));
}

std::string closed_form_text(const QuotientFit& fit, std::string_view variable) {
    // The top's own denominator joins the bottom, so that there is one fraction.
    Integer scale = 1;
    for (const Polynomial& residue : fit.top.closed->residues) {
        scale = lcm(scale, denominator(residue.content()));
    }
    SequenceFit top = fit.top;
    for (Polynomial& residue : top.closed->residues) {
        residue = residue * Rational(scale);
    }
    std::vector<std::string> below(scale == 1 ? 0 : 1, scale.str());
    const auto bracketed = [](const std::string& text) {
        return text.find(' ') == std::string::npos ? text : "(" + text + ")";
    };
    for (const Polynomial::Factor& factor : fit.bottom.factors()) {
        below.push_back(
            power_text(bracketed(sum_text(terms_of(factor.base, variable))), factor.power));
    }
    std::sort(below.begin() + (scale == 1 ? 0 : 1), below.end(), is_shorter);
    const std::string product = fmt::format("{}", fmt::join(below, "*"));
    return bracketed(closed_form_text(top, variable)) + "/" +
           (below.size() == 1 ? product : "(" + product + ")");
}

std::string closed_form_text(const PiecewiseFit& fit, std::string_view first,
                             std::string_view second) {
    const auto sum_of = [&](const LinearPiece& piece, std::int64_t sign) {
        const Rational scale = Rational(sign) / piece.divisor;
        Sum sum{{scale * piece.slopes[0], std::string(first)},
                {scale * piece.slopes[1], std::string(second)},
                {scale * piece.constant, ""}};
        std::erase_if(sum, [](const Summand& term) { return term.coefficient == 0; });
        return sum;
    };
    std::vector<std::string> pieces;
    bool is_whole = true;
    for (const LinearPiece& piece : fit.pieces) {
        pieces.push_back(sum_text(sum_of(piece, fit.sign)));
        if (!piece.lifts.empty()) {
            pieces.back() += (fit.sign > 0 ? " + " : " - ") + lifts_text(piece, first, second);
        }
        is_whole = is_whole && piece.divisor == 1;
    }
    std::ranges::sort(pieces, is_shorter);
    std::string text = pieces.size() == 1 ? pieces.front()
                                          : fmt::format("{}({})", fit.sign > 0 ? "max" : "min",
                                                        fmt::join(pieces, ", "));
    const std::string rounding = fit.sign > 0 ? "ceil" : "floor";
    if (fit.parity) {
        Sum inner = sum_of(*fit.parity, -1);
        inner.insert(inner.begin(), {1, text});
        Sum outer = sum_of(*fit.parity, 1);
        outer.push_back(
            {2, fmt::format("{}({})", rounding,
                            over(sum_text(inner), inner.size() > 1 || pieces.size() == 1, 2))});
        text = sum_text(outer);
    } else if (!is_whole) {
        text = fmt::format("{}({})", rounding, text);
    }
    for (auto each = fit.special.rbegin(); each != fit.special.rend(); ++each) {
        text = fmt::format("if({} = {} and {} = {}, {}, {})", first, each->first[0], second,
                           each->first[1], each->second, text);
    }
    return text;
}

std::string recurrence_text(const SequenceFit& fit,
                            const std::function<std::string(std::int64_t)>& earlier) {
    Sum sum;
    for (std::size_t lag = 1; lag <= fit.order(); ++lag) {
        if (fit.series.bottom()[lag] != 0) {
            sum.push_back({-fit.series.bottom()[lag], earlier(static_cast<std::int64_t>(lag))});
        }
    }
    return sum_text(sum);
}

std::string generating_function_text(const SequenceFit& fit, std::string_view variable,
                                     std::size_t shift) {
    const Polynomial& top = fit.series.top();
    if (top.is_zero()) {
        return "0";
    }
    shift += top.valuation();
    const Sum above = rising_terms_of(top.sampled(top.valuation(), 1), variable);

    // The numerator is `scale` times a primitive polynomial that starts with a positive term.
    Rational scale = top.content() * above.front().coefficient.sign();
    const std::string primitive = above.size() > 1 ? "(" + scaled_text(above, 1 / scale) + ")" : "";

    std::vector<std::string> below;
    for (const Polynomial::Factor& factor :
         fit.series.bottom().cyclotomic_factors(max_fit_period)) {
        const Sum base = rising_terms_of(factor.base, variable);
        // Only the last factor can have fractions, and its power is 1.
        const Rational multiple(common_denominator(base));
        scale *= multiple;
        below.push_back(power_text("(" + scaled_text(base, multiple) + ")", factor.power));
    }
    if (denominator(scale) != 1) {
        below.insert(below.begin(), denominator(scale).str());
    }
    std::string text = scaled_text(
        {{Rational(numerator(scale)), product_text(power_text(variable, shift), primitive)}}, 1);
    if (below.size() == 1) {
        text += "/" + below.front();
    } else if (!below.empty()) {
        text += fmt::format("/({})", fmt::join(below, "*"));
    }
    return text;
}

}  // namespace knightgraph::detail
