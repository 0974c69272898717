#include "knightgraph/proof/detail/strip.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr std::int64_t max_strip_rows = 16;
/// A board whose sides are both fixed counts as a strip if one is so many times the other.
constexpr std::int64_t least_elongation = 4;

Piece transposed_piece(const Piece& piece) {
    if (piece.is_leaper()) {
        return piece;
    }
    Piece result = Piece::step(piece.moves()[0].y, piece.moves()[0].x);
    for (const Square move : piece.moves()) {
        result = result + Piece::step(move.y, move.x);
    }
    return result;
}

}  // namespace

std::optional<StripView> strip_of(const CallSite& site, const Region& region) {
    for (const bool turns : {false, true}) {
        const auto rows = to_int64(region.lattice().reduced(site.arguments()[turns ? 1 : 0]));
        const Polynomial length = region.lattice().reduced(site.arguments()[turns ? 0 : 1]);
        if (rows && *rows >= 1 && *rows <= max_strip_rows &&
            (!length.is_constant() || length.constant() >= *rows * least_elongation)) {
            const Board kind(1, 1, site.scene().wrap);
            return StripView{*rows,
                             turns ? transposed_piece(site.piece()) : site.piece(),
                             turns,
                             length,
                             turns ? kind.repeats_y() : kind.repeats_x(),
                             turns ? kind.repeats_x() : kind.repeats_y()};
        }
    }
    return std::nullopt;
}

Cases on_strips(const CallSite& site, const Region& region, const std::string& reason,
                const std::function<Cases(const StripView&, const Region&)>& use) {
    // The graph's cases have fixed the rows where those take few values.
    return otherwise(site.on_graph(region, reason), [&](const Case& open) {
        if (const auto strip = strip_of(site, open.region)) {
            return use(*strip, open.region);
        }
        return then(pinned(site.arguments()[1], open.region, open.reason), [&](const Case& c) {
            const auto strip = strip_of(site, c.region);
            return strip ? use(*strip, c.region) : unknown(c.region, open.reason);
        });
    });
}

Cases unless_no_value(const TermSum& function, const Polynomial& length, const Region& region) {
    return then(function.expand({&length, 1}, region), [](const Case& c) {
        const Polynomial value = c.region.lattice().reduced(c.value);
        return to_int64(value) == no_value ? undefined(c.region) : Cases{c};
    });
}

}  // namespace knightgraph::detail::proof
