// Every format is written a vertex at a time, from that vertex's sorted neighbours, so a board's
// graph is never stored. Formats that open with the number of edges take one pass more.
//
// Boost's writers of GraphML and DOT are not used: they would give the stored and the implicit
// graph different edge orders. graph6 and sparse6 follow formats.txt of McKay's nauty.
#include "knightgraph/graph/formats.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <bit>
#include <cstdint>
#include <functional>
#include <ostream>
#include <string>
#include <utility>
#include <vector>

#include "knightgraph/graph/box.hpp"
#include "knightgraph/graph/implicit_graph.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

// The largest numbers that graph6 writes in three and in six characters.
constexpr Vertex most_in_three_characters = 258047;
constexpr Vertex most_vertices = (Vertex{1} << 36) - 1;

struct Source {
    Board board;
    std::string title;  // made of numbers and names of ours, so it needs no escaping
    Vertex vertices = 0;
    std::function<Square(Vertex)> square;
    std::function<void(Vertex, std::vector<Vertex>&)> neighbours;

    bool is_box() const { return board.layers() > 1; }
    BoxCell cell(Vertex vertex) const {
        const Square at = square(vertex);
        return {at.x, at.y % board.layer_rows(), at.y / board.layer_rows()};
    }
};

template <typename AnyGraph>
Source source_of(const AnyGraph& graph, const Board& board, const Piece& piece) {
    return {board, fmt::format("{} on {}", piece.name(), board.name()), num_vertices(graph),
            [&graph](Vertex vertex) { return graph[vertex]; },
            [&graph](Vertex vertex, std::vector<Vertex>& found) {
                found.clear();
                for (auto range = adjacent_vertices(vertex, graph); range.first != range.second;
                     ++range.first) {
                    found.push_back(*range.first);
                }
                std::sort(found.begin(), found.end());
            }};
}

class Writer {
public:
    Writer(std::ostream& out, const Source& source, const Control& control)
        : out_(out), source_(source), control_(control) {}

    void write(GraphFormat format) {
        require_size(format);
        switch (format) {
            case GraphFormat::csv:
                write_csv();
                break;
            case GraphFormat::edge_list:
                for_each_edge([this](Vertex from, Vertex to) { put(from, " ", to, "\n"); });
                break;
            case GraphFormat::graph6:
                write_graph6();
                break;
            case GraphFormat::sparse6:
                write_sparse6();
                break;
            case GraphFormat::graphml:
                write_graphml();
                break;
            case GraphFormat::dot:
                write_dot();
                break;
            case GraphFormat::dimacs:
                write_dimacs();
                break;
            case GraphFormat::matrix_market:
                write_matrix_market();
                break;
        }
        flush();
    }

private:
    void require_size(GraphFormat format) const {
        if (source_.vertices > most_vertices) {
            throw LimitError(fmt::format(
                "{} squares are too many to export: the limit is 2^36 - 1; choose a smaller board",
                source_.vertices));
        }
        if (format == GraphFormat::graph6 && source_.vertices > most_in_three_characters) {
            throw LimitError(fmt::format(
                "graph6 takes a bit for every pair of squares, so it is limited to {} squares, "
                "not {}; use sparse6",
                most_in_three_characters, source_.vertices));
        }
    }

    void write_csv() {
        put(source_.is_box()
                ? "source,target,source_x,source_y,source_z,target_x,target_y,target_z\n"
                : "source,target,source_x,source_y,target_x,target_y\n");
        for_each_edge([this](Vertex from, Vertex to) {
            put(from, ",", to, ",");
            put_coordinates(from);
            put(",");
            put_coordinates(to);
            put("\n");
        });
    }

    void write_graph6() {
        put_order();
        for_each_vertex([this](Vertex vertex) {
            Vertex written = 0;
            for (const Vertex other : neighbours(vertex)) {
                if (other < vertex) {
                    put_zeros(other - written);
                    put_bits(1, 1);
                    written = other + 1;
                }
            }
            put_zeros(vertex - written);
        });
        put_zeros(unfilled_bits());
        put("\n");
    }

