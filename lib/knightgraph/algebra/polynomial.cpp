#include "knightgraph/algebra/polynomial.hpp"

#include <algorithm>
#include <cstdlib>
#include <map>
#include <utility>

#include "knightgraph/algebra/flint.hpp"
#include "knightgraph/support/division.hpp"
// These need FLINT's other headers.
#include <flint/fmpz_poly_factor.h>
#include <flint/fmpz_vec.h>

namespace knightgraph::detail::algebra {
namespace {

/// Sets the coefficients to numerator(i) / denominator for i below `size`.
template <typename Numerator>
void fill(fmpq_poly_struct* result, std::size_t size, const fmpz* denominator,
          Numerator numerator) {
    fmpq_poly_fit_length(result, static_cast<slong>(size));
    for (std::size_t power = 0; power < size; ++power) {
        numerator(result->coeffs + power, power);
    }
    fmpz_set(result->den, denominator);
    _fmpq_poly_set_length(result, static_cast<slong>(size));
    fmpq_poly_canonicalise(result);
}

}  // namespace

template <typename Function, typename... Arguments>
Polynomial Polynomial::made_by(Function function, Arguments... arguments) {
    auto result = std::make_shared<FlintPolynomial>();
    function(result->get(), arguments...);
    return Polynomial(std::move(result));
}

Polynomial::Polynomial(std::span<const Rational> coefficients) {
    Integer common = 1;
    for (const Rational& coefficient : coefficients) {
        common = lcm(common, denominator(coefficient));
    }
    *this = made_by([&](fmpq_poly_struct* result) {
        fill(result, coefficients.size(), FlintInteger(common).get(), [&](fmpz* to, std::size_t i) {
            fmpz_set_mpz(to, numerator(coefficients[i] * Rational(common)).backend().data());
        });
    });
}

// Newton's divided differences, then Horner's rule on the Newton form.
Polynomial Polynomial::through(std::span<const Rational> values, std::int64_t first,
                               std::int64_t step) {
    std::vector<Rational> differences(values.begin(), values.end());
    for (std::size_t order = 1; order < differences.size(); ++order) {
        for (std::size_t i = differences.size() - 1; i >= order; --i) {
            differences[i] = (differences[i] - differences[i - 1]) / (Rational(step) * order);
        }
    }
    Polynomial result;
    for (std::size_t i = differences.size(); i-- > 0;) {
        result = result * Polynomial{-(Rational(step) * i + first), 1} + Polynomial{differences[i]};
    }
    return result;
}

std::size_t Polynomial::size() const { return static_cast<std::size_t>(data_->get()->length); }

Rational Polynomial::operator[](std::size_t power) const {
    FlintRational result;
    fmpq_poly_get_coeff_fmpq(result.get(), data_->get(), static_cast<slong>(power));
    return from_flint(result.get());
}

std::vector<Rational> Polynomial::coefficients() const {
    std::vector<Rational> result(size());
    for (std::size_t power = 0; power < size(); ++power) {
        result[power] = (*this)[power];
    }
    return result;
}

std::size_t Polynomial::valuation() const {
    const fmpz* const first = data_->get()->coeffs;
    return std::find_if(first, first + size(), [](fmpz each) { return each != 0; }) - first;
}

Rational Polynomial::content() const {
    FlintRational result;
    fmpq_poly_content(result.get(), data_->get());
    return from_flint(result.get());
}

double Polynomial::bits() const {
    const fmpq_poly_struct* const own = data_->get();
    return static_cast<double>(std::abs(_fmpz_vec_max_bits(own->coeffs, own->length)) +
                               fmpz_bits(own->den) - 1);
}

Rational Polynomial::at(const Rational& x) const {
    FlintRational result;
    fmpq_poly_evaluate_fmpq(result.get(), data_->get(), FlintRational(x).get());
    return from_flint(result.get());
}

Polynomial Polynomial::operator+(const Polynomial& other) const {
    return made_by(fmpq_poly_add, data_->get(), other.data_->get());
}

Polynomial Polynomial::operator-(const Polynomial& other) const {
    return made_by(fmpq_poly_sub, data_->get(), other.data_->get());
}

Polynomial Polynomial::operator*(const Polynomial& other) const {
    return made_by(fmpq_poly_mul, data_->get(), other.data_->get());
}

Polynomial Polynomial::operator*(const Rational& factor) const {
    return made_by(fmpq_poly_scalar_mul_fmpq, data_->get(), FlintRational(factor).get());
}

Polynomial Polynomial::operator/(const Polynomial& divisor) const {
    return made_by(fmpq_poly_div, data_->get(), divisor.data_->get());
}

Polynomial Polynomial::operator%(const Polynomial& divisor) const {
    return made_by(fmpq_poly_rem, data_->get(), divisor.data_->get());
}

bool Polynomial::operator==(const Polynomial& other) const {
    return fmpq_poly_equal(data_->get(), other.data_->get()) != 0;
}

Polynomial Polynomial::times(const Polynomial& other, std::size_t terms) const {
    return made_by(fmpq_poly_mullow, data_->get(), other.data_->get(),
                   static_cast<slong>(std::min(terms, size() + other.size())));
}

Polynomial Polynomial::over(const Polynomial& divisor, std::size_t terms) const {
    return terms == 0 ? Polynomial()
                      : made_by(fmpq_poly_div_series, data_->get(), divisor.data_->get(),
                                static_cast<slong>(terms));
}

std::optional<Polynomial> Polynomial::series_of(std::string_view function,
                                                std::size_t terms) const {
    const std::map<std::string_view, decltype(&fmpq_poly_exp_series)> known{
        {"exp", fmpq_poly_exp_series},   {"log", fmpq_poly_log_series},
        {"sin", fmpq_poly_sin_series},   {"cos", fmpq_poly_cos_series},
        {"tan", fmpq_poly_tan_series},   {"sinh", fmpq_poly_sinh_series},
        {"cosh", fmpq_poly_cosh_series}, {"tanh", fmpq_poly_tanh_series}};
    if (!known.contains(function) || (*this)[0] != (function == "log" ? 1 : 0)) {
        return std::nullopt;
    }
    return made_by(known.at(function), data_->get(), static_cast<slong>(terms));
}

Polynomial Polynomial::sampled(std::size_t first, std::size_t stride) const {
    const fmpq_poly_struct* const own = data_->get();
    const std::size_t count = first < size() ? (size() - first - 1) / stride + 1 : 0;
    return made_by([&](fmpq_poly_struct* result) {
        fill(result, count, own->den,
             [&](fmpz* to, std::size_t i) { fmpz_set(to, own->coeffs + first + i * stride); });
    });
}

Polynomial Polynomial::mirrored() const {
    return made_by(fmpq_poly_rescale, data_->get(), FlintRational(-1).get());
}

std::vector<Rational> Polynomial::root_power_sums() const {
    const auto degree = static_cast<slong>(size() - 1);
    std::vector<Rational> sums = made_by(fmpq_poly_power_sums, data_->get(), degree).coefficients();
    sums.resize(degree);
    return sums;
}

Polynomial Polynomial::gcd(const Polynomial& other) const {
    return made_by(fmpq_poly_gcd, data_->get(), other.data_->get());
}

std::vector<Polynomial::Factor> Polynomial::factors() const {
    FlintValue<fmpz_poly_struct> whole(fmpz_poly_clear, fmpz_poly_init);
    FlintValue<fmpz_poly_factor_struct> found(fmpz_poly_factor_clear, fmpz_poly_factor_init);
    fmpq_poly_get_numerator(whole.get(), data_->get());
    fmpz_poly_factor(found.get(), whole.get());
    std::vector<Factor> result(found.get()->num);
    for (std::size_t i = 0; i < result.size(); ++i) {
        result[i] = {made_by(fmpq_poly_set_fmpz_poly, found.get()->p + i),
                     static_cast<std::size_t>(found.get()->exp[i])};
    }
    return result;
}

std::vector<Polynomial::Factor> Polynomial::cyclotomic_factors(std::size_t max_order) const {
    std::vector<Factor> result;
    Polynomial rest = *this;
    FlintValue<fmpz_poly_struct> cyclotomic(fmpz_poly_clear, fmpz_poly_init);
    for (std::size_t order = 1; order <= max_order && rest.size() > 1; ++order) {
        if (n_euler_phi(order) >= rest.size()) {
            continue;
        }
        fmpz_poly_cyclotomic(cyclotomic.get(), order);
        const Polynomial monic = made_by(fmpq_poly_set_fmpz_poly, cyclotomic.get());
        Factor factor{monic * monic[0], 0, order};
        for (; (rest % factor.base).is_zero(); ++factor.power) {
            rest = rest / factor.base;
        }
        if (factor.power > 0) {
            result.push_back(factor);
        }
    }
    if (rest.size() > 1) {
        result.push_back({rest});
    }
    return result;
}

std::size_t QuasiPolynomial::residue_of(std::int64_t n) const {
    return floor_mod(n, static_cast<std::int64_t>(period()));
}

}  // namespace knightgraph::detail::algebra
