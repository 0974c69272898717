#include "knightgraph/formula/printer.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <string_view>

#include "knightgraph/formula/indices.hpp"
#include "knightgraph/formula/source.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph::detail {
namespace {

/// How tightly a printed formula holds together, loosest first.
enum class Level {
    disjunction,
    conjunction,
    negation,
    comparison,
    bits,
    shift,
    sum,
    open_ended,  // LaTeX's \sum, which takes in every factor after it
    remainder,
    product,
    sign,
    power,
    atom,
};

struct Printed {
    std::string text;
    Level level = Level::atom;
};

std::string_view function_name(Op op) {
    // clang-format off
    static constexpr std::pair<Op, std::string_view> names[] = {
        {Op::floor, "floor"}, {Op::ceil, "ceil"}, {Op::round, "round"}, {Op::abs, "abs"},
        {Op::sign, "sign"}, {Op::sqrt, "sqrt"}, {Op::exp, "exp"}, {Op::log, "log"},
        {Op::sin, "sin"}, {Op::cos, "cos"}, {Op::tan, "tan"}, {Op::factorial, "factorial"},
        {Op::binomial, "binomial"}, {Op::gcd, "gcd"}, {Op::lcm, "lcm"}, {Op::min, "min"},
        {Op::max, "max"}, {Op::choose, "if"}, {Op::sum, "sum"}, {Op::product, "product"},
        {Op::near, "near"}};
    // clang-format on
    for (const auto& entry : names) {
        if (entry.first == op) {
            return entry.second;
        }
    }
    return {};
}

/// Whether `left and right` is a chain such as `a < b < c`.
bool continues(const Node& left, const Node& right) {
    const Node& last = left.op == Op::logical_and ? *left.operands[1] : left;
    return is_comparison(last.op) && is_comparison(right.op) &&
           last.operands[1] == right.operands[0];
}

/// Whether the two are `v.x` and `v.y`.
bool are_coordinates(const Node& a, const Node& b) {
    return a.op == Op::variable && b.op == Op::variable && a.name.ends_with(".x") &&
           b.name == a.name.substr(0, a.name.size() - 1) + "y";
}

std::string escape_underscores(std::string_view name) {
    std::string escaped;
    for (const char c : name) {
        escaped += c == '_' ? "\\_" : std::string(1, c);
    }
    return escaped;
}

class Printer {
public:
    /// With `c_arithmetic`, the text means the same when it is read by the rules of C.
    explicit Printer(bool latex, bool c_arithmetic = false)
        : latex_(latex), c_arithmetic_(c_arithmetic) {}

    std::string text(const Expr& formula) const { return print(*formula).text; }

    std::string setting(const Setting& setting) const {
        std::string result = words(setting.name) + " = ";
        for (const auto& part : setting.parts) {
            result += part.text.size() > 1 ? words(part.text) : part.text;
            if (part.formula) {
                result += Printer(latex_).at_least(part.formula, Level::remainder);
            }
        }
        return result;
    }

    std::string claim(const Claim& claim) const {
        const std::string_view gap = latex_ ? " \\quad" : "";
        std::string result = text(claim.relation);
        if (claim.domain) {
            result += fmt::format("{}{}{}", gap, words(" for "), text(claim.domain));
        }
        for (const auto& each : claim.settings) {
            const bool is_first = &each == claim.settings.data();
            result += is_first ? fmt::format("{}{}", gap, words(" with ")) : ", ";
            result += setting(each);
        }
        return result;
    }

private:
    std::string words(std::string_view text) const {
        if (!latex_) {
            return std::string(text);
        }
        // A setting's words are a user's, so only harmless characters reach TeX.
        std::string kept(text);
        std::erase_if(kept, [](char c) {
            return !is_word_character(c) &&
                   std::string_view(" +-,:()").find(c) == std::string::npos;
        });
        return fmt::format("\\text{{{}}}", escape_underscores(kept));
    }

    std::string bracket(const std::string& inside) const {
        return latex_ ? "\\left(" + inside + "\\right)" : "(" + inside + ")";
    }

    std::string at_least(const Expr& formula, Level level) const {
        const Printed printed = print(*formula);
        return printed.level < level ? bracket(printed.text) : printed.text;
    }

