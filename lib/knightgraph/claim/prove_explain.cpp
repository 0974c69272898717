// The steps of a derivation carry their own words. This file states the theorem, puts the steps in
// order as lemmas, and ends with the claim's own cases or its counterexample.
#include "knightgraph/claim/prove_explain.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "knightgraph/claim/detail/prove_prose.hpp"
#include "knightgraph/claim/detail/prove_witness.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/proof/failure_set.hpp"

namespace knightgraph::detail {
namespace {

using proof::Derivation;

constexpr std::size_t max_written_out_bytes = 1500;

std::string listed(const std::vector<std::string>& parts) {
    return parts.size() < 2
               ? fmt::format("{}", fmt::join(parts, ""))
               : fmt::format("{} and {}", fmt::join(parts.begin(), parts.end() - 1, ", "),
                             parts.back());
}

/// The names of lemmas and of the claim. A user's definitions are left out, as they may hide those.
Scope prose_scope(const Environment& environment, const ProofResult& result) {
    Scope scope = environment.scope;
    scope.definitions.clear();
    scope.c_arithmetic = false;
    scope.variables.insert(scope.variables.end(), result.variables.begin(), result.variables.end());
    scope.variables.insert(scope.variables.end(), shape_variables().begin(),
                           shape_variables().end());
    scope.functions.insert(scope.functions.end(),
                           {"octant", "plane", "board", "farthest", "torus", "torus_diameter"});
    if (!has(result.variables, "c")) {
        scope.functions.emplace_back("c");
    }
    return scope;
}

std::string meaning_of_board(const Context& context) {
    std::string text;
    if (context.wrap != Wrap::none) {
        text += Board(1, 1, context.wrap).repeats_y()
                    ? " Rows and columns are taken modulo the sides."
                    : " Columns are taken modulo `n`.";
        text +=
            " Moves that then join the same squares make one edge, and no square is joined to "
            "itself.";
    }
    if (const std::string shape = lower_case(context.shape);
        shape == "triangle" || shape == "hexagon") {
        text += shape == "triangle"
                    ? " That shape keeps the squares with `x <= y`."
                    : " That shape keeps the squares with `2*abs(x-y) < n`, where `m = n` is odd.";
    }
    return text;
}

class Explainer {
public:
    Explainer(const Claim& claim, const Environment& environment, const ProofResult& result,
              ProofFormat format)
        : claim_(claim),
          environment_(environment.with(claim.settings)),
          settings_(settings_of(claim, environment)),
          result_(result),
          out_(format, prose_scope(environment, result)) {}

    std::string section(const Derivation& derivation, std::string_view title) {
        if (!title.empty()) {
            out_.heading(title);
        }
        if (result_.verdict == ProofVerdict::undecided) {
            state("Undecided.");
            std::string reason = result_.reason;
            std::erase(reason, '`');
            out_.paragraph("There is no proof, and no counterexample was found: " + reason + ".");
            return out_.text();
        }
        state(result_.proved() ? "Theorem." : "False claim.");
        if (!result_.proved()) {
            refute();
            if (derivation.tables.empty() || result_.failure_set.empty()) {
                return out_.text();
            }
            correct(derivation);
        }
        for (const proof::SharedDerivation& step : derivation.premises) {
            write_lemma(*step);
        }
        conclude(derivation);
        return out_.text();
    }

private:
    std::string text_of(const Expr& formula) {
        return out_.known_formula(to_text(formula), to_latex(formula));
    }

    /// As it was written, so with C's own operations if it has them.
    std::string written_text(const Expr& formula) {
        Claim part{formula, nullptr};
        std::ranges::copy_if(settings_, std::back_inserter(part.settings),
                             [](const Setting& each) { return each.name == "arithmetic"; });
        return out_.known_formula(to_text(part), to_latex(part));
    }

    std::string quantifier() {
        std::vector<std::string> names;
        names.reserve(result_.variables.size());
        for (const std::string& name : result_.variables) {
            names.push_back("`" + text_of(make_variable(name)) + "`");
        }
        const Expr domain = full_domain(claim_, environment_);
        if (names.empty()) {
            return "We have";
        }
        return fmt::format("For {} {}{},", names.size() == 1 ? "every integer" : "all integers",
                           listed(names), domain ? " with `" + text_of(domain) + "`" : "");
    }

    void state(const std::string& label) {
        const Expr written = claim_.written ? claim_.written->relation : claim_.relation;
        out_.label(label);
        out_.paragraph(quantifier());
        const std::string typed = written_text(written);
        out_.paragraph("$ " + typed);
        if (const std::string whole = text_of(claim_.relation);
            whole != typed && whole.size() <= max_written_out_bytes) {
            out_.paragraph("With its definitions and operations written out, this says");
            out_.paragraph("$ " + whole);
        }
        define_terms();
    }

