// The state of a route is, for each vertex ahead, whether it has no edge yet, or two, or one, and
// then where the piece that ends there has its other end: its mate, as in Knuth's Simpath (The Art
// of Computer Programming 4A, 7.1.4, exercise 225). Passing a vertex settles all its edges.
//
// A path is taken as a cycle through one more vertex, the apex, which is joined to every vertex
// that may be an end, and is always on the frontier.
#pragma once

#include <span>
#include <vector>

#include "knightgraph/frontier/routes.hpp"

namespace knightgraph::frontier {

/// What a field holds. From `apex_mate` on, the code names the other end: `first_mate` + a slot.
enum RouteCode : Word { untouched, full, apex_mate, first_mate };

inline constexpr std::uint32_t apex = UINT32_MAX;

bool may_end_at(const Routes& routes, std::uint32_t vertex);

/// The parts of the shared field.
struct RouteFields {
    explicit RouteFields(Field shared);

    Field parity;    ///< of the odd marks so far
    Field finished;  ///< set, with every other field cleared, once the route is whole
    Field of_apex;
};

class RouteFamily final : public Family {
public:
    explicit RouteFamily(Routes routes) : routes_(std::move(routes)) {}

    std::string name() const override;
    Layout layout(Width width) const override;
    Step pass(const Stage& stage) const override;
    bool accepts(Word shared) const override;
    double states(const Stage& stage, double before) const override;
    void rename(State& state, const Stage& stage, std::span<const std::uint32_t> ahead,
                std::span<const std::uint32_t> behind) const override;

    /// Takes or leaves one edge between two of the places, which both stay; `to` may be the apex.
    /// Their moves left no longer count this edge. It closes no cycle.
    Step pass_edge(std::span<const Place> places, Field shared, std::uint32_t from,
                   std::uint32_t to) const;

private:
    Routes routes_;
};

}  // namespace knightgraph::frontier
