#include "knightgraph/frontier/detail/orbits.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <boost/container_hash/hash.hpp>
#include <cmath>
#include <numeric>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::frontier {
namespace {

using Ends = std::pair<std::uint32_t, std::uint32_t>;

class FixedSets : public Family {
public:
    FixedSets(std::shared_ptr<const CompactGraph> graph, SharedFamily family, Permutation symmetry,
              const std::vector<Order>& orbits)
        : graph_(std::move(graph)),
          family_(std::move(family)),
          symmetry_(std::move(symmetry)),
          places_(symmetry_.size()),
          firsts_(symmetry_.size()) {
        std::uint32_t place = 0;
        for (const Order& orbit : orbits) {
            for (const std::uint32_t vertex : orbit) {
                places_[vertex] = place++;
                firsts_[vertex] = orbit.front();
            }
            period_ = std::max(period_, static_cast<double>(orbit.size()));
        }
        memory_bits_ = static_cast<std::uint32_t>(std::bit_width(family_->labels() - 1));
        for (const Order& orbit : orbits) {
            memory_bits_ = std::max<std::uint32_t>(memory_bits_, choice_bits(orbit[0]).size());
        }
        if (memory_bits_ > most_memory_bits) {
            throw LimitError(fmt::format(
                "sets of edges up to symmetry are limited to {} edges or arcs at a square; choose "
                "a smaller board",
                most_memory_bits));
        }
    }

    std::string name() const override {
        return fmt::format("{} kept by {:x}", family_->name(), boost::hash_value(symmetry_));
    }

    Layout layout(Width width) const override {
        Layout layout = family_->layout(width);
        layout.shared_bits += memory_bits_;
        return layout;
    }

    Step pass(const Stage& stage) const override {
        // The memory is the low bits of the shared field, and the family has the rest.
        Field memory = stage.shared;
        memory.mask = ((Word{1} << memory_bits_) - 1) << memory.shift;
        const auto inner = std::make_shared<Stage>(stage);
        inner->shared.mask &= ~memory.mask;
        inner->shared.shift = inner->shared.mask == 0 ? 0 : memory.shift + memory_bits_;

        const std::uint32_t vertex = stage.own.vertex;
        const bool is_first = firsts_[vertex] == vertex;
        const bool is_last = firsts_[vertex] == symmetry_[vertex];
        return [inner, step = family_->pass(*inner), sources = sources_of(vertex), memory, is_first,
                is_last](const State& state, Successors& out) {
            thread_local Successors free;
            free.clear();
            step(state, free);
            for (const Successor& next : free.all()) {
                const Word first = is_first ? next.choice : state.get(memory);
                Word image = 0;
                for (std::size_t bit = 0; bit < sources.size(); ++bit) {
                    image |= (first >> sources[bit] & 1U) << bit;
                }
                if (image == next.choice) {
                    out.add(next.state.with(memory, is_last ? 0 : first), next.size, next.choice);
                }
            }
        };
    }

    bool accepts(Word shared) const override { return family_->accepts(shared >> memory_bits_); }

    double states(const Stage& stage, double before) const override {
        return std::pow(family_->states(stage, std::pow(before, period_)), 1 / period_);
    }

private:
    static constexpr std::uint32_t most_memory_bits = 60;

    /// The least image of an edge or arc, which names its orbit.
    Ends least_image(Ends arc) const {
        Ends least(UINT32_MAX, UINT32_MAX);
        Ends image = arc;
        do {
            image = {symmetry_[image.first], symmetry_[image.second]};
            least = std::min(least, image);
            if (family_->choice() == Choice::edges) {
                least = std::min(least, Ends(image.second, image.first));
            }
        } while (image != arc);
        return least;
    }

    /// The orbit of the edge or arc that each bit of a vertex's choice stands for.
    std::vector<Ends> choice_bits(std::uint32_t vertex) const {
        Order later;
        for (const std::uint32_t next : graph_->neighbours(vertex)) {
            if (places_[next] > places_[vertex] && family_->choice() != Choice::label) {
                later.push_back(next);
            }
        }
        std::ranges::sort(later, {}, [&](std::uint32_t next) { return places_[next]; });
        std::vector<Ends> bits;
        for (const std::uint32_t next : later) {
            bits.push_back(least_image({vertex, next}));
            if (family_->choice() == Choice::arcs) {
                bits.push_back(least_image({next, vertex}));
            }
        }
        return bits;
    }

