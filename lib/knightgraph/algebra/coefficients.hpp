// The coefficients of a rational power series, kept as they are asked for.
#pragma once

#include <cstdint>
#include <memory>
#include <optional>

#include "knightgraph/algebra/recurrence.hpp"

namespace knightgraph::detail::algebra {

/// Thread-safe. Copies share what has been computed.
class Coefficients {
public:
    /// The series must be in lowest terms, and its bottom start with 1.
    explicit Coefficients(const Series& series = Series(0));

    const Series& series() const;
    /// The shortest that holds from the first term on.
    const Recurrence& recurrence() const;

    /// At least the first `count`; empty if they would take too much memory.
    std::optional<Polynomial> first(std::size_t count, const Control& control = {}) const;
    /// The index is at least 0.
    Rational at(std::int64_t index, const Control& control = {}) const;

private:
    struct Shared;
    std::shared_ptr<Shared> shared_;
};

}  // namespace knightgraph::detail::algebra
