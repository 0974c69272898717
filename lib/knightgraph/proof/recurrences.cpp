#include "knightgraph/proof/recurrences.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/series.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/failure_set.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr double max_terms_compared = 20'000;
constexpr std::size_t max_products = 1000;
constexpr std::size_t max_rays = 64;

/// A space of sequences. Each entry is a product of named sequences, in any shifts, with the
/// greatest degree of a polynomial that multiplies it.
using Space = std::map<std::vector<std::string>, std::size_t>;
using MaybeSpace = std::optional<Space>;

MaybeSpace sum_of(MaybeSpace a, const MaybeSpace& b) {
    if (!a || !b) {
        return std::nullopt;
    }
    for (const auto& [factors, degree] : *b) {
        (*a)[factors] = std::max((*a)[factors], degree);
    }
    return a;
}

MaybeSpace product_of(const MaybeSpace& a, const MaybeSpace& b) {
    if (!a || !b || a->size() * b->size() > max_products) {
        return std::nullopt;
    }
    Space product;
    for (const auto& left : *a) {
        for (const auto& right : *b) {
            std::vector<std::string> factors = left.first;
            factors.insert(factors.end(), right.first.begin(), right.first.end());
            std::ranges::sort(factors);
            product[factors] = std::max(product[factors], left.second + right.second);
        }
    }
    return product;
}

/// Follows a condition far out along a ray, where each of its branches has settled.
class RayReader {
public:
    /// `along` is plus or minus the ray's free variable, and has no upper bound on it.
    RayReader(Expander& expander, const Frame& frame, const Region& ray, Linear along)
        : expander_(expander),
          frame_(frame),
          along_(std::move(along)),
          stride_(ray.lattice().stride(along_)),
          tail_(ray) {}

    /// So many true points in a row on the tail make the condition true on all the rest.
    std::optional<double> order_of(const Expr& condition) {
        const auto& parts = condition->operands;
        switch (condition->op) {
            case Op::equal:
                return dimension_of(space_of(make_node(Op::subtract, parts)));
            case Op::logical_and: {
                const auto first = order_of(parts[0]);
                const auto second = first ? order_of(parts[1]) : std::nullopt;
                return second ? std::max(first, second) : std::nullopt;
            }
            case Op::logical_or:
            case Op::choose: {
                const auto truth = truth_of(parts[0]);
                if (!truth || (*truth && condition->op == Op::logical_or)) {
                    return truth ? std::optional(1.0) : std::nullopt;
                }
                return order_of(*truth ? parts[1] : parts.back());
            }
            default:
                return truth_of(condition) ? std::optional(1.0) : std::nullopt;
        }
    }

    /// The part of the ray to which that applies.
    const Region& tail() const { return tail_; }
    /// Those that were met, each with its order.
    std::vector<std::string> sequences() const {
        std::vector<std::string> list;
        list.reserve(orders_.size());
        for (const auto& [name, order] : orders_) {
            list.push_back(fmt::format("{}, of order {}", name, order));
        }
        return list;
    }
    /// If it is not 0, the condition may settle on each class of `along` modulo this.
    const Integer& period() const { return period_; }

private:
    /// The case that holds all the far end of the tail, to which the tail shrinks.
    std::optional<Case> settled(const Cases& cases) {
        for (const Case& each : cases) {
            if (each.region.dimension() != tail_.dimension()) {
                return std::nullopt;
            }
            if (!runs_on(each.region)) {
                continue;
            }
            if (const Integer stride = each.region.lattice().stride(along_); stride != stride_) {
                period_ = stride;
                return std::nullopt;
            }
            tail_ = each.region;
            return each;
        }
        return std::nullopt;
    }

    bool runs_on(const Region& region) const {
        return region.lattice().rank() == 1 &&
               std::ranges::all_of(region.bounds(), [this](const Linear& bound) {
                   return bound.is_constant() || bound.leading() * along_.leading() > 0;
               });
    }

