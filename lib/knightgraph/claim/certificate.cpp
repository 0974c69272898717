#include "knightgraph/claim/certificate.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <map>
#include <set>

#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr int certificate_version = 1;

// What recheck knows. tests/recheck has a claim for each of these names.
constexpr std::string_view rechecked_patterns =
    "squares edges degree degree_count paths cycles walks closed_walks placements";
constexpr std::string_view rechecked_strips =
    "independent_sets independence_number maximal_independent_sets independent_domination_number "
    "dominating_sets domination_number total_dominating_sets total_domination_number matchings "
    "matching_number edge_covers permanent rearrangements colourings labellings least_total "
    "greatest_total closed_tours undirected_tours hamiltonian_paths all_cycles all_paths";

/// Python takes some minutes over a strip whose matrix has this many states.
constexpr std::int64_t most_rechecked_states = 20'000;

bool lists(std::string_view names, std::string_view name) {
    return std::ranges::count(split(names, ' '), name) > 0;
}

[[noreturn]] void refuse_certificate(std::string_view what) {
    throw InputError(fmt::format(
        "the claim is proved, but recheck does not cover {}; use --explain, or drop --certificate",
        what));
}

/// Refuses the formulas that recheck would not follow.
class RecheckScope {
public:
    RecheckScope(bool has_shape, bool wraps) : is_bare_(!has_shape && !wraps) {
        if (has_shape && wraps) {
            refuse_certificate("a shape that wraps");
        }
    }

    bool needs_distances() const { return needs_distances_; }

    void visit(const Expr& formula, int sums = 0) {
        const Node& node = *formula;
        if (node.op == Op::coefficient) {
            require_rational(*node.operands[0]);
            visit(node.operands[1], sums);
            return;
        }
        if (node.op == Op::quantity) {
            require_quantity(node, sums);
        } else if (!is_followed(node)) {
            refuse_certificate(quote(to_text(formula)));
        }
        for (const Expr& operand : node.operands) {
            visit(operand, sums + (node.op == Op::sum ? 1 : node.op == Op::sum_over ? 2 : 0));
        }
    }

    /// A shape must be a list of inequalities.
    static void require_polygon(const Expr& condition) {
        for (const Expr& part : conjuncts(condition)) {
            if (!is_comparison(part->op) || part->op == Op::equal || part->op == Op::not_equal ||
                degree_in_cell(part) > 1) {
                refuse_certificate("a shape that is not given by linear inequalities alone");
            }
        }
    }

private:
    static bool is_fixed(const Expr& formula) { return free_variables(formula).empty(); }

    static int degree_in_cell(const Expr& formula) {
        const auto names = free_variables(formula);
        if (formula->op == Op::variable || !(has(names, "column") || has(names, "row"))) {
            return names.empty() ? 0 : 1;
        }
        int degree = 0;
        for (const Expr& operand : formula->operands) {
            const int own = degree_in_cell(operand);
            degree = formula->op == Op::multiply ? degree + own : std::max(degree, own);
        }
        constexpr std::array linear{Op::add, Op::subtract, Op::multiply, Op::negate};
        return is_comparison(formula->op) || std::ranges::count(linear, formula->op) > 0 ? degree
                                                                                         : 2;
    }

    static bool is_followed(const Node& node) {
        constexpr std::array plain{
            Op::number,   Op::variable, Op::own,   Op::near,       Op::rule,     Op::negate,
            Op::floor,    Op::ceil,     Op::round, Op::abs,        Op::sign,     Op::add,
            Op::subtract, Op::multiply, Op::min,   Op::max,        Op::choose,   Op::sum,
            Op::sum_over, Op::squares,  Op::edges, Op::neighbours, Op::undefined};
        constexpr std::array by_a_constant{Op::divide, Op::floor_divide, Op::modulo, Op::binomial};
        if (node.op == Op::power || node.op == Op::gcd) {
            return std::ranges::any_of(node.operands, is_fixed);
        }
        return is_condition(node.op) || std::ranges::count(plain, node.op) > 0 ||
               (std::ranges::count(by_a_constant, node.op) > 0 && is_fixed(node.operands[1]));
    }

