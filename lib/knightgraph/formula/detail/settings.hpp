// What follows `with`: names, and values that are words, formulas or both.
#pragma once

#include <string_view>
#include <vector>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/source.hpp"

namespace knightgraph::detail {

Setting read_setting(std::string_view name, const Source& source, Span value, const Scope& scope);

/// `name = value, name = value`.
std::vector<Setting> read_settings(const Source& source, Span span, const Scope& scope);

}  // namespace knightgraph::detail
