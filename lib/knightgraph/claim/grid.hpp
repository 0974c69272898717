// The points of a list of ranges, in order (the last variable moves fastest), in constant memory.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <vector>

#include "knightgraph/claim/range.hpp"
#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/program.hpp"

namespace knightgraph::detail {

inline constexpr std::uint64_t max_cases = 100'000'000'000;
/// Of the values taken together by the variables up to the last one that a bound depends on.
inline constexpr std::uint64_t max_dependent_rows = 4'000'000;

/// Copies are cheap. With no ranges there is one point, which is empty.
class Grid {
    struct Shape;

public:
    /// Bounds may use the scope's definitions, but no quantity; a fraction is rounded inwards.
    /// Throws InputError for a bad or repeated range, and LimitError past the limits above.
    explicit Grid(const std::vector<Range>& ranges, const Scope& scope = {});

    const std::vector<std::string>& variables() const;
    /// May be 0.
    std::uint64_t size() const;
    /// Throws InputError if there is no point, as with `n=9..3`.
    void require_cases() const;

    /// A place in the order. It may be copied, and may outlive its grid.
    class Cursor {
    public:
        bool done() const { return done_; }
        Point point() const { return point_; }
        void next();
        /// The same as `count` calls of next(), or as many as reach the end, but takes time only
        /// for each dependent row that it passes.
        void skip(std::uint64_t count);

    private:
        friend class Grid;
        explicit Cursor(std::shared_ptr<const Shape> shape);
        void settle(std::size_t axis);
        std::size_t advance(std::size_t axes);

        std::shared_ptr<const Shape> shape_;
        std::vector<std::int64_t> point_;
        std::vector<std::int64_t> first_;
        std::vector<std::int64_t> last_;
        bool done_ = false;
    };

    /// At the point with that index, from 0.
    Cursor at(std::uint64_t index = 0) const;

private:
    std::shared_ptr<const Shape> shape_;
};

}  // namespace knightgraph::detail
