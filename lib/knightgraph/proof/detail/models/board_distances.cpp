// Distances on a finite board. Boards that are not narrow come from the distance on the plane, and
// narrow ones from the table of a strip; what is left is bounded, and goes to the graph.
#include "knightgraph/proof/detail/metrics.hpp"
#include "knightgraph/proof/detail/sign.hpp"

namespace knightgraph::detail::proof {
namespace {

class BoardDistanceModel : public Model {
public:
    /// With `is_mean`, the metric over the number of pairs.
    explicit BoardDistanceModel(Metric metric, bool is_mean = false)
        : metric_(metric), is_mean_(is_mean) {}

    std::string objection(const Scene& scene) const override {
        return Coverage{.any_jumps = true, .wraps = true}.objection(scene);
    }

    Cases expand(const CallSite& site, const Region& region) const override {
        const auto on_strip = [&](const StripView& strip, const Region& part) {
            const auto kind = strip.wraps_along ? on_ring : on_open_strip;
            return otherwise(scaled(kind(metric_, site, strip, part), site), [&](const Case& open) {
                return site.on_graph(open.region, open.reason);
            });
        };
        return otherwise(scaled(on_wide_boards(site, region), site), [&](const Case& open) {
            return on_strips(site, open.region, open.reason, on_strip);
        });
    }

    std::optional<Value> value(const Piece& piece, Arguments arguments, double rival_steps,
                               const Control& control) const override {
        auto total = piece.is_knight()
                         ? knight_board_value(metric_, arguments, rival_steps, control)
                         : std::nullopt;
        if (total && is_mean_) {
            const Integer area = Integer(arguments[0]) * arguments[1];
            return Value(total->to_rational() / binomial(Polynomial(area), 2).constant());
        }
        return total;
    }

    std::string_view formula_name(std::size_t arguments) const override {
        return knight_board_formula(metric_, arguments);
    }

private:
    Cases on_wide_boards(const CallSite& site, const Region& region) const {
        const bool wraps = site.scene().wrap != Wrap::none;
        if (site.piece().is_knight()) {
            return on_knight_board(metric_, site, region);
        }
        if (wraps || !site.piece().is_leaper()) {
            return unknown(region, site.name() + " has a model for this piece" +
                                       (wraps ? " and wrap" : "") +
                                       " only where one side is fixed and short");
        }
        // One small board is sooner searched than a table is derived.
        constexpr std::int64_t small_area = 10'000;
        const auto area =
            to_int64(region.lattice().reduced(site.arguments()[0] * site.arguments()[1]));
        return area && *area <= small_area ? unknown(region, "the board is small")
                                           : on_leaper_board(metric_, site, region);
    }

    Cases scaled(Cases cases, const CallSite& site) const {
        if (!is_mean_) {
            return cases;
        }
        const Polynomial area = site.arguments()[0] * site.arguments()[1];
        return then(std::move(cases), [&area](const Case& total) {
            const Polynomial own = total.region.lattice().reduced(area);
            return to_int64(own) == 1 ? undefined(total.region)
                                      : known(total.region, total.value, binomial(own, 2));
        });
    }

    Metric metric_;
    bool is_mean_;
};

SharedModel metric_model(Metric metric) { return std::make_shared<BoardDistanceModel>(metric); }

}  // namespace

std::vector<Polynomial> ends_of(const CallSite& site) {
    std::vector<Polynomial> ends(site.arguments().begin() + 2, site.arguments().end());
    ends.insert(ends.begin(), 4 - ends.size(), Polynomial());
    return ends;
}

SharedModel board_distance_model() { return metric_model(Metric::distance); }
SharedModel eccentricity_model() { return metric_model(Metric::eccentricity); }
SharedModel diameter_model() { return metric_model(Metric::diameter); }
SharedModel radius_model() { return metric_model(Metric::radius); }
SharedModel components_model() { return metric_model(Metric::components); }
SharedModel wiener_model() { return metric_model(Metric::wiener); }
SharedModel mean_distance_model() {
    return std::make_shared<BoardDistanceModel>(Metric::wiener, true);
}

}  // namespace knightgraph::detail::proof
