// Progress through one piece of work that several threads share.
#pragma once

#include <algorithm>
#include <atomic>
#include <cstdint>
#include <string_view>

#include "knightgraph/support/control.hpp"

namespace knightgraph::detail::spectral {

class Meter {
public:
    /// `steps` is an estimate: work beyond it shows as nearly done.
    Meter(const Control& control, std::string_view task, double steps)
        : control_(control), task_(task), total_(static_cast<std::uint64_t>(steps) + 1) {}

    const Control& control() const { return control_; }

    /// Throws Stopped if a stop was requested.
    void advance(double steps) {
        const std::uint64_t done = done_ += static_cast<std::uint64_t>(steps);
        control_.report(task_, std::min(done, total_ - 1), total_);
    }

private:
    const Control& control_;
    std::string_view task_;
    std::uint64_t total_;
    std::atomic<std::uint64_t> done_ = 0;
};

}  // namespace knightgraph::detail::spectral
