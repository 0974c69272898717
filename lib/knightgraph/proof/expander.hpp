// Evaluates a formula on all the points of a region at once, splitting the region wherever the
// formula branches, until the formula is a polynomial on each part.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/proof/call_site.hpp"

namespace knightgraph::detail::proof {

/// What each name stands for: a polynomial that is an integer on the region at hand.
using Frame = std::map<std::string, Polynomial>;

/// The names as the variables 0, 1 and so on.
Frame frame_of(const std::vector<std::string>& names);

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
    /// Cases from `use` where the arguments of a call are integers; it is undefined elsewhere.
    Cases at_call(const Expr& formula, const Frame& frame, const Region& region,
                  const std::function<Cases(const CallSite&, const Region&)>& use);
    /// Of a formula, if it is a rational power series in the variable.
    std::optional<algebra::Coefficients> coefficients(const Expr& series,
                                                      const std::string& variable,
                                                      const Control& control);
    /// How many times the two sides of a comparison have been compared on a region.
    std::size_t comparisons() const { return comparisons_; }

private:
    using UseIntegers = std::function<Cases(const Region&, const std::vector<Polynomial>&)>;
    Cases with_integers(std::span<const Expr> formulas, const Frame& frame, const Region& region,
                        const Step& at_fraction, const UseIntegers& use);
    Cases expand_unmerged(const Expr& formula, const Frame& frame, const Region& region);
    Cases operation(const Expr& formula, const Frame& frame, const Region& region);
    Cases call(const Expr& formula, const Frame& frame, const Region& region);
    Cases summands(const Expr& formula, const Frame& frame, const Region& region);
    Cases summands_over(const Expr& formula, const Frame& frame, const Region& region);
    Cases extreme(const Expr& formula, const Frame& frame, const Case& open);
    Cases aggregate(const Expr& formula, const Frame& frame, const Region& region);
    Callable& callable_of(const Expr& formula, const std::map<std::string, Rational>& fixed = {});
    Cases sum(const Expr& formula, const Frame& frame, const Region& region);
    Cases joined_terms(Op op, const Expr& formula, const Frame& frame, const Region& region);
    Cases coefficient(const Expr& formula, const Frame& frame, const Region& region);
    Cases coefficient_at(const Expr& series, const std::string& variable, const Polynomial& index,
                         const Region& region);
    void note(Derivation step);

    Link link_;
    std::size_t comparisons_ = 0;
    Account* account_ = nullptr;
    /// By call, and by the values of its rule's variables. Calls that differ only in their
    /// arguments share one, which `like_callables_` has by what they have in common.
    std::map<std::pair<Expr, std::map<std::string, Rational>>, std::shared_ptr<Callable>>
        callables_;
    std::map<std::string, std::shared_ptr<Callable>> like_callables_;
    /// By sum, and by which of its variables are taken to be large.
    std::map<std::pair<Expr, std::vector<Linear>>, DerivedSum> sums_;
    /// By series and variable: its terms if it is rational, and their quasi-polynomial if any.
    std::map<std::pair<Expr, std::string>,
             std::pair<std::optional<algebra::Coefficients>, std::optional<TermSum>>>
        series_;
};

}  // namespace knightgraph::detail::proof
