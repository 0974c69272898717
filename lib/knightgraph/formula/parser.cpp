// Claims, settings and definitions: the parts that are cut out of the text before the grammar runs.
#include "knightgraph/formula/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/formula/detail/reader.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// Bounds the memory of one expansion, and of all the definitions of a scope.
constexpr std::size_t max_expanded_size = 5 * max_formula_size;

[[noreturn]] void refuse_expansion() {
    throw LimitError(fmt::format(
        "the definitions come to more than {} parts when they are written out; shorten them",
        max_expanded_size));
}

class Expander {
public:
    explicit Expander(const Scope& scope) : scope_(scope) {}

    Expr expand(const Expr& formula) {
        if (!formula) {
            return formula;
        }
        if (formula->op == Op::definition) {
            return expand_use(*formula);
        }
        std::vector<Expr> operands = formula->operands;
        for (auto& operand : operands) {
            operand = expand(operand);
        }
        return operands == formula->operands
                   ? formula
                   : make_node(formula->op, std::move(operands), formula->name);
    }

private:
    Expr expand_use(const Node& use) {
        const Definition& definition = scope_.definitions.at(use.name);
        written_ += definition.body->size;
        if (written_ > max_expanded_size) {
            refuse_expansion();
        }
        const auto used = free_variables(definition.body);
        std::map<std::string, Expr> values;
        for (std::size_t i = 0; i < use.operands.size(); ++i) {
            if (has(used, definition.parameters[i])) {
                values[definition.parameters[i]] = expand(use.operands[i]);
            }
        }
        return substitute(definition.body, values);
    }

    const Scope& scope_;
    std::size_t written_ = 0;
};

Expr read_formula(const Source& source, Span span, const Scope& scope) {
    return Expander(scope).expand(Reader(source, span, scope).formula());
}

/// The letters, digits and underscores at the start of a span.
Span leading_word(const Source& source, Span span) {
    Span word{span.begin, span.begin};
    while (word.end < span.end && is_word_character(source.text()[word.end])) {
        ++word.end;
    }
    return word;
}

