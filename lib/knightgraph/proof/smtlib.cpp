#include "knightgraph/proof/smtlib.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr std::size_t max_term_bytes = 10'000'000;

/// `top` / `bottom`. The two conditions say where the formula is defined, and where every board in
/// it is large enough for the model.
struct Term {
    std::string top;
    Integer bottom = 1;
    std::string defined = "true";
    std::string modelled = "true";
    bool is_boolean = false;
};

[[noreturn]] void refuse(const Expr& formula) {
    throw InputError(fmt::format(
        "{} has no SMT-LIB form; use the knight's distance, degree and diameter, with +, -, "
        "constant multiples, floor, ceil, mod, min, max, abs and if",
        quote(to_text(formula))));
}

std::string literal(const Integer& number) {
    return number < 0 ? "(- " + abs(number).str() + ")" : number.str();
}

std::string both(const std::string& a, const std::string& b) {
    return a == "true" ? b : (b == "true" ? a : fmt::format("(and {} {})", a, b));
}

std::string given(const std::string& condition, const std::string& then) {
    return then == "true" ? then : fmt::format("(=> {} {})", condition, then);
}

std::string truth(const Term& term) {
    return term.is_boolean ? term.top : fmt::format("(distinct {} 0)", term.top);
}

std::string times(const Term& term, const Integer& factor = 1) {
    const std::string top = term.is_boolean ? fmt::format("(ite {} 1 0)", term.top) : term.top;
    return factor == 1 ? top : fmt::format("(* {} {})", literal(factor), top);
}

Term condition(std::string text) { return {.top = std::move(text), .is_boolean = true}; }

Term scaled(const Term& term, const Rational& factor) {
    return {times(term, numerator(factor)), term.bottom * denominator(factor)};
}

Term floor_term(const Term& term) {
    return {fmt::format("(div {} {})", times(term), term.bottom.str())};
}

/// Applies an SMT function to two terms over their common denominator.
Term joined(std::string_view function, const Term& a, const Term& b) {
    const Integer common = lcm(a.bottom, b.bottom);
    return {fmt::format("({} {} {})", function, times(a, common / a.bottom),
                        times(b, common / b.bottom)),
            common};
}

class Translator {
public:
    explicit Translator(Expander::Link link) : link_(std::move(link)) {}

    /// The last theorem that the formulas so far rest on.
    std::optional<Theorem> theorem() const { return theorem_; }

    Term translate(const Expr& formula) {
        if (!formula->operands.empty()) {
            if (const Value value = constant_value(formula); value.is_exact()) {
                return {literal(numerator(value.to_rational())), denominator(value.to_rational())};
            }
        }
        if (is_binder(formula->op)) {
            refuse(formula);
        }
        std::vector<Term> terms;
        for (const Expr& operand : formula->operands) {
            terms.push_back(translate(operand));
        }
        Term result =
            formula->op == Op::quantity ? quantity(formula, terms) : operation(formula, terms);
        const bool is_lazy = formula->op == Op::logical_and || formula->op == Op::logical_or ||
                             formula->op == Op::choose;
        for (std::size_t i = 0; i < terms.size(); ++i) {
            std::string evaluated = "true";
            if (is_lazy && i > 0) {
                const bool when_true = i == 1 && formula->op != Op::logical_or;
                evaluated = when_true ? truth(terms[0]) : "(not " + truth(terms[0]) + ")";
            }
            result.defined = both(result.defined, given(evaluated, terms[i].defined));
            result.modelled = both(result.modelled, given(evaluated, terms[i].modelled));
        }
        if (result.top.size() + result.defined.size() + result.modelled.size() > max_term_bytes) {
            throw LimitError("the claim's SMT-LIB form is over 10 MB; split the claim");
        }
        return result;
    }

private:
    static Rational divisor_of(const Expr& formula) {
        const Value value = constant_value(formula->operands[1]);
        if (!value.is_exact() || value.to_rational() == 0) {
            refuse(formula);
        }
        return value.to_rational();
    }

