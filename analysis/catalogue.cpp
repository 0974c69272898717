#include "catalogue.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <map>

#include "knightgraph/io/embedded.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

using namespace knightgraph;

/// The rows of a file of data/published/, each by the names of its columns.
std::vector<std::map<std::string, std::string>> published_rows(const std::string& name) {
    const auto records = detail::read_records(detail::embedded_file("published/" + name));
    std::vector<std::map<std::string, std::string>> rows(records.size() - 1);
    for (std::size_t row = 0; row < rows.size(); ++row) {
        for (std::size_t i = 0; i < records[row + 1].fields.size(); ++i) {
            rows[row][records[0].fields.at(i)] = records[row + 1].fields[i];
        }
    }
    return rows;
}

std::vector<PublishedSequence> read_catalogue() {
    std::map<std::string, PublishedSequence> found;
    for (const char* file : {"sequences.csv", "census.csv"}) {
        for (auto& row : published_rows(file)) {
            PublishedSequence& sequence = found[row["oeis"]];
            sequence = {row["oeis"], row["description"], row["author"],
                        detail::parse_int64(row["offset"]).value()};
            for (const std::string_view term : detail::split(row["terms"], ' ')) {
                sequence.terms.push_back(detail::parse_integer(term).value());
            }
        }
    }
    for (auto& row : published_rows("formulas.csv")) {
        PublishedSequence& sequence = found.at(row["oeis"]);
        sequence.formula = row["formula"];
        sequence.order = row["order"];
        sequence.undefined_as = detail::parse_int64(row["undefined_as"]);
    }
    std::vector<PublishedSequence> all;
    all.reserve(found.size());
    for (auto& entry : found) {
        all.push_back(std::move(entry.second));
    }
    return all;
}

detail::Evaluator compiled(const std::string& text, const detail::Environment& environment) {
    const detail::Claim parsed = detail::parse_qualified(text, environment.scope);
    return {parsed.relation, {"n", "k"}, environment.with(parsed.settings)};
}

}  // namespace

const std::vector<PublishedSequence>& catalogue() {
    static const std::vector<PublishedSequence> all = read_catalogue();
    return all;
}

const PublishedSequence& published_sequence(std::string_view name) {
    const std::string typed = detail::lower_case(detail::trim(name));
    const auto number = detail::parse_int64(typed.substr(typed.starts_with('a') ? 1 : 0));
    const auto found = std::ranges::find(catalogue(), fmt::format("A{:06}", number.value_or(0)),
                                         &PublishedSequence::oeis);
    if (found == catalogue().end()) {
        throw InputError(
            fmt::format("{} is not among the sequences kept here; `knight oeis` lists them",
                        detail::quote(name)));
    }
    return *found;
}

OwnTerms::OwnTerms(const PublishedSequence& sequence, const Control& control)
    : sequence_(sequence),
      environment_(FormulaOptions{.context = {.control = control}}),
      formula_(compiled(sequence.formula, environment_)) {
    start_row(sequence.offset);
}

void OwnTerms::start_row(std::int64_t n) {
    point_ = {n, sequence_.order == "antidiagonals" ? n : 0};
    if (!sequence_.order.empty() && sequence_.order != "antidiagonals") {
        const Range range = parse_ranges(sequence_.order).at(0);
        const auto end = [&](const Bound& bound) {
            return compiled(bound.formula, environment_).value(point_).to_int64().value();
        };
        last_k_ = end(range.last);
        point_[1] = end(range.first);
    }
}

Value OwnTerms::next() {
    const Value value = formula_.value(point_);
    const auto [n, k] = point_;
    if (sequence_.order == "antidiagonals") {
        point_ = k > sequence_.offset ? std::array{n + 1, k - 1} : std::array{k, n + 1};
    } else if (k < last_k_) {
        ++point_[1];
    } else {
        start_row(n + 1);
    }
    return value.is_defined() ? value : sequence_.undefined_as;
}

}  // namespace knight
