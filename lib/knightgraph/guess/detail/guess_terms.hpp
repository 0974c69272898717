// The terms of a guess.
#pragma once

#include <array>
#include <cstdint>
#include <map>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/strip_terms.hpp"

namespace knightgraph::detail {

inline constexpr std::int64_t max_guess_terms = 2400;
inline constexpr std::int64_t max_guess_side = 200;
inline constexpr std::int64_t max_guess_index = 1'000'000'000'000'000;

/// The parts of a domain, which may be null, that have two variables; null if there is none.
Expr joining_conditions(const Expr& domain);

/// The values of a formula on a box of one or two variables that grows from a fixed corner.
/// With one variable, the box is one term wide.
class GuessTerms {
public:
    using Pair = std::array<std::int64_t, 2>;

    /// The environment is already `with(formula.settings)`.
    GuessTerms(const Claim& formula, const std::vector<Range>& ranges,
               const Environment& environment);

    const std::vector<std::string>& variables() const { return variables_; }
    Pair first() const { return first_; }
    Pair sides() const { return sides_; }
    std::vector<Range> ranges() const;
    /// The variables of a place in the box, counted from its corner.
    std::vector<std::int64_t> point(Pair place) const;
    const Value& at(Pair place) const { return values_.at(place); }
    /// Whether a point of two variables meets the joining conditions.
    bool is_in_domain(Pair at) const;
    /// Whether the formula is of finite boards, and none of those of the terms has an edge.
    bool is_edgeless() const;

    /// Grows each side that no range fixes to at most `longest`, while the estimated work on the
    /// whole box is within `steps`. Returns whether there are new terms.
    bool grow(std::int64_t longest, double steps);
    /// Whether it has one variable, which no range fixes.
    bool is_open_sequence() const { return fixed_ == Pair{0, 1} && variables_.size() == 1; }
    /// Grows such a sequence to `longest` terms, or until the source has no more.
    bool grow(std::int64_t longest, const StripTerms& source);

private:
    void start(const Claim& formula, const std::vector<Range>& ranges,
               const Environment& environment);
    Pair sides_at(std::int64_t length) const;
    Pair affordable_sides(std::int64_t longest, double steps) const;
    void compute(Pair sides);

    std::vector<std::string> variables_;
    Evaluator evaluator_;
    std::optional<Evaluator> domain_;
    std::vector<Evaluator> edges_;  // of each board of the formula
    Control control_;
    Pair first_{};
    Pair fixed_{0, 1};  // 0 where the side may grow
    Pair sides_{};
    std::map<Pair, Value> values_;
};

}  // namespace knightgraph::detail
