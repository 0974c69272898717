#include "knightgraph/claim/detail/partition.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/claim/domain.hpp"
#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/failure_set.hpp"
#include "knightgraph/proof/recurrences.hpp"
#include "knightgraph/proof/surds.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {

using proof::Account, proof::Case, proof::Cases, proof::Expander, proof::frame_of, proof::giving,
    proof::Linear, proof::Operands, proof::Region, proof::Status, proof::Vector;

namespace {

constexpr std::size_t max_points = 20'000;
constexpr std::size_t few_pieces = 8;
constexpr std::size_t max_sampled_regions = 20;
constexpr double sample_steps = 1e8;

bool is_unknown(const Case& each) { return each.status == Status::unknown; }
bool is_false(const Case& each) { return each.status == Status::known && each.value.is_zero(); }

}  // namespace

Partitioner::Partitioner(const Claim& claim, std::vector<std::string> variables,
                         const Environment& environment, Account& account)
    : surdless_(proof::without_surds(claim.relation)),
      relation_(surdless_ ? surdless_ : claim.relation),
      domain_(full_domain(claim, environment)),
      variables_(std::move(variables)),
      frame_(frame_of(variables_)),
      environment_(with_shape_of_sides(make_and(relation_, domain_), environment)),
      leap_relation_(for_any_leap(relation_, environment_)),
      account_(account),
      base_(link_to(environment_), account) {
    if (surdless_) {
        account.rely_on(proof::surds_step());
    }
}

Region Partitioner::point_region(Vector point) const {
    point.resize(variables_.size());
    return Region::single(std::move(point), environment_.context.control);
}

Cases Partitioner::with_settings(const Region& region, std::size_t most, const Use& use) {
    if (environment_.swept.empty()) {
        return use(base_, region);
    }
    std::vector<std::string> names;
    for (const Setting& setting : environment_.swept) {
        const auto more = free_variables(setting);
        names.insert(names.end(), more.begin(), more.end());
    }
    const auto value_of = [&](std::size_t i, const Region& part) {
        return pinned(
            frame_.at(names[i]), part,
            fmt::format("{} is in a setting, and so may take at most {} values", names[i], most),
            most);
    };
    return combine(region, names.size(), value_of, [&](const Region& part, const Operands& fixed) {
        Vector key;
        std::map<std::string, Expr> values;
        for (std::size_t i = 0; i < names.size(); ++i) {
            key.push_back(numerator(fixed[i].value.constant()));
            values[names[i]] = make_number(fixed[i].value.constant());
        }
        if (!swept_.contains(key)) {
            Environment plain = environment_;
            std::vector<Setting> settings = std::exchange(plain.swept, {});
            for (Setting& setting : settings) {
                for (Setting::Part& each : setting.parts) {
                    each.formula = each.formula ? substitute(each.formula, values) : nullptr;
                }
            }
            try {
                swept_.emplace(key, Expander(link_to(plain.with(settings)), account_));
            } catch (const InputError& error) {
                return unknown(part, error.what());
            } catch (const LimitError& error) {
                return unknown(part, error.what());
            }
        }
        return use(swept_.at(key), part);
    });
}

proof::Frame Partitioner::leap_frame() {
    proof::Frame frame = frame_;
    for (const auto& [name, value] : frame_) {
        frame[setting_variable(name)] = value;
    }
    account_.rely_on(proof::noted(
        "pattern count", "counts for any leap",
        {"For the leap `a`,`b`, the degree of (`x`,`y`) is the number of the eight offsets (plus "
         "or minus `a`, plus or minus `b`) and (plus or minus `b`, plus or minus `a`) that stay on "
         "the board, and the number of edges is",
         "$ 2*(max(m-a,0)*max(n-b,0) + max(m-b,0)*max(n-a,0))",
         "Both are to be halved if `a = 0`, `b = 0` or `a = b`."},
        {"Up to reversal, two of the offsets span `a` rows and `b` columns, and each of them fits "
         "in `max(m-a,0)*max(n-b,0)` places. The other two span `b` rows and `a` columns. In the "
         "three special cases the offsets coincide in pairs."}));
    return frame;
}

std::vector<proof::Derivation::Table> Partitioner::comparison_tables() {
    std::vector<proof::Derivation::Table> tables;
    const auto parts = conjuncts(relation_);
    for (const Expr& part : parts) {
        if (!is_comparison(part->op)) {
            return {};
        }
        const Expr for_leap = for_any_leap(part, environment_);
        tables.push_back(
            {parts.size() == 1 ? "the claim" : fmt::format("its comparison {}", tables.size() + 1),
             {"where", "left", "right"}});
        std::multimap<std::pair<std::size_t, Vector>, std::vector<std::string>>
            rows;  // small cases first
        const auto add_rows = [&](Expander& expander, const Expr& comparison,
                                  const proof::Frame& frame, const Region& region) {
            return combine(
                region, 2,
                [&](std::size_t i, const Region& piece) {
                    return expander.expand(comparison->operands[i], frame, piece);
                },
                [&](const Region& piece, Operands sides) {
                    sides[0].region = piece;
                    rows.emplace(std::pair(piece.lattice().rank(), piece.witness()),
                                 std::vector{describe_region(piece, variables_),
                                             describe_value(sides[0], variables_),
                                             describe_value(sides[1], variables_)});
                    return Cases();
                });
        };
        const proof::Step inside = [&](const Case& c) {
            return otherwise(with_settings(c.region, for_leap ? few_pieces : max_points,
                                           [&](Expander& expander, const Region& piece) {
                                               return add_rows(expander, part, frame_, piece);
                                           }),
                             [&](const Case& open) {
                                 return for_leap
                                            ? add_rows(base_, for_leap, leap_frame(), open.region)
                                            : Cases{open};
                             });
        };
        const Region whole = Region::everything(variables_.size(), environment_.context.control);
        const Cases rest = branch(domain_ ? base_.test(domain_, frame_, whole) : known(whole, 1),
                                  inside, giving(0));
        if (std::ranges::any_of(rest,
                                [](const Case& each) { return each.status != Status::known; })) {
            return {};
        }
        for (auto& row : rows) {
            tables.back().rows.push_back(std::move(row.second));
        }
    }
    return tables;
}

