// Formulas and claims from text, as people type them or paste them from LaTeX, Mathematica, Python
// and the OEIS.
//
// Every function here throws InputError, naming the column, for text that it cannot read, and
// LimitError past a limit of length, nesting or size. Results have their definitions expanded.
#pragma once

#include <cstddef>
#include <functional>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/formula/syntax.hpp"

namespace knightgraph::detail {

inline constexpr std::size_t max_formula_bytes = 16'000'000;
/// Of those, the bytes that are no digits. A long recurrence is mostly digits.
inline constexpr std::size_t max_formula_signs = 400'000;
inline constexpr std::size_t max_nesting = 100;
inline constexpr std::size_t max_definitions = 1000;

/// A `let`. A variable of the body that is no parameter means what its name means where it is used.
struct Definition {
    std::vector<std::string> parameters;
    Expr body;
    std::vector<std::string> outer_variables{};  ///< those that are no parameter
};

/// The names that a formula may use, beside the language's own and single-letter variables.
struct Scope {
    std::vector<std::string> quantities{};  ///< in lower case; matched in any case
    std::vector<std::string> functions{};   ///< supplied by the calling program
    std::vector<std::string> variables{};
    std::map<std::string, Definition, std::less<>> definitions{};
    std::vector<std::string> fractional{};  ///< the quantities whose values need not be integers
    std::vector<std::string> with_rule{};   ///< those that take `(m,n,q, RULE[, k])`
    /// Whether text is read as `with arithmetic = c`, unless it says otherwise.
    bool c_arithmetic = false;
    /// The index of the first term of a list, such as a LinearRecurrence of no named term.
    int list_offset = 1;
};

Expr parse_formula(std::string_view text, const Scope& scope = {});

/// `RELATION [for DOMAIN] [with SETTINGS]`, or a line of the OEIS, whose sentences become one
/// claim.
Claim parse_claim(std::string_view text, const Scope& scope = {});

/// The same, but the `relation` may be any formula, as in `ball(k) for k >= 2 with piece = zebra`.
Claim parse_qualified(std::string_view text, const Scope& scope = {});

/// Adds `let T(k) = k(k+1)/2` to the scope; the `let` may be left out.
void define(Scope& scope, std::string_view text);

/// The value of one setting: `a,b` or `king+knight` for `piece`, `k+1` for `visits`.
Setting parse_setting(std::string_view name, std::string_view value, const Scope& scope = {});

/// Whether a variable or a definition may be called this.
bool is_valid_name(std::string_view name);

}  // namespace knightgraph::detail