    static void require_rational(const Node& series) {
        constexpr std::array rational{Op::number,   Op::variable, Op::negate, Op::add,
                                      Op::subtract, Op::multiply, Op::divide};
        if (series.op == Op::power ? series.operands[1]->op != Op::number
                                   : std::ranges::count(rational, series.op) == 0) {
            refuse_certificate("a series that is not a quotient of polynomials");
        }
        for (const Expr& operand : series.operands) {
            require_rational(*operand);
        }
    }

    void require_quantity(const Node& call, int sums) {
        const auto& operands = call.operands;
        if (lists("sphere ball", call.name) || (call.name == "distance" && operands.size() == 2)) {
            if (!is_bare_ || sums > 1) {
                refuse_certificate(is_bare_ ? "double sums of distances" : "distances in a shape");
            }
            needs_distances_ = true;
        } else if (lists("distance components", call.name)) {
            if (!is_fixed(operands[0]) || !is_fixed(operands[1]) || sums > 0) {
                refuse_certificate(call.name + " on boards of many sizes, or in a sum");
            }
        } else if (lists(rechecked_strips, call.name)) {
            if (!is_bare_ || sums > 0) {
                refuse_certificate(call.name + " with a wrap or a shape, or in a sum");
            }
        } else if (!lists(rechecked_patterns, call.name)) {
            refuse_certificate(call.name);
        }
    }

    bool is_bare_;
    bool needs_distances_ = false;
};

template <typename List>
std::string json_list(const List& items) {
    return fmt::format("[{}]", fmt::join(items, ", "));
}

/// Numbers that may be long are strings, which every reader of JSON keeps exact.
std::string json_number(const Rational& number) { return "\"" + number.str() + "\""; }

std::string distances_hint(const ConeTable& table) {
    const std::int64_t threshold = std::max<std::int64_t>(table.threshold(), 1);
    std::vector<std::string> rows;
    for (Square p; p.x < 2 * table.piece().reach() * (threshold + 1); ++p.x) {
        for (p.y = 0; p.y <= p.x; ++p.y) {
            if (std::ranges::any_of(table.cones(), [&](const Cone& cone) {
                    const auto [least, most] =
                        std::minmax({cone.scaled_alpha(p), cone.scaled_beta(p)});
                    return least >= 0 && most < (threshold + 1) * cone.determinant();
                })) {
                const auto moves =
                    static_cast<std::int64_t>(table.distance({p.x, p.y}).value_or(-1));
                rows.push_back(json_list(std::array{p.x, p.y, moves}));
            }
        }
    }
    return fmt::format(R"({{"kind": "distances", "threshold": {}, "table": {}}})", threshold,
                       json_list(rows));
}

/// A shape's table has more columns, which tell apart patterns of one extent.
std::string patterns_hint(const proof::Derivation& step) {
    std::map<std::pair<std::int64_t, std::int64_t>, Integer> counts;
    for (const auto& row : step.tables[0].rows) {
        counts[{*parse_int64(row[1]), *parse_int64(row[2])}] += *parse_integer(row[0]);
    }
    std::vector<std::string> rows;
    for (const auto& [extent, count] : counts) {
        if (count != 0) {
            rows.push_back(
                fmt::format("[{}, {}, {}]", extent.first, extent.second, json_number(count)));
        }
    }
    const bool has_size = step.quantity != "squares" && step.quantity != "edges";
    return fmt::format(R"({{"kind": "patterns", "quantity": "{}", {}"counts": {}}})", step.quantity,
                       has_size ? fmt::format(R"("size": {}, )", step.size) : "", json_list(rows));
}

