// Pictures made of moves: the graph, its components and a tour.
#include <fmt/format.h>

#include <cmath>

#include "knightgraph/invariant/counts.hpp"
#include "knightgraph/picture/detail/layers.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph {
namespace {

using namespace detail;

using SharedGraph = std::shared_ptr<const Graph>;

constexpr std::int64_t max_drawn_edges = 400'000;

SharedGraph shared_graph(const Board& board, const Piece& piece, const Control& control) {
    // `new` builds the graph in place: Boost's graphs are copied, not moved.
    return SharedGraph(new Graph(knight_graph(board, piece, control)));
}

double line_width(const Plot& plot) { return std::clamp(0.042 * plot.unit(), 0.2, 2.6); }

// Draws the vertices of each class, and the edges among them, in that class's colour.
void paint_graph(Canvas& canvas, const Plot& plot, const Graph& graph,
                 const std::vector<std::size_t>& classes, std::span<const Colour> palette,
                 double width, std::optional<Colour> dots) {
    std::vector<std::vector<Segment>> lines(palette.size());
    std::vector<std::vector<Spot>> spots(palette.size());
    for (Vertex v = 0; v < num_vertices(graph); ++v) {
        const std::size_t kind = classes.empty() ? 0 : classes[v];
        spots[kind].push_back(plot.centre(graph[v]));
        for (const Vertex w : boost::make_iterator_range(adjacent_vertices(v, graph))) {
            if (v < w) {
                add_move(lines[kind], plot, origin(graph).board, origin(graph).piece, graph[v],
                         graph[w]);
            }
        }
    }
    paint_lines(canvas, plot, num_edges(graph) + num_vertices(graph), [&](Canvas& layer) {
        for (std::size_t kind = 0; kind < palette.size(); ++kind) {
            layer.stroke(lines[kind], palette[kind], width);
        }
        for (std::size_t kind = 0; kind < palette.size(); ++kind) {
            layer.discs(spots[kind], std::min(0.115 * plot.unit() + 0.2, 10.0),
                        dots.value_or(palette[kind]));
        }
    });
}

// Isolated squares share the last class; the other components take the colours in turn.
std::vector<std::size_t> colour_components(const Graph& graph, Figure& figure) {
    const Components parts = components(graph);
    const std::size_t hues = colours::categories.size();
    std::vector<std::int64_t> sizes(parts.count, 0);
    for (const std::size_t label : parts.labels) {
        ++sizes[label];
    }
    std::vector<std::size_t> class_of;
    std::size_t coloured = 0;
    for (const std::int64_t size : sizes) {
        class_of.push_back(size == 1 ? hues : coloured++ % hues);
        if (size > 1 && coloured <= hues) {
            figure.keys.push_back(
                {counted(size, "square"), colours::categories[class_of.back()], Mark::disc});
        }
    }
    figure.subtitle = counted(static_cast<std::int64_t>(parts.count), "component");
    if (coloured > hues) {
        figure.subtitle += fmt::format(", in {} colours that repeat", hues);
        figure.keys.clear();
    }
    if (const auto isolated = static_cast<std::int64_t>(parts.count - coloured); isolated > 0) {
        figure.keys.push_back({counted(isolated, "isolated square"), colours::grey, Mark::disc});
    }
    std::vector<std::size_t> classes = parts.labels;
    for (std::size_t& label : classes) {
        label = class_of[label];
    }
    return classes;
}

void paint_steps(Canvas& canvas, const Plot& plot, std::span<const Square> squares,
                 const Scale& scale) {
    const double radius = std::min(0.19 * plot.unit() + 3.2, 17.0);
    const Font font{radius * (squares.size() < 100 ? 1.1 : 0.86)};
    for (std::size_t i = 0; i < squares.size(); ++i) {
        const Colour colour = scale.colour(static_cast<double>(i + 1));
        canvas.disc(plot.centre(squares[i]), radius, colour);
        canvas.text(std::to_string(i + 1), plot.centre(squares[i]), font, ink_on(colour));
    }
}

}  // namespace

