// Distances from a corner and the Wiener index, by search, beside Boost.Graph.
//
// distance_peers.py makes the same boards and the same checksums.
#include "knightgraph/distance/distance.hpp"

#include <algorithm>
#include <boost/graph/breadth_first_search.hpp>
#include <boost/graph/compressed_sparse_row_graph.hpp>
#include <numeric>
#include <optional>

#include "bench/protocol.hpp"
#include "knightgraph/distance/field.hpp"
#include "knightgraph/graph/implicit_graph.hpp"
#include "knightgraph/support/parallel.hpp"

namespace {

using namespace knightgraph;
using bench::Result;

/// The quickest and smallest form that Boost.Graph has: both arcs of each edge, 32-bit indices.
using CompressedGraph =
    boost::compressed_sparse_row_graph<boost::directedS, boost::no_property, boost::no_property,
                                       boost::no_property, std::uint32_t, std::uint32_t>;

/// One cell in ten, by a multiplicative hash that NumPy can repeat.
bool is_hole(std::uint64_t cell) {
    std::uint64_t mixed = (cell + 1) * 0x9E3779B97F4A7C15U;
    mixed = (mixed ^ (mixed >> 32)) * 0xD6E8FEB86659FD93U;
    return (mixed >> 32) % 10 == 0;
}

Board make_board(std::int64_t side, bool with_holes) {
    Board board(side, side);
    std::vector<Square> holes;
    for (std::int64_t cell = 1; with_holes && cell < board.area(); ++cell) {
        if (is_hole(static_cast<std::uint64_t>(cell))) {
            holes.push_back({cell % side, cell / side});
        }
        // A few at a time, so that this list is not what sets the peak of memory.
        if (holes.size() == 4096 || cell + 1 == board.area()) {
            board = board.with_holes(holes);
            holes.clear();
        }
    }
    return board;
}

CompressedGraph compressed_graph(const Board& board) {
    const ImplicitGraph graph(board);
    return {graph, boost::identity_property_map(), static_cast<std::uint32_t>(num_vertices(graph)),
            static_cast<std::uint32_t>(2 * num_edges(graph))};
}

/// Boost's search with everything allocated beforehand, the queue included.
template <typename AnyGraph>
class BoostSearch {
public:
    explicit BoostSearch(const AnyGraph& graph)
        : graph_(graph), distances_(num_vertices(graph)), colours_(num_vertices(graph)) {}

