#include "knightgraph/formula/detail/sentences.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "knightgraph/formula/detail/reader.hpp"
#include "knightgraph/formula/detail/settings.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph::detail {
namespace {

struct SeriesLabel {
    std::string_view text;
    bool is_exponential = false;
};

// clang-format off
constexpr SeriesLabel series_labels[] = {
    {"g.f."}, {"g.f:"}, {"g. f."}, {"gf:"}, {"o.g.f."}, {"ogf:"}, {"generating function"},
    {"ordinary generating function"}, {"e.g.f.", true}, {"e.g.f:", true}, {"egf:", true},
    {"exponential generating function", true}};
// clang-format on

std::size_t count_uses(const Expr& formula) {
    std::size_t count = formula->op == Op::definition || formula->op == Op::quantity ? 1 : 0;
    for (const Expr& operand : formula->operands) {
        count += count_uses(operand);
    }
    return count;
}

/// In a generating function, `e^x` is exp(x).
Expr with_exponentials(const Expr& formula) {
    std::vector<Expr> operands = formula->operands;
    std::ranges::transform(operands, operands.begin(), with_exponentials);
    if (formula->op == Op::power && operands[0]->op == Op::variable &&
        lower_case(operands[0]->name) == "e") {
        return make_node(Op::exp, {operands[1]});
    }
    return operands == formula->operands ? formula
                                         : make_node(formula->op, operands, formula->name);
}

/// Each claim holds in its own domain. Those that use fewer terms come first, so that a recurrence
/// that reaches back before the first term hides no failure of a closed form.
Claim joined(std::vector<Claim> claims) {
    std::ranges::stable_sort(claims, {},
                             [](const Claim& each) { return count_uses(each.relation); });
    const auto domain_text = [](const Claim& each) {
        return each.domain ? to_text(each.domain) : "";
    };
    const bool share_domain = std::ranges::all_of(
        claims, [&](const Claim& each) { return domain_text(each) == domain_text(claims[0]); });
    Claim all{nullptr, claims[0].domain};
    for (const Claim& each : claims) {
        Expr relation = each.relation;
        if (!share_domain && each.domain) {
            relation =
                make_node(Op::logical_or, {make_node(Op::logical_not, {each.domain}), relation});
        }
        if (!share_domain && &each != claims.data()) {
            all.domain = all.domain && each.domain
                             ? make_node(Op::logical_or, {all.domain, each.domain})
                             : nullptr;
        }
        all.relation = make_and(all.relation, relation);
    }
    return all;
}

class LineReader {
public:
    LineReader(const Source& source, const Scope& scope, bool needs_relation)
        : source_(source), scope_(scope), needs_relation_(needs_relation) {}

    Claim read() {
        const std::vector<Span> all = sentences();
        for (const Span sentence : all) {
            if (!settings_.empty()) {
                source_.fail(sentence.begin,
                             "'with' is for the whole line; put it after the last sentence");
            }
            read_sentence(source_.without_prose(sentence), all.size() > 1);
        }
        Claim claim = joined(std::move(claims_));
        claim.settings = std::move(settings_);
        return claim;
    }

private:
    Span without_last_comma(Span span) const {
        span = source_.trimmed(span);
        const std::string_view text = source_.text(span);
        const bool has_stop = text.ends_with(',') || (text.ends_with('.') && !text.ends_with(".."));
        return has_stop ? Span{span.begin, span.end - 1} : span;
    }

    const SeriesLabel* series_label(Span span) const {
        constexpr std::size_t longest = 32;
        const std::string start = lower_case(source_.text(span).substr(0, longest));
        const auto* found = std::ranges::find_if(series_labels, [&start](const SeriesLabel& each) {
            return start.starts_with(each.text);
        });
        return found == std::end(series_labels) ? nullptr : found;
    }

    /// Whether the text starts with `a(` or `a[`, where a is defined.
    bool starts_with_term(Span span) const {
        const Span word = source_.leading_word(span);
        return scope_.definitions.contains(source_.text(word)) && word.end < span.end &&
               depth_change(source_.text()[word.end]) > 0;
    }

