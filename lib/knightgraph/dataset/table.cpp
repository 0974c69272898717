#include "knightgraph/dataset/table.hpp"

#include "knightgraph/dataset/rows.hpp"
#include "knightgraph/dataset/schedule.hpp"
#include "knightgraph/dataset/sweep.hpp"

namespace knightgraph {

std::vector<std::string> table_columns(const std::vector<std::string>& formulas,
                                       const std::vector<Range>& ranges) {
    std::vector<std::string> names;
    names.reserve(ranges.size() + formulas.size());
    for (const Range& range : ranges) {
        names.push_back(range.variable);
    }
    for (const std::string& formula : formulas) {
        names.push_back(detail::split_label(formula).name);
    }
    return names;
}

void table(const std::vector<std::string>& formulas, const std::vector<Range>& ranges,
           const std::function<void(std::span<const Value>)>& row, const FormulaOptions& options) {
    std::uint64_t ignored = 0;
    table(formulas, ranges, row, options, ignored);
}

void table(const std::vector<std::string>& formulas, const std::vector<Range>& ranges,
           const std::function<void(std::span<const Value>)>& row, const FormulaOptions& options,
           std::uint64_t& resting_on_tolerance) {
    detail::Doubts doubts;
    const detail::Sweep sweep({.formulas = formulas, .ranges = ranges, .options = options});
    detail::Schedule schedule(sweep, detail::Delivery::in_order, [&](const detail::Block& block) {
        detail::read_rows(doubts.take(block.text, ranges.size()), row);
    });
    detail::compute_rows(sweep, detail::RowForm::lossless, schedule);
    schedule.rethrow();
    resting_on_tolerance = doubts.count();
}

}  // namespace knightgraph
