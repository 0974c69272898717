#include "knightgraph/guess/detail/guess_claims.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/claim/statement.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/guess/detail/fit_text.hpp"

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
      variables_(std::move(variables)),
      settings_(settings_of(formula, environment)),
      scope_{.variables = variables_} {}

Claim GuessWriter::claim(const Expr& right, const std::vector<std::int64_t>& threshold) const {
    Claim result{make_node(Op::equal, {formula_, right}), nullptr, settings_};
    for (std::size_t axis = 0; axis < variables_.size(); ++axis) {
        const Expr bound = make_node(Op::greater_equal, {make_variable(variables_[axis]),
                                                         make_number(Rational(threshold[axis]))});
        result.domain = make_and(result.domain, bound);
    }
    result.text = to_text(result);
    return result;
}

std::optional<Expr> GuessWriter::recurrence(const SequenceFit& fit) const {
    // One claim has one piece, so it cannot name earlier terms if its settings vary.
    const auto varies = [](const Setting& setting) { return !free_variables(setting).empty(); };
    if (fit.order() == 0 || std::ranges::any_of(settings_, varies)) {
        return std::nullopt;
    }
    // Each earlier term is written as a name, and then put in the name's place.
    const std::string& variable = variables_.front();
    Scope scope;
    std::map<std::string, Expr> terms;
    const std::string text = recurrence_text(fit, [&](std::int64_t lag) {
        std::string name = fmt::format("earlier_{}", lag);
        scope.variables.push_back(name);
        terms[name] = substitute(formula_, {{variable, shifted(variable, -lag)}});
        return name;
    });
    return substitute(parse_formula(text, scope), terms);
}

Expr GuessWriter::generating_function(const SequenceFit& fit) const {
    const std::string& variable = variables_.front();
    const std::string letter = variable == "x" ? "z" : "x";
    const std::int64_t offset = has_series_offset(fit) ? fit.defined_from : 0;
    const Expr series = parse_formula(generating_function_text(fit, letter, offset));
    return make_node(Op::coefficient, {series, shifted(variable, offset - fit.defined_from)},
                     letter);
}

Claim GuessWriter::write(const SequenceFit& fit, GuessResult& result) const {
    result.period = fit.closed ? fit.closed->period() : 0;
    result.order = fit.order();
    result.oeis = oeis_lines(fit);

    // Of the forms that can be written, the last one here is the claim.
    result.form = GuessForm::recurrence;
    result.threshold = {fit.defined_from};
    Claim chosen = claim(generating_function(fit), result.threshold);
    result.generating_function = chosen.text;
    if (const std::optional<Expr> right = recurrence(fit)) {
        result.threshold = {fit.threshold + static_cast<std::int64_t>(fit.order())};
        chosen = claim(*right, result.threshold);
        result.recurrence = chosen.text;
    }
    if (fit.closed) {
        result.form = result.period == 1 ? GuessForm::polynomial : GuessForm::quasi_polynomial;
        result.threshold = {fit.threshold};
        chosen = claim(parse_formula(closed_form_text(fit, variables_.front()), scope_),
                       result.threshold);
    }
    return chosen;
}

Claim GuessWriter::write(const GridFit& fit, GuessResult& result) const {
    result.form = fit.period == 1 ? GuessForm::polynomial : GuessForm::quasi_polynomial;
    result.period = static_cast<std::size_t>(fit.period);
    result.threshold = {fit.threshold[0], fit.threshold[1]};
    result.oeis = fmt::format("T(n,k) = {} for n >= {}, k >= {}.\n",
                              closed_form_text(fit, "n", "k"), fit.threshold[0], fit.threshold[1]);
    return claim(parse_formula(closed_form_text(fit, variables_[0], variables_[1]), scope_),
                 result.threshold);
}

}  // namespace knightgraph::detail
