#include "knightgraph/distance/detail/batches.hpp"

#include <algorithm>

namespace knightgraph::detail {
namespace {

constexpr std::size_t word_bits = 32;

bool share_a_word(const WeightedSource& a, const WeightedSource& b) {
    return a.weight == b.weight && a.colour == b.colour && a.kind == b.kind;
}

/// A word at the mean place of its sources.
struct PlacedWord {
    std::uint32_t x = 0;
    std::uint32_t y = 0;
    SourceWord word;
};

/// Puts the first `count` items before the rest, along the longer side of their bounding box.
template <class Item>
void split_across(std::span<Item> items, std::size_t count) {
    const auto [left, right] = std::ranges::minmax(items, {}, &Item::x);
    const auto [low, high] = std::ranges::minmax(items, {}, &Item::y);
    std::ranges::nth_element(items, items.begin() + static_cast<std::ptrdiff_t>(count), {},
                             right.x - left.x > high.y - low.y ? &Item::x : &Item::y);
}

/// Gives `take` the items in compact groups: as few as can be, of at most `capacity` each.
template <class Item, class Take>
void divide(std::span<Item> items, std::size_t capacity, const Take& take) {
    const std::size_t parts = (items.size() + capacity - 1) / capacity;
    if (parts == 1) {
        take(items);
    } else if (parts > 1) {
        const std::size_t count = items.size() * (parts / 2) / parts;
        split_across(items, count);
        divide(items.first(count), capacity, take);
        divide(items.subspan(count), capacity, take);
    }
}

/// The words of the sources from `first` on, which it reorders.
std::vector<PlacedWord> make_words(std::vector<WeightedSource>& sources, std::size_t first) {
    std::vector<PlacedWord> words;
    const auto add_word = [&](std::span<WeightedSource> near) {
        Square sum{0, 0};
        for (const WeightedSource& source : near) {
            sum = sum + Square{source.x, source.y};
        }
        words.push_back({static_cast<std::uint32_t>(sum.x / std::ssize(near)),
                         static_cast<std::uint32_t>(sum.y / std::ssize(near)),
                         {static_cast<std::uint32_t>(near.data() - sources.data()),
                          static_cast<std::uint32_t>(near.size())}});
    };
    for (auto rest = std::span(sources).subspan(first); !rest.empty();) {
        const WeightedSource model = rest.front();
        const auto others =
            std::partition(rest.begin(), rest.end(),
                           [&model](const WeightedSource& s) { return share_a_word(s, model); });
        const auto alike = static_cast<std::size_t>(others - rest.begin());
        divide(rest.first(alike), word_bits, add_word);
        rest = rest.subspan(alike);
    }
    return words;
}

}  // namespace

Batches make_batches(const CellLayout& layout, const SquareClasses& orbits,
                     std::span<const std::uint32_t> kinds, std::size_t words) {
    std::vector<std::uint32_t> weights(layout.cell_count());
    for (std::int64_t index = 0; index < orbits.index_count(); ++index) {
        if (const auto orbit = orbits[index]; orbit.size != 0) {
            weights[layout.cell(orbit.square)] = static_cast<std::uint32_t>(orbit.size);
        }
    }
    Batches made;
    for (const CellLayout::Component& component : layout.components()) {
        if (component.size == 1) {
            continue;
        }
        const std::size_t first = made.sources.size();
        for (const std::uint32_t cell : layout.cells(component)) {
            if (const std::uint32_t weight = weights[cell]; weight != 0) {
                const Square square = layout.square(cell);
                made.sources.push_back({static_cast<std::uint32_t>(square.x),
                                        static_cast<std::uint32_t>(square.y), weight,
                                        component.is_bipartite ? layout.colour(cell) : 0,
                                        kinds.empty() ? 0 : kinds[cell]});
            }
        }
        std::vector<PlacedWord> placed = make_words(made.sources, first);
        divide(std::span(placed), words, [&](std::span<PlacedWord> near) {
            Batch& batch = made.batches.emplace_back(Batch{component, {}});
            for (const PlacedWord& each : near) {
                batch.words.push_back(each.word);
            }
        });
    }
    return made;
}

}  // namespace knightgraph::detail
