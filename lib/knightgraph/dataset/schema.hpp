// The fields of a dataset: each column's name, meaning, and a type that all of its cells have.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/dataset/sweep.hpp"

namespace knightgraph::detail {

/// The first line of the table, with its line end.
std::string header_line(const Sweep& sweep);

/// The fields as the formulas alone suggest them; widen_fields must then see every row.
std::vector<Field> fields_of(const Sweep& sweep);

/// Widens the types to suit `rows`, which are whole lines of CSV.
void widen_fields(std::vector<Field>& fields, std::string_view rows);

}  // namespace knightgraph::detail
