#include "knightgraph/board/board_file.hpp"

#include "fuzz.hpp"

namespace knightgraph::fuzz {

void run(std::string_view bytes) {
    attempt([&] {
        const Board board = parse_board_drawing(bytes);
        require(board.vertex(board.square(board.size() - 1)) == board.size() - 1, "numbering");
    });
    attempt([&] { parse_board_file(bytes, " x"); });
}

}  // namespace knightgraph::fuzz
