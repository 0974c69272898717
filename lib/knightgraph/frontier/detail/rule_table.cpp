#include "knightgraph/frontier/detail/rule_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <boost/container_hash/hash.hpp>
#include <map>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::frontier {
namespace {

constexpr std::int64_t max_rule_labels = 256;
/// A case is an own label, a degree and the labels seen so far. So many take some seconds.
constexpr double max_rule_cases = 5e6;

using ClassList = std::vector<std::uint32_t>;

void require_rule_size(std::int64_t labels, std::uint32_t most_degree) {
    auto cases = static_cast<double>(labels);
    for (std::uint32_t degree = 1; degree <= most_degree; ++degree) {
        cases *= (static_cast<double>(labels) + 1 + degree) / degree;
    }
    if (labels > max_rule_labels || cases > max_rule_cases) {
        throw LimitError(fmt::format(
            "a rule is limited to {} labels and {:.0f} cases, and {} labels on squares with {} "
            "moves make {:.3g}; use fewer labels, or a piece with fewer moves",
            max_rule_labels, max_rule_cases, labels, most_degree, cases));
    }
}

/// The multisets of labels of one size, each as the `near` of a rule.
struct Neighbourhoods {
    std::vector<std::vector<int>> near;
    ClassList grown{};             ///< at `index * labels + label`: the index among the next size
    std::vector<bool> verdicts{};  ///< at `index * labels + own`
};

std::vector<Neighbourhoods> judge_neighbourhoods(const LocalRule& rule, std::uint32_t labels,
                                                 std::uint32_t most_degree,
                                                 const Control& control) {
    std::vector<Neighbourhoods> sizes(most_degree + 1);
    sizes[0].near.emplace_back(labels);
    for (std::uint32_t size = 0; size <= most_degree; ++size) {
        std::map<std::vector<int>, std::uint32_t> indices;
        for (std::vector<int> near : sizes[size].near) {
            control.check();
            for (std::uint32_t label = 0; label < labels; ++label) {
                sizes[size].verdicts.push_back(rule.holds(static_cast<int>(label), near));
                if (size < most_degree) {
                    ++near[label];
                    const auto [entry, is_new] = indices.try_emplace(near, indices.size());
                    if (is_new) {
                        sizes[size + 1].near.push_back(near);
                    }
                    sizes[size].grown.push_back(entry->second);
                    --near[label];
                }
            }
        }
    }
    return sizes;
}

/// At `a * labels + b`.
std::vector<bool> find_clashes(const std::vector<Neighbourhoods>& sizes, std::uint32_t labels) {
    std::vector<bool> tolerates(labels * labels);
    for (const Neighbourhoods& size : sizes) {
        for (std::size_t entry = 0; entry < size.verdicts.size(); ++entry) {
            for (std::uint32_t label = 0; size.verdicts[entry] && label < labels; ++label) {
                if (size.near[entry / labels][label] > 0) {
                    tolerates[entry % labels * labels + label] = true;
                }
            }
        }
    }
    std::vector<bool> clashes(tolerates.size());
    for (std::size_t pair = 0; pair < clashes.size(); ++pair) {
        clashes[pair] = !tolerates[pair] || !tolerates[pair % labels * labels + pair / labels];
    }
    return clashes;
}

/// Makes every verdict on a clash false. Returns, at `own * labels + label`, the label that a
/// placed vertex reads for a neighbour's: one that does not clash, where there is one.
ClassList settle_clashes(std::vector<Neighbourhoods>& sizes, const std::vector<bool>& clashes,
                         std::uint32_t labels) {
    for (Neighbourhoods& size : sizes) {
        for (std::size_t entry = 0; entry < size.verdicts.size(); ++entry) {
            for (std::uint32_t label = 0; size.verdicts[entry] && label < labels; ++label) {
                size.verdicts[entry] = size.near[entry / labels][label] == 0 ||
                                       !clashes[entry % labels * labels + label];
            }
        }
    }
    ClassList read_as;
    for (auto row = clashes.begin(); row != clashes.end(); row += labels) {
        const auto harmless = static_cast<std::uint32_t>(std::find(row, row + labels, false) - row);
        for (std::uint32_t label = 0; label < labels; ++label) {
            read_as.push_back(row[label] && harmless < labels ? harmless : label);
        }
    }
    return read_as;
}

/// Numbers histories by their rows of next classes, so that equal rows are one class.
class Classes {
public:
    std::uint32_t of(const ClassList& row) {
        const auto is_dead = [](std::uint32_t next) { return next == RuleTable::dead; };
        return std::ranges::all_of(row, is_dead)
                   ? RuleTable::dead
                   : numbers_.try_emplace(row, numbers_.size()).first->second;
    }