    /// Whether the span compares two things before its line, its sentence or a remark ends it.
    bool states_something(Span span) const {
        const std::string_view text = source_.text(span);
        const std::size_t sign = text.find_first_of("=<>");
        bool is_first = sign < std::min(text.find(". "), text.find(" ["));
        for (std::size_t at = 0; is_first && at < sign; ++at) {
            is_first = !source_.is_line_break(span.begin + at);
        }
        return is_first || series_label(span) != nullptr;
    }

    /// Whether the span is `a(n) = ...` or `for ..., a(n) = ...`.
    bool is_about_sequence(Span span) const {
        const std::vector<Span> parts = source_.split(span, ',');
        const bool has_domain_first =
            source_.find_word("for", span) == span.begin && parts.size() > 1;
        return starts_with_term(has_domain_first ? parts[1] : span);
    }

    /// Whether `after` is a new sentence, where `before` and the mark lead up to it.
    bool starts_sentence(Span before, char mark, Span after) const {
        if (!states_something(after) || lower_case(source_.text(before)).ends_with("g.f") ||
            (series_label(before) == nullptr &&
             source_.text(before).find_first_of("=<>") == std::string_view::npos)) {
            return false;
        }
        if (series_label(after) != nullptr || (mark != ';' && mark != ',')) {
            return true;
        }
        // These two marks may also lead to a domain.
        const auto has_domain = [this](Span span) {
            return source_.find_word("for", span) < span.end;
        };
        return is_about_sequence(before) && is_about_sequence(after) &&
               (mark == ';' ||
                (has_domain(before) && has_domain(after) && starts_with_term(after)));
    }

    /// The character at `at` if it may end the sentence that starts at `begin`; else 0.
    char mark_at(std::size_t begin, std::size_t at) const {
        const std::string& text = source_.text();
        const std::string_view before = source_.text({begin, at});
        const bool is_stop = text[at] == '.' && text[at + 1] == ' ' && !before.ends_with('.');
        if (is_stop || text[at] == ';' || text[at] == ',') {
            return text[at];
        }
        // After a signature or a remark, which the OEIS ends with no full stop.
        const bool is_after_prose =
            source_.is_line_break(at)
                ? before.find("- _") != std::string_view::npos
                : text[at] == ']' && before.find(". [") != std::string_view::npos;
        return is_after_prose ? '.' : '\0';
    }

    std::vector<Span> sentences() const {
        const std::string& text = source_.text();
        const std::size_t end = std::min(text.find('#'), text.size());
        std::vector<Span> all;
        std::size_t begin = 0;
        std::size_t marks = 0;
        int depth = 0;
        for (std::size_t at = 0; needs_relation_ && at + 1 < end; ++at) {
            depth += depth_change(text[at]);
            const char mark = depth == 0 ? mark_at(begin, at) : '\0';
            Span next = source_.trimmed({at + 1, end});
            if (mark == 0 || source_.text(next).starts_with("- ") ||
                source_.text(next).starts_with('[')) {
                continue;
            }
            // Each mark is looked at with all the text around it, so their number is bounded.
            if (++marks > max_formula_depth) {
                source_.fail(at, "the line has too many parts; make several claims of it");
            }
            next.begin += source_.text(next).starts_with("and ") ? 4 : 0;
            if (starts_sentence(source_.without_prose({begin, at + 1}), mark,
                                source_.without_prose(next))) {
                all.push_back({std::exchange(begin, next.begin), at + 1});
            }
        }
        all.push_back({begin, text.size()});
        return all;
    }

    /// `a(n)`, for a line that does not name its sequence.
    Expr sequence_term(Span line) const {
        std::vector<std::string> names;
        for (const auto& [name, definition] : scope_.definitions) {
            if (definition.parameters.size() == 1) {
                names.push_back(name);
            }
        }
        if (!has(names, "a") && names.size() != 1) {
            source_.fail(line.begin,
                         "this line speaks of a sequence a(n); define it, as in --let 'a(n) = "
                         "sphere(n)'");
        }
        return make_node(Op::definition, {make_variable(index_variable(scope_))},
                         has(names, "a") ? "a" : names[0]);
    }