    const std::vector<std::int32_t>& from(std::uint32_t source) {
        std::fill(distances_.begin(), distances_.end(), -1);
        std::fill(colours_.begin(), colours_.end(), boost::white_color);
        distances_[source] = 0;
        boost::breadth_first_visit(graph_, source, queue_,
                                   boost::make_bfs_visitor(boost::record_distances(
                                       distances_.data(), boost::on_tree_edge())),
                                   colours_.data());
        return distances_;
    }

private:
    const AnyGraph& graph_;
    std::vector<std::int32_t> distances_;
    std::vector<boost::default_color_type> colours_;
    boost::queue<typename boost::graph_traits<AnyGraph>::vertex_descriptor> queue_;
};

/// Adds up (distance + 1) * (vertex + 1), so a distance in the wrong place shows.
class Checksum {
public:
    void add(std::int64_t distance) { sum_ += (distance + 1) * ++vertices_; }
    std::string text() const { return std::to_string(sum_); }

private:
    std::int64_t sum_ = 0;
    std::int64_t vertices_ = 0;
};

/// Timed: the search, and the decoding of every row into integers, as `knight distances` does.
Result our_corner(const Board& board, const Control& control) {
    std::optional<detail::DistanceField> field;
    std::vector<std::int32_t> buffer;
    const double seconds = bench::best_seconds([&] {
        field.emplace(board, Piece(), Square{0, 0}, control);
        for (std::int64_t y = 0; y < board.rows(); ++y) {
            field->row(y, buffer);
        }
    });
    Checksum checksum;
    for (std::int64_t y = 0; y < board.rows(); ++y) {
        const auto row = field->row(y, buffer);
        for (std::int64_t x = 0; x < board.columns(); ++x) {
            if (board.contains({x, y})) {
                checksum.add(row[static_cast<std::size_t>(x)]);
            }
        }
    }
    return {seconds, checksum.text()};
}

template <typename AnyGraph>
Result boost_corner(const AnyGraph& graph) {
    BoostSearch search(graph);
    const std::vector<std::int32_t>* distances = nullptr;
    const double seconds = bench::best_seconds([&] { distances = &search.from(0); });
    Checksum checksum;
    for (const std::int32_t distance : *distances) {
        checksum.add(distance);
    }
    return {seconds, checksum.text()};
}

Result our_wiener(const Board& board, const Control& control) {
    Integer wiener;
    const double seconds =
        bench::best_seconds([&] { wiener = distance_summary(board, {}, control).wiener.value(); });
    return {seconds, wiener.str()};
}

template <typename AnyGraph>
Result boost_wiener(const AnyGraph& graph, const Control& control) {
    std::vector searches(detail::worker_count(control), BoostSearch(graph));
    std::vector<std::int64_t> sums(num_vertices(graph));
    const double seconds = bench::best_seconds([&] {
        detail::parallel_for(sums.size(), control, [&](std::size_t source, unsigned worker) {
            const auto& distances = searches[worker].from(static_cast<std::uint32_t>(source));
            sums[source] = std::accumulate(distances.begin(), distances.end(), std::int64_t{0});
        });
    });
    return {seconds,
            std::to_string(std::accumulate(sums.begin(), sums.end(), std::int64_t{0}) / 2)};
}

Result our_far_corner(const Board& board, const Control& control) {
    std::int64_t moves = 0;
    const double seconds = bench::best_seconds([&] {
        moves = distance(board, {0, 0}, board.square(board.size() - 1), {}, control).value();
    });
    return {seconds, std::to_string(moves)};
}

using Work = Result (*)(const Board&, const Control&);

bench::Entry entry(const std::string& family, std::int64_t side, bool with_holes,
                   const std::string& implementation, Work work) {
    return {fmt::format("{}-{}{}", family, side, with_holes ? "-holes" : ""), implementation,
            [=](const bench::Settings& settings) {
                return work(make_board(settings.quick ? 20 : side, with_holes),
                            {.method = Method::search, .threads = settings.threads});
            }};
}

std::vector<bench::Entry> entries() {
    using Size = std::pair<std::int64_t, bool>;
    std::vector<bench::Entry> all;
    for (const auto& [side, holes] : {Size{500, false}, {2000, false}, {2000, true}}) {
        all.push_back(entry("corner", side, holes, "knightgraph", our_corner));
        all.push_back(entry("corner", side, holes, "boost-csr", [](const Board& b, const Control&) {
            return boost_corner(compressed_graph(b));
        }));
        all.push_back(
            entry("corner", side, holes, "boost-list",
                  [](const Board& b, const Control&) { return boost_corner(knight_graph(b)); }));
    }
    for (const auto& [side, holes] : {Size{40, false}, {100, false}, {100, true}}) {
        all.push_back(entry("wiener", side, holes, "knightgraph", our_wiener));
        all.push_back(entry(
            "wiener", side, holes, "boost-csr",
            [](const Board& b, const Control& c) { return boost_wiener(compressed_graph(b), c); }));
        all.push_back(entry(
            "wiener", side, holes, "boost-list",
            [](const Board& b, const Control& c) { return boost_wiener(knight_graph(b), c); }));
    }
    // The second has ten times the area of the first.
    all.push_back(entry("far-corner", 6325, false, "knightgraph", our_far_corner));
    all.push_back(entry("far-corner", 20000, false, "knightgraph", our_far_corner));
    return all;
}

}  // namespace

int main(int argc, char** argv) { return bench::serve(argc, argv, entries()); }
