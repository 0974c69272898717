#include "knightgraph/claim/detail/graph_sum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <map>
#include <memory>
#include <optional>
#include <utility>
#include <vector>

#include "knightgraph/board/square_classes.hpp"
#include "knightgraph/claim/detail/graph_sum_plan.hpp"
#include "knightgraph/distance/all_pairs.hpp"
#include "knightgraph/distance/field.hpp"
#include "knightgraph/formula/comparison.hpp"
#include "knightgraph/formula/summands.hpp"
#include "knightgraph/support/limits.hpp"

namespace knightgraph::detail {
namespace {

using ColumnKind = SumColumn::Kind;
/// Twice a number of terms, since an edge that is seen from both its ends counts a half each time.
using Halves = __int128_t;

constexpr double steps_per_move = 4;
constexpr double steps_per_row = 30;
/// A guess at the distinct rows of a table of degrees and distances.
constexpr double usual_rows = 500;

Value from_halves(Halves halves) {
    if (halves % 2 == 0 && halves <= INT64_MAX) {
        return static_cast<std::int64_t>(halves / 2);
    }
    const Integer high = Integer(static_cast<std::int64_t>(halves >> 64)) << 64;
    return Rational(high + static_cast<std::uint64_t>(halves)) / 2;
}

/// The distances from one square, by vertex; -1 where there is no path.
struct DistanceRow {
    std::vector<std::int32_t> to;
    bool is_complete = false;
};

/// The places along one side that stand for all, to a term that sees `margin` squares away and
/// repeats with `period`: those near the ends, and one of each residue between.
class SideFold {
public:
    /// A period of 0 leaves every place to stand for itself.
    SideFold(std::int64_t length, double margin, std::int64_t period) : count_(length) {
        if (period > 0 && 2 * margin + static_cast<double>(period) < static_cast<double>(length)) {
            margin_ = static_cast<std::int64_t>(margin);
            period_ = period;
            count_ = 2 * margin_ + period;
            left_out_ = length - count_;
        }
    }

    std::int64_t count() const { return count_; }
    std::int64_t place(std::int64_t i) const { return i < margin_ + period_ ? i : i + left_out_; }
    std::int64_t size(std::int64_t i) const {
        const std::int64_t residue = i - margin_;
        return residue < 0 || residue >= period_
                   ? 1
                   : 1 + (left_out_ + period_ - 1 - residue) / period_;
    }

private:
    std::int64_t count_;
    std::int64_t margin_ = 0;
    std::int64_t period_ = 0;
    std::int64_t left_out_ = 0;
};

/// The table of one sum on one board.
class SumTable {
public:
    SumTable(const SumPlan& plan, const Call& call, Point inputs)
        : plan_(plan),
          call_(call),
          inputs_(inputs),
          board_(call.board()),
          row_(plan.columns.size()) {}

    Summands::Forecast forecast() const {
        const auto squares = static_cast<double>(board_.size());
        const double moves = most_moves(board_, call_.piece());
        const auto degrees =
            std::ranges::count(plan_.columns, ColumnKind::degree, &SumColumn::kind);
        const double row_steps =
            steps_per_row + steps_per_move * moves * static_cast<double>(degrees);
        const double firsts = first_square_count();
        double rows = plan_.range == Op::neighbours ? moves : firsts;
        rows *= plan_.range == Op::edges ? moves / 2 : plan_.range == Op::pairs ? squares / 2 : 1;
        Cost cost{rows * row_steps};
        if (is_by_kinds()) {
            cost = plan_.has(ColumnKind::between) ? all_pairs_cost(board_, call_.piece())
                                                  : Cost{firsts * row_steps};
        } else if (const std::size_t sources = (inputs_.size() - plan_.range_arity) / 2;
                   sources > 0 || (plan_.range == Op::pairs && plan_.has(ColumnKind::between))) {
            const Cost search = DistanceField::cost(board_, call_.piece(), call_.control().method);
            cost.steps = is_one_comparison() ? squares : cost.steps;
            cost.steps += plan_.range == Op::pairs ? firsts * search.steps : 0;
            cost.shared_steps = static_cast<double>(sources) * search.steps;
            cost.bytes = search.bytes + static_cast<double>(sources + 1) * 4 * squares;
        }
        const Square middle = board_.square(board_.size() / 2);
        std::vector<std::int64_t> sample;
        sample.reserve(plan_.columns.size());
        for (const SumColumn& column : plan_.columns) {
            sample.push_back(column.kind == ColumnKind::x   ? middle.x
                             : column.kind == ColumnKind::y ? middle.y
                                                            : 1);
        }
        const double distinct = is_one_comparison() ? 2 : usual_rows;
        return {cost, plan_.has_coordinates() ? rows : std::min(rows, distinct), sample};
    }

