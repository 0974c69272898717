// Boards from files: drawings, lists of 1 and 0, and bracketed matrices.
#pragma once

#include <cstddef>
#include <filesystem>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/board/board.hpp"

namespace knightgraph {

struct BoardFile {
    Board board{};
    /// The squares that are marked with a capital letter that stands only once.
    std::map<char, Square> names{};
    /// What was skipped or assumed, a sentence each.
    std::vector<std::string> notes{};
    /// That of the first row, from 1.
    std::size_t line = 0;
    /// The first line of words above the rows, if there is one.
    std::string title{};

    /// The square of that name, or else as parse_square reads it. Throws InputError.
    Square square(std::string_view text) const;
};

/// Reads bytes in any common encoding. The first row is y = 0. `.` and 1 are squares, and `#`, `*`
/// and 0 are holes; or else each character of `hole_marks` (a space may be one) is a hole, and any
/// other is a square. Throws InputError, with the line, for whatever could be misread.
BoardFile parse_board_file(std::string_view bytes, std::string_view hole_marks = "");
BoardFile read_board_file(const std::filesystem::path& path, std::string_view hole_marks = "");

/// Every board of a file in which blank lines or titles part them.
std::vector<BoardFile> read_boards(const std::filesystem::path& path,
                                   std::string_view hole_marks = "");

}  // namespace knightgraph