/// Whether a value is words, such as `spiral` or `A329519`, and not a formula.
bool is_words(const Source& source, Span span, const Scope& scope) {
    for (std::size_t at = span.begin; at < span.end; ++at) {
        if (!is_letter(source.text()[at])) {
            continue;
        }
        const Span word = leading_word(source, {at, span.end});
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
    void add_formula(Span span) {
        parts_.push_back({std::exchange(text_, ""), read_formula(source_, span, scope_)});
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
            if (is_words(source_, chunks[i], scope_)) {
                add_text(parse_piece(source_.text(chunks[i++])).name());
                continue;
            }
            std::size_t end = i + 1;
            bool has_comma = is_leap(chunks[i]);
            for (; end < chunks.size() && !is_words(source_, chunks[end], scope_); ++end) {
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

Setting read_setting(std::string_view name, const Source& source, Span value, const Scope& scope) {
    Setting setting{lower_case(name), {}};
    if (value.empty()) {
        source.fail(value.begin, fmt::format("expected a value for {}", quote(name)));
    }
    SettingBuilder builder(source, scope);
    if (setting.name == "piece") {
        builder.add_piece(value);
    } else if (setting.name == "wrap" || is_words(source, value, scope)) {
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

/// `name = value, name = value`. A value may hold commas, so it runs up to the next name.
std::vector<Setting> read_settings(const Source& source, Span span, const Scope& scope) {
    const std::vector<Span> parts = source.split(span, '=');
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
                        "expected piece, wrap, or an option of the walk such as visits");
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

Span without_last_comma(const Source& source, Span span) {
    span = source.trimmed(span);
    return source.text(span).ends_with(',') ? Span{span.begin, span.end - 1} : span;
}

/// The relation and the domain, which may come first, as in `For n >= 5, ...`.
Claim read_statement(const Source& source, Span span, const Scope& scope, bool needs_relation) {
    if (span.empty() || source.find_word("for", span) != span.begin) {
        return Reader(source, span, scope).claim(needs_relation);
    }
    const auto by_colon = source.split(span, ':');
    const bool has_colon =
        by_colon.size() > 1 && source.text(by_colon[0]).find('?') == std::string_view::npos;
    const auto by_comma = source.split(span, ',');
    if (!has_colon && by_comma.size() < 2) {
        source.fail(span.end, "expected a comma and a relation after the domain");
    }
    const Span relation{(has_colon ? by_colon[1] : by_comma.back()).begin, span.end};
    const Span domain{span.begin, (has_colon ? by_colon[0] : by_comma[by_comma.size() - 2]).end};
    Claim claim = Reader(source, relation, scope).claim(needs_relation);
    claim.domain = make_and(Reader(source, domain, scope).domain(), claim.domain);
    return claim;
}

Claim read_claim(std::string_view text, const Scope& scope, bool needs_relation) {
    const Source source(text);
    const Span all = source.without_prose();
    const std::size_t with = source.find_word("with", all);
    Claim claim = read_statement(source, without_last_comma(source, {all.begin, with}), scope,
                                 needs_relation);
    if (with < all.end) {
        const std::size_t domain = source.find_word("for", {with, all.end});
        claim.settings =
            read_settings(source, without_last_comma(source, {with + 4, domain}), scope);
        if (domain < all.end) {
            claim.domain =
                make_and(claim.domain, Reader(source, {domain, all.end}, scope).domain());
        }
    }
    claim.text = to_text(claim);
    claim.written = std::make_shared<const Claim>(claim);
    Expander expander(scope);
    claim.relation = expander.expand(claim.relation);
    claim.domain = expander.expand(claim.domain);
    return claim;
}

/// The parameters of `T(k)` or Mathematica's `T[k_]`, from after the name.
std::vector<std::string> read_parameters(const Source& source, Span list) {
    std::vector<std::string> parameters;
    const std::string_view text = source.text(list);
    if (text.empty() || text == "()") {
        return parameters;
    }
    if (!(text.starts_with('(') && text.ends_with(')')) &&
        !(text.starts_with('[') && text.ends_with(']'))) {
        source.fail(list.begin, "expected parameters in brackets, as in T(k) = k(k+1)/2");
    }
    for (const Span part : source.split({list.begin + 1, list.end - 1}, ',')) {
        std::string_view name = source.text(part);
        name.remove_suffix(name.ends_with('_') ? 1 : 0);
        if (!is_valid_name(name) || has(parameters, name) || parameters.size() == max_arguments) {
            source.fail(
                part.begin,
                fmt::format("the parameters must be different names, at most {}", max_arguments));
        }
        parameters.emplace_back(name);
    }
    return parameters;
}

void require_new_name(const Source& source, Span word, const Scope& scope) {
    const std::string name(source.text(word));
    if (!is_valid_name(name)) {
        source.fail(word.begin, "expected a name to define, as in T(k) = k(k+1)/2");
    }
    if (scope.definitions.contains(name) || has(scope.functions, name) ||
        has(scope.variables, name)) {
        source.fail(word.begin,
                    fmt::format("{} already has a meaning; choose another name", quote(name)));
    }
    if (scope.definitions.size() >= max_definitions) {
        throw LimitError(fmt::format("there are more than {} definitions", max_definitions));
    }
    std::size_t written = 0;
    for (const auto& earlier : scope.definitions) {
        written += earlier.second.body->size;
        if (has(earlier.second.outer_variables, name)) {
            source.fail(word.begin,
                        fmt::format("{} is used by {} before it is defined; a definition may use "
                                    "only earlier ones, and so never itself",
                                    quote(name), quote(earlier.first)));
        }
    }
    if (written > max_expanded_size) {
        refuse_expansion();
    }
}

}  // namespace

bool is_valid_name(std::string_view name) {
    return !name.empty() && is_letter(name.front()) && name.back() != '_' &&
           std::all_of(name.begin(), name.end(), is_word_character) &&
           !is_keyword(lower_case(name));
}

Expr parse_formula(std::string_view text, const Scope& scope) {
    const Source source(text);
    return read_formula(source, source.without_prose(), scope);
}

Setting parse_setting(std::string_view name, std::string_view value, const Scope& scope) {
    const Source source(value);
    return read_setting(name, source, source.trimmed({0, source.text().size()}), scope);
}

Claim parse_claim(std::string_view text, const Scope& scope) {
    return read_claim(text, scope, true);
}

Claim parse_qualified(std::string_view text, const Scope& scope) {
    return read_claim(text, scope, false);
}

void define(Scope& scope, std::string_view text) {
    const Source source(text);
    Span all = source.without_prose();
    if (lower_case(source.text(leading_word(source, all))) == "let") {
        all = source.trimmed({all.begin + 3, all.end});
    }
    const Span word = leading_word(source, all);
    require_new_name(source, word, scope);
    const std::size_t equals = std::min(source.text().find('=', word.end), all.end);
    if (equals == all.end) {
        source.fail(all.end, "expected '=' and a formula, as in T(k) = k(k+1)/2");
    }
    const std::size_t head_end = source.text()[equals - 1] == ':' ? equals - 1 : equals;
    Definition definition{read_parameters(source, source.trimmed({word.end, head_end})), nullptr};

    // While its body is read the name stands with none, which is how the reader sees recursion.
    const auto entry = scope.definitions.emplace(source.text(word), definition).first;
    try {
        definition.body = Expander(scope).expand(
            Reader(source, {equals + 1, all.end}, scope, definition.parameters).formula());
    } catch (...) {
        scope.definitions.erase(entry);
        throw;
    }
    for (const auto& name : free_variables(definition.body)) {
        if (!has(definition.parameters, name)) {
            definition.outer_variables.push_back(name);
        }
    }
    entry->second = std::move(definition);
}

}  // namespace knightgraph::detail
