#include "knightgraph/distance/all_pairs.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <memory>
#include <string>
#include <utility>

#include "knightgraph/distance/detail/batches.hpp"
#include "knightgraph/distance/kernels.hpp"
#include "knightgraph/distance/tile_search.hpp"
#include "knightgraph/distance/zeroed_words.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

// A level's count for a word of 32 sources must fit 32 bits, and the pairs of a torus 64.
constexpr std::int64_t max_cells = 100'000'000;
constexpr std::int64_t max_torus_cells = 4'000'000'000;

bool is_one_orbit(const BoardShape& shape) { return shape.wrap == Wrap::torus && !shape.has_holes; }

/// One thread's scratch space, and its share of the pairs.
class BatchSearch {
public:
    BatchSearch(const CellGraph& graph, std::span<const WeightedSource> sources,
                std::span<std::int32_t> farthest)
        : graph_(graph),
          sources_(sources),
          farthest_(farthest),
          sets_(graph.cell_count() * width_),
          seen_(graph.cell_count(), 1),
          joined_(graph.cell_count()) {}

    const std::vector<std::uint64_t>& ordered() const { return ordered_; }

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
            std::vector<std::uint32_t>& active = active_[in_place ? level % 2 : 0];
            const std::size_t frontier_end = joined_count_;
            if (level == 1) {
                join_sources(batch, 1, active);
            }
            join_neighbours(std::exchange(expanded, frontier_end), frontier_end, active);
            active.resize(advance_sets({graph_.hops(), graph_.hops_stride(), graph_.degree(),
                                        before, after, full_.data(), counts.data(), gained.data()},
                                       active));
            std::swap(before, after);
            record(batch, level, counts, gained, gaining);
            gaining = gained;
        }
    }

private:
    using Set = std::array<std::uint32_t, max_set_words>;

    std::uint32_t cell_of(const WeightedSource& source) const {
        return graph_.cell({source.x, source.y});
    }
    std::span<const WeightedSource> sources_in(SourceWord word) const {
        return sources_.subspan(word.first, word.size);
    }

    void clear(const Batch& batch) {
        const auto cells = graph_.cells(batch.component);
        for (const std::uint32_t cell : cells) {
            seen_[cell] = 0;
        }
        clear_sets(sets_.data(), cells);
        if (!batch.component.is_bipartite) {
            if (spare_sets_.data() == nullptr) {
                spare_sets_ = ZeroedWords(graph_.cell_count() * width_);
            }
            clear_sets(spare_sets_.data(), cells);
        }
    }

    void clear_sets(std::uint32_t* sets, std::span<const std::uint32_t> cells) const {
        if (cells.size() > graph_.cell_count() / 8) {
            std::fill_n(sets, graph_.cell_count() * width_, 0);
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

    void join_sources(const Batch& batch, std::uint32_t colour,
                      std::vector<std::uint32_t>& active) {
        for (const SourceWord word : batch.words) {
            for (const WeightedSource& source : sources_in(word)) {
                if (source.colour == colour) {
                    seen_[cell_of(source)] = 1;
                    joined_[joined_count_++] = cell_of(source);
                    active.push_back(cell_of(source));
                }
            }
        }
    }

    /// Activates the unseen neighbours of the cells that joined from `begin` to `end`.
    void join_neighbours(std::size_t begin, std::size_t end, std::vector<std::uint32_t>& active) {
        const std::size_t degree = graph_.degree();
        const std::size_t stride = graph_.hops_stride();
        const std::int32_t* hops = graph_.hops();
        std::uint8_t* seen = seen_.data();
        std::uint32_t* const first = joined_.data() + joined_count_;
        std::uint32_t* next = first;
        for (const std::uint32_t cell : std::span(joined_).subspan(begin, end - begin)) {
#pragma GCC unroll 8
            for (const std::int32_t hop : std::span(hops + cell * stride, degree)) {
                const std::uint32_t other = cell + static_cast<std::uint32_t>(hop);
                if (seen[other] == 0) {
                    seen[other] = 1;
                    *next++ = other;
                }
            }
        }
        joined_count_ += static_cast<std::size_t>(next - first);
        active.insert(active.end(), first, next);
    }

    void record(const Batch& batch, std::size_t level, const Set& counts, const Set& gained,
                const Set& gained_before) {
        for (std::size_t word = 0; word < batch.words.size(); ++word) {
            const std::size_t first = batch.words[word].first;
            const std::size_t distance = level - sources_[first].colour;
            add_pairs(ordered_, distance, std::uint64_t{counts[word]} * sources_[first].weight);
            for (std::uint32_t done = gained_before[word] & ~gained[word]; done != 0;
                 done &= done - 1) {
                farthest_[first + static_cast<std::size_t>(std::countr_zero(done))] =
                    static_cast<std::int32_t>(distance - 1);
            }
        }
    }

    alignas(64) Set full_{};
    const CellGraph& graph_;
    std::size_t width_ = set_words();
    std::span<const WeightedSource> sources_;
    std::span<std::int32_t> farthest_;  // of each source
    ZeroedWords sets_;
    // Where neighbours can change in one level, levels alternate between the two arrays. A cell
    // that retires is stale in one of them, unseen: all its neighbours retire on the next level.
    ZeroedWords spare_sets_;
    std::vector<std::uint8_t> seen_;
    std::vector<std::uint32_t> joined_;  // in the order in which they are first reached
    std::size_t joined_count_ = 0;
    std::array<std::vector<std::uint32_t>, 2> active_;  // by colour
    std::vector<std::uint64_t> ordered_;
};

PairCounts torus_pairs(const Board& board, const Piece& piece, const Control& control) {
    const TileSearch search(board, piece, {0, 0}, std::nullopt, TileSearch::Keep::distances,
                            control);
    PairCounts counts;
    counts.ordered.resize(static_cast<std::size_t>(search.last_level()) + 1);
    std::vector<std::int32_t> buffer;
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        control.check();
        for (const std::int32_t distance : search.row(y, buffer)) {
            if (distance > 0) {
                counts.ordered[static_cast<std::size_t>(distance)] +=
                    static_cast<std::uint64_t>(board.size());
            }
        }
    }
    counts.farthest.setConstant(board.rows(), board.columns(),
                                static_cast<int>(search.last_level()));
    return counts;
}

