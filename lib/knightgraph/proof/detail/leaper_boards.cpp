// Any leaper's distances on boards that are not narrow: those of the plane, but for its detours.
#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "knightgraph/distance/distance.hpp"
#include "knightgraph/proof/arithmetic.hpp"
#include "knightgraph/proof/detail/box_table.hpp"
#include "knightgraph/proof/detail/detours.hpp"
#include "knightgraph/proof/detail/metrics.hpp"
#include "knightgraph/proof/detail/sign.hpp"
#include "knightgraph/proof/detail/summation.hpp"

namespace knightgraph::detail::proof {
namespace {

Cases too_small(const Case& c) { return unknown(c.region, "the board is small"); }

Control searching(Control control) {
    control.method = Method::search;
    control.progress = nullptr;
    return control;
}

/// The distance of one offset by the room on its four sides. More room never lengthens it, so it
/// is constant on any range of rooms whose least and greatest agree.
class RoomSplitter {
public:
    /// To the left, below, to the right and above.
    using Rooms = std::array<std::int64_t, 4>;

    /// The offset is from the lower left square to the upper right one.
    RoomSplitter(const Piece& piece, Square offset, std::array<Polynomial, 4> rooms,
                 const Control& control)
        : piece_(piece), offset_(offset), rooms_(std::move(rooms)), control_(searching(control)) {}

    /// The greatest rooms stand for all from the margin on.
    Cases split(const Rooms& least, const Rooms& most, const Region& region) {
        if (const auto moves = distance_with(least); moves && moves == distance_with(most)) {
            return known(region, Integer(*moves));
        }
        const std::size_t side = std::ranges::mismatch(least, most).in1 - least.begin();
        if (side == least.size()) {
            return unknown(region, "a detour was not found");
        }
        Rooms wider = least;
        ++wider[side];
        Rooms tight = most;
        tight[side] = least[side];
        return branch(
            is_nonnegative(rooms_[side] - Integer(wider[side]), region),
            [&](const Case& c) { return split(wider, most, c.region); },
            [&](const Case& c) { return split(least, tight, c.region); });
    }

private:
    std::optional<std::int64_t> distance_with(const Rooms& rooms) {
        if (!found_.contains(rooms)) {
            const Square to{rooms[0] + offset_.x, rooms[1] + offset_.y};
            found_[rooms] = distance(Board(to.y + rooms[3] + 1, to.x + rooms[2] + 1),
                                     {rooms[0], rooms[1]}, to, piece_, control_);
        }
        return found_.at(rooms);
    }

    const Piece& piece_;
    Square offset_;
    std::array<Polynomial, 4> rooms_;
    Control control_;
    std::map<Rooms, std::optional<std::int64_t>> found_;
};

class LeaperBoard {
public:
    LeaperBoard(const CallSite& site, const Detours& detours)
        : site_(site),
          detours_(detours),
          plane_(*detours.plane),
          m_(site.arguments()[0]),
          n_(site.arguments()[1]) {}

    Cases expand(Metric metric, const Region& region) const {
        if (metric == Metric::distance) {
            return between(ends_of(site_), 0, region);
        }
        if (metric == Metric::components) {
            return known(region, Integer(classes()));
        }
        if (classes() > 1) {
            return undefined(region);
        }
        return metric == Metric::wiener ? total(region) : greatest(metric, region);
    }

private:
    /// Of the squares of the plane that reach each other. Their lattice holds (2 reach, 0) and
    /// (0, 2 reach), so the least board meets each class.
    std::int64_t classes() const {
        const std::int64_t side = 2 * site_.piece().reach();
        std::int64_t reached = 0;
        for (std::int64_t cell = 0; cell < side * side; ++cell) {
            reached += plane_.distance({cell % side, cell / side}) ? 1 : 0;
        }
        return side * side / std::max<std::int64_t>(reached, 1);
    }

    /// The board is reflected, from this axis on, until the offset has no negative part.
    Cases between(std::vector<Polynomial> ends, std::size_t axis, const Region& region) const {
        if (axis == 2) {
            return then(cone_distance(plane_, ends[2] - ends[0], ends[3] - ends[1], region),
                        [&](const Case& c) { return with_detours(ends, c, 0); });
        }
        return branch(
            is_nonnegative(ends[2 + axis] - ends[axis], region),
            [&](const Case& c) { return between(ends, axis + 1, c.region); },
            [&](const Case& c) {
                std::vector<Polynomial> mirrored = ends;
                for (const std::size_t i : {axis, 2 + axis}) {
                    mirrored[i] = (axis == 0 ? n_ : m_) - 1 - ends[i];
                }
                return between(mirrored, axis + 1, c.region);
            });
    }

