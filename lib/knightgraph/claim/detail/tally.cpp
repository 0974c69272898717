#include "knightgraph/claim/detail/tally.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <utility>

namespace knightgraph::detail {
namespace {

std::uint64_t magnitude_of(std::int64_t value) {
    const auto bits = static_cast<std::uint64_t>(value);
    return value < 0 ? 0 - bits : bits;
}

std::pair<std::uint64_t, double> norms(Point point) {
    std::pair<std::uint64_t, double> result{0, 0};
    for (const std::int64_t value : point) {
        result.first = std::max(result.first, magnitude_of(value));
        result.second += static_cast<double>(magnitude_of(value));
    }
    return result;
}

/// By the largest absolute value, then their sum, then variable by variable, positive first.
bool is_nearer(Point a, Point b) {
    if (const auto order = norms(a) <=> norms(b); order != 0) {
        return order < 0;
    }
    return std::lexicographical_compare(
        a.begin(), a.end(), b.begin(), b.end(), [](std::int64_t x, std::int64_t y) {
            return std::pair(x < 0, magnitude_of(x)) < std::pair(y < 0, magnitude_of(y));
        });
}

void lower(std::vector<std::int64_t>& least, Point point) {
    for (std::size_t i = 0; i < point.size(); ++i) {
        least[i] = std::min(least[i], point[i]);
    }
}

bool comes_first(const Counterexample& a, const Counterexample& b) {
    return is_nearer(a.point, b.point);
}

}  // namespace

void Tally::Reach::add(Point point) {
    std::int64_t least = INT64_MAX;
    for (std::size_t i = 0; i < point.size(); ++i) {
        each[i] = std::max(each[i], point[i]);
        least = std::min(least, point[i]);
        magnitude = std::max(magnitude, magnitude_of(point[i]));
    }
    all = std::max(all, least);
}

void Tally::Reach::merge(const Reach& other) {
    for (std::size_t i = 0; i < each.size(); ++i) {
        each[i] = std::max(each[i], other.each[i]);
    }
    all = std::max(all, other.all);
    magnitude = std::max(magnitude, other.magnitude);
}

Tally::Tally(std::size_t variables, std::size_t keep)
    : keep_(keep),
      least_(variables, INT64_MAX),
      failing_{std::vector<std::int64_t>(variables, INT64_MIN)},
      passing_(failing_) {}

void Tally::add(Point point, const Trial& trial) {
    if (!trial.truth) {
        if ((trial.undecided ? undecided_ : undefined_)++ == 0) {
            (trial.undecided ? first_undecided_ : first_undefined_)
                .emplace(point.begin(), point.end());
        }
        return;
    }
    ++cases_;
    lower(least_, point);
    used_tolerance_ = used_tolerance_ || trial.within_tolerance;
    if (*trial.truth) {
        passing_.add(point);
        return;
    }
    ++failures_;
    failing_.add(point);
    offer(point, trial.left, trial.right);
}

void Tally::offer(Point point, const Value& left, const Value& right) {
    if (nearest_.size() == keep_) {
        if (keep_ == 0 || !is_nearer(point, nearest_.front().point)) {
            return;
        }
        std::pop_heap(nearest_.begin(), nearest_.end(), comes_first);
    } else {
        nearest_.emplace_back();
    }
    nearest_.back().point.assign(point.begin(), point.end());
    nearest_.back().left = left;
    nearest_.back().right = right;
    std::push_heap(nearest_.begin(), nearest_.end(), comes_first);
}

void Tally::merge(const Tally& later) {
    if (!first_undefined_) {
        first_undefined_ = later.first_undefined_;
    }
    if (!first_undecided_) {
        first_undecided_ = later.first_undecided_;
    }
    undecided_ += later.undecided_;
    cases_ += later.cases_;
    failures_ += later.failures_;
    undefined_ += later.undefined_;
    used_tolerance_ = used_tolerance_ || later.used_tolerance_;
    lower(least_, later.least_);
    failing_.merge(later.failing_);
    passing_.merge(later.passing_);
    for (const auto& each : later.nearest_) {
        offer(each.point, each.left, each.right);
    }
}

/// Any failure is left out by a bound near the end of the range, which says nothing. So a bound
/// must keep a quarter of the values of a lone variable, or half of those of one among several.
std::string Tally::holds_from(const std::vector<Range>& ranges) const {
    std::vector<std::string> names;
    names.reserve(ranges.size());
    for (const auto& range : ranges) {
        names.push_back(range.variable);
    }
    const auto keeps_enough = [&names](auto least, auto last_failing, auto last_passing) {
        const Integer kept = Integer(last_passing) - last_failing;
        return kept > 0 && kept * (names.size() == 1 ? 4 : 2) >= Integer(last_passing) - least + 1;
    };
    const std::int64_t least = *std::min_element(least_.begin(), least_.end());
    if (least < 0 && keeps_enough(0, failing_.magnitude, passing_.magnitude)) {
        const std::string sizes = fmt::format("abs({})", fmt::join(names, "), abs("));
        return fmt::format("{} >= {}", names.size() == 1 ? sizes : "max(" + sizes + ")",
                           failing_.magnitude + 1);
    }
    std::optional<std::size_t> best;
    for (std::size_t i = 0; i < names.size(); ++i) {
        if (keeps_enough(least_[i], failing_.each[i], passing_.each[i]) &&
            (!best || failing_.each[i] < failing_.each[*best])) {
            best = i;
        }
    }
    // One variable is the weaker condition, unless a much lower bound on all of them will do.
    if (keeps_enough(least, failing_.all, passing_.all) &&
        (!best || (failing_.all >= 0 && failing_.all < failing_.each[*best] / 2))) {
        return fmt::format("{} >= {}", fmt::join(names, ","), failing_.all + 1);
    }
    return best ? fmt::format("{} >= {}", names[*best], failing_.each[*best] + 1) : "";
}

void Tally::conclude(CheckResult& result) const {
    result.cases = cases_;
    result.failures = failures_;
    result.undefined = undefined_;
    result.first_undefined = first_undefined_;
    result.undecided = undecided_;
    result.first_undecided = first_undecided_;
    result.used_tolerance = used_tolerance_;
    result.counterexamples = nearest_;
    std::sort_heap(result.counterexamples.begin(), result.counterexamples.end(), comes_first);
    result.verdict = cases_ > 0 && undecided_ == 0 ? CheckVerdict::holds : CheckVerdict::undecided;
    if (failures_ > 0) {
        result.verdict = CheckVerdict::fails;
        result.holds_from = failures_ < cases_ && undecided_ == 0 ? holds_from(result.ranges) : "";
    }
}

}  // namespace knightgraph::detail