Cases Partitioner::decide(const Region& region) {
    const Use test = [this](Expander& expander, const Region& part) {
        return otherwise(expander.test(relation_, frame_, part), [&](const Case& open) {
            return by_recurrence(expander, relation_, frame_, open, account_);
        });
    };
    if (!leap_relation_) {
        return with_settings(region, max_points, test);
    }
    // A few pieces are quicker one at a time, and that may also settle what the formulas leave
    // open.
    const proof::Step by_formulas = [this](const Case& open) {
        return base_.test(leap_relation_, leap_frame(), open.region);
    };
    return otherwise(
        otherwise(with_settings(region, few_pieces, test), by_formulas), [&](const Case& open) {
            return otherwise(
                with_settings(open.region, max_points, test),
                [&open](const Case& still) { return unknown(still.region, open.reason); });
        });
}

Cases Partitioner::expand(const Region& region) {
    const proof::Step inside = [this](const Case& c) { return decide(c.region); };
    return branch(domain_ ? base_.test(domain_, frame_, region) : known(region, 1), inside,
                  giving(-1));
}

Cases Partitioner::by_points(const Case& open) {
    std::vector<Vector> points;
    if (open.region.lattice().rank() == 0 || points_ >= max_points ||
        expand(point_region(open.region.witness())).front().status == Status::unknown ||
        !list_points(open.region, max_points - points_, points)) {
        return {open};
    }
    points_ += points.size();
    Cases cases;
    for (const Vector& point : points) {
        append(cases, expand(point_region(point)));
    }
    return cases;
}

// A polynomial that is not 0 is seldom 0 at points this unrelated to each other.
void Partitioner::sample(const Region& open, Partition& partition) {
    std::vector<Vector> points{proof::nearest_point({open}, variables_.size()), open.witness()};
    for (const Integer& depth : {Integer(1), Integer(1009), Integer(1'000'000'007)}) {
        for (const Linear& bound : open.bounds()) {
            if (const auto deep = open.where(bound - depth)) {
                points.push_back(deep->witness());
            }
        }
        std::vector<Linear> inner;
        for (const Linear& bound : open.bounds()) {
            inner.push_back(bound - depth * (inner.size() + 1));
        }
        if (const auto deep = open.where({}, inner)) {
            points.push_back(deep->witness());
        }
    }
    for (const Vector& point : points) {
        if (const Cases cases = expand(point_region(point)); is_false(cases.front())) {
            partition.fails.push_back(cases.front().region);
            return;
        }
    }
}

Partition Partitioner::run(bool prefers_quotients) {
    const Region whole = Region::everything(variables_.size(), environment_.context.control);
    Cases cases;
    for (Case& each : expand(prefers_quotients ? whole.preferring_quotients() : whole)) {
        append(cases, is_unknown(each) ? by_points(each) : Cases{std::move(each)});
    }
    Partition partition;
    for (const Case& each : cases) {
        if (is_unknown(each)) {
            partition.unknown.push_back(each);
        } else if (each.status == Status::undefined) {
            partition.undefined.push_back(each.region);
        } else if (is_false(each)) {
            partition.fails.push_back(each.region);
        } else {
            (each.value.constant() > 0 ? partition.holds : partition.outside)
                .push_back(each.region);
        }
    }
    account_.graph_steps = std::min(account_.graph_steps, sample_steps);
    const std::size_t count = std::min(partition.unknown.size(), max_sampled_regions);
    for (std::size_t i = 0; i < count && partition.fails.empty(); ++i) {
        sample(partition.unknown[i].region, partition);
    }
    return partition;
}

std::pair<Value, Value> Partitioner::sides_at(const Vector& point) {
    const auto value_of = [&](const Expr& formula) -> Value {
        const Case found =
            with_settings(point_region(point), 1, [&](Expander& expander, const Region& part) {
                return expander.expand(formula, frame_, part);
            }).front();
        if (found.status != Status::known) {
            return {};
        }
        return found.value.at(found.region.witness()) / found.divisor.at(found.region.witness());
    };
    Expr failing = relation_;
    while (failing->op == Op::logical_and || failing->op == Op::logical_or) {
        const bool first = failing->op == Op::logical_and && value_of(failing->operands[0]) == 0;
        failing = failing->operands[first ? 0 : 1];
    }
    if (!is_comparison(failing->op) || surdless_) {
        return {};
    }
    return {value_of(failing->operands[0]), value_of(failing->operands[1])};
}

}  // namespace knightgraph::detail
