#include "knightgraph/proof/region.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <functional>

#include "knightgraph/proof/detail/solver.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

constexpr int max_residues = 20'000;

bool within(const std::vector<Linear>& bounds, const Vector& point) {
    return std::all_of(bounds.begin(), bounds.end(),
                       [&point](const Linear& bound) { return bound.at(point) >= 0; });
}

/// Puts the bounds in the form that Region promises; false if one of them can never hold.
bool normalise(std::vector<Linear>& bounds, const Lattice& lattice) {
    for (Linear& bound : bounds) {
        bound = tightened(lattice.reduced(std::move(bound)));
        if (bound.is_constant() && bound.constant < 0) {
            return false;
        }
    }
    std::erase_if(bounds, [](const Linear& bound) { return bound.is_constant(); });
    std::sort(bounds.begin(), bounds.end());
    const auto parallel = [](const Linear& a, const Linear& b) { return a.slopes == b.slopes; };
    bounds.erase(std::unique(bounds.begin(), bounds.end(), parallel), bounds.end());
    return true;
}

/// An equation that follows from two opposed bounds with room for at most one value between them.
std::optional<Linear> forced_equation(const std::vector<Linear>& bounds, const Lattice& lattice) {
    for (std::size_t i = 0; i < bounds.size(); ++i) {
        for (std::size_t j = 0; j < i; ++j) {
            if (are_opposed(bounds[i], bounds[j])) {
                const Integer stride = lattice.stride(bounds[i]);
                const Integer least = floor_mod(bounds[i].at(lattice.origin()), stride);
                if (least + stride > bounds[i].constant + bounds[j].constant) {
                    return bounds[i] - least;
                }
            }
        }
    }
    return std::nullopt;
}

std::optional<Vector> find_point(const Lattice& lattice, const std::vector<Linear>& bounds) {
    std::vector<Linear> in_steps;
    for (const Linear& bound : bounds) {
        Linear form{{}, bound.at(lattice.origin())};
        for (const Vector& row : lattice.basis()) {
            form.slopes.push_back(bound.along(row));
        }
        form.trim();
        in_steps.push_back(tightened(std::move(form)));
    }
    std::optional<Vector> steps;
    if (bounds.empty()) {
        steps.emplace(lattice.rank());
    } else if (lattice.rank() == 1) {
        // There is one bound, or two with room between them: the end of either will do.
        steps = Vector{-in_steps[0].constant * in_steps[0].slopes[0]};
    } else {
        steps = integer_point(lattice.rank(), in_steps);
    }
    if (!steps) {
        return std::nullopt;
    }
    Vector point = lattice.origin();
    for (std::size_t j = 0; j < lattice.rank(); ++j) {
        for (std::size_t i = 0; i < point.size(); ++i) {
            point[i] += (*steps)[j] * lattice.basis()[j][i];
        }
    }
    return point;
}

/// The least number from 0 to `known` that passes a test which `known` and all above it pass.
Integer first_passing(Integer known, const std::function<bool(const Integer&)>& passes) {
    Integer failing = -1;
    while (known - failing > 1) {
        const Integer middle = floor_div(known + failing, 2);
        (passes(middle) ? known : failing) = middle;
    }
    return known;
}

/// The regions' parts in the smallest box around 0, in the variables from `first` up to `last`,
/// that meets any of them.
std::vector<Region> innermost(const std::vector<Region>& regions, std::size_t first,
                              std::size_t last) {
    const auto boxed = [first, last](const Region& region, const Integer& radius) {
        std::vector<Linear> box;
        for (std::size_t i = first; i < last; ++i) {
            box.push_back(Linear::variable(i) + radius);
            box.push_back(-Linear::variable(i) + radius);
        }
        return region.where({}, box);
    };
    std::optional<Integer> best;
    for (const Region& region : regions) {
        Integer radius = 0;
        for (std::size_t i = first; i < last; ++i) {
            radius = std::max(radius, abs(region.witness()[i]));
        }
        best = best ? std::min(*best, radius) : radius;
    }
    std::vector<Region> parts;
    for (const Region& region : regions) {
        if (boxed(region, *best)) {
            const Integer radius = first_passing(
                *best, [&](const Integer& r) { return boxed(region, r).has_value(); });
            if (radius < *best) {
                parts.clear();
                best = radius;
            }
            parts.push_back(*boxed(region, radius));
        }
    }
    return parts;
}

}  // namespace

std::vector<Linear> Quotient::bounds() const {
    const Linear remainder = dividend - Linear::variable(variable) * divisor;
    return {remainder, opposite(remainder - divisor)};
}

Region Region::everything(std::size_t dimension, const Control& control) {
    Region region = single({}, control);
    for (std::size_t i = 0; i < dimension; ++i) {
        region = region.extended();
    }
    return region;
}

Region Region::single(Vector point, const Control& control) {
    return *of(Lattice(std::move(point), {}), {}, control);
}

std::optional<Region> Region::of(Lattice lattice, std::vector<Linear> bounds,
                                 const Control& control) {
    Vector guess = lattice.origin();
    return settle({std::make_shared<const Lattice>(std::move(lattice)),
                   std::move(bounds),
                   {},
                   std::move(guess),
                   &control});
}

std::optional<Region> Region::settle(Data data) {
    data.control->check();
    while (true) {
        if (!normalise(data.bounds, *data.lattice)) {
            return std::nullopt;
        }
        const auto equation = forced_equation(data.bounds, *data.lattice);
        if (!equation) {
            break;
        }
        data.lattice = std::make_shared<const Lattice>(data.lattice->where({*equation, 0}).value());
    }
    if (!within(data.bounds, data.witness) || !data.lattice->contains(data.witness)) {
        auto point = find_point(*data.lattice, data.bounds);
        if (!point) {
            return std::nullopt;
        }
        data.witness = std::move(*point);
    }
    return Region(std::move(data));
}