Picture draw_graph(const Board& board, const Piece& piece, const Control& control) {
    const Window window = window_of(board, piece);
    const auto edges = edge_count(board, piece, control).convert_to<std::int64_t>();
    Figure figure{subject(board, piece),
                  fmt::format("{}, {}", counted(board.size(), "square"), counted(edges, "edge")),
                  window};
    if (!window.shows_lines() || edges > max_drawn_edges) {
        return finish(heat_figure(
            figure.title, figure.subtitle + ": too many to draw one by one",
            {window, as_reals(degree_matrix(board, piece, control)), "edges at each square"},
            control));
    }
    figure.paint = [graph = shared_graph(board, piece, control)](Canvas& canvas, const Plot& plot,
                                                                 const Theme& theme) {
        paint_board(canvas, plot, theme, origin(*graph).board);
        paint_graph(canvas, plot, *graph, {}, {&theme.accent, 1}, 0.75 * line_width(plot),
                    theme.ink);
    };
    return finish(std::move(figure));
}

Picture draw_components(const Board& board, const Piece& piece, const Control& control) {
    Figure figure{subject(board, piece), "", window_of(board, piece)};
    const SharedGraph graph = shared_graph(board, piece, control);
    std::vector<std::size_t> classes = colour_components(*graph, figure);
    std::vector<Colour> palette(colours::categories.begin(), colours::categories.end());
    palette.push_back(colours::grey);
    if (!figure.window->shows_lines() ||
        static_cast<std::int64_t>(num_edges(*graph)) > max_drawn_edges) {
        const auto colour = [&](Square square) {
            return board.contains(square) ? palette[classes[board.vertex(square)]] : colours::none;
        };
        figure.paint = paint_of(Mosaic(*figure.window, colour, control));
        return finish(std::move(figure));
    }
    figure.paint = [graph, palette, classes = std::move(classes)](Canvas& canvas, const Plot& plot,
                                                                  const Theme& theme) {
        paint_board(canvas, plot, theme, origin(*graph).board);
        paint_graph(canvas, plot, *graph, classes, palette, 1.2 * line_width(plot), std::nullopt);
    };
    return finish(std::move(figure));
}

Picture draw_tour(std::span<const Square> squares, const Board& board, const Piece& piece) {
    const Window window = window_of(board, piece);
    const TourCheck check = verify_tour(squares, board, piece);
    if (!check.fault.empty() || squares.empty()) {
        throw InputError(fmt::format("this is no tour ({}); correct it first",
                                     squares.empty() ? "it has no squares" : check.fault));
    }
    squares = squares.first(static_cast<std::size_t>(board.size()));
    const Scale scale{"step", 1, static_cast<double>(squares.size()), true, Ramp::time};
    Figure figure{subject(board, piece),
                  fmt::format("{} tour from {} to {}", check.closed ? "a closed" : "an open",
                              to_string(squares.front()), to_string(squares.back())),
                  window, 0, scale};
    if (!window.shows_lines()) {
        std::vector<float> steps(static_cast<std::size_t>(board.area()), 0);
        for (std::size_t i = 0; i < squares.size(); ++i) {
            steps[squares[i].y * board.columns() + squares[i].x] = static_cast<float>(i + 1);
        }
        figure.paint = paint_of(Mosaic(window, [&](Square square) {
            const float step = steps[square.y * board.columns() + square.x];
            return step > 0 ? scale.colour(step) : colours::none;
        }));
        return finish(std::move(figure));
    }
    const bool has_numbers = std::max(window.rows, window.columns) <= 12;
    if (!has_numbers) {
        figure.keys = {{"start", colours::white, Mark::start},
                       {"end", colours::vermilion, Mark::cross}};
    }
    figure.paint = [=, route = std::vector<Square>(squares.begin(), squares.end())](
                       Canvas& canvas, const Plot& plot, const Theme& theme) {
        const auto add = [&](std::vector<Segment>& lines, Square from, Square to) {
            add_move(lines, plot, board, piece, from, to);
        };
        const double width = std::clamp(0.11 * plot.unit(), 0.4, 3.0);
        paint_board(canvas, plot, theme, board);
        paint_lines(canvas, plot, route.size(), [&](Canvas& layer) {
            if (check.closed) {
                std::vector<Segment> home;
                add(home, route.back(), route.front());
                layer.stroke(home, colours::grey, width);
            }
            paint_route(layer, route, scale, width, add);
        });
        if (has_numbers) {
            paint_steps(canvas, plot, route, scale);
        } else {
            draw_mark(canvas, Mark::cross, plot.centre(route.back()), 4.5, colours::vermilion);
            draw_mark(canvas, Mark::start, plot.centre(route.front()), 4.5, colours::white);
        }
    };
    return finish(std::move(figure));
}

}  // namespace knightgraph
