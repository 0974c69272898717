#include "knightgraph/formula/detail/settings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/formula/detail/expansion.hpp"
#include "knightgraph/formula/detail/reader.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph::detail {
namespace {

/// Whether a value is words, such as `spiral` or `A329519`, and not a formula.
bool is_words(const Source& source, Span span, const Scope& scope) {
    for (std::size_t at = span.begin; at < span.end; ++at) {
        if (!is_letter(source.text()[at])) {
            continue;
        }
        const Span word = source.leading_word({at, span.end});
        const std::string name(source.text(word));
        const bool is_called = source.text({word.end, span.end}).starts_with('(');
        if (name.size() > 1 && name[1] != '_' && !is_called && name != "mod" &&
            !has(scope.variables, name) && !scope.definitions.contains(name)) {
            return true;
        }
        at = word.end;
    }
    return false;
}

/// Builds the parts of a setting from left to right.
class SettingBuilder {
public:
    SettingBuilder(const Source& source, const Scope& scope) : source_(source), scope_(scope) {}

    void add_text(std::string_view text) { text_ += text; }
    void add_formula(Span span, const std::vector<std::string>& variables = {}) {
        const Expr formula = Reader(source_, span, scope_, variables).formula();
        parts_.push_back({std::exchange(text_, ""), expand(formula, scope_)});
    }
    std::vector<Setting::Part> finish() {
        if (!text_.empty()) {
            parts_.push_back({text_, nullptr});
        }
        return std::move(parts_);
    }

    /// A `+` joins two pieces, unless it is a sum inside a leap: `a,a+1+king` has two pieces.
    void add_piece(Span span) {
        const std::vector<Span> chunks = source_.split(span, '+');
        for (std::size_t i = 0; i < chunks.size();) {
            add_text(i > 0 ? "+" : "");
            if (const std::string kind = kind_of_move(chunks[i]); !kind.empty()) {
                add_text(kind + "(");
                add_leap(source_.trimmed({chunks[i].begin + kind.size(), chunks[i].end}));
                add_text(")");
                ++i;
                continue;
            }
            if (is_words(source_, chunks[i], scope_)) {
                add_text(parse_piece(source_.text(chunks[i++])).name());
                continue;
            }
            std::size_t end = i + 1;
            bool has_comma = is_leap(chunks[i]);
            for (; end < chunks.size() && !is_words(source_, chunks[end], scope_) &&
                   kind_of_move(chunks[end]).empty();
                 ++end) {
                if (has_comma && is_leap(chunks[end])) {
                    if (!is_leap(chunks[end - 1])) {
                        source_.fail(chunks[end - 1].begin,
                                     "this term may belong to either leap; add brackets");
                    }
                    break;
                }
                has_comma = has_comma || is_leap(chunks[end]);
            }
            add_leap({chunks[i].begin, chunks[end - 1].end});
            i = end;
        }
    }

private:
    /// The word of `turn(a,b)`, `step(a,b)` or `rider(a,b)`; else nothing.
    std::string kind_of_move(Span chunk) const {
        const Span word = source_.leading_word(chunk);
        const std::string kind = lower_case(source_.text(word));
        const bool is_kind = kind == "turn" || kind == "step" || kind == "rider";
        const bool is_users = scope_.definitions.contains(kind) || has(scope_.variables, kind) ||
                              has(scope_.functions, kind);
        return is_kind && (!is_users || source_.split(chunk, ',').size() == 1) &&
                       is_leap(source_.trimmed({word.end, chunk.end}))
                   ? kind
                   : "";
    }

    std::vector<Span> lengths(Span leap) const {
        auto parts = source_.split(leap, ',');
        const std::string_view text = source_.text(leap);
        if (parts.size() == 1 && text.starts_with('(') && text.ends_with(')')) {
            return source_.split({leap.begin + 1, leap.end - 1}, ',');
        }
        return parts;
    }
    bool is_leap(Span chunk) const { return lengths(chunk).size() > 1; }

