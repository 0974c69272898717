// FLINT's C types with destructors, for FLINT 2.8 to 3.
//
// Include this after other libraries' headers: flint.h defines `ulong` and `slong` as macros.
#pragma once

#include "knightgraph/support/number.hpp"
// GMP must come first, or FLINT 3 leaves out its conversions.
#include <flint/flint.h>
#include <flint/fmpq.h>
#include <flint/fmpq_poly.h>
#include <flint/fmpz.h>
#include <flint/fmpz_poly.h>
#include <flint/nmod_vec.h>
#include <flint/ulong_extras.h>
// Part of nmod_vec.h before FLINT 2.9.
#if __FLINT_RELEASE >= 20900
#include <flint/nmod.h>
#endif

namespace knightgraph::detail::algebra {

/// FLINT keeps caches for each thread. This has the caller's freed when its thread ends.
inline void adopt_flint_thread() {
    struct Cleanup {
        ~Cleanup() { flint_cleanup(); }
    };
    thread_local const Cleanup cleanup;
}

/// Owns one of FLINT's values: `FlintValue<fmpz_poly_struct> p(fmpz_poly_clear, fmpz_poly_init)`.
template <typename T>
class FlintValue {
public:
    template <typename Init, typename... Arguments>
    FlintValue(void (*clear)(T*), Init init, Arguments... arguments) : clear_(clear) {
        adopt_flint_thread();
        init(&value_, arguments...);
    }
    FlintValue(const FlintValue&) = delete;
    FlintValue& operator=(const FlintValue&) = delete;
    ~FlintValue() { clear_(&value_); }

    T* get() { return &value_; }
    const T* get() const { return &value_; }

private:
    void (*clear_)(T*);
    T value_{};
};

struct FlintInteger : FlintValue<fmpz> {
    explicit FlintInteger(const Integer& value = 0) : FlintValue(fmpz_clear, fmpz_init) {
        fmpz_set_mpz(get(), value.backend().data());
    }
};

struct FlintRational : FlintValue<fmpq> {
    explicit FlintRational(const Rational& value = 0) : FlintValue(fmpq_clear, fmpq_init) {
        fmpq_set_mpq(get(), value.backend().data());
    }
};

/// What a Polynomial holds.
struct FlintPolynomial : FlintValue<fmpq_poly_struct> {
    FlintPolynomial() : FlintValue(fmpq_poly_clear, fmpq_poly_init) {}
};

inline Integer from_flint(const fmpz* value) {
    Integer result;
    fmpz_get_mpz(result.backend().data(), value);
    return result;
}

inline Rational from_flint(const fmpq* value) {
    Rational result;
    fmpq_get_mpq(result.backend().data(), value);
    return result;
}

}  // namespace knightgraph::detail::algebra
