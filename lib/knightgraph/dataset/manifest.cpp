#include "knightgraph/dataset/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <nlohmann/json.hpp>

#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

using Json = nlohmann::ordered_json;

constexpr std::array<std::string_view, 3> method_names = {"auto", "search", "reference"};
constexpr std::string_view hash_prefix = "sha256:";
constexpr int max_json_depth = 32;

std::string piece_text(const Recipe& recipe) {
    return recipe.swept_piece.empty() ? recipe.options.context.piece.name() : recipe.swept_piece;
}

std::string method_text(const Recipe& recipe) {
    return std::string(
        method_names[static_cast<std::size_t>(recipe.options.context.control.method)]);
}

std::string sides_text(const Board& board) {
    return fmt::format("{}x{}", board.rows(), board.columns());
}

std::string shell_word(std::string_view word) {
    const auto is_plain = [](char c) {
        return (c >= 'a' && c <= 'z') || (c >= 'A' && c <= 'Z') || (c >= '0' && c <= '9') ||
               std::string_view("_=.,+-").find(c) != std::string_view::npos;
    };
    if (!word.empty() && std::ranges::all_of(word, is_plain)) {
        return std::string(word);
    }
    std::string quoted = "'";
    for (const char c : word) {
        quoted += c == '\'' ? std::string("'\\''") : std::string(1, c);
    }
    return quoted + "'";
}

Json recipe_json(const Recipe& recipe) {
    const Context& context = recipe.options.context;
    Json json;
    json["formulas"] = recipe.formulas;
    json["ranges"] = Json::array();
    for (const Range& range : recipe.ranges) {
        json["ranges"].push_back(to_string(std::vector{range}));
    }
    json["definitions"] = recipe.options.definitions;
    json["piece"] = piece_text(recipe);
    json["wrap"] = to_string(context.wrap);
    if (context.board && !context.board->has_holes()) {
        json["board"] = sides_text(*context.board);
    }
    json["method"] = method_text(recipe);
    return json;
}

Recipe parse_recipe(const Json& json) {
    Recipe recipe;
    recipe.formulas = json.at("formulas").get<std::vector<std::string>>();
    for (const std::string& text : json.at("ranges").get<std::vector<std::string>>()) {
        const std::vector<Range> ranges = parse_ranges(text);
        recipe.ranges.insert(recipe.ranges.end(), ranges.begin(), ranges.end());
    }
    recipe.options.definitions = json.at("definitions").get<std::vector<std::string>>();
    // A fixed piece is a swept piece with no variable.
    recipe.swept_piece = json.at("piece").get<std::string>();
    Context& context = recipe.options.context;
    context.wrap = parse_wrap(json.at("wrap").get<std::string>());
    if (json.contains("board")) {
        context.board = parse_board(json.at("board").get<std::string>()).with_wrap(context.wrap);
    }
    const auto method = std::ranges::find(method_names, json.at("method").get<std::string>());
    if (method == method_names.end()) {
        throw InputError("its method is unknown");
    }
    context.control.method = static_cast<Method>(method - method_names.begin());
    return recipe;
}

Json resource_json(std::string_view name, std::string_view path, const Digest& digest) {
    Json json;
    json["name"] = std::string(name);
    json["path"] = std::string(path);
    json["encoding"] = "utf-8";
    json["bytes"] = digest.bytes;
    json["hash"] = std::string(hash_prefix) + digest.sha256;
    return json;
}

Json table_json(const Manifest& manifest) {
    Json json = resource_json("table", table_name, manifest.table);
    json["profile"] = "tabular-data-resource";
    json["format"] = "csv";
    json["mediatype"] = "text/csv";
    json["dialect"]["delimiter"] = ",";
    json["dialect"]["lineTerminator"] = "\n";
    Json& schema = json["schema"];
    for (const Field& field : manifest.fields) {
        Json entry;
        entry["name"] = field.name;
        entry["type"] = field.type;
        entry["description"] = field.description;
        if (field.big_integers) {
            entry["bigIntegers"] = true;
        }
        schema["fields"].push_back(std::move(entry));
    }
    schema["missingValues"].push_back("");
    for (const Range& range : manifest.recipe.ranges) {
        schema["primaryKey"].push_back(range.variable);
    }
    return json;
}

std::uint64_t parse_count(const Json& json, const std::string& key) {
    if (!json.at(key).is_number_unsigned()) {
        throw InputError(fmt::format("its \"{}\" is not a count", key));
    }
    return json.at(key).get<std::uint64_t>();
}

Digest parse_digest(const Json& resource) {
    const std::string hash = lower_case(resource.at("hash").get<std::string>());
    if (!hash.starts_with(hash_prefix)) {
        throw InputError("a hash in it is not SHA-256");
    }
    return {parse_count(resource, "bytes"), hash.substr(hash_prefix.size())};
}

