#include "knightgraph/spectral/detail/modular.hpp"

#include <algorithm>
#include <array>

#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail::spectral {
namespace {

constexpr std::size_t primes_a_batch = 32;

/// FLINT's test of primality has no false positives below 2^64.
Residue prime_after(Residue number) { return n_nextprime(number, 1); }

std::array<Residue, primes_a_batch> first_primes() {
    std::array<Residue, primes_a_batch> primes{};
    Residue last = Residue{1} << 50;
    for (Residue& prime : primes) {
        prime = last = prime_after(last);
    }
    return primes;
}

/// Moves each value by a multiple of `modulus` so that it also has the given residue.
void lift_residues(std::vector<Integer>& values, const Integer& modulus, const Field& field,
                   const std::vector<Residue>& residues) {
    const auto residue_of = [&](const Integer& value) {
        return mpz_fdiv_ui(value.backend().data(), field.prime());
    };
    const Residue inverse = field.inverse(residue_of(modulus));
    values.resize(residues.size());
    for (std::size_t index = 0; index < values.size(); ++index) {
        const Residue gap = field.minus(residues[index], residue_of(values[index]));
        mpz_addmul_ui(values[index].backend().data(), modulus.backend().data(),
                      field.times(gap, inverse));
    }
}

}  // namespace

std::vector<Residue> Primes::take(std::size_t wanted) {
    static const std::array<Residue, primes_a_batch> first = first_primes();
    std::vector<Residue> primes(std::min(wanted, primes_a_batch));
    for (Residue& prime : primes) {
        prime = last_ = taken_ < first.size() ? first[taken_] : prime_after(last_);
        ++taken_;
    }
    return primes;
}

std::vector<Integer> from_residues(double bits, const Control& control,
                                   const std::function<Residues(const Field&)>& residues) {
    adopt_flint_thread();
    Primes primes;
    Integer modulus = 1;
    std::vector<Integer> values;
    for (std::size_t wanted = Primes::count_for(bits + 1); wanted > 0;) {
        const std::vector<Residue> batch = primes.take(wanted);
        std::vector<Residues> results(batch.size());
        parallel_for(batch.size(), control, [&](std::size_t index, unsigned) {
            results[index] = residues(Field(batch[index]));
        });
        for (std::size_t index = 0; index < batch.size(); ++index) {
            if (results[index]) {
                lift_residues(values, modulus, Field(batch[index]), *results[index]);
                modulus *= batch[index];
                --wanted;
            }
        }
    }
    for (Integer& value : values) {
        if (2 * value > modulus) {
            value -= modulus;
        }
    }
    return values;
}

}  // namespace knightgraph::detail::spectral
