// Shortest routes on the infinite board without a search, for any displacement.
#pragma once

#include <memory>
#include <optional>
#include <vector>

#include "knightgraph/board/piece.hpp"
#include "knightgraph/distance/cone_table.hpp"
#include "knightgraph/distance/wide.hpp"

namespace knightgraph::detail {

/// One move, made `count` times.
struct Run {
    Square move;
    Wide count = 0;
};
/// On the plane the order of the runs does not matter.
using PlaneRoute = std::vector<Run>;

Wide route_length(const PlaneRoute& route);

/// The knight's closed form, for coordinates under 2^80.
Wide knight_moves(Offset offset);

/// A shortest route of the (a,b)-leaper, for coprime 0 < a < b, in O(b) steps and with no table.
std::optional<PlaneRoute> leaper_route(Leap leap, Offset offset);

/// Divides out the common factor of the leaps, then uses a cone table or, for a long leaper,
/// leaper_route. Results are empty for a square that cannot be reached.
class PlaneMetric {
public:
    /// Throws LimitError only for a piece, other than one leaper, that has no cone table.
    explicit PlaneMetric(const Piece& piece, const Control& control = {});

    std::optional<Wide> distance(Offset offset) const;
    std::optional<PlaneRoute> route(Offset offset) const;
    /// An estimate of the steps in one call of distance.
    double steps() const;

private:
    std::optional<Offset> scaled_down(Offset offset) const;

    std::int64_t scale_ = 1;
    Piece reduced_;
    std::shared_ptr<const ConeTable> table_;
};

/// Empty where the constructor would throw LimitError.
std::optional<PlaneMetric> plane_metric(const Piece& piece, const Control& control);

}  // namespace knightgraph::detail