    /// The transitions that stand in every row from place `first` on.
    RuleTable::Transitions transitions(std::uint32_t first, std::uint32_t labels) const {
        const auto classes = std::max(static_cast<std::uint32_t>(numbers_.size()), 1U);
        ClassList next(classes * labels, RuleTable::dead);
        for (const auto& [row, number] : numbers_) {
            for (std::uint32_t label = 0; label < labels; ++label) {
                next[label * classes + number] = row[first + label];
            }
        }
        return {classes, std::move(next)};
    }

private:
    std::map<ClassList, std::uint32_t> numbers_;
};

std::vector<RuleTable::Level> minimise(const std::vector<Neighbourhoods>& sizes,
                                       std::uint32_t degree, const ClassList& read_as,
                                       std::uint32_t labels, const Control& control) {
    std::vector<RuleTable::Level> levels;
    ClassList waiting_below;  // by neighbourhood
    ClassList placed_below;   // by neighbourhood and own label
    ClassList placed_row(labels);
    ClassList waiting_row(2 * labels);  // on each own label, then on each neighbour's
    for (std::uint32_t unseen = 0; unseen <= degree; ++unseen) {
        control.check();
        const Neighbourhoods& seen = sizes[degree - unseen];
        Classes waiting_classes;
        Classes placed_classes;
        ClassList waiting;
        ClassList placed;
        for (std::size_t at = 0; at < seen.verdicts.size(); at += labels) {
            for (std::uint32_t own = 0; own < labels; ++own) {
                for (std::uint32_t label = 0; label < labels; ++label) {
                    if (unseen == 0) {
                        placed_row[label] = seen.verdicts[at + own] ? 0 : RuleTable::dead;
                    } else {
                        const std::uint32_t grown = seen.grown[at + read_as[own * labels + label]];
                        placed_row[label] = placed_below[grown * labels + own];
                    }
                }
                placed.push_back(placed_classes.of(placed_row));
                waiting_row[own] = placed.back();
            }
            for (std::uint32_t label = 0; label < labels; ++label) {
                waiting_row[labels + label] =
                    unseen == 0 ? RuleTable::dead : waiting_below[seen.grown[at + label]];
            }
            waiting.push_back(waiting_classes.of(waiting_row));
        }
        levels.push_back({waiting_classes.transitions(labels, labels),
                          waiting_classes.transitions(0, labels),
                          placed_classes.transitions(0, labels)});
        waiting_below = std::move(waiting);
        placed_below = std::move(placed);
    }
    return levels;
}

}  // namespace

RuleTable::RuleTable(const LocalRule& rule, std::int64_t labels, std::uint32_t most_degree,
                     const Control& control)
    : labels_(static_cast<std::uint32_t>(labels)) {
    require_rule_size(labels, most_degree);
    auto sizes = judge_neighbourhoods(rule, labels_, most_degree, control);
    for (const Neighbourhoods& size : sizes) {
        for (std::size_t entry = 0; entry < size.verdicts.size(); ++entry) {
            const bool holds = size.verdicts[entry];
            const std::size_t own = entry % labels_;
            ignores_own_ = ignores_own_ && holds == size.verdicts[entry - own];
            is_colouring_ = is_colouring_ && holds == (size.near[entry / labels_][own] == 0);
        }
        boost::hash_combine(fingerprint_, std::hash<std::vector<bool>>()(size.verdicts));
    }
    // Such a rule is run on the double cover, where no vertex both has a label and reads others.
    const auto clashes =
        ignores_own_ ? std::vector<bool>(labels_ * labels_) : find_clashes(sizes, labels_);
    const ClassList read_as = settle_clashes(sizes, clashes, labels_);
    for (std::uint32_t degree = 0; degree <= most_degree; ++degree) {
        levels_.push_back(minimise(sizes, degree, read_as, labels_, control));
        for (const Level& level : levels_.back()) {
            most_waiting_ = std::max(most_waiting_, level.waiting.classes);
            most_placed_ = std::max(most_placed_, level.placed.classes);
        }
    }
}

const RuleTable::Level& RuleTable::level(std::uint32_t degree, std::uint32_t unseen) const {
    if (degree >= levels_.size()) {
        throw InputError(fmt::format(
            "the family was made for degrees up to {}, and the graph has one of {}; raise it",
            levels_.size() - 1, degree));
    }
    return levels_[degree][unseen];
}

}  // namespace knightgraph::frontier
