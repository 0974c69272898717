// A function on a region, as a list of cases: disjoint regions that together make up the whole.
//
// Every step of a proof turns one case into cases that partition it, and never drops a point. What
// a step cannot handle becomes an unknown case, which stands in the way of `proved`.
#pragma once

#include <cstddef>
#include <functional>
#include <string>
#include <vector>

#include "knightgraph/proof/region.hpp"

namespace knightgraph::detail::proof {

inline constexpr std::size_t max_proof_cases = 100'000;
inline constexpr std::size_t few_values = 256;

enum class Status { known, undefined, unknown };

struct Case {
    Region region;
    /// Where the function is known it is value / divisor, and the divisor is positive.
    Polynomial value{};
    Polynomial divisor = 1;
    Status status = Status::known;
    std::string reason{};  ///< why it is unknown

    /// For a case of a condition, which is the constant 1 or 0.
    bool is_true() const { return !value.is_zero(); }
};

using Cases = std::vector<Case>;
using Step = std::function<Cases(const Case&)>;

Cases known(const Region& region, Polynomial value, Polynomial divisor = 1);
Cases undefined(const Region& region);
Cases unknown(const Region& region, std::string reason);

/// Throws LimitError past max_proof_cases.
void append(Cases& cases, Cases more);
/// Replaces each known case by what `step` makes of it.
Cases then(Cases cases, const Step& step);
/// Replaces each unknown case by what `step` makes of it.
Cases otherwise(Cases cases, const Step& step);
/// Replaces each known case of a condition by what `yes` or `no` makes of it.
Cases branch(Cases condition, const Step& yes, const Step& no);
/// The step that gives this value.
Step giving(Polynomial value, Polynomial divisor = 1);

using Operands = std::vector<Case>;
/// Finds `count` operands from left to right, each on the regions that the ones before it leave,
/// and passes each combination of their known cases to `use`.
Cases combine(const Region& region, std::size_t count,
              const std::function<Cases(std::size_t, const Region&)>& operand,
              const std::function<Cases(const Region&, const Operands&)>& use);

/// One case for the whole region if the cases, which must partition it, all say the same.
Cases merged(Cases cases, const Region& region);

/// Cases in which the polynomial is constant, if it spans at most so many values; if not, one
/// unknown case.
Cases pinned(const Polynomial& polynomial, const Region& region, const std::string& reason,
             std::size_t most = few_values);

}  // namespace knightgraph::detail::proof
