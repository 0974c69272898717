// The cycles of one length. Drawn together they would cover each other, so a few get a small board
// each, and many become a count for each square.
#include <fmt/format.h>

#include <cmath>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/picture/detail/layers.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

using namespace detail;

using Cycle = std::vector<Square>;

constexpr std::size_t max_separate_cycles = 60;
constexpr std::int64_t max_listed_cycles = 10'000'000;

// Whether the cycle is a square as drawn: each side is the last one turned by a right angle.
bool is_geometric_square(const Cycle& cycle) {
    if (cycle.size() != 4 || cycle[1] - cycle[0] != cycle[2] - cycle[3]) {
        return false;
    }
    const Square a = cycle[1] - cycle[0];
    const Square b = cycle[2] - cycle[1];
    return b == Square{-a.y, a.x} || b == Square{a.y, -a.x};
}

void paint_cycle(Canvas& canvas, const Plot& plot, const Board& board, const Piece& piece,
                 const Cycle& cycle, Colour colour) {
    std::vector<Segment> lines;
    std::vector<Spot> corners;
    for (std::size_t i = 0; i < cycle.size(); ++i) {
        add_move(lines, plot, board, piece, cycle[i], cycle[(i + 1) % cycle.size()]);
        corners.push_back(plot.centre(cycle[i]));
    }
    canvas.clipped(plot.area, [&](Canvas& layer) {
        if (lines.size() == cycle.size()) {
            layer.polygon(corners, colour.faded(0.25));
        }
        layer.stroke(lines, colour, std::clamp(0.1 * plot.unit(), 0.9, 2.6));
        layer.discs(corners, std::clamp(0.17 * plot.unit(), 1.4, 7.0), colour);
    });
}

// A small board for each cycle, in as many columns as make the boards largest.
Figure separate_cycles(Figure figure, const Board& board, const Piece& piece,
                       std::vector<Cycle> cycles) {
    const Window window = window_of(board, piece);
    const auto is_square = [&](const Cycle& cycle) {
        return board.wrap() == Wrap::none && board.layers() == 1 && !window.hexagons &&
               is_geometric_square(cycle);
    };
    const auto squares =
        std::stable_partition(cycles.begin(), cycles.end(), is_square) - cycles.begin();
    if (squares > 0) {
        figure.keys.push_back({counted(squares, "geometric square"), colours::orange});
    }
    if (squares > 0 && squares < std::ssize(cycles)) {
        figure.keys.push_back({counted(std::ssize(cycles) - squares, "other"), colours::blue});
    }
    constexpr double room = 452;
    constexpr double gap = 8;
    const double rows = window.extent().y;
    const double columns = window.extent().x;
    const auto count = static_cast<double>(cycles.size());
    double unit = 0;
    std::size_t across = 1;
    for (std::size_t trial = 1; trial <= cycles.size(); ++trial) {
        const auto beside = static_cast<double>(trial);
        const double fits =
            std::min({((room + gap) / beside - gap) / columns,
                      ((room + gap) / std::ceil(count / beside) - gap) / rows, 64.0});
        across = fits >= unit ? trial : across;
        unit = std::max(unit, fits);
    }
    const Spot pitch{unit * columns + gap, unit * rows + gap};
    figure.height = pitch.y * std::ceil(count / static_cast<double>(across)) - gap;
    figure.paint = [=](Canvas& canvas, const Plot& whole, const Theme& theme) {
        const double left =
            whole.area.centre().x - (pitch.x * static_cast<double>(across) - gap) / 2;
        for (std::size_t i = 0; i < cycles.size(); ++i) {
            const std::size_t row = i / across;
            const Plot plot{
                {left + pitch.x * static_cast<double>(i % across),
                 whole.area.y + pitch.y * static_cast<double>(row), unit * columns, unit * rows},
                window};
            paint_board(canvas, plot, theme, board);
            paint_cycle(canvas, plot, board, piece, cycles[i],
                        static_cast<std::ptrdiff_t>(i) < squares ? colours::orange : colours::blue);
        }
    };
    return figure;
}

}  // namespace

Picture draw_cycles(const Board& board, const Piece& piece, std::int64_t length,
                    const Control& control) {
    const Window window = window_of(board, piece);
    if (length < 3) {
        throw InputError(fmt::format("a cycle cannot have length {}; give 3 or more", length));
    }
    const Integer count = cycle_count(board, length, piece, control);
    if (count > max_listed_cycles) {
        throw LimitError(
            fmt::format("{} has {} cycles of length {} and a picture shows at most {}; "
                        "draw a smaller board or shorter cycles",
                        board.name(), count.str(), length, max_listed_cycles));
    }
    const Graph graph = knight_graph(board, piece, control);
    const auto listed = list_cycles(graph, length, control);
    Figure figure{subject(board, piece),
                  fmt::format("{} of length {}", counted(std::ssize(listed), "cycle"), length)};
    if (!listed.empty() && listed.size() <= max_separate_cycles &&
        std::max(window.rows, window.columns) <= 24) {
        std::vector<Cycle> cycles(listed.size());
        for (std::size_t i = 0; i < listed.size(); ++i) {
            for (const Vertex v : listed[i]) {
                cycles[i].push_back(graph[v]);
            }
        }
        return finish(separate_cycles(std::move(figure), board, piece, std::move(cycles)));
    }
    Eigen::MatrixXd through =
        Eigen::MatrixXd::Constant(board.rows(), board.columns(), std::nan(""));
    for (Vertex v = 0; v < num_vertices(graph); ++v) {
        through(graph[v].y, graph[v].x) = 0;
    }
    for (const auto& cycle : listed) {
        for (const Vertex v : cycle) {
            ++through(graph[v].y, graph[v].x);
        }
    }
    return finish(heat_figure(figure.title, figure.subtitle,
                              {window, std::move(through), "cycles through each square"}, control));
}

}  // namespace knightgraph
