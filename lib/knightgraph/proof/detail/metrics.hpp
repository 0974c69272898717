// The quantities of distance on a finite board, and the kinds of board on which they are known.
// Each function leaves unknown the cases that its kind does not cover.
#pragma once

#include "knightgraph/proof/detail/strip.hpp"

namespace knightgraph::detail::proof {

enum class Metric { distance, eccentricity, diameter, radius, wiener, components };

/// x,y,u,v of a call of `distance`, which starts at 0,0 if it names one square.
std::vector<Polynomial> ends_of(const CallSite& site);

/// The knight on boards, cylinders and tori that are not narrow.
Cases on_knight_board(Metric metric, const CallSite& site, const Region& region);
/// The same for one board that does not wrap, as Model::value.
std::optional<Value> knight_board_value(Metric metric, Arguments arguments, double rival_steps,
                                        const Control& control);
/// Which of the knight's formulas gives the quantity on such a board; empty if none does.
std::string_view knight_board_formula(Metric metric, std::size_t arguments);

/// Any leaper on boards that are not narrow, and do not wrap.
Cases on_leaper_board(Metric metric, const CallSite& site, const Region& region);

/// Any piece on a strip with two ends, and on one that wraps along its length.
Cases on_open_strip(Metric metric, const CallSite& site, const StripView& strip,
                    const Region& region);
Cases on_ring(Metric metric, const CallSite& site, const StripView& strip, const Region& region);

}  // namespace knightgraph::detail::proof
