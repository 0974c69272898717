// Sums, products and extremes; and estimates, which sample a sum at its ends and its middle.
#include <fmt/format.h>

#include <algorithm>
#include <functional>
#include <numeric>

#include "knightgraph/formula/detail/machine.hpp"
#include "knightgraph/formula/summands.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr double steps_per_instruction = 4;
/// The guesses where an argument or a limit is itself the value of a quantity.
constexpr double unforeseen_call_steps = 1e6;
constexpr std::int64_t unforeseen_terms = 30;

double count_of(std::int64_t first, std::int64_t last) {
    const auto gap = static_cast<std::uint64_t>(last) - static_cast<std::uint64_t>(first);
    return last < first ? 0 : static_cast<double>(gap) + 1;
}

void require_terms(double terms) {
    if (terms > max_terms) {
        throw LimitError(fmt::format(
            "the sums and products have about {:.1e} terms, and the limit is {:.0e}; shorten them",
            terms, max_terms));
    }
}

/// The operation that joins the terms of a sum or an aggregate.
Op joint_of(Op op) {
    if (op == Op::min_over || op == Op::max_over) {
        return op == Op::min_over ? Op::min : Op::max;
    }
    return op == Op::sum || op == Op::sum_over ? Op::add : Op::multiply;
}

Word total_of_none(Op joint) {
    if (joint == Op::min || joint == Op::max) {
        return Word::gap(Gap::empty_range);
    }
    return Word::integer(joint == Op::add ? 0 : 1);
}

bool is_empty_range(Word word) {
    return word.is_gap() && static_cast<Gap>(word.top) == Gap::empty_range;
}

/// Refuses a running total whose length doubles as its terms do, and so is bound to pass the limit,
/// long before the slow steps that would get it there.
class GrowthWatch {
public:
    void see(double bits, double terms, double all_terms) {
        if (bits > slow_bits && earlier_bits_ > 0 && bits > nearly_twice * earlier_bits_) {
            require_magnitude(bits * all_terms / terms);
        }
        earlier_bits_ = bits;
    }

private:
    static constexpr double slow_bits = 20'000;
    static constexpr double nearly_twice = 1.8;

    double earlier_bits_ = 0;
};

}  // namespace

/// A gap if a limit is no integer. Counts the terms against the limit.
Word Machine::read_limits(const Instruction& instruction, std::int64_t& first, std::int64_t& last) {
    const Word from = whole(instruction.b);
    const Word to = from.is_gap() ? from : whole(instruction.c);
    if (!to.is_gap()) {
        first = from.top;
        last = to.top;
        terms_ += count_of(first, last);
        require_terms(terms_);
    }
    return to;
}

/// Joins a term to the total, `times` times unless that is null. False once the total is undefined.
bool Machine::accumulate(Op op, Word& total, Id term, const Value* times) {
    const Op joint = joint_of(op);
    const bool is_extreme = joint == Op::min || joint == Op::max;
    Word word = evaluate(term);
    if (is_empty_range(word)) {
        const Instruction& inner = instructions_[term];
        const bool is_filter = inner.op == Op::choose && instructions_[inner.c].op == op;
        if (is_extreme && (inner.op == op || is_filter)) {
            return true;
        }
        word = Word::gap(Gap::function);
    }
    if (word.is_gap()) {
        total = discard(total, word);
        return false;
    }
    if (times != nullptr && !is_extreme) {
        word = binary(joint == Op::add ? Op::multiply : Op::power, word, keep(*times));
    }
    total = is_empty_range(total) ? word : binary(joint, total, word);
    return true;
}

Word Machine::graph_sum(const Instruction& instruction) {
    if (!in_sum_) {
        require_terms(estimate_call(instruction).terms);
    }
    Arguments inputs;
    if (const Word read = read_arguments(instruction, inputs); read.is_gap()) {
        return read;
    }
    const bool was_in_sum = std::exchange(in_sum_, true);
    Word total = total_of_none(joint_of(instruction.op));
    const auto visit = [&](Point row, const Value& times) {
        require_terms(++terms_);
        if (static_cast<std::int64_t>(terms_) % 1024 == 0) {
            code_.control.check();
        }
        std::copy(row.begin(), row.end(), slots_.begin() + instruction.first_column);
        return accumulate(instruction.op, total, instruction.c, &times);
    };
    const Summands& summands = *code_.callees[instruction.value].summands;
    const bool is_defined = summands.each({inputs.data(), instruction.b}, point_, std::ref(visit));
    in_sum_ = was_in_sum;
    return is_defined ? total : discard(total, Word::gap(Gap::function));
}

Word Machine::repeat(const Instruction& instruction) {
    if (instruction.has_inner_sum && !in_sum_) {
        require_terms(estimate_sum(instruction).terms);
    }
    std::int64_t first = 0;
    std::int64_t last = 0;
    if (const Word limits = read_limits(instruction, first, last); limits.is_gap()) {
        return limits;
    }
    const bool was_in_sum = std::exchange(in_sum_, true);
    const auto count = static_cast<std::int64_t>(count_of(first, last));
    Word total = total_of_none(joint_of(instruction.op));
    GrowthWatch watch;
    for (std::int64_t done = 0; done < count; ++done) {
        if (total.is_wide() && done >= 1024 && (done & (done - 1)) == 0) {
            watch.see(bits_of(stack_.back()), static_cast<double>(done),
                      static_cast<double>(count));
        }
        if (done % 1024 == 0) {
            const bool is_whole_task = !was_in_sum && point_.empty() && done > 0;
            is_whole_task ? code_.control.report("summing", done, count) : code_.control.check();
        }
        slots_[instruction.value] = first + done;
        if (!accumulate(instruction.op, total, instruction.a, nullptr)) {
            break;
        }
    }
    in_sum_ = was_in_sum;
    return total;
}

