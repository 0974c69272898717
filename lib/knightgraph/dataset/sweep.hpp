// A table before it is computed: its cases, numbered from 0, and a compiled formula for each
// column.
#pragma once

#include <cstdint>
#include <functional>
#include <map>
#include <memory>
#include <mutex>
#include <optional>
#include <span>
#include <stop_token>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/claim/grid.hpp"
#include "knightgraph/dataset/board_list.hpp"
#include "knightgraph/dataset/rows.hpp"
#include "knightgraph/dataset/summary.hpp"

namespace knightgraph::detail {

/// All that decides the rows of a table.
struct Recipe {
    std::vector<std::string> formulas;
    std::vector<Range> ranges;
    FormulaOptions options{};
    /// If there are any, a first variable counts them from 1, and each in turn is the given board.
    std::vector<NamedBoard> boards{};
};

inline constexpr std::string_view board_variable = "board";
/// The heading of the boards' names, which follow that variable when a table is written.
inline constexpr std::string_view board_name_column = "name";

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
    Value value(Point point, bool* rests_on_tolerance = nullptr) const {
        return covers(point) ? value_.value(point, nullptr, rests_on_tolerance) : Value();
    }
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
    /// Those of the recipe, after that of the boards if it has any.
    const std::vector<Range>& ranges() const { return ranges_; }
    const Environment& environment() const { return environment_; }
    /// With several boards, those of the first.
    const std::vector<Column>& columns() const { return *columns_; }
    /// Those that compute a point's row.
    std::shared_ptr<const std::vector<Column>> columns_at(Point point) const;
    Headings headings() const;

    /// Appends the line of a point: its variables and the value of each column. Errors name the
    /// case.
    void write_row(Point point, RowForm form, std::string& text) const;
    /// `m=1, n=2`.
    std::string describe(Point point) const;

    /// How many rows may be computed at once, by the control and by the memory that rows need.
    unsigned workers() const { return workers_; }

    /// Makes the rows under way, and all later ones, throw Stopped. The control's stop does too.
    void halt() const { halt_.request_stop(); }
    bool halted() const { return halt_.stop_requested(); }

private:
    Value value(const Column& column, Point point, bool* rests_on_tolerance = nullptr) const;
    unsigned plan_workers() const;

    Recipe recipe_;
    mutable std::stop_source halt_;
    std::stop_callback<std::function<void()>> on_stop_;
    std::vector<Range> ranges_;
    Environment environment_;
    Grid grid_;
    std::shared_ptr<const std::vector<Column>> columns_;
    // The columns of the boards that were last in use, since a board may have many rows.
    mutable std::mutex mutex_;
    mutable std::map<std::int64_t, std::shared_ptr<const std::vector<Column>>> recent_;
    unsigned workers_ = 1;
};

}  // namespace knightgraph::detail