std::string strip_hint(const proof::Derivation& step) {
    const auto& table = step.tables[0];
    const auto figure = [&table](std::string_view name) {
        const auto column = std::ranges::find(table.columns, name) - table.columns.begin();
        return column < std::ssize(table.columns) ? parse_int64(table.rows[0][column])
                                                  : std::nullopt;
    };
    if (figure("states") > most_rechecked_states) {
        refuse_certificate(fmt::format("strips of over {} states", most_rechecked_states));
    }
    const auto& sequence = std::any_cast<const proof::Sequence&>(step.data);
    std::vector<std::string> terms;
    if (const auto period = figure("period")) {
        if (!figure("gain")) {
            refuse_certificate("optima whose states grow at different rates");
        }
        const std::int64_t first = sequence.first + figure("columns before it repeats").value();
        for (std::int64_t length = first; length < first + *period; ++length) {
            const Rational optimum = step.value.at(proof::Vector{length});
            terms.push_back(optimum < 0 ? "null" : optimum.str());
        }
        return fmt::format(R"({{"kind": "period", "from": {}, "terms": {}, "gain": {}}})", first,
                           json_list(terms), figure("gain").value());
    }
    std::vector<std::string> coefficients;
    const algebra::Recurrence& recurrence = sequence.terms.recurrence();
    for (std::size_t i = 0; i < recurrence.order(); ++i) {
        terms.push_back(json_number(sequence.terms.at(static_cast<std::int64_t>(i))));
        coefficients.push_back(json_number(-recurrence.taps[i + 1]));
    }
    return fmt::format(R"({{"kind": "recurrence", "from": {}, "terms": {}, "coefficients": {}}})",
                       sequence.first, json_list(terms), json_list(coefficients));
}

void add_hints(const proof::Derivation& step, std::set<std::string>& hints) {
    if (step.method == "pattern count" && !step.quantity.empty() && !step.tables.empty()) {
        hints.insert(patterns_hint(step));
    } else if (step.method == "transfer matrix") {
        hints.insert(strip_hint(step));
    }
    for (const auto& premise : step.premises) {
        add_hints(*premise, hints);
    }
}

}  // namespace

std::string certificate_of(const Claim& claim, const Environment& environment,
                           const proof::Derivation& derivation) {
    const Environment settled = environment.with(claim.settings);
    const Context& context = settled.context;
    if (context.board || context.piece.is_rider() || !context.walk.empty()) {
        refuse_certificate(context.board ? "a given board" : "riders and trapped knights");
    }
    // The trees are already as C reads them, so the arithmetic needs no mention.
    Claim whole{claim.relation, full_domain(claim, settled)};
    bool has_shape = false;
    for (const Setting& setting : settings_of(claim, environment)) {
        if (setting.name == "shape") {
            has_shape = true;
            for (const Setting::Part& part : setting.parts) {
                RecheckScope::require_polygon(part.formula);
            }
            whole.settings.push_back(setting);
        } else if (setting.name != "arithmetic" &&
                   (!lists("piece wrap", setting.name) || !free_variables(setting).empty())) {
            refuse_certificate("the setting " + quote(to_text(setting)));
        }
    }
    if (!context.piece.is_knight()) {
        whole.settings.push_back({"piece", {{context.piece.name(), nullptr}}});
    }
    if (context.wrap != Wrap::none) {
        whole.settings.push_back({"wrap", {{to_string(context.wrap), nullptr}}});
    }
    RecheckScope scope(has_shape, context.wrap != Wrap::none);
    scope.visit(make_and(whole.relation, whole.domain));

    std::set<std::string> hints;
    add_hints(derivation, hints);
    if (scope.needs_distances()) {
        if (!context.piece.is_leaper()) {
            refuse_certificate("the distances of a piece with fewer symmetries");
        }
        hints.insert(distances_hint(*cone_table(context.piece, context.control)));
    }
    // A printed formula has no quote, backslash or control character.
    return fmt::format(
        "{{\n  \"version\": {},\n  \"claim\": \"{}\",\n  \"hints\": [{}{}\n  ]\n}}\n",
        certificate_version, to_text(whole), hints.empty() ? "" : "\n    ",
        fmt::join(hints, ",\n    "));
}

}  // namespace knightgraph::detail
