// The coefficient of a generating function. A quotient of polynomials with rational coefficients is
// kept whole, so that its index may be huge. Any other function is expanded term by term.
#include <fmt/format.h>

#include <algorithm>
#include <type_traits>

#include "knightgraph/algebra/series.hpp"
#include "knightgraph/formula/detail/machine.hpp"
#include "knightgraph/formula/detail/power_series.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// The terms of the sums and products of series in one coefficient.
constexpr std::int64_t max_series_terms = 2000;
/// Of a function that is expanded term by term, which takes up to the square of this.
constexpr std::int64_t max_expanded_index = 1000;
/// Dividing by x^k costs k of the known terms, so a few more are taken than the index needs.
constexpr std::int64_t spare_terms = 4;
constexpr std::int64_t most_spare_terms = 256;
constexpr double steps_per_series = 1000;

}  // namespace

/// The formula as a function of the variable in one slot. `Ring` is algebra::Series or PowerSeries.
template <typename Ring>
class Machine::SeriesBuilder {
public:
    SeriesBuilder(Machine& machine, std::int64_t slot, std::int64_t terms = 0)
        : machine_(machine), slot_(slot), terms_(static_cast<std::size_t>(terms)) {}

    /// Why `build` gave nothing; Gap::none if the function has no series of this kind.
    Gap gap = Gap::none;

    std::optional<Ring> build(Id id) {
        machine_.code_.control.check();
        machine_.arithmetic_.steps += steps_per_series;
        const Instruction& instruction = machine_.instructions_[id];
        const Op op = instruction.op;
        if (!varies(id)) {
            const auto value = number(id);
            return value ? constant(*value) : std::nullopt;
        }
        if (op == Op::variable) {
            if constexpr (is_rational) {
                return Ring::variable();
            } else {
                return Ring(machine_.arithmetic_, Rational(1), 1, terms_);
            }
        }
        if (op == Op::choose && !varies(instruction.a)) {
            const auto condition = number(instruction.a);
            return condition ? build(machine_.arithmetic_.sign(*condition) != 0 ? instruction.b
                                                                                : instruction.c)
                             : std::nullopt;
        }
        if ((op == Op::sum || op == Op::product) && !varies(instruction.b) &&
            !varies(instruction.c)) {
            return repeated(instruction);
        }
        if (op >= Op::add && op <= Op::divide) {
            return joined(instruction);
        }
        if (op == Op::power) {
            return raised(instruction);
        }
        if (op == Op::negate || (op >= Op::sqrt && op <= Op::tan)) {
            const auto inner = build(instruction.a);
            return inner ? applied(op, *inner) : std::nullopt;
        }
        throw InputError(
            "coefficient takes a function built from +, -, *, /, powers, sums, products, sqrt, "
            "exp, "
            "log, sin, cos and tan");
    }

private:
    static constexpr bool is_rational = std::is_same_v<Ring, algebra::Series>;

    bool varies(Id id) const { return (machine_.instructions_[id].slots >> slot_ & 1U) != 0; }

    std::optional<Scalar> number(Id id) {
        const Word word = machine_.evaluate(id);
        if (word.is_gap()) {
            gap = static_cast<Gap>(word.top);
            return std::nullopt;
        }
        return machine_.take(word);
    }

    std::optional<Ring> constant(const Scalar& value) const {
        if constexpr (is_rational) {
            const auto* fraction = std::get_if<Rational>(&value);
            return fraction != nullptr ? std::optional(Ring(*fraction)) : std::nullopt;
        } else {
            return Ring(machine_.arithmetic_, value, 0, terms_);
        }
    }

    std::optional<Ring> applied(Op op, const Ring& inner) const {
        if (op == Op::negate) {
            return inner * *constant(Rational(-1));
        }
        if constexpr (is_rational) {
            return std::nullopt;
        } else {
            return inner.apply(op);
        }
    }