void parse_resources(const Json& resources, Manifest& manifest) {
    for (const Json& resource : resources) {
        const auto path = resource.at("path").get<std::string>();
        if (path == board_name) {
            manifest.board = parse_digest(resource);
        } else if (path == table_name) {
            manifest.table = parse_digest(resource);
            for (const Json& field : resource.at("schema").at("fields")) {
                manifest.fields.push_back(
                    {field.at("name").get<std::string>(), field.at("type").get<std::string>()});
            }
        } else {
            throw InputError("it lists " + quote(path) + ", which is no file of a dataset");
        }
    }
    if (manifest.fields.empty()) {
        throw InputError(fmt::format("it does not describe {}", table_name));
    }
}

std::string dump(const Json& json) {
    return json.dump(2, ' ', false, Json::error_handler_t::replace) + '\n';
}

}  // namespace

std::optional<std::string> board_drawing(const Recipe& recipe) {
    const std::optional<Board>& board = recipe.options.context.board;
    if (!board || !board->has_holes()) {
        return std::nullopt;
    }
    std::string drawing;
    for (std::int64_t y = 0; y < board->rows(); ++y) {
        for (std::int64_t x = 0; x < board->columns(); ++x) {
            drawing += board->contains({x, y}) ? '.' : '#';
        }
        drawing += '\n';
    }
    return drawing;
}

std::string command_of(const Recipe& recipe) {
    const Context& context = recipe.options.context;
    std::string command = "knight table";
    const auto add = [&command](std::string_view option, std::string_view value) {
        command += fmt::format(" {} {}", option, shell_word(value));
    };
    for (const std::string& formula : recipe.formulas) {
        command += " " + shell_word(formula);
    }
    for (const Range& range : recipe.ranges) {
        add("--for", to_string(std::vector{range}));
    }
    for (const std::string& definition : recipe.options.definitions) {
        add("--let", definition);
    }
    if (piece_text(recipe) != Piece().name()) {
        add("--piece", piece_text(recipe));
    }
    if (context.board && context.board->has_holes()) {
        add("--board-file", board_name);
    } else if (context.board) {
        add("--board", sides_text(*context.board));
    }
    if (context.wrap != Wrap::none) {
        add("--wrap", to_string(context.wrap));
    }
    if (context.control.method != Method::automatic) {
        add("--method", method_text(recipe));
    }
    return command;
}

std::string identity_of(const Recipe& recipe, std::string_view version) {
    return digest_of(fmt::format("{}\n{}{}", version, dump(recipe_json(recipe)),
                                 board_drawing(recipe).value_or("")))
        .sha256;
}

std::string manifest_text(const Manifest& manifest) {
    Json json;
    json["profile"] = "data-package";
    json["name"] = "knightgraph-table";
    json["description"] = fmt::format(
        "Computed by knightgraph {}. An empty cell is undefined, or outside its column's domain.",
        manifest.version);
    Json& own = json["knightgraph"];
    own["format"] = dataset_format;
    own["version"] = manifest.version;
    own["command"] = command_of(manifest.recipe);
    own["rows"] = manifest.rows;
    own["recipe"] = recipe_json(manifest.recipe);
    json["resources"].push_back(table_json(manifest));
    if (manifest.board) {
        json["resources"].push_back(resource_json("board", board_name, *manifest.board));
    }
    return dump(json);
}

Manifest parse_manifest(std::string_view text) {
    const auto limit_depth = [](int depth, Json::parse_event_t, Json&) {
        if (depth > max_json_depth) {
            throw InputError("it is nested too deeply");
        }
        return true;
    };
    try {
        const Json json = Json::parse(text.begin(), text.end(), limit_depth);
        const Json& own = json.at("knightgraph");
        if (const std::uint64_t format = parse_count(own, "format"); format != dataset_format) {
            throw InputError(fmt::format("it has format {}, and this version reads format {}",
                                         format, dataset_format));
        }
        Manifest manifest{.version = own.at("version").get<std::string>(),
                          .recipe = parse_recipe(own.at("recipe")),
                          .rows = parse_count(own, "rows")};
        parse_resources(json.at("resources"), manifest);
        return manifest;
    } catch (const Json::parse_error& error) {
        throw InputError(fmt::format("it is not JSON (at byte {})", error.byte));
    } catch (const Json::exception& error) {
        const std::string_view message = error.what();
        throw InputError(std::string(message.substr(message.find(' ') + 1)));
    }
}

Manifest read_manifest(const std::filesystem::path& folder) {
    const std::filesystem::path path = folder / manifest_name;
    const std::string text = read_text(path, max_manifest_bytes);
    try {
        return parse_manifest(text);
    } catch (const InputError& error) {
        throw InputError(fmt::format(
            "cannot use {}: {}; restore it, or remake the dataset with `knight table --replace`",
            quote_path(path), error.what()));
    }
}

}  // namespace knightgraph::detail