    /// A case of the plane's distance, corrected at the offsets from the one numbered `next` on.
    Cases with_detours(const std::vector<Polynomial>& ends, const Case& plain,
                       std::size_t next) const {
        const Polynomial x = ends[2] - ends[0];
        const Polynomial y = ends[3] - ends[1];
        for (; next < detours_.offsets.size(); ++next) {
            const Square offset = detours_.offsets[next];
            const std::vector<Polynomial> gaps{x - Integer(offset.x), y - Integer(offset.y)};
            if (!plain.region.where({{scaled_linear(gaps[0]), 0}, {scaled_linear(gaps[1]), 0}},
                                    {})) {
                continue;
            }
            const Step by_rooms = [&](const Case& c) {
                const std::int64_t margin = detours_.margin();
                site_.account().rely_on(rooms_step());
                return RoomSplitter(site_.piece(), offset,
                                    {ends[0], ends[1], n_ - 1 - ends[2], m_ - 1 - ends[3]},
                                    c.region.control())
                    .split({}, {margin, margin, margin, margin}, c.region);
            };
            return branch(all_nonnegative({gaps[0], -gaps[0], gaps[1], -gaps[1]}, plain.region),
                          by_rooms, [&](const Case& c) {
                              return with_detours(ends, {c.region, plain.value}, next + 1);
                          });
        }
        return {plain};
    }

    SharedDerivation rooms_step() const {
        return noted(
            "cone table", "the room that a detour needs, for " + piece_text(site_.piece()),
            {fmt::format("At those offsets, the distance depends only on the numbers of rows and "
                         "columns on each side of the two squares, each counted up to {}. A search "
                         "of such a board gives it.",
                         detours_.margin())},
            {fmt::format("A path of at most {} moves stays that near to one of its ends.",
                         detours_.longest)});
    }

    /// Of a square whose furthest offset is x,y.
    Cases farthest(const Polynomial& x, const Polynomial& y, const Region& region) const {
        const SharedDerivation boxes = derive_box_table(plane_, region.control());
        if (!boxes->obstacle.empty()) {
            return unknown(region, boxes->obstacle);
        }
        site_.account().rely_on(boxes);
        site_.account().rely_on(noted(
            "cone table", "eccentricities for " + piece_text(site_.piece()),
            {fmt::format("On those boards, the eccentricity of (`x`,`y`) is `F(max(x, n-1-x), "
                         "max(y, m-1-y))` wherever that is at least {}. So are the diameter "
                         "`F(n-1, m-1)` and the radius `F(floor(n/2), floor(m/2))`.",
                         detours_.longest)},
            {"Up to sign, the offsets from a square to the others fill that box, and no detour is "
             "longer than that. The largest box gives the diameter, and the smallest the "
             "radius."}));
        return then(farthest_in_box(*boxes, x, y, region), [&](const Case& c) {
            return branch(is_nonnegative(c.value - Integer(detours_.longest), c.region),
                          giving(c.value), too_small);
        });
    }

    Cases greatest(Metric metric, const Region& region) const {
        const auto reach = [&](std::size_t axis, const Region& part) {
            const Polynomial last = (axis == 0 ? n_ : m_) - 1;
            if (metric == Metric::eccentricity) {
                const Polynomial& place = site_.arguments()[2 + axis];
                return apply(Op::max, {{part, place}, {part, last - place}}, part);
            }
            return metric == Metric::diameter ? known(part, last)
                                              : apply(Op::ceil, {{part, last * ratio(1, 2)}}, part);
        };
        return combine(region, 2, reach, [&](const Region& part, const Operands& box) {
            return farthest(box[0].value, box[1].value, part);
        });
    }