    void define_terms() {
        std::vector<std::string> meanings;
        bool has_board = false;
        for (const Node* call : quantity_calls(make_and(claim_.relation, claim_.domain))) {
            const Quantity& quantity =
                *resolve(call->name, call->operands.size(), environment_.context).quantity;
            std::string help = quantity.help;
            std::erase(help, '`');
            const std::string meaning = fmt::format("`{}`: {}", quantity.signature(), help);
            has_board = has_board || quantity.subject == Subject::board;
            if (!has(meanings, meaning)) {
                meanings.push_back(meaning);
            }
        }
        if (meanings.empty()) {
            return;
        }
        out_.label("Notation.");
        out_.paragraph(fmt::format(
            "{}{} {}",
            has_board ? "The `m` by `n` board has the squares (`x`,`y`) with `0 <= x < n` and `0 "
                        "<= y < m`. "
                      : "",
            scene_text(),
            fmt::format("The {} {}.", meanings.size() == 1 ? "quantity is" : "quantities are",
                        fmt::join(meanings, ". "))));
    }

    std::string scene_text() {
        const Context& context = environment_.context;
        std::vector<std::string> moves;
        for (const Square move : context.piece.jumps()) {
            if (Square{move.y, move.x} > Square{}) {
                moves.push_back("(" + to_string(move) + ")");
            }
        }
        const bool is_fixed = std::ranges::find(environment_.swept, "piece", &Setting::name) ==
                              environment_.swept.end();
        std::string text =
            is_fixed && !context.piece.is_rider()
                ? fmt::format(
                      "Two squares are one move apart if they differ by plus or minus one of {}.",
                      listed(moves))
                : "";
        for (const Setting& setting : settings_) {
            if (setting.name != "arithmetic" &&
                (setting.name != "piece" || !is_fixed || context.piece.is_rider())) {
                text += fmt::format("{}Throughout, `{}`.", text.empty() ? "" : " ",
                                    out_.known_formula(to_text(setting), ""));
            }
        }
        text += meaning_of_board(context);
        if (context.board) {
            text += " A quantity with no sides is of the board " + context.board->name() + ".";
        }
        return text;
    }

    void refute() {
        std::vector<std::string> place;
        place.reserve(result_.variables.size());
        for (std::size_t i = 0; i < result_.variables.size(); ++i) {
            place.push_back(
                fmt::format("`{} = {}`", result_.variables[i], result_.counterexample[i].str()));
        }
        const std::string sides =
            result_.left.is_defined() && result_.right.is_defined()
                ? fmt::format("the left side is {} and the right side is {}",
                              result_.left.to_string(), result_.right.to_string())
                : "the claim is false";
        out_.label("Counterexample.");
        out_.paragraph(fmt::format(
            "{}{}. {}", place.empty() ? "Here " : "At " + listed(place) + ", ", sides,
            result_.confirmed ? "That was computed directly, by no formula for all sizes."
                              : "That is too far out to compute directly, and comes from formulas "
                                "that are proved for all sizes."));
        for (const std::string& sentence : witnesses_at(claim_, environment_, result_)) {
            out_.paragraph(sentence);
        }
    }

    void correct(const Derivation& derivation) {
        const auto has_case = [&](const char* outcome) {
            return std::ranges::any_of(derivation.tables[0].rows,
                                       [outcome](const auto& row) { return row[1] == outcome; });
        };
        out_.label("Theorem.");
        out_.paragraph("Within its domain, the claim is false exactly where");
        out_.paragraph("$ " + result_.failure_set);
        if (has_case("true")) {
            out_.paragraph(has_case("undefined") ? "It is true wherever else it is defined."
                                                 : "It is true everywhere else.");
        }
    }

    void write_paragraphs(const std::vector<std::string>& paragraphs, const Derivation& step) {
        for (const std::string& text : paragraphs) {
            if (text == "@value") {
                out_.table(proof::table_of_values(step, environment_.context.control));
            } else if (text.starts_with("@table ")) {
                out_.table(*std::ranges::find(step.tables, text.substr(text.find(' ') + 1),
                                              &Derivation::Table::title));
            } else {
                out_.paragraph(text);
            }
        }
    }

    static std::string lemmas_text(const std::set<std::size_t>& numbers) {
        std::vector<std::string> parts;
        parts.reserve(numbers.size());
        for (const std::size_t number : numbers) {
            parts.push_back(std::to_string(number));
        }
        return fmt::format("We use Lemma{} {}. ", numbers.size() == 1 ? "" : "s", listed(parts));
    }

    /// Writes the premises that are not yet written, and returns the words that cite them all.
    std::string citation(const Derivation& step) {
        std::set<std::size_t> numbers;
        for (const proof::SharedDerivation& premise : step.premises) {
            numbers.insert(write_lemma(*premise));
        }
        return numbers.empty() ? "" : lemmas_text(numbers);
    }

