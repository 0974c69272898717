#include "knightgraph/claim/claim_file.hpp"

#include "fuzz.hpp"
#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::fuzz {

void run(std::string_view bytes) {
    static const detail::Environment environment;
    attempt(
        [&] { require(!detail::parse_claim_file(bytes, environment.scope).empty(), "no claim"); });
}

}  // namespace knightgraph::fuzz
