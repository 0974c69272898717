// What the tests of the formula language share.
#pragma once

#include <gmock/gmock.h>

#include <string>
#include <utility>
#include <vector>

#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/printer.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::test {

inline detail::Scope some_quantities() {
    return {.quantities = {"edges", "distance", "sphere", "ball", "spectral_radius", "squares",
                           "degree", "labellings"},
            .fractional = {"spectral_radius"},
            .with_rule = {"labellings"}};
}

using Pairs = std::vector<std::pair<std::string, std::string>>;

/// Each claim is echoed as the text beside it, which reads back as itself, from LaTeX too.
inline void expect_claims(const Pairs& pairs, const detail::Scope& scope = some_quantities()) {
    for (const auto& pair : pairs) {
        const detail::Claim claim = detail::parse_claim(pair.first, scope);
        EXPECT_EQ(claim.text, pair.second) << pair.first;
        EXPECT_EQ(detail::parse_claim(claim.text, scope).text, claim.text);
        const std::string latex = detail::to_latex(*claim.written);
        EXPECT_EQ(detail::parse_claim(latex, scope).text, claim.text) << latex;
    }
}

template <typename Refusal = InputError>
auto refuses(const std::string& saying) {
    return testing::ThrowsMessage<Refusal>(testing::HasSubstr(saying));
}

}  // namespace knightgraph::test
