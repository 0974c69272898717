#include "knightgraph/invariant/detail/square_classes.hpp"

#include <algorithm>

#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

// The sizes of the classes add up to at most 2^62, so sums of 64-bit tallies stay under 2^125.
__extension__ using Wide = __int128;

constexpr double steps_per_batch = 1e6;

std::int64_t axis_classes(std::int64_t length, bool wrapped, std::int64_t radius) {
    return wrapped ? 1 : std::min(radius, (length - 1) / 2) + 1;
}

std::int64_t axis_class_size(std::int64_t place, std::int64_t classes, std::int64_t length) {
    return place + 1 < classes ? 2 : length - 2 * place;
}

Integer to_integer(Wide value) {
    Integer result(static_cast<std::int64_t>(value >> 64));
    result <<= 64;
    return result + static_cast<std::uint64_t>(value);
}

}  // namespace

SquareClasses::SquareClasses(const Board& board, std::int64_t radius)
    : board_(board),
      across_(board.columns()),
      down_(board.rows()),
      transposes_(!board.has_holes() && board.wrap() == Wrap::none && across_ == down_) {
    if (!board.has_holes()) {
        across_ = axis_classes(board.columns(), board.wrap() != Wrap::none, radius);
        down_ = axis_classes(board.rows(), board.wrap() == Wrap::torus, radius);
    }
}

double SquareClasses::class_count() const {
    const auto indices = static_cast<double>(index_count());
    return transposes_ ? (indices + static_cast<double>(across_)) / 2 : indices;
}

SquareClasses::Class SquareClasses::operator[](std::int64_t index) const {
    const Square square{index % across_, index / across_};
    if (board_.has_holes()) {
        return {square, board_.contains(square) ? 1 : 0};
    }
    if (transposes_ && square.x > square.y) {
        return {square, 0};
    }
    const std::int64_t size = axis_class_size(square.x, across_, board_.columns()) *
                              axis_class_size(square.y, down_, board_.rows());
    return {square, transposes_ && square.x < square.y ? 2 * size : size};
}

std::vector<Integer> SquareClasses::sum(std::size_t entries, double steps, const Control& control,
                                        const Tally& tally) const {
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
            tally(alike.square, numbers);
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
