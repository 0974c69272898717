#include "knightgraph/formula/detail/machine.hpp"

#include <algorithm>
#include <functional>
#include <numeric>

#include "knightgraph/support/division.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// The small operations return this where the wide ones must take over.
constexpr Word too_wide = Word::wide();
/// Most of it is the gcd.
constexpr double small_fraction_steps = 40;

int sign_of(std::int64_t a, std::int64_t b = 0) {
    return static_cast<int>(a > b) - static_cast<int>(a < b);
}

Word fraction(std::int64_t top, std::int64_t bottom) {
    if (bottom == 0) {
        return Word::gap(Gap::division_by_zero);
    }
    if (top == INT64_MIN || bottom == INT64_MIN) {
        return too_wide;
    }
    if (top % bottom == 0) {
        return Word::integer(top / bottom);
    }
    const std::int64_t common = std::gcd(top, bottom) * sign_of(bottom);
    return {top / common, bottom / common};
}

Word small_power(std::int64_t base, std::int64_t exponent) {
    if (base == 1 || base == -1) {
        return Word::integer(exponent % 2 == 0 ? 1 : base);
    }
    std::int64_t result = 1;
    for (std::int64_t rest = exponent; rest != 0; rest /= 2) {
        if ((rest % 2 != 0 && __builtin_mul_overflow(result, base, &result)) ||
            (rest / 2 != 0 && __builtin_mul_overflow(base, base, &base))) {
            return too_wide;
        }
    }
    return exponent < 0 ? fraction(1, result) : Word::integer(result);
}

Word small_binomial(std::int64_t n, std::int64_t k) {
    if (n < 0) {
        return too_wide;
    }
    if (k < 0 || k > n) {
        return Word::integer(0);
    }
    std::int64_t result = 1;
    for (std::int64_t i = 0; i < std::min(k, n - k); ++i) {
        if (__builtin_mul_overflow(result, n - i, &result)) {
            return too_wide;
        }
        result /= i + 1;
    }
    return Word::integer(result);
}

[[gnu::always_inline]] inline Word on_integers(Op op, std::int64_t a, std::int64_t b) {
    std::int64_t result = 0;
    switch (op) {
        case Op::add:
            return __builtin_add_overflow(a, b, &result) ? too_wide : Word::integer(result);
        case Op::subtract:
            return __builtin_sub_overflow(a, b, &result) ? too_wide : Word::integer(result);
        case Op::multiply:
            return __builtin_mul_overflow(a, b, &result) ? too_wide : Word::integer(result);
        case Op::divide:
            return fraction(a, b);
        case Op::floor_divide:
        case Op::modulo:
            if (b == 0 || a == INT64_MIN) {
                return too_wide;
            }
            return Word::integer(op == Op::modulo ? floor_mod(a, b) : floor_div(a, b));
        case Op::power:
            return small_power(a, b);
        case Op::binomial:
            return small_binomial(a, b);
        case Op::gcd:
            return a == INT64_MIN || b == INT64_MIN ? too_wide : Word::integer(std::gcd(a, b));
        case Op::lcm:
            return too_wide;
        case Op::bit_and:
            return Word::integer(a & b);
        case Op::min:
            return Word::integer(std::min(a, b));
        case Op::max:
            return Word::integer(std::max(a, b));
        default:
            return Word::integer(static_cast<int>(satisfies(op, sign_of(a, b))));
    }
}

Word on_fractions(Op op, Word a, Word b) {
    // Over a common denominator, most operations are those of the numerators.
    std::int64_t x = 0;
    std::int64_t y = 0;
    std::int64_t bottom = 0;
    if (__builtin_mul_overflow(a.top, b.bottom, &x) ||
        __builtin_mul_overflow(b.top, a.bottom, &y) ||
        __builtin_mul_overflow(a.bottom, b.bottom, &bottom)) {
        return too_wide;
    }
    switch (op) {
        case Op::multiply:
            return __builtin_mul_overflow(a.top, b.top, &x) ? too_wide : fraction(x, bottom);
        case Op::add:
        case Op::subtract:
        case Op::modulo:
        case Op::min:
        case Op::max: {
            const Word top = on_integers(op, x, y);
            return top.is_integer() ? fraction(top.top, bottom) : top;
        }
        case Op::power:
        case Op::binomial:
        case Op::bit_and:
        case Op::gcd:
        case Op::lcm:
            return too_wide;
        default:
            return on_integers(op, x, y);
    }
}