    static Term operation(const Expr& formula, const std::vector<Term>& t) {
        static const std::map<Op, std::string_view> arithmetic{
            {Op::add, "+"}, {Op::subtract, "-"}, {Op::min, "least"}, {Op::max, "greatest"}};
        static const std::map<Op, std::string_view> comparisons{
            {Op::equal, "="},       {Op::not_equal, "distinct"}, {Op::less, "<"},
            {Op::less_equal, "<="}, {Op::greater, ">"},          {Op::greater_equal, ">="}};
        if (arithmetic.contains(formula->op)) {
            return joined(arithmetic.at(formula->op), t[0], t[1]);
        }
        if (comparisons.contains(formula->op)) {
            return condition(joined(comparisons.at(formula->op), t[0], t[1]).top);
        }
        switch (formula->op) {
            case Op::number:
                return {numerator(formula->number).str(), denominator(formula->number)};
            case Op::variable:
                return {"?" + formula->name};
            case Op::negate:
                return scaled(t[0], -1);
            case Op::abs:
                return {fmt::format("(abs {})", times(t[0])), t[0].bottom};
            case Op::sign:
                return {fmt::format("(greatest (- 1) (least 1 {}))", times(t[0]))};
            case Op::floor:
                return floor_term(t[0]);
            case Op::ceil:
                return scaled(floor_term(scaled(t[0], -1)), -1);
            case Op::round:
                return floor_term(joined("+", t[0], {"1", 2}));
            case Op::logical_not:
                return condition("(not " + truth(t[0]) + ")");
            case Op::logical_and:
            case Op::logical_or:
                return condition(fmt::format("({} {} {})",
                                             formula->op == Op::logical_or ? "or" : "and",
                                             truth(t[0]), truth(t[1])));
            case Op::choose:
                return joined("ite " + truth(t[0]), t[1], t[2]);
            case Op::definition:
                return application(formula->name, t);
            default:
                return with_constant(formula, t);
        }
    }

    /// The operations that are linear only if one operand is constant.
    static Term with_constant(const Expr& formula, const std::vector<Term>& t) {
        if (formula->op == Op::multiply) {
            for (std::size_t i = 0; i < 2; ++i) {
                if (const Value factor = constant_value(formula->operands[i]); factor.is_exact()) {
                    return scaled(t[1 - i], factor.to_rational());
                }
            }
        } else if (formula->op == Op::power && t[1].bottom == 1 &&
                   constant_value(formula->operands[0]) == Value(-1)) {
            return {fmt::format("(- 1 (* 2 (mod {} 2)))", times(t[1]))};
        } else if (formula->op == Op::divide) {
            return scaled(t[0], 1 / divisor_of(formula));
        } else if (formula->op == Op::floor_divide || formula->op == Op::modulo) {
            const Term whole = floor_term(scaled(t[0], 1 / divisor_of(formula)));
            return formula->op == Op::floor_divide
                       ? whole
                       : joined("-", t[0], scaled(whole, divisor_of(formula)));
        }
        refuse(formula);
    }

    static Term application(const std::string& name, const std::vector<Term>& arguments) {
        std::string text = "(" + name;
        for (const Term& argument : arguments) {
            text += " " + times(argument);
        }
        return {.top = text + ")", .is_boolean = is_condition(knight_formula(name).body->op)};
    }

