#include "knightgraph/frontier/detail/route_family.hpp"

#include <algorithm>
#include <bit>
#include <cmath>

namespace knightgraph::frontier {
namespace {

Marks marks_of(const Routes& routes, std::uint32_t from, std::uint32_t to) {
    if (to == apex) {
        return routes.ends.empty() ? Marks{} : routes.ends[routes.ends.size() == 1 ? 0 : from];
    }
    return routes.edges.empty() ? Marks{1, 0} : routes.edges.at(std::minmax(from, to));
}

/// The choice of the edges at one vertex. A Successor::choice names the later vertices that it
/// joins, counted from 1, in 32 bits each.
class RouteStep {
public:
    /// `others` is the rest of the frontier.
    RouteStep(const Routes& routes, Place own, std::span<const Place> others, Field shared)
        : routes_(routes), shared_(shared), own_(own), fields_(first_mate) {
        fields_[apex_mate] = shared_.of_apex;
        place(own);
        for (const Place& other : others) {
            place(other);
            others_.push_back(other.field);
        }
    }

    /// Offers the edge to a vertex, or to the apex.
    void offer(std::uint32_t vertex, Word code) {
        const Marks marks = marks_of(routes_, own_.vertex, vertex);
        for (int way = 0; way < marks.even + marks.odd; ++way) {
            links_.push_back({fields_[code], code, way < marks.even ? 0 : shared_.parity.mask,
                              vertex == apex ? 0 : Word{vertex} + 1});
        }
    }
    /// Drops from now on the states in which this vertex can no longer get its edges.
    void watch(const Place& place) {
        if (place.moves_left < (routes_.spanning ? 2U : 1U)) {
            tight_.push_back({place.field, place.moves_left, may_end_at(routes_, place.vertex)});
        }
    }
    void allow_closing() { may_close_ = true; }

    void pass_vertex(const State& state, Successors& out) const {
        if (state.get(shared_.finished) != 0) {
            out.add(state);
            return;
        }
        const Word code = state.get(own_.field);
        if (code == full || (code == untouched && !routes_.spanning)) {
            add_if_viable(state, 0, out);
        }
        if (code == full) {
            return;
        }
        const State passed = state.with(own_.field, full);
        for (std::size_t i = 0; i < links_.size(); ++i) {
            if (code != untouched) {
                add_last_edge(passed, code, links_[i], 0, out);
                continue;
            }
            State first = passed;
            const Word far_end = take(first, links_[i]);
            for (std::size_t j = i + 1; far_end != full && j < links_.size(); ++j) {
                add_last_edge(first, far_end, links_[j], links_[i].choice, out);
            }
        }
    }

    void pass_edge(const State& state, Successors& out) const {
        add_if_viable(state, 0, out);
        const Word code = state.get(own_.field);
        for (std::size_t i = 0; code != full && i < links_.size(); ++i) {
            add_last_edge(state.with(own_.field, full),
                          code == untouched ? first_mate + own_.slot : code, links_[i], 0, out);
        }
    }

private:
    struct Link {
        Field field;
        Word code;  // that names it as a mate
        Word flip;  // of the parity bit
        Word choice;
    };
    struct Tight {
        Field field;
        std::uint32_t moves_left;
        bool may_end;
    };

    void place(const Place& place) {
        fields_.resize(std::max<std::size_t>(fields_.size(), first_mate + place.slot + 1));
        fields_[first_mate + place.slot] = place.field;
    }
    static std::uint32_t moves_in(Word choice) {
        return choice == 0 ? 0 : choice >> 32 == 0 ? 1 : 2;
    }
    static std::uint32_t edges_at(Word code) {
        return code == untouched ? 0 : code == full ? 2 : 1;
    }

    /// Uses the link, and gives the end that it leads to, whose field the caller must write; or
    /// `full` if the link is not free.
    Word take(State& state, const Link& link) const {
        const Word code = state.get(link.field);
        state.set(link.field, full);
        state.words[shared_.parity.word] ^= link.flip;
        return code == untouched ? link.code : code;
    }

