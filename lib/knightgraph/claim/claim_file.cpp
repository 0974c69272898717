#include "knightgraph/claim/claim_file.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <utility>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/formula/source.hpp"
#include "knightgraph/io/lines.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Of all the claims of a file, with their definitions written out.
constexpr std::size_t max_file_size = 4 * max_formula_size;

constexpr std::array<std::string_view, 5> plain_labels{"title", "credit", "oeis", "range",
                                                       "version"};
/// These do what `with` does.
constexpr std::array<std::string_view, 8> setting_labels{"piece", "wrap",  "shape",      "holes",
                                                         "seed",  "up_to", "arithmetic", "layers"};

/// A line as a spreadsheet may have saved it: in quotes, or with empty cells around it.
std::string without_cell_marks(std::string_view line) {
    line = strip(line, " \t,;");
    if (line.size() < 2 || line.front() != '"' || line.back() != '"') {
        return std::string(line);
    }
    std::string inside;
    for (std::size_t i = 1; i + 1 < line.size();
         i += line[i] == '"' && line[i + 1] == '"' ? 2 : 1) {
        inside += line[i];
    }
    return std::string(trim(inside));
}

/// Whether a line is words, with no comparison and no call: a title, and not a mistyped claim.
bool is_prose(std::string_view line) {
    const Source source(line);
    const std::string& text = source.text();
    for (std::size_t i = 1; i < text.size(); ++i) {
        if ((text[i] == '(' || text[i] == '[') && is_word_character(text[i - 1])) {
            return false;
        }
    }
    // `n is odd` and `2n + 1 divides 6` have a verb, and no word before it.
    const std::string lower = lower_case(text);
    for (const std::string_view word : words_of(lower, " \t")) {
        if (word == "is" || word == "are" || word == "divides" || word == "equals") {
            return false;
        }
        if (word.size() > 1 && word != "mod" &&
            word.find_first_of("0123456789+-*/%(),") == std::string_view::npos) {
            break;
        }
    }
    return text.find_first_of("=<>\\^") == std::string::npos;
}

template <typename Read>
bool can_read(const Read& read) {
    try {
        read();
        return true;
    } catch (const InputError&) {
        return false;
    }
}

/// Refuses a name that is no label, where it or its value shows that one was meant.
void refuse_near_label(std::string_view name, std::string_view value) {
    std::string_view meant;
    const std::string word = lower_case(value);
    const bool is_named = word.find_first_of("0123456789") == std::string::npos;
    if (is_named && word != "knight" && can_read([&] { parse_piece(word); })) {
        meant = "piece";
    } else if (word == "torus" || word == "cylinder") {
        meant = "wrap";
    } else if (name == "board" && can_read([&] { parse_board(word); })) {
        throw InputError("a claim file cannot name the board; give it with --board");
    }
    using Labels = std::span<const std::string_view>;
    for (const Labels labels : {Labels(plain_labels), Labels(setting_labels)}) {
        for (const std::string_view label : labels) {
            meant = is_slip_of(name, label) ? label : meant;
        }
    }
    if (!meant.empty()) {
        throw InputError(fmt::format("{} is no label; write '{}:', or start the line with #",
                                     quote(name), meant));
    }
}

class FileReader {
public:
    FileReader(Scope scope, std::string_view source) : scope_(std::move(scope)), source_(source) {}

    std::vector<ClaimEntry> read(const std::string& text, std::vector<std::string>* notes) {
        const std::vector<std::string_view> lines = split(text, '\n');
        if (has_claim_column(lines)) {
            read_table(text);
        } else {
            for (std::size_t i = 0; i < lines.size(); ++i) {
                at_line(i + 1, [&] { read_line(without_cell_marks(plain_signs(lines[i]))); });
            }
        }
        if (!labels_.empty()) {
            throw InputError(fmt::format("{} ends with the label '{}:'; put it before its claim",
                                         source_, labels_.front()));
        }
        if (entries_.empty()) {
            throw InputError(fmt::format(
                "{} has no claim; write one a line, such as edges(n,n) = 4(n-1)(n-2)", source_));
        }
        if (notes != nullptr) {
            skipped_.report(*notes);
            notes->insert(notes->end(), notes_.begin(), notes_.end());
        }
        return std::move(entries_);
    }

private:
    void at_line(std::size_t line, const std::function<void()>& action) {
        next_.line = line;
        on_line(source_, line, action);
    }

