#include "knightgraph/guess/detail/guess_claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <memory>
#include <utility>

#include "knightgraph/claim/statement.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/guess/detail/fit_text.hpp"
#include "knightgraph/guess/detail/guess_terms.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// A sequence that starts later than this, or below 0, has its index shifted instead.
constexpr std::int64_t max_series_offset = 1000;

Expr shifted(const std::string& variable, std::int64_t by) {
    return by == 0 ? make_variable(variable)
                   : make_node(by < 0 ? Op::subtract : Op::add,
                               {make_variable(variable), make_number(Rational(by < 0 ? -by : by))});
}

bool has_series_offset(const SequenceFit& fit) {
    return fit.defined_from >= 0 && fit.defined_from <= max_series_offset;
}

std::string oeis_spelling(std::string text) {
    const std::size_t ceil = text.find("ceil(");
    return ceil == std::string::npos ? text : text.insert(ceil + 4, "ing");
}

std::string oeis_lines(const SequenceFit& fit) {
    std::string lines;
    // The OEIS has no `if`; there, a recurrence stands for a form that needs one.
    const std::string closed = fit.closed ? closed_form_text(fit, "n") : "";
    if (!closed.empty() && closed.find("if(") == std::string::npos) {
        lines += fmt::format("a(n) = {} for n >= {}.\n", oeis_spelling(closed), fit.threshold);
    }
    if (fit.order() > 0) {
        const auto earlier = [](std::int64_t lag) { return fmt::format("a(n-{})", lag); };
        lines += fmt::format("a(n) = {} for n >= {}.\n", recurrence_text(fit, earlier),
                             fit.threshold + static_cast<std::int64_t>(fit.order()));
    }
    if (has_series_offset(fit)) {
        lines += fmt::format("G.f.: {}.\n", generating_function_text(fit, "x", fit.defined_from));
    }
    return lines;
}

}  // namespace

GuessWriter::GuessWriter(const Claim& formula, std::vector<std::string> variables,
                         const Environment& environment)
    : formula_(formula.relation),
      written_(formula.written ? formula.written->relation : formula_),
      shiftable_(written_),
      relation_(joining_conditions(formula.domain)),
      variables_(std::move(variables)),
      settings_(settings_of(formula, environment)),
      scope_{.variables = variables_} {
    // C's division is spelt out in the expanded formula, and the form's own is exact.
    if (std::erase_if(settings_, [](const Setting& one) { return one.name == "arithmetic"; }) > 0) {
        written_ = shiftable_ = formula_;
    }
    for (const auto& [name, definition] : environment.scope.definitions) {
        shiftable_ = definition.outer_variables.empty() ? shiftable_ : formula_;
    }
}

Claim GuessWriter::claim(const Expr& right, const std::vector<std::int64_t>& threshold,
                         const Expr& written_right) const {
    Claim result{make_node(Op::equal, {formula_, right}), nullptr, settings_};
    for (std::size_t axis = 0; axis < variables_.size(); ++axis) {
        const Expr bound = make_node(Op::greater_equal, {make_variable(variables_[axis]),
                                                         make_number(Rational(threshold[axis]))});
        result.domain = make_and(result.domain, bound);
    }
    result.domain = make_and(result.domain, relation_);
    Claim written = result;
    written.relation = make_node(Op::equal, {written_, written_right ? written_right : right});
    result.text = to_text(written);
    result.written = std::make_shared<const Claim>(std::move(written));
    return result;
}

std::optional<Claim> GuessWriter::recurrence(const SequenceFit& fit, GuessResult& result) const {
    // One claim has one piece, so it cannot name earlier terms if its settings vary.
    const auto varies = [](const Setting& setting) { return !free_variables(setting).empty(); };
    if (fit.order() == 0 || std::ranges::any_of(settings_, varies)) {
        return std::nullopt;
    }
    // Each earlier term is written as a name, and then put in the name's place.
    const std::string& variable = variables_.front();
    Scope scope;
    std::map<std::string, Expr> terms;
    std::map<std::string, Expr> written_terms;
    const auto earlier = [&](const Expr& formula, std::int64_t lag) {
        return substitute(formula, {{variable, shifted(variable, -lag)}});
    };
    const std::string text = recurrence_text(fit, [&](std::int64_t lag) {
        std::string name = fmt::format("earlier_{}", lag);
        scope.variables.push_back(name);
        terms[name] = earlier(formula_, lag);
        written_terms[name] = earlier(shiftable_, lag);
        return name;
    });
    result.threshold = {fit.threshold + static_cast<std::int64_t>(fit.order())};
    try {
        const Expr sum = parse_formula(text, scope);
        Claim whole =
            claim(substitute(sum, terms), result.threshold, substitute(sum, written_terms));
        result.recurrence = whole.text;
        return whole;
    } catch (const LimitError&) {
        // It is too long for a tree, so its text takes the place of a name in a short claim.
        const bool is_call = shiftable_->op == Op::quantity || shiftable_->op == Op::definition;
        const std::string sum = recurrence_text(fit, [&](std::int64_t lag) {
            const std::string term = to_text(earlier(shiftable_, lag));
            return is_call ? term : "(" + term + ")";
        });
        const std::string place = "earlier_terms";
        result.recurrence = claim(make_variable(place), result.threshold).text;
        result.recurrence.replace(result.recurrence.rfind(place), place.size(), sum);
        return std::nullopt;
    }
}

