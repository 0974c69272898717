// What the tests of the formula language share.
#pragma once

#include <gmock/gmock.h>

#include <string>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::test {

inline detail::Scope some_quantities() {
    return {.quantities = {"edges", "distance", "sphere", "ball", "spectral_radius"}};
}

template <typename Refusal = InputError>
auto refuses(const std::string& saying) {
    return testing::ThrowsMessage<Refusal>(testing::HasSubstr(saying));
}

}  // namespace knightgraph::test
