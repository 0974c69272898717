// Counts Hamiltonian cycles and paths by a sweep that settles all the edges of one vertex at a
// time.
//
// The frontier is the unsettled vertices next to settled ones. All that the future needs to know of
// the edges chosen so far is, for each of these, whether it has none, two, or one, and then where
// the path that ends there has its other end. Choices that agree on that are merged and counted.
//
// A state is 128 bits: five for each of 25 slots, and above them how many of a path's two ends have
// been placed. Counts lie beside their states in an open-addressed table, in as many 64-bit words
// as the largest needs. Time is vertices x states; the states grow about fifteenfold with each row
// of a knight's board, and not at all with its length.
#include <fmt/format.h>

#include <bit>

#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/tour/count.hpp"
#include "knightgraph/tour/detail/adjacency.hpp"

namespace knightgraph::detail {
namespace {

__extension__ using State = unsigned __int128;
using Word = std::uint64_t;

// What a slot holds. `loose` has one edge, on a path whose other end is an end of the tour; from
// `first_mate` on, it has one edge, and the other end is in slot code - first_mate.
enum : unsigned { untouched, full, loose, first_mate };
constexpr unsigned slot_bits = 5;
constexpr unsigned ends_shift = slot_bits * max_tour_frontier;
constexpr State finished = ~State{0};

unsigned code_at(State state, unsigned slot) {
    return static_cast<unsigned>(state >> (slot_bits * slot)) & 31U;
}

State with_code(State state, unsigned slot, unsigned code) {
    return state ^ (State{code_at(state, slot) ^ code} << (slot_bits * slot));
}

// States and their counts. An entry is the state's two words and then the count, lowest word first;
// it is vacant while its first word is 0, which the stored form of a state never is.
class Tally {
public:
    std::size_t size() const { return size_; }
    std::size_t limbs() const { return stride_ - 2; }

    void reset(std::size_t expected, std::size_t limbs) {
        const std::size_t capacity = std::max<std::size_t>(16, expected + expected / 2);
        stride_ = limbs + 2;
        if (capacity * stride_ > words_.capacity()) {
            words_ = std::vector<Word>();
            require_memory(3.0 * sizeof(Word) * static_cast<double>(capacity * stride_),
                           "counting these tours");
        }
        words_.assign(capacity * stride_, 0);
        capacity_ = capacity;
        size_ = 0;
    }

    void prefetch(State state) const { __builtin_prefetch(&words_[home(state) * stride_], 1); }

    void add(State state, const Word* count, std::size_t count_limbs) {
        Word* sum = find(state) + 2;
        Word carry = 0;
        for (std::size_t i = 0; i < limbs(); ++i) {
            const State total = State{sum[i]} + (i < count_limbs ? count[i] : 0) + carry;
            sum[i] = static_cast<Word>(total);
            carry = static_cast<Word>(total >> 64);
        }
        if (carry != 0) {
            rebuild(capacity_ * 2 / 3, limbs() + 1);
            find(state)[stride_ - 1] = carry;
        }
        if (size_ * 5 > capacity_ * 4) {
            rebuild(size_ * 3 / 2, limbs());
        }
    }

    template <typename Visit>
    void for_each(const Visit& visit) const {
        for (std::size_t at = 0; at < words_.size(); at += stride_) {
            if (words_[at] != 0) {
                visit(((State{words_[at + 1]} << 64) | words_[at]) ^ disguise, &words_[at + 2]);
            }
        }
    }

private:
    // No slot holds the code 30, so a disguised state has a first word other than 0.
    static constexpr State disguise = 30;

