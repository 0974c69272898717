// What each comparison means.
#pragma once

#include "knightgraph/formula/syntax.hpp"

namespace knightgraph::detail {

/// Whether a comparison holds of two numbers whose difference has this sign.
constexpr bool satisfies(Op comparison, int sign) {
    switch (comparison) {
        case Op::equal:
            return sign == 0;
        case Op::not_equal:
            return sign != 0;
        case Op::less:
            return sign < 0;
        case Op::less_equal:
            return sign <= 0;
        case Op::greater:
            return sign > 0;
        default:
            return sign >= 0;
    }
}

}  // namespace knightgraph::detail
