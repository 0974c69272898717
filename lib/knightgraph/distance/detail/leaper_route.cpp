// The distance of one leaper as an integer programme in two unknowns; see docs/leapers.md.
//
// A route makes n1, n2, n3, n4 moves along (a,b), (b,a), (-a,b), (-b,a), negative for the opposite
// move. With A = n1 - n3, B = n2 - n4, C = n1 + n3 and D = n2 + n4,
//
//     x = aA + bB,   y = bC + aD,   length = max(|A|,|C|) + max(|B|,|D|),
//
// where A and C have one parity, as have B and D. The solutions for x are a line, indexed by s, and
// so are those for y, indexed by t.
#include <algorithm>
#include <boost/integer/extended_euclidean.hpp>

#include "knightgraph/distance/plane.hpp"

namespace knightgraph::detail {
namespace {

/// The multiples of a and of b that make up a coordinate: (A,B) for x, and (D,C) for y.
struct Split {
    Wide of_a = 0;
    Wide of_b = 0;
};

class LeaperProgramme {
public:
    LeaperProgramme(Leap leap, Offset offset)
        : a_(leap.a),
          b_(leap.b),
          offset_(offset),
          first_x_(first_split(leap, offset.x)),
          first_y_(first_split(leap, offset.y)) {}

    PlaneRoute solve() {
        // The bound is convex in s, so past the first s where it rules out a gain, all are out.
        const Wide centre = least_bound();
        for (const int direction : {1, -1}) {
            for (Wide s = centre; !length_ || scaled_bound(s) < *length_ * b_; s += direction) {
                try_line(along(first_x_, s));
            }
        }
        const Wide n1 = (best_y_.of_b + best_x_.of_a) / 2;
        const Wide n2 = (best_y_.of_a + best_x_.of_b) / 2;
        const Wide n3 = (best_y_.of_b - best_x_.of_a) / 2;
        const Wide n4 = (best_y_.of_a - best_x_.of_b) / 2;
        PlaneRoute route{{{a_, b_}, n1}, {{b_, a_}, n2}, {{-a_, b_}, n3}, {{-b_, a_}, n4}};
        for (Run& run : route) {
            if (run.count < 0) {
                run = {Square{} - run.move, -run.count};
            }
        }
        return route;
    }

private:
    static Split first_split(Leap leap, Wide coordinate) {
        const Wide inverse = boost::integer::extended_euclidean(leap.a, leap.b).x;
        const Wide of_a = coordinate % leap.b * inverse % leap.b;
        return {of_a, (coordinate - of_a * leap.a) / leap.b};
    }

    Split along(const Split& first, Wide index) const {
        return {first.of_a + index * b_, first.of_b - index * a_};
    }

    /// b times the least length for this s over all real t.
    Wide scaled_bound(Wide s) const {
        const Split x = along(first_x_, s);
        return b_ * magnitude(x.of_b) +
               std::max(b_ * magnitude(x.of_a), magnitude(offset_.y) - a_ * magnitude(x.of_b));
    }

    Wide least_bound() const {
        Wide high = magnitude(offset_.x) + magnitude(offset_.y) + 4;
        Wide low = -high;
        while (low < high) {
            const Wide middle = low + (high - low) / 2;
            if (scaled_bound(middle + 1) >= scaled_bound(middle)) {
                high = middle;
            } else {
                low = middle + 1;
            }
        }
        return low;
    }

    /// The length is convex in t and least where D is as near y/a as |D| <= |B| allows, so the best
    /// t of either parity is within two of that place.
    void try_line(const Split& x) {
        const Wide ideal = std::clamp(offset_.y / a_, -magnitude(x.of_b), magnitude(x.of_b));
        const Wide near = floor_div(ideal - first_y_.of_a, b_);
        for (Wide t = near - 2; t <= near + 3; ++t) {
            const Split y = along(first_y_, t);
            if (((x.of_a ^ y.of_b) & 1) != 0 || ((x.of_b ^ y.of_a) & 1) != 0) {
                continue;
            }
            const Wide length = std::max(magnitude(x.of_a), magnitude(y.of_b)) +
                                std::max(magnitude(x.of_b), magnitude(y.of_a));
            if (!length_ || length < *length_) {
                length_ = length;
                best_x_ = x;
                best_y_ = y;
            }
        }
    }

    std::int64_t a_;
    std::int64_t b_;
    Offset offset_;
    Split first_x_;
    Split first_y_;
    Split best_x_;
    Split best_y_;
    std::optional<Wide> length_;
};

}  // namespace

std::optional<PlaneRoute> leaper_route(Leap leap, Offset offset) {
    const bool keeps_colour = (leap.a + leap.b) % 2 == 0;
    if (keeps_colour && (offset.x + offset.y) % 2 != 0) {
        return std::nullopt;
    }
    return LeaperProgramme(leap, offset).solve();
}

}  // namespace knightgraph::detail
