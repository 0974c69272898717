// A formula compiled for evaluation at many points. It knows no graph: functions are handed to it.
//
// Variables are read by slot. Fractions of 64-bit integers are computed in registers, with no
// allocation; anything else moves to exact big numbers or, failing those, to intervals of reals.
#pragma once

#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/formula/syntax.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::detail {

/// The values of the variables, in the order in which they were declared.
using Point = std::span<const std::int64_t>;

/// A real that a function returns is trusted to this much, times max(1, |value|).
inline constexpr double real_tolerance = 1e-9;

/// Why a formula has no value.
enum class Gap { none, function, division_by_zero, outside_domain };

/// An estimate of one evaluation. A step is about a nanosecond of one core.
struct Effort {
    double steps = 0;
    double bytes = 0;
    double shared_steps = 0;  ///< work that a cache shares among the points of a range
};

/// What an Op::quantity or an Op::function stands for. Both members may be called from any thread.
struct Callee {
    std::function<Value(Point arguments, Point point)> value;
    std::function<Effort(Point arguments, Point point)> effort;
};
using Linker = std::function<Callee(const Node& call)>;

/// A condition at one point, with the two sides of the comparison that settled it.
struct Trial {
    std::optional<bool> truth;  ///< empty where it is undefined
    Value left;                 ///< the sides are given only where it is false
    Value right;
    bool within_tolerance = false;  ///< whether two reals were taken as equal for being close
};

/// Copies share their code. Every method is thread-safe, and throws LimitError for a number or a
/// sum that is too large.
class Program {
public:
    /// Throws InputError for a free variable that is not listed, or a call with no `link`.
    Program(const Expr& formula, const std::vector<std::string>& variables, const Linker& link = {},
            const Control& control = {});

    Value value(Point point, Gap* gap = nullptr) const;
    /// Empty if the value rests on a real that was rounded within the tolerance.
    std::optional<Value> certain_value(Point point) const;
    /// Empty where the formula is undefined.
    std::optional<bool> truth(Point point) const;
    Trial trial(Point point) const;
    /// Calls no function's `value`.
    Effort effort(Point point) const;

    struct Code;

private:
    std::shared_ptr<const Code> code_;
};

/// The value of a formula with no variables and no calls, if it is certain; else undefined.
Value constant_value(const Expr& formula);

}  // namespace knightgraph::detail
