#include "knightgraph/dataset/board_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <set>
#include <system_error>

#include "knightgraph/board/board_file.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/table_writer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::string_view board_list_header = "name,drawing\n";

void add_board(BoardList& list, std::string name, Board board) {
    std::ranges::replace_if(
        name, [](unsigned char c) { return c < ' '; }, ' ');
    list.boards.push_back({std::string(trim(name)), std::move(board)});
}

void add_listed_boards(BoardList& list, const std::filesystem::path& path,
                       const std::string& text) {
    const std::vector<Record> records = read_records(text);
    for (std::size_t i = 1; i < records.size(); ++i) {
        try {
            if (records[i].fields.size() != 2) {
                throw InputError("give a name and a drawing, as in corner,#../.../.../");
            }
            std::string drawing = records[i].fields[1];
            std::ranges::replace(drawing, '/', '\n');
            add_board(list, records[i].fields[0], parse_board_drawing(drawing));
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("{}, line {}: {}", quote_path(path), records[i].line, error.what()));
        }
    }
}

/// A board is named by its file, if that is one of a folder, and by its place among several.
void add_file(BoardList& list, const std::filesystem::path& path, std::string_view hole_marks,
              bool is_in_folder) {
    std::error_code error;
    // A pipe can be read only once.
    if (std::filesystem::is_regular_file(path, error)) {
        if (const std::string text = read_text(path); text.starts_with(board_list_header)) {
            add_listed_boards(list, path, text);
            return;
        }
    }
    const std::vector<BoardFile> found = read_boards(path, hole_marks);
    const std::string file = decode_text(path.filename().string());
    for (const BoardFile& one : found) {
        std::string name = one.title.empty() ? fmt::format("line {}", one.line) : one.title;
        if (is_in_folder) {
            name = found.size() == 1 ? file : fmt::format("{}: {}", file, name);
        }
        add_board(list, name, one.board);
        for (const std::string& note : one.notes) {
            list.notes.push_back(fmt::format("{}: {}", quote(name), note));
        }
    }
}

}  // namespace

BoardList read_board_list(const std::filesystem::path& path, std::string_view hole_marks) {
    BoardList list;
    std::error_code error;
    if (!std::filesystem::is_directory(path, error)) {
        add_file(list, path, hole_marks, false);
    } else {
        const std::set<std::filesystem::path> files(
            std::filesystem::directory_iterator(path, error), {});
        for (const std::filesystem::path& file : files) {
            if (file.filename().string().starts_with('.') ||
                !std::filesystem::is_regular_file(file, error)) {
                list.notes.push_back("skipped " + quote_path(file) +
                                     ", which is hidden or no file");
            } else {
                add_file(list, file, hole_marks, true);
            }
        }
    }
    if (list.boards.empty()) {
        throw InputError(quote_path(path) +
                         " holds no board that can be read; give drawings of . and #");
    }
    return list;
}

std::string drawing_of(const Board& board, char row_end) {
    std::string drawing;
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        for (std::int64_t x = 0; x < board.columns(); ++x) {
            drawing += board.contains({x, y}) ? '.' : '#';
        }
        drawing += row_end;
    }
    return drawing;
}

std::string board_list_text(const std::vector<NamedBoard>& boards) {
    std::string text(board_list_header);
    for (const auto& [name, board] : boards) {
        text += csv_line(std::array<Cell, 2>{name, drawing_of(board, '/')});
    }
    return text;
}

}  // namespace knightgraph::detail