    void visit_rows(const Summands::Visit& visit) {
        require_limits();
        visit_ = &visit;
        for (std::size_t at = plan_.range_arity; at < inputs_.size(); at += 2) {
            sources_.push_back(distances_from({inputs_[at], inputs_[at + 1]}));
        }
        if (is_one_comparison()) {
            add_comparison();
        } else if (is_by_kinds()) {
            add_pairs_by_kind();
        } else {
            add_each();
        }
        for (const auto& [row, halves] : merged_) {
            if (!visit(row, from_halves(halves))) {
                return;
            }
        }
    }

private:
    /// Whether the term of a pair asks only for the two degrees and the distance.
    bool is_by_kinds() const {
        return plan_.range == Op::pairs && plan_.is_intrinsic && !plan_.has_coordinates();
    }
    /// Whether the term of a square asks only which of two others is nearer.
    bool is_one_comparison() const {
        return plan_.range == Op::squares && plan_.columns.size() == 1 &&
               plan_.has(ColumnKind::comparison);
    }

    void require_limits() const {
        const Cost cost = forecast().cost;
        if (cost.steps + cost.shared_steps > max_steps || cost.bytes > memory_budget()) {
            const auto work =
                fmt::format("a sum over the {} of {}", aggregate_name(plan_.range), board_.name());
            require_memory(cost.bytes, work);
            require_time(cost.steps + cost.shared_steps, work);
        }
    }

    const Neighbours& neighbours() {
        if (!neighbours_) {
            neighbours_.emplace(board_, call_.piece());
        }
        return *neighbours_;
    }

    DistanceRow search_from(Square from) const {
        DistanceRow row;
        row.to = board_.contains(from)
                     ? DistanceField(board_, call_.piece(), from, call_.control()).by_vertex()
                     : std::vector<std::int32_t>(static_cast<std::size_t>(board_.size()), -1);
        row.is_complete = std::ranges::min(row.to) >= 0;
        return row;
    }

    std::shared_ptr<const DistanceRow> distances_from(Square from) {
        if (key_.empty()) {
            key_ = call_.key("distance row");
        }
        return call_.cache.get(fmt::format("{}|{},{}", key_, from.x, from.y),
                               4 * static_cast<double>(board_.size()),
                               [&] { return search_from(from); });
    }
    const DistanceRow& source(std::size_t input) const {
        return *sources_[(input - plan_.range_arity) / 2];
    }

    // The first squares of the terms: each square, or one that stands for many.

    SquareClasses classes() const {
        return {board_, call_.piece(), is_by_kinds() ? 1 : plan_.depth};
    }

    std::array<SideFold, 2> folds() const {
        const bool repeats =
            board_.is_lattice() && !board_.has_holes() && !call_.piece().is_rider();
        const std::int64_t period = repeats ? plan_.period : 0;
        const double margin = period == 0 ? 0
                                          : static_cast<double>(plan_.depth) *
                                                static_cast<double>(call_.piece().reach());
        return {SideFold(board_.columns(), margin, period),
                SideFold(board_.rows(), margin, period)};
    }

    double first_square_count() const {
        if (plan_.range == Op::neighbours) {
            return 1;
        }
        if (plan_.is_intrinsic) {
            return classes().class_count();
        }
        const auto sides = folds();
        return static_cast<double>(sides[0].count()) * static_cast<double>(sides[1].count());
    }

    void for_first_squares(const std::function<void(Square, std::int64_t size)>& use) const {
        const auto alike = plan_.is_intrinsic ? std::optional(classes()) : std::nullopt;
        const auto sides = folds();
        const std::int64_t count =
            alike ? alike->index_count() : sides[0].count() * sides[1].count();
        for (std::int64_t index = 0; index < count && wants_more_; ++index) {
            const std::int64_t i = index % sides[0].count();
            const std::int64_t j = index / sides[0].count();
            const SquareClasses::Class first =
                alike ? (*alike)[index]
                      : SquareClasses::Class{{sides[0].place(i), sides[1].place(j)},
                                             sides[0].size(i) * sides[1].size(j)};
            if (index % 1024 == 0 || plan_.range == Op::pairs) {
                call_.control().check();
            }
            if (first.size > 0 && board_.contains(first.square)) {
                use(first.square, first.size);
            }
        }
    }

