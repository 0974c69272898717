#include "knightgraph/spectral/detail/blocks.hpp"

#include <algorithm>
#include <cstdlib>
#include <iterator>
#include <numeric>
#include <unordered_map>
#include <utility>

#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail::spectral {
namespace {

/// The row of a vertex's orbit and the vertex's sign in it, which is 0 if the sector forces the
/// orbit's entries to be 0.
struct Member {
    int row = -1;
    int sign = 0;
};

/// Lists the orbits in `block`, with their sizes as weights.
std::vector<Member> find_orbits(const PlacedGraph& graph, const Sector& sector, Block& block) {
    std::vector<Member> members(graph.size());
    std::vector<int> orbit;
    for (int vertex = 0; vertex < graph.size(); ++vertex) {
        if (members[vertex].row >= 0) {
            continue;
        }
        orbit.clear();
        bool vanishes = false;
        for (std::size_t index = 0; index < sector.elements.size(); ++index) {
            const int image = graph.image(sector.elements[index], vertex);
            if (members[image].row < 0) {
                members[image] = {static_cast<int>(block.vertices.size()), sector.signs[index]};
                orbit.push_back(image);
            }
            vanishes = vanishes || members[image].sign != sector.signs[index];
        }
        if (vanishes) {
            for (const int image : orbit) {
                members[image].sign = 0;
            }
        } else {
            block.vertices.push_back(vertex);
            block.weights.push_back(static_cast<int>(orbit.size()));
        }
    }
    return members;
}

/// Adds a row from its terms, which may come in any order, repeat a column, and cancel.
void append_row(Block& block, std::vector<Entry>& terms) {
    std::ranges::sort(terms, {}, &Entry::column);
    for (std::size_t next = 0; next < terms.size();) {
        Entry sum{terms[next].column, 0};
        for (; next < terms.size() && terms[next].column == sum.column; ++next) {
            sum.value += terms[next].value;
        }
        if (sum.value != 0) {
            block.matrix.items.push_back(sum);
            block.bandwidth = std::max(block.bandwidth, std::abs(sum.column - block.size()));
        }
    }
    block.matrix.end_row();
    terms.clear();
}

Block quotient(const PlacedGraph& graph, const Sector& sector, MatrixKind kind) {
    Block block;
    const std::vector<Member> members = find_orbits(graph, sector, block);
    const int edge = kind == MatrixKind::adjacency ? 1 : -1;
    std::vector<Entry> terms;
    for (const int vertex : block.vertices) {
        const int row = block.size();
        const int orbit = block.weights[row];
        const auto degree = graph.degree(vertex);
        for (const auto to : graph.neighbours(vertex)) {
            terms.push_back({members[to].row, edge * orbit * members[to].sign});
        }
        if (kind != MatrixKind::adjacency) {
            terms.push_back({row, orbit * degree});
        }
        if (kind == MatrixKind::normalized) {
            block.weights[row] *= std::max(degree, 1);
        }
        append_row(block, terms);
    }
    return block;
}

/// Cuts a quotient into its connected parts.
class Cutter {
public:
    Cutter(const PlacedGraph& graph, const Block& whole)
        : graph_(graph), whole_(whole), visit_(whole.size()), place_(whole.size()) {}

    bool is_taken(int row) const { return visit_[row] != 0; }

    Block part_with(int row) {
        const std::vector<int> order = narrow_order(row);
        Block part;
        number(order);
        std::vector<Entry> terms;
        for (const int old : order) {
            for (const Entry entry : whole_.matrix[old]) {
                terms.push_back({place_[entry.column], entry.value});
            }
            append_row(part, terms);
            part.weights.push_back(whole_.weights[old]);
            part.vertices.push_back(whole_.vertices[old]);
        }
        return part;
    }

private:
    /// Breadth-first order from a far row (Cuthill and McKee) suits any shape, but on most boards
    /// an order along a straight line is narrower.
    std::vector<int> narrow_order(int row) {
        std::vector<int> best = search_from(search_from(row).back());
        int least = bandwidth(best);
        for (const Square direction : {Square{0, 1}, Square{1, 0}, Square{1, 1}, Square{1, -1}}) {
            if (least <= 2) {
                break;
            }
            std::vector<int> order = sorted_along(best, direction);
            if (const int width = bandwidth(order); width < least) {
                least = width;
                best = std::move(order);
            }
        }
        return best;
    }

    std::vector<int> search_from(int row) {
        std::vector<int> order{row};
        visit_[row] = ++searches_;
        for (std::size_t head = 0; head < order.size(); ++head) {
            for (const Entry entry : whole_.matrix[order[head]]) {
                if (std::exchange(visit_[entry.column], searches_) != searches_) {
                    order.push_back(entry.column);
                }
            }
        }
        return order;
    }

    std::vector<int> sorted_along(std::vector<int> rows, Square direction) const {
        std::vector<std::pair<std::int64_t, int>> keys;
        keys.reserve(rows.size());
        for (const int row : rows) {
            const Square square = graph_.squares[whole_.vertices[row]];
            keys.emplace_back(direction.x * square.x + direction.y * square.y, row);
        }
        std::sort(keys.begin(), keys.end());
        std::ranges::transform(keys, rows.begin(), [](const auto& key) { return key.second; });
        return rows;
    }