    void write_sparse6() {
        put(":");
        put_order();
        const Vertex order = source_.vertices;
        const auto width = static_cast<unsigned>(std::bit_width(std::max<Vertex>(order, 1) - 1));
        Vertex current = 0;
        for_each_vertex([&](Vertex vertex) {
            for (const Vertex other : neighbours(vertex)) {
                if (other > vertex) {
                    break;
                }
                put_bits(vertex > current ? 1 : 0, 1);
                if (vertex > current + 1) {
                    put_bits(vertex, width);
                    put_bits(0, 1);
                }
                current = vertex;
                put_bits(other, width);
            }
        });
        // Here a padding of ones alone would be read as a loop at the last vertex.
        if (unfilled_bits() > width && order == Vertex{1} << width && current + 2 == order) {
            put_bits(0, 1);
        }
        put_bits(~std::uint64_t{0}, unfilled_bits());
        put("\n");
    }

    void write_graphml() {
        put("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n",
            "<graphml xmlns=\"http://graphml.graphdrawing.org/xmlns\">\n",
            "  <key id=\"name\" for=\"graph\" attr.name=\"name\" attr.type=\"string\"/>\n");
        const std::array<std::string_view, 3> axes{"x", "y", "z"};
        const std::size_t dimensions = source_.is_box() ? 3 : 2;
        for (std::size_t axis = 0; axis < dimensions; ++axis) {
            put("  <key id=\"", axes[axis], "\" for=\"node\" attr.name=\"", axes[axis],
                "\" attr.type=\"long\"/>\n");
        }
        put("  <graph id=\"G\" edgedefault=\"undirected\">\n", "    <data key=\"name\">",
            source_.title, "</data>\n");
        for_each_vertex([&](Vertex vertex) {
            const BoxCell cell = source_.cell(vertex);
            const std::array<std::int64_t, 3> place{cell.x, cell.y, cell.z};
            put("    <node id=\"", vertex, "\">");
            for (std::size_t axis = 0; axis < dimensions; ++axis) {
                put("<data key=\"", axes[axis], "\">", place[axis], "</data>");
            }
            put("</node>\n");
        });
        for_each_edge([this](Vertex from, Vertex to) {
            put("    <edge source=\"", from, "\" target=\"", to, "\"/>\n");
        });
        put("  </graph>\n</graphml>\n");
    }

    void write_dot() {
        put("graph \"", source_.title, "\" {\n");
        for_each_vertex([this](Vertex vertex) {
            const BoxCell cell = source_.cell(vertex);
            put("  ", vertex, " [label=\"");
            put_coordinates(vertex);
            // Graphviz has y upwards, and row 0 belongs at the top. The layers of a box are drawn
            // one below the other, a row apart.
            const std::int64_t height = source_.board.rows() + source_.board.layers() - 1;
            const std::int64_t row = cell.z * (source_.board.layer_rows() + 1) + cell.y;
            put("\", pos=\"", cell.x, ",", height - 1 - row, "!\"];\n");
        });
        for_each_edge([this](Vertex from, Vertex to) { put("  ", from, " -- ", to, ";\n"); });
        put("}\n");
    }

    void write_dimacs() {
        put("c ", source_.title, "\np edge ", source_.vertices, " ", count_edges(), "\n");
        for_each_edge([this](Vertex from, Vertex to) { put("e ", from + 1, " ", to + 1, "\n"); });
    }

    void write_matrix_market() {
        put("%%MatrixMarket matrix coordinate pattern symmetric\n% ", source_.title, "\n",
            source_.vertices, " ", source_.vertices, " ", count_edges(), "\n");
        for_each_edge([this](Vertex from, Vertex to) { put(to + 1, " ", from + 1, "\n"); });
    }

    const std::vector<Vertex>& neighbours(Vertex vertex) {
        source_.neighbours(vertex, neighbours_);
        return neighbours_;
    }

    template <typename Visit>
    void for_each_vertex(const Visit& visit) {
        for (Vertex vertex = 0; vertex < source_.vertices; ++vertex) {
            if (vertex % 0x400 == 0) {
                control_.report("writing the graph", vertex, source_.vertices);
            }
            visit(vertex);
            if (text_.size() > 0x10000) {
                flush();
            }
        }
    }

