// The fields of a dataset: each column's name, meaning, and a type that all of its cells have.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/dataset/sweep.hpp"

namespace knightgraph::detail {

/// The first line of the table, with its line end.
std::string header_line(const Sweep& sweep);

/// Rows as they are written, with the name of each board after its number; and one such line
/// without it, or nothing if it has another.
std::string with_board_names(const Sweep& sweep, std::string rows);
std::optional<std::string> without_board_name(const Sweep& sweep, std::string line);

/// The fields of the numbers, as the formulas alone suggest them; widen_fields must then see every
/// row, before add_name_field puts in that of the boards' names.
std::vector<Field> fields_of(const Sweep& sweep);

/// Widens the types to suit `rows`, which are whole lines of CSV.
void widen_fields(std::vector<Field>& fields, std::string_view rows);
void add_name_field(const Sweep& sweep, std::vector<Field>& fields);

}  // namespace knightgraph::detail
