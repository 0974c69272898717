// A compiled formula: an array of instructions in which equal subformulas are one entry.
#pragma once

#include <cstdint>
#include <string>
#include <vector>

#include "knightgraph/formula/program.hpp"

namespace knightgraph::detail {

inline constexpr std::size_t max_variables = 32;
inline constexpr std::size_t max_nested_sums = 8;
/// For the variables and for all that sums bind: the bits of Instruction::slots.
inline constexpr std::size_t max_slots = 64;
inline constexpr std::size_t max_remembered = 64;

struct Instruction {
    Op op = Op::number;
    /// Where its value is kept during one evaluation, if it is needed more than once; else -1.
    std::int8_t memory = -1;
    /// Whether it has no call and no sum in it, so that an estimate may simply evaluate it.
    bool is_light = true;
    bool has_inner_sum = false;
    /// The operands. A call has `b` of them, listed in Code::arguments from `a`, and so has a sum
    /// over the graph, whose term is `c`. A number too large for `value` has a = 1.
    std::uint32_t a = 0;
    std::uint32_t b = 0;
    std::uint32_t c = 0;
    /// A number, or its index in Code::numbers; the slot of a variable or of the one that is bound;
    /// an index in Code::callees.
    std::int64_t value = 0;
    int first_column = -1;    ///< of a sum over the graph, the slot; else -1
    std::uint64_t slots = 0;  ///< a bit for each variable that it reads
    double size = 1;          ///< the instructions under it, a remembered one counted as one
};

struct Program::Code {
    Code(const Expr& formula, const std::vector<std::string>& variables, const Linker& link,
         Control run_control);

    std::vector<Instruction> instructions;
    std::vector<std::uint32_t> arguments;
    std::vector<Rational> numbers;
    std::vector<Callee> callees;
    std::uint32_t root = 0;
    std::size_t variable_count = 0;  ///< their slots come first, then those of sums by depth
    Control control;
};

}  // namespace knightgraph::detail
