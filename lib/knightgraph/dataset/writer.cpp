#include "knightgraph/dataset/writer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <ostream>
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
    std::vector<std::string> names = sweep.names();
    std::ranges::sort(names);
    if (const auto twice = std::ranges::adjacent_find(names); twice != names.end()) {
        throw InputError("two columns are called " + quote(*twice) +
                         "; drop one, or label it as in 'other: FORMULA'");
    }
}

Digest write_table(const fs::path& path, const Sweep& sweep, const Journal& journal,
                   std::vector<Field>& fields) {
    Hasher hasher;
    write_file(path, [&](std::ostream& out) {
        const auto write = [&](std::string_view text) {
            hasher.add(text);
            if (!(out << text)) {
                throw FileError("cannot write " + quote_path(path));
            }
        };
        write(header_line(sweep));
        journal.read_in_order([&](std::string_view rows) {
            sweep.control().check();
            widen_fields(fields, rows);
            write(rows);
        });
    });
    return hasher.finish();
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
    journal_.emplace(work_ / journal_name, identity_of(sweep.recipe(), version()),
                     sweep.grid().size(), replace, sweep.control());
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
    const std::optional<std::string> drawing = board_drawing(sweep_.recipe());
    const auto holds_drawing = [&] { return read_bytes(folder_ / board_name) == drawing; };
    if (!is_there(folder_ / manifest_name)) {
        if (is_there(folder_ / table_name)) {
            throw refusal(fmt::format("a {} already", table_name));
        }
        if (drawing && is_there(folder_ / board_name) && !holds_drawing()) {
            throw refusal(fmt::format("another {}", board_name));
        }
        return false;
    }
    Manifest old = read_manifest(folder_);
    if (old.board && drawing && *old.board == digest_of(*drawing)) {
        old.recipe.options.context.board = sweep_.recipe().options.context.board;
    }
    if (identity_of(old.recipe, old.version) != identity_of(sweep_.recipe(), version())) {
        throw refusal("a dataset from another command or version");
    }
    if (!is_there(folder_ / table_name) ||
        digest_of_file(folder_ / table_name, sweep_.control()) != old.table ||
        (drawing && !(is_there(folder_ / board_name) && holds_drawing()))) {
        throw refusal("a copy of this dataset that has been changed");
    }
    return true;
}

void DatasetWriter::publish() {
    Manifest manifest{.version = std::string(version()),
                      .recipe = sweep_.recipe(),
                      .rows = sweep_.grid().size(),
                      .fields = fields_of(sweep_)};
    std::vector<std::string_view> names;
    const auto write_text = [&](std::string_view name, const std::string& text) {
        write_file(work_ / name, [&text](std::ostream& out) { out << text; });
        names.push_back(name);
    };
    manifest.table = write_table(work_ / table_name, sweep_, *journal_, manifest.fields);
    names.push_back(table_name);
    if (const std::optional<std::string> drawing = board_drawing(sweep_.recipe())) {
        write_text(board_name, *drawing);
        manifest.board = digest_of(*drawing);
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
