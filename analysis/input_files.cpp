#include "input_files.hpp"

#include <fmt/format.h>

#include <map>
#include <mutex>
#include <utility>

#include "knightgraph/io/file.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

struct HeldNotes {
    std::mutex mutex;
    std::vector<std::string> lines;
};

HeldNotes& held_notes() {
    static HeldNotes held;
    return held;
}

}  // namespace

void note(const std::string& path, const std::vector<std::string>& notes) {
    const std::scoped_lock lock(held_notes().mutex);
    for (const std::string& text : notes) {
        held_notes().lines.push_back(detail::quote_path(path) + ": " + text);
    }
}

void say_notes() {
    std::unique_lock lock(held_notes().mutex);
    const std::vector<std::string> lines = std::exchange(held_notes().lines, {});
    lock.unlock();
    for (const std::string& line : lines) {
        say(line);
    }
}

Option options::hole_marks() {
    return {"--hole-marks", "CHARS", "the marks of holes in a board file; any other is a square"};
}

const BoardFile& board_file(const Invocation& call) {
    static std::map<std::string, BoardFile> read;
    const std::string path = call.required("--board-file", "--board-file board.txt");
    if (!read.contains(path)) {
        if (call.text("--hole-marks") == "") {
            throw InputError("--hole-marks is empty; give the marks, as in --hole-marks 'X '");
        }
        BoardFile file = read_board_file(path, call.text("--hole-marks").value_or(""));
        std::string shape = "read as " + file.board.name();
        for (const auto& [name, square] : file.names) {
            shape += fmt::format("; {} is {}", name, to_string(square));
        }
        note(path, file.notes);
        note(path, {shape});
        read.emplace(path, std::move(file));
    }
    return read.at(path);
}

Square named_square(const Invocation& call, std::string_view text) {
    return call.has("--board-file") ? board_file(call).square(text) : parse_square(text);
}

std::vector<detail::ClaimEntry> claim_file(const std::string& path, const detail::Scope& scope) {
    std::vector<std::string> notes;
    auto entries = detail::parse_claim_file(detail::read_bytes(path, detail::max_claim_file_bytes),
                                            scope, detail::quote_path(path), &notes);
    note(path, notes);
    return entries;
}

}  // namespace knight
