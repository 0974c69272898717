#include "knightgraph/proof/detail/detours.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/distance/distance.hpp"
#include "knightgraph/proof/detail/cones.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

/// The squares of all the boards that are searched.
constexpr double max_searched_squares = 2e9;

class DetourSearch {
public:
    DetourSearch(std::shared_ptr<const ConeTable> plane, Control control)
        : plane_(std::move(plane)), control_(std::move(control)) {
        control_.method = Method::search;
        control_.progress = nullptr;
    }

    /// Fills the step if some ring needs no detour on the boards with sides at least this.
    bool succeeds_from(std::int64_t side, Derivation& step) {
        Detours detours{plane_, side};
        Derivation::Table table{"detours", {"offset", "on the plane", "at most"}};
        const std::int64_t threshold = threshold_of(*plane_);
        for (std::int64_t ring = 0; ring <= 3 * threshold + 12; ++ring) {
            const std::size_t before = detours.offsets.size();
            for (const Square offset : offsets_of_ring(ring)) {
                const auto moves = plane_->distance({offset.x, offset.y});
                const auto most = moves ? worst_distance(offset, side) : std::nullopt;
                if (moves && !most) {
                    return false;
                }
                if (moves && most && *most != *moves) {
                    detours.offsets.push_back(offset);
                    if (offset.x != offset.y) {
                        detours.offsets.push_back({offset.y, offset.x});
                    }
                    detours.longest = std::max(detours.longest, *most);
                    table.rows.push_back(
                        {to_string(offset), to_integer(*moves).str(), std::to_string(*most)});
                }
            }
            if (ring > threshold && detours.offsets.size() == before) {
                step.tables = {std::move(table)};
                argue(detours, ring, step);
                step.data = std::move(detours);
                return true;
            }
        }
        return false;
    }

private:
    /// Those with x >= y >= 0 whose greater coordinate in their cone has this whole part.
    std::vector<Square> offsets_of_ring(std::int64_t ring) const {
        std::vector<Square> offsets;
        for (Square p; p.x < 2 * (ring + 1) * plane_->piece().reach(); ++p.x) {
            for (p.y = 0; p.y <= p.x; ++p.y) {
                if (std::ranges::any_of(plane_->cones(), [&](const Cone& cone) {
                        const auto [least, most] =
                            std::minmax({cone.scaled_alpha(p), cone.scaled_beta(p)});
                        return least >= 0 && most / cone.determinant() == ring;
                    })) {
                    offsets.push_back(p);
                }
            }
        }
        return offsets;
    }

    /// Over all the places of the offset on the least board that holds it; empty if one is cut off.
    std::optional<std::int64_t> worst_distance(Square offset, std::int64_t side) {
        const Board board(std::max(side, offset.y + 1), std::max(side, offset.x + 1));
        std::int64_t worst = 0;
        for (Square from; from.y + offset.y < board.rows(); ++from.y) {
            for (from.x = 0; from.x + offset.x < board.columns(); ++from.x) {
                searched_ += static_cast<double>(board.size());
                if (searched_ > max_searched_squares) {
                    throw LimitError(
                        fmt::format("{} has too many detours", piece_text(plane_->piece())));
                }
                control_.check();
                const auto moves = distance(board, from, {from.x + offset.x, from.y + offset.y},
                                            plane_->piece(), control_);
                if (!moves) {
                    return std::nullopt;
                }
                worst = std::max(worst, *moves);
            }
        }
        return worst;
    }

    void argue(const Detours& detours, std::int64_t ring, Derivation& step) const {
        step.premises = {table_step(*plane_)};
        step.lemma = {
            fmt::format("On a board whose sides are at least {}, the distance of {} is that of the "
                        "infinite board, except perhaps at these offsets and their reflections. "
                        "There it is at most the last number.",
                        detours.least_side, piece_text(plane_->piece())),
            "@table detours"};
        step.argument = {
            fmt::format(
                "A distance on a board is no less than on the plane, and no more than on a "
                "smaller board. The computer took each offset whose coordinates in its cone "
                "are under {}, at every place on the least such board that holds it. None "
                "with a coordinate of at least {} needs a detour.",
                ring + 1, ring),
            fmt::format(
                "Take an offset further out, say with `a >= {}`. The move `u` from its start "
                "leaves "
                "an offset that is 1 nearer on the plane, and still has such a coordinate. That "
                "move stays between the two squares, unless the cone lies across an axis and the "
                "offset is nearer to that axis than `u` is. Then `a` and `b` differ by less than "
                "1, so `v` serves too, and one of the two stays on the board. By induction, the "
                "offset needs no detour.",
                ring + 1)};
    }

    std::shared_ptr<const ConeTable> plane_;
    Control control_;
    double searched_ = 0;
};

}  // namespace

SharedDerivation derive_detours(const Piece& leaper, const Control& control) {
    const std::string statement = "the detours of " + piece_text(leaper);
    return memoised("cone table", statement, [&](Derivation& step) {
        try {
            DetourSearch search(cone_table(leaper, control), control);
            for (std::int64_t side = 2 * leaper.reach(); side <= 4 * leaper.reach(); ++side) {
                if (search.succeeds_from(side, step)) {
                    return;
                }
            }
            step.obstacle = statement + " were not found to end";
        } catch (const LimitError& error) {
            step.obstacle = error.what();
        }
    });
}

}  // namespace knightgraph::detail::proof
