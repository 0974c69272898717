// The files of data/embedded/, compiled in so that an installed program needs no data folder.
#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace knightgraph::detail {

/// `name` is relative to data/embedded/. Throws FileError if there is no such file.
std::string_view embedded_file(std::string_view name);

/// The names that start with `prefix`, sorted.
std::vector<std::string> embedded_names(std::string_view prefix);

}  // namespace knightgraph::detail
