#include "knightgraph/proof/detail/knight_formulas.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <stdexcept>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {
namespace {

/// Those that most often lead back towards the origin from x >= y >= 0 come first.
constexpr std::array<Square, 8> homeward_moves{
    {{-2, -1}, {-2, 1}, {-1, -2}, {-1, 2}, {1, -2}, {2, -1}, {1, 2}, {2, 1}}};

Expr with_definitions(const Expr& formula) {
    if (formula->operands.empty()) {
        return formula;
    }
    std::vector<Expr> operands;
    for (const Expr& operand : formula->operands) {
        operands.push_back(with_definitions(operand));
    }
    return make_node(formula->op == Op::function ? Op::definition : formula->op,
                     std::move(operands), formula->name);
}

/// `pattern` for each move, whose steps fill {0} and {1}, each after the operator.
std::string for_each_move(std::string_view joint, std::string_view pattern) {
    std::string text;
    for (const Square move : homeward_moves) {
        text += fmt::format(" {} ({})", joint, fmt::format(fmt::runtime(pattern), move.x, move.y));
    }
    return text;
}

/// That `pattern` holds at one of the squares.
std::string at_any(std::string_view pattern, std::initializer_list<std::string_view> squares) {
    std::string text;
    for (const std::string_view square : squares) {
        text += (text.empty() ? "" : " or ") + fmt::format(fmt::runtime(pattern), square);
    }
    return text;
}

std::vector<Obligation> make_obligations() {
    std::vector<Obligation> list;
    const auto add = [&list](Theorem theorem, std::string title, std::string_view hypothesis,
                             const std::string& conclusion) {
        list.push_back({theorem, std::move(title), parse_model_formula(hypothesis),
                        parse_model_formula(conclusion)});
    };

    const std::string_view octant = "x >= y and y >= 0";
    add(Theorem::plane, "plane: 0 at the origin", "x = 0 and y = 0", "plane(x,y) = 0");
    add(Theorem::plane, "plane: never negative", octant, "plane(x,y) >= 0");
    for (const Square move : homeward_moves) {
        add(Theorem::plane, "plane: rises by at most 1 along " + to_string(move), octant,
            fmt::format("plane(x,y) + 1 >= plane(x{:+},y{:+})", move.x, move.y));
    }
    add(Theorem::plane, "plane: falls by 1 along some move", octant,
        "(x = 0 and y = 0)" + for_each_move("or", "plane(x,y) - 1 = plane(x{0:+},y{1:+})"));

    const std::string pair =
        "m >= 5 and n >= 5 and inside(m,n,x,y) and inside(m,n,u,v) and u-x >= v-y and v-y >= 0";
    add(Theorem::board, "board: 0 at the start", pair + " and u = x", "board(m,n,x,y,u,v) = 0");
    add(Theorem::board, "board: never negative", pair, "board(m,n,x,y,u,v) >= 0");
    for (const Square move : homeward_moves) {
        // Where neither pair is cornered, this is the plane's obligation.
        const std::string next = fmt::format("u{:+},v{:+}", move.x, move.y);
        add(Theorem::board, "board: rises by at most 1 along " + to_string(move),
            fmt::format("{0} and inside(m,n,{1}) and (cornered(m,n,x,y,u,v) or "
                        "cornered(m,n,x,y,{1}))",
                        pair, next),
            fmt::format("board(m,n,x,y,u,v) + 1 >= board(m,n,x,y,{})", next));
    }
    add(Theorem::board, "board: falls by 1 along some move", pair,
        "u = x" + for_each_move("or",
                                "inside(m,n,u{0:+},v{1:+}) and "
                                "board(m,n,x,y,u,v) - 1 = board(m,n,x,y,u{0:+},v{1:+})"));

    for (const Square step : {Square{1, 1}, Square{2, 0}, Square{0, 2}}) {
        add(Theorem::diameter, "diameter: past 4, no fall along " + to_string(step), octant,
            fmt::format("plane(x,y) <= max(4, plane(x{:+},y{:+}))", step.x, step.y));
    }

    add(Theorem::wraps, "wraps: ring never falls as y grows", "n >= 7 and y >= 0",
        "ring(n,y) <= ring(n,y+1)");
    add(Theorem::wraps, "wraps: around is at most ring",
        "n >= 7 and y >= 0 and 0 <= x and 2*x <= n",
        "plane(x,y) <= ring(n,y) or plane(n-x,y) <= ring(n,y)");
    add(Theorem::wraps, "wraps: torus is at most odd_torus",
        "7 <= m and m <= n and m mod 2 = 1 and n mod 2 = 1 and 0 <= x and 2*x <= n and 0 <= y and "
        "2*y <= m",
        "plane(x,y) <= odd_torus(m,n) or plane(n-x,y) <= odd_torus(m,n) or "
        "plane(x,m-y) <= odd_torus(m,n)");
    add(Theorem::wraps, "wraps: a square of the cylinder is as far",
        "n >= 7 and y >= 2 and n + 2*y >= 19 and h = floor(n/2)",
        at_any("around(n,{}) = ring(n,y)", {"h,y", "h-1,y", "h,y-1", "0,y", "1,y"}));
    const std::string middle =
        "m >= 7 and n >= 7 and m + n >= 20 and h = floor(n/2) and k = floor(m/2)";
    add(Theorem::wraps, "wraps: a square of a torus with an even side is as far",
        middle + " and m mod 2 = 0",
        at_any("torus(m,n,{}) = ring(n,k)", {"h,k", "h-1,k", "h,k-1", "0,k", "1,k"}));
    add(Theorem::wraps, "wraps: a square of a torus with odd sides is as far",
        middle + " and m mod 2 = 1 and n mod 2 = 1 and m <= n",
        at_any("torus(m,n,{}) = odd_torus(m,n)", {"h,k", "h,0", "h,1", "h-3,k-2"}));
    return list;
}

}  // namespace

