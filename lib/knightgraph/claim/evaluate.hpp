// The value of a formula, such as `wiener(8,8)` or `sum(sphere(k), k=0..10)`.
#pragma once

#include <cstddef>
#include <cstdint>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <string_view>
#include <utility>
#include <vector>

#include "knightgraph/quantity/context.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph {

/// A function of the calling program that formulas may call. It is undefined at a fraction.
struct Function {
    std::size_t arity = 1;
    /// Called from several threads at once, unless `context.control.threads` is 1. What it throws
    /// is passed on.
    std::function<Value(std::span<const std::int64_t> arguments)> call{};
};

/// What the names in a formula mean.
struct FormulaOptions {
    Context context{};
    /// Such as `T(k) = k(k+1)/2`. Each may use the functions and the definitions before it.
    std::vector<std::string> definitions{};
    std::map<std::string, Function> functions{};
    /// Settings as the program's options give them, which override the context and may use the
    /// variables: {"piece", "1,b"}, {"shape", "row < k"}, {"holes", "h"}, {"arithmetic", "c"}.
    std::vector<std::pair<std::string, std::string>> settings{};
};

/// Exact wherever the formula allows, and undefined where a quantity is. Throws InputError for text
/// that cannot be read, a variable with no value or a division by zero, and LimitError for work or
/// numbers past the limits.
Value evaluate(std::string_view formula, const FormulaOptions& options = {});

/// The same, and learns whether the value rests on the tolerance: whether two reals were taken as
/// equal for being within their errors, as `sign` and `floor` may have to.
Value evaluate(std::string_view formula, const FormulaOptions& options, bool& rests_on_tolerance);

}  // namespace knightgraph