PairCounts batched_pairs(const Board& board, const Piece& piece, const Control& control) {
    const CellGraph graph(board, piece, control);
    const Orbits orbits(board);
    const Batches work = make_batches(graph, orbits, set_words());
    std::vector<std::int32_t> farthest(work.sources.size());
    std::vector<std::unique_ptr<BatchSearch>> searches(worker_count(control));
    std::atomic<std::uint64_t> done = 0;
    parallel_for(work.batches.size(), control, [&](std::size_t index, unsigned worker) {
        if (!searches[worker]) {
            searches[worker] = std::make_unique<BatchSearch>(graph, work.sources, farthest);
        }
        searches[worker]->run(work.batches[index], control);
        control.report("searching from every square", ++done, work.batches.size());
    });

    PairCounts counts;
    for (const auto& search : searches) {
        if (search) {
            add_pairs(counts.ordered, search->ordered());
        }
    }
    counts.farthest.setConstant(board.rows(), board.columns(), -1);
    for (const CellGraph::Component& component : graph.components()) {
        if (component.size == 1) {
            const Square alone = graph.square(graph.cells(component).front());
            counts.farthest(alone.y, alone.x) = 0;
        }
    }
    for (std::size_t index = 0; index < farthest.size(); ++index) {
        orbits.fill(counts.farthest, {work.sources[index].x, work.sources[index].y},
                    farthest[index]);
    }
    return counts;
}

}  // namespace

double all_pairs_steps(const BoardShape& shape, const Piece& piece) {
    const double area = shape.rows * shape.columns;
    if (is_one_orbit(shape)) {
        return 3 * TileSearch::steps(shape.rows, shape.columns, piece);
    }
    double sources = area;
    if (!shape.has_holes) {
        // The sources of a cylinder lie in a line, which makes a batch as slow as several.
        sources = shape.wrap == Wrap::cylinder ? 16 * shape.rows
                                               : area / (shape.rows == shape.columns ? 8 : 4);
    }
    const auto moves = static_cast<double>(piece.moves().size());
    return area * moves * (3 + 5 * std::ceil(sources / 400)) + 5000;
}

double all_pairs_bytes(const BoardShape& shape, const Piece& piece, unsigned workers) {
    const double area = shape.rows * shape.columns;
    if (is_one_orbit(shape)) {
        return 4 * area + TileSearch::bytes(shape.rows, shape.columns, TileSearch::Keep::distances);
    }
    const double shared = 4 * static_cast<double>(piece.moves().size()) + 48;
    const double own = 2 * 4 * max_set_words + 12;
    return area * shared + CellGraph::most_cells(area) * own * workers;
}

PairCounts all_pairs(const Board& board, const Piece& piece, const Control& control) {
    const BoardShape shape{static_cast<double>(board.rows()), static_cast<double>(board.columns()),
                           board.wrap(), board.has_holes()};
    Control fitted = control;
    fitted.threads = worker_count(control);
    while (fitted.threads > 1 && all_pairs_bytes(shape, piece, fitted.threads) > memory_budget()) {
        --fitted.threads;
    }
    const std::string work = "a search from every square of " + board.name();
    require_memory(all_pairs_bytes(shape, piece, fitted.threads), work);
    require_time(all_pairs_steps(shape, piece), work);
    const std::int64_t limit = is_one_orbit(shape) ? max_torus_cells : max_cells;
    if (board.area() > limit) {
        throw LimitError(work + " is past the limit of " + std::to_string(limit) +
                         " squares; use a smaller board");
    }
    control.check();
    return is_one_orbit(shape) ? torus_pairs(board, piece, control)
                               : batched_pairs(board, piece, fitted);
}

}  // namespace knightgraph::detail