    std::optional<Polynomial> polynomial_in(const Cases& cases) {
        const auto far = settled(cases);
        return far && far->status == Status::known && far->divisor.is_constant()
                   ? std::optional(tail_.lattice().reduced(far->value))
                   : std::nullopt;
    }

    std::optional<Polynomial> polynomial_of(const Expr& formula) {
        return polynomial_in(expander_.expand(formula, frame_, tail_));
    }

    std::optional<bool> truth_of(const Expr& condition) {
        const auto value = polynomial_in(expander_.test(condition, frame_, tail_));
        return value ? std::optional(!value->is_zero()) : std::nullopt;
    }

    static MaybeSpace space_with(const std::optional<Polynomial>& polynomial) {
        if (!polynomial) {
            return std::nullopt;
        }
        const std::size_t degree =
            polynomial->is_constant()
                ? 0
                : polynomial->powers_of(polynomial->variables()[0]).size() - 1;
        return Space{{std::vector<std::string>(), degree}};
    }

    /// By how much an index grows from one point to the next, if it is a linear integer.
    std::optional<Rational> pace_of(const std::optional<Polynomial>& index) {
        const auto whole =
            index && index->is_linear()
                ? polynomial_in(as_integer({tail_, *index}, tail_,
                                           [](const Case& c) { return undefined(c.region); }))
                : std::nullopt;
        if (!whole || whole->is_constant()) {
            return std::nullopt;
        }
        return whole->slopes().back() * Rational(stride_ * along_.leading());
    }

    /// A sequence that obeys a recurrence of this order from the index `first` on.
    MaybeSpace terms_of(const std::string& name, std::size_t order,
                        const std::optional<Polynomial>& index, const Integer& first) {
        const auto pace = pace_of(index);
        if (!index || !pace || *pace < 0) {
            return std::nullopt;
        }
        const auto is_past = polynomial_in(is_nonnegative(*index - first, tail_));
        return is_past && !is_past->is_zero()
                   ? named(*pace == 1 ? name : fmt::format("{}, in steps of {}", name, pace->str()),
                           order)
                   : std::nullopt;
    }

    MaybeSpace named(const std::string& name, std::size_t order) {
        orders_[name] = order;
        return Space{{std::vector{name}, 0}};
    }

    MaybeSpace space_of_power(const Expr& formula) {
        const auto exponent = polynomial_of(formula->operands[1]);
        if (const auto count = exponent ? to_int64(*exponent) : std::nullopt) {
            const MaybeSpace base = *count >= 1 && *count <= std::int64_t{max_degree}
                                        ? space_of(formula->operands[0])
                                        : std::nullopt;
            MaybeSpace whole = base;
            for (std::int64_t i = 1; whole && i < *count; ++i) {
                whole = product_of(whole, base);
            }
            return whole;
        }
        const auto pace = pace_of(exponent);
        const auto base = pace ? polynomial_of(formula->operands[0]) : std::nullopt;
        return pace && base && base->is_constant() && !base->is_zero()
                   ? named(fmt::format("the powers of `({})^({})`", base->constant().str(),
                                       pace->str()),
                           1)
                   : std::nullopt;
    }

    MaybeSpace space_of_coefficient(const Expr& formula) {
        const Expr& generator = formula->operands[0];
        const auto series = contains(generator, Op::quantity) || contains(generator, Op::function)
                                ? std::nullopt
                                : series_of(generator, formula->name, tail_.control());
        return series ? terms_of("the coefficients of `" + to_text(generator) + "`",
                                 series->bottom().size() - 1, polynomial_of(formula->operands[1]),
                                 series->threshold())
                      : std::nullopt;
    }

    MaybeSpace space_of_call(const Expr& formula) {
        std::optional<SequenceTerm> term;
        const Cases cases = expander_.at_call(
            formula, frame_, tail_, [&term](const CallSite& site, const Region& part) {
                term = site.model() ? site.model()->as_sequence(site, part) : std::nullopt;
                return known(part, 0);
            });
        if (cases.size() != 1 || !term) {
            return std::nullopt;
        }
        const auto& sequence = std::any_cast<const Sequence&>(term->step->data);
        return terms_of(term->step->statement, sequence.recurrence.order(), term->index,
                        sequence.first);
    }