    Term quantity(const Expr& formula, const std::vector<Term>& written) {
        const Callable callable = link_(*formula);
        const std::size_t count = callable.sides.size() + written.size();
        if (!callable.model || !callable.scene.piece.is_knight() ||
            !Coverage().objection(callable.scene).empty() ||
            callable.model->formula_name(count).empty()) {
            refuse(formula);
        }
        std::vector<Term> all;
        all.reserve(callable.sides.size());
        for (const Polynomial& side : callable.sides) {
            all.push_back({numerator(side.constant()).str()});
        }
        std::string defined = "true";
        for (const Term& term : written) {
            all.push_back(term.bottom == 1 ? term : floor_term(term));
            if (term.bottom != 1) {
                defined =
                    both(defined, fmt::format("(= (mod {} {}) 0)", term.top, term.bottom.str()));
            }
        }
        for (const Linear& bound : callable.bounds) {
            Term total{literal(bound.constant)};
            for (std::size_t i = 0; i < bound.slopes.size(); ++i) {
                total = bound.slopes[i] == 0 ? total
                                             : joined("+", total, scaled(all[i], bound.slopes[i]));
            }
            defined = both(defined, fmt::format("(>= {} 0)", total.top));
        }
        const NamedFormula& model = knight_formula(callable.model->formula_name(count));
        Term result = application(model.name, all);
        result.defined = defined;
        if (model.theorem > Theorem::plane) {
            result.modelled =
                fmt::format("(>= {} {})", joined("least", all[0], all[1]).top, least_modelled_side);
        }
        theorem_ = std::max(theorem_, model.theorem);
        return result;
    }

    Expander::Link link_;
    std::optional<Theorem> theorem_;
};

std::string question(const std::string& title, const std::vector<std::string>& variables,
                     const std::string& hypothesis, const std::string& conclusion) {
    std::string text = fmt::format("\n; {}\n(push 1)\n", title);
    for (const std::string& variable : variables) {
        text += fmt::format("(declare-const ?{} Int)\n", variable);
    }
    return text + fmt::format("(assert {})\n(assert (not {}))\n(check-sat)\n(pop 1)\n", hypothesis,
                              conclusion);
}

std::string definitions(Translator& translator) {
    std::string text =
        "(define-fun least ((a Int) (b Int)) Int (ite (<= a b) a b))\n"
        "(define-fun greatest ((a Int) (b Int)) Int (ite (>= a b) a b))\n";
    for (const NamedFormula& formula : knight_formulas()) {
        if (formula.theorem == Theorem::wraps) {
            continue;
        }
        const Term body = translator.translate(formula.body);
        text += fmt::format("(define-fun {} ((?{} Int)) {}\n  {})\n", formula.name,
                            fmt::join(formula.parameters, " Int) (?"),
                            body.is_boolean ? "Bool" : "Int", body.top);
    }
    return text;
}

}  // namespace

std::string smtlib_script(const Expr& relation, const Expr& domain, const Expander::Link& link) {
    Translator translator(link);
    const Term claim = translator.translate(relation);
    const Term where = domain ? translator.translate(domain) : condition("true");
    if (!translator.theorem()) {
        throw InputError(
            "SMT-LIB is written for claims about the knight's distance, such as "
            "'distance(x,x) = 2*ceil(x/3) for x >= 3'");
    }
    std::string script =
        "; Each obligation holds exactly if its (check-sat) answers unsat.\n"
        "; A function that meets the first four kinds of obligation is the knight's distance.\n"
        "; They are stated for one octant, since the definitions have the square's symmetries.\n"
        "; The arithmetic is linear, but SMT-LIB has div, mod and abs only in its nonlinear "
        "logics.\n"
        "(set-info :smt-lib-version 2.6)\n(set-logic QF_NIA)\n\n" +
        definitions(translator);
    for (const Obligation& each : knight_obligations()) {
        if (each.theorem <= *translator.theorem()) {
            script +=
                question(each.title, free_variables(make_and(each.hypothesis, each.conclusion)),
                         truth(translator.translate(each.hypothesis)),
                         truth(translator.translate(each.conclusion)));
        }
    }
    const std::string title = both(claim.modelled, where.modelled) == "true"
                                  ? "the claim"
                                  : "the claim, on boards whose sides are at least 5";
    return script +
           question(title, free_variables(make_and(relation, domain)),
                    both(where.modelled, given(truth(where), claim.modelled)),
                    both(where.defined, given(truth(where), both(claim.defined, truth(claim)))));
}

}  // namespace knightgraph::detail::proof
