// The counts and optima of the frontier engine on a strip, from its transfer matrix.
#include <fmt/format.h>

#include "knightgraph/proof/detail/automaton.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/strip.hpp"
#include "knightgraph/proof/detail/strip_arguments.hpp"
#include "knightgraph/proof/strips.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

/// One term of a longer strip has too many digits to be worth the wait.
constexpr std::int64_t max_single_length = 100'000;
constexpr std::int64_t lengths_compared = 8;

class TransferModel : public Model {
public:
    /// With no goal, it counts.
    TransferModel(FamilyOf family_of, std::optional<frontier::Goal> goal)
        : family_of_(std::move(family_of)), goal_(goal) {}

    std::string objection(const Scene& scene) const override {
        return Coverage{.any_jumps = true}.objection(scene);
    }

    Cases expand(const CallSite& site, const Region& region) const override {
        // Once the matrix is at hand it is quicker than the graph.
        const auto given = strip_of(site, region);
        if (given && site.derived().contains(key_of(site, *given, region))) {
            return on_strip(site, *given, region);
        }
        const std::string reason =
            site.name() + " has a model only where one side is fixed and short";
        return on_strips(site, region, reason, [&](const StripView& strip, const Region& part) {
            const auto rest = std::span(site.arguments()).subspan(2);
            return combine(
                part, rest.size(),
                [&](std::size_t i, const Region& piece) {
                    return pinned(rest[i], piece, "on a strip, only the length may be unbounded");
                },
                [&](const Region& piece, const Operands&) { return on_strip(site, strip, piece); });
        });
    }

    std::optional<SequenceTerm> as_sequence(const CallSite& site,
                                            const Region& region) const override {
        const auto strip = goal_ ? std::nullopt : strip_of(site, region);
        if (!strip) {
            return std::nullopt;
        }
        const auto found = site.derived().find(key_of(site, *strip, region));
        if (found == site.derived().end() || !found->second->obstacle.empty()) {
            return std::nullopt;
        }
        return SequenceTerm{found->second, strip->length};
    }

private:
    /// The rows, whether they are transposed, and the other arguments; empty unless those are
    /// fixed.
    static std::vector<std::int64_t> key_of(const CallSite& site, const StripView& strip,
                                            const Region& region) {
        std::vector<std::int64_t> key{strip.rows, strip.is_transposed ? 1 : 0};
        for (const Polynomial& argument : std::span(site.arguments()).subspan(2)) {
            const auto value = to_int64(region.lattice().reduced(argument));
            if (!value) {
                return {};
            }
            key.push_back(*value);
        }
        return key;
    }

    static std::int64_t first_of(const Derivation& step) {
        return std::any_cast<const Sequence&>(step.data).first;
    }

    SharedDerivation derive(const CallSite& site, const StripView& strip, Arguments rest,
                            const Control& control) const {
        const auto& rule = site.scene().rule;
        const StripFamily sets = family_of_(strip.piece, rest, rule ? &*rule : nullptr);
        if (!sets.family) {
            return std::make_shared<Derivation>(
                Derivation{.obstacle = site.name() + " has no transfer matrix here"});
        }
        std::string others;
        for (std::size_t i = 0; i < rest.size(); ++i) {
            others += rule && i == 1 ? ",RULE" : fmt::format(",{}", rest[i]);
        }
        const std::string subject =
            strip.is_transposed ? fmt::format("{}(n,{}{})", site.name(), strip.rows, others)
                                : fmt::format("{}({},n{})", site.name(), strip.rows, others);
        const std::string statement =
            fmt::format("`{}` for {}{}", subject, piece_text(site.piece()),
                        rule ? ", with the rule " + rule->key : "");
        return memoised("transfer matrix", statement, [&](Derivation& step) {
            try {
                const auto matrix = frontier::transfer_matrix(
                    {strip.rows, strip.piece, goal_ || sets.size}, *sets.family, control);
                step.data = Sequence{.first = matrix.least_length, .is_quasi_polynomial = true};
                if (goal_) {
                    derive_optima(matrix, *goal_, control, step);
                    argue_optima(subject, goal_ == frontier::Goal::least, step);
                } else {
                    derive_counts(matrix, sets.size, control, step);
                    argue_counts(subject, step);
                }
            } catch (const LimitError& error) {
                step.obstacle = fmt::format("{} on {} rows is out of reach: {}", site.name(),
                                            strip.rows, error.what());
            }
        });
    }