    /// The same for what follows an operator, where a leading minus would be hard to read.
    std::string after_operator(const Expr& formula, Level level) const {
        const std::string printed = at_least(formula, level);
        return printed.starts_with('-') ? bracket(printed) : printed;
    }

    Printed infix(const Node& node, Level left, std::string_view sign, Level right,
                  Level level) const {
        return {fmt::format("{}{}{}", at_least(node.operands[0], left), sign,
                            after_operator(node.operands[1], right)),
                level};
    }

    Printed terms(const Node& node) const {
        if (const auto run = node.name == next_run ? print(*node.operands[1]) : Printed();
            run.level == Level::sum && run.text.starts_with("0 ")) {
            return {at_least(node.operands[0], Level::sum) + run.text.substr(1), Level::sum};
        }
        return infix(node, Level::sum, node.op == Op::add ? " + " : " - ", Level::open_ended,
                     Level::sum);
    }

    std::string compared_with(const Node& comparison) const {
        std::string_view sign = comparison_sign(comparison.op);
        if (latex_ && sign.size() == 2) {
            sign = sign == "!=" ? "\\ne" : sign == "<=" ? "\\le" : "\\ge";
        }
        return fmt::format(" {} {}", sign, at_least(comparison.operands[1], Level::sum));
    }

    Printed conjunction(const Node& node) const {
        const std::string left = at_least(node.operands[0], Level::conjunction);
        if (continues(*node.operands[0], *node.operands[1])) {
            return {left + compared_with(*node.operands[1]), Level::conjunction};
        }
        return {left + words(" and ") + at_least(node.operands[1], Level::conjunction),
                Level::conjunction};
    }

    std::string call(std::string_view name, const Node& node) const {
        std::vector<std::string> arguments;
        bool has_spaces = node.op == Op::choose;
        for (std::size_t i = 0; i < node.operands.size(); ++i) {
            if (node.op == Op::quantity && i + 1 < node.operands.size() &&
                are_coordinates(*node.operands[i], *node.operands[i + 1])) {
                const std::string& row = node.operands[++i]->name;
                arguments.push_back(text(make_variable(row.substr(0, row.size() - 2))));
                continue;
            }
            arguments.push_back(text(node.operands[i]));
            has_spaces = has_spaces || arguments.back().find_first_of(" ,") != std::string::npos;
        }
        std::string list;
        for (const auto& argument : arguments) {
            list += (list.empty() ? "" : has_spaces ? ", " : ",") + argument;
        }
        const std::string head = latex_
                                     ? fmt::format("\\operatorname{{{}}}", escape_underscores(name))
                                     : std::string(name);
        // `zagreb1()` keeps its brackets, which do no harm to a user's own `zagreb1`.
        const bool is_bare = node.op == Op::definition && list.empty() &&
                             std::ranges::count(indices(), name, &Index::name) == 0;
        return is_bare ? head : head + bracket(list);
    }

    Printed aggregate(const Node& node) const {
        const Node& range = *node.operands[1];
        const bool counts =
            node.op == Op::sum_over && is_condition(node.operands[0]->op) && !latex_;
        const std::string_view name = counts ? "count" : aggregate_name(node.op);
        std::vector<std::string> bound;
        for (const std::string_view each : split(node.name, ',')) {
            bound.push_back(text(make_variable(std::string(each))));
        }
        std::string limits = bound.size() == 1 ? bound[0] : "(" + bound[0] + "," + bound[1] + ")";
        if (range.op == Op::integers) {
            limits +=
                fmt::format("={}{}{}", at_least(range.operands[0], Level::sum),
                            latex_ ? " \\ldots " : "..", at_least(range.operands[1], Level::sum));
        } else {
            limits +=
                (latex_ ? " \\in " : " in ") + call(aggregate_name(range.op), *range.operands[0]);
        }
        if (!latex_) {
            return {fmt::format("{}({}, {})", name, text(node.operands[0]), limits)};
        }
        return {fmt::format("\\{}_{{{}}} {}", name == "product" ? "prod" : name, limits,
                            after_operator(node.operands[0], Level::open_ended)),
                Level::open_ended};
    }