    // In lexicographic order, with the lesser end first.
    template <typename Visit>
    void for_each_edge(const Visit& visit) {
        for_each_vertex([&](Vertex vertex) {
            for (const Vertex other : neighbours(vertex)) {
                if (other > vertex) {
                    visit(vertex, other);
                }
            }
        });
    }

    std::uint64_t count_edges() {
        std::uint64_t count = 0;
        for_each_edge([&count](Vertex, Vertex) { ++count; });
        return count;
    }

    void put_part(std::string_view text) { text_ += text; }
    void put_part(std::uint64_t number) {
        const fmt::format_int digits(number);
        text_.append(digits.data(), digits.size());
    }
    template <typename... Parts>
    void put(const Parts&... parts) {
        (put_part(parts), ...);
    }

    void put_coordinates(Vertex vertex) {
        const BoxCell cell = source_.cell(vertex);
        put(cell.x, ",", cell.y);
        if (source_.is_box()) {
            put(",", cell.z);
        }
    }

    // nauty's formats hold six bits a character, the highest first, counted from '?'.
    void put_bits(std::uint64_t bits, unsigned count) {
        while (count > 0) {
            held_ = 2 * held_ + static_cast<unsigned>((bits >> --count) & 1U);
            if (++held_count_ == 6) {
                text_ += static_cast<char>('?' + held_);
                held_ = 0;
                held_count_ = 0;
            }
        }
    }
    unsigned unfilled_bits() const { return (6 - held_count_) % 6; }

    void put_zeros(std::uint64_t count) {
        const auto first = static_cast<unsigned>(std::min<std::uint64_t>(count, unfilled_bits()));
        put_bits(0, first);
        text_.append((count - first) / 6, '?');
        put_bits(0, static_cast<unsigned>((count - first) % 6));
    }

    void put_order() {
        const Vertex order = source_.vertices;
        if (order <= 62) {
            put_bits(order, 6);
            return;
        }
        const bool is_long = order > most_in_three_characters;
        put(is_long ? "~~" : "~");
        put_bits(order, is_long ? 36 : 18);
    }

    void flush() {
        if (!out_.write(text_.data(), static_cast<std::streamsize>(text_.size()))) {
            throw FileError("cannot write the graph; check that there is space for it");
        }
        text_.clear();
    }

    std::ostream& out_;
    const Source& source_;
    const Control& control_;
    std::vector<Vertex> neighbours_;
    std::string text_;
    unsigned held_ = 0;
    unsigned held_count_ = 0;
};

}  // namespace

GraphFormat parse_graph_format(std::string_view text) {
    using enum GraphFormat;
    static constexpr std::array<std::pair<std::string_view, GraphFormat>, 14> names{{
        {"csv", csv},
        {"edgelist", edge_list},
        {"graph6", graph6},
        {"g6", graph6},
        {"sparse6", sparse6},
        {"s6", sparse6},
        {"graphml", graphml},
        {"dot", dot},
        {"gv", dot},
        {"dimacs", dimacs},
        {"col", dimacs},
        {"mtx", matrix_market},
        {"mm", matrix_market},
        {"matrixmarket", matrix_market},
    }};
    std::string name = detail::lower_case(detail::plain_signs(text));
    std::erase_if(name, [](char c) { return c == ' ' || c == '-' || c == '_'; });
    for (const auto& entry : names) {
        if (entry.first == name) {
            return entry.second;
        }
    }
    throw InputError(
        fmt::format("{} is not a graph format; choose csv, edgelist, graph6, sparse6, graphml, "
                    "dot, dimacs or mtx",
                    detail::quote(text)));
}

void write_graph(std::ostream& out, GraphFormat format, const Board& board, const Piece& piece,
                 const Control& control) {
    const ImplicitGraph graph(board, piece);
    Writer(out, source_of(graph, board, piece), control).write(format);
}

void write_graph(std::ostream& out, GraphFormat format, const Graph& graph,
                 const Control& control) {
    const GraphOrigin& made = origin(graph);
    Writer(out, source_of(graph, made.board.with_layers(made.layers), made.piece), control)
        .write(format);
}

}  // namespace knightgraph