Expr parse_model_formula(std::string_view text) {
    Scope scope;
    scope.functions = {"octant",   "plane",  "inside", "corner", "cornered", "board",
                       "farthest", "around", "torus",  "ring",   "odd_torus"};
    return with_definitions(parse_formula(text, scope));
}

const std::vector<NamedFormula>& knight_formulas() {
    static const std::vector<NamedFormula> formulas{
        {"octant",
         {"x", "y"},
         parse_model_formula("if(x = 1 and y = 0, 3, if(x = 2 and y = 2, 4, x - y - "
                             "2*if(2*y > x, floor((x - 2*y)/3), floor((x - 2*y)/4))))")},
        {"plane",
         {"x", "y"},
         parse_model_formula("octant(max(abs(x), abs(y)), min(abs(x), abs(y)))"),
         Theorem::plane},
        {"inside",
         {"m", "n", "x", "y"},
         parse_model_formula("x >= 0 and x < n and y >= 0 and y < m")},
        {"corner",
         {"m", "n", "x", "y"},
         parse_model_formula("(x = 0 or x = n-1) and (y = 0 or y = m-1)")},
        {"cornered",
         {"m", "n", "x", "y", "u", "v"},
         parse_model_formula(
             "abs(u-x) = 1 and abs(v-y) = 1 and (corner(m,n,x,y) or corner(m,n,u,v))")},
        {"board",
         {"m", "n", "x", "y", "u", "v"},
         parse_model_formula("if(cornered(m,n,x,y,u,v), 4, plane(u-x, v-y))"),
         Theorem::board},
        {"from_corner",
         {"m", "n", "x", "y"},
         parse_model_formula("board(m,n,0,0,x,y)"),
         Theorem::board},
        {"components", {"m", "n"}, parse_model_formula("1"), Theorem::board},
        {"degree",
         {"m", "n", "x", "y"},
         parse_model_formula("0" + for_each_move("+", "inside(m,n,x{0:+},y{1:+})"))},
        {"farthest",
         {"x", "y"},
         parse_model_formula("max(max(plane(x,y), 4), max(plane(x-1,y), plane(x,y-1)))")},
        {"diameter", {"m", "n"}, parse_model_formula("farthest(n-1, m-1)"), Theorem::diameter},
        {"eccentricity",
         {"m", "n", "x", "y"},
         parse_model_formula("farthest(max(x, n-1-x), max(y, m-1-y))"),
         Theorem::diameter},
        {"radius",
         {"m", "n"},
         parse_model_formula("farthest(floor(n/2), floor(m/2))"),
         Theorem::diameter},
        {"around",
         {"n", "x", "y"},
         parse_model_formula("min(plane(x,y), plane(n-x,y))"),
         Theorem::wraps},
        {"cylinder_distance",
         {"m", "n", "x", "y", "u", "v"},
         parse_model_formula("around(n,abs(u-x),abs(v-y))"),
         Theorem::wraps},
        {"torus",
         {"m", "n", "x", "y"},
         parse_model_formula("min(around(n,x,y), around(n,x,m-y))"),
         Theorem::wraps},
        {"torus_distance",
         {"m", "n", "x", "y", "u", "v"},
         parse_model_formula("torus(m,n,abs(u-x),abs(v-y))"),
         Theorem::wraps},
        {"ring",
         {"n", "y"},
         parse_model_formula("floor(max(4, if(n mod 2 = 0, max((n+6)/4, (n+2*y+8)/6, (y+3)/2), "
                             "max((n+3)/4, (n+2*y+5)/6, (y+1)/2, min((y+3)/2, (n+y+1)/3)))))"),
         Theorem::wraps},
        {"odd_torus",
         {"m", "n"},
         parse_model_formula("floor(max(4, (n+1)/4, (m+n+2)/6, min((n+3)/4, (2*m+n+1)/6)))"),
         Theorem::wraps},
        {"cylinder_eccentricity",
         {"m", "n", "x", "y"},
         parse_model_formula("ring(n, max(y, m-1-y))"),
         Theorem::wraps},
        {"cylinder_diameter", {"m", "n"}, parse_model_formula("ring(n, m-1)"), Theorem::wraps},
        {"cylinder_radius", {"m", "n"}, parse_model_formula("ring(n, floor(m/2))"), Theorem::wraps},
        {"torus_diameter",
         {"m", "n"},
         parse_model_formula("if(m mod 2 = 0, ring(n, m/2), if(n mod 2 = 0, ring(m, n/2), "
                             "odd_torus(min(m,n), max(m,n))))"),
         Theorem::wraps},
    };
    return formulas;
}

