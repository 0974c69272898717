// A strip is a board of which one side is fixed, and the other, its length, is not.
#pragma once

#include "knightgraph/proof/call_site.hpp"

namespace knightgraph::detail::proof {

/// A board as a strip of so many rows. If its columns are fixed, it and the piece are transposed.
struct StripView {
    std::int64_t rows = 1;
    Piece piece;
    bool is_transposed = false;
    Polynomial length;
    bool wraps_along = false;
    bool wraps_across = false;
};

/// The call's board, if it is a narrow strip on the whole region.
std::optional<StripView> strip_of(const CallSite& site, const Region& region);

/// Cases from the graph where it is within reach, and else from `use` where the board is a strip.
Cases on_strips(const CallSite& site, const Region& region, const std::string& reason,
                const std::function<Cases(const StripView&, const Region&)>& use);

/// Stands for "undefined" in a derived function that is otherwise never negative.
inline constexpr int no_value = -1;
/// The cases of such a function of the length.
Cases unless_no_value(const TermSum& function, const Polynomial& length, const Region& region);

}  // namespace knightgraph::detail::proof
