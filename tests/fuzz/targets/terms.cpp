// The b-files and CSV files of `check --against`, in one variable and in two.
#include "knightgraph/claim/terms.hpp"

#include "fuzz.hpp"

namespace knightgraph::fuzz {

void run(std::string_view bytes) {
    attempt([&] { detail::parse_terms(bytes, {.variables = {"n"}}); });
    attempt([&] { detail::parse_terms(bytes, {.variables = {"m", "n"}, .has_integers = false}); });
}

}  // namespace knightgraph::fuzz
