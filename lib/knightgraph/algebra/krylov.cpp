#include "knightgraph/algebra/krylov.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <numeric>
#include <optional>
#include <random>
#include <utility>

#include "knightgraph/support/error.hpp"
#include "knightgraph/support/parallel.hpp"
// The order matters.
#include "knightgraph/algebra/modular.hpp"

namespace knightgraph::detail::algebra {
namespace {

/// In products of two residues.
constexpr double max_krylov_steps = 1.2e11;
/// A recurrence is believed once so many terms more than determine it agree.
constexpr std::size_t spare_terms = 8;
/// Coefficients are worth an exact test once a modulus has so many bits more than they need.
constexpr double spare_bits = 20;

/// The vectors M^j v. The matrix is kept by rows.
class KrylovSpace {
public:
    explicit KrylovSpace(Automaton automaton)
        : automaton_(std::move(automaton)), row_starts_(automaton_.start.size() + 1) {
        std::ranges::sort(automaton_.arcs, {},
                          [](const Automaton::Arc& arc) { return std::pair(arc.from, arc.to); });
        columns_.reserve(automaton_.arcs.size());
        for (const Automaton::Arc& arc : automaton_.arcs) {
            ++row_starts_[arc.from + 1];
            columns_.push_back(static_cast<std::uint32_t>(arc.to));
        }
        std::partial_sum(row_starts_.begin(), row_starts_.end(), row_starts_.begin());
    }

    /// The work of so many primes for a polynomial of this degree.
    double steps(std::size_t degree, double primes) const {
        const auto products = static_cast<double>(columns_.size() + 4 * states() + 2 * degree);
        return primes * 2 * static_cast<double>(degree) * products;
    }

    /// The least polynomial modulo a prime, highest power first; with bad luck, a factor of it.
    /// Empty if its degree is past `most`.
    std::vector<Residue> least_polynomial(const Field& field, std::size_t expected,
                                          std::size_t most, const Control& control) const {
        std::vector<Residue> entries;
        entries.reserve(columns_.size());
        for (const Automaton::Arc& arc : automaton_.arcs) {
            entries.push_back(field.of(arc.ways));
        }
        std::mt19937_64 random(field.prime());
        std::vector<Residue> weights(states());
        std::vector<Residue> vector(states());
        for (std::size_t state = 0; state < states(); ++state) {
            weights[state] = random() % field.prime();
            vector[state] = field.of(automaton_.finish[state]);
        }
        std::vector<Residue> next(states());
        std::vector<Residue> terms;
        for (std::size_t degree = expected;; degree = std::min(degree + degree / 4 + 8, most)) {
            while (terms.size() < 2 * degree + spare_terms) {
                control.check();
                ResidueSum term = 0;
                for (std::size_t row = 0; row < states(); ++row) {
                    term += ResidueSum{weights[row]} * vector[row];
                    ResidueSum sum = 0;
                    for (std::size_t i = row_starts_[row]; i < row_starts_[row + 1]; ++i) {
                        sum += ResidueSum{entries[i]} * vector[columns_[i]];
                    }
                    next[row] = field.reduce(sum);
                }
                terms.push_back(field.reduce(term));
                std::swap(vector, next);
            }
            std::vector<Residue> taps = berlekamp_massey(terms, field).taps;
            if (taps.size() <= degree + 1) {
                return taps;
            }
            if (degree >= most) {
                return {};
            }
        }
    }

