// A piece that reaches r columns sees the same graph from every column that is 2r from both ends.
// So a strip of 4r + 1 columns has a head, one such column, and a tail, and any longer strip has
// the same with more columns in the middle. The states before the middle column are carried over
// it, moved back by one column, and carried over it again, until no new one comes.
#include "knightgraph/frontier/transfer.hpp"

#include <fmt/format.h>

#include <deque>
#include <map>
#include <unordered_map>

#include "knightgraph/frontier/detail/layer.hpp"
#include "knightgraph/frontier/detail/stages.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::frontier {
namespace {

struct StateHash {
    std::size_t operator()(const State& state) const {
        return hash_words(state.words.data(), state.words.size()) >> 20;
    }
};

/// Numbers states as they are first met.
class StateList {
public:
    explicit StateList(std::size_t limit) : limit_(limit) {}

    std::uint32_t number(const State& state) {
        const auto [found, is_new] = numbers_.try_emplace(state, size());
        if (is_new && states_.size() >= limit_) {
            throw LimitError(fmt::format(
                "the transfer matrix has more than {} states; take a narrower strip", limit_));
        }
        if (is_new) {
            states_.push_back(state);
        }
        return found->second;
    }
    std::uint32_t size() const { return static_cast<std::uint32_t>(states_.size()); }
    State operator[](std::uint32_t number) const { return states_[number]; }

private:
    std::size_t limit_;
    std::vector<State> states_;
    std::unordered_map<State, std::uint32_t, StateHash> numbers_;
};

/// The ways to reach each state with each size.
using Weights = std::map<std::pair<std::uint32_t, std::int64_t>, Integer>;

/// A stage, with the arcs that leave the states met before it.
struct Crossing {
    struct Arc {
        std::uint32_t to;
        std::uint32_t size;
        Word ways;
    };
    Stage stage;
    State kept;
    StateList before;
    Step step{};
    std::vector<std::vector<Arc>> arcs{};
};

class StripPass {
public:
    StripPass(const Strip& strip, const Family& family, const Control& control)
        : strip_(strip), family_(family), control_(control) {
        const Board board = strip.board();
        const CompactGraph graph(board, strip.piece);
        const Order order = orders_of(board)[1];
        Stages stages(graph, order, family);
        stages.require_fit();
        // Between two columns there are more states than at either.
        const std::size_t limit = 8 * strip.max_states;
        while (stages.next()) {
            crossings_.push_back({stages.stage(), stages.kept(), StateList(limit)});
            crossings_.back().step = family.pass(crossings_.back().stage);
        }
        crossings_.push_back({stages.stage(), {}, StateList(limit)});
        middle_ = static_cast<std::size_t>((strip.head + 2 * strip.piece.reach()) * strip.rows);
        tail_ = middle_ + static_cast<std::size_t>(strip.rows);
        crossings_[middle_].before = StateList(strip.max_states);
    }

    TransferMatrix matrix() {
        TransferMatrix made{.least_length = strip_.board().columns() - 1};
        for (const auto& [end, ways] : carry(crossings_[0].before.number({}), 0, middle_)) {
            made.start.push_back({0, end.first, end.second, ways});
        }
        StateList& states = crossings_[middle_].before;
        for (std::uint32_t from = 0; from < states.size(); ++from) {
            for (const auto& [end, ways] : carry(from, middle_, tail_)) {
                const State moved = move(crossings_[tail_].before[end.first], tail_, middle_);
                made.steps.push_back({from, states.number(moved), end.second, ways});
            }
            require_room(made.steps.size());
        }
        made.states = states.size();
        std::vector<std::uint32_t> in_tail;
        in_tail.reserve(states.size());
        for (std::uint32_t from = 0; from < states.size(); ++from) {
            in_tail.push_back(crossings_[tail_].before.number(move(states[from], middle_, tail_)));
        }
        const auto endings = endings_of_tail();
        for (std::uint32_t from = 0; from < states.size(); ++from) {
            for (const auto& [size, ways] : endings[in_tail[from]]) {
                made.finish.push_back({from, 0, size, ways});
            }
        }
        return made;
    }

private:
    using Endings = std::vector<std::map<std::int64_t, Integer>>;

    void require_room(std::size_t terms) const {
        if (terms > strip_.max_terms) {
            throw LimitError(
                fmt::format("the transfer matrix needs more than {} terms; take a narrower strip",
                            strip_.max_terms));
        }
    }

    /// Finds the arcs of all the states that have been met before a stage.
    void expand(std::size_t index) {
        Crossing& crossing = crossings_[index];
        while (crossing.arcs.size() < crossing.before.size()) {
            control_.check();
            successors_.clear();
            crossing.step(crossing.before[static_cast<std::uint32_t>(crossing.arcs.size())],
                          successors_);
            auto& arcs = crossing.arcs.emplace_back();
            for (Successor next : successors_.all()) {
                std::ranges::transform(next.state.words, crossing.kept.words,
                                       next.state.words.begin(), std::bit_and{});
                arcs.push_back({crossings_[index + 1].before.number(next.state),
                                strip_.by_size ? next.size : 0, next.ways});
            }
            arcs_ += arcs.size();
            require_room(arcs_);
        }
    }

