// The models of the frontier engine's quantities, on the strips of any one width.
#pragma once

#include <functional>
#include <memory>
#include <optional>

#include "knightgraph/board/board.hpp"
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
    /// The optimum where there is no set, if that is not undefined.
    std::optional<std::int64_t> if_none{};
};

/// A call on the strip that its family will be shown, for a piece that is no rider.
struct StripCall {
    Board board;
    Piece piece;
    std::span<const std::int64_t> arguments;  ///< after m,n
    const LocalRule* rule = nullptr;
};

using FamilyOf = std::function<StripFamily(const StripCall&)>;

/// The number of sets; their least or greatest size; or 1 if there is a set, and else 0.
enum class StripMeasure { count, least, greatest, existence };

/// The last arguments are the coordinates of so many squares, each near one end of the strip.
SharedModel strip_model(StripMeasure measure, FamilyOf family_of, std::size_t squares = 0);

}  // namespace knightgraph::detail::proof
