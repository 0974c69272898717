#include "knightgraph/proof/lattice.hpp"

#include <algorithm>
#include <utility>

namespace knightgraph::detail::proof {
namespace {

void subtract_multiple(Vector& from, const Vector& row, const Integer& times) {
    for (std::size_t i = 0; i < from.size(); ++i) {
        mpz_submul(from[i].backend().data(), row[i].backend().data(), times.backend().data());
    }
}

/// Euclid's algorithm on one column: of the rows from `first` on, only rows[first] is left with an
/// entry there, and that is not negative. The rows generate the same lattice as before.
void gather(std::vector<Vector>& rows, std::size_t first, std::size_t column) {
    for (std::size_t i = first + 1; i < rows.size(); ++i) {
        while (rows[i][column] != 0) {
            subtract_multiple(rows[first], rows[i], rows[first][column] / rows[i][column]);
            std::swap(rows[first], rows[i]);
        }
    }
    if (rows[first][column] < 0) {
        for (Integer& entry : rows[first]) {
            entry = -entry;
        }
    }
}

Linear divided(Linear form, const Integer& divisor) {
    for (Integer& slope : form.slopes) {
        slope /= divisor;
    }
    form.constant /= divisor;
    return form;
}

}  // namespace

Lattice::Lattice(Vector origin, std::vector<Vector> generators)
    : origin_(std::move(origin)), basis_(std::move(generators)) {
    make_hermite_form();
    derive_conditions();
}

void Lattice::make_hermite_form() {
    std::size_t done = 0;
    for (std::size_t column = 0; column < dimension() && done < basis_.size(); ++column) {
        gather(basis_, done, column);
        const Vector& row = basis_[done];
        if (row[column] == 0) {
            continue;
        }
        for (std::size_t i = 0; i < done; ++i) {
            subtract_multiple(basis_[i], row, floor_div(basis_[i][column], row[column]));
        }
        subtract_multiple(origin_, row, floor_div(origin_[column], row[column]));
        ++done;
    }
    basis_.resize(done);
}

// Solves point = origin + sum of t[j] * basis[j] for each t[j] in turn. Everything is multiplied
// by the product of the pivots, which makes each division exact.
void Lattice::derive_conditions() {
    Integer scale = 1;
    for (const Vector& row : basis_) {
        scale *= *std::find_if(row.begin(), row.end(), [](const Integer& e) { return e != 0; });
    }
    std::vector<Linear> steps;
    for (std::size_t column = 0; column < dimension(); ++column) {
        Linear excess = (Linear::variable(column) - origin_[column]) * scale;
        for (std::size_t j = 0; j < steps.size(); ++j) {
            if (basis_[j][column] != 0) {
                excess = excess - steps[j] * basis_[j][column];
            }
        }
        Integer modulus = 0;
        if (steps.size() < rank() && basis_[steps.size()][column] != 0) {
            const Integer& pivot = basis_[steps.size()][column];
            modulus = scale * pivot;
            steps.push_back(divided(excess, pivot));
        }
        const Integer common = gcd(excess.content(), excess.constant);
        conditions_.push_back({divided(std::move(excess), common), modulus / common});
    }
}

bool Lattice::contains(const Vector& point) const {
    return std::all_of(conditions_.begin(), conditions_.end(),
                       [&point](const Congruence& each) { return each.holds_at(point); });
}

Integer Lattice::stride(const Linear& form) const {
    Integer common = 0;
    for (const Vector& row : basis_) {
        common = gcd(common, form.along(row));
    }
    return common;
}

// Each generator gets the form's growth along it as an extra entry, and the modulus is the growth
// along a generator that goes nowhere. What is wanted is the combinations that bring the form to 0.
std::optional<Lattice> Lattice::where(const Congruence& condition) const {
    std::vector<Vector> rows = basis_;
    for (Vector& row : rows) {
        row.push_back(condition.form.along(row));
    }
    rows.emplace_back(dimension() + 1).back() = condition.modulus;
    gather(rows, 0, dimension());

    const Integer growth = rows.front().back();
    const Integer value = condition.form.at(origin_);
    if (growth == 0 ? value != 0 : value % growth != 0) {
        return std::nullopt;
    }
    if (growth == 0) {
        return *this;
    }
    Vector origin = origin_;
    subtract_multiple(origin, rows.front(), value / growth);
    rows.erase(rows.begin());
    for (Vector& row : rows) {
        row.pop_back();
    }
    return Lattice(std::move(origin), std::move(rows));
}

Lattice Lattice::extended() const {
    Vector origin = origin_;
    origin.emplace_back(0);
    std::vector<Vector> rows = basis_;
    for (Vector& row : rows) {
        row.emplace_back(0);
    }
    rows.emplace_back(origin.size()).back() = 1;
    return {std::move(origin), std::move(rows)};
}

Lattice Lattice::projected() const {
    std::vector<Vector> rows = basis_;
    for (Vector& row : rows) {
        row.pop_back();
    }
    return {Vector(origin_.begin(), origin_.end() - 1), std::move(rows)};
}

Linear Lattice::reduced(Linear form) const {
    if (rank() == 0) {
        return {{}, form.at(origin_)};
    }
    for (std::size_t i = form.slopes.size(); i-- > 0;) {
        if (conditions_[i].modulus == 0 && form.slope(i) != 0) {
            const Linear& equation = conditions_[i].form;
            form = form * equation.slopes.back() - equation * form.slopes[i];
        }
    }
    return form;
}

Polynomial Lattice::reduced(Polynomial polynomial) const {
    if (rank() == dimension() || polynomial.is_constant()) {
        return polynomial;
    }
    if (rank() == 0) {
        return polynomial.at(origin_);
    }
    for (const std::size_t i : polynomial.variables()) {
        if (conditions_[i].modulus == 0) {
            const Linear& equation = conditions_[i].form;
            const Polynomial zero = Polynomial(equation) * ratio(1, equation.slopes.back());
            polynomial = polynomial.with(i, Polynomial::variable(i) - zero);
        }
    }
    return polynomial;
}

}  // namespace knightgraph::detail::proof
