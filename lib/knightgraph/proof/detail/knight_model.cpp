#include "knightgraph/proof/detail/knight_model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <atomic>
#include <stdexcept>

#include "knightgraph/proof/expander.hpp"

namespace knightgraph::detail::proof {
namespace {

/// Those that most often lead back towards the origin from x >= y >= 0 come first.
constexpr std::array<Square, 8> knight_moves{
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

/// `pattern` for each move, whose steps fill {0} and {1}, joined by `or`.
std::string for_some_move(std::string_view pattern) {
    std::string text;
    for (const Square move : knight_moves) {
        text += " or (" + fmt::format(fmt::runtime(pattern), move.x, move.y) + ")";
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
    for (const Square move : knight_moves) {
        add(Theorem::plane, "plane: rises by at most 1 along " + to_string(move), octant,
            fmt::format("plane(x,y) + 1 >= plane(x{:+},y{:+})", move.x, move.y));
    }
    add(Theorem::plane, "plane: falls by 1 along some move", octant,
        "(x = 0 and y = 0)" + for_some_move("plane(x,y) - 1 = plane(x{0:+},y{1:+})"));

    const std::string pair =
        "m >= 5 and n >= 5 and inside(m,n,x,y) and inside(m,n,u,v) and u-x >= v-y and v-y >= 0";
    add(Theorem::board, "board: 0 at the start", pair + " and u = x", "board(m,n,x,y,u,v) = 0");
    add(Theorem::board, "board: never negative", pair, "board(m,n,x,y,u,v) >= 0");
    for (const Square move : knight_moves) {
        // Where neither pair is cornered, this is the plane's obligation.
        const std::string next = fmt::format("u{:+},v{:+}", move.x, move.y);
        add(Theorem::board, "board: rises by at most 1 along " + to_string(move),
            fmt::format("{0} and inside(m,n,{1}) and (cornered(m,n,x,y,u,v) or "
                        "cornered(m,n,x,y,{1}))",
                        pair, next),
            fmt::format("board(m,n,x,y,u,v) + 1 >= board(m,n,x,y,{})", next));
    }
    add(Theorem::board, "board: falls by 1 along some move", pair,
        "u = x" + for_some_move("inside(m,n,u{0:+},v{1:+}) and "
                                "board(m,n,x,y,u,v) - 1 = board(m,n,x,y,u{0:+},v{1:+})"));

    for (const Square step : {Square{1, 1}, Square{2, 0}, Square{0, 2}}) {
        add(Theorem::diameter, "diameter: past 4, no fall along " + to_string(step), octant,
            fmt::format("plane(x,y) <= max(4, plane(x{:+},y{:+}))", step.x, step.y));
    }
    return list;
}

}  // namespace

Expr parse_model_formula(std::string_view text) {
    Scope scope;
    scope.functions = {"octant", "plane", "inside", "corner", "cornered", "board", "farthest"};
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
         parse_model_formula("octant(max(abs(x), abs(y)), min(abs(x), abs(y)))")},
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
         parse_model_formula("if(cornered(m,n,x,y,u,v), 4, plane(u-x, v-y))")},
        {"farthest",
         {"x", "y"},
         parse_model_formula("max(max(plane(x,y), 4), max(plane(x-1,y), plane(x,y-1)))")},
        {"diameter", {"m", "n"}, parse_model_formula("farthest(n-1, m-1)")},
        {"eccentricity",
         {"m", "n", "x", "y"},
         parse_model_formula("farthest(max(x, n-1-x), max(y, m-1-y))")},
        {"radius", {"m", "n"}, parse_model_formula("farthest(floor(n/2), floor(m/2))")},
    };
    return formulas;
}

const NamedFormula& knight_formula(std::string_view name) {
    const auto& all = knight_formulas();
    return *std::find_if(all.begin(), all.end(),
                         [name](const NamedFormula& formula) { return formula.name == name; });
}

std::string formula_name(Model model) {
    static const std::map<Model, std::string> names{{Model::plane_distance, "plane"},
                                                    {Model::board_distance, "board"},
                                                    {Model::diameter, "diameter"},
                                                    {Model::eccentricity, "eccentricity"},
                                                    {Model::radius, "radius"}};
    return names.contains(model) ? names.at(model) : "";
}

const std::vector<Obligation>& knight_obligations() {
    static const std::vector<Obligation> obligations = make_obligations();
    return obligations;
}

bool is_met(const Obligation& obligation, const Control& control) {
    const auto variables = free_variables(make_and(obligation.hypothesis, obligation.conclusion));
    const Frame frame = frame_of(variables);
    Expander expander;
    const Cases cases = branch(
        expander.test(obligation.hypothesis, frame, Region::everything(variables.size(), control)),
        [&](const Case& c) { return expander.test(obligation.conclusion, frame, c.region); },
        giving(1));
    return std::all_of(cases.begin(), cases.end(),
                       [](const Case& c) { return c.status == Status::known && c.is_true(); });
}

void establish(Theorem theorem, const Control& control) {
    static std::array<std::atomic<bool>, 3> established{};
    for (std::size_t i = 0; i <= static_cast<std::size_t>(theorem); ++i) {
        if (established[i]) {
            continue;
        }
        for (const Obligation& obligation : knight_obligations()) {
            if (obligation.theorem == static_cast<Theorem>(i) && !is_met(obligation, control)) {
                throw std::logic_error("the knight's model fails its proof at " + obligation.title);
            }
        }
        established[i] = true;
    }
}

// An offset (a,b) joins (n-a)(m-b) pairs, and its mirror image as many again unless it lies on an
// axis. Each of the four cornered pairs is 2 further apart than on the plane.
SharedSum wiener_sum(const Control& control) {
    return memoised("wiener", [&control] {
        const Expr pairs = parse_model_formula(
            "sum(sum(if(a = 0 or b = 0, 1, 2)*(n-a)*(m-b)*plane(a,b), b=0..m-1), a=0..n-1)");
        const Integer least = least_modelled_side;
        const auto boards =
            Region::everything(2, control)
                .where({}, {Linear::variable(0) - least, Linear::variable(1) - least});
        TermSum sum = Expander().derive(pairs, frame_of({"m", "n"}), *boards).value;
        sum.add(8, {});
        return sum;
    });
}

bool is_wiener_derived() { return recall("wiener") != nullptr; }

}  // namespace knightgraph::detail::proof
