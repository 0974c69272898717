#include "knightgraph/proof/expander.hpp"

#include <algorithm>
#include <set>
#include <utility>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/summation.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr int max_factors = 256;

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

}  // namespace

Frame frame_of(const std::vector<std::string>& names) {
    Frame frame;
    for (std::size_t i = 0; i < names.size(); ++i) {
        frame[names[i]] = Polynomial::variable(i);
    }
    return frame;
}

void Expander::note(const std::string& method, const Expr& formula, const TermSum& value) {
    if (account_ != nullptr) {
        account_->premises.push_back(std::make_shared<const Derivation>(
            Derivation{.method = method, .statement = to_text(formula), .value = value}));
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
        case Op::product:
            return product(formula, frame, region);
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
    return then(expand(operands[0], frame, region), [&](const Case& a) {
        if (operands.size() == 1) {
            return apply(formula->op, {a}, a.region);
        }
        return merged(then(expand(operands[1], frame, a.region),
                           [&](const Case& b) {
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

Cases Expander::call(const Expr& formula, const Frame& frame, const Region& region) {
    return with_integers(
        formula->operands, frame, region, [](const Case& c) { return undefined(c.region); },
        [&](const Region& part, const std::vector<Polynomial>& arguments) {
            if (formula->op == Op::definition) {
                return expand_knight_formula(formula->name, arguments, part);
            }
            auto place = callables_.find(formula);
            if (place == callables_.end()) {
                place = callables_.emplace(formula, link_(*formula)).first;
            }
            return CallSite(place->second, arguments, *account_).expand(part);
        });
}

/// The terms of a sum, each at a point with one more variable for each directly nested sum.
Cases Expander::summands(const Expr& formula, const Frame& frame, const Region& region) {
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
    note("summation", sum, derived.value);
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
    const bool is_fixed = std::all_of(arguments.begin(), arguments.end(),
                                      [](const Polynomial& p) { return p.is_constant(); });
    if (!sums_.contains(formula) && (!is_fixed || names.empty())) {
        sums_[formula] =
            derive(formula, frame_of(names), Region::everything(names.size(), region.control()));
    }
    if (sums_.contains(formula)) {
        Cases cases = expand_derived(sums_.at(formula), arguments, region);
        if (!is_fixed || names.empty() || cases.front().status != Status::unknown) {
            return cases;
        }
    }
    // With its variables fixed, a sum of few terms can be taken term by term.
    return expand_derived(derive(formula, reduced, Region::everything(0, region.control())), {},
                          region);
}

Cases Expander::product(const Expr& formula, const Frame& frame, const Region& region) {
    const std::string reason = "a product is covered only if it has few factors";
    return with_integers(
        std::span(formula->operands).subspan(1), frame, region, fractional_limit,
        [&](const Region& part, const std::vector<Polynomial>& limits) {
            return then(pinned(limits[1] - limits[0], part, reason), [&](const Case& span) {
                if (span.value.constant() >= max_factors) {
                    return unknown(span.region, reason);
                }
                Cases cases = known(span.region, 1);
                Frame inner = frame;
                for (int i = 0; i <= span.value.constant(); ++i) {
                    inner[formula->name] = limits[0] + i;
                    cases = then(std::move(cases), [&](const Case& so_far) {
                        return then(expand(formula->operands[0], inner, so_far.region),
                                    [&](const Case& c) {
                                        return apply(Op::multiply, {so_far, c}, c.region);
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

Cases Expander::coefficient_at(const Expr& series, const std::string& variable,
                               const Polynomial& index, const Region& region) {
    const std::pair key{series, variable};
    if (!series_.contains(key)) {
        const auto rational = series_of(series, variable, region.control());
        series_[key] = rational ? coefficients_of(*rational) : std::nullopt;
        note("generating function", series, series_[key].value_or(TermSum()));
    }
    if (const auto& coefficients = series_.at(key)) {
        return coefficients->expand({&index, 1}, region);
    }
    return then(pinned(index, region,
                       "a generating function is covered only if it is rational and its poles are "
                       "roots of unity"),
                [&](const Case& c) {
                    const Expr term = make_node(
                        Op::coefficient, {series, make_number(c.value.constant())}, variable);
                    return evaluated(term, c.region);
                });
}

}  // namespace knightgraph::detail::proof
