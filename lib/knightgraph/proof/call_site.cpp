#include "knightgraph/proof/call_site.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/sign.hpp"

namespace knightgraph::detail::proof {

std::optional<std::int64_t> to_int64(const Polynomial& polynomial) {
    return polynomial.is_constant() ? Value(polynomial.constant()).to_int64() : std::nullopt;
}

Value value_at(const SharedDerivation& step, Arguments arguments) {
    return step->value.at(Vector(arguments.begin(), arguments.end()));
}

const TermSum& Account::rely_on(const SharedDerivation& step) {
    if (std::ranges::find(premises, step) == premises.end()) {
        premises.push_back(step);
    }
    return step->value;
}

CallSite::CallSite(Callable& callable, std::span<const Polynomial> written, Account& account)
    : callable_(callable), arguments_(callable.sides), account_(account) {
    arguments_.insert(arguments_.end(), written.begin(), written.end());
}

Cases CallSite::expand(const Region& region) const {
    if (!callable_.model) {
        return on_graph(region, callable_.reason);
    }
    std::vector<Polynomial> bounds;
    bounds.reserve(callable_.bounds.size());
    for (const Linear& bound : callable_.bounds) {
        bounds.push_back(Polynomial(bound).with(arguments_));
    }
    return branch(
        all_nonnegative(bounds, region),
        [this](const Case& c) { return callable_.model->expand(*this, c.region); },
        [](const Case& c) { return undefined(c.region); });
}

std::optional<std::vector<std::int64_t>> CallSite::point_of(const Region& region) const {
    std::vector<std::int64_t> point;
    for (const Polynomial& argument : written()) {
        const auto value = to_int64(region.lattice().reduced(argument));
        if (!value) {
            return std::nullopt;
        }
        point.push_back(*value);
    }
    return point;
}

double CallSite::graph_steps(const Region& region) const {
    const auto point = point_of(region);
    return point && callable_.steps ? callable_.steps(*point) : HUGE_VAL;
}

Cases CallSite::on_graph(const Region& region, const std::string& reason) const {
    if (!callable_.compute) {
        return unknown(region, reason);
    }
    return combine(
        region, written().size(),
        [&](std::size_t i, const Region& part) { return pinned(written()[i], part, reason); },
        [&](const Region& part, const Operands&) {
            const auto point = point_of(part);
            const auto value = point ? computed(*point) : std::nullopt;
            return value ? from_value(*value, part)
                         : unknown(part, reason + ", and the graph is out of reach");
        });
}

std::optional<Value> CallSite::computed(Point point) const {
    const std::vector<std::int64_t> key(point.begin(), point.end());
    if (const auto kept = callable_.values.find(key); kept != callable_.values.end()) {
        return kept->second;
    }
    const double steps = callable_.steps(point);
    if (!(steps <= account_.graph_steps)) {
        return std::nullopt;
    }
    account_.graph_steps -= steps;
    std::optional<Value> value = callable_.values[key] = callable_.compute(point);
    if (!account_.computed) {
        account_.computed = std::make_shared<Derivation>(
            Derivation{"graph", "values on the graph", {{"values", {"call", "piece", "value"}}}});
        account_.computed->lemma = {"These values hold:", "@table values"};
        account_.computed->argument = {"Each was computed on its own graph, in exact arithmetic."};
        account_.rely_on(account_.computed);
    }
    auto& rows = account_.computed->tables[0].rows;
    std::vector<std::string> row{fmt::format("{}({})", name(), fmt::join(key, ",")), piece().name(),
                                 value.value_or(Value()).to_string()};
    if (std::ranges::find(rows, row) == rows.end()) {
        rows.push_back(std::move(row));
    }
    return value;
}

std::optional<Value> CallSite::graph_value(Arguments arguments) const {
    return callable_.compute && callable_.sides.empty() ? computed(arguments) : std::nullopt;
}

std::optional<Value> CallSite::glance_at_graph(Arguments arguments) const {
    constexpr double glance_steps = 2e7;
    return callable_.compute && callable_.sides.empty() &&
                   callable_.steps(arguments) <= glance_steps
               ? callable_.compute(arguments)
               : std::nullopt;
}

}  // namespace knightgraph::detail::proof
