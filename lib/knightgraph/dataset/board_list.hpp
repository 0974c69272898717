// The boards of a sweep that has a row for each: from a file, from a folder, or as a dataset
// keeps them.
#pragma once

#include <filesystem>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/board/board.hpp"

namespace knightgraph::detail {

struct NamedBoard {
    std::string name;  ///< on one line
    Board board;
};

struct BoardList {
    std::vector<NamedBoard> boards;
    std::vector<std::string> notes;  ///< what was skipped or assumed, a sentence each
};

/// The boards of a file, or of every file of a folder in the order of their names. A file is read
/// by read_boards, unless it is a board_list_text. Throws InputError if there is no board.
BoardList read_board_list(const std::filesystem::path& path, std::string_view hole_marks = "");

/// `.` for a square and `#` for a hole, with `row_end` after each row.
std::string drawing_of(const Board& board, char row_end = '\n');

/// CSV with the columns `board`, `name` and `drawing`, in which `/` ends a row of the board.
std::string board_list_text(const std::vector<NamedBoard>& boards);

}  // namespace knightgraph::detail
