#include "knightgraph/formula/detail/exact_form.hpp"

#include <algorithm>
#include <functional>
#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "knightgraph/support/division.hpp"

namespace knightgraph::detail {

struct ExactForm::Step {
    enum class Kind { number, sum, product, power, logarithm };

    Kind kind = Kind::number;
    Rational number{};  // or the exponent
    std::shared_ptr<const Step> a{};
    std::shared_ptr<const Step> b{};
    std::size_t size = 1;
};

namespace {

using FormStep = ExactForm::Step;

// Past these the form is given up, and the number is known by its digits alone.
constexpr std::size_t max_form_steps = 2000;
constexpr std::size_t max_form_terms = 4000;
constexpr std::size_t max_form_bases = 64;
constexpr unsigned max_whole_exponent = 1U << 21U;

/// The least integer of which this one, which is over 1, is a power.
Integer least_root(Integer value) {
    Integer root;
    for (unsigned long degree = 2; mpz_perfect_power_p(value.backend().data()) != 0;) {
        if (mpz_root(root.backend().data(), value.backend().data(), degree) != 0) {
            value = root;
        } else {
            ++degree;
        }
    }
    return value;
}

/// Divides `factor` out as often as it goes, and says how often.
long remove_factor(Integer& value, const Integer& factor) {
    return static_cast<long>(
        mpz_remove(value.backend().data(), value.backend().data(), factor.backend().data()));
}

class FormExpander {
public:
    /// For each base, its exponent, in [0, 1), and then that of its logarithm.
    using Monomial = std::vector<Rational>;
    using Sum = std::map<Monomial, Rational>;
    struct Quotient {
        Sum top;
        Sum bottom;
    };

    explicit FormExpander(const FormStep& root) {
        gather(root, false);
        std::ranges::transform(bases_, bases_.begin(), least_root);
    }

    std::optional<Quotient> expand(const FormStep& step) const {
        if (step.kind == FormStep::Kind::number) {
            return Quotient{constant(step.number), constant(1)};
        }
        const auto a = expand(*step.a);
        const auto b = a && step.b ? expand(*step.b) : a;
        if (!b || (a->top.size() + a->bottom.size()) * (b->top.size() + b->bottom.size()) >
                      max_form_terms) {
            return std::nullopt;
        }
        if (step.kind == FormStep::Kind::sum) {
            return a->bottom == b->bottom
                       ? Quotient{plus(a->top, b->top), a->bottom}
                       : Quotient{plus(times(a->top, b->bottom), times(b->top, a->bottom)),
                                  times(a->bottom, b->bottom)};
        }
        if (step.kind == FormStep::Kind::product) {
            return Quotient{times(a->top, b->top), times(a->bottom, b->bottom)};
        }
        if (step.kind == FormStep::Kind::power && step.number == -1) {
            return Quotient{a->bottom, a->top};
        }
        const auto top = of_powers(step, a->top, 1);
        const auto bottom = of_powers(step, a->bottom, -1);
        if (!top || !bottom) {
            return std::nullopt;
        }
        return Quotient{
            step.kind == FormStep::Kind::power ? times(*top, *bottom) : plus(*top, *bottom),
            constant(1)};
    }

private:
    void gather(const FormStep& step, bool is_inside) {
        if (step.kind == FormStep::Kind::number && is_inside) {
            add_base(abs(numerator(step.number)));
            add_base(denominator(step.number));
        }
        is_inside = is_inside || step.kind == FormStep::Kind::logarithm ||
                    (step.kind == FormStep::Kind::power && step.number != -1);
        for (const auto& operand : {step.a, step.b}) {
            if (operand) {
                gather(*operand, is_inside);
            }
        }
    }

    /// Splits the bases until the value is a product of their powers, and they are coprime again.
    void add_base(const Integer& value) {
        std::vector<Integer> waiting{value};
        while (!waiting.empty() && bases_.size() < max_form_bases) {
            Integer next = waiting.back();
            waiting.pop_back();
            if (next <= 1) {
                continue;
            }
            const auto shares = std::ranges::find_if(
                bases_, [&next](const Integer& base) { return gcd(base, next) != 1; });
            if (shares == bases_.end()) {
                bases_.push_back(next);
                continue;
            }
            Integer old = *shares;
            bases_.erase(shares);
            const Integer common = gcd(old, next);
            remove_factor(old, common);
            remove_factor(next, common);
            waiting.insert(waiting.end(), {old, next, common});
        }
    }

