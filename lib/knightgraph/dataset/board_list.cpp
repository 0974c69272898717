#include "knightgraph/dataset/board_list.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <iterator>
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

/// Names are kept as the reader of records will give them back.
void add_board(BoardList& list, const std::string& name, Board board) {
    std::string plain = plain_signs(name);
    std::ranges::replace_if(
        plain, [](unsigned char c) { return c < ' '; }, ' ');
    list.boards.push_back({std::string(trim(plain)), std::move(board)});
}

/// False unless the text is a table with the columns `name` and `drawing`.
bool add_listed_boards(BoardList& list, const std::filesystem::path& path,
                       const std::string& text) {
    if (lower_case(text).find("drawing") == std::string::npos) {
        return false;
    }
    std::vector<std::string> header;
    const auto column = [&header](std::string_view name) {
        return static_cast<std::size_t>(std::ranges::find(header, name) - header.begin());
    };
    const auto is_header = [&] {
        return std::max(column("name"), column("drawing")) < header.size();
    };
    std::vector<std::string> skipped;
    for (const Record& record : read_records(text)) {
        if (!is_header()) {
            header.clear();
            std::ranges::transform(record.fields, std::back_inserter(header), lower_case);
            skipped.push_back(fmt::format("skipped line {}, above the header", record.line));
            continue;
        }
        try {
            if (record.fields.size() <= std::max(column("name"), column("drawing"))) {
                throw InputError("the row is short; give a number, a name and a drawing");
            }
            std::string drawing = record.fields[column("drawing")];
            std::ranges::replace(drawing, '/', '\n');
            add_board(list, record.fields[column("name")], parse_board_drawing(drawing));
        } catch (const InputError& error) {
            throw InputError(
                fmt::format("{}, line {}: {}", quote_path(path), record.line, error.what()));
        }
    }
    if (is_header() && text.find("\n#") != std::string::npos) {
        throw InputError(quote_path(path) +
                         " has a row that starts with #, as a remark does; start "
                         "each row with its number");
    }
    if (is_header()) {
        list.notes.insert(list.notes.end(), skipped.begin(), skipped.end() - 1);
    }
    return is_header();
}

/// A board is named by its file, if that is one of a folder, and by its place among several.
void add_file(BoardList& list, const std::filesystem::path& path, std::string_view hole_marks,
              bool is_in_folder) {
    std::error_code error;
    // A pipe can be read only once.
    if (std::filesystem::is_regular_file(path, error) &&
        add_listed_boards(list, path, read_text(path))) {
        return;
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
    std::string text = "board,name,drawing\n";
    for (std::size_t i = 0; i < boards.size(); ++i) {
        text += csv_line(
            std::array<Cell, 3>{Value(i + 1), boards[i].name, drawing_of(boards[i].board, '/')});
    }
    return text;
}

}  // namespace knightgraph::detail
