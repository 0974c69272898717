// Formulas bound to the registry of quantities.
//
//     const Environment environment(options);
//     const Expr formula = parse_formula("edges(m,n)", environment.scope);
//     const Evaluator edges(formula, {"m", "n"}, environment);
//     const Value value = edges.value(std::array<std::int64_t, 2>{8, 8});
#pragma once

#include <map>
#include <memory>
#include <string>
#include <vector>

#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/claim/range.hpp"
#include "knightgraph/formula/parser.hpp"
#include "knightgraph/formula/program.hpp"
#include "knightgraph/quantity/quantity.hpp"

namespace knightgraph::detail {

/// All that gives a formula its meaning. Copies share the cache, so they must keep the board.
struct Environment {
    /// The variables of `ranges` join the scope before the definitions are read.
    explicit Environment(const FormulaOptions& options = {}, const std::vector<Range>& ranges = {});

    Scope scope;  ///< for the parser: the registry's names, and those of the options
    Context context;
    /// Settings that depend on variables, and so override `context` point by point.
    std::vector<Setting> swept;
    std::map<std::string, Function> functions;
    std::shared_ptr<Cache> cache;

    /// A copy under these settings: constant ones go into `context`, and the rest into `swept`.
    /// Throws InputError for a bad value.
    Environment with(const std::vector<Setting>& settings) const;
    /// A copy that takes values from the graph: Method::automatic becomes Method::search.
    Environment without_models() const;
};

/// A formula compiled once, for points that give `variables` in that order. It keeps what it needs
/// of the environment, and computes by its `context.control.method`. Thread-safe.
///
/// A quantity is undefined at a fraction, where a swept piece is no piece (0,0), and where a board
/// that varies is left with no square.
class Evaluator : public Program {
public:
    /// Throws InputError if the formula or a swept setting has a variable that is not listed, or if
    /// a quantity has the wrong number of arguments or refuses the context.
    Evaluator(const Expr& formula, const std::vector<std::string>& variables,
              const Environment& environment);

    /// The cost of `value` on the graph, models aside. Computes no quantity.
    Cost cost(Point point) const { return effort(point); }
    /// The narrowest kind that the formula's shape guarantees: `n(n+1)/2` is rational.
    ResultKind result() const { return result_; }

private:
    ResultKind result_;
};

/// The calls of quantities in a formula, which may be null, from left to right.
std::vector<const Node*> quantity_calls(const Expr& formula);

/// The value of a formula with no variables, as the public `evaluate` gives it.
Value evaluate(const Expr& formula, const Environment& environment,
               bool* rests_on_tolerance = nullptr);
/// The same from text, which may end with settings: `ball(3) with piece = zebra`.
Value evaluate_text(std::string_view text, const Environment& environment,
                    bool* rests_on_tolerance = nullptr);

}  // namespace knightgraph::detail
