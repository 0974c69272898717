#include "knightgraph/invariant/detail/domination_search.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <random>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

constexpr std::int32_t piece_cost = 1 << 14;
// The subgradient steps taken before the search, and at each of its nodes.
constexpr int root_rounds = 100;
constexpr int node_rounds = 12;

// Covering is mutual, so these are also the places that cover the vertex.
std::vector<Vertex> covered_from(const CompactGraph& graph, Vertex vertex, Domination kind) {
    std::vector<Vertex> covered(graph.neighbours(vertex).begin(), graph.neighbours(vertex).end());
    if (kind == Domination::plain || kind == Domination::independent) {
        covered.push_back(vertex);
    }
    return covered;
}

}  // namespace

std::vector<CoverTask> cover_tasks(const CompactGraph& graph, Domination kind) {
    std::vector<CoverTask> tasks;
    std::vector<bool> is_square(graph.size());
    std::vector<bool> is_place(graph.size());
    const auto add_new = [&](Vertex from, std::vector<bool>& met, std::vector<Vertex>& list) {
        for (const Vertex vertex : covered_from(graph, from, kind)) {
            if (!met[vertex]) {
                met[vertex] = true;
                list.push_back(vertex);
            }
        }
    };
    for (Vertex first = 0; first < graph.size(); ++first) {
        if (is_square[first]) {
            continue;
        }
        is_square[first] = true;
        CoverTask task{{first}, {}};
        for (std::size_t square = 0, place = 0; square < task.squares.size(); ++square) {
            add_new(task.squares[square], is_place, task.places);
            for (; place < task.places.size(); ++place) {
                add_new(task.places[place], is_square, task.squares);
            }
        }
        std::ranges::sort(task.squares);
        std::ranges::sort(task.places);
        tasks.push_back(std::move(task));
    }
    return tasks;
}

void CoverSearch::require_size(const CoverTask& task) {
    if (const auto size = std::max(task.squares.size(), task.places.size()); size > max_squares) {
        throw LimitError(fmt::format(
            "the search for a dominating set is limited to components of {} squares, and this "
            "graph has one of {}; choose a smaller or narrower board",
            max_squares, size));
    }
}

CoverSearch::CoverSearch(const CompactGraph& graph, const CoverTask& task, Domination kind,
                         const Control& control)
    : kind_(kind),
      control_(control),
      places_(task.places),
      covered_by_(places_.size()),
      covered_sets_(places_.size()),
      covering_(task.squares.size()) {
    require_size(task);
    for (std::size_t place = 0; place < places_.size(); ++place) {
        for (const Vertex vertex : covered_from(graph, places_[place], kind)) {
            const auto square = static_cast<std::uint8_t>(
                std::ranges::lower_bound(task.squares, vertex) - task.squares.begin());
            covered_by_[place].push_back(square);
            covered_sets_[place].set(square);
            covering_[square].set(place);
        }
        root_.allowed.set(place);
    }
    root_.uncovered = ~Set() >> (max_squares - task.squares.size());
}

std::vector<Vertex> CoverSearch::smallest_cover() {
    for (std::int32_t pieces = 1;; ++pieces) {
        control_.report("pieces tried for domination", pieces, 0);
        if (Bound bound;
            improve_prices(root_, bound, pieces, root_rounds) && search(root_, pieces)) {
            return chosen_;
        }
    }
}

void CoverSearch::list_covers(std::int32_t pieces,
                              std::function<void(const std::vector<Vertex>&)> visit) {
    visit_ = std::move(visit);
    if (Bound bound; improve_prices(root_, bound, pieces, root_rounds)) {
        search(root_, pieces);
    }
}

// Knuth's estimate. Each branch is drawn two thirds as often as the one before, whose piece it may
// not use.
double CoverSearch::listing_steps(std::int32_t pieces) {
    constexpr int probes = 64;
    constexpr double steps_per_place = 100;
    std::mt19937_64 random(1);
    double nodes = 1;
    Bound bound;
    const bool is_possible = improve_prices(root_, bound, pieces, root_rounds);
    for (int probe = 0; is_possible && probe < probes; ++probe) {
        Node node = root_;
        double like_nodes = 1.0 / probes;
        for (std::int32_t left = pieces; left > 0; --left) {
            const List ways = branches(node, left);
            if (ways.empty()) {
                break;
            }
            nodes += like_nodes * static_cast<double>(ways.size());
            std::vector<double> shares(ways.size());
            for (std::size_t way = 0; way < ways.size(); ++way) {
                shares[way] = std::pow(2.0 / 3, way);
            }
            std::discrete_distribution<std::size_t> draw(shares.begin(), shares.end());
            const std::size_t drawn = draw(random);
            like_nodes /= draw.probabilities()[drawn];
            for (std::size_t way = 0; way <= drawn; ++way) {
                node.allowed.reset(ways[way]);
            }
            node = with_piece(node, ways[drawn]);
        }
    }
    return nodes * steps_per_place * static_cast<double>(places_.size());
}

// True once a cover is found, unless covers are being listed.
bool CoverSearch::search(Node node, std::int32_t pieces) {
    if ((!visit_ || pieces == 0) && is_cover(node)) {
        if (visit_) {
            visit_(chosen_);
        }
        return !visit_;
    }
    if (++nodes_ % 0x400 == 0) {
        control_.check();
    }
    for (const std::size_t place : branches(node, pieces)) {
        node.allowed.reset(place);  // for this branch, and for those that follow it
        chosen_.push_back(places_[place]);
        if (search(with_piece(node, place), pieces - 1)) {
            return true;
        }
        chosen_.pop_back();
    }
    return false;
}

