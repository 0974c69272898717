// Building a tour against searching for one, and the frontier count against backtracking.
#include "knightgraph/tour/tour.hpp"

#include "knightgraph/tour/detail/search.hpp"
#include "protocol.hpp"

namespace {

using namespace knightgraph;

std::vector<Square> built(const Board& board) { return find_tour(board).squares; }

std::vector<Square> searched(const Board& board) {
    const Control control;
    const CompactGraph graph(board, Piece(), control);
    const detail::Colouring colouring = detail::colour_graph(graph);
    const auto order =
        detail::search_by_patching({graph, colouring}, {UINT64_MAX, control}, 0).order;
    std::vector<Square> squares;
    squares.reserve(order.size());
    for (const detail::SquareIndex v : order) {
        squares.push_back(board.square(v));
    }
    return squares;
}

bench::Entry tour(const char* implementation, std::vector<Square> (*find)(const Board&)) {
    return {"tour-2000x2000", implementation, [find](const bench::Settings& settings) {
                const Board board = settings.quick ? Board(30, 30) : Board(2000, 2000);
                std::vector<Square> squares;
                const double seconds = bench::best_seconds([&] {
                    squares = std::vector<Square>();
                    squares = find(board);
                });
                if (!verify_tour(squares, board).closed) {
                    throw std::runtime_error("the result is no closed tour");
                }
                return bench::Result{seconds, std::to_string(squares.size())};
            }};
}

bench::Entry count(const char* implementation, Method method) {
    return {"closed-tours-5x6", implementation, [method](const bench::Settings& settings) {
                const Board board = settings.quick ? Board(3, 6) : Board(5, 6);
                Integer tours;
                const double seconds =
                    bench::best_seconds([&] { tours = count_closed_tours(board, {}, {method}); });
                return bench::Result{seconds, tours.str()};
            }};
}

}  // namespace

int main(int argc, char** argv) {
    return bench::serve(
        argc, argv,
        {tour("knightgraph", built), tour("cycle-patching", searched),
         count("knightgraph", Method::automatic), count("backtracking", Method::reference)});
}
