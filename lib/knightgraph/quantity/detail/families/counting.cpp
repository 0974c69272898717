// Counts and optima of sets of squares and of edges. An entry names a family twice: as a test of
// one set, which is its definition, and as the frontier engine knows it.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <cstdint>
#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <utility>

#include "knightgraph/board/symmetry.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/invariant/enumeration.hpp"
#include "knightgraph/invariant/placement_methods.hpp"
#include "knightgraph/invariant/structure_methods.hpp"
#include "knightgraph/proof/strips.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"

namespace knightgraph::detail {
namespace {

using frontier::Goal;
using frontier::SharedFamily;
using Planner = std::function<Plan<Value>(const Call&)>;
using Arguments = std::span<const std::int64_t>;

/// What makes a family: the arguments after m,n, the rule, and a bound on the degrees.
struct FamilyInputs {
    Arguments arguments;
    const LocalRule* rule = nullptr;
    std::uint32_t most_degree = 0;
    Control control{};
};

/// One family, both ways.
struct Sets {
    std::function<Enumeration(const Graph&, const FamilyInputs&)> listed;
    std::function<SharedFamily(const FamilyInputs&)> for_engine;
    std::vector<Parameter> parameters{};  ///< after m,n
};

Sets sets(Enumeration (*list)(const Graph&), SharedFamily (*family)()) {
    return {[list](const Graph& graph, const FamilyInputs&) { return list(graph); },
            [family](const FamilyInputs&) { return family(); }};
}

Sets sets(Enumeration (*list)(const Graph&), SharedFamily (*family)(std::uint32_t)) {
    return {[list](const Graph& graph, const FamilyInputs&) { return list(graph); },
            [family](const FamilyInputs& inputs) { return family(inputs.most_degree); }};
}

/// With the optional parameter k, the size.
Sets by_size(Sets family) {
    family.parameters.push_back({"k", ParameterKind::count, true});
    return family;
}

Size size_in(const Sets& family, Arguments arguments) {
    const bool has_size = !arguments.empty() && arguments.size() == family.parameters.size() &&
                          family.parameters.back().name == "k";
    return has_size ? Size(arguments.back()) : std::nullopt;
}

FamilyInputs inputs_of(const Call& call, std::size_t most_degree = 0) {
    return {call.arguments.subspan(2), call.rule, static_cast<std::uint32_t>(most_degree),
            call.control()};
}

Arena arena_of(const Call& call, bool heeds_symmetry) {
    return {call.board(), call.piece(), heeds_symmetry && call.is_up_to_symmetry()};
}

Value value_of(const Integer& count) { return count; }
Value value_of(const BestSet& best) { return best.size; }

template <typename Result>
Plan<Value> valued(Plan<Result> plan) {
    return {plan.cost,
            [work = std::move(plan.work)](const Control& run) { return value_of(work(run)); }};
}

/// Work past a stated limit gets the highest cost that is let through. No default range then holds
/// it, and the refusal that the user sees is the method's own, which names the limit.
Cost let_through(const Cost& cost) { return std::isinf(cost.steps) ? Cost{max_steps} : cost; }

/// A quantity with these two plans. The fast one is made once for its cost and its value.
Quantity planned(Quantity quantity, const Planner& plainly, const Planner& quickly) {
    const auto plain = [plainly](const Call& call) {
        return plan_or_refusal([&] { return plainly(call); });
    };
    const auto quick = [quickly, name = quantity.name](const Call& call) {
        return kept_plan(call, name,
                         [&] { return plan_or_refusal([&] { return quickly(call); }); });
    };
    quantity.definition = [plain](const Call& call) { return plain(call).work(call.control()); };
    quantity.definition_cost = [plain](const Call& call) { return let_through(plain(call).cost); };
    quantity.fast = [quick](const Call& call) { return quick(call)->work(call.control()); };
    quantity.fast_cost = [quick](const Call& call) { return let_through(quick(call)->cost); };
    quantity.takes_up_to = true;  // an optimum is the same up to symmetry
    return quantity;
}

Quantity heading(std::string name, const Sets& family, std::string help, std::string oeis) {
    return {.name = std::move(name),
            .parameters = board_parameters(family.parameters),
            .help = std::move(help),
            .oeis = std::move(oeis),
            .definition = {}};
}

std::shared_ptr<const Graph> graph_to_list(const Call& call) {
    frontier::SetProblem::require_size(call.board().size());
    return graph_of(call);
}

Planner listed_count(const Sets& family) {
    return [family](const Call& call) -> Plan<Value> {
        const auto graph = graph_to_list(call);
        const Enumeration all = family.listed(*graph, inputs_of(call));
        const Size size = size_in(family, call.arguments.subspan(2));
        if (size > all.greatest_size()) {
            return {{}, [](const Control&) { return Value(0); }};
        }
        const auto group = call.is_up_to_symmetry() ? vertex_symmetries(call.board(), call.piece())
                                                    : Enumeration::Group();
        return {all.cost(size), [graph, all, size, group](const Control& run) {
                    return Value(all.count(size, group, run));
                }};
    };
}

Planner listed_optimum(const Sets& family, Goal goal) {
    return [family, goal](const Call& call) -> Plan<Value> {
        const auto graph = graph_to_list(call);
        const Enumeration all = family.listed(*graph, inputs_of(call));
        return {all.cost({}), [graph, all, goal](const Control& run) {
                    return Value(all.optimum(goal == Goal::greatest, run));
                }};
    };
}

Planner plain_search(Cost (*cost)(const Graph&),
                     std::int64_t (*search)(const Graph&, const Control&)) {
    return [cost, search](const Call& call) -> Plan<Value> {
        const auto graph = graph_to_list(call);
        return {cost(*graph), [graph, search](const Control& run) { return search(*graph, run); }};
    };
}

Planner engine_count(const Sets& family) {
    return [family](const Call& call) {
        const Arena arena = arena_of(call, true);
        const FamilyInputs inputs = inputs_of(call, arena.graph.largest_degree());
        return valued(plan_count(arena, family.for_engine(inputs),
                                 size_in(family, inputs.arguments), call.control()));
    };
}

/// A few members on a wide board are sooner listed than counted by the engine. A rule is left out,
/// since a plan outlives it, and so is a rider, whose stored graph is large.
Planner or_listed(const Sets& family, const Planner& planner) {
    return [family, planner](const Call& call) {
        constexpr double engine_is_quick = 1e9;
        Plan<Value> plan = plan_or_refusal([&] { return planner(call); });
        const Size size = size_in(family, call.arguments.subspan(2));
        if (!size || call.rule != nullptr || call.piece().is_rider()) {
            return plan;
        }
        return cheaper(std::move(plan), engine_is_quick, [&] {
            Plan<Value> listing = listed_count(family)(call);
            listing.cost = family.listed(*graph_to_list(call), inputs_of(call)).cost_at_most(*size);
            // Where it is no way either, the other's refusal says more.
            listing.cost.steps = listing.cost.steps > max_steps ? HUGE_VAL : listing.cost.steps;
            return listing;
        });
    };
}

/// The family on the strips of a piece, for the prover.
proof::FamilyOf on_strips(const Sets& family) {
    return [family](const proof::StripCall& call) {
        const auto moves = static_cast<std::uint32_t>(call.piece.moves().size());
        try {
            return proof::StripFamily{family.for_engine({call.arguments, call.rule, moves}),
                                      size_in(family, call.arguments)};
        } catch (const LimitError&) {  // a rule with too many cases
            return proof::StripFamily{};
        }
    };
}

/// The number of sets: by the engine, unless there is a better planner.
Quantity count_of(std::string name, const Sets& family, std::string help, std::string oeis = {},
                  const Planner& quickly = {}) {
    Quantity quantity = heading(std::move(name), family, std::move(help), std::move(oeis));
    quantity.model = strip_model(proof::StripMeasure::count, on_strips(family));
    return planned(std::move(quantity), listed_count(family),
                   or_listed(family, quickly ? quickly : engine_count(family)));
}

Quantity optimum_of(std::string name, const Sets& family, Goal goal, std::string help,
                    std::string oeis, const Planner& quickly, const Planner& plainly = {}) {
    Quantity quantity = heading(std::move(name), family, std::move(help), std::move(oeis));
    quantity.model = strip_model(
        goal == Goal::least ? proof::StripMeasure::least : proof::StripMeasure::greatest,
        on_strips(family));
    return planned(std::move(quantity), plainly ? plainly : listed_optimum(family, goal), quickly);
}

Size size_at(const Call& call, std::size_t index) {
    return call.has(index) ? Size(call[index]) : std::nullopt;
}

Plan<Value> plan_peaceful_count(const Call& call, Size size) {
    if (!size) {
        return valued(
            plan_count(arena_of(call, true), frontier::independent_sets(), {}, call.control()));
    }
    return valued(plan_placements(call.board(), call.piece(), *size, call.is_up_to_symmetry(),
                                  call.control()));
}

Plan<Value> plan_independent_sets(const Call& call) {
    return plan_peaceful_count(call, size_at(call, 2));
}

Quantity placements_quantity() {
    Sets family = sets(listed::independent_sets, frontier::independent_sets);
    family.parameters = {{"k", ParameterKind::count}};
    Quantity quantity = count_of("placements", family,
                                 "the ways to place k like pieces with none attacking another",
                                 "A172132 A172134 A172135", plan_independent_sets);
    quantity.model = proof::placements_model();
    return quantity;
}

bool has_two_sides(const Call& call) {
    return is_chequered(call.board(), call.piece()) ||
           two_colouring(*graph_to_list(call)).has_value();
}

// König's theorem: on a bipartite graph, it is the squares less the matching number.
Planner unless_bipartite(const Planner& otherwise, bool is_fast) {
    return [otherwise, is_fast](const Call& call) -> Plan<Value> {
        if (!has_two_sides(call)) {
            return otherwise(call);
        }
        const Quantity& matching =
            *std::ranges::find(registry(), "matching_number", &Quantity::name);
        const auto work = [&matching, is_fast, piece = call.piece(),
                           board = call.board()](const Control& run) -> Value {
            Context own{.piece = piece, .board = board, .control = run};
            own.control.method = is_fast ? Method::search : Method::reference;
            Cache cache;
            return board.size() - *compute({&matching, true}, {}, own, cache).to_int64();
        };
        return {(is_fast ? matching.fast_cost : matching.definition_cost)(call), work};
    };
}

Plan<Value> plan_most_peaceful(const Call& call) {
    const auto by_search = [](const Call& same) {
        return valued(plan_independence(arena_of(same, false), false, same.control()));
    };
    return unless_bipartite(by_search, true)(call);
}

Quantity independence_quantity() {
    const Sets family = sets(listed::independent_sets, frontier::independent_sets);
    return optimum_of("independence_number", family, Goal::greatest,
                      "the most pieces that can be placed with none attacking another", "A030978",
                      plan_most_peaceful,
                      unless_bipartite(listed_optimum(family, Goal::greatest), false));
}

Plan<Value> plan_cover_count(const Call& call, Domination kind, Size size) {
    return valued(plan_dominating_sets(arena_of(call, true), kind, size, call.control()));
}

Plan<Value> plan_least_cover(const Call& call, Domination kind) {
    return valued(plan_domination(arena_of(call, false), kind, false, call.control()));
}

Sets dominating(Domination kind, Enumeration (*list)(const Graph&)) {
    return {
        [list](const Graph& graph, const FamilyInputs&) { return list(graph); },
        [kind](const FamilyInputs& inputs) { return dominating_family(kind, inputs.most_degree); }};
}

Quantity dominating_count(std::string name, Domination kind, Enumeration (*list)(const Graph&),
                          std::string help, std::string oeis = {}) {
    return count_of(
        std::move(name), by_size(dominating(kind, list)), std::move(help), std::move(oeis),
        [kind](const Call& call) { return plan_cover_count(call, kind, size_at(call, 2)); });
}

Quantity dominating_least(std::string name, Domination kind, Enumeration (*list)(const Graph&),
                          std::string help, std::string oeis = {}, const Planner& plainly = {}) {
    const auto quickly = [kind](const Call& call) { return plan_least_cover(call, kind); };
    return optimum_of(std::move(name), dominating(kind, list), Goal::least, std::move(help),
                      std::move(oeis), quickly, plainly);
}

Quantity colourings_quantity() {
    const Sets family{
        [](const Graph& graph, const FamilyInputs& inputs) {
            return listed::colourings(graph, inputs.arguments[0]);
        },
        [](const FamilyInputs& inputs) { return frontier::colourings(inputs.arguments[0]); },
        {{"q", ParameterKind::count}}};
    return count_of("colourings", family,
                    "the ways to give each square one of q colours so that no move keeps a colour");
}

Quantity chromatic_quantity() {
    const auto quickly = [](const Call& call) -> Plan<Value> {
        const Board board = call.board();
        require_memory(CompactGraph::bytes(board, call.piece()), "the graph of " + board.name());
        const auto graph =
            std::make_shared<const CompactGraph>(board, call.piece(), call.control());
        return {colouring_cost(*graph), [graph](const Control& run) {
                    return std::ranges::max(minimum_colouring(*graph, run)) + 1;
                }};
    };
    return planned(heading("chromatic_number", {}, "the fewest colours of a colouring", {}),
                   plain_search(plain_chromatic_cost, chromatic_number_plainly), quickly);
}

Sets under_rule() {
    return {[](const Graph& graph, const FamilyInputs& inputs) {
                return listed::labellings(graph, inputs.arguments[0], *inputs.rule);
            },
            [](const FamilyInputs& inputs) {
                return frontier::labellings(*inputs.rule, inputs.arguments[0], inputs.most_degree,
                                            inputs.control);
            },
            {{"q", ParameterKind::count}, {"RULE", ParameterKind::rule}}};
}

/// Whether the call's rule has two labels, and says the same as `known(own, neighbours labelled
/// 1)`. It can then be given the methods of the built-in family.
bool restates(const Call& call, bool (*known)(int own, int ones)) {
    constexpr double most_compared = 256;
    const double moves = most_moves(call.board(), call.piece());
    bool agrees = call[2] == 2 && moves <= most_compared;
    for (int degree = 0; agrees && degree <= moves; ++degree) {
        for (int ones = 0; agrees && ones <= degree; ++ones) {
            const std::array near{degree - ones, ones};
            agrees = call.rule->holds(0, near) == known(0, ones) &&
                     call.rule->holds(1, near) == known(1, ones);
        }
    }
    return agrees;
}

bool restates_independence(const Call& call) {
    return restates(call, [](int own, int ones) { return own == 0 || ones == 0; });
}

std::optional<Domination> restated_domination(const Call& call) {
    if (restates(call, [](int own, int ones) { return own + ones > 0; })) {
        return Domination::plain;
    }
    if (restates(call, [](int /*own*/, int ones) { return ones > 0; })) {
        return Domination::total;
    }
    if (restates(call, [](int own, int ones) { return (own == 1) == (ones == 0); })) {
        return Domination::independent;
    }
    return std::nullopt;
}

/// One table serves all the boards of a range that have the same greatest degree.
SharedFamily compiled_rule(const Call& call, const Arena& arena) {
    constexpr double table_bytes = 1e5;
    const FamilyInputs inputs = inputs_of(call, arena.graph.largest_degree());
    return *call.cache.get(
        fmt::format("rule|{}|{}|{}", call[2], inputs.most_degree, call.rule->key), table_bytes,
        [&] { return under_rule().for_engine(inputs); });
}

Plan<Value> plan_labellings(const Call& call) {
    const Size size = size_at(call, 4);
    if (restates_independence(call)) {
        return plan_peaceful_count(call, size);
    }
    if (const auto kind = restated_domination(call)) {
        return plan_cover_count(call, *kind, size);
    }
    const Arena arena = arena_of(call, true);
    return valued(plan_count(arena, compiled_rule(call, arena), size, call.control()));
}

Quantity total_quantity(std::string name, Goal goal, std::string help) {
    const auto quickly = [goal](const Call& call) {
        if (goal == Goal::greatest && restates_independence(call)) {
            return plan_most_peaceful(call);
        }
        if (const auto kind = restated_domination(call); kind && goal == Goal::least) {
            return plan_least_cover(call, *kind);
        }
        const Arena arena = arena_of(call, false);
        return valued(plan_optimum(arena, compiled_rule(call, arena), goal, false, call.control()));
    };
    return optimum_of(std::move(name), under_rule(), goal, std::move(help), {}, quickly);
}

}  // namespace

std::vector<Quantity> counting_quantities() {
    using enum Domination;
    return {
        independence_quantity(),
        placements_quantity(),
        count_of("independent_sets",
                 by_size(sets(listed::independent_sets, frontier::independent_sets)),
                 "the ways to place any number of like pieces, or none, with no attack",
                 "A141243 A182407 A244081", plan_independent_sets),
        dominating_count("maximal_independent_sets", independent, listed::maximal_independent_sets,
                         "the independent sets to which no square can be added", "A289201"),
        dominating_least("domination_number", plain, listed::dominating_sets,
                         "the fewest pieces that hold or attack every square", "A006075",
                         plain_search(plain_domination_cost, domination_number_plainly)),
        dominating_least("total_domination_number", total, listed::total_dominating_sets,
                         "the fewest pieces that attack every square, their own too", "A261752"),
        dominating_least("independent_domination_number", independent,
                         listed::maximal_independent_sets,
                         "the fewest pieces that hold or attack every square but not each other"),
        dominating_least("connected_domination_number", connected,
                         listed::connected_dominating_sets,
                         "the fewest connected pieces that hold or attack every square", "A382047"),
        dominating_count("dominating_sets", plain, listed::dominating_sets,
                         "the sets of squares that hold or attack every square", "A287071"),
        count_of("minimal_dominating_sets",
                 by_size(sets(listed::minimal_dominating_sets, frontier::minimal_dominating_sets)),
                 "the dominating sets from which no square can be taken"),
        dominating_count("total_dominating_sets", total, listed::total_dominating_sets,
                         "the sets of squares that attack every square, their own too"),
        count_of("irredundant_sets",
                 by_size(sets(listed::irredundant_sets, frontier::irredundant_sets)),
                 "the sets in which each piece alone holds or attacks some square", "A290785"),
        count_of("connected_sets", by_size(sets(listed::connected_sets, frontier::connected_sets)),
                 "the sets of one or more squares that moves within the set connect", "A290765"),
        dominating_count("connected_dominating_sets", connected, listed::connected_dominating_sets,
                         "the sets of squares that are connected and dominating"),
        count_of("matchings", by_size(sets(listed::matchings, frontier::matchings)),
                 "the sets of edges that share no square", "A287225 A302241"),
        count_of("maximal_matchings",
                 by_size(sets(listed::maximal_matchings, frontier::maximal_matchings)),
                 "the matchings to which no edge can be added"),
        count_of("edge_covers", by_size(sets(listed::edge_covers, frontier::edge_covers)),
                 "the sets of edges that touch every square"),
        count_of("permanent", sets(listed::permutations, frontier::permutations),
                 "the permutations of the squares in which each makes a move", "A263566"),
        count_of("rearrangements", by_size(sets(listed::rearrangements, frontier::rearrangements)),
                 "the permutations of the squares in which each moves or stays; k of them stay",
                 "A189146"),
        colourings_quantity(),
        chromatic_quantity(),
        count_of("labellings", by_size(under_rule()),
                 "the ways to label the squares from 0..q-1 so that RULE holds at each; k is the "
                 "sum of the labels",
                 {}, plan_labellings),
        total_quantity("least_total", Goal::least,
                       "the least sum of such labels; undefined if there is no labelling"),
        total_quantity("greatest_total", Goal::greatest,
                       "the greatest sum of such labels; undefined if there is no labelling")};
}

}  // namespace knightgraph::detail
