// Files that are read within a limit, and that are written whole or not at all.
#pragma once

#include <cstddef>
#include <filesystem>
#include <functional>
#include <iosfwd>
#include <string>

namespace knightgraph::detail {

inline constexpr std::size_t max_input_bytes = std::size_t{1} << 30;

/// A path for a one-line message.
std::string quote_path(const std::filesystem::path& path);

/// The bytes of a file. Throws FileError, or LimitError past `limit`.
std::string read_bytes(const std::filesystem::path& path, std::size_t limit = max_input_bytes);

/// A text file as decode_text gives it.
std::string read_text(const std::filesystem::path& path, std::size_t limit = max_input_bytes);

/// Lets `write` fill a temporary file beside `path`, syncs it, and renames it over `path`. On any
/// failure (FileError, or whatever `write` throws) `path` stays as it was. A device or a pipe is
/// written directly.
void write_file(const std::filesystem::path& path, const std::function<void(std::ostream&)>& write);

/// Removes the temporary file of every write_file under way, for a program that is about to end.
void abandon_writes();

/// Creates a folder and its parents, or throws FileError.
void make_directory(const std::filesystem::path& path);

}  // namespace knightgraph::detail
