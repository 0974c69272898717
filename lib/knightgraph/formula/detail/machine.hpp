// One evaluation of compiled code, by recursion over its instructions.
//
// A result is two words, and so stays in registers: a fraction in lowest terms, a gap, or the mark
// that the number is on top of the machine's stack of wide numbers. Whoever receives that mark pops
// the number. A machine that meets only small fractions allocates nothing.
#pragma once

#include <array>
#include <cmath>
#include <cstdint>
#include <optional>
#include <span>
#include <utility>
#include <vector>

#include "knightgraph/formula/detail/code.hpp"
#include "knightgraph/formula/detail/scalar.hpp"

namespace knightgraph::detail {

/// The terms of all the sums and products of one evaluation.
inline constexpr double max_terms = 1e9;

struct Word {
    std::int64_t top;
    std::int64_t bottom;  ///< positive in a fraction

    static constexpr Word integer(std::int64_t value) { return {value, 1}; }
    static constexpr Word gap(Gap why) { return {static_cast<std::int64_t>(why), 0}; }
    static constexpr Word wide() { return {0, -1}; }
    bool is_integer() const { return bottom == 1; }
    bool is_gap() const { return bottom == 0; }
    bool is_wide() const { return bottom < 0; }
};

class Machine {
public:
    Machine(const Program::Code& code, Point point);

    /// Gives `own` and `near` their values.
    void set_labels(int own, std::span<const int> near) {
        own_ = own;
        near_ = near;
    }

    Value value(Gap* gap);
    std::optional<bool> truth();
    Trial trial();
    bool used_tolerance() const { return arithmetic_.doubts > 0; }
    long wanted_bits() const { return arithmetic_.wanted_bits; }
    Cost effort(double enough);

private:
    using Id = std::uint32_t;
    using Arguments = std::array<std::int64_t, max_arguments>;
    struct Estimate {
        Cost effort{};
        double terms = 0;

        void add(const Estimate& other, double times = 1);
    };

    // Wide numbers (machine.cpp).
    Word keep(Scalar number);
    Word keep(const Value& value);
    Scalar take(Word word);
    [[gnu::noinline]] Word discard(Word word, Word result);

    // Evaluation (machine.cpp).
    Word evaluate(Id id);
    Word remembered(const Instruction& instruction);
    Word execute(const Instruction& instruction);
    [[gnu::noinline]] Word constant(const Instruction& instruction);
    Word test(Id id);
    Word whole(Id id);
    Word unary(Op op, Word a);
    Word binary(Op op, Word a, Word b);
    [[gnu::noinline]] Word wide_unary(Op op, Word a);
    [[gnu::noinline]] Word wide_binary(Op op, Word a, Word b);
    Word read_arguments(const Instruction& instruction, Arguments& arguments);
    [[gnu::noinline]] Word call(const Instruction& instruction);
    Word labelled_near(Id label);
    Word judge(Id id, bool wanted, Trial& trial);
    Word judge_both(const Instruction& instruction, bool wanted, Trial& trial);

    // Coefficients (machine_series.cpp).
    template <typename Ring>
    class SeriesBuilder;
    Word coefficient(const Instruction& instruction);

    // Sums and estimates (machine_sums.cpp).
    Word repeat(const Instruction& instruction);
    [[gnu::noinline]] Word graph_sum(const Instruction& instruction);
    bool accumulate(Op op, Word& total, Id term, const Value* times);
    Word read_limits(const Instruction& instruction, std::int64_t& first, std::int64_t& last);
    Estimate estimate(Id id);
    Estimate estimate_branches(const Instruction& instruction);
    Estimate estimate_call(const Instruction& instruction);
    Estimate estimate_sum(const Instruction& instruction);
    std::optional<std::int64_t> foresee(Id id);

    const Program::Code& code_;
    const Instruction* instructions_;
    Point point_;
    int own_ = 0;
    std::span<const int> near_;
    // These two are left unset, for speed: an entry is written before it is read.
    std::array<std::int64_t, max_slots> slots_;
    std::array<Word, max_remembered> memories_;
    std::uint64_t known_ = 0;  // a bit for each memory
    std::vector<std::pair<int, Scalar>> wide_memories_;
    std::vector<Scalar> stack_;
    Arithmetic arithmetic_;
    double terms_ = 0;
    std::uint64_t estimated_ = 0;  // a bit for each memory whose cost is counted
    double enough_steps_ = HUGE_VAL;
    bool in_sum_ = false;
    bool estimates_calls_ = false;  // or else an estimate only counts terms
};

}  // namespace knightgraph::detail
