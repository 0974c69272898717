#include "knightgraph/board/square_classes.hpp"

#include <algorithm>

#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

// The sizes of the classes add up to at most 2^62, so sums of 64-bit numbers stay under 2^125.
__extension__ using Wide = __int128;

constexpr double steps_per_batch = 1e6;

Integer to_integer(Wide value) {
    Integer result(static_cast<std::int64_t>(value >> 64));
    result <<= 64;
    return result + static_cast<std::uint64_t>(value);
}

}  // namespace

SquareClasses::SquareClasses(const Board& board)
    : board_(board),
      folded_(board),
      group_(1),
      axes_{Axis(board.columns()), Axis(board.layer_rows()), Axis(board.layers())} {}

SquareClasses::SquareClasses(const Board& board, const Piece& piece, std::int64_t depth)
    : SquareClasses(board) {
    group_ = symmetries(board, piece);
    const bool is_uniform =
        !board.has_holes() && (board.is_lattice() || board.wrap() == Wrap::none);
    const std::array<bool, 3> repeats{board.repeats_x(), board.repeats_y(), false};
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        Axis& axis = axes_[i];
        if (is_uniform && repeats[i]) {
            axis.folded = 1;
        } else if (is_uniform && !piece.is_rider() && depth < axis.length / 2 / piece.reach()) {
            axis.folded = 2 * depth * piece.reach() + 1;
        }
        // Where a flip of this axis alone is a symmetry, each class has a square in the first half.
        const bool mirrors = i < 2 && board.layers() == 1 &&
                             std::ranges::count(group_, Symmetry{i == 0, i == 1, false}) != 0;
        axis.tried = mirrors ? (axis.folded + 1) / 2 : axis.folded;
    }
    folded_ = Board(axes_[1].folded * axes_[2].folded, axes_[0].folded);
}

double SquareClasses::class_count() const {
    const auto squares = static_cast<double>(std::min(folded_.size(), board_.size()));
    return std::max(1.0, squares / static_cast<double>(group_.size()));
}

SquareClasses::Class SquareClasses::operator[](std::int64_t index) const {
    std::array<std::int64_t, 3> place{};
    std::array<std::int64_t, 3> unfolded{};
    std::int64_t size = 1;
    for (std::size_t i = 0; i < axes_.size(); ++i) {
        const Axis& axis = axes_[i];
        place[i] = index % axis.tried;
        index /= axis.tried;
        const std::int64_t left_out = axis.length - axis.folded;
        size *= place[i] == axis.folded / 2 ? 1 + left_out : 1;
        unfolded[i] = place[i] + (place[i] > axis.folded / 2 ? left_out : 0);
    }
    const Square square{unfolded[0], unfolded[2] * axes_[1].length + unfolded[1]};
    const Square small{place[0], place[2] * axes_[1].folded + place[1]};
    std::int64_t fixing = 1;
    for (const Symmetry& symmetry : std::span(group_).subspan(1)) {
        const Square image = symmetry.apply(folded_, small);
        if (image < small) {
            return {square, 0};
        }
        fixing += image == small ? 1 : 0;
    }
    return {square, board_.contains(square) ? size * (std::ssize(group_) / fixing) : 0};
}

std::vector<Integer> SquareClasses::sum(std::size_t entries, double steps, const Control& control,
                                        const Measure& measure) const {
    const std::int64_t indices = index_count();
    const auto wanted = static_cast<std::int64_t>(
        std::clamp(steps / steps_per_batch, 1.0, static_cast<double>(indices)));
    const std::int64_t batch_size = (indices + wanted - 1) / wanted;
    const auto batches = static_cast<std::size_t>((indices + batch_size - 1) / batch_size);
    const unsigned workers = batches == 1 ? 1 : worker_count(control);

    std::vector<Wide> sums(workers * entries);
    const auto add_batch = [&](std::size_t batch, unsigned worker) {
        const auto first = static_cast<std::int64_t>(batch) * batch_size;
        std::vector<std::int64_t> numbers(entries);
        std::vector<Wide> subtotals(entries);
        for (std::int64_t index = first; index < std::min(first + batch_size, indices); ++index) {
            const Class alike = (*this)[index];
            if (alike.size == 0) {
                continue;
            }
            std::fill(numbers.begin(), numbers.end(), 0);
            measure(alike.square, numbers);
            for (std::size_t entry = 0; entry < entries; ++entry) {
                subtotals[entry] += Wide{numbers[entry]} * alike.size;
            }
        }
        for (std::size_t entry = 0; entry < entries; ++entry) {
            sums[worker * entries + entry] += subtotals[entry];
        }
    };
    if (batches == 1) {
        control.check();
        add_batch(0, 0);
    } else {
        parallel_for(batches, control, [&](std::size_t batch, unsigned worker) {
            control.report("counting", batch, batches);
            add_batch(batch, worker);
        });
    }

    std::vector<Integer> totals;
    totals.reserve(entries);
    for (std::size_t entry = 0; entry < entries; ++entry) {
        Wide total = 0;
        for (unsigned worker = 0; worker < workers; ++worker) {
            total += sums[worker * entries + entry];
        }
        totals.push_back(to_integer(total));
    }
    return totals;
}

}  // namespace knightgraph::detail