    static Rational term_of(const Derivation& step, std::int64_t length, const Control& control) {
        const auto& sequence = std::any_cast<const Sequence&>(step.data);
        const std::int64_t index = length - sequence.first;
        if (sequence.is_quasi_polynomial) {
            return step.value.at(Vector{length});
        }
        return index < std::ssize(sequence.terms)
                   ? sequence.terms[index]
                   : sequence.recurrence.term(sequence.terms, index, control);
    }

    /// The step, unless the graph shows that the family is not what the quantity counts.
    static SharedDerivation guarded(SharedDerivation step, const CallSite& site,
                                    const StripView& strip, std::vector<std::int64_t> arguments,
                                    const Control& control) {
        for (std::int64_t i = 0; i < lengths_compared && step->obstacle.empty(); ++i) {
            const std::int64_t length = std::max<std::int64_t>(first_of(*step), 1) + i;
            arguments[strip.is_transposed ? 1 : 0] = strip.rows;
            arguments[strip.is_transposed ? 0 : 1] = length;
            const Rational term = term_of(*step, length, control);
            const auto truth = site.glance_at_graph(arguments);
            if (truth && *truth != (term == no_value ? Value() : Value(term))) {
                return std::make_shared<Derivation>(Derivation{
                    .obstacle = fmt::format("the model of {} and the graph disagree on {}x{}, "
                                            "which is a fault in knightgraph; please report it",
                                            site.name(), arguments[0], arguments[1])});
            }
        }
        return step;
    }

    Cases on_strip(const CallSite& site, const StripView& strip, const Region& region) const {
        const Control& control = region.control();
        const auto key = key_of(site, strip, region);
        if (key.empty()) {
            return unknown(region, "an argument is past 64 bits");
        }
        if (!site.derived().contains(key)) {
            SharedDerivation made = guarded(derive(site, strip, std::span(key).subspan(2), control),
                                            site, strip, key, control);
            site.derived().emplace(key, std::move(made));
        }
        const SharedDerivation step = site.derived().at(key);
        if (!step->obstacle.empty()) {
            return site.on_graph(region, step->obstacle);
        }
        const std::string reason = site.name() +
                                   " grows exponentially, so on all lengths only its equations in "
                                   "sums and products are decided";
        const Step by_matrix = [&](const Case& c) {
            const TermSum& closed = site.account().rely_on(step);
            if (std::any_cast<const Sequence&>(step->data).is_quasi_polynomial) {
                return unless_no_value(closed, strip.length, c.region);
            }
            return then(pinned(strip.length, c.region, reason), [&](const Case& one) {
                const std::int64_t length = to_int64(one.value).value_or(INT64_MAX);
                return length > max_single_length
                           ? unknown(one.region, reason)
                           : known(one.region, term_of(*step, length, control));
            });
        };
        return branch(is_nonnegative(strip.length - Integer(first_of(*step)), region), by_matrix,
                      [&](const Case& c) {
                          return site.on_graph(c.region, "the strip is too short for its matrix");
                      });
    }

    FamilyOf family_of_;
    std::optional<frontier::Goal> goal_;
};

}  // namespace

SharedModel strip_count_model(FamilyOf family_of) {
    return std::make_shared<TransferModel>(std::move(family_of), std::nullopt);
}
SharedModel strip_least_model(FamilyOf family_of) {
    return std::make_shared<TransferModel>(std::move(family_of), frontier::Goal::least);
}
SharedModel strip_greatest_model(FamilyOf family_of) {
    return std::make_shared<TransferModel>(std::move(family_of), frontier::Goal::greatest);
}

}  // namespace knightgraph::detail::proof