const NamedFormula& knight_formula(std::string_view name) {
    const auto& all = knight_formulas();
    return *std::find_if(all.begin(), all.end(),
                         [name](const NamedFormula& formula) { return formula.name == name; });
}

const std::vector<Obligation>& knight_obligations() {
    static const std::vector<Obligation> obligations = make_obligations();
    return obligations;
}

std::size_t comparisons_meeting(const Obligation& obligation, const Control& control) {
    const auto variables = free_variables(make_and(obligation.hypothesis, obligation.conclusion));
    const Frame frame = frame_of(variables);
    Expander expander;
    const Cases cases = branch(
        expander.test(obligation.hypothesis, frame, Region::everything(variables.size(), control)),
        [&](const Case& c) { return expander.test(obligation.conclusion, frame, c.region); },
        giving(1));
    const bool is_met = std::ranges::all_of(
        cases, [](const Case& c) { return c.status == Status::known && c.is_true(); });
    return is_met ? expander.comparisons() : 0;
}

SharedDerivation establish(Theorem theorem, const Control& control) {
    constexpr std::array statements{"plane(x,y) is the knight's distance on the infinite board",
                                    "board(m,n,x,y,u,v) is the knight's distance for m,n >= 5",
                                    "farthest(x,y) is the greatest distance in a box",
                                    "the knight's distances on a cylinder and on a torus"};
    const auto index = static_cast<std::size_t>(theorem);
    return memoised("Presburger model", statements.at(index), [&](Derivation& step) {
        if (index > 0) {
            step.premises = {establish(static_cast<Theorem>(index - 1), control)};
        }
        if (theorem <= Theorem::board) {
            step.premises.push_back(distance_criterion());
        }
        argue(theorem, step);
        step.tables = {{"formulas", {"name", "formula"}},
                       {"obligations", {"title", "hypothesis", "conclusion"}},
                       {"checks", {"condition", "comparisons"}}};
        for (const NamedFormula& formula : knight_formulas()) {
            step.tables[0].rows.push_back(
                {fmt::format("{}({})", formula.name, fmt::join(formula.parameters, ",")),
                 to_text(formula.body)});
        }
        for (const Obligation& each : knight_obligations()) {
            if (each.theorem != theorem) {
                continue;
            }
            const std::size_t count = comparisons_meeting(each, control);
            if (count == 0) {
                throw std::logic_error("the knight's model fails its proof at " + each.title);
            }
            step.tables[2].rows.push_back(
                {each.title.substr(each.title.find(':') + 2), std::to_string(count)});
            step.tables[1].rows.push_back(
                {each.title, to_text(each.hypothesis), to_text(each.conclusion)});
        }
    });
}

Cases expand_knight_formula(std::string_view name, std::span<const Polynomial> arguments,
                            const Region& region) {
    const NamedFormula& formula = knight_formula(name);
    Frame frame;
    for (std::size_t i = 0; i < arguments.size(); ++i) {
        frame[formula.parameters.at(i)] = arguments[i];
    }
    return Expander().expand(formula.body, frame, region);
}

Cases use_knight_formula(std::string_view name, const CallSite& site, const Region& region) {
    site.account().rely_on(establish(knight_formula(name).theorem.value(), region.control()));
    return expand_knight_formula(name, site.arguments(), region);
}

}  // namespace knightgraph::detail::proof