    /// The piece that comes to this vertex from `end` goes on along the link.
    void add_last_edge(State state, Word end, const Link& link, Word choice,
                       Successors& out) const {
        choice = link.choice == 0 ? choice : choice << 32 | link.choice;
        if (link.code == end) {
            take(state, link);
            if (may_close_ && is_whole(state)) {
                out.add(State().with(shared_.finished, 1), moves_in(choice), choice,
                        routes_.directions);
            }
        } else if (const Word other_end = take(state, link); other_end != full) {
            state.set(fields_[end], other_end);
            state.set(fields_[other_end], end);
            add_if_viable(state, choice, out);
        }
    }

    /// Whether a cycle that has just closed is all that has been chosen, and is a route.
    bool is_whole(const State& state) const {
        const auto is_done = [&](Field field) {
            const Word code = state.get(field);
            return code == full || (code == untouched && !routes_.spanning);
        };
        return state.get(shared_.parity) == (routes_.odd ? 1 : 0) &&
               (routes_.ends.empty() || state.get(shared_.of_apex) == full) &&
               std::ranges::all_of(others_, is_done);
    }

    void add_if_viable(const State& state, Word choice, Successors& out) const {
        std::uint32_t ends = 0;
        if (!routes_.ends.empty()) {
            ends = edges_at(state.get(shared_.of_apex));
            if (ends == 2 && routes_.edges.empty() &&
                state.get(shared_.parity) != (routes_.odd ? 1 : 0)) {
                return;
            }
        }
        for (const Tight& tight : tight_) {
            const std::uint32_t edges = edges_at(state.get(tight.field));
            const std::uint32_t most = edges + tight.moves_left;
            if (most < 2 && (edges > 0 || routes_.spanning) &&
                (most == 0 || !tight.may_end || ++ends > 2)) {
                return;
            }
        }
        out.add(state, moves_in(choice), choice);
    }