    void add_leap(Span leap) {
        const auto parts = lengths(leap);
        if (parts.size() != 2) {
            source_.fail(leap.begin,
                         "a piece is a name such as zebra, or a leap such as 2,3 or a,b");
        }
        add_formula(parts[0]);
        add_text(",");
        add_formula(parts[1]);
    }

    const Source& source_;
    const Scope& scope_;
    std::string text_;
    std::vector<Setting::Part> parts_;
};

std::string read_arithmetic(const Source& source, Span value) {
    const std::string name = lower_case(source.text(value));
    if (name != "exact" && name != "c" && name != "c++" && name != "java") {
        source.fail(value.begin, "arithmetic is c (for C, C++ and Java) or exact");
    }
    return name == "exact" ? name : "c";
}

/// The parts between the signs `=` that set something, and are not half of a comparison.
std::vector<Span> split_at_assignments(const Source& source, Span span) {
    std::vector<Span> parts;
    bool continues = false;
    for (const Span part : source.split(span, '=')) {
        if (continues || (part.empty() && !parts.empty() && part.begin < span.end)) {
            parts.back().end = part.end;
        } else {
            parts.push_back(part);
        }
        const std::string_view text = source.text(part);
        continues =
            text.empty() || text.ends_with('<') || text.ends_with('>') || text.ends_with('!');
    }
    return parts;
}

}  // namespace

Setting read_setting(std::string_view name, const Source& source, Span value, const Scope& scope) {
    Setting setting{lower_case(name), {}};
    if (value.empty()) {
        source.fail(value.begin, fmt::format("expected a value for {}", quote(name)));
    }
    SettingBuilder builder(source, scope);
    if (setting.name == "piece") {
        builder.add_piece(value);
    } else if (setting.name == "arithmetic") {
        builder.add_text(read_arithmetic(source, value));
    } else if (setting.name == "shape" && (source.leading_word(value).end < value.end ||
                                           scope.definitions.contains(source.text(value)))) {
        builder.add_formula(value, shape_variables());
    } else if (setting.name == "wrap" || setting.name == "shape" ||
               is_words(source, value, scope)) {
        builder.add_text(source.text(value));
    } else {
        bool is_first = true;
        for (const Span part : source.split(value, ',')) {
            builder.add_text(std::exchange(is_first, false) ? "" : ",");
            builder.add_formula(part);
        }
    }
    setting.parts = builder.finish();
    return setting;
}

/// A value may hold commas, so it runs up to the next name.
std::vector<Setting> read_settings(const Source& source, Span span, const Scope& scope) {
    const std::vector<Span> parts = split_at_assignments(source, span);
    if (parts.size() < 2) {
        source.fail(parts[0].begin, "expected a setting, as in 'with piece = zebra'");
    }
    std::vector<Setting> settings;
    Span name = parts[0];
    for (std::size_t i = 1; i < parts.size(); ++i) {
        Span value = parts[i];
        Span next{value.end, value.end};
        if (i + 1 < parts.size()) {
            const std::size_t gap = source.text(value).find_last_of(" ,;");
            next.begin = value.begin + (gap == std::string_view::npos ? 0 : gap + 1);
            value = source.trimmed({value.begin, next.begin});
            for (const std::string_view joint : {" and", ",", ";"}) {
                if (source.text(value).ends_with(joint)) {
                    value = source.trimmed({value.begin, value.end - joint.size()});
                }
            }
        }
        std::string spelled(source.text(name));
        std::replace(spelled.begin(), spelled.end(), '-', '_');
        if (!is_valid_name(spelled)) {
            source.fail(name.begin,
                        "expected the name of a setting, such as piece; put a shape in brackets");
        }
        Setting setting = read_setting(source.text(name), source, value, scope);
        for (const auto& earlier : settings) {
            if (earlier.name == setting.name) {
                source.fail(name.begin, fmt::format("{} is set twice", quote(setting.name)));
            }
        }
        settings.push_back(std::move(setting));
        name = next;
    }
    return settings;
}

}  // namespace knightgraph::detail
