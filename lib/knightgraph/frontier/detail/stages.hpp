// The stages of a pass over a graph, made one at a time: which vertices are on the frontier, and
// where each has its field. A slot is free again as soon as its vertex leaves.
#pragma once

#include <span>
#include <vector>

#include "knightgraph/frontier/frontier.hpp"

namespace knightgraph::frontier {

/// `order` may be only a part of the vertices. Throws InputError if it repeats one.
Width width_of(const CompactGraph& graph, std::span<const std::uint32_t> order);

/// Throws InputError unless the order has each vertex once.
void require_whole(const CompactGraph& graph, const Order& order);

class Stages {
public:
    /// With room for `least_ahead` places ahead, however few the order needs.
    Stages(const CompactGraph& graph, std::span<const std::uint32_t> order, const Family& family,
           std::uint32_t least_ahead = 0);

    /// Whether a state fits State::max_words. Nothing below may be called if not.
    bool fit() const { return words_ <= State::max_words; }
    /// Throws LimitError unless they fit.
    void require_fit() const;
    std::size_t words() const { return words_; }
    const Layout& layout() const { return layout_; }

    /// Moves to the next stage, if there is one.
    bool next();
    const Stage& stage() const { return stage_; }
    /// The bits of a state that outlast this stage.
    const State& kept() const { return kept_; }
    /// The place of a vertex that is still to come, which joins the frontier if it is not on it.
    Place reach(std::uint32_t vertex);

private:
    struct Side {
        std::vector<Field> fields;
        std::vector<std::uint32_t> free;     // slots, the next to be used last
        std::vector<std::uint32_t> members;  // in the order of the pass
    };
    Field allot(std::uint32_t bits);
    void lay_out(Side& side, std::uint32_t width, std::uint32_t bits);
    void join(Side& side, std::uint32_t vertex);
    void leave(Side& side, const Place& place);
    Place place(const Side& side, std::uint32_t vertex) const;
    void list(const Side& side, std::vector<Place>& places) const;

    enum class Status : std::uint8_t { unseen, ahead, passed };

    const CompactGraph& graph_;
    std::span<const std::uint32_t> order_;
    Layout layout_;
    std::size_t words_ = 1;
    std::uint32_t used_bits_ = 0;  // of the last word
    Side ahead_;
    Side behind_;
    std::vector<Status> status_;
    std::vector<std::uint32_t> position_;
    std::vector<std::uint32_t> slot_;
    std::vector<std::uint32_t> moves_left_;
    std::size_t done_ = 0;
    Stage stage_;
    State kept_;
};

/// What the family expects of the stages that are left.
struct Forecast {
    double total = 0;  ///< the states of all stages
    double peak = 1;
    double last = 1;
};
/// Infinite if the states do not fit, or as soon as the total passes `bound`.
Forecast forecast(Stages& stages, const Family& family, double bound = 1e200);

}  // namespace knightgraph::frontier
