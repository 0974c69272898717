// Proper colourings. The vertices behind hold only which of them share a colour, and all colours
// that none of them has are one choice. So the work stops growing with the number of colours.
#include <algorithm>
#include <bit>
#include <cmath>
#include <memory>
#include <span>
#include <string>

#include "knightgraph/frontier/families/renumbering.hpp"
#include "knightgraph/frontier/sets.hpp"

namespace knightgraph::frontier {
namespace {

class Colourings : public SetFamily {
public:
    explicit Colourings(Word colours)
        : SetFamily("colourings from " + std::to_string(colours) + " colours", Choice::colour, 1),
          colours_(colours) {}

    Layout layout(Width width) const override {
        const Word groups = std::max<Word>(std::min<Word>(colours_, width.behind), 2);
        return {.behind_bits = static_cast<std::uint32_t>(std::bit_width(groups - 1)),
                .most_ways = std::max<Word>(colours_, 1)};
    }

    Step pass(const Stage& stage) const override {
        const bool stays = !stage.later.empty();
        const auto others = std::span(stage.behind).first(stage.behind.size() - (stays ? 1 : 0));
        return [this, &stage, others, stays](const State& state, Successors& out) {
            Word taken = 0;
            for (const Place& place : stage.earlier) {
                taken |= Word{1} << state.get(place.field);
            }
            State next = state;
            Renumbering renumber(0);
            for (const Place& place : others) {
                next.set(place.field, renumber(state.get(place.field)));
            }
            const Word in_use = renumber.met();
            for (Word free = in_use & ~taken; free != 0; free &= free - 1) {
                out.add(
                    next.with(stage.passed.field, stays ? renumber(std::countr_zero(free)) : 0));
            }
            if (const Word fresh = colours_ - std::popcount(in_use | taken); fresh > 0) {
                out.add(next.with(stage.passed.field, stays ? std::popcount(in_use) : 0), 0, 0,
                        fresh);
            }
        };
    }

    // The i-th vertex has about 1 + i^0.68 groups to choose from, if there are colours enough. Its
    // neighbours rule out a few; how many is fitted to the knight.
    double states(const Stage& stage, double before) const override {
        const auto colours = static_cast<double>(colours_);
        double partitions = 1;
        for (std::size_t i = 0; i < stage.behind.size(); ++i) {
            partitions *= std::max(1.0, std::min(colours - 0.9, 0.85 * (1 + std::pow(i, 0.68))));
        }
        return std::min(before * std::max(colours, 1.0), partitions);
    }

private:
    Word colours_;
};

}  // namespace

SharedFamily colourings(std::uint64_t colours) { return std::make_shared<Colourings>(colours); }

}  // namespace knightgraph::frontier
