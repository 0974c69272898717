// The counts and optima of the frontier engine on a strip, from its transfer matrix.
#include <fmt/format.h>

#include "knightgraph/proof/detail/automaton.hpp"
#include "knightgraph/proof/detail/ray_sequence.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/strip.hpp"
#include "knightgraph/proof/detail/strip_arguments.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr std::int64_t lengths_compared = 8;
/// A given square lies within so many columns of an end.
constexpr std::int64_t max_end_columns = 32;

/// A call with all fixed but the length of its strip.
struct StripKey {
    /// m,n and the rest, with 0 for the length. A place along the strip that is negative counts
    /// from its far end.
    std::vector<std::int64_t> arguments;
    std::vector<std::size_t> places{};  ///< which of the arguments are such places

    std::vector<std::int64_t> at(std::int64_t length) const {
        std::vector<std::int64_t> all = arguments;
        all[all[0] == 0 ? 0 : 1] = length;
        for (const std::size_t i : places) {
            all[i] += all[i] < 0 ? length : 0;
        }
        return all;
    }

    /// `matchings(3,n)`.
    std::string text(const CallSite& site) const {
        std::string list;
        for (std::size_t i = 0; i < arguments.size(); ++i) {
            const bool has_length = i < 2 ? arguments[i] == 0 : arguments[i] < 0;
            list += i == 0 ? "" : ",";
            list += has_length ? "n" : "";
            list += has_length && i < 2           ? ""
                    : site.scene().rule && i == 3 ? "RULE"
                                                  : std::to_string(arguments[i]);
        }
        return fmt::format("{}({})", site.name(), list);
    }
};

class TransferModel : public Model {
public:
    TransferModel(StripMeasure measure, FamilyOf family_of, std::size_t squares)
        : measure_(measure), family_of_(std::move(family_of)), squares_(squares) {}

    std::string objection(const Scene& scene) const override {
        return Coverage{.any_jumps = true}.objection(scene);
    }

    Cases expand(const CallSite& site, const Region& region) const override {
        // Once the matrix is at hand it is quicker than the graph.
        const auto given = strip_of(site, region);
        const auto key = given ? key_of(site, *given, region) : std::nullopt;
        if (given && key && site.derived().contains(key->arguments)) {
            return on_strip(site, *given, region);
        }
        const std::string reason =
            site.name() + " has a model only where one side is fixed and short";
        return on_strips(site, region, reason, [&](const StripView& strip, const Region& part) {
            const auto fixed = [&](std::size_t i, const Region& piece) {
                const Polynomial& argument = site.arguments()[2 + i];
                return otherwise(
                    pinned(argument, piece, "on a strip, only the length may be unbounded"),
                    [&](const Case& open) {
                        return is_place(site, strip, 2 + i)
                                   ? pinned(argument - strip.length, open.region, open.reason)
                                   : Cases{open};
                    });
            };
            return combine(
                part, site.arguments().size() - 2, fixed,
                [&](const Region& piece, const Operands&) { return on_strip(site, strip, piece); });
        });
    }

    std::optional<SequenceTerm> as_sequence(const CallSite& site,
                                            const Region& region) const override {
        const auto strip = measure_ == StripMeasure::count ? strip_of(site, region) : std::nullopt;
        const auto key = strip ? key_of(site, *strip, region) : std::nullopt;
        if (!strip || !key) {
            return std::nullopt;
        }
        return SequenceTerm{step_of(site, *strip, *key, region.control()), strip->length};
    }

private:
    bool is_place(const CallSite& site, const StripView& strip, std::size_t index) const {
        const std::size_t first = site.arguments().size() - 2 * squares_;
        return index >= first && (index - first) % 2 == (strip.is_transposed ? 1U : 0U);
    }

    std::optional<StripKey> key_of(const CallSite& site, const StripView& strip,
                                   const Region& region) const {
        StripKey key{{strip.is_transposed ? 0 : strip.rows, strip.is_transposed ? strip.rows : 0}};
        for (std::size_t i = 2; i < site.arguments().size(); ++i) {
            auto value = to_int64(region.lattice().reduced(site.arguments()[i]));
            if (is_place(site, strip, i)) {
                const auto from_end =
                    to_int64(region.lattice().reduced(site.arguments()[i] - strip.length));
                value = from_end && (!value || *value + *from_end >= 0) ? from_end : value;
                if (!value || *value >= max_end_columns || *value < -max_end_columns) {
                    return std::nullopt;
                }
                key.places.push_back(i);
            }
            if (!value) {
                return std::nullopt;
            }
            key.arguments.push_back(*value);
        }
        return key;
    }

    static const Sequence& sequence_of(const Derivation& step) {
        return std::any_cast<const Sequence&>(step.data);
    }