    // The rows.

    /// Rows that have coordinates all differ, so they go straight out; others are counted first.
    void add_row(Halves halves) {
        if (halves == 0 || !wants_more_) {
            return;
        }
        if (passes_rows_on_) {
            wants_more_ = (*visit_)(row_, from_halves(halves));
        } else {
            merged_[row_] += halves;
        }
    }

    static std::int64_t compared(Op comparison, std::int32_t a, std::int32_t b) {
        return a < 0 || b < 0 ? -1 : static_cast<int>(satisfies(comparison, a - b));
    }

    void add_term(std::array<Square, 2> ends, std::int64_t between, Halves halves) {
        for (std::size_t i = 0; halves != 0 && i < row_.size(); ++i) {
            const SumColumn& column = plan_.columns[i];
            const Square square = ends[column.end];
            const auto distance_from = [&](std::size_t input) {
                return source(input).to[static_cast<std::size_t>(board_.vertex(square))];
            };
            switch (column.kind) {
                case ColumnKind::x:
                    row_[i] = square.x;
                    break;
                case ColumnKind::y:
                    row_[i] = square.y;
                    break;
                case ColumnKind::degree:
                    row_[i] = neighbours().degree(square);
                    break;
                case ColumnKind::between:
                    row_[i] = between;
                    break;
                case ColumnKind::from:
                    row_[i] = distance_from(column.source);
                    break;
                case ColumnKind::comparison:
                    row_[i] = compared(column.comparison, distance_from(column.source),
                                       distance_from(column.other));
            }
        }
        add_row(halves);
    }

    /// A pair is taken from the end whose rank is less, and half from each end if they tie. Like
    /// squares must have equal ranks: of orbits it is the least square, and of coarser classes 0.
    Square rank_of(Square square) const {
        if (!plan_.is_intrinsic) {
            return {square.y, square.x};
        }
        Square least = group_.empty() ? Square{} : square;
        for (const Symmetry& symmetry : group_) {
            least = std::min(least, symmetry.apply(board_, square));
        }
        return least;
    }

    void add_each() {
        if (plan_.range == Op::neighbours) {
            const Square centre{inputs_[plan_.range_arity - 2], inputs_[plan_.range_arity - 1]};
            neighbours().for_each(centre, [this](Square each) { add_term({each, each}, 0, 2); });
            return;
        }
        if (plan_.is_intrinsic && plan_.depth == SquareClasses::any_depth &&
            board_.wrap() == Wrap::none) {
            group_ = symmetries(board_, call_.piece());
        }
        for_first_squares([this](Square first, std::int64_t size) {
            const Square rank = rank_of(first);
            const auto add_pair = [&](Square second, std::int64_t between) {
                const Square other = rank_of(second);
                const int shares = rank < other ? 2 : static_cast<int>(rank == other);
                add_term({first, second}, between, Halves{size} * shares);
            };
            if (plan_.range == Op::squares) {
                add_term({first, first}, 0, Halves{size} * 2);
            } else if (plan_.range == Op::edges) {
                neighbours().for_each(first, [&](Square second) { add_pair(second, 1); });
            } else {
                const DistanceRow row =
                    plan_.has(ColumnKind::between) ? search_from(first) : DistanceRow{};
                for (std::int64_t vertex = 0; vertex < board_.size() && wants_more_; ++vertex) {
                    if (const Square second = board_.square(vertex); second != first) {
                        add_pair(second,
                                 row.to.empty() ? 0 : row.to[static_cast<std::size_t>(vertex)]);
                    }
                }
            }
        });
    }

    /// The loop is plain enough for the compiler to give it to the vector unit.
    void add_comparison() {
        const SumColumn& column = plan_.columns[0];
        const DistanceRow& a = source(column.source);
        const DistanceRow& b = source(column.other);
        if (!a.is_complete || !b.is_complete) {
            add_each();
            return;
        }
        std::uint32_t less = 0;
        std::uint32_t greater = 0;
        for (std::size_t vertex = 0; vertex < a.to.size(); ++vertex) {
            less += static_cast<std::uint32_t>(a.to[vertex] < b.to[vertex]);
            greater += static_cast<std::uint32_t>(a.to[vertex] > b.to[vertex]);
        }
        const std::array<std::int64_t, 3> counts{less, board_.size() - less - greater, greater};
        for (int sign = -1; sign <= 1; ++sign) {
            row_[0] = static_cast<int>(satisfies(column.comparison, sign));
            add_row(Halves{counts[sign + 1]} * 2);
        }
    }