    Sum constant(const Rational& value) const {
        return value == 0 ? Sum() : Sum{{Monomial(2 * bases_.size()), value}};
    }

    /// Moves the whole part of each exponent into the coefficient.
    void add_term(Sum& sum, Monomial monomial, Rational coefficient) const {
        for (std::size_t i = 0; i < bases_.size(); ++i) {
            Rational& exponent = monomial[2 * i];
            const Integer whole = floor_div(Integer(numerator(exponent)), denominator(exponent));
            if (whole != 0) {
                const Rational factor(pow(bases_[i], Integer(abs(whole)).convert_to<unsigned>()));
                coefficient = whole > 0 ? coefficient * factor : coefficient / factor;
                exponent -= Rational(whole);
            }
        }
        sum[monomial] += coefficient;
        if (sum[monomial] == 0) {
            sum.erase(monomial);
        }
    }

    Sum plus(Sum a, const Sum& b) const {
        for (const auto& [monomial, coefficient] : b) {
            add_term(a, monomial, coefficient);
        }
        return a;
    }

    Sum times(const Sum& a, const Sum& b) const {
        Sum product;
        for (const auto& left : a) {
            for (const auto& right : b) {
                Monomial both = left.first;
                std::ranges::transform(both, right.first, both.begin(), std::plus<>());
                add_term(product, std::move(both), left.second * right.second);
            }
        }
        return product;
    }

    /// The power or the logarithm that `step` takes, of `sum` to the power `sign`. Empty unless the
    /// sum is a product of powers of the bases.
    std::optional<Sum> of_powers(const FormStep& step, const Sum& sum, int sign) const {
        if (sum.size() != 1 || sum.begin()->second < 0) {
            return std::nullopt;
        }
        Monomial exponents = sum.begin()->first;
        Integer top = numerator(sum.begin()->second);
        Integer bottom = denominator(sum.begin()->second);
        Sum result;
        for (std::size_t i = 0; i < bases_.size(); ++i) {
            Rational& exponent = exponents[2 * i];
            exponent += remove_factor(top, bases_[i]) - remove_factor(bottom, bases_[i]);
            exponent *= step.kind == FormStep::Kind::power ? step.number * sign : Rational(sign);
            if (exponents[2 * i + 1] != 0 || abs(exponent) * msb(bases_[i]) > max_whole_exponent) {
                return std::nullopt;
            }
            if (step.kind == FormStep::Kind::logarithm) {
                Monomial logarithm(exponents.size());
                logarithm[2 * i + 1] = 1;
                add_term(result, std::move(logarithm), exponent);
            }
        }
        if (step.kind == FormStep::Kind::power) {
            add_term(result, std::move(exponents), 1);
        }
        return top == 1 && bottom == 1 ? std::optional(result) : std::nullopt;
    }

    std::vector<Integer> bases_;
};

}  // namespace

ExactForm::ExactForm(const Rational& value) : ExactForm(Step{Step::Kind::number, value}) {}

ExactForm::ExactForm(Step step) {
    const bool has_two = step.kind == Step::Kind::sum || step.kind == Step::Kind::product;
    if ((step.kind != Step::Kind::number && !step.a) || (has_two && !step.b)) {
        return;
    }
    step.size += (step.a ? step.a->size : 0) + (step.b ? step.b->size : 0);
    if (step.size <= max_form_steps) {
        step_ = std::make_shared<const Step>(std::move(step));
    }
}

ExactForm ExactForm::operator+(const ExactForm& other) const {
    return ExactForm(Step{Step::Kind::sum, 0, step_, other.step_});
}

ExactForm ExactForm::operator*(const ExactForm& other) const {
    return ExactForm(Step{Step::Kind::product, 0, step_, other.step_});
}

ExactForm ExactForm::power(const Rational& exponent) const {
    return ExactForm(Step{Step::Kind::power, exponent, step_});
}

ExactForm ExactForm::log() const { return ExactForm(Step{Step::Kind::logarithm, 0, step_}); }

bool ExactForm::is_surely(const Integer& value) const {
    const ExactForm difference = *this + ExactForm(Rational(-value));
    if (!difference.step_) {
        return false;
    }
    const auto expanded = FormExpander(*difference.step_).expand(*difference.step_);
    return expanded && expanded->top.empty() && !expanded->bottom.empty();
}

}  // namespace knightgraph::detail
