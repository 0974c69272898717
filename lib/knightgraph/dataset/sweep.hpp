// A table before it is computed: its cases, numbered from 0, and a compiled formula for each
// column.
#pragma once

#include <cstdint>
#include <functional>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/grid.hpp"

namespace knightgraph::detail {

/// All that decides the rows of a table.
struct Recipe {
    std::vector<std::string> formulas;
    std::vector<Range> ranges;
    FormulaOptions options{};
    /// A piece whose leaps are formulas, such as `a,b`. It overrides that of the context.
    std::string swept_piece{};
};

struct LabelledFormula {
    std::string name;  ///< the label, or else the formula, on one line
    std::string formula;
};

/// Takes `LABEL:` off the front of a formula.
LabelledFormula split_label(std::string_view text);

class Column {
public:
    Column(const Claim& formula, const std::vector<std::string>& variables,
           const Environment& environment);

    const Claim& formula() const { return formula_; }
    ResultKind result() const { return value_.result(); }
    /// Whether the point is in the formula's domain.
    bool covers(Point point) const { return !domain_ || domain_->truth(point).value_or(false); }
    Value value(Point point) const { return covers(point) ? value_.value(point) : Value(); }
    /// The cost of `value` on the graph, models aside.
    Cost cost(Point point) const { return covers(point) ? value_.cost(point) : Cost{}; }

private:
    Claim formula_;
    Evaluator value_;
    std::optional<Evaluator> domain_;
};

/// Thread-safe.
class Sweep {
public:
    enum class Use { all_rows, some_rows };

    /// Throws InputError for a recipe that cannot be read or that has no case. For all_rows it
    /// estimates a spread of cases, the last among them, and throws LimitError if one is too large.
    explicit Sweep(Recipe recipe, Use use = Use::all_rows);

    const Recipe& recipe() const { return recipe_; }
    const Control& control() const { return recipe_.options.context.control; }
    const Grid& grid() const { return grid_; }
    const std::vector<Column>& columns() const { return columns_; }
    /// Of the variables and the columns.
    std::vector<std::string> names() const;

    /// Fills `row` with the point and the value of each column. Errors name the case.
    void evaluate(Point point, std::vector<Value>& row) const;
    /// `m=1, n=2`.
    std::string describe(Point point) const;

    /// How many rows may be computed at once, by the control and by the memory that rows need.
    unsigned workers() const { return workers_; }

    /// Makes the rows under way, and all later ones, throw Stopped. The control's stop does too.
    void halt() const { halt_.request_stop(); }
    bool halted() const { return halt_.stop_requested(); }

private:
    Value value(const Column& column, Point point) const;
    unsigned plan_workers() const;

    Recipe recipe_;
    mutable std::stop_source halt_;
    std::stop_callback<std::function<void()>> on_stop_;
    Environment environment_;
    Grid grid_;
    std::vector<Column> columns_;
    unsigned workers_ = 1;
};

}  // namespace knightgraph::detail
