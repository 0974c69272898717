// What the distance tests compare with: Boost.Graph's search of the stored graph.
#pragma once

#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <vector>

#include "knightgraph/distance/distance.hpp"
#include "knightgraph/graph/neighbours.hpp"

namespace knightgraph::test {

inline std::int64_t between(std::mt19937_64& random, std::int64_t least, std::int64_t most) {
    return least +
           static_cast<std::int64_t>(random() % static_cast<std::uint64_t>(most - least + 1));
}

inline Square random_square(std::mt19937_64& random, const Board& board) {
    return board.square(between(random, 0, board.size() - 1));
}

inline Eigen::MatrixXi true_distances(const Board& board, Square from, const Piece& piece) {
    return distance_matrix(knight_graph(board, piece), static_cast<Vertex>(board.vertex(from)));
}

/// `length` is -1 where there must be no path.
inline void expect_path(const std::vector<Square>& path, const Board& board, const Piece& piece,
                        Square from, Square to, std::int64_t length) {
    ASSERT_EQ(std::ssize(path), length + 1);
    if (path.empty()) {
        return;
    }
    EXPECT_EQ(path.front(), from);
    EXPECT_EQ(path.back(), to);
    const detail::Neighbours neighbours(board, piece);
    for (std::size_t step = 1; step < path.size(); ++step) {
        int moves = 0;
        neighbours.for_each(path[step - 1],
                            [&](Square next) { moves += next == path[step] ? 1 : 0; });
        ASSERT_EQ(moves, 1) << "step " << step;
    }
}

}  // namespace knightgraph::test
