// Compares a formula with a user's program, which is run once: it reads a case a line, the
// variables parted by spaces, and prints an answer a line.
#pragma once

#include <chrono>
#include <string>
#include <vector>

#include "knightgraph/claim/check.hpp"
#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

/// For complete_ranges: some thousands of cases, since the program may be far slower than we are.
inline constexpr double default_program_steps = 2e6;

/// The words of a command, parted by spaces outside quotes; nothing else is special. The name of a
/// file is one word, whatever it holds.
std::vector<std::string> command_words(const std::string& command);

struct UserProgram {
    std::vector<std::string> words;        ///< its name, then its arguments
    std::vector<std::string> environment;  ///< `NAME=value`
    /// The longest wait for one answer.
    std::chrono::duration<double> timeout{10};
};

struct ProgramComparison {
    /// The left side is the formula, and the right side the program.
    CheckResult result;
    /// What went wrong with the program after its last answer; empty if nothing did.
    std::string remark;
};

/// `formula` is from parse_qualified, and `ranges` from complete_ranges. A line has the variables
/// in the order of variables_of. Cases in which the formula is undefined are not asked. Throws
/// InputError, naming the case, unless the program gives one number for each case.
ProgramComparison compare(const Claim& formula, const std::vector<Range>& ranges,
                          const UserProgram& program, const Environment& environment,
                          const CounterexampleOptions& counterexamples = {});

}  // namespace knightgraph::detail
