// Fitted forms as the right-hand sides of claims, in the formula language.
#pragma once

#include <cstdint>
#include <functional>
#include <string>
#include <string_view>

#include "knightgraph/guess/detail/fit.hpp"

namespace knightgraph::detail {

/// The shortest spelling of a polynomial or quasi-polynomial: `ceil(2*n/3)`. `fit.closed` must
/// not be empty.
std::string closed_form_text(const SequenceFit& fit, std::string_view variable);
std::string closed_form_text(const GridFit& fit, std::string_view first, std::string_view second);
std::string closed_form_text(const QuotientFit& fit, std::string_view variable);
std::string closed_form_text(const PiecewiseFit& fit, std::string_view first,
                             std::string_view second);

/// `2*a(n-1) - a(n-2)`, where `earlier(k)` spells a(n-k).
std::string recurrence_text(const SequenceFit& fit,
                            const std::function<std::string(std::int64_t)>& earlier);

/// variable^shift * numerator / denominator, with the denominator in factors: `8*x^3/(1 - x)^3`.
std::string generating_function_text(const SequenceFit& fit, std::string_view variable,
                                     std::size_t shift);

}  // namespace knightgraph::detail