    std::size_t home(State state) const {
        Word mixed =
            static_cast<Word>(state) * 0x9E3779B97F4A7C15U + static_cast<Word>(state >> 64);
        // The capacity is mixed in, or a table filled in the order of a larger one would clump.
        mixed = (mixed ^ (mixed >> 32) ^ capacity_) * 0xD6E8FEB86659FD93U;
        mixed = (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93U;
        return static_cast<std::size_t>((State{mixed} * capacity_) >> 64);
    }

    Word* find(State state) {
        const auto low = static_cast<Word>(state ^ disguise);
        const auto high = static_cast<Word>(state >> 64);
        for (std::size_t at = home(state);; at = at + 1 == capacity_ ? 0 : at + 1) {
            Word* entry = &words_[at * stride_];
            if (entry[0] == 0) {
                entry[0] = low;
                entry[1] = high;
                ++size_;
            }
            if (entry[0] == low && entry[1] == high) {
                return entry;
            }
        }
    }

    void rebuild(std::size_t expected, std::size_t new_limbs) {
        Tally larger;
        larger.reset(std::max(expected, size_), new_limbs);
        for_each([&](State state, const Word* count) {
            std::copy_n(count, limbs(), larger.find(state) + 2);
        });
        *this = std::move(larger);
    }

    std::vector<Word> words_;
    std::size_t stride_ = 3;
    std::size_t capacity_ = 0;
    std::size_t size_ = 0;
};

// The settling of one vertex.
struct Stage {
    struct Target {
        unsigned slot = 0;
        unsigned edges_left = 0;  // to vertices that are settled later
    };
    unsigned slot = 0;
    std::vector<Target> targets;
    // The frontier with every vertex full, or `finished` while some vertex has yet to enter it.
    State complete = finished;
};

class Frontier {
public:
    Frontier(const Adjacency& graph, Counted what)
        : graph_(graph),
          ends_(what == Counted::paths ? 2 : 0),
          slot_of_(graph.size(), waiting),
          edges_left_(graph.size()) {
        for (SquareIndex v = 0; v < graph.size(); ++v) {
            edges_left_[v] = static_cast<unsigned>(graph.neighbours(v).size());
        }
    }

    Integer count(const std::vector<SquareIndex>& order, const Control& control) {
        const Word one = 1;
        now_.reset(1, 1);
        now_.add(0, &one, 1);
        for (std::size_t done = 0; done < order.size() && now_.size() > 0; ++done) {
            control.report("counting tours", done, order.size());
            open_stage(order[done]);
            advance(control);
        }
        Integer total = 0;
        now_.for_each([&](State state, const Word* count) {
            if (state == finished) {
                mpz_import(total.backend().data(), now_.limbs(), -1, sizeof(Word), 0, 0, count);
            }
        });
        return total;
    }

private:
    static constexpr unsigned waiting = 100;
    static constexpr unsigned settled = 101;

    unsigned enter(SquareIndex v) {
        if (slot_of_[v] == waiting) {
            slot_of_[v] = static_cast<unsigned>(std::countr_one(occupied_));
            if (slot_of_[v] >= max_tour_frontier) {
                throw LimitError(
                    fmt::format("counting these tours needs a frontier of more than {} "
                                "squares; take a narrower board",
                                max_tour_frontier));
            }
            occupied_ |= 1U << slot_of_[v];
            ++entered_;
        }
        return slot_of_[v];
    }

    void open_stage(SquareIndex v) {
        stage_ = {enter(v), {}, finished};
        for (const SquareIndex w : graph_.neighbours(v)) {
            if (slot_of_[w] != settled) {
                stage_.targets.push_back({enter(w), --edges_left_[w]});
            }
        }
        if (entered_ == graph_.size()) {
            stage_.complete = State{ends_} << ends_shift;
            for (unsigned slot = 0; slot < max_tour_frontier; ++slot) {
                stage_.complete = with_code(stage_.complete, slot, (occupied_ >> slot) & full);
            }
        }
        occupied_ &= ~(1U << stage_.slot);
        slot_of_[v] = settled;
    }

    void advance(const Control& control) {
        next_.reset(now_.size() + now_.size() / 4, now_.limbs());
        std::size_t visited = 0;
        now_.for_each([&](State state, const Word* count) {
            count_ = count;
            if (state == finished) {
                emit(state);
            } else {
                choose_edges(state, 0);
            }
            if (++visited % 65536 == 0) {
                control.check();
            }
        });
        flush();
        std::swap(now_, next_);
    }

