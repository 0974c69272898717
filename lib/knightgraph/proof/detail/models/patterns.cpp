// The models of the quantities that count patterns: see ../patterns.hpp.
#include "knightgraph/proof/detail/patterns.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "knightgraph/proof/call_site.hpp"
#include "knightgraph/proof/detail/clusters.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail::proof {
namespace {

/// A search for patterns that takes longer than this must be cheaper than the graph to be used.
constexpr double quick_search_steps = 1e7;

/// A count of (m,n), or of (m,n,k) where k is the size of the pattern.
class PatternModel : public Model {
public:
    explicit PatternModel(const PatternKind& kind) : kind_(kind) {}

    Cases expand(const CallSite& site, const Region& region) const override {
        const Polynomial k = site.arguments().size() > 2 ? site.arguments()[2] : 0;
        return then(pinned(k, region, "the size of a pattern must be bounded"), [&](const Case& c) {
            const auto size = to_int64(c.value);
            const double steps = size ? kind_.steps(site.piece(), *size) : HUGE_VAL;
            if (steps > site.account().model_steps ||
                (steps > quick_search_steps && site.graph_steps(c.region) < steps)) {
                return site.on_graph(c.region,
                                     "the patterns are too many to count within the timeout");
            }
            return of_size(site, *size, c.region);
        });
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        const std::int64_t size = arguments.size() > 2 ? arguments[2] : 0;
        if (kind_.steps(piece, size) > std::min(rival_steps, max_steps) &&
            !is_derived(statement(piece, size))) {
            return std::nullopt;
        }
        return value_of_size(piece, size, arguments.first(2), control);
    }

protected:
    virtual Cases of_size(const CallSite& site, std::int64_t size, const Region& region) const {
        return site.account()
            .rely_on(count(site.piece(), size, region.control()))
            .expand(std::span(site.arguments()).first(2), region);
    }

    virtual Value value_of_size(const Piece& piece, std::int64_t size, Arguments sides,
                                const Control& control) const {
        return value_at(count(piece, size, control), sides);
    }

private:
    std::string statement(const Piece& piece, std::int64_t size) const {
        return fmt::format("the number of {} of the piece {} on the m x n board",
                           fmt::format(fmt::runtime(kind_.name), size), piece.name());
    }

    SharedDerivation count(const Piece& piece, std::int64_t size, const Control& control) const {
        return memoised("pattern count", statement(piece, size), [&](Derivation& step) {
            step.tables = {{"patterns by extent", {"h", "w", "count"}}};
            for (const auto& [extent, weight] : kind_.weights(piece, size, control)) {
                const Linear rows = Linear::variable(0) - Integer(extent.first);
                const Linear columns = Linear::variable(1) - Integer(extent.second);
                step.value.add(Polynomial(rows) * Polynomial(columns) * weight, {rows, columns});
                step.tables[0].rows.push_back(
                    {std::to_string(extent.first), std::to_string(extent.second), weight.str()});
            }
        });
    }

    const PatternKind& kind_;
};

/// No degree is past the number of moves, so d need not be bounded.
class DegreeCountModel : public PatternModel {
public:
    DegreeCountModel() : PatternModel(degree_patterns) {}

    Cases expand(const CallSite& site, const Region& region) const override {
        return branch(
            is_nonnegative(Integer(site.piece().moves().size()) - site.arguments()[2], region),
            [&](const Case& c) { return PatternModel::expand(site, c.region); }, giving(0));
    }
};

/// A polynomial in the counts of clusters of each size up to k: see ../clusters.hpp.
class PlacementsModel : public PatternModel {
public:
    PlacementsModel() : PatternModel(cluster_patterns) {}

private:
    Cases of_size(const CallSite& site, std::int64_t size, const Region& region) const override {
        return combine(
            region, static_cast<std::size_t>(size),
            [&](std::size_t i, const Region& part) {
                return PatternModel::of_size(site, static_cast<std::int64_t>(i) + 1, part);
            },
            [](const Region& part, const Operands& found) {
                std::vector<Polynomial> coefficients;
                for (const Case& each : found) {
                    coefficients.push_back(each.value);
                }
                return known(part, placements_from(coefficients));
            });
    }

    Value value_of_size(const Piece& piece, std::int64_t size, Arguments sides,
                        const Control& control) const override {
        std::vector<Polynomial> coefficients;
        for (std::int64_t j = 1; j <= size; ++j) {
            coefficients.emplace_back(
                PatternModel::value_of_size(piece, j, sides, control).to_rational());
        }
        return placements_from(coefficients).constant();
    }
};

/// degree(m,n,x,y): a term for each move, which counts where it stays on the board.
class DegreeModel : public Model {
public:
    Cases expand(const CallSite& site, const Region& region) const override {
        return site.account().rely_on(derive(site.piece())).expand(site.arguments(), region);
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double /*rival_steps*/,
                               const Control& /*control*/) const override {
        return value_at(derive(piece), arguments);
    }

    std::string_view formula_name(std::size_t /*arguments*/) const override { return "degree"; }

private:
    static SharedDerivation derive(const Piece& piece) {
        const std::string statement = "the degree of x,y for the piece " + piece.name();
        return memoised("Presburger model", statement, [&piece](Derivation& step) {
            for (const Square move : piece.moves()) {
                const Linear x = Linear::variable(2) + Integer(move.x);
                const Linear y = Linear::variable(3) + Integer(move.y);
                step.value.add(1, {x, y, opposite(x - Linear::variable(1)),
                                   opposite(y - Linear::variable(0))});
            }
        });
    }
};

}  // namespace

SharedModel squares_model() { return std::make_shared<PatternModel>(square_patterns); }
SharedModel edges_model() { return std::make_shared<PatternModel>(edge_patterns); }
SharedModel cycles_model() { return std::make_shared<PatternModel>(cycle_patterns); }
SharedModel paths_model() { return std::make_shared<PatternModel>(path_patterns); }
SharedModel walks_model() { return std::make_shared<PatternModel>(walk_patterns); }
SharedModel closed_walks_model() { return std::make_shared<PatternModel>(closed_walk_patterns); }
SharedModel degree_count_model() { return std::make_shared<DegreeCountModel>(); }
SharedModel placements_model() { return std::make_shared<PlacementsModel>(); }
SharedModel degree_model() { return std::make_shared<DegreeModel>(); }

}  // namespace knightgraph::detail::proof