    /// The operations whose usual spelling means another thing in C, and those of C itself.
    std::optional<Printed> print_for_c(const Node& node) const {
        if (node.op == Op::divide) {
            const Printed quotient = infix(node, Level::product, "/", Level::power, Level::product);
            const std::string exact =
                fmt::format("{}({})/{}", words("double"), text(node.operands[0]),
                            after_operator(node.operands[1], Level::power));
            return node.name == "/" ? quotient : Printed{exact, Level::product};
        }
        if (node.op == Op::modulo && node.name == "%") {
            return infix(node, Level::power, latex_ ? " \\% " : " % ", Level::power,
                         Level::remainder);
        }
        if (node.op == Op::floor_divide || (node.op == Op::power && node.name == "pow")) {
            return Printed{call(node.op == Op::power ? "pow" : "floorDiv", node)};
        }
        if (node.op == Op::choose && node.name == "int") {
            return Printed{call("int", *node.operands[1])};
        }
        return std::nullopt;
    }

    Printed print(const Node& node) const {
        const auto& operands = node.operands;
        if (is_comparison(node.op)) {
            return {at_least(operands[0], Level::sum) + compared_with(node), Level::comparison};
        }
        if (is_aggregate(node.op)) {
            return aggregate(node);
        }
        if (const auto printed = c_arithmetic_ ? print_for_c(node) : std::nullopt) {
            return *printed;
        }
        switch (node.op) {
            case Op::own:
                return {words("own")};
            case Op::undefined:
                return {"(0/0)"};
            case Op::rule:
                return print(*operands[0]);
            case Op::bit_and:
                return infix(node, Level::power, latex_ ? " \\mathbin{\\&} " : " & ", Level::power,
                             Level::bits);
            case Op::shift_left:
                return infix(node, Level::power, latex_ ? " \\ll " : " << ", Level::power,
                             Level::shift);
            case Op::shift_right:
                return infix(node, Level::power, latex_ ? " \\gg " : " >> ", Level::power,
                             Level::shift);
            case Op::negate:
                return {"-" + at_least(operands[0], Level::power), Level::sign};
            case Op::logical_not:
                return {words("not ") + at_least(operands[0], Level::atom), Level::negation};
            case Op::logical_and:
                return conjunction(node);
            case Op::logical_or:
                return {at_least(operands[0], Level::disjunction) + words(" or ") +
                            at_least(operands[1], Level::conjunction),
                        Level::disjunction};
            case Op::add:
            case Op::subtract:
                return terms(node);
            case Op::modulo:
                return infix(node, Level::power, latex_ ? " \\bmod " : " mod ", Level::power,
                             Level::remainder);
            case Op::quantity:
            case Op::function:
            case Op::definition:
                return {call(node.name, node)};
            default:
                return latex_ ? print_latex(node) : print_plain(node);
        }
    }

    Printed print_plain(const Node& node) const {
        const auto& operands = node.operands;
        switch (node.op) {
            case Op::number:
                if (!node.name.empty()) {
                    return {node.name};
                }
                return {node.number.str(),
                        denominator(node.number) == 1 ? Level::atom : Level::product};
            case Op::variable:
                return {node.name};
            case Op::pi:
                return {"pi"};
            case Op::multiply:
                return infix(node, Level::product, "*", Level::power, Level::product);
            case Op::divide:
                return infix(node, Level::product, "/", Level::power, Level::product);
            case Op::floor_divide:
                return {"floor(" + infix(node, Level::product, "/", Level::power, {}).text + ")"};
            case Op::power:
                return infix(node, Level::atom, "^", Level::atom, Level::power);
            case Op::sum:
            case Op::product:
                return {fmt::format("{}({}, {}={}..{})", function_name(node.op),
                                    at_least(operands[0], Level::sum), node.name,
                                    at_least(operands[1], Level::sum),
                                    at_least(operands[2], Level::sum))};
            case Op::coefficient:
                return {fmt::format("coefficient({}, {}, {})", text(operands[0]), node.name,
                                    text(operands[1]))};
            default:
                return {call(function_name(node.op), node)};
        }
    }

    static std::string latex_variable(const std::string& name) {
        if (const std::size_t dot = name.find('.'); dot != std::string::npos) {
            return dot == 1 ? name : fmt::format("\\mathit{{{}}}", escape_underscores(name));
        }
        if (name.size() > 2 && name[1] == '_') {
            return fmt::format("{}_{{{}}}", name[0], escape_underscores(name.substr(2)));
        }
        return name.size() == 1 ? name : fmt::format("\\mathit{{{}}}", escape_underscores(name));
    }