    /// Whether a header with `claim` and other columns comes before any formula.
    static bool has_claim_column(const std::vector<std::string_view>& lines) {
        for (const auto line : lines) {
            std::string header = lower_case(trim(plain_signs(line)));
            if (header.starts_with('#') || header.starts_with("sep=")) {
                continue;
            }
            if (header.find_first_of("=<>(") != std::string::npos) {
                return false;
            }
            std::erase(header, '"');
            const std::string_view filled = strip(header, ",;\t| ");
            const char separator = separator_of(filled);
            const auto cells = split(header, separator_of(header));
            if (separator_of(header) != ' ' && (separator != ' ' || !header.starts_with(filled)) &&
                std::ranges::any_of(cells, [](auto cell) { return trim(cell) == "claim"; })) {
                return true;
            }
        }
        return false;
    }

    void read_table(const std::string& text) {
        std::vector<std::string> header;
        for (const Record& record : read_records(text)) {
            if (record.fields[0].starts_with("```")) {
                continue;
            }
            at_line(record.line, [&] {
                if (!header.empty()) {
                    read_row(header, record.fields);
                    return;
                }
                header.resize(record.fields.size());
                std::ranges::transform(record.fields, header.begin(), lower_case);
                if (std::ranges::find(header, "claim") == header.end()) {
                    header.clear();
                    skip_title(record.text());
                }
            });
        }
    }

    void read_row(const std::vector<std::string>& header, const std::vector<std::string>& cells) {
        std::string_view claim;
        std::string_view definitions;
        for (std::size_t i = 0; i < cells.size(); ++i) {
            if (cells[i].empty()) {
                continue;
            }
            if (i >= header.size() || header[i].empty()) {
                if (claim.empty()) {
                    continue;  // the row numbers that pandas writes
                }
                throw InputError("the row has more cells than the header; put its claim in quotes");
            }
            if (header[i] == "claim") {
                claim = cells[i];
                claim.remove_prefix(claim.starts_with('\'') ? 1 : 0);  // our guard for spreadsheets
            } else if (header[i] == "let") {
                definitions = cells[i];
            } else if (header[i] != "version" &&
                       !set_label(header[i] == "stated_by" ? "credit" : header[i], cells[i])) {
                refuse_near_label(header[i], header[i] == "leaper" ? cells[i] : "");
            }
        }
        if (claim.empty()) {
            throw InputError("the row has no claim; fill it in, or drop the row");
        }
        if (is_definition(claim)) {
            define(scope_, claim);
            return;
        }
        if (definitions.empty()) {
            add_claim(claim);
            return;
        }
        Scope outer = scope_;  // a row's definitions are its own
        for (const std::string_view definition : words_of(definitions, ";\n")) {
            define(scope_, definition);
        }
        add_claim(claim);
        scope_ = std::move(outer);
    }

    static bool is_definition(std::string_view line) {
        return lower_case(line.substr(0, 4)) == "let " || lower_case(line.substr(0, 4)) == "let\t";
    }

    void read_line(const std::string& line) {
        if (line.empty() || line.starts_with('#') || line.starts_with("```") ||
            lower_case(line).starts_with("sep=")) {
            return;
        }
        const std::size_t colon = line.find(':');
        const std::string name = lower_case(trim(line.substr(0, colon)));
        if (colon != std::string::npos) {
            const std::string value(trim(line.substr(colon + 1)));
            if (set_label(name, value)) {
                return;
            }
            if (name.find(' ') == std::string::npos) {
                refuse_near_label(name, value);
            }
        }
        if (is_definition(line)) {
            define(scope_, line);
        } else if (has_begun_ || !is_prose(line) || can_read([&] { parse_claim(line, scope_); })) {
            const bool had_setting = std::exchange(follows_setting_, !settings_.empty());
            add_claim(line);
            if (had_setting && entries_.back().claim.settings.empty()) {
                notes_.push_back(fmt::format(
                    "a label such as 'piece:' is for the next claim only, so not for line {}",
                    entries_.back().line));
            }
        } else {
            skip_title(line);
            return;
        }
        has_begun_ = true;
    }

