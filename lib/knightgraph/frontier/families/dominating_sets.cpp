// Dominating sets and their kin, each stated as a rule. A member has the label 1.
#include <span>

#include "knightgraph/frontier/families/labellings.hpp"

namespace knightgraph::frontier {
namespace {

using Near = std::span<const int>;

// Every member must be the only one that covers some vertex. That is the member itself, or else a
// neighbour that it alone attacks, and such vertices get the label 2.
bool is_irredundant_at(int own, Near near) {
    return own == 1 ? near[1] == 0 || near[2] > 0 : (own == 2) == (near[1] == 1);
}

}  // namespace

SharedFamily dominating_sets(std::uint32_t most_degree) {
    const auto holds = [](int own, Near near) { return own + near[1] > 0; };
    return weighted_labellings({holds, "dominating sets"}, {0, 1}, most_degree);
}

SharedFamily total_dominating_sets(std::uint32_t most_degree) {
    const auto holds = [](int /*own*/, Near near) { return near[1] > 0; };
    return weighted_labellings({holds, "total dominating sets"}, {0, 1}, most_degree);
}

SharedFamily maximal_independent_sets(std::uint32_t most_degree) {
    const auto holds = [](int own, Near near) { return (own == 1) == (near[1] == 0); };
    return weighted_labellings({holds, "maximal independent sets"}, {0, 1}, most_degree);
}

SharedFamily irredundant_sets(std::uint32_t most_degree) {
    return weighted_labellings({is_irredundant_at, "irredundant sets"}, {0, 1, 0}, most_degree);
}

SharedFamily minimal_dominating_sets(std::uint32_t most_degree) {
    const auto holds = [](int own, Near near) {
        return (own == 1 || near[1] > 0) && is_irredundant_at(own, near);
    };
    return weighted_labellings({holds, "minimal dominating sets"}, {0, 1, 0}, most_degree);
}

}  // namespace knightgraph::frontier
