#include "knightgraph/proof/surds.hpp"

#include <optional>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

/// Each term of the binomial theorem is a copy of the base.
constexpr int max_written_power = 16;

/// whole + surd*sqrt(d). `whole` keeps every operand, so that it is undefined wherever one is.
struct SurdParts {
    Expr whole;
    Expr surd;  // null for 0
};

class SurdSplitter {
public:
    std::optional<SurdParts> split(const Expr& formula) {
        if (!contains(formula, Op::sqrt)) {
            return SurdParts{formula, nullptr};
        }
        const auto& operands = formula->operands;
        if (formula->op == Op::sqrt) {
            return root_of(constant_of(operands[0]));
        }
        if (formula->op == Op::choose) {
            return choice(operands[0], split(operands[1]), split(operands[2]));
        }
        const auto a = split(operands[0]);
        const auto b = operands.size() == 2 ? split(operands[1]) : a;
        if (!a || !b) {
            return std::nullopt;
        }
        switch (formula->op) {
            case Op::negate:
                return product({make_number(-1), nullptr}, *a);
            case Op::add:
                return sum(*a, *b);
            case Op::subtract:
                return sum(*a, product({make_number(-1), nullptr}, *b));
            case Op::multiply:
                return product(*a, *b);
            case Op::divide:
                return quotient(*a, *b);
            case Op::power:
                return b->surd ? std::nullopt : power(*a, b->whole);
            default:
                return std::nullopt;
        }
    }

private:
    struct Number {
        Rational whole;
        Rational surd;
    };

    static Expr plus(const Expr& a, const Expr& b) {
        return a && b ? make_node(Op::add, {a, b}) : (a ? a : b);
    }
    static Expr times(const Expr& a, const Expr& b) {
        return a && b ? make_node(Op::multiply, {a, b}) : nullptr;
    }
    static SurdParts sum(const SurdParts& a, const SurdParts& b) {
        return {plus(a.whole, b.whole), plus(a.surd, b.surd)};
    }
    SurdParts product(const SurdParts& a, const SurdParts& b) const {
        return {plus(times(a.whole, b.whole), times(make_number(d_), times(a.surd, b.surd))),
                plus(times(a.whole, b.surd), times(a.surd, b.whole))};
    }

    static std::optional<SurdParts> choice(const Expr& condition, const std::optional<SurdParts>& a,
                                           const std::optional<SurdParts>& b) {
        if (!a || !b || contains(condition, Op::sqrt)) {
            return std::nullopt;
        }
        const auto either = [&](const Expr& first, const Expr& second) {
            return make_node(Op::choose, {condition, first ? first : make_number(0),
                                          second ? second : make_number(0)});
        };
        return SurdParts{either(a->whole, b->whole),
                         a->surd || b->surd ? either(a->surd, b->surd) : nullptr};
    }

    static std::optional<Rational> constant_of(const Expr& formula) {
        const Value value = constant_value(formula);
        return value.is_exact() ? std::optional(value.to_rational()) : std::nullopt;
    }
    /// Empty unless it is a constant other than 0.
    static std::optional<Number> number_of(const SurdParts& parts) {
        const auto whole = constant_of(parts.whole);
        const auto surd = parts.surd ? constant_of(parts.surd) : Rational(0);
        return whole && surd && (*whole != 0 || *surd != 0) ? std::optional(Number{*whole, *surd})
                                                            : std::nullopt;
    }
    Rational norm(const Number& x) const { return x.whole * x.whole - d_ * x.surd * x.surd; }
    Number inverse(const Number& x) const { return {x.whole / norm(x), -x.surd / norm(x)}; }

    /// The first root that is not rational sets d, and every other must be a multiple of it.
    std::optional<SurdParts> root_of(const std::optional<Rational>& square) {
        const auto exact_root = [](const Rational& x) {
            const Rational root =
                Rational(Integer(sqrt(numerator(x)))) / Integer(sqrt(denominator(x)));
            return root * root == x ? std::optional(root) : std::nullopt;
        };
        if (!square || *square < 0) {
            return std::nullopt;
        }
        if (const auto root = exact_root(*square)) {
            return SurdParts{make_number(*root), nullptr};
        }
        d_ = d_ == 0 ? *square : d_;
        const auto factor = exact_root(*square / d_);
        return factor ? std::optional(SurdParts{make_number(0), make_number(*factor)})
                      : std::nullopt;
    }

