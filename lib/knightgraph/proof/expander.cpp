#include "knightgraph/proof/expander.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <set>
#include <utility>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/members.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/summation.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr int max_factors = 256;

Cases without_value(const Case& c) { return undefined(c.region); }

Cases fractional_limit(const Case& c) {
    return unknown(c.region, "a limit or an index is a fraction");
}

/// Rounding and comparisons are left out: they could turn an approximate real into an integer.
bool is_plain_series(const Node& node) {
    static const std::set<Op> plain{Op::number,   Op::variable,  Op::negate, Op::add,
                                    Op::subtract, Op::multiply,  Op::divide, Op::power,
                                    Op::binomial, Op::factorial, Op::sum,    Op::product};
    return plain.contains(node.op) &&
           std::all_of(node.operands.begin(), node.operands.end(),
                       [](const Expr& operand) { return is_plain_series(*operand); });
}

Cases expand_derived(const DerivedSum& sum, std::span<const Polynomial> arguments,
                     const Region& region) {
    const auto has_none = [&](const TermSum& count, const Region& part) {
        return then(count.expand(arguments, part),
                    [](const Case& c) { return is_nonnegative(-c.value, c.region); });
    };
    const Step all_known = [&](const Case& c) {
        return branch(
            has_none(sum.undefined_terms, c.region),
            [&](const Case& d) { return sum.value.expand(arguments, d.region); },
            [](const Case& d) { return undefined(d.region); });
    };
    return branch(has_none(sum.unknown_terms, region), all_known,
                  [&](const Case& c) { return unknown(c.region, sum.reason); });
}

/// `(a & b) mod 2^j` as `(a mod 2^j) & (b mod 2^j)`, whose sides take few values; else null.
Expr with_low_bits(const Node& node) {
    if (node.op != Op::modulo || node.operands[0]->op != Op::bit_and ||
        node.operands[1]->op != Op::number) {
        return nullptr;
    }
    const auto modulus = Value(node.operands[1]->number).to_int64().value_or(0);
    if (modulus < 1 || (modulus & (modulus - 1)) != 0) {
        return nullptr;
    }
    std::vector<Expr> sides = node.operands[0]->operands;
    for (Expr& side : sides) {
        side = make_node(Op::modulo, {side, node.operands[1]});
    }
    return make_node(Op::bit_and, std::move(sides));
}

Derivation summation_step(const Expr& sum, const TermSum& value, std::size_t cases) {
    return {.method = "summation",
            .statement = to_text(sum),
            .value = value,
            .lemma = {"The sum", "$ " + to_text(sum),
                      "is a polynomial on each of finitely many sets that linear inequalities and "
                      "congruences define, and those polynomials can be computed."},
            .argument = {fmt::format(
                "Take the indices of the sum, or the coordinates of its squares, as further "
                "variables. The computer split its terms into {} such sets, on each of which the "
                "term is a polynomial. On one of them, the last index runs through an arithmetic "
                "progression. Once it is known which bounds are the tightest, and their residues, "
                "both ends are linear in the other variables, and the sum telescopes to a "
                "polynomial in those. Summing out one index after another in this way gives the "
                "sum exactly, with no degree or period assumed.",
                cases)}};
}

Derivation series_step(const Expr& series, const std::string& variable,
                       const std::optional<TermSum>& value) {
    Derivation step{.method = "generating function",
                    .statement = to_text(series),
                    .value = value.value_or(TermSum())};
    if (!value) {
        step.lemma = {
            fmt::format("The coefficients of `{}` as a power series in `{}` can be computed "
                        "exactly. If it is a rational function whose denominator has degree `d`, "
                        "then past its polynomial part they obey a linear recurrence of order `d`.",
                        step.statement, variable)};
        step.argument = {"Multiply the series by its denominator, and compare coefficients."};
        return step;
    }
    step.variable = {variable == "k" ? "j" : "k"};
    step.lemma = {fmt::format("The coefficient of `{}^{}` in", variable, step.variable.name),
                  "$ " + step.statement, "is:", "@value"};
    step.argument = {
        "The denominator is a product of cyclotomic polynomials, and so divides some `(1 - "
        "t^p)^e`. So past the polynomial part of the series, its coefficients are a polynomial of "
        "degree under `e` on each class modulo `p`. The computer expanded the series far enough to "
        "have `e` terms in each class, which fix those polynomials."};
    return step;
}