Word on_fraction(Op op, Word a) {
    if (a.top == INT64_MIN) {
        return too_wide;
    }
    switch (op) {
        case Op::negate:
            return {-a.top, a.bottom};
        case Op::abs:
            return {a.top < 0 ? -a.top : a.top, a.bottom};
        case Op::floor:
            return Word::integer(floor_div(a.top, a.bottom));
        case Op::ceil:
            return Word::integer(-floor_div(-a.top, a.bottom));
        case Op::round: {
            const Word raised = on_fractions(Op::add, a, {1, 2});
            return raised.is_wide() ? raised : on_fraction(Op::floor, raised);
        }
        case Op::sign:
            return Word::integer(sign_of(a.top));
        case Op::logical_not:
            return Word::integer(static_cast<int>(a.top == 0));
        default:
            return too_wide;
    }
}

/// `ask(machine)`, and again with more bits for as long as a doubt about a real calls for them.
template <typename Ask>
auto with_enough_bits(const Program::Code& code, Point point, const Ask& ask)
    -> decltype(ask(std::declval<Machine&>())) {
    long wanted = 0;
    try {
        Machine machine(code, point);
        auto result = ask(machine);
        wanted = machine.wanted_bits();
        if (wanted == 0 || wanted <= WorkingPrecision::bits()) {
            return result;
        }
    } catch (const Imprecise& refusal) {
        wanted = refusal.wanted_bits;
        if (wanted <= WorkingPrecision::bits()) {
            throw;
        }
    }
    const WorkingPrecision raised(wanted);
    return with_enough_bits(code, point, ask);
}

}  // namespace

Machine::Machine(const Program::Code& code, Point point)
    : code_(code), instructions_(code.instructions.data()), point_(point) {
    if (point.size() != code.variable_count) {
        throw InputError("a point must give each variable of its formula one value");
    }
    std::copy(point.begin(), point.end(), slots_.begin());
}

Word Machine::keep(Scalar number) {
    if (const auto* exact = std::get_if<Rational>(&number)) {
        const auto* top = mpq_numref(exact->backend().data());
        const auto* bottom = mpq_denref(exact->backend().data());
        if (mpz_fits_slong_p(top) != 0 && mpz_fits_slong_p(bottom) != 0) {
            return {mpz_get_si(top), mpz_get_si(bottom)};
        }
    }
    stack_.push_back(std::move(number));
    return Word::wide();
}

Word Machine::keep(const Value& value) {
    if (const auto small = value.to_int64()) {
        return Word::integer(*small);
    }
    if (!value.is_defined()) {
        return Word::gap(Gap::function);
    }
    return keep(value.is_real() ? Scalar(Real::measured(value)) : Scalar(value.to_rational()));
}

Scalar Machine::take(Word word) {
    if (!word.is_wide()) {
        Rational exact;
        mpq_set_si(exact.backend().data(), word.top, static_cast<unsigned long>(word.bottom));
        return exact;
    }
    Scalar number = std::move(stack_.back());
    stack_.pop_back();
    return number;
}

Word Machine::discard(Word word, Word result) {
    if (word.is_wide()) {
        stack_.pop_back();
    }
    return result;
}

Word Machine::evaluate(Id id) {
    const Instruction& instruction = instructions_[id];
    if (instruction.op == Op::variable) {
        return Word::integer(slots_[instruction.value]);
    }
    if (instruction.op == Op::number && instruction.a == 0) {
        return Word::integer(instruction.value);
    }
    if (instruction.memory < 0) {
        return execute(instruction);
    }
    const bool is_known = (known_ >> instruction.memory & 1U) != 0;
    return is_known && !memories_[instruction.memory].is_wide() ? memories_[instruction.memory]
                                                                : remembered(instruction);
}

Word Machine::remembered(const Instruction& instruction) {
    const int memory = static_cast<unsigned char>(instruction.memory);
    for (const auto& entry : wide_memories_) {
        if (entry.first == memory) {
            return keep(entry.second);
        }
    }
    const std::int64_t doubts = arithmetic_.doubts;
    const Word result = execute(instruction);
    if (arithmetic_.doubts != doubts) {
        return result;  // each use must meet the doubt for itself
    }
    memories_[memory] = result;
    known_ |= std::uint64_t{1} << memory;
    if (result.is_wide()) {
        wide_memories_.emplace_back(memory, stack_.back());
    }
    return result;
}

