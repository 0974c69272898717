// Backtracking over the labels of an Enumeration's items.
#include "knightgraph/invariant/enumeration.hpp"

#include <algorithm>
#include <boost/range/iterator_range.hpp>
#include <cmath>
#include <map>
#include <random>
#include <utility>

#include "knightgraph/invariant/counts.hpp"

namespace knightgraph::detail {
namespace {

bool may_begin_with(const Enumeration& of, const Enumeration::Labels& labels, std::size_t item) {
    return !of.may_begin || (!of.holds && labels[item] == 0) || of.may_begin(labels, item);
}

bool counts_every_item(const Enumeration& of) {
    return std::ranges::all_of(of.items, &Enumeration::Item::is_counted);
}

class Backtracker {
public:
    /// Returns whether to go on.
    using Visit = std::function<bool(const Enumeration::Labels&, std::int64_t size)>;

    Backtracker(const Enumeration& of, Enumeration::Size size, const Control& control, Visit visit)
        : of_(of),
          size_(size),
          ends_when_full_(counts_every_item(of)),
          control_(control),
          visit_(std::move(visit)),
          labels_(of.items.size()) {}

    void run() {
        if (of_.labels > 0) {
            extend(0, 0);
        }
    }

private:
    // Chooses the next item, from `first` on, whose label is not 0.
    bool extend(std::size_t first, std::int64_t size) {
        for (std::size_t item = first; item < labels_.size() && !(size == size_ && ends_when_full_);
             ++item) {
            for (int label = 1; label < of_.labels; ++label) {
                if (++tries_ % 0x10000 == 0) {
                    control_.check();
                }
                labels_[item] = label;
                const std::int64_t grown = size + (of_.items[item].is_counted ? label : 0);
                if (grown <= size_.value_or(grown) && may_begin_with(of_, labels_, item) &&
                    !extend(item + 1, grown)) {
                    return false;
                }
            }
            labels_[item] = 0;
            if (!may_begin_with(of_, labels_, item)) {
                return true;
            }
        }
        const bool counts = size == size_.value_or(size) && (!of_.holds || of_.holds(labels_));
        return !counts || visit_(labels_, size);
    }

    const Enumeration& of_;
    Enumeration::Size size_;
    bool ends_when_full_;
    const Control& control_;
    Visit visit_;
    Enumeration::Labels labels_;
    std::uint64_t tries_ = 0;
};

/// For each permutation of the vertices, the image of each item.
std::vector<std::vector<std::size_t>> images_of_items(const Enumeration& of,
                                                      const Enumeration::Group& group) {
    std::map<std::pair<Vertex, Vertex>, std::size_t> items;
    for (std::size_t item = 0; item < of.items.size() && !group.empty(); ++item) {
        items[{of.items[item].from, of.items[item].to}] = item;
        if (!of.is_directed) {
            items[{of.items[item].to, of.items[item].from}] = item;
        }
    }
    std::vector<std::vector<std::size_t>> images(group.size());
    for (std::size_t i = 0; i < group.size(); ++i) {
        for (const Enumeration::Item& item : of.items) {
            images[i].push_back(items.at({group[i][item.from], group[i][item.to]}));
        }
    }
    return images;
}

struct TreeSize {
    double nodes = 0;
    double leaves = 0;
};

// Knuth's estimate. A 0 mostly leaves far more open than another label, so the probes favour it in
// several degrees. A tree past `hopeless` nodes needs no closer one.
TreeSize probe_tree(const Enumeration& of) {
    constexpr int probes = 24;
    constexpr double hopeless = 1e30;
    constexpr std::int64_t most_labels_tried = 64;  // any others are taken to be allowed
    std::mt19937_64 random(1);
    TreeSize tree;
    for (int probe = 0; probe < probes; ++probe) {
        Enumeration::Labels labels(of.items.size());
        const int more_zeros = (1 << probe % 4) - 1;
        double like_nodes = 1.0 / probes;
        for (std::size_t item = 0; item < labels.size() && like_nodes > 0; ++item) {
            tree.nodes += like_nodes * static_cast<double>(of.labels);
            if (tree.nodes > hopeless) {
                return {hopeless, hopeless};
            }
            std::vector<int> allowed;
            for (int label = 0; label < std::min(of.labels, most_labels_tried); ++label) {
                labels[item] = label;
                if (may_begin_with(of, labels, item)) {
                    allowed.push_back(label);
                }
            }
            const auto untried = std::max<std::int64_t>(of.labels - most_labels_tried, 0);
            if (!allowed.empty() && allowed[0] == 0) {
                allowed.insert(allowed.end(), more_zeros, 0);
            }
            labels[item] = allowed.empty() ? 0 : allowed[random() % allowed.size()];
            like_nodes *= static_cast<double>(std::ssize(allowed) + untried) /
                          (labels[item] == 0 ? 1.0 + more_zeros : 1.0);
        }
        tree.leaves += like_nodes;
    }
    return tree;
}

/// For each component, the closed neighbourhood of each of its vertices.
std::vector<std::vector<std::vector<std::size_t>>> closed_neighbourhoods(const Graph& graph) {
    const Components parts = components(graph);
    std::vector<std::vector<std::vector<std::size_t>>> lists(parts.count);
    std::vector<std::size_t> places;
    for (const std::size_t part : parts.labels) {
        places.push_back(lists[part].size());
        lists[part].push_back({places.back()});
    }
    for (Vertex vertex = 0; vertex < places.size(); ++vertex) {
        for (const Vertex next : boost::make_iterator_range(adjacent_vertices(vertex, graph))) {
            lists[parts.labels[vertex]][places[vertex]].push_back(places[next]);
        }
    }
    return lists;
}

class PlainCover {
public:
    PlainCover(const std::vector<std::vector<std::size_t>>& lists, const Control& control)
        : lists_(lists), control_(control), coverers_(lists.size()), uncovered_(lists.size()) {
        for (const auto& list : lists) {
            most_covered_ = std::max(most_covered_, list.size());
        }
    }

