#include "knightgraph/dataset/summary.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// In the order of Summary::Statistic.
constexpr std::array<std::string_view, 4> statistic_names{"mean", "least", "greatest", "count"};

bool is_less(const Value& a, const Value& b) {
    return a.is_real() || b.is_real() ? a.to_double() < b.to_double()
                                      : a.to_rational() < b.to_rational();
}

}  // namespace

std::vector<std::string> Headings::all() const {
    std::vector<std::string> names = variables;
    names.insert(names.end(), values.begin(), values.end());
    return names;
}

void Summary::Totals::add(const Value& value) {
    if (value.is_real()) {
        real_sum += value.to_double();
        has_real = true;
    } else {
        exact_sum += value.to_rational();
    }
    if (count == 0 || is_less(value, least)) {
        least = value;
    }
    if (count == 0 || is_less(greatest, value)) {
        greatest = value;
    }
    ++count;
}

Value Summary::Totals::of(Statistic statistic) const {
    if (statistic == Statistic::count) {
        return count;
    }
    if (statistic != Statistic::mean || count == 0) {
        return statistic == Statistic::least ? least : greatest;
    }
    const Rational exact_part = exact_sum / Rational(count);
    return has_real ? Value::real(static_cast<double>(real_sum / static_cast<long double>(count)) +
                                  exact_part.convert_to<double>())
                    : Value(exact_part);
}

Summary::Summary(const Headings& table, const std::vector<std::string>& over,
                 const std::vector<std::string>& statistics)
    : first_value_(table.variables.size()) {
    for (const std::string& name : over) {
        if (std::ranges::count(table.variables, name) == 0) {
            throw InputError(
                fmt::format("{} is no variable of the table; summarise over one that has a range",
                            quote(name)));
        }
    }
    for (std::size_t i = 0; i < table.variables.size(); ++i) {
        if (std::ranges::count(over, table.variables[i]) == 0) {
            kept_.push_back(i);
            headings_.variables.push_back(table.variables[i]);
        }
    }
    for (const std::string& name : statistics) {
        const auto* const found = std::ranges::find(statistic_names, name);
        if (found == statistic_names.end()) {
            throw InputError(fmt::format("a summary cannot be {}; choose from {}", quote(name),
                                         fmt::join(statistic_names, ", ")));
        }
        statistics_.push_back(static_cast<Statistic>(found - statistic_names.begin()));
    }
    for (const std::string& column : table.values) {
        for (const std::string& name : statistics) {
            headings_.values.push_back(fmt::format("{}({})", name, column));
        }
    }
}

void Summary::add(std::span<const Value> row) {
    std::vector<std::int64_t> key;
    key.reserve(kept_.size());
    for (const std::size_t place : kept_) {
        key.push_back(row[place].to_int64().value_or(0));
    }
    const std::span<const Value> values = row.subspan(first_value_);
    std::vector<Totals>& totals = groups_.try_emplace(std::move(key), values.size()).first->second;
    if (groups_.size() > max_held_rows) {
        throw LimitError(
            fmt::format("a summary has at most {} rows; give shorter ranges", max_held_rows));
    }
    for (std::size_t i = 0; i < values.size(); ++i) {
        if (values[i].is_defined()) {
            totals[i].add(values[i]);
        } else {
            ++undefined_;
        }
    }
}

void Summary::each_row(const std::function<void(std::span<const Value>)>& row) const {
    for (const auto& [key, columns] : groups_) {
        std::vector<Value> values(key.begin(), key.end());
        for (const Totals& totals : columns) {
            for (const Statistic statistic : statistics_) {
                values.push_back(totals.of(statistic));
            }
        }
        row(values);
    }
}

}  // namespace knightgraph::detail