    std::size_t write_lemma(const Derivation& step) {
        const std::string key = fmt::format("{}{}", step.statement, fmt::join(step.lemma, ""));
        if (const auto known = numbers_.find(key); known != numbers_.end()) {
            return known->second;
        }
        const std::string cited = citation(step);
        const std::size_t number = numbers_.size() + 1;
        numbers_[key] = number;
        out_.label(fmt::format("Lemma {}.", number));
        write_paragraphs(step.lemma.empty() ? std::vector{step.statement} : step.lemma, step);
        std::vector<std::string> argument = step.argument;
        argument.resize(std::max<std::size_t>(argument.size(), 1),
                        "By computer, with the method: " + step.method + ".");
        argument[0] = cited + argument[0];
        out_.label("Proof.");
        write_paragraphs(argument, step);
        out_.end_proof();
        return number;
    }

    void write_comparison(const Derivation::Table& table) {
        const bool is_identity =
            std::ranges::all_of(table.rows, [](const auto& row) { return row[1] == row[2]; });
        if (table.rows.size() == 1 && is_identity) {
            out_.paragraph(fmt::format(
                "{}both sides of {} expand to",
                table.rows[0][0] == "0 = 0" ? "Then " : "For `" + table.rows[0][0] + "`, ",
                table.title));
            out_.paragraph("$ " + table.rows[0][1]);
            out_.paragraph("This settles it.");
            return;
        }
        out_.paragraph(fmt::format(
            "In each of {}, {}:",
            table.rows.size() == 1 ? "the cases" : fmt::format("these {} cases", table.rows.size()),
            is_identity ? "both sides of " + table.title + " are the same"
                        : "the two sides of " + table.title + " are as follows"));
        Derivation::Table shown = table;
        if (is_identity) {
            shown.columns = {"where", "both sides"};
            std::ranges::for_each(shown.rows, [](auto& row) { row.pop_back(); });
        }
        out_.table(shown);
        out_.paragraph(
            is_identity ? "So it is settled in every case."
                        : "The computer found exactly where each difference is positive, zero or "
                          "negative: by integer programming if it is linear, by locating its roots "
                          "if it has one variable, and else from its factors, or by writing it in "
                          "the inequalities of its case with coefficients of one sign.");
    }

    void conclude(const Derivation& derivation) {
        const std::string cited = citation(derivation);
        std::size_t cases = 0;
        for (std::size_t i = 1; i < derivation.tables.size(); ++i) {
            cases = std::max(cases, derivation.tables[i].rows.size());
        }
        const bool has_recurrence = std::ranges::any_of(
            derivation.premises, [](const auto& step) { return step->method == "recurrence"; });
        out_.label(numbers_.empty() ? "Proof." : "Proof of the theorem.");
        if (has_recurrence || derivation.tables.size() < 2) {
            out_.paragraph(fmt::format(
                "{}The computer split the domain into {} sets of linear inequalities and "
                "congruences, which it checked to cover the domain. On each the claim was decided "
                "exactly: {}by evaluating it point by point, or by comparing polynomials.",
                cited, derivation.tables.at(0).rows.size(),
                has_recurrence ? "by a lemma on recurrences above, " : ""));
            out_.table(derivation.tables[0]);
            out_.paragraph("So it is settled in every case.");
        } else {
            out_.paragraph(cited +
                           (cases > 1
                                ? "The computer split the domain wherever a condition, a floor or "
                                  "a remainder changes, into cases that cover it."
                                : "No condition, floor or remainder changes within the domain."));
            std::for_each(derivation.tables.begin() + 1, derivation.tables.end(),
                          [this](const auto& table) { write_comparison(table); });
        }
        out_.end_proof();
    }

    const Claim& claim_;
    Environment environment_;
    std::vector<Setting> settings_;
    const ProofResult& result_;
    ProseWriter out_;
    std::map<std::string, std::size_t> numbers_;
};

}  // namespace

std::string proof_section(const Claim& claim, const Environment& environment,
                          const ProofResult& result, const proof::Derivation& derivation,
                          ProofFormat format, std::string_view title) {
    return Explainer(claim, environment, result, format).section(derivation, title);
}

}  // namespace knightgraph::detail

std::string knightgraph::explain(std::string_view claim, const FormulaOptions& options,
                                 ProofFormat format, std::chrono::duration<double> timeout) {
    const detail::Environment environment(options);
    const detail::Claim parsed = detail::parse_claim(claim, environment.scope);
    detail::proof::Derivation derivation;
    const ProofResult result = detail::prove(parsed, environment, timeout, &derivation);
    return detail::proof_document(
        detail::proof_section(parsed, environment, result, derivation, format), format);
}