    // Gives the stage's vertex its remaining edges in every way, from target `first` on.
    void choose_edges(State state, std::size_t first) {
        const unsigned own = code_at(state, stage_.slot);
        if (own == full) {
            if (is_viable(state)) {
                emit(with_code(state, stage_.slot, untouched));
            }
            return;
        }
        const unsigned own_end = own == untouched ? first_mate + stage_.slot : own;
        const State left = with_code(state, stage_.slot, full);
        for (std::size_t i = first; i < stage_.targets.size(); ++i) {
            const unsigned slot = stage_.targets[i].slot;
            const unsigned code = code_at(state, slot);
            if (code != full) {
                join(with_code(left, slot, full), own_end,
                     code == untouched ? first_mate + slot : code, code == first_mate + stage_.slot,
                     i + 1);
            }
        }
        // Being an end of the tour counts as a last edge, to the outside.
        if (first <= stage_.targets.size() && (state >> ends_shift) < ends_) {
            join(left + (State{1} << ends_shift), own_end, loose, false, stage_.targets.size() + 1);
        }
    }

    // Records a path that now runs from `a` to `b`, each a mate's code or `loose`.
    void join(State state, unsigned a, unsigned b, bool closes_cycle, std::size_t next_target) {
        if (closes_cycle || (a == loose && b == loose)) {
            if (state == stage_.complete && closes_cycle == (ends_ == 0)) {
                emit(finished);
            }
            return;
        }
        if (a != loose) {
            state = with_code(state, a - first_mate, b);
        }
        if (b != loose) {
            state = with_code(state, b - first_mate, a);
        }
        choose_edges(state, next_target);
    }

    // Whether the targets can still get the edges that they lack.
    bool is_viable(State state) const {
        unsigned short_by = 0;
        for (const Stage::Target& target : stage_.targets) {
            if (target.edges_left < 2) {
                const unsigned code = code_at(state, target.slot);
                const unsigned lacks = code == untouched ? 2 : (code == full ? 0 : 1);
                short_by += lacks - std::min(lacks, target.edges_left);
            }
        }
        return short_by + (state >> ends_shift) <= ends_;
    }

    // Additions wait in a short queue while their entries are fetched from memory.
    void emit(State state) {
        next_.prefetch(state);
        queue_[queued_++] = {state, count_};
        if (queued_ == queue_.size()) {
            flush();
        }
    }

    void flush() {
        for (std::size_t i = 0; i < queued_; ++i) {
            next_.add(queue_[i].first, queue_[i].second, now_.limbs());
        }
        queued_ = 0;
    }

    const Adjacency& graph_;
    unsigned ends_;
    std::vector<unsigned> slot_of_;
    std::vector<unsigned> edges_left_;
    unsigned occupied_ = 0;
    SquareIndex entered_ = 0;
    Stage stage_;
    Tally now_;
    Tally next_;
    const Word* count_ = nullptr;  // of the state that is being extended
    std::array<std::pair<State, const Word*>, 32> queue_{};
    std::size_t queued_ = 0;
};

}  // namespace

Integer count_by_frontier(const Board& board, const Piece& piece, Counted what,
                          const Control& control) {
    const Adjacency graph(board, piece, control);
    if (graph.size() == 1) {
        return what == Counted::paths ? 1 : 0;
    }
    const bool by_columns = plan_sweep(board, piece).by_columns;
    std::vector<SquareIndex> order;
    for (std::int64_t i = 0; i < board.area(); ++i) {
        const Square square = by_columns ? Square{i / board.rows(), i % board.rows()}
                                         : Square{i % board.columns(), i / board.columns()};
        if (board.contains(square)) {
            order.push_back(static_cast<SquareIndex>(board.vertex(square)));
        }
    }
    return Frontier(graph, what).count(order, control) * (what == Counted::paths ? 2 : 1);
}

}  // namespace knightgraph::detail