    std::optional<SurdParts> quotient(const SurdParts& a, const SurdParts& b) const {
        if (!b.surd) {
            return product(a, {make_node(Op::divide, {make_number(1), b.whole}), nullptr});
        }
        const auto divisor = number_of(b);
        if (!divisor) {
            return std::nullopt;
        }
        const Number factor = inverse(*divisor);
        return product(a, {make_number(factor.whole), make_number(factor.surd)});
    }

    /// One part of base^k for k >= 0, from (first + second*x)/(1 - 2*whole*x + norm*x^2).
    Expr part_of_power(const Number& base, bool is_surd, const Expr& k) const {
        const Expr x = make_variable("x");
        const Expr top = plus(make_number(is_surd ? 0 : 1),
                              times(make_number(is_surd ? base.surd : Rational(-base.whole)), x));
        const Expr bottom =
            plus(make_number(1),
                 times(x, plus(make_number(-2 * base.whole), times(make_number(norm(base)), x))));
        return make_node(Op::coefficient, {make_node(Op::divide, {top, bottom}), k}, "x");
    }

    std::optional<SurdParts> power(const SurdParts& base, const Expr& k) const {
        if (const auto number = number_of(base)) {
            return power_of_constant(*number, k);
        }
        if (!base.surd) {
            return SurdParts{make_node(Op::power, {base.whole, k}), nullptr};
        }
        const auto count = constant_value(k).to_int64();
        if (!count || *count < 1 || *count > max_written_power) {
            return std::nullopt;
        }
        return written_out(base, static_cast<int>(*count));
    }

    /// By the binomial theorem: the odd powers of the root make up the surd.
    SurdParts written_out(const SurdParts& base, int k) const {
        const auto raised = [](const Expr& formula, int count) {
            return count == 0 ? make_number(1)
                              : make_node(Op::power, {formula, make_number(count)});
        };
        SurdParts parts;
        Rational weight = 1;
        for (int i = 0; i <= k; ++i) {
            Expr& part = i % 2 == 0 ? parts.whole : parts.surd;
            part = plus(part, times(make_number(weight),
                                    times(raised(base.whole, k - i), raised(base.surd, i))));
            weight *= (i % 2 == 0 ? Rational(1) : d_) * (k - i) / (i + 1);
        }
        return parts;
    }

    SurdParts power_of_constant(const Number& base, const Expr& k) const {
        const auto part = [&](bool is_surd) {
            const Expr either_sign = make_node(
                Op::choose,
                {make_node(Op::greater_equal, {k, make_number(0)}), part_of_power(base, is_surd, k),
                 part_of_power(inverse(base), is_surd, make_node(Op::negate, {k}))});
            return make_node(Op::choose, {make_node(Op::equal, {k, make_node(Op::floor, {k})}),
                                          either_sign, make_node(Op::undefined, {})});
        };
        return {part(false), part(true)};
    }

    Rational d_ = 0;
};

Expr split_equations(const Expr& condition) {
    if (condition->op == Op::logical_and || condition->op == Op::logical_or) {
        const Expr first = split_equations(condition->operands[0]);
        const Expr second = split_equations(condition->operands[1]);
        return first == condition->operands[0] && second == condition->operands[1]
                   ? condition
                   : make_node(condition->op, {first, second});
    }
    if (condition->op != Op::equal || !contains(condition, Op::sqrt)) {
        return condition;
    }
    const auto parts = SurdSplitter().split(make_node(Op::subtract, condition->operands));
    if (!parts || !parts->surd) {
        return condition;
    }
    return make_and(make_node(Op::equal, {parts->whole, make_number(0)}),
                    make_node(Op::equal, {parts->surd, make_number(0)}));
}

}  // namespace

Expr without_surds(const Expr& condition) {
    try {
        const Expr split = split_equations(condition);
        return split == condition ? nullptr : split;
    } catch (const LimitError&) {
        return nullptr;
    }
}

SharedDerivation surds_step() {
    return noted(
        "quadratic field", "an equation with a square root",
        {"An equation with the square root of `d`, which is irrational, holds just where both the "
         "rational part of the difference of its sides is 0, and so is the multiple of `sqrt(d)`. "
         "Those two equations stand for the claim below."},
        {"Sums, products and quotients of numbers `a + b*sqrt(d)` with rational `a` and `b` are of "
         "the same form, in just one way. Such a number is a root of `x^2 - 2*a*x + a^2 - d*b^2`. "
         "So both parts of its powers obey a recurrence of order 2, and are the coefficients of "
         "`1 - a*x` and of `b*x` over `1 - 2*a*x + (a^2 - d*b^2)*x^2`."});
}

}  // namespace knightgraph::detail::proof