bool Region::contains(const Vector& point) const {
    return within(bounds(), point) && lattice().contains(point);
}

std::optional<Region> Region::where(const Linear& bound) const {
    Linear cut = tightened(lattice().reduced(bound));
    if (cut.is_constant()) {
        return cut.constant >= 0 ? std::optional(*this) : std::nullopt;
    }
    for (const Linear& known : bounds()) {
        if (known.slopes == cut.slopes && known.constant <= cut.constant) {
            return *this;
        }
        if (are_opposed(known, cut) && known.constant + cut.constant < 0) {
            return std::nullopt;
        }
    }
    Data data = *data_;
    data.bounds.push_back(std::move(cut));
    return settle(std::move(data));
}

std::optional<Region> Region::where(const Congruence& condition) const {
    return where({condition}, {});
}

std::optional<Region> Region::where(const std::vector<Congruence>& conditions,
                                    const std::vector<Linear>& bounds) const {
    std::shared_ptr<const Lattice> points = data_->lattice;
    for (const Congruence& condition : conditions) {
        if (condition.modulus == 1) {
            continue;
        }
        auto fewer = points->where(condition);
        if (!fewer) {
            return std::nullopt;
        }
        points = std::make_shared<const Lattice>(std::move(*fewer));
    }
    Data data = *data_;
    data.lattice = std::move(points);
    data.bounds.insert(data.bounds.end(), bounds.begin(), bounds.end());
    return settle(std::move(data));
}

std::pair<std::optional<Region>, std::optional<Region>> Region::split(const Linear& bound) const {
    if (bound.at(witness()) >= 0) {
        const auto negative = where(opposite(bound));
        return {negative ? where(bound) : *this, negative};
    }
    const auto rest = where(bound);
    return {rest, rest ? where(opposite(bound)) : *this};
}

Integer Region::residue_count(const Linear& form, const Integer& modulus) const {
    return modulus / gcd(lattice().stride(form), modulus);
}

std::vector<Region> Region::residues(const Linear& form, const Integer& modulus) const {
    const Integer count = residue_count(form, modulus);
    if (count == 1) {
        return {*this};
    }
    if (count > max_residues) {
        throw LimitError(fmt::format("a period is over {}", max_residues));
    }
    const Integer gap = modulus / count;
    std::vector<Region> parts;
    for (Integer r = floor_mod(form.at(witness()), gap); r < modulus; r += gap) {
        if (auto part = where(Congruence{form - r, modulus})) {
            parts.push_back(std::move(*part));
        }
    }
    return parts;
}

std::vector<Region> Region::slices(const Linear& form, std::size_t most) const {
    const Integer stride = lattice().stride(form);
    if (stride == 0) {
        return {*this};
    }
    const Linear rise = form - form.at(witness());
    const Integer span = stride * most;
    if (where(rise - span) || where(-rise - span)) {
        return {};
    }
    const Linear lifted = rise + span;
    const Linear first = lifted - least_value(lifted, *this);
    if (where(first - span)) {
        return {};
    }
    std::vector<Region> parts;
    for (Linear level = first; where(level); level.constant -= stride) {
        if (auto part = where(Congruence{level, 0})) {
            parts.push_back(std::move(*part));
        }
    }
    return parts;
}

Region Region::preferring_quotients() const {
    Data data = *data_;
    data.prefers_quotients = true;
    return Region(std::move(data));
}

Region Region::extended() const {
    if (dimension() == max_variables) {
        throw LimitError(fmt::format("the proof needs more than {} variables", max_variables));
    }
    Data data = *data_;
    data.lattice = std::make_shared<const Lattice>(lattice().extended());
    data.witness.emplace_back(0);
    return Region(std::move(data));
}

std::pair<Region, std::size_t> Region::with_quotient(const Linear& dividend,
                                                     const Integer& divisor) const {
    for (const Quotient& known : quotients()) {
        if (known.dividend == dividend && known.divisor == divisor) {
            return {*this, known.variable};
        }
    }
    Data data = *extended().data_;
    data.quotients.push_back({dimension(), dividend, divisor});
    data.witness.back() = floor_div(dividend.at(witness()), divisor);
    return {Region(data).where({}, data.quotients.back().bounds()).value(), dimension()};
}

bool list_points(const Region& region, std::size_t most, std::vector<Vector>& points) {
    if (region.lattice().rank() == 0) {
        points.push_back(region.witness());
        return points.size() <= most;
    }
    std::size_t free = 0;
    while (region.lattice().conditions()[free].modulus == 0) {
        ++free;
    }
    const auto slices = region.slices(Linear::variable(free), most);
    return !slices.empty() && std::all_of(slices.begin(), slices.end(), [&](const Region& slice) {
        return list_points(slice, most, points);
    });
}

Integer least_value(const Linear& form, const Region& region) {
    return first_passing(form.at(region.witness()), [&](const Integer& value) {
        return region.where(-form + value).has_value();
    });
}

Vector nearest_point(const std::vector<Region>& regions, std::size_t count) {
    std::vector<Region> parts = innermost(regions, 0, count);
    for (std::size_t i = 0; i < count; ++i) {
        parts = innermost(parts, i, i + 1);
        std::vector<Region> positive;
        for (const Region& part : parts) {
            if (auto half = part.where(Linear::variable(i))) {
                positive.push_back(std::move(*half));
            }
        }
        if (!positive.empty()) {
            parts = std::move(positive);
        }
    }
    Vector point = parts.front().witness();
    point.resize(count);
    return point;
}

}  // namespace knightgraph::detail::proof
