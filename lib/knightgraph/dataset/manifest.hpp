// datapackage.json: a Frictionless Data Package that also says how its table was made.
//
// It holds no date, path or thread count, so the same recipe always gives the same bytes.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/dataset/digest.hpp"
#include "knightgraph/dataset/sweep.hpp"

namespace knightgraph::detail {

/// Format 2 adds settings besides the piece, and lists of boards. A dataset without them has 1.
inline constexpr int dataset_format = 2;
inline constexpr std::size_t max_manifest_bytes = 4'000'000;

// The files of a dataset. No other path is ever taken from a manifest.
inline constexpr std::string_view manifest_name = "datapackage.json";
inline constexpr std::string_view table_name = "table.csv";
inline constexpr std::string_view board_name = "board.txt";        ///< only for a board with holes
inline constexpr std::string_view board_list_name = "boards.csv";  ///< only for several boards
inline constexpr std::string_view work_folder_name = "sweep.unfinished";

struct Field {
    std::string name;
    std::string type;  ///< `integer`, `number`, or `string` where there are fractions
    std::string description{};
    /// Whether some value has too many digits for a double.
    bool big_integers = false;
    std::uint64_t resting_on_tolerance = 0;  ///< how many of its values do
};

struct Manifest {
    std::string version;  ///< of the library that wrote it
    /// When read, it lacks the boards that are in the file `boards_name`.
    Recipe recipe;
    std::uint64_t rows = 0;
    std::vector<Field> fields{};
    Digest table{};
    std::string boards_name{};  ///< empty, `board_name` or `board_list_name`
    Digest boards{};
    /// Whether the table is one row of undefined cells, which readers would take for a blank line.
    bool is_blank = false;
};

std::string manifest_text(const Manifest& manifest);

/// Reads decoded text. Throws InputError, also for a later format than this library's.
Manifest parse_manifest(std::string_view text);

/// The file that holds a recipe's boards. Both parts are empty if their sides say all.
struct BoardsFile {
    std::string name{};
    std::string text{};
};
BoardsFile boards_file(const Recipe& recipe);

/// All of a recipe but that file, in one spelling.
std::string recipe_text(const Recipe& recipe);

/// In single quotes, unless a shell needs none.
std::string shell_word(std::string_view word);

/// The shell command that prints the table, when run in the dataset's folder.
std::string command_of(const Recipe& recipe);

/// A sum that is equal for two sweeps exactly when they have the same recipe and `version`.
std::string identity_of(const Recipe& recipe, std::string_view version);
/// That of a journal, which does not depend on the version of the library.
std::string journal_identity(const Recipe& recipe);

/// The manifest in a dataset's folder. Throws FileError or InputError.
Manifest read_manifest(const std::filesystem::path& folder);

}  // namespace knightgraph::detail
