#include "knightgraph/frontier/detail/stages.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::frontier {
namespace {

std::vector<std::uint32_t> degrees_of(const CompactGraph& graph) {
    std::vector<std::uint32_t> degrees(graph.size());
    for (std::uint32_t v = 0; v < graph.size(); ++v) {
        degrees[v] = static_cast<std::uint32_t>(graph.neighbours(v).size());
    }
    return degrees;
}

}  // namespace

double Family::states(const Stage& stage, double before) const {
    const auto bits = [](const std::vector<Place>& side) {
        return side.empty() ? 0 : std::ssize(side) * std::popcount(side.front().field.mask);
    };
    const auto written = std::popcount(stage.shared.mask) + bits(stage.ahead) + bits(stage.behind);
    const auto touched = std::popcount(stage.shared.mask) + bits(stage.later) +
                         std::popcount(stage.passed.field.mask);
    return std::min(std::exp2(written), before * std::exp2(touched));
}

Width width_of(const CompactGraph& graph, std::span<const std::uint32_t> order) {
    std::vector<std::uint32_t> left = degrees_of(graph);
    std::vector<char> seen(graph.size(), 0);
    std::vector<char> passed(graph.size(), 0);
    Width now;
    Width most;
    for (const std::uint32_t v : order) {
        if (v >= graph.size() || passed[v] != 0) {
            throw InputError("an order must name each vertex once");
        }
        now.ahead += std::exchange(seen[v], 1) == 0 ? 1 : 0;
        passed[v] = 1;
        std::uint32_t finished = left[v] == 0 ? 1 : 0;
        for (const std::uint32_t w : graph.neighbours(v)) {
            now.ahead += std::exchange(seen[w], 1) == 0 ? 1 : 0;
            finished += --left[w] == 0 && passed[w] != 0 ? 1 : 0;
        }
        most = {std::max(most.ahead, now.ahead), std::max(most.behind, now.behind + 1)};
        now = {now.ahead - 1, now.behind + 1 - finished};
    }
    return most;
}

void require_whole(const CompactGraph& graph, const Order& order) {
    if (order.size() != graph.size()) {
        throw InputError("an order must name each vertex once");
    }
    width_of(graph, order);
}

Stages::Stages(const CompactGraph& graph, std::span<const std::uint32_t> order,
               const Family& family, std::uint32_t least_ahead)
    : graph_(graph),
      order_(order),
      status_(graph.size(), Status::unseen),
      position_(graph.size(), UINT32_MAX),
      slot_(graph.size()),
      moves_left_(degrees_of(graph)) {
    Width width = width_of(graph, order);
    width.ahead = std::max(width.ahead, least_ahead);
    layout_ = family.layout(width);
    stage_.shared = allot(layout_.shared_bits);
    stage_.unseen = graph.size();
    lay_out(ahead_, width.ahead, layout_.ahead_bits);
    lay_out(behind_, width.behind, layout_.behind_bits);
    for (std::uint32_t i = 0; i < order.size(); ++i) {
        position_[order[i]] = i;
    }
}

void Stages::require_fit() const {
    if (!fit()) {
        throw LimitError(fmt::format(
            "this count needs states of {} bits, and the limit is {}; take a narrower board",
            64 * (words_ - 1) + used_bits_, 64 * State::max_words));
    }
}

Field Stages::allot(std::uint32_t bits) {
    if (bits == 0) {
        return {};
    }
    if (bits > 64) {
        throw LimitError("a field of a state has at most 64 bits; take a simpler family");
    }
    if (used_bits_ + bits > 64) {
        ++words_;
        used_bits_ = 0;
    }
    const std::uint32_t shift = std::exchange(used_bits_, used_bits_ + bits);
    return {static_cast<std::uint32_t>(words_ - 1), shift, (~Word{0} >> (64 - bits)) << shift};
}

void Stages::lay_out(Side& side, std::uint32_t width, std::uint32_t bits) {
    for (std::uint32_t slot = 0; slot < width; ++slot) {
        side.fields.push_back(allot(bits));
        side.free.push_back(width - 1 - slot);
    }
}

void Stages::join(Side& side, std::uint32_t vertex) {
    slot_[vertex] = side.free.back();
    side.free.pop_back();
    if (side.fields.front().mask != 0) {
        const auto by_position = [this](std::uint32_t v) { return position_[v]; };
        side.members.insert(
            std::ranges::upper_bound(side.members, position_[vertex], {}, by_position), vertex);
    }
}

void Stages::leave(Side& side, const Place& leaving) {
    side.free.push_back(leaving.slot);
    std::erase(side.members, leaving.vertex);
    kept_.words[leaving.field.word] &= ~leaving.field.mask;
}

Place Stages::place(const Side& side, std::uint32_t vertex) const {
    return {vertex, slot_[vertex], side.fields[slot_[vertex]],
            static_cast<std::uint32_t>(graph_.neighbours(vertex).size()), moves_left_[vertex]};
}

void Stages::list(const Side& side, std::vector<Place>& places) const {
    places.clear();
    for (const std::uint32_t vertex : side.members) {
        places.push_back(place(side, vertex));
    }
}

Place Stages::reach(std::uint32_t vertex) {
    if (status_[vertex] == Status::unseen) {
        status_[vertex] = Status::ahead;
        --stage_.unseen;
        join(ahead_, vertex);
    }
    return place(ahead_, vertex);
}

bool Stages::next() {
    if (done_ == order_.size()) {
        return false;
    }
    const std::uint32_t vertex = order_[done_++];
    stage_.own = reach(vertex);
    status_[vertex] = Status::passed;
    join(behind_, vertex);
    stage_.passed = place(behind_, vertex);
    stage_.later.clear();
    stage_.earlier.clear();
    for (const std::uint32_t w : graph_.neighbours(vertex)) {
        --moves_left_[w];
        if (status_[w] == Status::passed) {
            stage_.earlier.push_back(place(behind_, w));
        } else {
            stage_.later.push_back(reach(w));
        }
    }
    const auto rank = [this](const Place& p) { return std::pair(position_[p.vertex], p.vertex); };
    std::ranges::sort(stage_.later, {}, rank);
    std::ranges::sort(stage_.earlier, {}, rank);

    kept_.words.fill(~Word{0});
    leave(ahead_, stage_.own);
    for (const Place& earlier : stage_.earlier) {
        if (earlier.moves_left == 0) {
            leave(behind_, earlier);
        }
    }
    if (stage_.passed.moves_left == 0) {
        leave(behind_, stage_.passed);
    }
    list(ahead_, stage_.ahead);
    list(behind_, stage_.behind);
    return true;
}

Forecast forecast(Stages& stages, const Family& family, double bound) {
    constexpr double infinity = std::numeric_limits<double>::infinity();
    Forecast expected;
    while (stages.fit() && expected.total <= bound && stages.next()) {
        expected.last = std::max(1.0, family.states(stages.stage(), expected.last));
        expected.total += expected.last;
        expected.peak = std::max(expected.peak, expected.last);
    }
    return stages.fit() && expected.total <= bound ? expected
                                                   : Forecast{infinity, infinity, infinity};
}

}  // namespace knightgraph::frontier