/// A sum is derived for all values of its variables. But narrow boards need many more cases, so it
/// leaves them out where the region does. These are the bounds that it then keeps.
std::vector<Linear> large_variables(const Expr& sum, const std::vector<Polynomial>& values,
                                    const Region& region) {
    std::vector<Linear> bounds;
    for (std::size_t i = 0; i < values.size() && contains(sum, Op::quantity); ++i) {
        if (values[i].is_linear() &&
            !region.where(opposite(scaled_linear(values[i] - least_modelled_side)))) {
            bounds.push_back(Linear::variable(i) - Integer(least_modelled_side));
        }
    }
    return bounds;
}

}  // namespace

Frame frame_of(const std::vector<std::string>& names) {
    Frame frame;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frame[names[i]] = Polynomial::variable(i);
    }
    return frame;
}

void Expander::note(Derivation step) {
    if (account_ != nullptr) {
        account_->premises.push_back(std::make_shared<const Derivation>(std::move(step)));
    }
}

Cases Expander::expand(const Expr& formula, const Frame& frame, const Region& region) {
    return merged(expand_unmerged(formula, frame, region), region);
}

Cases Expander::expand_unmerged(const Expr& formula, const Frame& frame, const Region& region) {
    const auto& operands = formula->operands;
    const auto value_of = [&](std::size_t i) -> Step {
        return [&, i](const Case& c) { return expand(operands[i], frame, c.region); };
    };
    const Step second_truth = [&](const Case& c) { return test(operands[1], frame, c.region); };
    switch (formula->op) {
        case Op::number:
            return known(region, formula->number);
        case Op::variable:
            return known(region, frame.at(formula->name));
        case Op::logical_and:
            return branch(test(operands[0], frame, region), second_truth, giving(0));
        case Op::logical_or:
            return branch(test(operands[0], frame, region), giving(1), second_truth);
        case Op::choose:
            return branch(test(operands[0], frame, region), value_of(1), value_of(2));
        case Op::sum:
            return sum(formula, frame, region);
        case Op::sum_over:
        case Op::product_over:
        case Op::min_over:
        case Op::max_over:
            return aggregate(formula, frame, region);
        case Op::product:
            return joined_terms(Op::multiply, formula, frame, region);
        case Op::coefficient:
            return coefficient(formula, frame, region);
        case Op::quantity:
        case Op::function:
        case Op::definition:
            return call(formula, frame, region);
        default:
            return operation(formula, frame, region);
    }
}

Cases Expander::operation(const Expr& formula, const Frame& frame, const Region& region) {
    const auto& operands = formula->operands;
    if (operands.empty()) {
        return apply(formula->op, {}, region);
    }
    if (const Expr plainer = with_low_bits(*formula)) {
        return expand(plainer, frame, region);
    }
    return then(expand(operands[0], frame, region), [&](const Case& a) {
        if (operands.size() == 1) {
            return apply(formula->op, {a}, a.region);
        }
        return merged(then(expand(operands[1], frame, a.region),
                           [&](const Case& b) {
                               comparisons_ += is_comparison(formula->op) ? 1 : 0;
                               return apply(formula->op, {a, b}, b.region);
                           }),
                      a.region);
    });
}

Cases Expander::test(const Expr& formula, const Frame& frame, const Region& region) {
    Cases cases = expand(formula, frame, region);
    if (is_condition(formula->op)) {
        return cases;
    }
    return then(std::move(cases), [](const Case& c) {
        return branch(is_zero(c.value, c.region), giving(0), giving(1));
    });
}

Cases Expander::with_integers(std::span<const Expr> formulas, const Frame& frame,
                              const Region& region, const Step& at_fraction,
                              const UseIntegers& use) {
    return combine(
        region, formulas.size(),
        [&](std::size_t i, const Region& part) {
            return then(expand(formulas[i], frame, part),
                        [&](const Case& c) { return as_integer(c, c.region, at_fraction); });
        },
        [&](const Region& part, const Operands& found) {
            std::vector<Polynomial> values;
            for (const Case& each : found) {
                values.push_back(part.lattice().reduced(each.value));
            }
            return use(part, values);
        });
}

