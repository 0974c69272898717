// What a computation will take, known before it starts.
#pragma once

namespace knightgraph {

/// An estimate, within a small factor. A step is about a nanosecond of one core.
struct Cost {
    double steps = 0;
    double bytes = 0;
    /// Work that a cache shares, so that a range of cases pays it once, for its largest case.
    double shared_steps = 0;
};

}  // namespace knightgraph