    std::optional<Ring> power(const Ring& base, const Scalar& exponent) {
        if constexpr (is_rational) {
            const auto* fraction = std::get_if<Rational>(&exponent);
            const auto whole = fraction != nullptr ? Value(*fraction).to_int64() : std::nullopt;
            const auto result = whole ? base.power(*whole) : std::nullopt;
            gap = whole && !result ? Gap::division_by_zero : gap;
            return result;
        } else {
            return base.power(exponent);
        }
    }

    std::optional<Ring> joined(const Instruction& instruction) {
        const Op op = instruction.op;
        const auto a = build(instruction.a);
        auto b = a ? build(instruction.b) : std::nullopt;
        if (b && (op == Op::subtract || op == Op::divide)) {
            b = op == Op::subtract ? applied(Op::negate, *b) : power(*b, Rational(-1));
        }
        if (!b) {
            return std::nullopt;
        }
        return op == Op::add || op == Op::subtract ? *a + *b : *a * *b;
    }

    std::optional<Ring> raised(const Instruction& instruction) {
        const auto base = build(instruction.a);
        if (!varies(instruction.b)) {
            const auto exponent = base ? number(instruction.b) : std::nullopt;
            return exponent ? power(*base, *exponent) : std::nullopt;
        }
        const auto logarithm = base ? applied(Op::log, *base) : std::nullopt;
        const auto exponent = logarithm ? build(instruction.b) : std::nullopt;
        return exponent ? applied(Op::exp, *exponent * *logarithm) : std::nullopt;
    }

    std::optional<Ring> repeated(const Instruction& instruction) {
        std::int64_t first = 0;
        std::int64_t last = 0;
        if (const Word limits = machine_.read_limits(instruction, first, last); limits.is_gap()) {
            gap = static_cast<Gap>(limits.top);
            return std::nullopt;
        }
        const std::int64_t count = last < first ? 0 : last - first + 1;
        repeated_terms_ += count;
        if (repeated_terms_ > max_series_terms) {
            throw LimitError(
                fmt::format("the sums and products inside a coefficient have at most {} terms",
                            max_series_terms));
        }
        auto total = constant(Rational(instruction.op == Op::sum ? 0 : 1));
        for (std::int64_t done = 0; done < count; ++done) {
            machine_.slots_[instruction.value] = first + done;
            const auto term = build(instruction.a);
            if (!term) {
                return std::nullopt;
            }
            total = instruction.op == Op::sum ? *total + *term : *total * *term;
        }
        return total;
    }

    Machine& machine_;
    std::int64_t slot_;
    std::size_t terms_;
    std::int64_t repeated_terms_ = 0;
};

Word Machine::coefficient(const Instruction& instruction) {
    const Word index = whole(instruction.b);
    if (index.is_gap()) {
        return index;
    }
    SeriesBuilder<algebra::Series> rational(*this, instruction.value);
    if (const auto function = rational.build(instruction.a)) {
        return keep(Scalar(function->coefficient(index.top, arithmetic_.steps)));
    }
    Gap gap = rational.gap;
    if (gap == Gap::none && index.top > max_expanded_index) {
        throw LimitError(
            fmt::format("a generating function that is no quotient of polynomials is expanded up "
                        "to x^{}; use a "
                        "smaller index",
                        max_expanded_index));
    }
    for (std::int64_t spare = spare_terms; gap == Gap::none && spare <= most_spare_terms;
         spare *= 4) {
        SeriesBuilder<PowerSeries> builder(*this, instruction.value,
                                           std::max<std::int64_t>(index.top, 0) + spare);
        const auto function = builder.build(instruction.a);
        if (auto result = function ? function->coefficient(index.top) : std::nullopt) {
            return keep(std::move(*result));
        }
        gap = builder.gap;
    }
    if (gap == Gap::none) {
        throw InputError(
            "the generating function has no series in whole powers about 0, as sqrt(x), log(x) and "
            "exp(1/x) have none");
    }
    return Word::gap(gap);
}

}  // namespace knightgraph::detail