    /// What follows `G.f.:`, which may be several equal forms, with `A(x) =` before them.
    Claim read_series(Span span, bool is_exponential) const {
        const Expr term = sequence_term(span);
        const Expr& index = term->operands[0];
        span.begin = std::min(source_.text().find_first_not_of(" :=", span.begin), span.end);
        Expr relation;
        for (const Span form : source_.split(span, '=')) {
            const std::string_view text = source_.text(form);
            if (!relation && form.end < span.end && text.size() == 4 && is_letter(text[0]) &&
                text[1] == '(' && text[0] != text[2]) {
                continue;
            }
            const Expr series = with_exponentials(Reader(source_, form, scope_).formula());
            std::vector<std::string> names = free_variables(series);
            std::erase_if(names, [&](const std::string& name) {
                return name != index->name && has(scope_.variables, name);
            });
            if (names.size() > 1) {
                source_.fail(form.begin,
                             fmt::format("a generating function has one variable, not {} and {}; "
                                         "for two, nest coefficient(f, x, n)",
                                         names[0], names[1]));
            }
            Expr value =
                make_node(Op::coefficient, {series, index}, names.empty() ? "x" : names[0]);
            if (is_exponential) {
                value = make_node(Op::multiply, {make_node(Op::factorial, {index}), value});
            }
            relation = make_and(relation, make_node(Op::equal, {term, value}));
        }
        return {relation, nullptr};
    }

    /// The relation and the domain, which may come first, as in `For n >= 5, ...`.
    Claim read_statement(Span span) const {
        if (const SeriesLabel* label = needs_relation_ ? series_label(span) : nullptr) {
            const std::size_t domain = source_.find_word("for", span);
            Claim claim = read_series(without_last_comma({span.begin + label->text.size(), domain}),
                                      label->is_exponential);
            claim.domain =
                domain < span.end ? Reader(source_, {domain, span.end}, scope_).domain() : nullptr;
            return claim;
        }
        if (needs_relation_ && source_.text(span).starts_with("LinearRecurrence[") &&
            source_.split(span, '=').size() == 1) {
            const Expr list = Reader(source_, span, scope_).formula();
            return {make_node(Op::equal, {sequence_term(span), list}), nullptr};
        }
        if (span.empty() || source_.find_word("for", span) != span.begin) {
            return Reader(source_, span, scope_).claim(needs_relation_);
        }
        const auto by_colon = source_.split(span, ':');
        const bool has_colon =
            by_colon.size() > 1 && source_.text(by_colon[0]).find('?') == std::string_view::npos;
        const auto by_comma = source_.split(span, ',');
        if (!has_colon && by_comma.size() < 2) {
            source_.fail(span.end, "expected a comma and a relation after the domain");
        }
        const Span relation{(has_colon ? by_colon[1] : by_comma.back()).begin, span.end};
        const Span domain{span.begin,
                          (has_colon ? by_colon[0] : by_comma[by_comma.size() - 2]).end};
        Claim claim = Reader(source_, relation, scope_).claim(needs_relation_);
        claim.domain = make_and(Reader(source_, domain, scope_).domain(), claim.domain);
        return claim;
    }

    /// Takes `a(1) = a(2) = 0` as a claim for n = 1 and one for n = 2. False if the text is other.
    bool take_first_terms(Span span) {
        const std::vector<Span> sides = source_.split(source_.trimmed(span), '=');
        const auto is_number = [](std::string_view text) {
            return parse_integer(text).has_value();
        };
        const auto place_of = [this](Span side) {
            return source_.text({source_.leading_word(side).end + 1, side.end - 1});
        };
        if (sides.size() < 2 || !is_number(source_.text(sides.back())) ||
            !std::all_of(sides.begin(), sides.end() - 1, [&](Span side) {
                return starts_with_term(side) && is_number(place_of(side));
            })) {
            return false;
        }
        const Expr index = make_variable(index_variable(scope_));
        const Expr value = Reader(source_, sides.back(), scope_).formula();
        for (std::size_t i = 0; i + 1 < sides.size(); ++i) {
            const Expr term = Reader(source_, sides[i], scope_).formula();
            claims_.push_back(
                {make_node(Op::equal, {make_node(Op::definition, {index}, term->name), value}),
                 make_node(Op::equal, {index, term->operands.at(0)})});
        }
        return true;
    }

