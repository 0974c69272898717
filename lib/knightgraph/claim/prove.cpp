// From a partition of a claim's points to a verdict.
//
// The graph has the last word: a few small cases are tried on it before any proof, and so is a
// counterexample if it is within reach. Should it ever contradict a model, the claim is undecided.
#include "knightgraph/claim/prove.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <tuple>

#include "knightgraph/claim/detail/deadline.hpp"
#include "knightgraph/claim/detail/partition.hpp"
#include "knightgraph/claim/detail/probe.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/prover.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/proof/failure_set.hpp"
#include "knightgraph/proof/smtlib.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {
namespace {

std::string describe_point(const std::vector<std::string>& variables,
                           const std::vector<Integer>& point) {
    std::vector<std::string> parts;
    parts.reserve(point.size());
    for (std::size_t i = 0; i < point.size(); ++i) {
        parts.push_back(variables[i] + "=" + point[i].str());
    }
    return fmt::format("{}", fmt::join(parts, ", "));
}

}  // namespace

namespace detail {
namespace {

using SmallPoint = std::vector<std::int64_t>;

// Work on the graph, in steps of about a nanosecond.
constexpr double first_look_steps = 5e6;
constexpr double last_look_steps = 3e8;
constexpr double confirmation_steps = 2e9;

constexpr std::size_t many_variables = 4;

/// Longer than any proof is left to run, and short enough for the clock's integers.
constexpr std::chrono::duration<double> longest_timeout{1e9};

std::optional<SmallPoint> narrowed(const proof::Vector& point) {
    SmallPoint small;
    for (const Integer& coordinate : point) {
        const auto value = Value(coordinate).to_int64();
        if (!value) {
            return std::nullopt;
        }
        small.push_back(*value);
    }
    return small;
}

proof::Derivation::Table table_of(const Partition& partition,
                                  const std::vector<std::string>& variables) {
    proof::Derivation::Table table{"cases", {"where", "the claim is"}};
    const auto add = [&](const std::vector<proof::Region>& regions, const char* outcome) {
        for (const proof::Region& region : regions) {
            table.rows.push_back({proof::describe_region(region, variables), outcome});
        }
    };
    add(partition.holds, "true");
    add(partition.fails, "false");
    add(partition.undefined, "undefined");
    return table;
}

/// One attempt at a claim. Its result is sound at every moment, so it may be stopped at any.
class Attempt {
public:
    Attempt(const Claim& claim, const Environment& environment, double steps, ProofResult& result,
            proof::Derivation* derivation)
        : claim_(claim),
          environment_(environment),
          result_(result),
          derivation_(derivation),
          probe_(claim, result.variables, environment),
          budget_{steps, steps} {}

    void run() {
        search_graph(first_look_steps);
        if (is_refuted()) {
            // Only the failure set is still wanted.
            budget_.graph_steps = std::min(budget_.graph_steps, last_look_steps);
            budget_.model_steps = std::min(budget_.model_steps, 10 * confirmation_steps);
        }
        // In many variables residues multiply past reach. They are still tried second, since they
        // suit products better and give a shorter failure set.
        if (result_.variables.size() >= many_variables && !is_refuted()) {
            decide(true);
        }
        if (!result_.proved() && !has_conflict_) {
            decide(false);
        }
        if (result_.verdict == ProofVerdict::undecided && is_open_ && !has_conflict_) {
            search_graph(last_look_steps);
        }
    }

private:
    void decide(bool prefers_quotients) {
        try {
            proof::Account account = budget_;
            Partitioner partitioner(claim_, result_.variables, environment_, account);
            const Partition partition = partitioner.run(prefers_quotients);
            judge(partition, partitioner, proof::method_of(account.premises));
            if (derivation_ != nullptr && partition.unknown.empty() &&
                result_.verdict != ProofVerdict::undecided) {
                *derivation_ = {result_.method,
                                result_.claim,
                                {table_of(partition, result_.variables)},
                                account.premises};
                account.graph_steps = budget_.graph_steps;
                add_comparisons(partitioner);
            }
        } catch (const LimitError& error) {
            give_up(error.what());
        }
    }

    void add_comparisons(Partitioner& partitioner) {
        try {
            const auto tables = partitioner.comparison_tables();
            derivation_->tables.insert(derivation_->tables.end(), tables.begin(), tables.end());
        } catch (const LimitError&) {
            return;  // too many to tabulate; the table of cases stands alone
        }
    }

    bool is_refuted() const { return result_.verdict == ProofVerdict::refuted; }

    std::string at_point(const proof::Vector& point) const {
        return point.empty() ? "" : " at " + describe_point(result_.variables, point);
    }

    void refute(proof::Vector point, std::string method, const std::optional<Trial>& on_graph) {
        result_.verdict = ProofVerdict::refuted;
        result_.reason.clear();
        result_.method = std::move(method);
        result_.counterexample = std::move(point);
        result_.confirmed = on_graph.has_value();
        result_.left = on_graph ? on_graph->left : Value();
        result_.right = on_graph ? on_graph->right : Value();
    }