    // Some piece must cover the first uncovered square: try each.
    bool can_cover(std::size_t pieces) {
        if (uncovered_ == 0 || uncovered_ > pieces * most_covered_) {
            return uncovered_ == 0;
        }
        control_.check();
        const auto first = std::ranges::find(coverers_, 0) - coverers_.begin();
        return std::ranges::any_of(lists_[first], [&](std::size_t place) {
            for (const std::size_t square : lists_[place]) {
                uncovered_ -= coverers_[square]++ == 0 ? 1 : 0;
            }
            const bool can = can_cover(pieces - 1);
            for (const std::size_t square : lists_[place]) {
                uncovered_ += --coverers_[square] == 0 ? 1 : 0;
            }
            return can;
        });
    }

private:
    const std::vector<std::vector<std::size_t>>& lists_;
    const Control& control_;
    std::vector<int> coverers_;
    std::size_t uncovered_;
    std::size_t most_covered_ = 0;
};

constexpr double steps_per_node = 30;

Cost cost_of_tree(const Enumeration& of, const TreeSize& tree) {
    const auto length = static_cast<double>(of.items.size());
    const double leaf_steps = of.holds ? steps_per_node * length : steps_per_node;
    return {steps_per_node * (length + tree.nodes) + leaf_steps * tree.leaves, 100 * length};
}

}  // namespace

Integer Enumeration::count(Size size, const Group& group, const Control& control) const {
    const auto images = images_of_items(*this, group);
    std::uint64_t total = 0;
    Backtracker(*this, size, control, [&](const Labels& held, std::int64_t /*size*/) {
        const auto is_no_earlier = [&](const std::vector<std::size_t>& image) {
            const auto label_at = [&](std::size_t item) { return held[item]; };
            return !std::ranges::lexicographical_compare(image, held, {}, label_at);
        };
        total += std::ranges::all_of(images, is_no_earlier) ? 1 : 0;
        return true;
    }).run();
    return total;
}

Enumeration::Size Enumeration::optimum(bool greatest, const Control& control) const {
    Size best;
    Backtracker(*this, {}, control, [&](const Labels& /*held*/, std::int64_t size) {
        best = greatest ? std::max(size, best.value_or(size)) : std::min(size, best.value_or(size));
        return true;
    }).run();
    return best;
}

Cost Enumeration::cost(Size size) const {
    const Cost probed = cost_of_tree(*this, probe_tree(*this));
    const Cost bound = size ? cost_at_most(*size) : probed;
    return bound.steps < probed.steps ? bound : probed;
}

// No more labellings are tried than have at most so many labels that are not 0.
Cost Enumeration::cost_at_most(std::int64_t size) const {
    const auto length = static_cast<double>(items.size());
    const std::int64_t most = counts_every_item(*this) ? size : INT64_MAX;
    double tried = 1;
    double of_size = 1;
    for (std::int64_t held = 0; held < std::min(most, std::ssize(items)); ++held) {
        const auto taken = static_cast<double>(held);
        of_size *= static_cast<double>(std::max<std::int64_t>(labels - 1, 0)) * (length - taken) /
                   (taken + 1);
        tried += of_size;
    }
    return cost_of_tree(*this, {tried, tried});
}

std::int64_t chromatic_number_plainly(const Graph& graph, const Control& control) {
    for (std::int64_t colours = 1;; ++colours) {
        bool exists = false;
        const Enumeration colourings = listed::colourings(graph, colours);
        Backtracker(colourings, {}, control, [&](const Enumeration::Labels&, std::int64_t) {
            exists = true;
            return false;
        }).run();
        if (exists) {
            return colours;
        }
    }
}

// The search ends at the first colouring. The square root of the tree is a guess at where that is.
Cost plain_chromatic_cost(const Graph& graph) {
    Cost cost;
    for (std::int64_t colours = 1;; ++colours) {
        const TreeSize tree = probe_tree(listed::colourings(graph, colours));
        const double to_first = tree.leaves > 0 ? std::sqrt(tree.nodes) : tree.nodes;
        cost.steps += steps_per_node * to_first;
        if (tree.leaves > 0) {
            return cost;
        }
    }
}

std::int64_t domination_number_plainly(const Graph& graph, const Control& control) {
    std::int64_t total = 0;
    for (const auto& lists : closed_neighbourhoods(graph)) {
        PlainCover cover(lists, control);
        std::size_t pieces = 1;
        while (!cover.can_cover(pieces)) {
            ++pieces;
        }
        total += static_cast<std::int64_t>(pieces);
    }
    return total;
}

Cost plain_domination_cost(const Graph& graph) {
    constexpr double growth = 1.19;  // for each square, fitted to runs on square boards
    Cost cost;
    for (const auto& lists : closed_neighbourhoods(graph)) {
        const auto size = static_cast<double>(lists.size());
        const bool branches =
            std::ranges::any_of(lists, [](auto& list) { return list.size() > 3; });
        cost.steps +=
            steps_per_node * size * (branches ? std::pow(growth, std::min(size, 1e3)) : size);
    }
    return cost;
}

}  // namespace knightgraph::detail