    /// The generating function over this polynomial, unless c(M) v is not 0.
    std::optional<Series> series_over(const std::vector<Integer>& taps,
                                      const Control& control) const {
        constexpr std::size_t rows_a_task = 64;
        const auto add_product = [](Integer& total, const Integer& a, const Integer& b) {
            mpz_addmul(total.backend().data(), a.backend().data(), b.backend().data());
        };
        std::vector<Integer> vector(states());
        std::vector<Integer> next(states());
        std::vector<Rational> top;
        for (const Integer& tap : taps) {
            control.report("proving a recurrence", top.size(), taps.size());
            parallel_for(states() / rows_a_task + 1, control, [&](std::size_t task, unsigned) {
                const std::size_t end = std::min(states(), (task + 1) * rows_a_task);
                for (std::size_t row = task * rows_a_task; row < end; ++row) {
                    next[row] = tap * automaton_.finish[row];
                    for (std::size_t i = row_starts_[row]; i < row_starts_[row + 1]; ++i) {
                        add_product(next[row], vector[columns_[i]], automaton_.arcs[i].ways);
                    }
                }
            });
            std::swap(vector, next);
            Integer term;
            for (std::size_t state = 0; state < states(); ++state) {
                add_product(term, vector[state], automaton_.start[state]);
            }
            top.emplace_back(term);
        }
        if (std::ranges::any_of(vector, [](const Integer& entry) { return entry != 0; })) {
            return std::nullopt;
        }
        return Series(Polynomial(top), Polynomial(std::vector<Rational>(taps.begin(), taps.end())));
    }

private:
    std::size_t states() const { return automaton_.start.size(); }

    Automaton automaton_;
    std::vector<std::size_t> row_starts_;
    std::vector<std::uint32_t> columns_;
};

[[noreturn]] void refuse_automaton(const Automaton& automaton) {
    throw LimitError(fmt::format("its transfer matrix of {} states has too long a recurrence",
                                 automaton.start.size()));
}

/// The greatest degree that the work allows, if each degree adds a bit to the coefficients.
std::size_t affordable_degree(const KrylovSpace& space) {
    std::size_t degree = max_automaton_order;
    while (space.steps(degree, 1 + static_cast<double>(degree) / prime_bits) > max_krylov_steps) {
        --degree;
    }
    return degree;
}

double bits_of(const std::vector<Integer>& numbers) {
    std::size_t bits = 0;
    for (const Integer& number : numbers) {
        bits = std::max(bits, mpz_sizeinbase(number.backend().data(), 2));
    }
    return static_cast<double>(bits);
}

}  // namespace

Automaton reversed(Automaton automaton) {
    std::swap(automaton.start, automaton.finish);
    for (Automaton::Arc& arc : automaton.arcs) {
        std::swap(arc.from, arc.to);
    }
    return automaton;
}

Series generating_function(const Automaton& automaton, const Control& control) {
    // The polynomial of u may be far shorter than that of v, or the other way about.
    const std::array sides{KrylovSpace(automaton), KrylovSpace(reversed(automaton))};
    const std::size_t most = affordable_degree(sides[0]);
    Primes primes;
    const Field first(primes.take(1).front());
    std::array<std::size_t, 2> sizes{};
    parallel_for(2, control, [&](std::size_t side, unsigned) {
        const std::size_t size = sides[side].least_polynomial(first, 0, most, control).size();
        sizes[side] = size == 0 ? SIZE_MAX : size;
    });
    std::size_t size = std::ranges::min(sizes);
    const KrylovSpace& space = sides[sizes[0] == size ? 0 : 1];

    Remainders taps;
    double taken = 0;
    for (double used = 0; size != SIZE_MAX && space.steps(size, taken) <= max_krylov_steps;) {
        control.report("seeking a recurrence", static_cast<std::uint64_t>(taken), 0);
        const std::vector<Residue> batch = primes.take(worker_count(control));
        std::vector<std::vector<Residue>> found(batch.size());
        parallel_for(batch.size(), control, [&](std::size_t i, unsigned) {
            found[i] = space.least_polynomial(Field(batch[i]), size - 1, most, control);
        });
        for (std::size_t i = 0; i < batch.size(); ++i, ++taken) {
            if (found[i].size() > size) {  // all the primes so far were unlucky
                size = found[i].size();
                taps = {};
                used = 0;
            }
            if (found[i].size() == size) {
                taps.add(Field(batch[i]), found[i]);
                ++used;
            }
        }
        const std::vector<Integer> whole = taps.integers();
        if (bits_of(whole) + spare_bits <= used * prime_bits) {
            if (auto series = space.series_over(whole, control)) {
                return std::move(*series);
            }
        }
    }
    refuse_automaton(automaton);
}

}  // namespace knightgraph::detail::algebra
