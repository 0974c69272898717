#include "knightgraph/algebra/modular.hpp"

#include <algorithm>
#include <array>
#include <utility>

#include "knightgraph/support/division.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail::algebra {
namespace {

constexpr std::size_t primes_a_batch = 32;

/// FLINT's test of primality has no false positives below 2^64.
Residue prime_after(Residue number) { return n_nextprime(number, 1); }

std::array<Residue, primes_a_batch> first_primes() {
    std::array<Residue, primes_a_batch> primes{};
    Residue last = Residue{1} << prime_bits;
    for (Residue& prime : primes) {
        prime = last = prime_after(last);
    }
    return primes;
}

}  // namespace

std::vector<Residue> Primes::take(std::size_t wanted) {
    adopt_flint_thread();
    static const std::array<Residue, primes_a_batch> first = first_primes();
    std::vector<Residue> primes(std::min(wanted, primes_a_batch));
    for (Residue& prime : primes) {
        prime = last_ = taken_ < first.size() ? first[taken_] : prime_after(last_);
        ++taken_;
    }
    return primes;
}

// A miss is mended by a multiple of the recurrence that was held before the order last grew.
ModularRecurrence berlekamp_massey(const std::vector<Residue>& terms, const Field& field) {
    ModularRecurrence found;
    std::vector<Residue>& taps = found.taps;
    std::vector<Residue> earlier{1};
    Residue inverse_miss = 1;
    for (std::size_t index = 0, shift = 1; index < terms.size(); ++index, ++shift) {
        ResidueSum sum = 0;
        for (std::size_t lag = 0; lag < taps.size(); ++lag) {
            sum += ResidueSum{taps[lag]} * terms[index - lag];
        }
        if (const Residue miss = field.reduce(sum); miss != 0) {
            std::vector<Residue> before = taps;
            const bool grows = 2 * (taps.size() - 1) <= index;
            taps.resize(grows ? index + 3 - taps.size() : taps.size());
            field.subtract(taps.data() + shift, earlier.data(), earlier.size(),
                           field.times(miss, inverse_miss));
            if (grows) {
                earlier = std::move(before);
                inverse_miss = field.inverse(miss);
                shift = 0;
            }
        }
        found.orders.push_back(taps.size() - 1);
    }
    return found;
}

std::optional<Rational> fraction_of(const Integer& residue, const Integer& modulus) {
    FlintRational fraction;
    const FlintInteger least(floor_mod(residue, modulus));
    return fmpq_reconstruct_fmpz(fraction.get(), least.get(), FlintInteger(modulus).get()) != 0
               ? std::optional(from_flint(fraction.get()))
               : std::nullopt;
}

// Each value moves by a multiple of the modulus so far, to where it also has the new residue.
void Remainders::add(const Field& field, const std::vector<Residue>& residues) {
    const Residue inverse = field.inverse(field.of(modulus_));
    values_.resize(residues.size());
    for (std::size_t index = 0; index < size(); ++index) {
        const Residue gap = field.minus(residues[index], field.of(values_[index]));
        mpz_addmul_ui(values_[index].backend().data(), modulus_.backend().data(),
                      field.times(gap, inverse));
    }
    modulus_ *= field.prime();
}

std::vector<Integer> Remainders::integers() const {
    std::vector<Integer> result = values_;
    for (Integer& value : result) {
        if (2 * value > modulus_) {
            value -= modulus_;
        }
    }
    return result;
}

std::optional<std::vector<Rational>> Remainders::fractions() const {
    std::vector<Rational> result;
    for (const Integer& value : values_) {
        const std::optional<Rational> fraction = fraction_of(value, modulus_);
        if (!fraction) {
            return std::nullopt;
        }
        result.push_back(*fraction);
    }
    return result;
}

std::vector<Integer> from_residues(double bits, const Control& control,
                                   const std::function<Residues(const Field&)>& residues) {
    Primes primes;
    Remainders values;
    for (std::size_t wanted = Primes::count_for(bits + 1); wanted > 0;) {
        const std::vector<Residue> batch = primes.take(wanted);
        std::vector<Residues> results(batch.size());
        parallel_for(batch.size(), control, [&](std::size_t index, unsigned) {
            results[index] = residues(Field(batch[index]));
        });
        for (std::size_t index = 0; index < batch.size(); ++index) {
            if (results[index]) {
                values.add(Field(batch[index]), *results[index]);
                --wanted;
            }
        }
    }
    return values.integers();
}

}  // namespace knightgraph::detail::algebra