    /// Where there is one, the formula is defined on all the tail.
    MaybeSpace space_of(const Expr& formula) {
        const auto& parts = formula->operands;
        switch (formula->op) {
            case Op::negate:
                return space_of(parts[0]);
            case Op::add:
            case Op::subtract:
            case Op::multiply: {
                const MaybeSpace first = space_of(parts[0]);
                const MaybeSpace second = first ? space_of(parts[1]) : std::nullopt;
                return formula->op == Op::multiply ? product_of(first, second)
                                                   : sum_of(first, second);
            }
            case Op::choose: {
                const auto truth = truth_of(parts[0]);
                return truth ? space_of(parts[*truth ? 1 : 2]) : std::nullopt;
            }
            default:
                break;
        }
        const auto far = settled(expander_.expand(formula, frame_, tail_));
        if (!far || far->status != Status::unknown) {
            return far ? space_with(polynomial_in({*far})) : std::nullopt;
        }
        switch (formula->op) {
            case Op::divide: {
                const auto divisor = polynomial_of(parts[1]);
                return divisor && divisor->is_constant() && !divisor->is_zero() ? space_of(parts[0])
                                                                                : std::nullopt;
            }
            case Op::power:
                return space_of_power(formula);
            case Op::coefficient:
                return space_of_coefficient(formula);
            case Op::quantity:
                return space_of_call(formula);
            default:
                return std::nullopt;
        }
    }

    std::optional<double> dimension_of(const MaybeSpace& space) const {
        if (!space) {
            return std::nullopt;
        }
        double total = 0;
        for (const auto& [factors, degree] : *space) {
            auto product = static_cast<double>(degree + 1);
            for (const std::string& factor : factors) {
                product *= static_cast<double>(orders_.at(factor));
            }
            total += product;
        }
        return std::max(total, 1.0);
    }

    Expander& expander_;
    const Frame& frame_;
    Linear along_;
    Integer stride_;
    Region tail_;
    Integer period_ = 0;
    std::map<std::string, std::size_t> orders_;
};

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
        const auto order = reader.order_of(condition_);
        if (!order && reader.period() != 0 &&
            ray.residue_count(along, reader.period()) < max_rays) {
            return decide_each(ray.residues(along, reader.period()));
        }
        if (!order || *order > max_terms_compared) {
            return unknown(ray, order ? "an equation of sequences needs too many terms" : reason_);
        }
        const Linear& bound = reader.tail().bounds().at(0);
        const Integer start = least_value(bound, reader.tail()) - bound.constant;
        Cases cases = compare_terms(reader.tail(), along - start, static_cast<std::int64_t>(*order),
                                    reader.sequences());
        if (const auto head = ray.where(opposite(along - start))) {
            append(cases, expander_.test(condition_, frame_, *head));
        }
        return cases;
    }

    SharedDerivation step_for(const Region& ray, const Integer& first, std::int64_t order,
                              const std::vector<std::string>& sequences) const {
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
    Cases compare_terms(const Region& tail, const Linear& place, std::int64_t order,
                        const std::vector<std::string>& spaces) {
        const Integer stride = tail.lattice().stride(place);
        const auto from = [&](std::int64_t term) { return place - Integer(stride * term); };
        Cases cases;
        std::int64_t run = 0;  // the first of the true terms in a row
        for (std::int64_t term = 0; term < run + order; ++term) {
            const Case one =
                expander_.test(condition_, frame_, tail.where(Congruence{from(term), 0}).value())
                    .front();
            if (one.status == Status::known && one.is_true()) {
                continue;
            }
            if (const auto before = tail.where({}, {from(run), opposite(from(term))})) {
                append(cases, known(*before, 1));
            }
            append(cases, {one});
            run = term + 1;
            if (one.status != Status::known || term >= order) {
                append(cases, unknown(tail.where(from(run)).value(), reason_));
                return cases;
            }
        }
        account_.rely_on(
            step_for(tail.where(from(run)).value(), -from(run).constant, order, spaces));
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