    Weights carry(std::uint32_t state, std::size_t first, std::size_t end) {
        Weights weights{{{state, 0}, 1}};
        for (std::size_t index = first; index < end; ++index) {
            expand(index);
            Weights next;
            for (const auto& [from, ways] : weights) {
                for (const Crossing::Arc& arc : crossings_[index].arcs[from.first]) {
                    next[{arc.to, from.second + arc.size}] += ways * arc.ways;
                }
            }
            weights = std::move(next);
        }
        return weights;
    }

    /// For each state before the tail, the ways to end with each size.
    Endings endings_of_tail() {
        const std::size_t end = crossings_.size() - 1;
        for (std::size_t index = tail_; index < end; ++index) {
            expand(index);
        }
        Endings endings(crossings_[end].before.size());
        for (std::uint32_t state = 0; state < endings.size(); ++state) {
            if (family_.accepts(crossings_[end].before[state].get(crossings_[end].stage.shared))) {
                endings[state][0] = 1;
            }
        }
        for (std::size_t index = end; index-- > tail_;) {
            control_.check();
            Endings earlier;
            for (const auto& arcs : crossings_[index].arcs) {
                auto& sums = earlier.emplace_back();
                for (const Crossing::Arc& arc : arcs) {
                    for (const auto& [size, ways] : endings[arc.to]) {
                        sums[size + arc.size] += ways * arc.ways;
                    }
                }
            }
            endings = std::move(earlier);
        }
        return endings;
    }

    /// The state before one stage as it would stand before the like stage of another column.
    State move(const State& state, std::size_t from, std::size_t to) const {
        const Stage& old_stage = crossings_[from - 1].stage;
        const Stage& new_stage = crossings_[to - 1].stage;
        State moved = State().with(new_stage.shared, state.get(old_stage.shared));
        const auto move_side = [&](const std::vector<Place>& olds, const std::vector<Place>& news) {
            std::vector<std::uint32_t> slots;
            for (std::size_t i = 0; i < olds.size(); ++i) {
                moved.set(news.at(i).field, state.get(olds[i].field));
                slots.resize(std::max<std::size_t>(slots.size(), olds[i].slot + 1));
                slots[olds[i].slot] = news[i].slot;
            }
            return slots;
        };
        const auto ahead = move_side(old_stage.ahead, new_stage.ahead);
        const auto behind = move_side(old_stage.behind, new_stage.behind);
        family_.rename(moved, new_stage, ahead, behind);
        return moved;
    }

    const Strip& strip_;
    const Family& family_;
    const Control& control_;
    std::deque<Crossing> crossings_;  // and one more, for the states at the end
    std::size_t middle_ = 0;
    std::size_t tail_ = 0;
    std::size_t arcs_ = 0;  // of all the crossings
    Successors successors_;
};

/// Drops the states from which no set can be finished.
void drop_dead_states(TransferMatrix& matrix) {
    constexpr std::uint32_t dead = UINT32_MAX;
    std::vector<std::vector<std::uint32_t>> sources(matrix.states);
    for (const auto& term : matrix.steps) {
        sources[term.to].push_back(term.from);
    }
    std::vector<std::uint32_t> number(matrix.states, dead);
    std::vector<std::uint32_t> alive;
    const auto keep = [&](std::uint32_t state) {
        if (number[state] == dead) {
            number[state] = static_cast<std::uint32_t>(alive.size());
            alive.push_back(state);
        }
    };
    for (auto& term : matrix.finish) {
        keep(term.from);
        term.from = number[term.from];
    }
    for (std::size_t done = 0; done < alive.size();) {
        std::ranges::for_each(sources[alive[done++]], keep);
    }
    for (auto* terms : {&matrix.start, &matrix.steps}) {
        std::erase_if(*terms, [&](const auto& term) { return number[term.to] == dead; });
        for (auto& term : *terms) {
            term.to = number[term.to];
            term.from = terms == &matrix.steps ? number[term.from] : 0;
        }
    }
    matrix.states = static_cast<std::uint32_t>(alive.size());
}

}  // namespace

TransferMatrix transfer_matrix(const Strip& strip, const Family& family, const Control& control) {
    if (strip.piece.is_rider()) {
        throw InputError(
            "a rider reaches any distance, so it has no transfer matrix; take a leaper");
    }
    TransferMatrix matrix = StripPass(strip, family, control).matrix();
    drop_dead_states(matrix);
    return matrix;
}

}  // namespace knightgraph::frontier