    const Routes& routes_;
    RouteFields shared_;
    Place own_;
    std::vector<Field> fields_;  // by the code that names their vertex
    std::vector<Field> others_;
    std::vector<Link> links_;
    std::vector<Tight> tight_;
    bool may_close_ = false;
};

}  // namespace

bool may_end_at(const Routes& routes, std::uint32_t vertex) {
    const Marks ends = marks_of(routes, vertex, apex);
    return ends.even + ends.odd > 0;
}

RouteFields::RouteFields(Field shared)
    : parity{shared.word, shared.shift, Word{1} << shared.shift},
      finished{shared.word, shared.shift + 1, Word{2} << shared.shift},
      of_apex{shared.word, shared.shift + 2, shared.mask & ~(Word{3} << shared.shift)} {}

std::string RouteFamily::name() const {
    std::string name = "routes " + std::to_string(routes_.directions) +
                       (routes_.spanning ? " spanning" : "") + (routes_.odd ? " odd" : "") +
                       " ends ";
    const auto add = [&name](Marks marks) {
        name += {static_cast<char>('0' + marks.even), static_cast<char>('0' + marks.odd)};
    };
    std::ranges::for_each(routes_.ends, add);
    name += " edges ";
    for (const auto& edge : routes_.edges) {
        add(edge.second);
    }
    return name;
}

Layout RouteFamily::layout(Width width) const {
    const auto bits = static_cast<std::uint32_t>(std::bit_width(first_mate + width.ahead - 1));
    return {.ahead_bits = bits,
            .shared_bits = 2 + (routes_.ends.empty() ? 0 : bits),
            .most_ways = routes_.directions};
}

Step RouteFamily::pass(const Stage& stage) const {
    RouteStep step(routes_, stage.own, stage.ahead, stage.shared);
    for (const Place& later : stage.later) {
        step.offer(later.vertex, first_mate + later.slot);
    }
    step.offer(apex, apex_mate);
    // On a path, the vertices that must be ends have to be counted together.
    for (const Place& place : routes_.ends.empty() ? stage.later : stage.ahead) {
        step.watch(place);
    }
    if (stage.unseen == 0 || !routes_.spanning) {
        step.allow_closing();
    }
    return [step](const State& state, Successors& out) { step.pass_vertex(state, out); };
}

Step RouteFamily::pass_edge(std::span<const Place> places, Field shared, std::uint32_t from,
                            std::uint32_t to) const {
    RouteStep step(routes_, *std::ranges::find(places, from, &Place::vertex), places, shared);
    step.offer(to, to == apex ? apex_mate
                              : first_mate + std::ranges::find(places, to, &Place::vertex)->slot);
    for (const Place& place : places) {
        step.watch(place);
    }
    return [step](const State& state, Successors& out) { step.pass_edge(state, out); };
}

bool RouteFamily::accepts(Word shared) const {
    return (shared & RouteFields(Field{}).finished.mask) != 0;
}

// The lesser of two estimates: the states that could be written on this frontier, and those before
// times the choices at this vertex. The constants are fitted to the boards of the knight and the
// king, where the peak is then right within a factor of about four.
double RouteFamily::states(const Stage& stage, double before) const {
    constexpr double chance_of_no_edge = 0.28;  // from one earlier neighbour
    constexpr double chance_of_being_an_end = 0.3;
    const double share_met = routes_.spanning ? 0.35 : 0.6;
    const double end = routes_.ends.empty() ? 0 : chance_of_being_an_end;

    // Entry k: the ways to give the frontier its edges so that k vertices have just one.
    std::vector<double> patterns{1};
    const auto add_vertex = [&patterns](double none_or_two, double one) {
        patterns.push_back(0);
        for (std::size_t k = patterns.size(); k-- > 0;) {
            patterns[k] = patterns[k] * none_or_two + (k > 0 ? patterns[k - 1] * one : 0);
        }
    };
    for (const Place& place : stage.ahead) {
        const double none =
            place.moves_left >= 2 || !routes_.spanning ? 1 : (place.moves_left == 1 ? end : 0);
        add_vertex(none + (place.degree - place.moves_left >= 2 ? 1 : 0),
                   place.moves_left >= 1 ? 1 : end);
    }
    if (!routes_.ends.empty()) {
        add_vertex(2, 1);
    }
    double possible = 0;
    double pairings = 1;
    for (std::size_t k = 0; k < patterns.size(); k += 2) {
        possible += patterns[k] * pairings;
        pairings *= static_cast<double>(k + 1);
    }

    const auto earlier = static_cast<double>(stage.earlier.size());
    const double none = std::pow(chance_of_no_edge, earlier);
    const double one = earlier * (1 / chance_of_no_edge - 1) * none;
    const double links = static_cast<double>(stage.later.size()) + end;
    const double choices = none * (links * (links - 1) / 2 + (routes_.spanning ? 0 : 1)) +
                           one * links + (1 - none - one);
    // Of a spanning route's choices, some leave a vertex short.
    const double growth = std::pow(std::max(1.0, choices), routes_.spanning ? 0.88 : 1);
    return std::min(share_met * possible, before * growth);
}

void RouteFamily::rename(State& state, const Stage& stage, std::span<const std::uint32_t> ahead,
                         std::span<const std::uint32_t> /*behind*/) const {
    const auto rename_in = [&](Field field) {
        if (const Word code = state.get(field); code >= first_mate) {
            state.set(field, first_mate + ahead[code - first_mate]);
        }
    };
    rename_in(RouteFields(stage.shared).of_apex);
    for (const Place& place : stage.ahead) {
        rename_in(place.field);
    }
}

std::unique_ptr<Family> route_family(Routes routes) {
    return std::make_unique<RouteFamily>(std::move(routes));
}

std::vector<CompactGraph::Edge> moves_of(const Witness& route) {
    std::vector<CompactGraph::Edge> moves;
    for (std::uint32_t v = 0; v < route.choices.size(); ++v) {
        for (Word choice = route.choices[v]; choice != 0; choice >>= 32) {
            moves.emplace_back(v, static_cast<std::uint32_t>(choice) - 1);
        }
    }
    return moves;
}

}  // namespace knightgraph::frontier
