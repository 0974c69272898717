// Decides a claim on its whole domain, however large.
//
//     const auto result = prove("edges(m,n) = (2m-3)(2n-3) - 1 for m,n >= 2");
#pragma once

#include <chrono>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/support/number.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph {

enum class ProofVerdict {
    proved,     ///< defined and true at every point of its domain, which is not empty
    refuted,    ///< false at the counterexample
    undecided,  ///< for the reason given
};

inline constexpr std::chrono::seconds default_proof_timeout{60};

struct ProofResult {
    std::string claim;  ///< as it was understood
    ProofVerdict verdict = ProofVerdict::undecided;
    /// What the verdict rests on, such as `pattern count`. Empty if the claim is undecided.
    std::string method;
    /// Why the claim is undecided; empty otherwise.
    std::string reason;

    // The rest describes a refuted claim.
    std::vector<std::string> variables;
    std::vector<Integer> counterexample;  ///< a value for each of `variables`
    Value left;                           ///< the two sides of the comparison that fails there
    Value right;
    /// Whether the graph itself gave those values. If not, a proved model did.
    bool confirmed = false;
    /// A condition that holds at exactly the points where the claim is false, such as
    /// `x-2y = 1 and x >= 3`. Empty where that set is not known in full or is too long to print.
    std::string failure_set;

    bool proved() const { return verdict == ProofVerdict::proved; }
    /// `m=1, n=2`; empty unless a claim with variables is refuted.
    std::string describe_counterexample() const;
};

/// A claim that no method covers, or that takes longer than `timeout`, is undecided. Throws
/// InputError for text that cannot be read, and Stopped if the context's control asks.
ProofResult prove(std::string_view claim, const FormulaOptions& options = {},
                  std::chrono::duration<double> timeout = default_proof_timeout);

enum class ProofFormat { markdown, latex, html };

/// The same for a reader, as a whole document: the theorem and its proof; or a counterexample and,
/// where it is known, just where the claim fails; or why it is undecided.
std::string explain(std::string_view claim, const FormulaOptions& options = {},
                    ProofFormat format = ProofFormat::markdown,
                    std::chrono::duration<double> timeout = default_proof_timeout);

/// An SMT-LIB 2 script of the obligations behind a claim about the knight's distance. If the claim
/// is proved, a solver answers `unsat` to each. Throws InputError for a claim of any other kind.
std::string proof_obligations(std::string_view claim, const FormulaOptions& options = {});

/// `proved`, `false` or `undecided`.
std::string to_string(ProofVerdict verdict);

}  // namespace knightgraph
