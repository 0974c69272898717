// A call of a quantity on a region: by its model where that applies, and else on the graph, for
// arguments that take few values.
#pragma once

#include <functional>
#include <map>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/formula/program.hpp"
#include "knightgraph/proof/derivation.hpp"
#include "knightgraph/proof/model.hpp"
#include "knightgraph/proof/polygon.hpp"
#include "knightgraph/support/local_rule.hpp"

namespace knightgraph::detail::proof {

/// The context of a call: all that its value depends on, but for its arguments.
struct Scene {
    Piece piece{};
    Wrap wrap = Wrap::none;
    Polygon shape{};
    std::optional<LocalRule> rule{};
    /// Anything else that sets it apart from a bare rectangle or plane, such as `a board with
    /// holes`.
    std::string oddity{};
};

/// What a model covers, beyond leapers with all eight symmetries on bare rectangles and the plane.
struct Coverage {
    bool any_jumps = false;  ///< any piece but a rider
    bool wraps = false;
    bool shapes = false;  ///< polygons that do not wrap

    /// For Model::objection.
    std::string objection(const Scene& scene) const;
};

/// What is known of a quantity, or of a function of the calling program, as a formula calls it.
struct Callable {
    std::string name{};
    Scene scene{};
    /// Null, for the reason given, if there is none or it objects to the scene.
    SharedModel model{};
    std::string reason{};
    /// The sides m,n, if the call leaves them out.
    std::vector<Polynomial> sides{};
    /// Forms in all the arguments that are at least 0 exactly where those suit their parameters.
    std::vector<Linear> bounds{};
    /// The computation on the graph, and its cost in steps, for the arguments as they are written.
    /// Both are empty where a proof cannot use the graph.
    std::function<std::optional<Value>(Point)> compute{};  ///< empty if it rests on a tolerance
    std::function<double(Point)> steps{};

    /// What the graph has given, and what the model has derived, under keys of its own.
    std::map<std::vector<std::int64_t>, std::optional<Value>> values{};
    std::map<std::vector<std::int64_t>, SharedDerivation> derived{};
};

/// The term at an index of the Sequence that a step holds.
struct SequenceTerm {
    SharedDerivation step;
    Polynomial index;
};

/// The work that a proof may still start, in steps of about a nanosecond, and what it rests on.
struct Account {
    double model_steps = 0;
    double graph_steps = 0;
    std::vector<SharedDerivation> premises{};
    /// The premise that lists the values taken from the graph.
    std::shared_ptr<Derivation> computed{};

    /// Adds a premise, once, and returns the function that it derives.
    const TermSum& rely_on(const SharedDerivation& step);
};

class CallSite {
public:
    /// The arguments must be integers wherever the call is expanded.
    CallSite(Callable& callable, std::span<const Polynomial> written, Account& account);

    Cases expand(const Region& region) const;

    const Model* model() const { return callable_.model.get(); }
    const std::string& why_no_model() const { return callable_.reason; }

    // For models.
    const std::string& name() const { return callable_.name; }
    auto& derived() const { return callable_.derived; }
    const Scene& scene() const { return callable_.scene; }
    const Piece& piece() const { return scene().piece; }
    /// Every parameter, m and n included.
    const std::vector<Polynomial>& arguments() const { return arguments_; }
    Account& account() const { return account_; }
    /// Cases from the graph, if the arguments take few values; else unknown for this reason.
    Cases on_graph(const Region& region, const std::string& reason) const;
    /// What that costs if the arguments are fixed; else infinite.
    double graph_steps(const Region& region) const;
    /// The quantity at other arguments, m and n included; empty if the graph is out of reach.
    std::optional<Value> graph_value(Arguments arguments) const;
    /// The same if it takes only a moment, as a guard on which the proof does not rest.
    std::optional<Value> glance_at_graph(Arguments arguments) const;

private:
    std::span<const Polynomial> written() const {
        return std::span(arguments_).subspan(callable_.sides.size());
    }
    /// The arguments as written, if they are fixed and fit 64 bits.
    std::optional<std::vector<std::int64_t>> point_of(const Region& region) const;
    /// The value for arguments as written, on which the proof then rests.
    std::optional<Value> computed(Point point) const;

    Callable& callable_;
    std::vector<Polynomial> arguments_;
    Account& account_;
};

/// The value of a constant polynomial, if that is an integer of 64 bits.
std::optional<std::int64_t> to_int64(const Polynomial& polynomial);
/// The value of a derived function.
Value value_at(const SharedDerivation& step, Arguments arguments);

}  // namespace knightgraph::detail::proof