bool CoverSearch::is_cover(const Node& node) const {
    return node.uncovered.none() &&
           (kind_ != Domination::connected || borders(node.chosen).size() == 1);
}

// The places of which every cover below the node has one, the most promising first. It also
// forbids the places that the bound shows to be in no cover.
CoverSearch::List CoverSearch::branches(Node& node, std::int32_t pieces) const {
    Bound bound;
    if (pieces == 0 || !improve_prices(node, bound, pieces, node_rounds)) {
        return {};
    }
    for (std::size_t place = 0; place < places_.size(); ++place) {
        if (node.allowed[place] && bound.losses[place] > pieces * piece_cost - bound.value) {
            node.allowed.reset(place);
        }
    }
    Set fewest = node.allowed;
    std::pair<std::size_t, std::int32_t> least{max_squares + 1, 0};
    const auto consider = [&](const Set& ways, std::int32_t price) {
        if (const std::pair rank((ways & node.allowed).count(), -price); rank < least) {
            least = rank;
            fewest = ways & node.allowed;
        }
    };
    for (std::size_t square = 0; square < covering_.size(); ++square) {
        if (node.uncovered[square]) {
            consider(covering_[square], node.prices[square]);
        }
    }
    if (kind_ == Domination::connected) {
        for (const Set& border : borders(node.chosen)) {
            consider(border, 0);
        }
    }
    List ways;
    for (std::size_t place = 0; place < places_.size(); ++place) {
        if (fewest[place]) {
            ways.push_back(static_cast<std::uint8_t>(place));
        }
    }
    std::ranges::sort(ways, {},
                      [&](std::uint8_t way) { return std::pair(bound.losses[way], way); });
    return ways;
}

// Unless a set is total, squares and places have the same numbers.
CoverSearch::Node CoverSearch::with_piece(Node node, std::size_t place) const {
    node.chosen.set(place);
    node.uncovered &= ~covered_sets_[place];
    if (kind_ == Domination::independent) {
        node.allowed &= node.uncovered;
    }
    for (const std::size_t square : covered_by_[place]) {
        node.prices[square] = 0;
    }
    return node;
}

// For each connected group of the chosen places, the neighbours of its members.
std::vector<CoverSearch::Set> CoverSearch::borders(const Set& chosen) const {
    std::vector<Set> found;
    for (std::size_t place = 0; place < places_.size(); ++place) {
        if (chosen[place]) {
            Set joined = covered_sets_[place];
            std::erase_if(found, [&](const Set& border) {
                joined |= border[place] ? border : Set();
                return border[place];
            });
            found.push_back(joined);
        }
    }
    return found;
}

// False once the prices show that so many pieces are too few. The node keeps the best prices.
bool CoverSearch::improve_prices(Node& node, Bound& best, std::int32_t pieces, int rounds) const {
    Node trial = node;
    Bound bound;
    Amounts shortfalls{};
    best.value = INT32_MIN;
    std::int64_t caution = 1;
    for (int round = 0; round < rounds; ++round) {
        evaluate(trial, bound, shortfalls);
        if (bound.value > best.value) {
            node.prices = trial.prices;
            best.value = bound.value;
            std::copy_n(bound.losses.begin(), places_.size(), best.losses.begin());
        } else {
            ++caution;
        }
        // A step aims a quarter of a piece past the bound that would end the branch, and is the
        // shorter the more steps have failed.
        const std::int64_t gap = pieces * piece_cost + piece_cost / 4 - bound.value;
        if (best.value > pieces * piece_cost ||
            !move_prices(trial, shortfalls, 4 * gap / (3 + caution))) {
            break;
        }
    }
    return best.value <= pieces * piece_cost;
}

// A square's shortfall is 1 less the places that cover it at a profit.
void CoverSearch::evaluate(const Node& node, Bound& bound, Amounts& shortfalls) const {
    std::int32_t value = 0;
    for (std::size_t square = 0; square < covering_.size(); ++square) {
        value += node.prices[square];
        shortfalls[square] = 1;
    }
    for (std::size_t place = 0; place < places_.size(); ++place) {
        std::int32_t loss = piece_cost;
        if (node.allowed[place]) {
            for (const std::size_t square : covered_by_[place]) {
                loss -= node.prices[square];
            }
        }
        bound.losses[place] = loss;
        if (loss < 0) {
            value += loss;
            for (const std::size_t square : covered_by_[place]) {
                --shortfalls[square];
            }
        }
    }
    bound.value = value;
}

// Prices stay between 0 and the cost of a piece, which keeps every sum within 32 bits.
bool CoverSearch::move_prices(Node& node, Amounts& shortfalls, std::int64_t gain) const {
    std::int64_t norm = 0;
    for (std::size_t square = 0; square < covering_.size(); ++square) {
        if (!node.uncovered[square] || (node.prices[square] == 0 && shortfalls[square] < 0)) {
            shortfalls[square] = 0;
        }
        norm += shortfalls[square] * shortfalls[square];
    }
    if (norm == 0) {
        return false;
    }
    const auto step = static_cast<std::int32_t>(std::min<std::int64_t>(gain / norm, piece_cost));
    for (std::size_t square = 0; square < covering_.size(); ++square) {
        node.prices[square] = static_cast<std::int16_t>(
            std::clamp(node.prices[square] + step * shortfalls[square], 0, piece_cost));
    }
    return true;
}

}  // namespace knightgraph::detail