    /// The Wiener index that the plane's distances would give, as a function of m,n or of n.
    SharedDerivation plain_total(bool is_square, const Control& control) const {
        const std::string statement =
            fmt::format("the Wiener index of {}boards for {}", is_square ? "square " : "",
                        piece_text(site_.piece()));
        return memoised("summation", statement, [&](Derivation& step) {
            const std::size_t sides = is_square ? 1 : 2;
            const Linear m = Linear::variable(0);
            const Linear n = Linear::variable(sides - 1);
            const Linear a = Linear::variable(sides);
            const Linear b = Linear::variable(sides + 1);
            const Region offsets = Region::everything(sides + 2, control)
                                       .where({}, {a, b, opposite(a - n), opposite(b - m)})
                                       .value();
            const Polynomial places = Polynomial(n - a) * Polynomial(m - b);
            const Step weighed = [&](const Case& c) {
                return branch(all_nonnegative({Polynomial(a) - 1, Polynomial(b) - 1}, c.region),
                              giving(c.value * places * 2), giving(c.value * places));
            };
            step.value = sum_over(
                then(cone_distance(plane_, Polynomial(a), Polynomial(b), offsets), weighed), sides);
            step.lemma = {fmt::format(
                "The Wiener index of those boards is a sum over the offsets of their distances on "
                "the plane, plus what the detours add. The first is a polynomial on each of "
                "finitely many sets that linear inequalities and congruences define. The second is "
                "linear in each side from {} on. Both can be computed.",
                settled_side())};
            step.argument = {
                "The offsets (`a`,`b`) and (`a`,`-b`) each join `(n-a)*(m-b)` pairs of squares, "
                "and are one offset if `a` or `b` is 0. The computer summed the cases of the cone "
                "table exactly, by telescoping in `b` and then in `a`.",
                fmt::format("A detour depends only on the room on each side of its squares, up to "
                            "{}. On a side of {} or more, one more line adds only places that have "
                            "that room at both ends. Searches of the boards with that side and the "
                            "next fix each linear function.",
                            detours_.margin(), settled_side())};
        });
    }

    std::int64_t settled_side() const {
        std::int64_t widest = 0;
        for (const Square offset : detours_.offsets) {
            widest = std::max(widest, offset.x);
        }
        return std::max(2 * detours_.margin() + widest + 1, detours_.least_side);
    }

    /// What the detours add to the Wiener index of one board.
    Integer excess(std::int64_t m, std::int64_t n, const Control& control) const {
        SharedDerivation& kept = site_.derived()[{m, n}];
        if (!kept) {
            Integer sum =
                distance_summary(Board(m, n), site_.piece(), searching(control)).wiener.value();
            for (Square p; p.y < m; ++p.y) {
                for (p.x = 0; p.x < n; ++p.x) {
                    sum -= to_integer(plane_.distance({p.x, p.y}).value() * (n - p.x) * (m - p.y) *
                                      (p.x > 0 && p.y > 0 ? 2 : 1));
                }
            }
            kept = std::make_shared<Derivation>(Derivation{.data = sum});
        }
        return std::any_cast<Integer>(kept->data);
    }

    Cases total(const Region& region) const {
        const std::int64_t settled = settled_side();
        const Control& control = region.control();
        const bool is_square = region.lattice().reduced(m_ - n_).is_zero();
        const auto side = [&](std::size_t i, const Region& part) {
            return folded(site_.arguments()[i], settled, 1, part);
        };
        return combine(region, 2, side, [&](const Region& part, const Operands& found) {
            const std::int64_t m = to_int64(found[0].value).value();
            const std::int64_t n = to_int64(found[1].value).value();
            if (std::max(m, n) < settled) {
                return too_small({part});
            }
            const auto on_row = [&](std::int64_t rows) {
                const Integer first = excess(rows, n, control);
                return (n_ - Integer(n)) * Integer(excess(rows, n + 1, control) - first) + first;
            };
            const Polynomial added = on_row(m) + (m_ - Integer(m)) * (on_row(m + 1) - on_row(m));
            const TermSum& plain = site_.account().rely_on(plain_total(is_square, control));
            return then(plain.expand(std::span(site_.arguments()).first(is_square ? 1 : 2), part),
                        [&](const Case& c) { return known(c.region, c.value + added); });
        });
    }

    const CallSite& site_;
    const Detours& detours_;
    const ConeTable& plane_;
    Polynomial m_;
    Polynomial n_;
};

}  // namespace

Cases on_leaper_board(Metric metric, const CallSite& site, const Region& region) {
    if (!std::ranges::all_of(site.arguments(), &Polynomial::is_linear)) {
        return unknown(region, "a cone table needs arguments that are linear in the variables");
    }
    const auto from_side = [&site](std::int64_t side, const Region& part, const Step& wide) {
        return branch(
            all_nonnegative(
                {site.arguments()[0] - Integer(side), site.arguments()[1] - Integer(side)}, part),
            wide, [](const Case& c) {
                return unknown(c.region, "a narrow board has a model only up to 16 wide");
            });
    };
    return from_side(2 * site.piece().reach(), region, [&](const Case& c) {
        const SharedDerivation step = derive_detours(site.piece(), region.control());
        if (!step->obstacle.empty()) {
            return unknown(c.region, step->obstacle);
        }
        const auto& detours = std::any_cast<const Detours&>(step->data);
        return from_side(detours.least_side, c.region, [&](const Case& wide) {
            site.account().rely_on(step);
            return LeaperBoard(site, detours).expand(metric, wide.region);
        });
    });
}

}  // namespace knightgraph::detail::proof
