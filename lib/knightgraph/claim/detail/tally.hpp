// What a stretch of cases has shown, in constant memory. Tallies merge in the order of the cases.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/claim/check.hpp"
#include "knightgraph/formula/program.hpp"

namespace knightgraph::detail {

class Tally {
public:
    Tally(std::size_t variables, std::size_t keep);

    void add(Point point, const Trial& trial);
    void merge(const Tally& later);
    /// Fills in all but the claim and the ranges, which must be there already.
    void conclude(CheckResult& result) const;

private:
    /// How far out some cases reach, by each measure in which a bound could be stated.
    struct Reach {
        std::vector<std::int64_t> each;  // the largest value of each variable
        std::int64_t all = INT64_MIN;    // the largest value that every variable has at once
        std::uint64_t magnitude = 0;     // the largest absolute value

        void add(Point point);
        void merge(const Reach& other);
    };

    void offer(Point point, const Value& left, const Value& right);
    std::string holds_from(const std::vector<Range>& ranges) const;

    std::size_t keep_;
    std::uint64_t cases_ = 0;
    std::uint64_t failures_ = 0;
    std::uint64_t undefined_ = 0;
    std::uint64_t undecided_ = 0;
    bool used_tolerance_ = false;
    std::optional<std::vector<std::int64_t>> first_undefined_;
    std::optional<std::vector<std::int64_t>> first_undecided_;
    std::vector<Counterexample> nearest_;  // a heap, with the farthest on top
    std::vector<std::int64_t> least_;      // of each variable, over the defined cases
    Reach failing_;
    Reach passing_;
};

}  // namespace knightgraph::detail
