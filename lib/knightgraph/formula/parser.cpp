#include "knightgraph/formula/parser.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/formula/detail/expansion.hpp"
#include "knightgraph/formula/detail/reader.hpp"
#include "knightgraph/formula/detail/sentences.hpp"
#include "knightgraph/formula/detail/settings.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

bool uses_c_arithmetic(std::vector<Setting>& settings, const Scope& scope) {
    const auto given = std::ranges::find(settings, "arithmetic", &Setting::name);
    if (given != settings.end()) {
        return given->parts[0].text == "c";
    }
    if (scope.c_arithmetic) {
        settings.push_back({"arithmetic", {{"c", nullptr}}});
    }
    return scope.c_arithmetic;
}

Claim read_claim(std::string_view text, const Scope& scope, bool needs_relation) {
    Claim claim = read_sentences(Source(text), scope, needs_relation);
    const bool c_arithmetic = uses_c_arithmetic(claim.settings, scope);
    const Expr relation = expand(claim.relation, scope, c_arithmetic);
    const Expr domain = expand(claim.domain, scope, c_arithmetic);
    claim.text = to_text(claim);
    return {relation, domain, claim.settings, claim.text, std::make_shared<const Claim>(claim)};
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
    require_expanded_size(written);
}

}  // namespace

bool is_valid_name(std::string_view name) {
    return !name.empty() && is_letter(name.front()) && name.back() != '_' &&
           std::all_of(name.begin(), name.end(), is_word_character) &&
           !is_keyword(lower_case(name));
}

Expr parse_formula(std::string_view text, const Scope& scope) {
    const Source source(text);
    return expand(Reader(source, source.without_prose(), scope).formula(), scope,
                  scope.c_arithmetic);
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
    if (lower_case(source.text(source.leading_word(all))) == "let") {
        all = source.trimmed({all.begin + 3, all.end});
    }
    const Span word = source.leading_word(all);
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
        definition.body = without_definitions(
            Reader(source, {equals + 1, all.end}, scope, definition.parameters).formula(), scope);
    } catch (...) {
        scope.definitions.erase(entry);
        throw;
    }
    for (const auto& name : free_variables(definition.body)) {
        if (!has(definition.parameters, name.substr(0, name.find('.')))) {
            definition.outer_variables.push_back(name);
        }
    }
    entry->second = std::move(definition);
}

}  // namespace knightgraph::detail
