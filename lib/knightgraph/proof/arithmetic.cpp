#include "knightgraph/proof/arithmetic.hpp"

#include <utility>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

// Past this many residues a floor becomes a variable of its own, whatever the size of its divisor.
constexpr int max_floor_residues = 12;

const char* const real_reason = "real numbers are only approximate, so they prove nothing";

/// The operand's value on the whole region, if it has just one.
std::optional<Rational> constant_of(const Case& operand, const Region& region) {
    const Polynomial top = region.lattice().reduced(operand.value);
    const Polynomial bottom = region.lattice().reduced(operand.divisor);
    if (!top.is_constant() || !bottom.is_constant()) {
        return std::nullopt;
    }
    return top.constant() / bottom.constant();
}

/// The same, if that is an integer of at most max_degree in size.
std::optional<int> small_integer(const Case& operand, const Region& region) {
    const auto value = constant_of(operand, region);
    if (!value || denominator(*value) != 1 || abs(*value) > max_degree) {
        return std::nullopt;
    }
    return numerator(*value).convert_to<int>();
}

Cases as_constant(const Case& operand, const Region& region, const std::string& reason) {
    return then(as_polynomial(operand, region),
                [&](const Case& c) { return pinned(c.value, c.region, reason); });
}

/// Leaves the operation to the evaluator, for each of the few values that its operands take.
Cases by_evaluation(Op op, const Operands& operands, const Region& region,
                    const std::string& reason) {
    return combine(
        region, operands.size(),
        [&](std::size_t i, const Region& part) { return as_constant(operands[i], part, reason); },
        [op](const Region& part, const Operands& constants) {
            std::vector<Expr> numbers;
            for (const Case& each : constants) {
                numbers.push_back(make_number(each.value.constant()));
            }
            return evaluated(make_node(op, std::move(numbers)), part);
        });
}

/// A polynomial with the sign of a - b.
Polynomial excess(const Case& a, const Case& b) {
    return a.value * b.divisor - b.value * a.divisor;
}

Cases negated(Cases cases) {
    for (Case& each : cases) {
        each.value = -each.value;
    }
    return cases;
}

Cases inverted(Cases condition) { return branch(std::move(condition), giving(0), giving(1)); }

Cases floor_of(const Case& operand, const Region& region) {
    return then(as_polynomial(operand, region), [](const Case& c) {
        const Polynomial& p = c.value;
        if (p.is_linear() && c.region.residue_count(scaled_linear(p), p.denominator()) >
                                 (c.region.prefers_quotients() ? 1 : max_floor_residues)) {
            const auto [wider, quotient] =
                c.region.with_quotient(scaled_linear(p), p.denominator());
            return known(wider, Polynomial::variable(quotient));
        }
        return then(fractional_part(p, c.region),
                    [&p](const Case& part) { return known(part.region, p - part.value); });
    });
}

Cases quotient(const Case& a, const Case& b, const Region& region) {
    const Polynomial top = a.value * b.divisor;
    const Polynomial bottom = a.divisor * b.value;
    const Step not_negative = [&](const Case& c) {
        return branch(
            is_nonnegative(-b.value, c.region),
            [](const Case& zero) { return undefined(zero.region); }, giving(top, bottom));
    };
    return branch(is_nonnegative(b.value, region), not_negative, giving(-top, -bottom));
}

Cases floor_quotient(const Case& a, const Case& b, const Region& region) {
    return then(quotient(a, b, region), [](const Case& c) { return floor_of(c, c.region); });
}

Cases remainder(const Case& a, const Case& b, const Region& region) {
    return then(floor_quotient(a, b, region), [&](const Case& c) {
        return known(c.region, a.value * b.divisor - c.value * b.value * a.divisor,
                     a.divisor * b.divisor);
    });
}

Cases not_integer(const Case& c) {
    return unknown(c.region, "an operation on integers meets a fraction");
}

Cases raised(const Case& base, const Case& exponent, const Region& region) {
    const std::string reason = "powers with a varying exponent are covered only for (-1)^n";
    const auto fixed = constant_of(base, region);
    if (fixed && abs(*fixed) == 1 && !constant_of(exponent, region)) {
        return then(as_integer(exponent, region, not_integer), [&](const Case& e) {
            return then(fractional_part(e.value * ratio(1, 2), e.region), [&](const Case& half) {
                return known(half.region, half.value.is_zero() ? Rational(1) : *fixed);
            });
        });
    }
    return then(as_constant(exponent, region, reason), [&](const Case& e) {
        const auto count = small_integer(e, e.region);
        if (fixed || !count) {
            return by_evaluation(Op::power, {base, e}, e.region,
                                 "a variable has a fractional or very large exponent");
        }
        const auto size = static_cast<unsigned>(std::abs(*count));
        const Case whole{e.region, power(base.value, size), power(base.divisor, size)};
        return *count >= 0 ? Cases{whole} : quotient({e.region, 1}, whole, e.region);
    });
}