    void skip_title(std::string_view line) {
        const std::string lower = lower_case(line);
        const auto words = words_of(lower, " \t:");
        if (words.size() == 2 &&
            ((words[0] == "piece" && can_read([&] { parse_piece(words[1]); })) ||
             (words[0] == "wrap" && can_read([&] { parse_wrap(words[1]); })))) {
            throw InputError(fmt::format(
                "{} is neither a title nor a label; write '{}: {}', or in a CSV give it a column",
                quote(line), words[0], words[1]));
        }
        skipped_.add(next_.line, line);
    }

    /// False if there is no such label.
    bool set_label(const std::string& name, const std::string& value) {
        if (name == "version") {
            if (parse_int64(value) != claim_file_version) {
                throw InputError(fmt::format("this program reads claim files of version {}, not {}",
                                             claim_file_version, quote(value)));
            }
            return true;
        }
        if (name == "title") {
            next_.title = value;
        } else if (name == "credit") {
            next_.credit = value;
        } else if (name == "oeis") {
            next_.oeis = value;
        } else if (name == "range") {
            next_.ranges = parse_ranges(value);
        } else if (std::ranges::find(setting_labels, name) != setting_labels.end()) {
            settings_.emplace_back(name, value);
        } else {
            return false;
        }
        if (std::find(labels_.begin(), labels_.end(), name) != labels_.end()) {
            throw InputError(fmt::format("the next claim has '{}:' twice; drop one", name));
        }
        labels_.push_back(name);
        return true;
    }

    void add_claim(std::string_view text) {
        const std::size_t variables = scope_.variables.size();
        for (const auto& range : next_.ranges) {
            scope_.variables.push_back(range.variable);
        }
        Claim& claim = next_.claim;
        claim = parse_claim(text, scope_);
        for (const auto& setting : std::exchange(settings_, {})) {
            const auto is_same = [&](const Setting& own) { return own.name == setting.first; };
            if (std::none_of(claim.settings.begin(), claim.settings.end(), is_same)) {
                claim.text += claim.settings.empty() ? " with " : ", ";
                claim.settings.push_back(parse_setting(setting.first, setting.second, scope_));
                claim.text += to_text(claim.settings.back());
            } else {
                notes_.push_back(fmt::format("line {} has its own {}, which wins over the label's",
                                             next_.line, setting.first));
            }
        }
        for (auto& range : next_.ranges) {
            for (Bound* bound : {&range.first, &range.last}) {
                const Expr formula = parse_formula(bound->formula, scope_);
                size_ += formula->size;
                *bound = to_text(formula);
            }
        }
        scope_.variables.resize(variables);
        size_ += claim.relation->size + (claim.domain ? claim.domain->size : 0);
        if (size_ > max_file_size) {
            throw LimitError(fmt::format(
                "the claims have more than {} parts in all; split the file", max_file_size));
        }
        entries_.push_back(std::exchange(next_, {}));
        labels_.clear();
    }

    Scope scope_;
    std::string_view source_;
    std::vector<ClaimEntry> entries_;
    ClaimEntry next_;
    std::vector<std::string> labels_;                            // those that next_ has so far
    std::vector<std::pair<std::string, std::string>> settings_;  // from those labels
    bool follows_setting_ = false;  // whether the last claim had such a label
    SkippedLines skipped_;
    std::vector<std::string> notes_;
    std::size_t size_ = 0;
    bool has_begun_ = false;
};

}  // namespace

void on_line(std::string_view source, std::size_t line, const std::function<void()>& action) {
    try {
        action();
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}, line {}: {}", source, line, error.what()));
    } catch (const LimitError& error) {
        throw LimitError(fmt::format("{}, line {}: {}", source, line, error.what()));
    }
}

std::vector<ClaimEntry> parse_claim_file(std::string_view bytes, const Scope& scope,
                                         std::string_view source, std::vector<std::string>* notes) {
    if (bytes.size() > max_claim_file_bytes) {
        throw LimitError(
            fmt::format("{} is longer than {} bytes; split it", source, max_claim_file_bytes));
    }
    return FileReader(scope, source).read(decode_text(bytes), notes);
}

}  // namespace knightgraph::detail