    void number(std::span<const int> order) {
        for (std::size_t index = 0; index < order.size(); ++index) {
            place_[order[index]] = static_cast<int>(index);
        }
    }

    int bandwidth(std::span<const int> order) {
        number(order);
        int width = 0;
        for (const int row : order) {
            for (const Entry entry : whole_.matrix[row]) {
                width = std::max(width, place_[entry.column] - place_[row]);
            }
        }
        return width;
    }

    const PlacedGraph& graph_;
    const Block& whole_;
    std::vector<int> visit_;  // the last search that reached each row
    std::vector<int> place_;
    int searches_ = 0;
};

/// Signs s such that b(i,j) = factor s(i) s(j) a(i,j), for connected blocks of one size.
std::optional<std::vector<int>> signs_between(const Block& a, const Block& b, int factor) {
    std::vector<int> signs(a.size());
    std::vector<int> queue{0};
    signs[0] = 1;
    for (std::size_t head = 0; head < queue.size(); ++head) {
        const int row = queue[head];
        if (a.matrix[row].size() != b.matrix[row].size()) {
            return std::nullopt;
        }
        for (std::size_t index = 0; index < a.matrix[row].size(); ++index) {
            const Entry from = a.matrix[row][index];
            const Entry to = b.matrix[row][index];
            const int scaled = factor * signs[row] * from.value;
            if (signs[from.column] == 0) {
                signs[from.column] = scaled == to.value ? 1 : -1;
                queue.push_back(from.column);
            }
            if (from.column != to.column || scaled * signs[from.column] != to.value) {
                return std::nullopt;
            }
        }
    }
    return signs;
}

std::optional<Twin> twin_among(std::span<const Block> blocks, std::span<const std::size_t> earlier,
                               const Block& block) {
    for (const std::size_t index : earlier) {
        for (const int sign : {1, -1}) {
            if (blocks[index].weights == block.weights &&
                signs_between(blocks[index], block, sign)) {
                return Twin{index, sign};
            }
        }
    }
    return std::nullopt;
}

}  // namespace

std::vector<Block> split(const PlacedGraph& graph, std::span<const Sector> sectors, MatrixKind kind,
                         const Control& control) {
    std::vector<std::vector<Block>> parts(sectors.size());
    parallel_for(sectors.size(), control, [&](std::size_t sector, unsigned) {
        const Block whole = quotient(graph, sectors[sector], kind);
        Cutter cutter(graph, whole);
        for (int row = 0; row < whole.size(); ++row) {
            if (!cutter.is_taken(row)) {
                control.check();
                Block& part = parts[sector].emplace_back(cutter.part_with(row));
                part.sector = static_cast<int>(sector);
                part.copies = sectors[sector].partner ? 2 : 1;
            }
        }
    });
    std::vector<Block> blocks;
    for (std::vector<Block>& part : parts) {
        std::ranges::move(part, std::back_inserter(blocks));
        part = std::vector<Block>();
    }
    return blocks;
}

Block whole_block(const PlacedGraph& graph, MatrixKind kind) {
    return quotient(graph, {{Symmetry{}}, {1}}, kind);
}

std::optional<std::vector<int>> colouring(const Block& block) {
    return signs_between(block, block, -1);
}

std::vector<Twin> find_twins(std::span<const Block> blocks) {
    // Twins have the same pattern of entries on the same orbits, so their rows are in one order.
    std::unordered_map<int, std::vector<std::size_t>> by_first_vertex;
    std::vector<Twin> twins;
    twins.reserve(blocks.size());
    for (std::size_t index = 0; index < blocks.size(); ++index) {
        std::vector<std::size_t>& earlier = by_first_vertex[blocks[index].vertices.front()];
        twins.push_back(twin_among(blocks, earlier, blocks[index]).value_or(Twin{index, 1}));
        if (twins.back().original == index) {
            earlier.push_back(index);
        }
    }
    return twins;
}

std::vector<std::size_t> originals(std::span<const Twin> twins) {
    std::vector<std::size_t> indices;
    for (std::size_t index = 0; index < twins.size(); ++index) {
        if (twins[index].original == index) {
            indices.push_back(index);
        }
    }
    return indices;
}

std::vector<std::size_t> indices_below(std::size_t count) {
    std::vector<std::size_t> indices(count);
    std::iota(indices.begin(), indices.end(), std::size_t{0});
    return indices;
}

void for_blocks(std::span<const Block> blocks, std::vector<std::size_t> chosen,
                const Control& control, const std::function<void(std::size_t)>& body) {
    std::sort(chosen.begin(), chosen.end(), [&](std::size_t a, std::size_t b) {
        return std::pair(blocks[b].size(), a) < std::pair(blocks[a].size(), b);
    });
    std::size_t first = 0;
    if (chosen.size() > 1 && blocks[chosen[0]].size() > 3 * blocks[chosen[1]].size()) {
        body(chosen[first++]);
    }
    parallel_for(chosen.size() - first, control,
                 [&](std::size_t index, unsigned) { body(chosen[first + index]); });
}

}  // namespace knightgraph::detail::spectral
