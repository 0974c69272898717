#include "knightgraph/proof/recurrences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <set>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/detail/ray_reader.hpp"
#include "knightgraph/proof/failure_set.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr double max_terms_compared = 20'000;
constexpr std::size_t max_rays = 64;

/// Appends, for each point, whether all the differences are 0 there.
void add_truths(const std::vector<RaySequence>& differences, const Progression& points,
                std::vector<bool>& holds) {
    const std::size_t first = holds.size();
    holds.resize(first + points.count, true);
    for (const RaySequence& difference : differences) {
        const std::vector<Rational> values = difference.at(points);
        for (std::size_t i = 0; i < points.count; ++i) {
            holds[first + i] = holds[first + i] && values[i] == 0;
        }
    }
}

class RayProver {
public:
    RayProver(Expander& expander, const Expr& condition, const Frame& frame, std::string reason,
              Account& account)
        : expander_(expander),
          condition_(condition),
          frame_(frame),
          reason_(std::move(reason)),
          account_(account) {}

    Cases decide(const Region& region) {
        if (region.dimension() != frame_.size() || region.lattice().rank() == 0 ||
            ++rays_ > max_rays) {
            return unknown(region, reason_);
        }
        std::vector<Linear> free;
        for (std::size_t i = 0; i < region.dimension(); ++i) {
            if (region.lattice().conditions()[i].modulus != 0) {
                free.push_back(Linear::variable(i));
            }
        }
        if (free.size() > 1) {
            for (const Linear& variable : free) {
                if (const auto slices = region.slices(variable, max_rays / 2); !slices.empty()) {
                    return decide_each(slices);
                }
            }
            return unknown(region, reason_);
        }
        if (region.bounds().empty()) {
            const auto halves = region.split(free[0]);
            return decide_each({halves.first.value(), halves.second.value()});
        }
        return region.bounds().size() > 1
                   ? unknown(region, reason_)
                   : on_ray(region, region.bounds()[0].leading() > 0 ? free[0] : -free[0]);
    }

private:
    Cases decide_each(const std::vector<Region>& parts) {
        Cases cases;
        for (const Region& part : parts) {
            append(cases, decide(part));
        }
        return cases;
    }

    Cases on_ray(const Region& ray, const Linear& along) {
        RayReader reader(expander_, frame_, ray, along);
        std::vector<RaySequence> differences;
        if (!reader.read(condition_, differences)) {
            return reader.period() != 0 && ray.residue_count(along, reader.period()) < max_rays
                       ? decide_each(ray.residues(along, reader.period()))
                       : unknown(ray, reason_);
        }
        const Linear& bound = reader.tail().bounds().at(0);
        const Integer start = least_value(bound, reader.tail()) - bound.constant;
        Cases cases;
        try {
            cases = compare_terms(reader.tail(), along - start, differences);
        } catch (const LimitError& error) {
            cases = unknown(reader.tail(), error.what());
        }
        if (const auto head = ray.where(opposite(along - start))) {
            append(cases, expander_.test(condition_, frame_, *head));
        }
        return cases;
    }

    SharedDerivation step_for(const Region& ray, const Integer& first, std::int64_t order,
                              const std::vector<RaySequence>& differences) const {
        std::set<std::string> sequences;
        for (const RaySequence& difference : differences) {
            for (const auto& [name, own_order] : difference.factors()) {
                sequences.insert(fmt::format("{}, of order {}", name, own_order));
            }
        }
        std::vector<std::string> names(frame_.size());
        for (const auto& [name, variable] : frame_) {
            names[variable.variables().at(0)] = name;
        }
        return std::make_shared<const Derivation>(Derivation{
            .method = "recurrence",
            .statement = to_text(condition_),
            .tables = {{"terms compared",
                        {"order", "first term"},
                        {{std::to_string(order), first.str()}}}},
            .lemma = {fmt::format("The claim holds where `{}`.", describe_region(ray, names))},
            .argument = {fmt::format(
                "Along these points, the difference of the two sides is a sum of products of "
                "polynomials and of shifts of sequences that obey linear recurrences: {0}. The "
                "shifts of a sequence of order `d` span a space of dimension at most `d`, and the "
                "polynomials of degree under `d` do too. Dimensions add for sums and multiply for "
                "products. So the difference lies in a space of dimension at most {1} that "
                "shifting maps into itself, and therefore obeys a recurrence of order {1}. The "
                "computer evaluated it exactly at the first {1} points, and it is 0 at each. So it "
                "is 0 at all the rest.",
                fmt::join(sequences, "; "), order)}});
    }

    /// `place` is 0 at the tail's first point. A failure past the first `order` terms will recur.
    Cases compare_terms(const Region& tail, const Linear& place,
                        const std::vector<RaySequence>& differences) {
        double most = 1;
        for (const RaySequence& difference : differences) {
            most = std::max(most, difference.order());
        }
        if (most > max_terms_compared) {
            return unknown(tail, "an equation of sequences needs too many terms");
        }
        const auto order = static_cast<std::int64_t>(most);
        const Integer stride = tail.lattice().stride(place);
        const auto from = [&](std::int64_t term) { return place - Integer(stride * term); };
        const auto point = [&](std::int64_t term) {
            return tail.where(Congruence{from(term), 0}).value();
        };
        Cases cases;
        std::vector<bool> holds;
        std::int64_t run = 0;  // the first of the true terms in a row
        for (std::int64_t term = 0; term < run + order; ++term) {
            if (term == std::ssize(holds)) {
                add_truths(differences,
                           {point(term).witness(), point(term + 1).witness(),
                            static_cast<std::size_t>(run + order - term), &tail.control()},
                           holds);
            }
            if (holds[term]) {
                continue;
            }
            if (const auto before = tail.where({}, {from(run), opposite(from(term))})) {
                append(cases, known(*before, 1));
            }
            append(cases, known(point(term), 0));
            run = term + 1;
            if (term >= order) {
                append(cases, unknown(tail.where(from(run)).value(), reason_));
                return cases;
            }
        }
        account_.rely_on(
            step_for(tail.where(from(run)).value(), -from(run).constant, order, differences));
        append(cases, known(tail.where(from(run)).value(), 1));
        return cases;
    }

    Expander& expander_;
    const Expr& condition_;
    const Frame& frame_;
    std::string reason_;
    Account& account_;
    std::size_t rays_ = 0;
};

}  // namespace

Cases by_recurrence(Expander& expander, const Expr& condition, const Frame& frame, const Case& open,
                    Account& account) {
    return contains(condition, Op::equal)
               ? RayProver(expander, condition, frame, open.reason, account).decide(open.region)
               : Cases{open};
}

}  // namespace knightgraph::detail::proof
