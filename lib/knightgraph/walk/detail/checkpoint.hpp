// A walk saved as bytes. docs/walks.md gives the format.
//
// Tiles are stored as runs of equal bytes, so a checkpoint is far smaller than the walk's memory.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>

#include "knightgraph/walk/state.hpp"

namespace knightgraph::detail {

std::string write_checkpoint(const WalkRule& rule, const WalkState& state);

/// Appends the checksum that a checkpoint ends with.
std::string seal_checkpoint(std::string bytes);

/// Replaces `state`, which must have been made for `rule`. Throws InputError, naming the file as
/// `name`, if the bytes are damaged, of another version or rule, or past the rule's bounds.
void parse_checkpoint(std::string_view bytes, std::string_view name, const WalkRule& rule,
                      WalkState& state);

/// These two throw InputError for a rule with a rank, which no file can identify.
void save_checkpoint(const std::filesystem::path& path, const WalkRule& rule,
                     const WalkState& state);
/// False if there is no such file.
bool load_checkpoint(const std::filesystem::path& path, const WalkRule& rule, WalkState& state);

}  // namespace knightgraph::detail
