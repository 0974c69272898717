// How a family of sets describes itself to the counting engine.
//
// The engine passes the vertices one at a time, in some order. All that the rest of the graph needs
// to know of the choices made so far is written on the frontier, which has two sides:
//
//     ahead    the vertices still to come that have a neighbour already passed
//     behind   the vertices already passed that have a neighbour still to come
//
// A family says how many bits it writes on each side, and which states follow a state when one
// vertex is passed. Choices that lead to one state are merged. For the method, see Kawahara, Inoue,
// Iwashita and Minato (2017), doi:10.1587/transfun.E100.A.1773.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

namespace knightgraph::frontier {

using Word = std::uint64_t;

/// Some bits of a state. A field of no bits reads as 0.
struct Field {
    std::uint32_t word = 0;
    std::uint32_t shift = 0;
    Word mask = 0;  ///< the field's bits, where they lie in the word
};

/// Every field starts as 0.
struct State {
    static constexpr std::size_t max_words = 4;
    std::array<Word, max_words> words{};

    Word get(Field field) const { return (words[field.word] & field.mask) >> field.shift; }
    /// The value must fit the field.
    void set(Field field, Word value) {
        words[field.word] = (words[field.word] & ~field.mask) | (value << field.shift);
    }
    State with(Field field, Word value) const {
        State changed = *this;
        changed.set(field, value);
        return changed;
    }
    friend bool operator==(const State&, const State&) = default;
};

/// A vertex on one side of the frontier.
struct Place {
    std::uint32_t vertex = 0;
    std::uint32_t slot = 0;  ///< below that side's width; kept while the vertex is on that side
    Field field{};
    std::uint32_t degree = 0;
    /// Its neighbours that are still to come once this stage is over.
    std::uint32_t moves_left = 0;
};

/// The passing of one vertex. Lists are in the order in which their vertices are passed.
///
/// After a stage the engine clears the fields that leave the frontier: `own`, and `passed` and each
/// of `earlier` if it has no moves left.
struct Stage {
    Place own{};                   ///< the vertex, as it stood ahead
    Place passed{};                ///< the vertex, as it will stand behind
    std::vector<Place> later{};    ///< its neighbours ahead
    std::vector<Place> earlier{};  ///< its neighbours behind
    std::vector<Place> ahead{};    ///< all that side once the stage is over, if it has any bits
    std::vector<Place> behind{};   ///< likewise
    Field shared{};                ///< belongs to no vertex, and is never cleared
    /// The vertices that are neither passed nor ahead once the stage is over.
    std::size_t unseen = 0;
};

/// The most places that each side has at once, the stage's own vertex included.
struct Width {
    std::uint32_t ahead = 0;
    std::uint32_t behind = 0;
};

/// The bits of each field, at most 64. A side that a family does not use has none.
struct Layout {
    std::uint32_t ahead_bits = 0;
    std::uint32_t behind_bits = 0;
    std::uint32_t shared_bits = 0;
    Word most_ways = 1;  ///< a bound on Successor::ways
};

struct Successor {
    State state;
    std::uint32_t size = 0;  ///< what this choice adds to the size of the set
    Word choice = 0;         ///< the family's name for the choice, which a witness gives back
    Word ways = 1;           ///< how many like choices it stands for; at least 1
};

class Successors {
public:
    void add(const State& state, std::uint32_t size = 0, Word choice = 0, Word ways = 1) {
        list_.push_back({state, size, choice, ways});
    }
    std::span<const Successor> all() const { return list_; }
    void clear() { list_.clear(); }

private:
    std::vector<Successor> list_;
};

/// Adds every state that may follow one state. It is called from several threads at once.
using Step = std::function<void(const State&, Successors&)>;

class Family {
public:
    virtual ~Family() = default;

    /// Tells this family and its parameters from every other, since a checkpoint is found by it.
    virtual std::string name() const = 0;
    virtual Layout layout(Width width) const = 0;
    /// The stage outlives the step, which may so refer to it.
    virtual Step pass(const Stage& stage) const = 0;
    /// Whether a set is of the family, by the shared field once every vertex is passed.
    virtual bool accepts(Word /*shared*/) const { return true; }
    /// An estimate of the states after a stage, given that for before it. It chooses among orders
    /// and refuses work that is too large. The default counts every value of every field.
    virtual double states(const Stage& stage, double before) const;
    /// Only for a family that writes slots into its fields. The engine has moved the fields to the
    /// places of `stage`; the family now replaces each slot s that they name by `ahead[s]` or
    /// `behind[s]`.
    virtual void rename(State& /*state*/, const Stage& /*stage*/,
                        std::span<const std::uint32_t> /*ahead*/,
                        std::span<const std::uint32_t> /*behind*/) const {}
};

}  // namespace knightgraph::frontier