Cases chosen(const Case& top, const Case& count, const Region& region) {
    const std::string reason = "a binomial coefficient is no polynomial here";
    const Case rest{region, excess(top, count), top.divisor * count.divisor};
    const auto gap = small_integer(rest, region);
    if (gap && *gap >= 0 && !constant_of(count, region)) {
        // binomial(b+g, b) is binomial(b+g, g) for b >= 0.
        return then(as_integer(count, region, not_integer), [&](const Case& b) {
            return branch(is_nonnegative(b.value, b.region),
                          giving(binomial(b.value + *gap, static_cast<unsigned>(*gap))), giving(0));
        });
    }
    return then(as_constant(count, region, reason), [&](const Case& b) {
        const auto size = small_integer(b, b.region);
        if (!size || *size < 0 || constant_of(top, b.region)) {
            return size && *size < 0 ? known(b.region, 0)
                                     : by_evaluation(Op::binomial, {top, b}, b.region, reason);
        }
        return then(as_polynomial(top, b.region), [&](const Case& a) {
            return known(a.region, binomial(a.value, static_cast<unsigned>(*size)));
        });
    });
}

Cases common_divisor(const Operands& operands, const Region& region) {
    for (std::size_t i = 0; i < 2; ++i) {
        const auto fixed = constant_of(operands[i], region);
        if (fixed && *fixed != 0 && denominator(*fixed) == 1 &&
            !constant_of(operands[1 - i], region)) {
            const Integer size = abs(numerator(*fixed));
            return then(as_integer(operands[1 - i], region, not_integer), [&](const Case& other) {
                return then(fractional_part(other.value * ratio(1, size), other.region),
                            [&](const Case& part) {
                                return known(part.region,
                                             Integer(size / denominator(part.value.constant())));
                            });
            });
        }
    }
    return by_evaluation(Op::gcd, operands, region, "gcd is covered only with one side constant");
}

// With 2^j past a mask that is at least 0, the other operand matters only modulo 2^j.
Cases common_bits(const Operands& operands, const Region& region) {
    const std::string reason = "& is covered only if one side takes few values";
    const auto masked_by = [&](std::size_t i, const Region& part) {
        return then(as_constant(operands[i], part, reason), [&](const Case& fixed) {
            if (denominator(fixed.value.constant()) != 1) {
                return not_integer(fixed);
            }
            const Integer mask = numerator(fixed.value.constant());
            const Integer bits = mask < 0 ? Integer(-mask - 1) : mask;
            const Integer modulus = Integer(1) << (bits == 0 ? 0 : msb(bits) + 1);
            return then(
                as_integer(operands[1 - i], fixed.region, not_integer), [&](const Case& other) {
                    return then(fractional_part(other.value * ratio(1, modulus), other.region),
                                [&](const Case& low) {
                                    const Integer kept = numerator(Rational(low.value.constant() *
                                                                            Rational(modulus))) &
                                                         bits;
                                    return known(low.region,
                                                 mask < 0 ? other.value - kept : Polynomial(kept));
                                });
                });
        });
    };
    const std::size_t first = constant_of(operands[0], region) ? 0 : 1;
    if (constant_of(operands[0], region) && constant_of(operands[1], region)) {
        return by_evaluation(Op::bit_and, operands, region, reason);
    }
    return otherwise(masked_by(first, region),
                     [&](const Case& open) { return masked_by(1 - first, open.region); });
}

Cases apply_unary(Op op, const Case& a, const Region& region) {
    const Case minus{region, -a.value, a.divisor};
    switch (op) {
        case Op::negate:
            return {minus};
        case Op::floor:
            return floor_of(a, region);
        case Op::ceil:
            return negated(floor_of(minus, region));
        case Op::round:
            return floor_of({region, a.value + a.divisor * ratio(1, 2), a.divisor}, region);
        case Op::abs:
            return branch(is_nonnegative(a.value, region), giving(a.value, a.divisor),
                          giving(minus.value, a.divisor));
        case Op::sign:
            return branch(
                is_nonnegative(a.value, region),
                [&](const Case& c) { return inverted(is_nonnegative(minus.value, c.region)); },
                giving(-1));
        case Op::logical_not:
            return is_zero(a.value, region);
        case Op::factorial:
            return by_evaluation(op, {a}, region, "no method covers the factorial of a variable");
        default:
            return by_evaluation(op, {a}, region, real_reason);
    }
}

