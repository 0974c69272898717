// Labellings under a rule. Each vertex of the frontier holds its class in the rule's table: a
// waiting class ahead, and a placed class behind.
#include "knightgraph/frontier/families/labellings.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <numeric>
#include <optional>
#include <string>
#include <utility>

#include "knightgraph/frontier/detail/rule_table.hpp"

namespace knightgraph::frontier {
namespace {

/// What one label does to the classes of a vertex's neighbours. Where a neighbour has at most two
/// classes before and after, that is a test and a change of one bit, and all those are made at
/// once.
class Effect {
public:
    void add(Field field, const RuleTable::Transitions& transitions, std::uint32_t label) {
        const std::uint32_t* next = transitions.on(label);
        const std::uint32_t if_clear = next[0];
        const std::uint32_t if_set = next[transitions.classes - 1];
        const std::uint32_t least = std::min(if_clear, if_set);
        const auto is_bit = [](std::uint32_t to) { return to < 2 || to == RuleTable::dead; };
        if (transitions.classes > 2 || !is_bit(if_clear) || !is_bit(if_set) || least > 1) {
            lookups_.emplace_back(field, next);
            return;
        }
        const Word bit = (Word{1} << field.shift) & field.mask;
        const bool has_dead = std::max(if_clear, if_set) == RuleTable::dead;
        tested_.words[field.word] |= has_dead ? bit : 0;
        expected_.words[field.word] |= if_clear == RuleTable::dead ? bit : 0;
        cleared_.words[field.word] |= has_dead || if_clear == if_set ? bit : 0;
        flipped_.words[field.word] |= (has_dead ? least : if_clear) == 1 ? bit : 0;
    }

    /// False if a neighbour can no longer obey the rule.
    bool apply(State& state) const {
        Word wrong = 0;
        for (std::size_t i = 0; i < State::max_words; ++i) {
            wrong |= (state.words[i] & tested_.words[i]) ^ expected_.words[i];
            state.words[i] = (state.words[i] & ~cleared_.words[i]) ^ flipped_.words[i];
        }
        if (wrong != 0) {
            return false;
        }
        for (const auto& [field, next] : lookups_) {
            const std::uint32_t to = next[state.get(field)];
            if (to == RuleTable::dead) {
                return false;
            }
            state.set(field, to);
        }
        return true;
    }

private:
    State tested_;
    State expected_;
    State cleared_;
    State flipped_;
    std::vector<std::pair<Field, const std::uint32_t*>> lookups_;
};

class Labellings : public SetFamily {
public:
    /// On a double cover, the vertices before `first_judged` have a label, and the others obey the
    /// rule. Without it, every vertex does both.
    Labellings(std::string name, std::shared_ptr<const RuleTable> table,
               std::vector<std::uint32_t> sizes, std::optional<std::uint32_t> first_judged = {})
        : SetFamily(std::move(name), Choice::label, table->labels()),
          table_(std::move(table)),
          sizes_(std::move(sizes)),
          first_judged_(first_judged) {}

    Layout layout(Width /*width*/) const override {
        return {static_cast<std::uint32_t>(std::bit_width(table_->most_waiting_classes() - 1)),
                static_cast<std::uint32_t>(std::bit_width(table_->most_placed_classes() - 1))};
    }

    Step pass(const Stage& stage) const override {
        const bool judged = is_judged(stage.own);
        const bool labelled = !first_judged_ || !judged;
        std::vector<Effect> effects(labelled ? labels() : 1);
        for (std::uint32_t label = 0; labelled && label < labels(); ++label) {
            for (const Place& place : stage.later) {
                effects[label].add(place.field, level_of(place, 1).waiting, label);
            }
            for (const Place& place : stage.earlier) {
                effects[label].add(place.field, level_of(place, 1).placed, label);
            }
        }
        const auto unseen = static_cast<std::uint32_t>(stage.later.size());
        const RuleTable::Transitions& placing = table_->level(stage.own.degree, unseen).placing;
        return [this, &stage, &placing, effects, judged](const State& state, Successors& out) {
            const Word waiting = state.get(stage.own.field);
            for (std::uint32_t label = 0; label < effects.size(); ++label) {
                const std::uint32_t placed = judged ? placing.on(label)[waiting] : 0;
                State next = state;
                if (placed != RuleTable::dead && effects[label].apply(next)) {
                    out.add(next.with(stage.passed.field, placed), sizes_[label], label);
                }
            }
        };
    }

    // Not all classes go together, and the more there are, the fewer do. The constants are fitted
    // to seven rules on the knight's boards.
    double states(const Stage& stage, double before) const override {
        const auto factor = [](std::uint32_t classes) {
            return classes == 1 ? 1 : 1.12 * std::pow(classes, 0.4);
        };
        double product = 1;
        for (const Place& place : stage.ahead) {
            product *= is_judged(place) ? factor(level_of(place, 0).waiting.classes) : 1;
        }
        for (const Place& place : stage.behind) {
            product *= is_judged(place) ? factor(level_of(place, 0).placed.classes) : 1;
        }
        return std::min(before * labels(), product);
    }

    SharedFamily on_double_cover(std::uint32_t vertices) const override {
        return table_->ignores_own()
                   ? std::make_shared<Labellings>(name() + ", split", table_, sizes_, vertices)
                   : nullptr;
    }

    SharedFamily without_sizes() const override {
        return table_->is_colouring() ? colourings(labels()) : nullptr;
    }

private:
    bool is_judged(const Place& place) const {
        return !first_judged_ || place.vertex >= *first_judged_;
    }

    /// A neighbour of the stage's vertex had one more unseen before the stage than after.
    const RuleTable::Level& level_of(const Place& place, std::uint32_t more) const {
        return table_->level(place.degree, place.moves_left + more);
    }

    std::shared_ptr<const RuleTable> table_;
    std::vector<std::uint32_t> sizes_;
    std::optional<std::uint32_t> first_judged_;
};

}  // namespace

SharedFamily weighted_labellings(const LocalRule& rule, std::vector<std::uint32_t> sizes,
                                 std::uint32_t most_degree) {
    auto table = std::make_shared<RuleTable>(rule, std::ssize(sizes), most_degree, Control{});
    return std::make_shared<Labellings>(rule.key, std::move(table), std::move(sizes));
}

SharedFamily labellings(const LocalRule& rule, std::int64_t labels, std::uint32_t most_degree,
                        const Control& control) {
    if (labels <= 0) {
        return colourings(0);
    }
    auto table = std::make_shared<RuleTable>(rule, labels, most_degree, control);
    std::vector<std::uint32_t> sizes(table->labels());
    std::iota(sizes.begin(), sizes.end(), 0U);
    std::string name = fmt::format("labellings from {} labels under the rule {} (table {:016x})",
                                   labels, rule.key, table->fingerprint());
    return std::make_shared<Labellings>(std::move(name), std::move(table), std::move(sizes));
}

}  // namespace knightgraph::frontier