Word Machine::execute(const Instruction& instruction) {
    const Op op = instruction.op;
    if (op >= Op::add && op <= Op::greater_equal) {
        const Word a = evaluate(instruction.a);
        if (a.is_gap()) {
            return a;
        }
        const Word b = evaluate(instruction.b);
        if (a.is_integer() && b.is_integer()) {
            const Word result = on_integers(op, a.top, b.top);
            return result.is_wide() ? wide_binary(op, a, b) : result;
        }
        return b.is_gap() ? discard(a, b) : binary(op, a, b);
    }
    switch (op) {
        case Op::number:
        case Op::pi:
            return constant(instruction);
        case Op::logical_and:
        case Op::logical_or: {
            const Word a = test(instruction.a);
            return a.is_gap() || (a.top != 0) == (op == Op::logical_or) ? a : test(instruction.b);
        }
        case Op::choose: {
            const Word a = test(instruction.a);
            return a.is_gap() ? a : evaluate(a.top != 0 ? instruction.b : instruction.c);
        }
        case Op::sum:
        case Op::product:
            return repeat(instruction);
        case Op::sum_over:
        case Op::product_over:
        case Op::min_over:
        case Op::max_over:
            return instruction.first_column < 0 ? repeat(instruction) : graph_sum(instruction);
        case Op::own:
            return Word::integer(own_);
        case Op::near:
            return labelled_near(instruction.a);
        case Op::undefined:
            return Word::gap(Gap::function);
        case Op::coefficient:
            return coefficient(instruction);
        case Op::quantity:
        case Op::function:
            return call(instruction);
        default:
            return unary(op, evaluate(instruction.a));
    }
}

Word Machine::constant(const Instruction& instruction) {
    return keep(instruction.op == Op::pi ? Scalar(Real::pi())
                                         : Scalar(code_.numbers[instruction.value]));
}

/// 1, 0 or a gap.
Word Machine::test(Id id) {
    const Word word = evaluate(id);
    if (word.is_wide()) {
        return unary(Op::abs, unary(Op::sign, word));
    }
    return word.is_gap() ? word : Word::integer(static_cast<int>(word.top != 0));
}

/// An integer of 64 bits, or a gap.
Word Machine::whole(Id id) {
    const Word word = evaluate(id);
    if (!word.is_wide()) {
        return word.bottom > 1 ? Word::gap(Gap::outside_domain) : word;
    }
    const auto integer = arithmetic_.integer(take(word));
    if (!integer) {
        return Word::gap(Gap::outside_domain);
    }
    if (const auto small = Value(*integer).to_int64()) {
        return Word::integer(*small);
    }
    throw LimitError(
        "an argument, an index or a limit of a sum is too large: it must be under 2^63 in size");
}

Word Machine::unary(Op op, Word a) {
    if (a.is_gap()) {
        return a;
    }
    const Word result = a.is_wide() ? too_wide : on_fraction(op, a);
    return result.is_wide() ? wide_unary(op, a) : result;
}

Word Machine::wide_unary(Op op, Word a) {
    auto result = arithmetic_.apply(op, take(a));
    return result ? keep(std::move(*result)) : Word::gap(Gap::outside_domain);
}

Word Machine::binary(Op op, Word a, Word b) {
    Word result = too_wide;
    if (a.is_integer() && b.is_integer()) {
        result = on_integers(op, a.top, b.top);
    } else if (!a.is_wide() && !b.is_wide()) {
        arithmetic_.steps += small_fraction_steps;
        result = on_fractions(op, a, b);
    }
    return result.is_wide() ? wide_binary(op, a, b) : result;
}

Word Machine::wide_binary(Op op, Word a, Word b) {
    const Scalar right = take(b);
    if (auto result = arithmetic_.apply(op, take(a), right)) {
        return keep(std::move(*result));
    }
    const bool divides = op == Op::divide || op == Op::floor_divide || op == Op::modulo;
    return Word::gap(divides ? Gap::division_by_zero : Gap::outside_domain);
}

/// A gap if one of them is no integer.
Word Machine::read_arguments(const Instruction& instruction, Arguments& arguments) {
    for (std::uint32_t i = 0; i < instruction.b; ++i) {
        const Word argument = whole(code_.arguments[instruction.a + i]);
        if (argument.is_gap()) {
            const bool is_fraction = static_cast<Gap>(argument.top) == Gap::outside_domain;
            return is_fraction ? Word::gap(Gap::function) : argument;
        }
        arguments.at(i) = argument.top;
    }
    return Word::integer(0);
}

Word Machine::call(const Instruction& instruction) {
    Arguments arguments;
    if (const Word read = read_arguments(instruction, arguments); read.is_gap()) {
        return read;
    }
    return keep(code_.callees[instruction.value].value({arguments.data(), instruction.b}, point_));
}

Word Machine::labelled_near(Id label) {
    const Word word = whole(label);
    if (word.is_gap()) {
        return word;
    }
    return Word::integer(word.top >= 0 && word.top < std::ssize(near_) ? near_[word.top] : 0);
}

/// An `and` or an `or`. Either side settles it for certain, whatever doubt there is of the other.
Word Machine::judge_both(const Instruction& instruction, bool wanted, Trial& trial) {
    const auto settles = [&instruction](Word side) {
        return !side.is_gap() && (side.top != 0) == (instruction.op == Op::logical_or);
    };
    const std::int64_t before = arithmetic_.doubts;
    const Word a = judge(instruction.a, wanted, trial);
    const std::int64_t between = arithmetic_.doubts;
    if (a.is_gap() || (settles(a) && between == before)) {
        return a;
    }
    const Word b = judge(instruction.b, wanted, trial);
    if (settles(b) && arithmetic_.doubts == between) {
        arithmetic_.doubts = before;
    }
    return settles(a) ? a : b;
}

