// Division that rounds down, as mathematics has it, where C++ rounds towards 0.
#pragma once

#include <concepts>
#include <type_traits>

#include "knightgraph/support/number.hpp"

namespace knightgraph::detail {

/// Strict C++ does not count the 128-bit type as integral.
template <typename T>
concept SignedWord = std::signed_integral<T> || std::same_as<T, __int128_t>;

/// The divisor is not 0, and the quotient must fit: the least value over -1 does not.
template <SignedWord T>
constexpr T floor_div(T dividend, std::type_identity_t<T> divisor) {
    const bool was_rounded_up = dividend % divisor != 0 && (dividend < 0) != (divisor < 0);
    return dividend / divisor - static_cast<T>(was_rounded_up);
}

/// What floor_div leaves, which has the sign of the divisor.
template <SignedWord T>
constexpr T floor_mod(T dividend, std::type_identity_t<T> divisor) {
    const T rest = dividend % divisor;
    return rest != 0 && (rest < 0) != (divisor < 0) ? rest + divisor : rest;
}

inline Integer floor_div(const Integer& dividend, const Integer& divisor) {
    Integer quotient;
    mpz_fdiv_q(quotient.backend().data(), dividend.backend().data(), divisor.backend().data());
    return quotient;
}

inline Integer floor_mod(const Integer& dividend, const Integer& divisor) {
    Integer rest;
    mpz_fdiv_r(rest.backend().data(), dividend.backend().data(), divisor.backend().data());
    return rest;
}

}  // namespace knightgraph::detail