    void search_graph(double steps) {
        if (const auto point = probe_.counterexample(steps)) {
            refute({point->begin(), point->end()}, "graph", probe_.trial(*point, steps));
        }
    }

    void give_up(const std::string& reason) {
        if (!is_refuted()) {
            result_.reason = reason;
            is_open_ = true;
        }
    }

    void report_conflict(const proof::Vector& point) {
        ProofResult blank;
        blank.claim = result_.claim;
        blank.variables = result_.variables;
        blank.reason = "the model and the graph disagree" + at_point(point) +
                       ", which is a fault in knightgraph; please report it";
        result_ = std::move(blank);
        has_conflict_ = true;
    }

    void judge(const Partition& partition, Partitioner& partitioner, const std::string& method) {
        const std::size_t count = result_.variables.size();
        const proof::Vector seen = result_.counterexample;
        if (!partition.unknown.empty() && (is_refuted() || partition.fails.empty())) {
            give_up(partition.unknown.front().reason);
        } else if (!partition.fails.empty()) {
            judge_false(partition, partitioner, method);
        } else if (is_refuted()) {
            report_conflict(seen);
        } else if (!partition.undefined.empty()) {
            result_.reason = "the claim is undefined" +
                             at_point(proof::nearest_point(partition.undefined, count));
            result_.reason += partition.holds.empty() ? "" : ", and true wherever it is defined";
        } else if (partition.holds.empty()) {
            result_.reason = "the domain is empty";
        } else {
            result_.verdict = ProofVerdict::proved;
            result_.reason.clear();
            result_.method = method;
        }
    }

    void judge_false(const Partition& partition, Partitioner& partitioner,
                     const std::string& method) {
        const proof::Vector point = proof::nearest_point(partition.fails, result_.variables.size());
        const auto small = narrowed(point);
        auto on_graph = small ? probe_.trial(*small, confirmation_steps) : std::nullopt;
        if (on_graph && (on_graph->undecided || on_graph->within_tolerance)) {
            on_graph.reset();  // close reals neither confirm nor contradict exact cases
        }
        if (on_graph && on_graph->truth != false) {
            report_conflict(point);
            return;
        }
        refute(point, method, on_graph);
        if (!on_graph) {
            std::tie(result_.left, result_.right) = partitioner.sides_at(point);
        }
        if (partition.unknown.empty() && !point.empty()) {
            std::vector<proof::Region> others = partition.holds;
            others.insert(others.end(), partition.outside.begin(), partition.outside.end());
            others.insert(others.end(), partition.undefined.begin(), partition.undefined.end());
            result_.failure_set = proof::describe_union(partition.fails, others, result_.variables);
        }
    }

    const Claim& claim_;
    const Environment& environment_;
    ProofResult& result_;
    proof::Derivation* derivation_;
    Probe probe_;
    proof::Account budget_;
    bool is_open_ = false;  // whether some points were never decided
    bool has_conflict_ = false;
};

}  // namespace

ProofResult prove(const Claim& claim, const Environment& environment,
                  std::chrono::duration<double> timeout, proof::Derivation* derivation) {
    if (!(timeout.count() > 0)) {
        throw InputError("a timeout must be a positive number of seconds");
    }
    timeout = std::min(timeout, longest_timeout);
    const Deadline deadline(environment.context.control, timeout);
    Environment timed = environment.with(claim.settings);
    timed.context.control = deadline.control();

    ProofResult result;
    result.claim = statement_of(claim, environment, bounds_to_state(claim, timed));
    result.variables = variables_of(claim, timed);
    try {
        Attempt(claim, timed, timeout.count() * 1e9, result, derivation).run();
    } catch (const Stopped&) {
        environment.context.control.check();
        if (result.verdict == ProofVerdict::undecided && result.reason.empty()) {
            result.reason = fmt::format("the timeout of {:g} s has passed", timeout.count());
        }
    }
    return result;
}

std::string proof_obligations(const Claim& claim, const Environment& environment) {
    const Environment settled = environment.with(claim.settings);
    return proof::smtlib_script(claim.relation, full_domain(claim, settled), link_to(settled));
}

}  // namespace detail

std::string ProofResult::describe_counterexample() const {
    return describe_point(variables, counterexample);
}

ProofResult prove(std::string_view claim, const FormulaOptions& options,
                  std::chrono::duration<double> timeout) {
    const detail::Environment environment(options);
    return detail::prove(detail::parse_claim(claim, environment.scope), environment, timeout);
}

std::string proof_obligations(std::string_view claim, const FormulaOptions& options) {
    const detail::Environment environment(options);
    return detail::proof_obligations(detail::parse_claim(claim, environment.scope), environment);
}

std::string to_string(ProofVerdict verdict) {
    if (verdict == ProofVerdict::undecided) {
        return "undecided";
    }
    return verdict == ProofVerdict::proved ? "proved" : "false";
}

}  // namespace knightgraph
