#include "knightgraph/distance/all_pairs.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <functional>
#include <memory>
#include <string>
#include <utility>

#include "knightgraph/distance/detail/batches.hpp"
#include "knightgraph/distance/detail/kernels.hpp"
#include "knightgraph/distance/detail/zeroed_words.hpp"
#include "knightgraph/distance/field.hpp"
#include "knightgraph/graph/neighbours.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

// A level's count for a word of 32 sources must fit 32 bits, and the pairs of a torus 64.
constexpr std::int64_t max_cells = 100'000'000;
constexpr std::int64_t max_torus_cells = 4'000'000'000;

/// For each cell: its sets before and after a level, and its places in the lists.
constexpr double worker_bytes_per_cell = 2 * sizeof(std::uint32_t) * max_set_words + 12;
/// Its marks, its place in the order, its weight, its eccentricity and its share of the sources.
constexpr double shared_bytes_per_cell = 48;

bool is_one_orbit(const Board& board) { return board.repeats_y() && !board.has_holes(); }

/// Each arc is followed once to lay out the cells, and a few times for each batch of sources.
double batched_steps(double arcs, double sources) {
    constexpr double mean_batch = 400;
    return arcs * (3 + 5 * std::ceil(sources / mean_batch)) + 5000;
}

/// The kinds of square whose pairs are counted apart.
struct Kinds {
    std::size_t count = 1;
    std::vector<std::uint32_t> of_cell{};  ///< empty where there is one kind
};

/// One thread's scratch space, and its share of the pairs.
class BatchSearch {
public:
    BatchSearch(const CellLayout& layout, const Kinds& kinds,
                std::span<const WeightedSource> sources, std::span<std::int32_t> farthest)
        : layout_(layout),
          kinds_(kinds),
          sources_(sources),
          farthest_(farthest),
          sets_(layout.cell_count() * width_),
          seen_(layout.cell_count(), 1),
          joined_(layout.cell_count()),
          active_{CellLists(kinds.count), CellLists(kinds.count)},
          ordered_(kinds.count * kinds.count) {}

    const PairsByKind& ordered() const { return ordered_; }

    void run(const Batch& batch, const Control& control) {
        const bool in_place = batch.component.is_bipartite;
        clear(batch);
        seed(batch);
        std::uint32_t* before = sets_.data();
        std::uint32_t* after = in_place ? before : spare_sets_.data();
        alignas(64) Set counts{};
        alignas(64) Set gained{};
        Set gaining{};
        std::size_t expanded = 0;
        joined_count_ = 0;
        join_sources(batch, 0, active_[0]);
        // The last level gains nothing, which is what tells the last sources that they are done.
        for (std::size_t level = 1; level <= 2 || gaining != Set{}; ++level) {
            control.check();
            CellLists& active = active_[in_place ? level % 2 : 0];
            const std::size_t frontier_end = joined_count_;
            if (level == 1) {
                join_sources(batch, 1, active);
            }
            join_neighbours(std::exchange(expanded, frontier_end), frontier_end, active);
            Set gained_by_any{};
            for (std::size_t kind = 0; kind < kinds_.count; ++kind) {
                active[kind].resize(advance_sets({layout_.graph(), layout_.hops(), before, after,
                                                  full_.data(), counts.data(), gained.data()},
                                                 active[kind]));
                record_pairs(batch, level, kind, counts);
                std::ranges::transform(gained, gained_by_any, gained_by_any.begin(), std::bit_or());
            }
            std::swap(before, after);
            record_finished(batch, level, gained_by_any, gaining);
            gaining = gained_by_any;
        }
    }

private:
    using Set = std::array<std::uint32_t, max_set_words>;
    using CellLists = std::vector<std::vector<std::uint32_t>>;  // by kind

    std::uint32_t cell_of(const WeightedSource& source) const {
        return layout_.cell({source.x, source.y});
    }
    std::span<const WeightedSource> sources_in(SourceWord word) const {
        return sources_.subspan(word.first, word.size);
    }

    void clear(const Batch& batch) {
        const auto cells = layout_.cells(batch.component);
        for (const std::uint32_t cell : cells) {
            seen_[cell] = 0;
        }
        clear_sets(sets_.data(), cells);
        if (!batch.component.is_bipartite) {
            if (spare_sets_.data() == nullptr) {
                spare_sets_ = ZeroedWords(layout_.cell_count() * width_);
            }
            clear_sets(spare_sets_.data(), cells);
        }
    }

    void clear_sets(std::uint32_t* sets, std::span<const std::uint32_t> cells) const {
        if (cells.size() > layout_.cell_count() / 8) {
            std::fill_n(sets, layout_.cell_count() * width_, 0);
            return;
        }
        for (const std::uint32_t cell : cells) {
            std::fill_n(sets + cell * width_, width_, 0);
        }
    }

