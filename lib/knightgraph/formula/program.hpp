// A formula compiled for evaluation at many points. It knows no graph: functions are handed to it.
//
// Variables are read by slot. Fractions of 64-bit integers are computed in registers, with no
// allocation; anything else moves to exact big numbers or, failing those, to intervals of reals.
#pragma once

#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/formula/syntax.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/cost.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

/// The values of the variables, in the order in which they were declared.
using Point = std::span<const std::int64_t>;

/// A function's real that states no error is trusted to this much, times max(1, |value|).
inline constexpr double real_tolerance = 1e-9;

/// Why a formula has no value.
enum class Gap { none, function, division_by_zero, outside_domain, empty_range };

struct Summands;

/// What an Op::quantity, an Op::function or a sum over the graph stands for. Its members may be
/// called from any thread. A call that has a rule gets further arguments: see RuleFormula.
struct Callee {
    std::function<Value(Point arguments, Point point)> value;
    std::function<Cost(Point arguments, Point point)> effort;
    std::shared_ptr<const Summands> summands{};  ///< of a sum over the graph, in place of those two
};
using Linker = std::function<Callee(const Node& call)>;

/// A condition at one point, with the two sides of the comparison that settled it.
struct Trial {
    std::optional<bool> truth;  ///< empty where it is undefined or undecided; false is certain
    Value left;                 ///< the sides are given only where it is false or undecided
    Value right;
    bool within_tolerance = false;  ///< whether the outcome rests on close reals taken as equal
    bool undecided = false;         ///< whether it rests on that, and is not true
};

/// Copies share their code. Every method is thread-safe, and throws LimitError for a number or a
/// sum that is too large.
class Program {
public:
    /// Throws InputError for a free variable that is not listed, or a call with no `link`.
    Program(const Expr& formula, const std::vector<std::string>& variables, const Linker& link = {},
            const Control& control = {});

    /// `rests_on_tolerance` learns whether close reals were taken as equal on the way.
    Value value(Point point, Gap* gap = nullptr, bool* rests_on_tolerance = nullptr) const;
    /// Empty if the value rests on a real that was rounded within the tolerance.
    std::optional<Value> certain_value(Point point) const;
    /// Empty where the formula is undefined.
    std::optional<bool> truth(Point point) const;
    Trial trial(Point point) const;
    /// The truth of the body of an Op::rule, where near[c] counts the neighbours labelled c.
    std::optional<bool> truth(Point point, int own, std::span<const int> near) const;
    /// Calls no function's `value`. Once past `enough` steps, it may stop and call them infinite.
    Cost effort(Point point, double enough = HUGE_VAL) const;

    struct Code;

private:
    std::shared_ptr<const Code> code_;
};

/// The value of a formula with no variables and no calls, if it is certain; else undefined.
Value constant_value(const Expr& formula);

}  // namespace knightgraph::detail