    std::string latex_pair(std::string_view command, const Node& node) const {
        return fmt::format("\\{}{{{}}}{{{}}}", command, text(node.operands[0]),
                           text(node.operands[1]));
    }

    Printed latex_product(const Node& node) const {
        const std::string left = at_least(node.operands[0], Level::product);
        const std::string right = after_operator(node.operands[1], Level::power);
        const bool needs_dot = is_digit(right[0]) || right[0] == '.' ||
                               right.starts_with("\\frac") || is_condition(node.operands[1]->op);
        return {left + (needs_dot ? " \\cdot " : " ") + right, Level::product};
    }

    std::string latex_rows(const Expr& formula) const {
        if (formula->op != Op::choose) {
            return at_least(formula, Level::sum) + " & \\text{otherwise}";
        }
        return fmt::format("{} & \\text{{if }} {} \\\\ {}",
                           at_least(formula->operands[1], Level::sum), text(formula->operands[0]),
                           latex_rows(formula->operands[2]));
    }

    Printed print_latex(const Node& node) const {
        const auto& operands = node.operands;
        switch (node.op) {
            case Op::number:
                if (!node.name.empty() || denominator(node.number) == 1) {
                    return print_plain(node);
                }
                return {fmt::format("\\frac{{{}}}{{{}}}", numerator(node.number).str(),
                                    denominator(node.number).str()),
                        Level::power};
            case Op::variable:
                return {latex_variable(node.name)};
            case Op::pi:
                return {"\\pi"};
            case Op::floor:
                return {"\\left\\lfloor " + text(operands[0]) + " \\right\\rfloor"};
            case Op::ceil:
                return {"\\left\\lceil " + text(operands[0]) + " \\right\\rceil"};
            case Op::abs:
                return {"\\left|" + text(operands[0]) + "\\right|"};
            case Op::sqrt:
                return {"\\sqrt{" + text(operands[0]) + "}"};
            case Op::factorial:
                return {at_least(operands[0], Level::atom) + "!", Level::power};
            case Op::multiply:
                return latex_product(node);
            case Op::divide:
                return {latex_pair("frac", node), Level::power};
            case Op::floor_divide:
                return {"\\left\\lfloor " + latex_pair("frac", node) + " \\right\\rfloor"};
            case Op::binomial:
                return {latex_pair("binom", node)};
            case Op::power:
                return {at_least(operands[0], Level::atom) + "^{" + text(operands[1]) + "}",
                        Level::power};
            case Op::choose:
                return {
                    "\\begin{cases} " + latex_rows(make_node(node.op, operands)) + " \\end{cases}",
                    Level::open_ended};
            case Op::sum:
            case Op::product:
                return {fmt::format("\\{}_{{{}={}}}^{{{}}} {}", node.op == Op::sum ? "sum" : "prod",
                                    latex_variable(node.name), text(operands[1]), text(operands[2]),
                                    after_operator(operands[0], Level::open_ended)),
                        Level::open_ended};
            case Op::coefficient:
                return {fmt::format("[{}^{{{}}}] {}", latex_variable(node.name), text(operands[1]),
                                    after_operator(operands[0], Level::open_ended)),
                        Level::open_ended};
            default:
                return {call(function_name(node.op), node)};
        }
    }

    bool latex_;
    bool c_arithmetic_;
};

bool has_c_arithmetic(const Claim& claim) {
    return std::ranges::any_of(claim.settings, [](const Setting& setting) {
        return setting.name == "arithmetic" && setting.parts[0].text == "c";
    });
}

}  // namespace

std::string to_text(const Expr& formula) { return Printer(false).text(formula); }
std::string to_text(const Setting& setting) { return Printer(false).setting(setting); }
std::string to_text(const Claim& claim) {
    return Printer(false, has_c_arithmetic(claim)).claim(claim);
}
std::string to_latex(const Expr& formula) { return Printer(true).text(formula); }
std::string to_latex(const Claim& claim) {
    return Printer(true, has_c_arithmetic(claim)).claim(claim);
}

}  // namespace knightgraph::detail
