// The published sequences of data/published/, with our formula for those that have one.
#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/claim/evaluator.hpp"

namespace knight {

struct PublishedSequence {
    std::string oeis;
    std::string description;
    std::string author;
    std::int64_t offset = 0;  ///< the index of the first term
    std::vector<knightgraph::Integer> terms{};

    /// In n, or in n and k for an array, with its settings; empty if we have none.
    std::string formula{};
    /// For an array: `antidiagonals`, or the range of k in row n. Else empty.
    std::string order{};
    /// What the entry writes where the formula is undefined, if anything.
    knightgraph::Value undefined_as{};
};

/// By A-number.
const std::vector<PublishedSequence>& catalogue();

/// Takes `A287225`, `a287225` or `287225`. Throws InputError.
const PublishedSequence& published_sequence(std::string_view name);

/// Our terms of a sequence that has a formula, one after another.
class OwnTerms {
public:
    OwnTerms(const PublishedSequence& sequence, const knightgraph::Control& control);

    /// The steps that the next term would take on the graph.
    double steps() const { return formula_.cost(point_).steps; }
    knightgraph::Value next();

private:
    void start_row(std::int64_t n);

    const PublishedSequence& sequence_;
    knightgraph::detail::Environment environment_;
    knightgraph::detail::Evaluator formula_;
    std::array<std::int64_t, 2> point_{};  // n and k
    std::int64_t last_k_ = 0;
};

}  // namespace knight