Callable& Expander::callable_of(const Expr& formula, const std::map<std::string, Rational>& fixed) {
    std::shared_ptr<Callable>& callable = callables_[{formula, fixed}];
    if (callable) {
        return *callable;
    }
    std::map<std::string, Expr> values;
    for (const auto& [name, value] : fixed) {
        values[name] = make_number(value);
    }
    const Expr call = substitute(formula, values);
    std::string likeness = call->op == Op::quantity ? call->name : to_text(call);
    for (const Expr& operand : call->operands) {
        likeness += operand->op == Op::rule ? "," + to_text(operand) : ",";
    }
    std::shared_ptr<Callable>& like = like_callables_[likeness];
    like = like ? like : std::make_shared<Callable>(link_(*call));
    callable = like;
    return *callable;
}

// A rule stands as the argument 0, and is linked for each value of its variables.
Cases Expander::at_call(const Expr& formula, const Frame& frame, const Region& region,
                        const std::function<Cases(const CallSite&, const Region&)>& use) {
    std::vector<Expr> operands = formula->operands;
    std::vector<std::string> names;
    for (Expr& operand : operands) {
        if (operand->op == Op::rule) {
            names = free_variables(std::exchange(operand, make_number(0)));
        }
    }
    const auto with_rule = [&](const Region& part, const Operands& found) {
        std::map<std::string, Rational> fixed;
        for (std::size_t i = 0; i < names.size(); ++i) {
            fixed[names[i]] = found[i].value.constant();
        }
        return with_integers(
            operands, frame, part, without_value,
            [&](const Region& piece, const std::vector<Polynomial>& arguments) {
                return use(CallSite(callable_of(formula, fixed), arguments, *account_), piece);
            });
    };
    return combine(
        region, names.size(),
        [&](std::size_t i, const Region& part) {
            return pinned(frame.at(names[i]), part, "the variables of a rule must take few values");
        },
        with_rule);
}

Cases Expander::call(const Expr& formula, const Frame& frame, const Region& region) {
    if (formula->op != Op::definition) {
        return at_call(formula, frame, region,
                       [](const CallSite& site, const Region& part) { return site.expand(part); });
    }
    return with_integers(formula->operands, frame, region, without_value,
                         [&](const Region& part, const std::vector<Polynomial>& arguments) {
                             return expand_knight_formula(formula->name, arguments, part);
                         });
}

// On one board the graph is quicker than a derivation. On many it fills in what that leaves out.
Cases Expander::aggregate(const Expr& formula, const Frame& frame, const Region& region) {
    if (!is_graph_sum(*formula)) {
        const Op op = formula->op == Op::min_over ? Op::min : Op::max;
        const auto& limits = formula->operands[1]->operands;
        return is_aggregate(formula->operands[0]->op)
                   ? unknown(region, "no method covers nested minima and maxima")
                   : joined_terms(
                         op,
                         make_node(Op::product, {formula->operands[0], limits[0], limits[1]},
                                   formula->name),
                         frame, region);
    }
    std::vector<Polynomial> values;
    for (const std::string& name : free_variables(formula)) {
        values.push_back(region.lattice().reduced(frame.at(name)));
    }
    const Step by_graph = [&](const Case& open) {
        return CallSite(callable_of(formula), values, *account_).on_graph(open.region, open.reason);
    };
    const Step by_sum = [&](const Case& open) {
        if (formula->op == Op::min_over || formula->op == Op::max_over) {
            return extreme(formula, frame, open);
        }
        return formula->op == Op::sum_over ? sum(formula, frame, open.region) : Cases{open};
    };
    const Cases whole = unknown(region,
                                "of the ranges over many boards, only sums, and extremes of a term "
                                "with few values, are covered");
    return std::ranges::all_of(values, &Polynomial::is_constant)
               ? otherwise(otherwise(whole, by_graph), by_sum)
               : otherwise(otherwise(whole, by_sum), by_graph);
}

// The greatest of a few values is the first of them, from the top, that some member takes.
Cases Expander::extreme(const Expr& formula, const Frame& frame, const Case& open) {
    const Expr& body = formula->operands[0];
    if (is_aggregate(body->op)) {
        return {open};
    }
    std::set<Rational> taken;
    for (const Case& each : summands_over(formula, frame, open.region)) {
        const Polynomial value = each.region.lattice().reduced(each.value);
        if (each.status == Status::unknown || !value.is_constant()) {
            return {open};
        }
        taken.insert(value.constant());
    }
    std::vector<Rational> values(taken.begin(), taken.end());
    if (formula->op == Op::min_over) {
        std::ranges::reverse(values);
    }
    Expr chosen = make_node(Op::undefined, {});
    for (const Rational& value : values) {
        const Expr takers = make_node(
            Op::sum_over, {make_node(Op::equal, {body, make_number(value)}), formula->operands[1]},
            formula->name);
        chosen = make_node(Op::choose, {make_node(Op::greater, {takers, make_number(0)}),
                                        make_number(value), chosen});
    }
    return expand(chosen, frame, open.region);
}

