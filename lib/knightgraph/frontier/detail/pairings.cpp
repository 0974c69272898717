#include "knightgraph/frontier/detail/pairings.hpp"

#include <bit>
#include <mutex>
#include <numeric>
#include <utility>

namespace knightgraph::frontier {
namespace {

/// By the number of pairs: 1, 1, 3, 15, ...
constexpr auto pairing_counts = [] {
    std::array<std::uint32_t, max_paired_ends / 2 + 1> counts{1};
    for (std::uint32_t pairs = 1; pairs < counts.size(); ++pairs) {
        counts[pairs] = counts[pairs - 1] * (2 * pairs - 1);
    }
    return counts;
}();

/// Tables for more ends would not stay in the cache.
constexpr int most_tabled_ends = 12;

Partners pairing_numbered(int ends, std::uint32_t number) {
    constexpr Word all_ends = 0xFEDCBA9876543210;  // a list, four bits to an end
    Word left = all_ends;
    Partners partners{};
    for (int pairs = ends / 2; pairs > 0; --pairs) {
        const std::uint32_t shift = 4 * (number / pairing_counts[pairs - 1]);
        number %= pairing_counts[pairs - 1];
        const auto end = static_cast<std::uint8_t>(left & 15);
        left >>= 4;
        const auto partner = static_cast<std::uint8_t>((left >> shift) & 15);
        left = (left & ((Word{1} << shift) - 1)) | (left >> shift >> 4 << shift);
        partners[end] = partner;
        partners[partner] = end;
    }
    return partners;
}

/// The pairing that is left when end 0 is joined to end `other` from outside. If that closes a
/// cycle, it is one more than the last number.
std::uint32_t shortened(int ends, std::uint32_t number, std::uint32_t other) {
    Partners partners = pairing_numbered(ends, number);
    if (partners[0] == other) {
        return pairing_counts[ends / 2 - 1];
    }
    partners[partners[0]] = partners[other];
    partners[partners[other]] = partners[0];
    return number_of_pairing(partners, ((1U << ends) - 2) ^ (1U << other));
}

/// `shortened` for each other end, and within it for each number.
const std::vector<std::uint16_t>& shortening_table(int ends) {
    static std::array<std::vector<std::uint16_t>, most_tabled_ends + 1> tables;
    static std::array<std::once_flag, most_tabled_ends + 1> made;
    std::call_once(made.at(ends), [ends] {
        for (int other = 1; other < ends; ++other) {
            for (std::uint32_t number = 0; number < pairing_counts[ends / 2]; ++number) {
                tables[ends].push_back(static_cast<std::uint16_t>(shortened(ends, number, other)));
            }
        }
    });
    return tables[ends];
}

}  // namespace

std::uint32_t number_of_pairing(const Partners& partners, std::uint32_t ends) {
    std::uint32_t number = 0;
    for (int others = std::popcount(ends) - 1; others > 1; others -= 2) {
        const std::uint32_t partner = 1U << partners[std::countr_zero(ends)];
        ends &= ends - 1;
        number = number * others + std::popcount(ends & (partner - 1));
        ends ^= partner;
    }
    return number;
}

CycleSummer::Sum CycleSummer::sum(int ends, std::span<const WeightedPairing> first,
                                  std::span<const WeightedPairing> second) {
    if (ends == 2) {
        const auto total = [](std::span<const WeightedPairing> list) {
            return std::transform_reduce(list.begin(), list.end(), Word{0}, std::plus{},
                                         [](const WeightedPairing& p) { return p.weight; });
        };
        return Sum{total(first)} * total(second);
    }
    const std::uint32_t all = pairing_counts[ends / 2];
    const std::uint32_t shorter = pairing_counts[ends / 2 - 1];
    const std::uint16_t* const table =
        ends <= most_tabled_ends ? shortening_table(ends).data() : nullptr;
    std::vector<WeightedPairing>& list = lists_[ends / 2 - 1];
    weights_[ends / 2 - 1].resize(shorter + 1);
    Word* const weights = weights_[ends / 2 - 1].data();
    Sum total = 0;
    while (!second.empty()) {
        const std::uint32_t branch = second[0].number / shorter;
        std::size_t size = 1;
        while (size < second.size() && second[size].number < (branch + 1) * shorter) {
            ++size;
        }
        const std::uint32_t other = branch % (ends - 1) + 1;
        const std::uint16_t* const row = table == nullptr ? table : table + (other - 1) * all;
        list.resize(first.size());
        std::size_t distinct = 0;
        for (const WeightedPairing& pairing : first) {
            const std::uint32_t number =
                row != nullptr ? row[pairing.number] : shortened(ends, pairing.number, other);
            list[distinct].number = number;
            distinct += weights[number] == 0 && number != shorter ? 1 : 0;
            weights[number] += pairing.weight;
        }
        const std::span<WeightedPairing> merged(list.data(), distinct);
        for (WeightedPairing& pairing : merged) {
            pairing.weight = std::exchange(weights[pairing.number], 0);
        }
        total += merged.empty() ? 0 : sum(ends - 2, merged, second.first(size));
        second = second.subspan(size);
    }
    return total;
}

}  // namespace knightgraph::frontier