    /// The ordered pairs at each distance, for each two kinds; the kinds are the `degrees`.
    std::vector<std::vector<std::uint64_t>> distances_by_kind(
        const std::vector<std::int64_t>& degrees) {
        if (degrees.size() == 1) {
            return {*call_.cache.get(call_.key("ordered pairs"), 8 * usual_rows, [this] {
                return all_pairs(board_, call_.piece(), call_.control()).ordered;
            })};
        }
        std::vector<std::uint32_t> kinds(static_cast<std::size_t>(board_.size()));
        for (std::size_t vertex = 0; vertex < kinds.size(); ++vertex) {
            const auto degree =
                neighbours().degree(board_.square(static_cast<std::int64_t>(vertex)));
            kinds[vertex] = std::ranges::lower_bound(degrees, degree) - degrees.begin();
        }
        return pairs_by_kind(board_, call_.piece(), kinds, degrees.size(), call_.control());
    }

    void add_pairs_by_kind() {
        std::map<std::int64_t, Halves> squares;  // by degree, or all under 0 if that is not asked
        for_first_squares([&](Square square, std::int64_t size) {
            squares[plan_.has(ColumnKind::degree) ? neighbours().degree(square) : 0] += size;
        });
        std::vector<std::int64_t> degrees;
        degrees.reserve(squares.size());
        for (const auto& entry : squares) {
            degrees.push_back(entry.first);
        }
        const std::size_t kinds = degrees.size();
        const auto ordered = plan_.has(ColumnKind::between)
                                 ? distances_by_kind(degrees)
                                 : std::vector<std::vector<std::uint64_t>>(kinds * kinds);
        for (std::size_t both = 0; both < kinds * kinds; ++both) {
            const std::array<std::int64_t, 2> ends{degrees[both / kinds], degrees[both % kinds]};
            const auto add = [&](std::int64_t between, Halves count) {
                for (std::size_t i = 0; i < row_.size(); ++i) {
                    const SumColumn& column = plan_.columns[i];
                    row_[i] = column.kind == ColumnKind::degree ? ends[column.end] : between;
                }
                add_row(count);
            };
            Halves rest = squares[ends[0]] * (squares[ends[1]] - (ends[0] == ends[1] ? 1 : 0));
            for (std::size_t distance = 1; distance < ordered[both].size(); ++distance) {
                add(static_cast<std::int64_t>(distance), ordered[both][distance]);
                rest -= ordered[both][distance];
            }
            add(-1, rest);
        }
    }

    const SumPlan& plan_;
    const Call& call_;
    Point inputs_;
    Board board_;
    std::vector<std::int64_t> row_;
    std::optional<Neighbours> neighbours_;
    std::string key_;
    std::vector<std::shared_ptr<const DistanceRow>> sources_;
    std::vector<Symmetry> group_;
    std::map<std::vector<std::int64_t>, Halves> merged_;
    const Summands::Visit* visit_ = nullptr;
    bool passes_rows_on_ = plan_.has_coordinates();
    bool wants_more_ = true;
};

}  // namespace

Callee link_graph_sum(const Node& sum, WithRange with_range, Method method) {
    const auto plan = std::make_shared<const SumPlan>(plan_sum(sum, method == Method::reference));
    Summands summands{plan->term, plan->names, plan->inputs};
    summands.each = [plan, with_range](Point inputs, Point point, const Summands::Visit& visit) {
        return with_range(inputs.first(plan->range_arity), point, [&](const Call& call) {
            SumTable(*plan, call, inputs).visit_rows(visit);
        });
    };
    summands.forecast = [plan, with_range = std::move(with_range)](Point inputs, Point point) {
        Summands::Forecast forecast;
        with_range(inputs.first(plan->range_arity), point,
                   [&](const Call& call) { forecast = SumTable(*plan, call, inputs).forecast(); });
        return forecast;
    };
    return {{}, {}, std::make_shared<const Summands>(std::move(summands))};
}

}  // namespace knightgraph::detail
