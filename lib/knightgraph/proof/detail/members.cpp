#include "knightgraph/proof/detail/members.hpp"

#include <algorithm>

namespace knightgraph::detail::proof {

Cases for_members(Op range, const CallSite& site, const Region& region, const UseMember& use) {
    const auto& given = site.arguments();
    if (!std::ranges::all_of(given, &Polynomial::is_linear)) {
        return unknown(region, "a sum needs a board whose sides are linear in the variables");
    }
    if (site.scene().wrap != Wrap::none && (range == Op::edges || range == Op::neighbours)) {
        return unknown(region, "no model covers the edges of a wrapped board");
    }
    Cases cases;
    const auto add = [&](const Region& space, const std::vector<Polynomial>& squares,
                         std::vector<Polynomial> bounds = {}) {
        for (std::size_t i = 0; i < squares.size(); i += 2) {
            const auto more =
                site.scene().shape.bounds_at(given[0], given[1], squares[i], squares[i + 1]);
            bounds.insert(bounds.end(), more.begin(), more.end());
        }
        if (const auto members = space.where({}, scaled_linear(bounds))) {
            append(cases, use(*members, squares));
        }
    };
    const auto added = [&region](std::size_t i) {
        return Polynomial::variable(region.dimension() + i);
    };
    const Region cells = region.extended().extended();
    if (range == Op::squares) {
        add(cells, {added(1), added(0)});
    } else if (range == Op::pairs) {
        // The offset comes first, so that the place, on which distances hardly depend, is summed
        // first.
        const Polynomial down = added(0);
        const Polynomial across = added(1);
        const std::vector<Polynomial> pair{added(3), added(2), added(3) + across, added(2) + down};
        add(cells.extended().extended(), pair, {down - 1});
        add(cells.extended().extended(), pair, {down, -down, across - 1});
    } else {
        for (const Square move : site.piece().moves()) {
            if (range == Op::neighbours) {
                add(region, {given[2] + Integer(move.x), given[3] + Integer(move.y)});
            } else if (move.y > 0 || (move.y == 0 && move.x > 0)) {
                add(cells,
                    {added(1), added(0), added(1) + Integer(move.x), added(0) + Integer(move.y)});
            }
        }
    }
    return cases;
}

}  // namespace knightgraph::detail::proof
