// One step of a proof: what it shows, by which method, from which numbers and earlier steps.
// The steps of a proof form a graph without cycles, from which its method is named.
#pragma once

#include <functional>
#include <memory>
#include <string>
#include <vector>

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

    std::string method;  ///< such as `pattern count`
    std::string statement;
    std::vector<Table> tables{};
    std::vector<SharedDerivation> premises{};
    /// For a step that derives a function: that function, of its arguments in order.
    TermSum value{};
};

/// The methods of these steps, without their premises, joined by ` + `; `algebra` for none.
std::string method_of(const std::vector<SharedDerivation>& steps);

/// The step with this statement, which a process derives once. No lock is held meanwhile, so that
/// a proof never waits past its own timeout for another; two threads may both derive it.
SharedDerivation memoised(const std::string& method, const std::string& statement,
                          const std::function<void(Derivation&)>& derive);
bool is_derived(const std::string& statement);

}  // namespace knightgraph::detail::proof
