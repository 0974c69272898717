#include "knightgraph/dataset/manifest.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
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
    for (const auto& [name, text] : recipe.options.settings) {
        if (name == "piece") {
            return text;
        }
    }
    return recipe.options.context.piece.name();
}

std::map<std::string, std::string> other_settings(const Recipe& recipe) {
    std::map<std::string, std::string> settings(recipe.options.settings.begin(),
                                                recipe.options.settings.end());
    settings.erase("piece");
    return settings;
}

std::string method_text(const Recipe& recipe) {
    return std::string(
        method_names[static_cast<std::size_t>(recipe.options.context.control.method)]);
}

std::string sides_text(const Board& board) {
    return fmt::format("{}{}x{}", board.layers() > 1 ? fmt::format("{}x", board.layers()) : "",
                       board.layer_rows(), board.columns());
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
    for (const auto& [name, text] : other_settings(recipe)) {
        json["settings"][name] = text;
    }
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
    recipe.options.settings = {{"piece", json.at("piece").get<std::string>()}};
    if (json.contains("settings")) {
        const auto settings = json.at("settings").get<std::map<std::string, std::string>>();
        recipe.options.settings.insert(recipe.options.settings.end(), settings.begin(),
                                       settings.end());
    }
    Context& context = recipe.options.context;
    context.wrap = parse_wrap(json.at("wrap").get<std::string>());
    if (json.contains("board")) {
        context.board =
            parse_board_or_box(json.at("board").get<std::string>()).with_wrap(context.wrap);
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
        entry["type"] = manifest.is_blank ? "string" : field.type;
        entry["description"] = field.description;
        if (field.big_integers) {
            entry["bigIntegers"] = true;
        }
        if (field.resting_on_tolerance > 0) {
            entry["restingOnTolerance"] = field.resting_on_tolerance;
        }
        schema["fields"].push_back(std::move(entry));
    }
    // Frictionless rejects a row of missing values, so the cells of such a one are empty strings.
    schema["missingValues"] = manifest.is_blank ? Json::array() : Json::array({""});
    if (!manifest.recipe.boards.empty()) {
        schema["primaryKey"].push_back(std::string(board_variable));
    }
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
        if (path == board_name || path == board_list_name) {
            manifest.boards_name = path;
            manifest.boards = parse_digest(resource);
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

BoardsFile boards_file(const Recipe& recipe) {
    if (!recipe.boards.empty()) {
        return {std::string(board_list_name), board_list_text(recipe.boards)};
    }
    const std::optional<Board>& board = recipe.options.context.board;
    return board && board->has_holes() ? BoardsFile{std::string(board_name), drawing_of(*board)}
                                       : BoardsFile{};
}

std::string recipe_text(const Recipe& recipe) { return dump(recipe_json(recipe)); }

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
    for (const auto& [name, text] : other_settings(recipe)) {
        std::string option = "--" + name;
        std::ranges::replace(option, '_', '-');
        add(option, text);
    }
    if (!recipe.boards.empty()) {
        add("--boards", board_list_name);
    } else if (context.board && context.board->has_holes()) {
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
    return digest_of(
               fmt::format("{}\n{}{}", version, recipe_text(recipe), boards_file(recipe).text))
        .sha256;
}

// The first release summed its own version into its journals. It stays, as a part of their format.
std::string journal_identity(const Recipe& recipe) { return identity_of(recipe, "1.0.0"); }

std::string manifest_text(const Manifest& manifest) {
    Json json;
    json["profile"] = "data-package";
    json["name"] = "knightgraph-table";
    json["description"] = fmt::format(
        "Computed by knightgraph {}. An empty cell is undefined, or outside its column's domain.",
        manifest.version);
    Json& own = json["knightgraph"];
    const bool is_plain = other_settings(manifest.recipe).empty() && manifest.recipe.boards.empty();
    own["format"] = is_plain ? 1 : dataset_format;
    own["version"] = manifest.version;
    own["command"] = command_of(manifest.recipe);
    own["rows"] = manifest.rows;
    own["recipe"] = recipe_json(manifest.recipe);
    json["resources"].push_back(table_json(manifest));
    if (!manifest.boards_name.empty()) {
        json["resources"].push_back(resource_json("board", manifest.boards_name, manifest.boards));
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
        if (const std::uint64_t format = parse_count(own, "format");
            format < 1 || format > dataset_format) {
            throw InputError(fmt::format("it has format {}, and this version reads formats 1 to {}",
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