    /// The places outside all brackets where a sentence may pass to its first terms, or from them.
    std::vector<Span> joints(Span span) const {
        std::vector<Span> all;
        int depth = 0;
        for (std::size_t at = span.begin; at < span.end; ++at) {
            depth += depth_change(source_.text()[at]);
            for (const std::string_view joint :
                 {", with ", ", and ", ", where ", ",", ";", " with ", " where ", " and "}) {
                if (depth == 0 && source_.text({at, span.end}).starts_with(joint)) {
                    all.push_back({at, at + joint.size()});
                    at += joint.size() - 1;
                    break;
                }
            }
        }
        return all;
    }

    /// The sentence without the first terms at either end of it, if it speaks of a(n) between.
    /// Nothing is left of one that only lists terms, unless it is one term and the whole claim.
    Span without_first_terms(Span span, bool has_company) {
        const std::vector<Span> all = joints(span);
        const std::size_t taken = claims_.size();
        Span rest = span;
        auto first = all.begin();
        auto last = all.end();
        for (; first != last && take_first_terms({rest.begin, first->begin}); ++first) {
            rest.begin = first->end;
        }
        for (; first != last && take_first_terms({(last - 1)->end, rest.end}); --last) {
            rest.end = (last - 1)->begin;
        }
        const bool is_list = claims_.size() > taken &&
                             source_.text(span).find_first_of(",;") != std::string_view::npos;
        if ((has_company || is_list) && take_first_terms(rest)) {
            return {span.end, span.end};
        }
        const auto has_term = [&](const char* open, const char* close) {
            return source_.text(rest).find(open + index_variable(scope_) + close) !=
                   std::string_view::npos;
        };
        if (!has_term("(", ")") && !has_term("[", "]")) {
            claims_.resize(taken);
            return span;
        }
        return source_.trimmed(rest);
    }

    Claim take_last_claim() {
        Claim claim = std::move(claims_.back());
        claims_.pop_back();
        return claim;
    }

    void read_sentence(Span span, bool has_company) {
        const std::size_t earlier = claims_.size();
        // Maple writes a recurrence and its first terms as a set.
        const std::string_view text = source_.text(span);
        if (text.starts_with('{') && text.ends_with('}') &&
            source_.split({span.begin + 1, span.end - 1}, ',').size() > 1 &&
            source_.split(span, '=').size() == 1) {
            span = source_.trimmed({span.begin + 1, span.end - 1});
        }
        if (needs_relation_) {
            span = without_first_terms(span, has_company);
        }
        const std::size_t with = source_.find_word("with", span);
        Span statement = source_.trimmed({span.begin, with});
        if (with < span.end) {
            statement = without_last_comma(statement);
            statement = needs_relation_ ? without_first_terms(statement, false) : statement;
        }
        // First terms may be all that there was, and then the last of them stands for the sentence.
        Claim claim = statement.empty() && claims_.size() > earlier ? take_last_claim()
                                                                    : read_statement(statement);
        if (with < span.end) {
            const std::size_t domain = source_.find_word("for", {with, span.end});
            settings_ = read_settings(source_, without_last_comma({with + 4, domain}), scope_);
            if (domain < span.end) {
                claim.domain =
                    make_and(claim.domain, Reader(source_, {domain, span.end}, scope_).domain());
            }
        }
        claims_.push_back(std::move(claim));
    }

    const Source& source_;
    const Scope& scope_;
    bool needs_relation_;
    std::vector<Claim> claims_;
    std::vector<Setting> settings_;
};

}  // namespace

Claim read_sentences(const Source& source, const Scope& scope, bool needs_relation) {
    return LineReader(source, scope, needs_relation).read();
}

}  // namespace knightgraph::detail
