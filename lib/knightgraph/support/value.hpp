// The value of a quantity or a formula: undefined, exact, or real.
//
// An exact value that fits 64 bits is always held inline, so small cases never allocate.
#pragma once

#include <concepts>
#include <cstdint>
#include <iosfwd>
#include <memory>
#include <optional>
#include <string>
#include <utility>
#include <variant>

#include "knightgraph/support/number.hpp"

namespace knightgraph {

class Value {
public:
    /// Undefined.
    Value() = default;
    template <std::integral T>
    Value(T integer) {
        if constexpr (std::unsigned_integral<T> && sizeof(T) >= sizeof(std::int64_t)) {
            if (!std::in_range<std::int64_t>(integer)) {
                *this = Value(Integer(integer));
                return;
            }
        }
        held_ = static_cast<std::int64_t>(integer);
    }
    Value(const Integer& integer);
    Value(Rational rational);
    /// Undefined where `value` is empty.
    template <typename T>
    Value(const std::optional<T>& value) : Value(value ? Value(*value) : Value()) {}
    /// A floating result; undefined unless it is finite.
    static Value real(double value);
    /// One that is known to lie within `error` of the truth.
    static Value real(double value, double error);

    bool is_defined() const { return !std::holds_alternative<std::monostate>(held_); }
    bool is_real() const { return std::holds_alternative<Floating>(held_); }
    bool is_exact() const { return is_defined() && !is_real(); }
    bool is_integer() const;

    /// The value, if it is an exact integer that fits.
    std::optional<std::int64_t> to_int64() const {
        const auto* small = std::get_if<std::int64_t>(&held_);
        return small != nullptr ? std::optional(*small) : std::nullopt;
    }
    /// These three throw InputError where the value is not of the kind asked for.
    Integer to_integer() const;
    Rational to_rational() const;
    double to_double() const;
    /// The bound that a real was made with, if it was given one.
    std::optional<double> error() const;

    /// `12`, `-3/4`, a real with 12 significant digits, or `undefined`.
    std::string to_string() const;

    /// Identity, with no tolerance: the exact 1 is not the real 1, and undefined equals itself.
    friend bool operator==(const Value& left, const Value& right);

private:
    using Big = std::shared_ptr<const Rational>;
    struct Floating {
        double value;
        double error;  // negative if it is not known
        friend bool operator==(Floating a, Floating b) { return a.value == b.value; }
    };
    std::variant<std::monostate, std::int64_t, Big, Floating> held_;
};

std::ostream& operator<<(std::ostream& out, const Value& value);

}  // namespace knightgraph
