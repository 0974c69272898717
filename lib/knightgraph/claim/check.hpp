// Checks a claim against the graphs, case by case. A check is evidence for its range, not a proof.
//
//     const auto result = check("edges(n,n) = 4(n-1)(n-2)", {{"n", 1, 100}});
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/claim/range.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph {

enum class CheckVerdict {
    holds,      ///< in every case of the range in which it is defined
    fails,      ///< in at least one case
    undecided,  ///< none fails, but some case is undecided, or none is in the domain and defined
};

struct Counterexample {
    std::vector<std::int64_t> point;  ///< the variables, in the order of CheckResult::ranges
    Value left;                       ///< the two sides of the comparison that failed
    Value right;
};

struct CheckResult {
    std::string claim;  ///< as it was understood
    CheckVerdict verdict = CheckVerdict::undecided;
    std::vector<Range> ranges;    ///< those given, then those chosen
    std::uint64_t cases = 0;      ///< in the domain, defined and decided, failures included
    std::uint64_t failures = 0;   ///< cases in which the claim is false
    std::uint64_t undefined = 0;  ///< in the domain, but with no value
    /// Those nearest the origin, the nearest first.
    std::vector<Counterexample> counterexamples;
    std::optional<std::vector<std::int64_t>> first_undefined;
    /// A bound such as `m,n >= 2` that leaves out every failure and keeps a good part of the range;
    /// empty if none does.
    std::string holds_from;
    /// Whether some case took two real numbers as equal because they are close.
    bool used_tolerance = false;
    /// The cases that seem false, but only within the errors of their reals, or in which a search
    /// gave up. They are never among the failures: a counterexample is certain.
    std::uint64_t undecided = 0;
    std::optional<std::vector<std::int64_t>> first_undecided{};

    bool holds() const { return verdict == CheckVerdict::holds; }
    /// `m=1, n=2`.
    std::string describe(const std::vector<std::int64_t>& point) const;
};

/// Who receives the counterexamples.
struct CounterexampleOptions {
    /// How many CheckResult keeps.
    std::size_t keep = 5;
    /// Given every one, in the order of the ranges, on the calling thread.
    std::function<void(const Counterexample&)> each{};
};

/// A variable with no range gets one of about a second's work, chosen from cost estimates. Values
/// come from the graph, never from a closed form, and do not depend on the number of threads.
/// Throws InputError for text that cannot be read or ranges with no case, and LimitError for work
/// past the limits.
CheckResult check(std::string_view claim, const std::vector<Range>& ranges = {},
                  const FormulaOptions& options = {},
                  const CounterexampleOptions& counterexamples = {});

/// `holds`, `false` or `undecided`.
std::string to_string(CheckVerdict verdict);

}  // namespace knightgraph
