#include "knightgraph/proof/detail/ray_reader.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/sign.hpp"

namespace knightgraph::detail::proof {

RayReader::RayReader(Expander& expander, const Frame& frame, const Region& ray, Linear along)
    : expander_(expander),
      frame_(frame),
      along_(std::move(along)),
      stride_(ray.lattice().stride(along_)),
      tail_(ray) {}

bool RayReader::read(const Expr& condition, std::vector<RaySequence>& differences) {
    const auto& parts = condition->operands;
    switch (condition->op) {
        case Op::equal: {
            MaybeSequence difference = read_sum(parts[0], parts[1], -1);
            if (!difference) {
                return false;
            }
            differences.push_back(std::move(*difference));
            return true;
        }
        case Op::logical_and:
            return read(parts[0], differences) && read(parts[1], differences);
        case Op::logical_or:
        case Op::choose: {
            const auto truth = truth_of(parts[0]);
            return truth && ((*truth && condition->op == Op::logical_or) ||
                             read(*truth ? parts[1] : parts.back(), differences));
        }
        default: {
            const auto truth = truth_of(condition);
            differences.emplace_back(truth == true ? 0 : 1);
            return truth.has_value();
        }
    }
}

/// The case that holds all the far end of the tail, to which the tail shrinks.
std::optional<Case> RayReader::settled(const Cases& cases) {
    for (const Case& each : cases) {
        if (each.region.dimension() != tail_.dimension()) {
            return std::nullopt;
        }
        if (!runs_on(each.region)) {
            continue;
        }
        if (const Integer stride = each.region.lattice().stride(along_); stride != stride_) {
            period_ = stride;
            return std::nullopt;
        }
        tail_ = each.region;
        return each;
    }
    return std::nullopt;
}

bool RayReader::runs_on(const Region& region) const {
    return region.lattice().rank() == 1 &&
           std::ranges::all_of(region.bounds(), [this](const Linear& bound) {
               return bound.is_constant() || bound.leading() * along_.leading() > 0;
           });
}

std::optional<Polynomial> RayReader::polynomial_in(const Cases& cases) {
    const auto far = settled(cases);
    return far && far->status == Status::known && far->divisor.is_constant()
               ? std::optional(tail_.lattice().reduced(far->value) *
                               Rational(1 / far->divisor.constant()))
               : std::nullopt;
}

std::optional<Polynomial> RayReader::polynomial_of(const Expr& formula) {
    return polynomial_in(expander_.expand(formula, frame_, tail_));
}

std::optional<bool> RayReader::truth_of(const Expr& condition) {
    const auto value = polynomial_in(expander_.test(condition, frame_, tail_));
    return value ? std::optional(!value->is_zero()) : std::nullopt;
}

/// By how much an index grows from one point to the next, if it is a linear integer.
std::optional<Rational> RayReader::pace_of(const std::optional<Polynomial>& index) {
    const auto whole =
        index && index->is_linear()
            ? polynomial_in(as_integer({tail_, *index}, tail_,
                                       [](const Case& c) { return undefined(c.region); }))
            : std::nullopt;
    if (!whole || whole->is_constant()) {
        return std::nullopt;
    }
    return whole->slopes().back() * Rational(stride_ * along_.leading());
}

RayReader::MaybeSequence RayReader::terms_of(const std::string& name,
                                             const algebra::Coefficients& terms,
                                             const std::optional<Polynomial>& index) {
    const auto pace = pace_of(index);
    if (!index || !pace || *pace < 0) {
        return std::nullopt;
    }
    const auto is_past =
        polynomial_in(is_nonnegative(*index - Integer(terms.series().threshold()), tail_));
    if (!is_past || is_past->is_zero()) {
        return std::nullopt;
    }
    return RaySequence(*pace == 1 ? name : fmt::format("{}, in steps of {}", name, pace->str()),
                       terms, *index);
}

RayReader::MaybeSequence RayReader::read_power(const Expr& formula) {
    const auto exponent = polynomial_of(formula->operands[1]);
    if (const auto count = exponent ? to_int64(*exponent) : std::nullopt) {
        const MaybeSequence base = *count >= 1 && *count <= std::int64_t{max_degree}
                                       ? sequence_of(formula->operands[0])
                                       : std::nullopt;
        MaybeSequence whole = base;
        for (std::int64_t i = 1; base && whole && i < *count; ++i) {
            whole = whole->times(*base);
        }
        return whole;
    }
    const auto pace = pace_of(exponent);
    const auto base = pace ? polynomial_of(formula->operands[0]) : std::nullopt;
    if (!exponent || !pace || !base || !base->is_constant() || base->is_zero()) {
        return std::nullopt;
    }
    return RaySequence(
        fmt::format("the powers of `({})^({})`", base->constant().str(), pace->str()),
        base->constant(), *exponent);
}

RayReader::MaybeSequence RayReader::read_coefficient(const Expr& formula) {
    const Expr& generator = formula->operands[0];
    const auto terms = expander_.coefficients(generator, formula->name, tail_.control());
    return terms ? terms_of("the coefficients of `" + to_text(generator) + "`", *terms,
                            polynomial_of(formula->operands[1]))
                 : std::nullopt;
}

RayReader::MaybeSequence RayReader::read_call(const Expr& formula) {
    std::optional<SequenceTerm> term;
    const Cases cases = expander_.at_call(
        formula, frame_, tail_, [&term](const CallSite& site, const Region& part) {
            term = site.model() ? site.model()->as_sequence(site, part) : std::nullopt;
            return known(part, 0);
        });
    if (cases.size() != 1 || !term || !term->step->obstacle.empty()) {
        return std::nullopt;
    }
    const auto& sequence = std::any_cast<const Sequence&>(term->step->data);
    return terms_of(term->step->statement, sequence.terms, term->index - Integer(sequence.first));
}

RayReader::MaybeSequence RayReader::read_sum(const Expr& left, const Expr& right, int sign) {
    MaybeSequence first = sequence_of(left);
    MaybeSequence second = first ? sequence_of(right) : std::nullopt;
    if (!first || !second) {
        return std::nullopt;
    }
    second->scale(sign);
    first->add(std::move(*second));
    return first;
}

/// Where there is one, the formula is defined on all the tail.
RayReader::MaybeSequence RayReader::sequence_of(const Expr& formula) {
    const auto& parts = formula->operands;
    const auto scaled = [&](const Rational& factor) {
        const MaybeSequence operand = sequence_of(parts[0]);
        return operand ? operand->times(RaySequence(factor)) : std::nullopt;
    };
    switch (formula->op) {
        case Op::negate:
            return scaled(-1);
        case Op::add:
        case Op::subtract:
            return read_sum(parts[0], parts[1], formula->op == Op::add ? 1 : -1);
        case Op::multiply: {
            const MaybeSequence first = sequence_of(parts[0]);
            const MaybeSequence second = first ? sequence_of(parts[1]) : std::nullopt;
            return first && second ? first->times(*second) : std::nullopt;
        }
        case Op::choose: {
            const auto truth = truth_of(parts[0]);
            return truth ? sequence_of(parts[*truth ? 1 : 2]) : std::nullopt;
        }
        default:
            break;
    }
    const auto far = settled(expander_.expand(formula, frame_, tail_));
    if (!far || far->status != Status::unknown) {
        const auto polynomial = far ? polynomial_in({*far}) : std::nullopt;
        return polynomial ? MaybeSequence(*polynomial) : std::nullopt;
    }
    switch (formula->op) {
        case Op::divide: {
            const auto divisor = polynomial_of(parts[1]);
            return divisor && divisor->is_constant() && !divisor->is_zero()
                       ? scaled(1 / divisor->constant())
                       : std::nullopt;
        }
        case Op::power:
            return read_power(formula);
        case Op::coefficient:
            return read_coefficient(formula);
        case Op::quantity:
            return read_call(formula);
        default:
            return std::nullopt;
    }
}

}  // namespace knightgraph::detail::proof
