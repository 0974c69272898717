// Evaluates a formula on all the points of a region at once, splitting the region wherever the
// formula branches, until the formula is a polynomial on each part.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <set>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/formula/program.hpp"
#include "knightgraph/proof/model.hpp"
#include "knightgraph/proof/term_sum.hpp"

namespace knightgraph::detail::proof {

/// What each name stands for: a polynomial that is an integer on the region at hand.
using Frame = std::map<std::string, Polynomial>;

/// The names as the variables 0, 1 and so on.
Frame frame_of(const std::vector<std::string>& names);

/// What a proof may rest on.
enum class Tool { pattern_count, presburger, cone_table, summation, series, graph };

/// What is known of a quantity, or of a function of the calling program, as a formula calls it.
struct Callable {
    Model model = Model::none;
    Piece piece{};
    /// The sides m,n, if the call leaves them out.
    std::vector<Polynomial> sides{};
    /// Why there is no model.
    std::string reason{};
    /// The computation on the graph, and its cost in steps, for the arguments as they are written.
    /// Both are empty where a proof cannot use the graph.
    std::function<Value(Point)> compute{};
    std::function<double(Point)> steps{};
};

/// The work that a proof may still start, in steps of about a nanosecond, and what it has used.
struct Account {
    double model_steps = 0;
    double graph_steps = 0;
    std::set<Tool> tools{};
};

/// A sum as a function of its free variables, and the number of its terms that are not known.
struct DerivedSum {
    TermSum value{};
    TermSum undefined_terms{};
    TermSum unknown_terms{};
    std::string reason{};
};

class Expander {
public:
    using Link = std::function<Callable(const Node& call)>;

    /// For formulas that call no quantity.
    Expander() = default;
    Expander(Link link, Account& account) : link_(std::move(link)), account_(&account) {}

    Cases expand(const Expr& formula, const Frame& frame, const Region& region);
    /// The same as a condition, whose known cases are 1 or 0.
    Cases test(const Expr& formula, const Frame& frame, const Region& region);
    /// A sum, as a function of all the variables of the region.
    DerivedSum derive(const Expr& sum, const Frame& frame, const Region& region);

private:
    using UseIntegers = std::function<Cases(const Region&, const std::vector<Polynomial>&)>;
    Cases with_integers(std::span<const Expr> formulas, const Frame& frame, const Region& region,
                        const Step& at_fraction, const UseIntegers& use);
    Cases expand_unmerged(const Expr& formula, const Frame& frame, const Region& region);
    Cases operation(const Expr& formula, const Frame& frame, const Region& region);
    Cases call(const Expr& formula, const Frame& frame, const Region& region);
    Cases summands(const Expr& formula, const Frame& frame, const Region& region);
    Cases sum(const Expr& formula, const Frame& frame, const Region& region);
    Cases product(const Expr& formula, const Frame& frame, const Region& region);
    Cases coefficient(const Expr& formula, const Frame& frame, const Region& region);
    Cases coefficient_at(const Expr& series, const std::string& variable, const Polynomial& index,
                         const Region& region);
    void note(Tool tool);

    Link link_;
    Account* account_ = nullptr;
    std::map<Expr, Callable> callables_;
    std::map<Expr, DerivedSum> sums_;
    std::map<std::pair<Expr, std::string>, std::optional<TermSum>> series_;
};

/// One of the knight's formulas at these arguments.
Cases expand_knight_formula(std::string_view name, std::span<const Polynomial> arguments,
                            const Region& region);

}  // namespace knightgraph::detail::proof
