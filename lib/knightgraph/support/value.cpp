#include "knightgraph/support/value.hpp"

#include <fmt/format.h>

#include <cmath>
#include <ostream>

#include "knightgraph/support/error.hpp"

namespace knightgraph {

static_assert(sizeof(long) == sizeof(std::int64_t), "GMP's long must hold 64 bits");

Value::Value(const Integer& integer) {
    if (mpz_fits_slong_p(integer.backend().data()) != 0) {
        held_ = std::int64_t{mpz_get_si(integer.backend().data())};
    } else {
        held_ = std::make_shared<const Rational>(integer);
    }
}

Value::Value(Rational rational) {
    const auto* fraction = rational.backend().data();
    if (mpz_cmp_ui(mpq_denref(fraction), 1) == 0 && mpz_fits_slong_p(mpq_numref(fraction)) != 0) {
        held_ = std::int64_t{mpz_get_si(mpq_numref(fraction))};
    } else {
        held_ = std::make_shared<const Rational>(std::move(rational));
    }
}

Value Value::real(double value) { return real(value, -1); }

Value Value::real(double value, double error) {
    Value result;
    if (std::isfinite(value)) {
        result.held_ = Floating{value == 0 ? 0.0 : value, error};  // never -0
    }
    return result;
}

bool Value::is_integer() const {
    if (const auto* big = std::get_if<Big>(&held_)) {
        return mpz_cmp_ui(mpq_denref((*big)->backend().data()), 1) == 0;
    }
    return std::holds_alternative<std::int64_t>(held_);
}

Integer Value::to_integer() const {
    if (!is_integer()) {
        throw InputError("an exact integer is needed here, not " + to_string());
    }
    const auto small = to_int64();
    return small ? Integer(*small) : Integer(numerator(*std::get<Big>(held_)));
}

Rational Value::to_rational() const {
    if (!is_exact()) {
        throw InputError("an exact number is needed here, not " + to_string());
    }
    const auto small = to_int64();
    return small ? Rational(*small) : *std::get<Big>(held_);
}

double Value::to_double() const {
    if (!is_defined()) {
        throw InputError("a number is needed here, but the value is undefined");
    }
    if (const auto* big = std::get_if<Big>(&held_)) {
        return mpq_get_d((*big)->backend().data());
    }
    return is_real() ? std::get<Floating>(held_).value : static_cast<double>(*to_int64());
}

std::optional<double> Value::error() const {
    const auto* floating = std::get_if<Floating>(&held_);
    return floating != nullptr && floating->error >= 0 ? std::optional(floating->error)
                                                       : std::nullopt;
}

std::string Value::to_string() const {
    if (const auto small = to_int64()) {
        return fmt::format_int(*small).str();
    }
    if (const auto* big = std::get_if<Big>(&held_)) {
        return (*big)->str();
    }
    return is_real() ? fmt::format("{:.12g}", std::get<Floating>(held_).value) : "undefined";
}

bool operator==(const Value& left, const Value& right) {
    const auto* a = std::get_if<Value::Big>(&left.held_);
    const auto* b = std::get_if<Value::Big>(&right.held_);
    return a != nullptr && b != nullptr ? **a == **b : left.held_ == right.held_;
}

std::ostream& operator<<(std::ostream& out, const Value& value) { return out << value.to_string(); }

}  // namespace knightgraph