Cases apply_binary(Op op, const Operands& operands, const Region& region) {
    const Case& a = operands[0];
    const Case& b = operands[1];
    switch (op) {
        case Op::add:
            return known(region, a.value * b.divisor + b.value * a.divisor, a.divisor * b.divisor);
        case Op::subtract:
            return known(region, excess(a, b), a.divisor * b.divisor);
        case Op::multiply:
            return known(region, a.value * b.value, a.divisor * b.divisor);
        case Op::divide:
            return quotient(a, b, region);
        case Op::floor_divide:
            return floor_quotient(a, b, region);
        case Op::modulo:
            return remainder(a, b, region);
        case Op::power:
            return raised(a, b, region);
        case Op::binomial:
            return chosen(a, b, region);
        case Op::gcd:
            return common_divisor(operands, region);
        case Op::bit_and:
            return common_bits(operands, region);
        case Op::min:
        case Op::max:
            return branch(is_nonnegative(op == Op::max ? excess(a, b) : excess(b, a), region),
                          giving(a.value, a.divisor), giving(b.value, b.divisor));
        case Op::equal:
            return is_zero(excess(a, b), region);
        case Op::not_equal:
            return inverted(is_zero(excess(a, b), region));
        case Op::less:
            return inverted(is_nonnegative(excess(a, b), region));
        case Op::less_equal:
            return is_nonnegative(excess(b, a), region);
        case Op::greater:
            return inverted(is_nonnegative(excess(b, a), region));
        case Op::greater_equal:
            return is_nonnegative(excess(a, b), region);
        default:
            return by_evaluation(op, operands, region, "no method covers the lcm of a variable");
    }
}

}  // namespace

Cases apply(Op op, const Operands& operands, const Region& region) {
    if (operands.empty()) {
        return op == Op::undefined ? undefined(region) : unknown(region, real_reason);
    }
    return operands.size() == 1 ? apply_unary(op, operands[0], region)
                                : apply_binary(op, operands, region);
}

Cases from_value(const Value& value, const Region& region) {
    if (!value.is_defined()) {
        return undefined(region);
    }
    return value.is_real() ? unknown(region, real_reason) : known(region, value.to_rational());
}

Cases evaluated(const Expr& constant, const Region& region) {
    try {
        const auto value = Program(constant, {}, {}, region.control()).certain_value({});
        return value ? from_value(*value, region)
                     : unknown(region, "a real number was rounded, which proves nothing");
    } catch (const LimitError& error) {
        return unknown(region, error.what());
    }
}

Cases as_polynomial(const Case& operand, const Region& region) {
    if (operand.divisor.is_constant()) {
        return known(region, operand.value, operand.divisor);
    }
    const Lattice& lattice = region.lattice();
    if (auto whole =
            exact_quotient(lattice.reduced(operand.value), lattice.reduced(operand.divisor))) {
        return known(region, std::move(*whole));
    }
    return then(pinned(operand.divisor, region,
                       "a quotient by a variable can be compared, but not rounded or summed"),
                [&](const Case& c) { return known(c.region, operand.value, c.value); });
}

Cases as_integer(const Case& operand, const Region& region, const Step& at_fraction) {
    return then(as_polynomial(operand, region), [&](const Case& c) {
        if (c.value.denominator() == 1) {
            return Cases{c};
        }
        return then(fractional_part(c.value, c.region), [&](const Case& part) {
            return part.value.is_zero() ? known(part.region, c.value) : at_fraction(part);
        });
    });
}

// With q the denominator, q*p has integer coefficients, so its residue modulo q depends only on
// those of the variables.
Cases fractional_part(const Polynomial& polynomial, const Region& region) {
    const Polynomial p = region.lattice().reduced(polynomial);
    const Integer modulus = p.denominator();
    std::vector<Linear> forms;
    if (p.is_linear()) {
        forms.push_back(scaled_linear(p));
    } else {
        for (const std::size_t variable : p.variables()) {
            forms.push_back(Linear::variable(variable));
        }
    }
    Cases cases = known(region, 0);
    for (const Linear& form : forms) {
        cases = then(std::move(cases), [&](const Case& c) {
            Cases parts;
            for (const Region& part : c.region.residues(form, modulus)) {
                parts.push_back({part});
            }
            return parts;
        });
    }
    for (Case& each : cases) {
        const Rational value = p.at(each.region.witness());
        each.value = ratio(floor_mod(numerator(value), denominator(value)), denominator(value));
    }
    return cases;
}

Cases folded(const Polynomial& polynomial, std::int64_t start, std::int64_t period,
             const Region& region) {
    const Polynomial past = polynomial - Integer(start);
    const Step beyond = [&](const Case& c) {
        return then(fractional_part(past * ratio(1, period), c.region), [&](const Case& part) {
            return known(part.region, part.value * Integer(period) + Integer(start));
        });
    };
    return branch(is_nonnegative(past, region), beyond, [&](const Case& c) {
        return pinned(polynomial, c.region, "a small argument is not linear in the variables",
                      static_cast<std::size_t>(start));
    });
}

}  // namespace knightgraph::detail::proof
