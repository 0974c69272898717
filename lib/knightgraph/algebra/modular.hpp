// Integers from their residues modulo primes just above 2^50.
//
// Enough primes are always taken to pass a proved bound on the result, so it is certain: no
// computation stops because its answer seems to have settled.
#pragma once

#include <functional>
#include <optional>
#include <vector>

#include "knightgraph/support/control.hpp"
// The order matters.
#include "knightgraph/algebra/flint.hpp"

namespace knightgraph::detail::algebra {

inline constexpr int prime_bits = 50;

using Residue = ulong;
/// Holds a sum of 2^26 products of residues.
using ResidueSum = __uint128_t;

class Field {
public:
    explicit Field(Residue prime) { nmod_init(&modulus_, prime); }

    Residue prime() const { return modulus_.n; }
    Residue of(std::int64_t value) const {
        const auto prime = static_cast<std::int64_t>(modulus_.n);
        const std::int64_t rest = value % prime;
        return static_cast<Residue>(rest < 0 ? rest + prime : rest);
    }
    Residue of(const Integer& value) const { return mpz_fdiv_ui(value.backend().data(), prime()); }
    Residue reduce(ResidueSum value) const {
        return n_ll_mod_preinv(static_cast<Residue>(value >> 64), static_cast<Residue>(value),
                               modulus_.n, modulus_.ninv);
    }
    Residue minus(Residue a, Residue b) const { return nmod_sub(a, b, modulus_); }
    Residue times(Residue a, Residue b) const { return nmod_mul(a, b, modulus_); }
    Residue inverse(Residue a) const { return n_invmod(a, modulus_.n); }
    /// to -= factor * from.
    void subtract(Residue* to, const Residue* from, std::size_t size, Residue factor) const {
        _nmod_vec_scalar_addmul_nmod(to, from, static_cast<slong>(size), minus(0, factor),
                                     modulus_);
    }

private:
    nmod_t modulus_{};
};

/// The same rising primes every time.
class Primes {
public:
    /// How many have a product above 2^bits, with a bit to spare for rounding in `bits`.
    static std::size_t count_for(double bits) {
        return static_cast<std::size_t>((bits + 1) / prime_bits) + 1;
    }
    /// The next few: `wanted`, or enough to keep the threads busy if that is fewer.
    std::vector<Residue> take(std::size_t wanted);

private:
    std::size_t taken_ = 0;
    Residue last_ = 0;
};

struct ModularRecurrence {
    std::vector<Residue> taps{1};        ///< as in a Recurrence
    std::vector<std::size_t> orders{0};  ///< for each number of terms
};

/// The shortest recurrence of the terms.
ModularRecurrence berlekamp_massey(const std::vector<Residue>& terms, const Field& field);

/// The fraction with this residue whose top and bottom are under the square root of half the
/// modulus, if there is one.
std::optional<Rational> fraction_of(const Integer& residue, const Integer& modulus);

/// Numbers known modulo a growing product of primes, by the Chinese remainder theorem.
class Remainders {
public:
    std::size_t size() const { return values_.size(); }
    void add(const Field& field, const std::vector<Residue>& residues);
    /// Those nearest to 0.
    std::vector<Integer> integers() const;
    /// By fraction_of, if each has one.
    std::optional<std::vector<Rational>> fractions() const;

private:
    std::vector<Integer> values_;
    Integer modulus_ = 1;
};

using Residues = std::optional<std::vector<Residue>>;

/// The integers, each at most 2^bits in size, that `residues` gives modulo a prime. It may decline
/// an unlucky prime, and is called from several threads.
std::vector<Integer> from_residues(double bits, const Control& control,
                                   const std::function<Residues(const Field&)>& residues);

}  // namespace knightgraph::detail::algebra
