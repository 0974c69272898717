#include "knightgraph/dataset/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <fstream>
#include <system_error>
#include <utility>

#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/dataset/schema.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/version.hpp"

namespace knightgraph::detail {
namespace {

namespace fs = std::filesystem;

constexpr std::string_view journal_name = "rows.journal";

bool is_there(const fs::path& path) {
    std::error_code error;
    return fs::exists(path, error);
}

void require_distinct_names(const Sweep& sweep) {
    std::vector<std::string> names = sweep.headings().all();
    if (!sweep.recipe().boards.empty()) {
        names.emplace_back(board_name_column);
    }
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
        throw InputError("two columns are called " + quote(*twice) +
                         "; drop one, or label it as in 'other: FORMULA'");
    }
}

void write_table(const fs::path& path, const Sweep& sweep, const Journal& journal,
                 Manifest& manifest, Doubts& doubts) {
    Hasher hasher;
    write_file(path, [&](std::ostream& out) {
        const auto write = [&](std::string_view text) {
            hasher.add(text);
            if (!(out << text)) {
                throw FileError("cannot write " + quote_path(path));
            }
        };
        write(header_line(sweep));
        journal.read_in_order([&](std::string_view marked) {
            sweep.control().check();
            std::string rows = doubts.take(marked, sweep.ranges().size());
            widen_fields(manifest.fields, rows);
            manifest.is_blank = rows.find_first_not_of(",\"\n") == std::string::npos;
            write(with_board_names(sweep, std::move(rows)));
        });
    });
    manifest.table = hasher.finish();
    for (const auto& [column, cells] : doubts.by_column) {
        manifest.fields.at(column).resting_on_tolerance = cells;
    }
    add_name_field(sweep, manifest.fields);
}

}  // namespace

DatasetWriter::DatasetWriter(fs::path folder, const Sweep& sweep, bool replace)
    : folder_(std::move(folder)), work_(folder_ / work_folder_name), sweep_(sweep) {
    if (folder_.empty()) {
        throw InputError("a dataset needs a folder; give one, as in --dataset results");
    }
    require_distinct_names(sweep);
    if (!replace && !is_there(work_ / journal_name) && holds_this_dataset()) {
        return;
    }
    made_folder_ = !is_there(folder_);
    make_directory(work_);
    journal_.emplace(work_ / journal_name, journal_identity(sweep.recipe()), sweep.grid().size(),
                     replace, sweep.control());
    // A kill while the files were being assembled leaves parts of them, which take room.
    std::error_code ignored;
    for (const fs::directory_entry& entry : fs::directory_iterator(work_, ignored)) {
        if (entry.path().filename() != journal_name) {
            fs::remove(entry.path(), ignored);
        }
    }
}

DatasetWriter::~DatasetWriter() {
    if (journal_ && journal_->empty()) {
        remove_work();
    }
}

/// False if the folder has none of a dataset's files, and an error if it has any others.
bool DatasetWriter::holds_this_dataset() const {
    const auto refusal = [this](std::string_view what) {
        return InputError(fmt::format("{} holds {}; choose another folder, or add --replace",
                                      quote_path(folder_), what));
    };
    const BoardsFile boards = boards_file(sweep_.recipe());
    const bool has_boards_file = !boards.name.empty() && is_there(folder_ / boards.name);
    const bool holds_boards = has_boards_file && read_bytes(folder_ / boards.name) == boards.text;
    if (!is_there(folder_ / manifest_name)) {
        if (is_there(folder_ / table_name)) {
            throw refusal(fmt::format("a {} already", table_name));
        }
        if (has_boards_file && !holds_boards) {
            throw refusal("another " + boards.name);
        }
        return false;
    }
    const Manifest old = read_manifest(folder_);
    if (recipe_text(old.recipe) != recipe_text(sweep_.recipe()) || old.boards_name != boards.name ||
        (!boards.name.empty() && old.boards != digest_of(boards.text))) {
        throw refusal("a dataset from another command");
    }
    if (!is_there(folder_ / table_name) ||
        digest_of_file(folder_ / table_name, sweep_.control()) != old.table ||
        (!boards.name.empty() && !holds_boards)) {
        throw refusal("a copy of this dataset that has been changed");
    }
    return true;
}

void DatasetWriter::read(const std::function<void(std::span<const Value>)>& row) const {
    std::ifstream in(folder_ / table_name, std::ios::binary);
    std::string line;
    std::uint64_t rows = 0;
    for (std::getline(in, line); std::getline(in, line); ++rows) {
        sweep_.control().check();
        read_rows(without_board_name(sweep_, line).value_or(line),
                  [&](std::span<const Value> cells) {
                      if (cells.size() != sweep_.ranges().size() + sweep_.columns().size()) {
                          in.setstate(std::ios::badbit);
                      } else {
                          row(cells);
                      }
                  });
    }
    if (in.bad() || rows != sweep_.grid().size()) {
        throw FileError("cannot read the rows of " + quote_path(folder_ / table_name) +
                        "; remake it with --replace");
    }
}

Doubts DatasetWriter::publish() {
    const BoardsFile boards = boards_file(sweep_.recipe());
    Manifest manifest{.version = std::string(version()),
                      .recipe = sweep_.recipe(),
                      .rows = sweep_.grid().size(),
                      .fields = fields_of(sweep_),
                      .boards_name = boards.name,
                      .boards = digest_of(boards.text)};
    std::vector<std::string_view> names;
    const auto write_text = [&](std::string_view name, const std::string& text) {
        write_file(work_ / name, [&text](std::ostream& out) { out << text; });
        names.push_back(name);
    };
    Doubts doubts;
    write_table(work_ / table_name, sweep_, *journal_, manifest, doubts);
    names.push_back(table_name);
    if (!boards.name.empty()) {
        write_text(boards.name, boards.text);
    }
    write_text(manifest_name, manifest_text(manifest));
    for (const std::string_view name : names) {
        std::error_code error;
        fs::rename(work_ / name, folder_ / name, error);
        if (error) {
            throw FileError(fmt::format("cannot write {}: {}; check the path and its permissions",
                                        quote_path(folder_ / name), error.message()));
        }
    }
    // Closed first: a network file system cannot remove a folder while a file of it is open.
    journal_.reset();
    remove_work();
    return doubts;
}

void DatasetWriter::remove_work() const {
    std::error_code ignored;
    fs::remove(work_ / journal_name, ignored);
    fs::remove(work_, ignored);
    if (made_folder_) {
        fs::remove(folder_, ignored);  // only if it is empty
    }
}

}  // namespace knightgraph::detail
