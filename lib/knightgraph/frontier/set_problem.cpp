#include "knightgraph/frontier/set_problem.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/frontier/detail/orbits.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::frontier {
namespace {

CompactGraph double_cover(const CompactGraph& graph) {
    const auto vertices = static_cast<std::uint32_t>(graph.size());
    std::vector<std::pair<std::uint32_t, std::uint32_t>> edges;
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        for (const std::uint32_t next : graph.neighbours(vertex)) {
            edges.emplace_back(vertex, vertices + next);
        }
    }
    return CompactGraph(2 * vertices, edges);
}

Order with_twins_between(const Order& order) {
    Order doubled;
    for (const std::uint32_t vertex : order) {
        doubled.push_back(vertex);
        doubled.push_back(vertex + static_cast<std::uint32_t>(order.size()));
    }
    return doubled;
}

Permutation with_twins_after(Permutation symmetry) {
    const auto vertices = static_cast<std::uint32_t>(symmetry.size());
    for (std::uint32_t vertex = 0; vertex < vertices; ++vertex) {
        symmetry.push_back(symmetry[vertex] + vertices);
    }
    return symmetry;
}

}  // namespace

void SetProblem::require_size(std::int64_t vertices) {
    if (vertices > max_vertices) {
        throw LimitError(
            fmt::format("counting sets is limited to {} squares, not {}; choose a smaller board",
                        max_vertices, vertices));
    }
}

SetProblem::SetProblem(CompactGraph graph, SharedFamily family, std::vector<Order> candidates,
                       const std::vector<Permutation>& symmetries)
    : vertices_(graph.size()), group_size_(std::max<std::size_t>(symmetries.size(), 1)) {
    require_size(static_cast<std::int64_t>(vertices_));
    const std::size_t each =
        family->choice() == Choice::edges ? graph.largest_degree() : family->labels() - 1;
    greatest_size_ = static_cast<std::int64_t>(vertices_ * each);

    const SharedFamily split = family->on_double_cover(static_cast<std::uint32_t>(vertices_));
    if (split) {
        graph = double_cover(graph);
        family = split;
        std::ranges::transform(candidates, candidates.begin(), with_twins_between);
    }
    const auto shared = std::make_shared<const CompactGraph>(std::move(graph));
    parts_.push_back({shared, choose_order(*shared, *family, candidates), family});
    // The one identity that a group must have is that first part.
    bool has_identity = false;
    for (const Permutation& symmetry : symmetries) {
        if (std::ranges::is_sorted(symmetry) && !std::exchange(has_identity, true)) {
            continue;
        }
        const Permutation lifted = split ? with_twins_after(symmetry) : symmetry;
        if (auto part = fixed_sets(shared, family, candidates, lifted)) {
            parts_.push_back(std::move(*part));
        }
    }
}

bool SetProblem::is_possible(std::optional<std::int64_t> size) const {
    return !size || (*size >= 0 && *size <= greatest_size_);
}

Integer SetProblem::count(std::optional<std::int64_t> size, const Control& control) const {
    if (!is_possible(size)) {
        return 0;
    }
    Integer total = 0;
    for (const auto& [graph, order, family] : parts_) {
        total += size ? count_by_size(*graph, order, *family, *size, control).at(*size)
                      : frontier::count(*graph, order, *family, control);
    }
    return total / group_size_;
}

Cost SetProblem::cost(std::optional<std::int64_t> size, const Control& control) const {
    Cost total;
    if (is_possible(size)) {
        for (const auto& [graph, order, family] : parts_) {
            const Cost part = estimate(*graph, order, *family, size.value_or(0) + 1, control);
            total.steps += part.steps;
            total.bytes = std::max(total.bytes, part.bytes);
        }
    }
    return total;
}

std::optional<std::int64_t> SetProblem::optimum(Goal goal, const Control& control) const {
    const auto& [graph, order, family] = parts_.front();
    return frontier::optimum(*graph, order, *family, goal, control);
}

std::optional<std::vector<int>> SetProblem::best_labels(Goal goal, const Control& control) const {
    const auto& [graph, order, family] = parts_.front();
    const auto witness = find_optimum(*graph, order, *family, goal, control);
    if (!witness) {
        return std::nullopt;
    }
    return std::vector<int>(witness->choices.begin(), witness->choices.begin() + vertices_);
}

}  // namespace knightgraph::frontier
