#include "knightgraph/board/symmetry.hpp"

#include <bit>

namespace knightgraph::detail {
namespace {

bool keeps_holes(const Board& board, const Symmetry& symmetry) {
    std::int64_t first = 0;
    for (std::uint64_t word : board.hole_bits()) {
        for (; word != 0; word &= word - 1) {
            const std::int64_t cell = first + std::countr_zero(word);
            if (board.contains(
                    symmetry.apply(board, {cell % board.columns(), cell / board.columns()}))) {
                return false;
            }
        }
        first += 64;
    }
    return true;
}

}  // namespace

std::vector<Symmetry> symmetries(const Board& board) {
    const bool transposes = board.rows() == board.columns() && board.wrap() != Wrap::cylinder;
    std::vector<Symmetry> kept;
    for (unsigned bits = 0; bits < (transposes ? 8U : 4U); ++bits) {
        const Symmetry symmetry{(bits & 1U) != 0, (bits & 2U) != 0, (bits & 4U) != 0};
        if (bits == 0 || keeps_holes(board, symmetry)) {
            kept.push_back(symmetry);
        }
    }
    return kept;
}

}  // namespace knightgraph::detail
