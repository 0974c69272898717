// One step of a proof: what it shows, by which method, from which numbers and earlier steps.
// The steps of a proof form a graph without cycles, from which its method is named, and its
// prose and its certificate are printed.
#pragma once

#include <any>
#include <functional>
#include <memory>
#include <string>
#include <vector>

#include "knightgraph/algebra/coefficients.hpp"
#include "knightgraph/board/piece.hpp"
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

    /// The step in words, a paragraph each. Formulas stand between backticks, or alone after `$ `.
    /// `@table TITLE` shows one of the tables, and `@value` the value, as a function of `variable`.
    std::vector<std::string> lemma{};
    std::vector<std::string> argument{};
    struct Variable {
        std::string name{};
        std::int64_t least = 0;
        bool has_gaps = false;  ///< whether the value -1 stands for "undefined"
    };
    Variable variable{};

    /// For a table of patterns by extent: whose they are, such as `cycles`, and their size.
    std::string quantity{};
    std::int64_t size = 0;
};

/// Terms from the index `first` on.
struct Sequence {
    std::int64_t first = 0;
    algebra::Coefficients terms = algebra::Coefficients();
    bool is_quasi_polynomial = false;  ///< if so, it is also the value of its step
};

/// `the knight`, or `the piece 3,4`.
std::string piece_text(const Piece& piece);

/// The methods of these steps, without their premises, joined by ` + `; `algebra` for none.
std::string method_of(const std::vector<SharedDerivation>& steps);

/// The step with this statement, which a process derives once. No lock is held meanwhile, so that
/// a proof never waits past its own timeout for another; two threads may both derive it.
SharedDerivation memoised(const std::string& method, const std::string& statement,
                          const std::function<void(Derivation&)>& derive);
/// A step that is words alone.
SharedDerivation noted(const std::string& method, const std::string& statement,
                       std::vector<std::string> lemma, std::vector<std::string> argument);
bool is_derived(const std::string& statement);

}  // namespace knightgraph::detail::proof
