// Distances on a ring: a strip that wraps along its length. Paths lift to the strip without end,
// where a distance is a multiple of the gap but for a bounded amount. So on a long ring only the
// two ways round compete, and only near the opposite column: docs/methods/strips.md.
#include <fmt/format.h>

#include <algorithm>
#include <climits>

#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/metrics.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/strip_table.hpp"

namespace knightgraph::detail::proof {
namespace {

class Ring {
public:
    explicit Ring(const StripTable& table) : table_(table) {
        int low = INT_MAX;
        int high = INT_MIN;
        for (int gap = 0; gap < table.start + table.period; ++gap) {
            for (int rows = 0; rows < table.rows() * table.rows(); ++rows) {
                const int moves = one_way(gap, rows / table.rows(), rows % table.rows());
                if (moves == no_value || table.gain == 0) {
                    return;
                }
                low = std::min(low, moves * table.period - gap * table.gain);
                high = std::max(high, moves * table.period - gap * table.gain);
            }
        }
        spread_ = (high - low + table.gain - 1) / table.gain;
    }

    bool lifts_to_one_piece() const { return spread_ >= 0; }
    /// The ring is long from here on.
    int least_length() const { return 2 * (table_.start + spread_ + 1); }

    SharedDerivation step_on(const SharedDerivation& premise) const {
        return memoised("strip table", "rings and " + premise->statement, [&](Derivation& step) {
            step.premises = {premise};
            step.lemma = {fmt::format(
                "Join the two ends of such a strip of `n >= {0}` columns to a ring. It is "
                "connected. The distance over a gap `g` is the lesser of those over the gaps `g` "
                "and `n-g`, the two ways round, on the strip without end. The first is the lesser "
                "if `n-2*g >= {1}`.",
                least_length(), spread_)};
            step.argument = {fmt::format(
                "Paths on the ring lift to the strip without end. There, by the table, every "
                "distance is finite, and one over a gap is no more than any over a gap that is {} "
                "wider. Every other image of a square is at least `n` columns away, and one of "
                "these two is at most `n/2` away.",
                spread_)};
        });
    }

    Cases distance(const std::vector<Polynomial>& ends, const StripView& strip,
                   const Region& region) const {
        const std::size_t along = strip.is_transposed ? 1 : 0;
        const auto from_left = [&](std::size_t first, std::size_t second) -> Step {
            return [&, first, second](const Case& ordered) {
                const Polynomial gap = ends[second + along] - ends[first + along];
                const auto way = [&](std::size_t round, const Region& part) {
                    return table_.expand(
                        {table_.margin, round == 0 ? gap : strip.length - gap, table_.margin,
                         ends[(round == 0 ? first : second) + 1 - along],
                         ends[(round == 0 ? second : first) + 1 - along]},
                        part);
                };
                return combine(ordered.region, 2, way,
                               [](const Region& part, const Operands& both) {
                                   return apply(Op::min, both, part);
                               });
            };
        };
        return branch(is_nonnegative(ends[2 + along] - ends[along], region), from_left(0, 2),
                      from_left(2, 0));
    }

    StripLaw wiener_law() const {
        const auto total = [this](int length) {
            std::int64_t sum = 0;
            for (int row = 0; row < table_.rows(); ++row) {
                for_each_distance(length, row, [&sum](int moves) { sum += moves; });
            }
            return sum * length / 2;
        };
        return law("Wiener index",
                   "It is `n/2` times the sum of the distances from the squares of one column. "
                   "Away from the opposite column those are the distances of the strip, which are "
                   "linear on each class of gaps. Near it, two periods more add the gain to each.",
                   3, total);
    }

    /// The least or the greatest eccentricity among these rows.
    StripLaw eccentricity_law(std::string name, int first_row, int last_row, bool is_least) const {
        const auto extreme = [=, this](int length) {
            std::vector<int> eccentricities;
            for (int row = first_row; row <= last_row; ++row) {
                int& most = eccentricities.emplace_back(0);
                for_each_distance(length, row,
                                  [&most](int moves) { most = std::max(most, moves); });
            }
            return is_least ? std::ranges::min(eccentricities) : std::ranges::max(eccentricities);
        };
        return law(std::move(name),
                   fmt::format("A square's greatest distance is met within {} columns of the "
                               "opposite one. There, two periods more add one to each way round, "
                               "and so add the gain.",
                               spread_ + 1),
                   1, extreme);
    }

private:
    int one_way(int gap, int from_row, int to_row) const {
        return table_.distance({table_.margin, gap, table_.margin, from_row, to_row});
    }

    void for_each_distance(int length, int own_row, const std::function<void(int)>& visit) const {
        for (int gap = 0; gap < length; ++gap) {
            for (int row = 0; row < table_.rows(); ++row) {
                visit(std::min(one_way(gap, own_row, row), one_way(length - gap, row, own_row)));
            }
        }
    }

    StripLaw law(std::string name, std::string why, int degree,
                 const std::function<std::int64_t(int)>& at) const {
        return {std::move(name), std::move(why), degree, 2 * table_.period, least_length(), at,
                least_length()};
    }

    const StripTable& table_;
    /// A gap that is so much wider is never fewer moves.
    int spread_ = -1;
};

}  // namespace

Cases on_ring(Metric metric, const CallSite& site, const StripView& strip, const Region& region) {
    const SharedDerivation table = derive_table(strip, region.control());
    if (!table->obstacle.empty()) {
        return unknown(region, table->obstacle);
    }
    const Ring ring(std::any_cast<const StripTable&>(table->data));
    if (!ring.lifts_to_one_piece()) {
        return unknown(region, "a ring has a model only if its strip without end is connected");
    }
    const SharedDerivation step = ring.step_on(table);
    const auto by_law = [&](const StripLaw& law, const Region& part) {
        return measured(law, step, site, strip, part);
    };
    const int last_row = static_cast<int>(strip.rows) - 1;
    const Step on_long_ring = [&](const Case& c) {
        site.account().rely_on(step);
        switch (metric) {
            case Metric::distance:
                return ring.distance(ends_of(site), strip, c.region);
            case Metric::components:
                return known(c.region, 1);
            case Metric::wiener:
                return by_law(ring.wiener_law(), c.region);
            case Metric::diameter:
                return by_law(ring.eccentricity_law("diameter", 0, last_row, false), c.region);
            case Metric::radius:
                return by_law(ring.eccentricity_law("radius", 0, last_row, true), c.region);
            default:
                break;
        }
        const Polynomial& own_row = site.arguments()[strip.is_transposed ? 2 : 3];
        return then(folded(own_row, strip.rows, 1, c.region), [&](const Case& fixed) {
            const int row = numerator(fixed.value.constant()).convert_to<int>();
            return by_law(
                ring.eccentricity_law(fmt::format("eccentricity of row {}", row), row, row, true),
                fixed.region);
        });
    };
    return branch(is_nonnegative(strip.length - ring.least_length(), region), on_long_ring,
                  [](const Case& c) { return unknown(c.region, "the ring is short"); });
}

}  // namespace knightgraph::detail::proof