/// Like test, but notes the sides of each comparison that comes out other than `wanted`.
Word Machine::judge(Id id, bool wanted, Trial& trial) {
    const Instruction& instruction = instructions_[id];
    const Op op = instruction.op;
    if (op == Op::logical_not) {
        return unary(op, judge(instruction.a, !wanted, trial));
    }
    if (op == Op::logical_and || op == Op::logical_or) {
        return judge_both(instruction, wanted, trial);
    }
    if (op == Op::choose) {
        const Word a = test(instruction.a);
        return a.is_gap() ? a : judge(a.top != 0 ? instruction.b : instruction.c, wanted, trial);
    }
    if (op < Op::equal || op > Op::greater_equal) {
        return test(id);
    }
    const Word a = evaluate(instruction.a);
    const Word b = a.is_gap() ? a : evaluate(instruction.b);
    if (b.is_gap()) {
        return discard(a, b);
    }
    if (a.is_integer() && b.is_integer()) {
        const bool result = satisfies(op, sign_of(a.top, b.top));
        if (result != wanted) {
            trial.left = a.top;
            trial.right = b.top;
        }
        return Word::integer(static_cast<int>(result));
    }
    const Scalar right = take(b);
    const Scalar left = take(a);
    const Word result = keep(*arithmetic_.apply(op, left, right));
    if ((result.top != 0) != wanted) {
        trial.left = to_value(left);
        trial.right = to_value(right);
    }
    return result;
}

Value Machine::value(Gap* gap) {
    const Word word = evaluate(code_.root);
    if (gap != nullptr) {
        *gap = word.is_gap() ? static_cast<Gap>(word.top) : Gap::none;
    }
    if (word.is_gap() || word.is_integer()) {
        return word.is_gap() ? Value() : Value(word.top);
    }
    const Scalar number = take(word);
    if (const auto* real = std::get_if<Real>(&number); real != nullptr && !real->is_measured()) {
        arithmetic_.sign(number);  // one that is written as 0 may only be close to it
    }
    Value result = to_value(number);
    if (!result.is_defined()) {
        throw LimitError(
            "the value is a real number whose size is outside 1e-308 to 1e308; take its logarithm");
    }
    return result;
}

std::optional<bool> Machine::truth() {
    const Word word = test(code_.root);
    return word.is_gap() ? std::nullopt : std::optional(word.top != 0);
}

Trial Machine::trial() {
    Trial result;
    const Word word = judge(code_.root, true, result);
    result.within_tolerance = used_tolerance();
    result.undecided = used_tolerance() && (word.is_gap() || word.top == 0);
    if (!word.is_gap() && !result.undecided) {
        result.truth = word.top != 0;
    }
    return result;
}

Program::Program(const Expr& formula, const std::vector<std::string>& variables, const Linker& link,
                 const Control& control)
    : code_(std::make_shared<const Code>(formula, variables, link, control)) {}

Value Program::value(Point point, Gap* gap, bool* rests_on_tolerance) const {
    return with_enough_bits(*code_, point, [&](Machine& machine) {
        Value result = machine.value(gap);
        if (rests_on_tolerance != nullptr) {
            *rests_on_tolerance = machine.used_tolerance();
        }
        return result;
    });
}

std::optional<Value> Program::certain_value(Point point) const {
    bool is_doubtful = false;
    const Value result = value(point, nullptr, &is_doubtful);
    return is_doubtful ? std::nullopt : std::optional(result);
}

std::optional<bool> Program::truth(Point point, int own, std::span<const int> near) const {
    return with_enough_bits(*code_, point, [&](Machine& machine) {
        machine.set_labels(own, near);
        return machine.truth();
    });
}

std::optional<bool> Program::truth(Point point) const {
    return with_enough_bits(*code_, point, std::mem_fn(&Machine::truth));
}
Trial Program::trial(Point point) const {
    return with_enough_bits(*code_, point, std::mem_fn(&Machine::trial));
}
Cost Program::effort(Point point, double enough) const {
    return with_enough_bits(*code_, point,
                            [enough](Machine& machine) { return machine.effort(enough); });
}

Value constant_value(const Expr& formula) {
    if (formula->op == Op::number) {
        return formula->number;
    }
    if (contains(formula, Op::quantity) || contains(formula, Op::function) ||
        contains(formula, Op::own) || contains(formula, Op::near) ||
        !free_variables(formula).empty()) {
        return {};
    }
    return Program(formula, {}).certain_value({}).value_or(Value());
}

}  // namespace knightgraph::detail
