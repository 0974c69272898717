// The terms of a sum over the graph, as a table: each row gives values to the variables of one
// formula, and says how many terms are like that. Whoever knows the graph makes the table, as short
// as it can, and Program does the arithmetic.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <vector>

#include "knightgraph/formula/program.hpp"

namespace knightgraph::detail {

/// The functions may be called from any thread.
struct Summands {
    /// Takes a row, which stands for `times` terms. Returns whether it wants more.
    using Visit = std::function<bool(Point row, const Value& times)>;

    struct Forecast {
        Cost cost{};  ///< of making the table
        double rows = 0;
        std::vector<std::int64_t> sample{};  ///< a row such as the table might have
    };

    /// The term, in `columns` and the variables around the sum.
    Expr term;
    std::vector<std::string> columns{};
    /// What the table depends on: integers, in the variables around the sum.
    std::vector<Expr> inputs{};

    /// Visits the rows. Returns false if the range is undefined.
    std::function<bool(Point inputs, Point point, const Visit&)> each{};
    std::function<Forecast(Point inputs, Point point)> forecast{};
};

}  // namespace knightgraph::detail
