// An entry of a user's Registry, as a Quantity like any other.
#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/quantity.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace detail {
namespace {

std::vector<Parameter> parameters_named(const std::vector<std::string>& names) {
    std::vector<Parameter> parameters;
    for (const std::string& name : names) {
        const std::string before = parameters.empty() ? "" : parameters.back().name;
        const bool ends_square = (before == "x" && name == "y") || (before == "u" && name == "v");
        if (ends_square) {
            parameters.back().kind = ParameterKind::column;
        }
        parameters.push_back({name, ends_square ? ParameterKind::row : ParameterKind::coordinate});
    }
    return board_parameters(parameters);
}

template <typename Result>
Result ask(const std::function<Result(const Registry::Case&)>& function, const Call& call) {
    const Board board = call.board();
    return function({board, call.piece(), call.arguments.subspan(2), call.control()});
}

Cost search_from_every_square(const Registry::Case& asked) {
    constexpr double steps_per_arc = 10;
    constexpr double steps_per_call = 20'000;  // the definition may well be in Python
    const auto squares = static_cast<double>(asked.board.size());
    return {
        steps_per_call + squares * squares * most_moves(asked.board, asked.piece) * steps_per_arc,
        graph_bytes(asked.board, asked.piece)};
}

Quantity quantity_of(const Registry::Entry& entry) {
    const auto definition = [entry](const Call& call) {
        Value value = ask(entry.definition, call);
        const bool fits =
            entry.result == ResultKind::real || !value.is_defined() ||
            (entry.result == ResultKind::integer ? value.is_integer() : value.is_exact());
        if (!fits) {
            throw InputError(fmt::format("{} gave {}; add it with the result {}", entry.name,
                                         quote(value.to_string()),
                                         value.is_real() ? "real" : "rational"));
        }
        return value;
    };
    const std::function<Cost(const Registry::Case&)> cost =
        entry.cost ? entry.cost : search_from_every_square;
    return {.name = lower_case(entry.name),
            .parameters = parameters_named(entry.parameters),
            .result = entry.result,
            .help = entry.help,
            .definition = definition,
            .definition_cost = [cost](const Call& call) { return ask(cost, call); }};
}

}  // namespace
}  // namespace detail

Registry& Registry::add(const Entry& entry) {
    if (!detail::is_valid_name(entry.name) || !entry.definition) {
        throw InputError(fmt::format(
            "the quantity {} needs a name of letters, digits and underscores, and a definition",
            detail::quote(entry.name)));
    }
    const std::vector<std::string> basic{"squares", "degree", "distance", "eccentricity"};
    if (detail::has(basic, detail::lower_case(entry.name))) {
        throw InputError(fmt::format(
            "sums over the graph rest on the built-in {}; choose another name", entry.name));
    }
    auto added = std::make_shared<const detail::Quantity>(detail::quantity_of(entry));
    std::erase_if(entries_, [&](const auto& old) {
        return old->name == added->name && old->parameters.size() == added->parameters.size();
    });
    entries_.push_back(std::move(added));
    return *this;
}

}  // namespace knightgraph
