// Optima take the products of a transfer matrix with (min, +).
//
// Suppose that p columns raise the least cost of each state by a gain of its own. After k more such
// periods, if they go on so, each cost is a line in k. What the next p columns make of those lines
// is a least of lines, and so is concave in k. If it meets, at k = 0, the line that is least for
// large k, it is that line for every k >= 0. So one pass over lines proves the period for ever.
#include <algorithm>
#include <compare>
#include <set>

#include "knightgraph/proof/detail/automaton.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr std::size_t max_kept_costs = 40'000'000;
constexpr std::size_t max_columns_tried = 1000;
constexpr std::int64_t unreached = INT64_MAX;

/// cost + k * gain, ordered as for large k.
struct CostLine {
    std::int64_t gain = unreached;
    std::int64_t cost = unreached;

    friend auto operator<=>(const CostLine&, const CostLine&) = default;
};

using Costs = std::vector<std::int64_t>;
using CostLines = std::vector<CostLine>;

class OptimaSearch {
public:
    /// A term costs `sign` times its size.
    OptimaSearch(const frontier::TransferMatrix& matrix, int sign)
        : matrix_(matrix), sign_(sign), states_(std::max<std::size_t>(matrix.states, 1)) {
        lines_ = cheapest({{0, 0}}, matrix.start);
    }

    std::size_t columns() const { return costs_.size(); }
    bool is_exhausted() const {
        return columns() >= max_columns_tried || columns() * states_ >= max_kept_costs;
    }
    /// For each length so far; `unreached` if there is no set.
    const Costs& optima() const { return optima_; }

    void add_column() {
        Costs& costs = costs_.emplace_back(states_);
        std::ranges::transform(lines_, costs.begin(), &CostLine::cost);
        optima_.push_back(cheapest(lines_, matrix_.finish)[0].cost);
        lines_ = cheapest(lines_, matrix_.steps);
    }

    /// The gains that the states have had in each of the last two periods; empty if those differ.
    std::optional<CostLines> last_gains(std::size_t period) const {
        const Costs& early = costs_[columns() - 1 - 2 * period];
        const Costs& middle = costs_[columns() - 1 - period];
        const Costs& late = costs_.back();
        CostLines lines;
        for (std::size_t state = 0; state < states_; ++state) {
            const bool is_reached =
                std::max({early[state], middle[state], late[state]}) < unreached;
            if (is_reached ? late[state] - middle[state] != middle[state] - early[state]
                           : middle[state] != unreached || late[state] != unreached) {
                return std::nullopt;
            }
            lines.push_back(is_reached ? CostLine{late[state] - middle[state], middle[state]}
                                       : CostLine());
        }
        return lines;
    }

    /// The optimum of each length in the last period as a line, if those gains go on for ever.
    std::optional<CostLines> lasting_optima(const CostLines& gains, std::size_t period) const {
        CostLines lines = gains;
        CostLines results;
        for (std::size_t column = columns() - 1 - period; column + 1 < columns(); ++column) {
            results.push_back(cheapest(lines, matrix_.finish)[0]);
            if (results.back().cost != optima_[column]) {
                return std::nullopt;
            }
            lines = cheapest(lines, matrix_.steps);
        }
        for (std::size_t state = 0; state < states_; ++state) {
            if (lines[state] != CostLine{gains[state].gain, costs_.back()[state]}) {
                return std::nullopt;
            }
        }
        return results;
    }

private:
    CostLines cheapest(const CostLines& before,
                       const std::vector<frontier::TransferMatrix::Term>& terms) const {
        CostLines after(states_);
        for (const auto& term : terms) {
            if (const CostLine& line = before[term.from]; line.cost != unreached) {
                after[term.to] =
                    std::min(after[term.to], {line.gain, line.cost + sign_ * term.size});
            }
        }
        return after;
    }

    const frontier::TransferMatrix& matrix_;
    int sign_;
    std::size_t states_;
    CostLines lines_;  // of the next column, all with the gain 0
    std::vector<Costs> costs_;
    Costs optima_;
};

/// `several` unless all the states that are reached gain alike.
std::string common_gain(const CostLines& gains, int sign) {
    std::set<std::int64_t> distinct;
    for (const CostLine& line : gains) {
        distinct.insert(line.gain);
    }
    distinct.erase(unreached);
    return distinct.size() > 1 ? "several"
                               : std::to_string(distinct.empty() ? 0 : sign * *distinct.begin());
}

}  // namespace

void derive_optima(const frontier::TransferMatrix& matrix, frontier::Goal goal,
                   const ValueOfOptimum& value_of, const Control& control, Derivation& step) {
    const int sign = goal == frontier::Goal::least ? 1 : -1;
    OptimaSearch search(matrix, sign);
    while (!search.is_exhausted()) {
        search.add_column();
        for (std::size_t period = 1; 2 * period < search.columns(); ++period) {
            control.check();
            const auto gains = search.last_gains(period);
            const auto lines = gains ? search.lasting_optima(*gains, period) : std::nullopt;
            if (!gains || !lines) {
                continue;
            }
            const std::size_t transient = search.columns() - 1 - period;
            Costs costs(search.optima().begin(), search.optima().end() - 1);
            for (const CostLine& line : *lines) {
                costs.push_back(line.cost == unreached ? unreached : line.cost + line.gain);
            }
            std::vector<Rational> terms;
            for (const std::int64_t cost : costs) {
                terms.emplace_back(
                    value_of(cost == unreached ? std::nullopt : std::optional(sign * cost)));
            }
            step.value = eventually(matrix.least_length, terms, transient, period);
            step.tables = {
                {"the matrix",
                 {"least length", "states", "columns before it repeats", "period", "gain"},
                 {{std::to_string(matrix.least_length), std::to_string(matrix.states),
                   std::to_string(transient), std::to_string(period), common_gain(*gains, sign)}}}};
            return;
        }
    }
    throw LimitError("the optima of its transfer matrix were not found to repeat");
}

}  // namespace knightgraph::detail::proof
