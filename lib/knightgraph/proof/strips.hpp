// The models of the frontier engine's quantities, on the strips of any one width.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "knightgraph/proof/models.hpp"
#include "knightgraph/support/local_rule.hpp"

namespace knightgraph::frontier {
class Family;
}

namespace knightgraph::detail::proof {

/// What a quantity counts. The family must suit frontier::transfer_matrix; it is null if none does.
struct StripFamily {
    std::shared_ptr<const frontier::Family> family{};
    std::optional<std::int64_t> size{};  ///< if only the sets of one size count
};

/// For a piece that is no rider, the arguments after m,n, and the rule if the quantity takes one.
using FamilyOf =
    std::function<StripFamily(const Piece&, std::span<const std::int64_t>, const LocalRule*)>;

/// The number of sets, and their least and greatest size, which is undefined if there is none.
SharedModel strip_count_model(FamilyOf family_of);
SharedModel strip_least_model(FamilyOf family_of);
SharedModel strip_greatest_model(FamilyOf family_of);

}  // namespace knightgraph::detail::proof