    void seed(const Batch& batch) {
        full_ = {};
        for (std::size_t word = 0; word < batch.words.size(); ++word) {
            std::uint32_t bit = 1;
            for (const WeightedSource& source : sources_in(batch.words[word])) {
                sets_.data()[cell_of(source) * width_ + word] = bit;
                full_[word] |= bit;
                bit <<= 1;
            }
        }
    }

    void join_sources(const Batch& batch, std::uint32_t colour, CellLists& active) {
        for (const SourceWord word : batch.words) {
            for (const WeightedSource& source : sources_in(word)) {
                if (source.colour == colour) {
                    seen_[cell_of(source)] = 1;
                    joined_[joined_count_++] = cell_of(source);
                    active[source.kind].push_back(cell_of(source));
                }
            }
        }
    }

    /// Activates the unseen neighbours of the cells that joined from `begin` to `end`.
    void join_neighbours(std::size_t begin, std::size_t end, CellLists& active) {
        std::uint8_t* seen = seen_.data();
        std::uint32_t* const first = joined_.data() + joined_count_;
        std::uint32_t* next = first;
        for (const std::uint32_t cell : std::span(joined_).subspan(begin, end - begin)) {
            layout_.for_each_near(cell, [&](std::uint32_t other) {
                if (seen[other] == 0) {
                    seen[other] = 1;
                    *next++ = other;
                }
            });
        }
        joined_count_ += static_cast<std::size_t>(next - first);
        if (kinds_.of_cell.empty()) {
            active[0].insert(active[0].end(), first, next);
            return;
        }
        for (const std::uint32_t cell : std::span(first, next)) {
            active[kinds_.of_cell[cell]].push_back(cell);
        }
    }

    void record_pairs(const Batch& batch, std::size_t level, std::size_t kind, const Set& counts) {
        for (std::size_t word = 0; word < batch.words.size(); ++word) {
            const WeightedSource& source = sources_[batch.words[word].first];
            add_pairs(ordered_[source.kind * kinds_.count + kind], level - source.colour,
                      std::uint64_t{counts[word]} * source.weight);
        }
    }

    void record_finished(const Batch& batch, std::size_t level, const Set& gained,
                         const Set& gained_before) {
        for (std::size_t word = 0; word < batch.words.size(); ++word) {
            const std::size_t first = batch.words[word].first;
            const std::size_t distance = level - sources_[first].colour;
            for (std::uint32_t done = gained_before[word] & ~gained[word]; done != 0;
                 done &= done - 1) {
                farthest_[first + static_cast<std::size_t>(std::countr_zero(done))] =
                    static_cast<std::int32_t>(distance - 1);
            }
        }
    }

    alignas(64) Set full_{};
    const CellLayout& layout_;
    std::size_t width_ = set_words();
    const Kinds& kinds_;
    std::span<const WeightedSource> sources_;
    std::span<std::int32_t> farthest_;  // of each source
    ZeroedWords sets_;
    // Where neighbours can change in one level, levels alternate between the two arrays. A cell
    // that retires is stale in one of them, unseen: all its neighbours retire on the next level.
    ZeroedWords spare_sets_;
    std::vector<std::uint8_t> seen_;
    std::vector<std::uint32_t> joined_;  // in the order in which they are first reached
    std::size_t joined_count_ = 0;
    std::array<CellLists, 2> active_;  // by colour
    PairsByKind ordered_;
};

PairCounts torus_pairs(const Board& board, const Piece& piece, const Control& control) {
    const DistanceField field(board, piece, {0, 0}, control);
    PairCounts counts;
    std::vector<std::int32_t> buffer;
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        control.check();
        for (const std::int32_t distance : field.row(y, buffer)) {
            if (distance > 0) {
                add_pairs(counts.ordered, static_cast<std::size_t>(distance),
                          static_cast<std::uint64_t>(board.size()));
            }
        }
    }
    counts.farthest.setConstant(board.rows(), board.columns(),
                                std::max(static_cast<int>(counts.ordered.size()) - 1, 0));
    return counts;
}