Cases Expander::summands_over(const Expr& formula, const Frame& frame, const Region& region) {
    const Node& range = *formula->operands[1];
    const auto names = bound_variables(*formula);
    const UseMember term = [&](const Region& part, const std::vector<Polynomial>& coordinates) {
        Frame inner = frame;
        for (std::size_t i = 0; i < names.size(); ++i) {
            inner[names[i]] = coordinates[i];
        }
        return summands(formula->operands[0], inner, part);
    };
    return at_call(range.operands[0], frame, region, [&](const CallSite& site, const Region& part) {
        if (site.model() == nullptr) {
            return unknown(part, site.why_no_model());
        }
        // All that matters of the call is where it is defined.
        return then(merged(then(site.expand(part), giving(1)), part),
                    [&](const Case& c) { return for_members(range.op, site, c.region, term); });
    });
}

/// The terms of a sum, each at a point with one more variable for each directly nested sum.
Cases Expander::summands(const Expr& formula, const Frame& frame, const Region& region) {
    if (formula->op == Op::sum_over) {
        return summands_over(formula, frame, region);
    }
    if (formula->op != Op::sum) {
        return then(expand(formula, frame, region),
                    [](const Case& c) { return as_polynomial(c, c.region); });
    }
    return with_integers(
        std::span(formula->operands).subspan(1), frame, region, fractional_limit,
        [&](const Region& part, const std::vector<Polynomial>& limits) {
            if (!limits[0].is_linear() || !limits[1].is_linear()) {
                return unknown(part, "the limits of a sum must be linear in the variables");
            }
            const Polynomial index = Polynomial::variable(part.dimension());
            const auto range = part.extended().where(
                {}, {scaled_linear(index - limits[0]), scaled_linear(limits[1] - index)});
            Frame inner = frame;
            inner[formula->name] = index;
            return range ? summands(formula->operands[0], inner, *range) : Cases();
        });
}

DerivedSum Expander::derive(const Expr& sum, const Frame& frame, const Region& region) {
    DerivedSum derived;
    std::size_t cases = 0;
    try {
        std::map<Status, Cases> by_status;
        for (Case& each : summands(sum, frame, region)) {
            if (each.status != Status::known) {
                each.value = 1;
            }
            if (derived.reason.empty()) {
                derived.reason = each.reason;
            }
            by_status[each.status].push_back(std::move(each));
        }
        cases = by_status[Status::known].size();
        derived.value = sum_over(by_status[Status::known], region.dimension());
        derived.undefined_terms = sum_over(by_status[Status::undefined], region.dimension());
        derived.unknown_terms = sum_over(by_status[Status::unknown], region.dimension());
    } catch (const LimitError& error) {
        if (account_ == nullptr) {
            throw;
        }
        derived.reason = error.what();
        derived.unknown_terms.add(1, {});
    }
    note(summation_step(sum, derived.value, cases));
    return derived;
}

Cases Expander::sum(const Expr& formula, const Frame& frame, const Region& region) {
    const auto names = free_variables(formula);
    Frame reduced;
    std::vector<Polynomial> arguments;
    arguments.reserve(names.size());
    for (const std::string& name : names) {
        arguments.push_back(reduced[name] = region.lattice().reduced(frame.at(name)));
    }
    // A sum over one board is left to the graph, and never taken term by term.
    const bool is_fixed =
        formula->op == Op::sum && std::all_of(arguments.begin(), arguments.end(),
                                              [](const Polynomial& p) { return p.is_constant(); });
    const std::pair key{formula, sums_.contains({formula, {}})
                                     ? std::vector<Linear>()
                                     : large_variables(formula, arguments, region)};
    if (!sums_.contains(key) && (!is_fixed || names.empty())) {
        sums_[key] = derive(
            formula, frame_of(names),
            Region::everything(names.size(), region.control()).where({}, key.second).value());
    }
    if (sums_.contains(key)) {
        Cases cases = expand_derived(sums_.at(key), arguments, region);
        if (!is_fixed || names.empty() || cases.front().status != Status::unknown) {
            return cases;
        }
    }
    // With its variables fixed, a sum of few terms can be taken term by term.
    return expand_derived(derive(formula, reduced, Region::everything(0, region.control())), {},
                          region);
}