    /// For each bit of a vertex's choice, the bit of the first vertex's choice that it must equal.
    std::vector<std::uint32_t> sources_of(std::uint32_t vertex) const {
        std::vector<std::uint32_t> sources(family_->choice() == Choice::label ? memory_bits_ : 0);
        std::iota(sources.begin(), sources.end(), 0U);
        const std::vector<Ends> first = choice_bits(firsts_[vertex]);
        for (const Ends& orbit : choice_bits(vertex)) {
            sources.push_back(
                static_cast<std::uint32_t>(std::ranges::find(first, orbit) - first.begin()));
        }
        return sources;
    }

    std::shared_ptr<const CompactGraph> graph_;
    SharedFamily family_;
    Permutation symmetry_;
    std::vector<std::uint32_t> places_;  // in the order
    std::vector<std::uint32_t> firsts_;  // the first vertex of each vertex's orbit
    double period_ = 1;
    std::uint32_t memory_bits_ = 0;
};

}  // namespace

Quotient::Quotient(const CompactGraph& whole, const Permutation& symmetry)
    : orbit_of(symmetry.size(), UINT32_MAX) {
    for (std::uint32_t first = 0; first < symmetry.size(); ++first) {
        if (orbit_of[first] == UINT32_MAX) {
            orbits.emplace_back();
            for (auto vertex = first; orbit_of[vertex] == UINT32_MAX; vertex = symmetry[vertex]) {
                orbit_of[vertex] = static_cast<std::uint32_t>(orbits.size() - 1);
                orbits.back().push_back(vertex);
            }
        }
    }
    has_loop.resize(orbits.size());
    std::vector<Ends> edges;
    for (std::uint32_t orbit = 0; orbit < orbits.size(); ++orbit) {
        for (const std::uint32_t next : whole.neighbours(orbits[orbit].front())) {
            if (orbit_of[next] == orbit) {
                has_loop[orbit] = true;
            } else {
                edges.emplace_back(orbit, orbit_of[next]);
            }
        }
    }
    graph = CompactGraph(orbits.size(), edges);
}

std::optional<SetProblem::Part> fixed_sets(const std::shared_ptr<const CompactGraph>& graph,
                                           const SharedFamily& family,
                                           const std::vector<Order>& candidates,
                                           const Permutation& symmetry) {
    if (family->choice() == Choice::lumped) {
        throw InputError("a family that lumps its choices cannot be counted up to symmetry");
    }
    const Quotient quotient(*graph, symmetry);
    std::vector<Order> induced;
    for (const Order& candidate : candidates) {
        std::vector<bool> is_met(quotient.orbits.size());
        Order& order = induced.emplace_back();
        for (const std::uint32_t vertex : candidate) {
            if (const std::uint32_t orbit = quotient.orbit_of[vertex]; !is_met[orbit]) {
                is_met[orbit] = true;
                order.push_back(orbit);
            }
        }
    }
    if (family->choice() == Choice::colour) {
        // A colouring that the symmetry keeps is a colouring of the orbits.
        if (std::ranges::count(quotient.has_loop, true) > 0) {
            return std::nullopt;
        }
        return SetProblem::Part{std::make_shared<CompactGraph>(quotient.graph),
                                choose_order(quotient.graph, *family, std::move(induced)), family};
    }
    // The family need not make sense on the quotient, so one that suits any graph stands in.
    std::vector<Order> orbits;
    Order order;
    for (const auto orbit : choose_order(quotient.graph, *independent_sets(), std::move(induced))) {
        orbits.push_back(quotient.orbits[orbit]);
        order.insert(order.end(), orbits.back().begin(), orbits.back().end());
    }
    return SetProblem::Part{graph, std::move(order),
                            std::make_shared<FixedSets>(graph, family, symmetry, orbits)};
}

}  // namespace knightgraph::frontier