    void derive(const CallSite& site, const StripView& view, const StripKey& key,
                const Control& control, Derivation& step) const {
        frontier::Strip strip{view.rows, view.piece};
        for (const std::size_t i : key.places) {
            strip.head = std::max(strip.head, key.arguments[i] + 1);
            strip.tail = std::max(strip.tail, -key.arguments[i]);
        }
        std::vector<std::int64_t> arguments = key.at(strip.board().columns());
        for (std::size_t i = 0; view.is_transposed && i < key.places.size(); ++i) {
            std::swap(arguments[key.places[i] - 1], arguments[key.places[i]]);
        }
        const auto& rule = site.scene().rule;
        const StripFamily sets = family_of_(
            {strip.board(), view.piece, std::span(arguments).subspan(2), rule ? &*rule : nullptr});
        if (!sets.family) {
            step.obstacle = site.name() + " has no transfer matrix here";
            return;
        }
        const bool exists = measure_ == StripMeasure::existence;
        strip.by_size = measure_ == StripMeasure::count ? sets.size.has_value() : !exists;
        const auto matrix = transfer_matrix(strip, *sets.family, control);
        if (measure_ == StripMeasure::count) {
            derive_counts(matrix, sets.size, control, step);
            argue_counts(key.text(site), step);
            return;
        }
        const auto value_of = [&](std::optional<std::int64_t> best) -> std::int64_t {
            return exists ? best.has_value() : best.value_or(sets.if_none.value_or(no_value));
        };
        step.data = Sequence{.first = matrix.least_length, .is_quasi_polynomial = true};
        derive_optima(
            matrix,
            measure_ == StripMeasure::least ? frontier::Goal::least : frontier::Goal::greatest,
            value_of, control, step);
        argue_optima(key.text(site), measure_, step);
    }

    static Rational term_of(const Derivation& step, std::int64_t length, const Control& control) {
        const Sequence& sequence = sequence_of(step);
        return sequence.is_quasi_polynomial ? step.value.at(Vector{length})
                                            : sequence.terms.at(length - sequence.first, control);
    }

    /// The step, unless the graph shows that the family is not what the quantity counts.
    static SharedDerivation guarded(SharedDerivation step, const CallSite& site,
                                    const StripKey& key, const Control& control) {
        for (std::int64_t i = 0; i < lengths_compared && step->obstacle.empty(); ++i) {
            const std::int64_t length = std::max<std::int64_t>(sequence_of(*step).first, 1) + i;
            const std::vector<std::int64_t> arguments = key.at(length);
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

    SharedDerivation step_of(const CallSite& site, const StripView& strip, const StripKey& key,
                             const Control& control) const {
        if (const auto kept = site.derived().find(key.arguments); kept != site.derived().end()) {
            return kept->second;
        }
        const auto& rule = site.scene().rule;
        const std::string statement =
            fmt::format("`{}` for {}{}", key.text(site), piece_text(site.piece()),
                        rule ? ", with the rule " + rule->key : "");
        const SharedDerivation made = memoised("transfer matrix", statement, [&](Derivation& step) {
            try {
                derive(site, strip, key, control, step);
            } catch (const LimitError& error) {
                step.obstacle = fmt::format("{} on {} rows is out of reach: {}", site.name(),
                                            strip.rows, error.what());
            }
        });
        return site.derived()[key.arguments] = guarded(made, site, key, control);
    }

    Cases on_strip(const CallSite& site, const StripView& strip, const Region& region) const {
        const Control& control = region.control();
        const auto key = key_of(site, strip, region);
        if (!key) {
            return unknown(region, fmt::format("on a strip, an argument must fit 64 bits, and a "
                                               "square lie within {} columns of an end",
                                               max_end_columns));
        }
        const SharedDerivation step = step_of(site, strip, *key, control);
        if (!step->obstacle.empty()) {
            return site.on_graph(region, step->obstacle);
        }
        const std::string reason = site.name() +
                                   " grows exponentially, so on all lengths only its equations in "
                                   "sums and products are decided";
        const Step by_matrix = [&](const Case& c) {
            const TermSum& closed = site.account().rely_on(step);
            if (sequence_of(*step).is_quasi_polynomial) {
                return unless_no_value(closed, strip.length, c.region);
            }
            return then(pinned(strip.length, c.region, reason), [&](const Case& one) {
                const std::int64_t length = to_int64(one.value).value_or(INT64_MAX);
                return length > max_sequence_index
                           ? unknown(one.region, reason)
                           : known(one.region, term_of(*step, length, control));
            });
        };
        return branch(is_nonnegative(strip.length - Integer(sequence_of(*step).first), region),
                      by_matrix, [&](const Case& c) {
                          return site.on_graph(c.region, "the strip is too short for its matrix");
                      });
    }

    StripMeasure measure_;
    FamilyOf family_of_;
    std::size_t squares_;
};

}  // namespace

SharedModel strip_model(StripMeasure measure, FamilyOf family_of, std::size_t squares) {
    return std::make_shared<TransferModel>(measure, std::move(family_of), squares);
}

}  // namespace knightgraph::detail::proof
