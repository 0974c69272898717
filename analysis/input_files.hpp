// The files that options name, and what the program says of how it read them.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "command.hpp"
#include "knightgraph/board/board_file.hpp"
#include "knightgraph/claim/claim_file.hpp"

namespace knight {

/// Keeps notes on a file for say_notes. They wait, so that a refusal stays one line.
void note(const std::string& path, const std::vector<std::string>& notes);
/// Writes the notes so far to standard error. Thread-safe.
void say_notes();

namespace options {
Option hole_marks();
}  // namespace options

/// --board-file under --hole-marks. It is read only once, so it may be a pipe.
const BoardFile& board_file(const Invocation& call);

/// A square as it is typed, or by its name in the --board-file.
Square named_square(const Invocation& call, std::string_view text);

std::vector<detail::ClaimEntry> claim_file(const std::string& path, const detail::Scope& scope);

}  // namespace knight