PairCounts batched_pairs(const CellLayout& layout, const SquareClasses& orbits, const Kinds& kinds,
                         const Control& control) {
    const Batches work = make_batches(layout, orbits, kinds.of_cell, set_words());
    std::vector<std::int32_t> farthest(work.sources.size());
    std::vector<std::unique_ptr<BatchSearch>> searches(worker_count(control));
    std::atomic<std::uint64_t> done = 0;
    parallel_for(work.batches.size(), control, [&](std::size_t index, unsigned worker) {
        if (!searches[worker]) {
            searches[worker] = std::make_unique<BatchSearch>(layout, kinds, work.sources, farthest);
        }
        searches[worker]->run(work.batches[index], control);
        control.report("searching from every square", ++done, work.batches.size());
    });

    PairCounts counts;
    counts.by_kind.resize(kinds.count * kinds.count);
    for (const auto& search : searches) {
        for (std::size_t pair = 0; search && pair < counts.by_kind.size(); ++pair) {
            add_pairs(counts.by_kind[pair], search->ordered()[pair]);
            add_pairs(counts.ordered, search->ordered()[pair]);
        }
    }
    counts.farthest.setConstant(layout.board().rows(), layout.board().columns(), -1);
    for (const CellLayout::Component& component : layout.components()) {
        if (component.size == 1) {
            const Square alone = layout.square(layout.cells(component).front());
            counts.farthest(alone.y, alone.x) = 0;
        }
    }
    for (std::size_t index = 0; index < farthest.size(); ++index) {
        orbits.for_each_like({work.sources[index].x, work.sources[index].y}, [&](Square like) {
            counts.farthest(like.y, like.x) = farthest[index];
        });
    }
    return counts;
}

/// The control with as many threads as fit in memory. Throws LimitError if the work is too large.
Control admitted(Control control, const std::function<Cost(unsigned workers)>& cost,
                 std::int64_t cells, std::int64_t limit, const std::string& name) {
    control.threads = worker_count(control);
    while (control.threads > 1 && cost(control.threads).bytes > memory_budget()) {
        --control.threads;
    }
    const std::string work = "a search from every square of " + name;
    const Cost needed = cost(control.threads);
    require_memory(needed.bytes, work);
    require_time(needed.steps, work);
    if (cells > limit) {
        throw LimitError(work + " is past the limit of " + std::to_string(limit) +
                         " squares; use a smaller board");
    }
    control.check();
    return control;
}

Control admitted(const Board& board, const Piece& piece, const Control& control) {
    return admitted(
        control, [&](unsigned workers) { return all_pairs_cost(board, piece, workers); },
        board.area(), is_one_orbit(board) ? max_torus_cells : max_cells, board.name());
}

}  // namespace

Cost all_pairs_cost(const Board& board, const Piece& piece, unsigned workers) {
    const auto area = static_cast<double>(board.area());
    if (is_one_orbit(board)) {
        const Cost one = DistanceField::cost(board, piece, Method::search);
        return {3 * one.steps, one.bytes + area * sizeof(int)};
    }
    // The sources of a cylinder lie in a line, which makes a batch as slow as several.
    const double sources =
        board.repeats_x() && !board.has_holes()
            ? 16 * static_cast<double>(board.rows())
            : SquareClasses(board, piece, SquareClasses::any_depth).class_count();
    return {batched_steps(area * most_moves(board, piece), sources),
            area * shared_bytes_per_cell + CompactGraph::bytes(board, piece) +
                CellLayout::most_cells(area) * worker_bytes_per_cell * workers};
}

PairCounts all_pairs(const Board& board, const Piece& piece, const Control& control) {
    const Control fitted = admitted(board, piece, control);
    return is_one_orbit(board)
               ? torus_pairs(board, piece, control)
               : batched_pairs(CellLayout(board, piece, control),
                               SquareClasses(board, piece, SquareClasses::any_depth), {}, fitted);
}

PairsByKind pairs_by_kind(const Board& board, const Piece& piece,
                          std::span<const std::uint32_t> kind_of_vertex, std::size_t kinds,
                          const Control& control) {
    if (is_one_orbit(board)) {
        PairsByKind pairs(kinds * kinds);
        pairs[kind_of_vertex[0] * (kinds + 1)] = all_pairs(board, piece, control).ordered;
        return pairs;
    }
    const Control fitted = admitted(board, piece, control);
    const CellLayout layout(board, piece, control);
    Kinds sorted{kinds, std::vector<std::uint32_t>(layout.cell_count())};
    for (std::int64_t vertex = 0; vertex < board.size(); ++vertex) {
        sorted.of_cell[layout.cell(board.square(vertex))] = kind_of_vertex[vertex];
    }
    const SquareClasses orbits(board, piece, SquareClasses::any_depth);
    return batched_pairs(layout, orbits, sorted, fitted).by_kind;
}

PairCounts all_pairs(const CompactGraph& graph, const Control& control) {
    if (graph.size() == 0) {
        return {};
    }
    const auto cost = [&](unsigned workers) {
        return Cost{batched_steps(static_cast<double>(graph.arcs()), graph.size()),
                    graph.size() * (shared_bytes_per_cell + worker_bytes_per_cell * workers)};
    };
    const Control fitted = admitted(control, cost, graph.size(), max_cells, "this graph");
    const CellLayout layout(graph, control);
    return batched_pairs(layout, SquareClasses(layout.board()), {}, fitted);
}

}  // namespace knightgraph::detail