Expr GuessWriter::generating_function(const SequenceFit& fit) const {
    const std::string& variable = variables_.front();
    const std::string letter = variable == "x" ? "z" : "x";
    const std::int64_t offset = has_series_offset(fit) ? fit.defined_from : 0;
    const Expr series = parse_formula(generating_function_text(fit, letter, offset));
    return make_node(Op::coefficient, {series, shifted(variable, offset - fit.defined_from)},
                     letter);
}

std::optional<Claim> GuessWriter::write(const SequenceFit& fit, GuessResult& result) const {
    result.period = fit.closed ? fit.closed->period() : 0;
    result.order = fit.order();
    result.oeis = oeis_lines(fit);

    // Of the forms that can be written, the last one here is the claim.
    result.form = GuessForm::recurrence;
    result.threshold = {fit.defined_from};
    std::optional<Claim> chosen;
    try {
        chosen = claim(generating_function(fit), result.threshold);
        result.claim = result.generating_function = chosen->text;
    } catch (const LimitError&) {
        chosen.reset();  // too long for a tree
    }
    if (auto by_terms = recurrence(fit, result); !result.recurrence.empty()) {
        chosen = std::move(by_terms);
        result.claim = result.recurrence;
    }
    if (fit.closed) {
        result.form = result.period == 1 ? GuessForm::polynomial : GuessForm::quasi_polynomial;
        result.threshold = {fit.threshold};
        chosen = claim(parse_formula(closed_form_text(fit, variables_.front()), scope_),
                       result.threshold);
    }
    if (!chosen && result.claim.empty()) {
        throw LimitError(
            fmt::format("a recurrence of order {} fits, but is too long to write with "
                        "settings that vary; fix the settings",
                        fit.order()));
    }
    return chosen;
}

Claim GuessWriter::write(const QuotientFit& fit, GuessResult& result) const {
    result.form = GuessForm::quotient;
    result.period = fit.top.closed->period();
    result.threshold = {fit.top.threshold};
    result.oeis = fmt::format("a(n) = {} for n >= {}.\n", oeis_spelling(closed_form_text(fit, "n")),
                              fit.top.threshold);
    return claim(parse_formula(closed_form_text(fit, variables_.front()), scope_),
                 result.threshold);
}

template <typename Fit>
Claim GuessWriter::write_in_two_variables(const Fit& fit, GuessResult& result) const {
    result.threshold = {fit.threshold[0], fit.threshold[1]};
    result.oeis = fmt::format("T(n,k) = {} for n >= {}, k >= {}",
                              oeis_spelling(closed_form_text(fit, "n", "k")), fit.threshold[0],
                              fit.threshold[1]);
    for (const Expr& condition : conjuncts(relation_)) {
        result.oeis += ", " + to_text(substitute(condition, {{variables_[0], make_variable("n")},
                                                             {variables_[1], make_variable("k")}}));
    }
    result.oeis += ".\n";
    return claim(parse_formula(closed_form_text(fit, variables_[0], variables_[1]), scope_),
                 result.threshold);
}

Claim GuessWriter::write(const GridFit& fit, GuessResult& result) const {
    result.form = fit.period == 1 ? GuessForm::polynomial : GuessForm::quasi_polynomial;
    result.period = static_cast<std::size_t>(fit.period);
    return write_in_two_variables(fit, result);
}

Claim GuessWriter::write(const PiecewiseFit& fit, GuessResult& result) const {
    result.form = GuessForm::piecewise;
    return write_in_two_variables(fit, result);
}

}  // namespace knightgraph::detail