void Machine::Estimate::add(const Estimate& other, double times) {
    effort.steps += times * other.effort.steps;
    effort.bytes = std::max(effort.bytes, other.effort.bytes);
    effort.shared_steps = std::max(effort.shared_steps, other.effort.shared_steps);
    terms += times * other.terms;
}

Cost Machine::effort(double enough) {
    enough_steps_ = enough;
    estimates_calls_ = true;
    return estimate(code_.root).effort;
}

/// The value of an instruction, if it is an integer that takes no call or sum to find.
std::optional<std::int64_t> Machine::foresee(Id id) {
    if (!instructions_[id].is_light) {
        return std::nullopt;
    }
    const Word word = whole(id);
    return word.is_gap() ? std::nullopt : std::optional(word.top);
}

Machine::Estimate Machine::estimate(Id id) {
    const Instruction& instruction = instructions_[id];
    Estimate total;
    if (instruction.is_light) {
        const double before = arithmetic_.steps;
        if (estimates_calls_) {
            discard(evaluate(id), {});
        }
        total.effort.steps = steps_per_instruction * instruction.size + arithmetic_.steps - before;
        return total;
    }
    if (instruction.memory >= 0 && estimates_calls_) {
        const std::uint64_t bit = std::uint64_t{1} << instruction.memory;
        if ((std::exchange(estimated_, estimated_ | bit) & bit) != 0) {
            return total;
        }
    }
    total.effort.steps = 2 * steps_per_instruction;
    switch (instruction.op) {
        case Op::quantity:
        case Op::function:
            return estimate_call(instruction);
        case Op::sum:
        case Op::product:
            return estimate_sum(instruction);
        case Op::sum_over:
        case Op::product_over:
        case Op::min_over:
        case Op::max_over:
            return instruction.first_column < 0 ? estimate_sum(instruction)
                                                : estimate_call(instruction);
        case Op::coefficient:
            total.effort.steps = unforeseen_call_steps;
            return total;
        case Op::choose:
        case Op::logical_and:
        case Op::logical_or:
            return estimate_branches(instruction);
        default:
            total.add(estimate(instruction.a));
            if (total.effort.steps > enough_steps_) {
                return {{HUGE_VAL}};
            }
            if (instruction.op >= Op::add) {
                total.add(estimate(instruction.b));
            }
            return total;
    }
}

/// A branch that is foreseen not to be taken costs nothing.
Machine::Estimate Machine::estimate_branches(const Instruction& instruction) {
    Estimate total = estimate(instruction.a);
    bool if_true = true;
    bool if_false = true;
    if (instructions_[instruction.a].is_light) {
        const Word condition = test(instruction.a);
        if_true = !condition.is_gap() && condition.top != 0;
        if_false = !condition.is_gap() && condition.top == 0;
    }
    if (instruction.op == Op::logical_or ? if_false : if_true) {
        total.add(estimate(instruction.b));
    }
    if (instruction.op == Op::choose && if_false) {
        total.add(estimate(instruction.c));
    }
    return total;
}

Machine::Estimate Machine::estimate_call(const Instruction& instruction) {
    Estimate total;
    Arguments arguments{};
    const Callee& callee = code_.callees[instruction.value];
    bool is_foreseen = estimates_calls_ || callee.summands;
    bool is_defined = true;
    for (std::uint32_t i = 0; i < instruction.b; ++i) {
        const Id id = code_.arguments[instruction.a + i];
        total.add(estimate(id));
        is_foreseen = is_foreseen && instructions_[id].is_light;
        const auto argument = is_foreseen ? foresee(id) : 0;
        is_defined = is_defined && argument;
        arguments.at(i) = argument.value_or(0);
    }
    if (!is_foreseen) {
        total.effort.steps += unforeseen_call_steps;
    } else if (is_defined && callee.summands) {
        const auto table = callee.summands->forecast({arguments.data(), instruction.b}, point_);
        total.add({table.cost, table.rows});
        if (table.rows > 0) {
            std::ranges::copy(table.sample, slots_.begin() + instruction.first_column);
            total.add(estimate(instruction.c), table.rows);
        }
    } else if (is_defined) {
        total.add({callee.effort({arguments.data(), instruction.b}, point_)});
    }
    return total;
}

Machine::Estimate Machine::estimate_sum(const Instruction& instruction) {
    Estimate total = estimate(instruction.b);
    total.add(estimate(instruction.c));
    const std::int64_t first = foresee(instruction.b).value_or(0);
    const std::int64_t last =
        foresee(instruction.c)
            .value_or(std::min(first, INT64_MAX - unforeseen_terms) + unforeseen_terms);
    const double count = count_of(first, last);
    if (count == 0) {
        return total;
    }
    total.terms += count;
    // What the terms share is paid for here, once, and left out of the samples.
    slots_[instruction.value] = first;
    const std::uint64_t before = estimated_;
    if (estimates_calls_ && !in_sum_) {
        in_sum_ = true;
        const Estimate with_shared = estimate(instruction.a);
        total.add(with_shared, estimated_ == before ? 0 : 1);
        in_sum_ = false;
    }
    const bool was_in_sum = std::exchange(in_sum_, true);
    const std::int64_t samples[] = {first, std::midpoint(first, last), last};
    for (int i = 0; i < 3; ++i) {  // Simpson's rule
        slots_[instruction.value] = samples[i];
        total.add(estimate(instruction.a), count * (i == 1 ? 4 : 1) / 6);
    }
    in_sum_ = was_in_sum;
    total.effort.steps += count * 2 * steps_per_instruction;
    if (estimates_calls_) {
        require_terms(total.terms);
    }
    return total;
}

}  // namespace knightgraph::detail