/// A product, or its terms joined by min or max, which have no value if there is none.
Cases Expander::joined_terms(Op op, const Expr& formula, const Frame& frame, const Region& region) {
    const std::string reason = "a product, minimum or maximum is covered only if it has few terms";
    return with_integers(
        std::span(formula->operands).subspan(1), frame, region, fractional_limit,
        [&](const Region& part, const std::vector<Polynomial>& limits) {
            return then(pinned(limits[1] - limits[0], part, reason), [&](const Case& span) {
                if (span.value.constant() >= max_factors) {
                    return unknown(span.region, reason);
                }
                const bool has_unit = op == Op::multiply;
                Cases cases = has_unit || span.value.constant() >= 0 ? known(span.region, 1)
                                                                     : undefined(span.region);
                Frame inner = frame;
                for (int i = 0; i <= span.value.constant(); ++i) {
                    inner[formula->name] = limits[0] + i;
                    cases = then(std::move(cases), [&](const Case& so_far) {
                        return then(expand(formula->operands[0], inner, so_far.region),
                                    [&](const Case& c) {
                                        return i == 0 ? Cases{c} : apply(op, {so_far, c}, c.region);
                                    });
                    });
                }
                return cases;
            });
        });
}

Cases Expander::coefficient(const Expr& formula, const Frame& frame, const Region& region) {
    const Expr& series = formula->operands[0];
    if (!is_plain_series(*series)) {
        return unknown(region, "a series must be built of +, -, *, /, powers, sums and products");
    }
    auto names = free_variables(series);
    std::erase(names, formula->name);
    const auto with_fixed_series = [&](const Region& part, const Operands& fixed) {
        std::map<std::string, Expr> values;
        for (std::size_t i = 0; i < names.size(); ++i) {
            values[names[i]] = make_number(fixed[i].value.constant());
        }
        const Expr plain = values.empty() ? series : substitute(series, values);
        return with_integers(std::span(formula->operands).subspan(1), frame, part, fractional_limit,
                             [&](const Region& piece, const std::vector<Polynomial>& index) {
                                 return coefficient_at(plain, formula->name, index[0], piece);
                             });
    };
    return combine(
        region, names.size(),
        [&](std::size_t i, const Region& part) {
            return pinned(frame.at(names[i]), part, "a series has a second variable");
        },
        with_fixed_series);
}

std::optional<algebra::Coefficients> Expander::coefficients(const Expr& series,
                                                            const std::string& variable,
                                                            const Control& control) {
    if (!is_plain_series(*series)) {
        return std::nullopt;
    }
    const std::pair key{series, variable};
    if (!series_.contains(key)) {
        const auto rational = series_of(series, variable, control);
        series_[key] = {rational ? std::optional(algebra::Coefficients(*rational)) : std::nullopt,
                        rational ? coefficients_of(*rational) : std::nullopt};
        note(series_step(series, variable, series_[key].second));
    }
    return series_.at(key).first;
}

Cases Expander::coefficient_at(const Expr& series, const std::string& variable,
                               const Polynomial& index, const Region& region) {
    const auto terms = coefficients(series, variable, region.control());
    if (const auto& closed = series_.at({series, variable}).second) {
        return closed->expand({&index, 1}, region);
    }
    return then(pinned(index, region,
                       "a generating function is covered only if it is rational and its poles are "
                       "roots of unity"),
                [&](const Case& c) {
                    // The evaluator is quicker far out, and refuses a number that is too large.
                    const std::int64_t place = to_int64(c.value).value_or(-1);
                    if (terms && place >= 0 && place < 2 * std::ssize(terms->recurrence().taps)) {
                        return known(c.region, terms->at(place, region.control()));
                    }
                    const Expr term = make_node(
                        Op::coefficient, {series, make_number(c.value.constant())}, variable);
                    return evaluated(term, c.region);
                });
}

}  // namespace knightgraph::detail::proof
