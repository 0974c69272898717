// The rules of published walks, by OEIS number, from data/embedded/walks/rules.csv.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <string_view>

#include "knightgraph/walk/walk.hpp"

namespace knightgraph::detail {

struct PublishedRule {
    std::string oeis;
    std::string options;  ///< `name=value`, separated by spaces
    /// For an entry with a term for each of many walks: the option that its index sets.
    std::string varies;
    /// What the entry calls its first term and its first square: 0 or 1.
    std::int64_t counts_from = 1;
    std::string author;

    WalkRule rule() const;
};

std::span<const PublishedRule> published_rules();

/// Reads `A329519`, `a329519` or `329519`. Throws InputError for an entry that is not in the table.
const PublishedRule& published_rule(std::string_view oeis);

}  // namespace knightgraph::detail
