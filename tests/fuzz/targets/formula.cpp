// Formulas and claims: what is printed reads back, and what is cheap evaluates.
#include <array>

#include "fuzz.hpp"
#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/formula/printer.hpp"

namespace knightgraph::fuzz {

void run(std::string_view bytes) {
    static const detail::Environment environment({.definitions = {"T(k) = k(k+1)/2"}});
    detail::Claim claim;
    if (!attempt([&] { claim = detail::parse_qualified(bytes, environment.scope); })) {
        return;
    }
    attempt([&] {
        detail::to_latex(claim);
        detail::parse_qualified(detail::to_text(claim), environment.scope);
    });
    attempt([&] {
        const detail::Program program(claim.relation, {"m", "n", "x", "y", "k"});
        const std::array<std::int64_t, 5> point{3, 4, -7, 0, INT64_MAX};
        if (program.effort(point).steps < 1e6) {
            program.value(point).to_string();
        }
    });
}

}  // namespace knightgraph::fuzz
