// One step of a proof: what it shows, by which method, from which numbers and earlier steps.
// The steps of a proof form a graph without cycles, from which its method is named.
#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "knightgraph/algebra/recurrence.hpp"
#include "knightgraph/proof/term_sum.hpp"

namespace knightgraph::detail::proof {

struct Derivation;
using SharedDerivation = std::shared_ptr<const Derivation>;

struct Derivation {
    /// Exact numbers, or formulas in the formula language, that a reader or a checker needs.
    struct Table {
        std::string title;
        std::vector<std::string> columns;
        std::vector<std::vector<std::string>> rows{};
    };

    std::string method{};  ///< such as `pattern count`
    std::string statement{};
    std::vector<Table> tables{};
    std::vector<SharedDerivation> premises{};
    /// For a step that derives a function: that function, of its arguments in order.
    TermSum value{};
    /// What else its model keeps, such as a Sequence.
    std::any data{};
    /// Why the step could not be made; empty if it was. No proof rests on such a step.
    std::string obstacle{};
};

/// Terms from the index `first` on, and a recurrence that gives all the rest.
struct Sequence {
    std::int64_t first = 0;
    std::vector<Rational> terms{};
    algebra::Recurrence recurrence{};
    bool is_quasi_polynomial = false;  ///< if so, it is also the value of its step
};

/// The methods of these steps, without their premises, joined by ` + `; `algebra` for none.
std::string method_of(const std::vector<SharedDerivation>& steps);

/// The step with this statement, which a process derives once. No lock is held meanwhile, so that
/// a proof never waits past its own timeout for another; two threads may both derive it.
SharedDerivation memoised(const std::string& method, const std::string& statement,
                          const std::function<void(Derivation&)>& derive);
bool is_derived(const std::string& statement);

}  // namespace knightgraph::detail::proof
