#include "knightgraph/proof/failure_set.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <optional>
#include <utility>

namespace knightgraph::detail::proof {
namespace {

constexpr std::size_t max_clauses = 64;
constexpr std::size_t max_listed_points = 4;
constexpr int max_intersections = 40'000;

/// A conjunction.
struct Clause {
    std::vector<Congruence> congruences;
    std::vector<Linear> bounds;
    Region source;
};

Clause clause_of(const Region& region) {
    Clause clause{region.lattice().conditions(), region.bounds(), region};
    std::erase_if(clause.congruences, [](const Congruence& each) { return each.modulus == 1; });
    return clause;
}

bool covers(const Clause& clause, const Region& region) {
    if (!clause.source.quotients().empty()) {
        return false;
    }
    const auto keeps = [&](const Congruence& each) {
        const Integer stride = region.lattice().stride(each.form);
        return each.holds_at(region.witness()) &&
               (each.modulus == 0 ? stride == 0 : stride % each.modulus == 0);
    };
    const auto met = [&](const Linear& bound) { return bound.at(region.witness()) >= 0; };
    const auto crosses = [&](const Linear& bound) {
        return region.where(opposite(bound)).has_value();
    };
    return std::all_of(clause.congruences.begin(), clause.congruences.end(), keeps) &&
           std::all_of(clause.bounds.begin(), clause.bounds.end(), met) &&
           std::none_of(clause.bounds.begin(), clause.bounds.end(), crosses);
}

class Widener {
public:
    Widener(const std::vector<Region>& outside, Region whole)
        : outside_(outside), whole_(std::move(whole)) {}

    Clause widen(const Region& region) {
        Clause clause = clause_of(region);
        if (!region.quotients().empty()) {
            return clause;
        }
        drop(clause, &Clause::congruences);
        for (std::size_t i = 0; i < clause.congruences.size(); ++i) {
            coarsen(clause, i);
        }
        drop(clause, &Clause::bounds);
        for (std::size_t i = clause.congruences.size(); i-- > 0;) {
            if (clause.congruences[i].modulus == 0) {
                thicken(clause, i);
            }
        }
        for (std::size_t i = 0; i < clause.bounds.size(); ++i) {
            loosen(clause, i);
        }
        drop(clause, &Clause::bounds);
        const Region points = region_of(clause);
        for (Linear& bound : clause.bounds) {
            bound.constant -= least_value(bound, points);
        }
        return clause;
    }

private:
    Region region_of(const Clause& clause) const {
        return whole_.where(clause.congruences, clause.bounds).value();
    }

    /// Whether the clause is known to miss every region outside.
    bool is_safe(const Clause& clause) {
        if (intersections_ > max_intersections) {
            return false;
        }
        const Region points = region_of(clause);
        const auto has_witness = [&](const Region& other) {
            return points.contains(other.witness());
        };
        const auto meets = [&](const Region& other) {
            ++intersections_;
            return other.where(clause.congruences, clause.bounds).has_value();
        };
        return std::none_of(outside_.begin(), outside_.end(), has_witness) &&
               std::none_of(outside_.begin(), outside_.end(), meets);
    }

    bool adopt(Clause& clause, Clause wider) {
        if (!is_safe(wider)) {
            return false;
        }
        clause = std::move(wider);
        return true;
    }

    template <typename Condition>
    void drop(Clause& clause, std::vector<Condition> Clause::*list) {
        for (std::size_t i = 0; i < (clause.*list).size();) {
            Clause wider = clause;
            (wider.*list).erase((wider.*list).begin() + static_cast<std::ptrdiff_t>(i));
            i += adopt(clause, std::move(wider)) ? 0 : 1;
        }
    }

    void coarsen(Clause& clause, std::size_t i) {
        for (const int prime : {2, 3, 5, 7, 11, 13}) {
            while (clause.congruences[i].modulus > prime &&
                   clause.congruences[i].modulus % prime == 0) {
                Clause wider = clause;
                wider.congruences[i].modulus /= prime;
                if (!adopt(clause, std::move(wider))) {
                    break;
                }
            }
        }
    }

    /// Turns an equation into two bounds, if there is room on either side of it.
    void thicken(Clause& clause, std::size_t i) {
        const Linear form = clause.congruences[i].form;
        for (const Linear& side : {form, -form}) {
            Clause wider = clause;
            wider.congruences.erase(wider.congruences.begin() + static_cast<std::ptrdiff_t>(i));
            wider.bounds.insert(wider.bounds.end(), {side, -side + Integer(1)});
            if (region_of(wider).where(side - Integer(1)) && adopt(clause, std::move(wider))) {
                return;
            }
        }
    }

    void loosen(Clause& clause, std::size_t i) {
        const auto move_by = [&](const Integer& step) {
            Clause wider = clause;
            wider.bounds[i].constant += step;
            return region_of(wider).where(opposite(clause.bounds[i])) &&
                   adopt(clause, std::move(wider));
        };
        Clause without = clause;
        without.bounds[i] = Linear();
        if (is_safe(without)) {
            return;
        }
        const Integer stride = region_of(clause).lattice().stride(clause.bounds[i]);
        const Integer unit = std::max(stride, Integer(1));
        Integer step = unit;
        while (move_by(step)) {
            step *= 2;
        }
        for (step /= 2; step >= unit; step /= 2) {
            move_by(step);
        }
    }

    const std::vector<Region>& outside_;
    Region whole_;
    int intersections_ = 0;
};

/// A point or two read better than the sliver of a polygon that holds them.
std::vector<Region> with_few_points_listed(const std::vector<Region>& regions,
                                           std::size_t dimension) {
    std::vector<Region> result;
    for (const Region& region : regions) {
        std::vector<Vector> points;
        if (!list_points(region, max_listed_points, points)) {
            result.push_back(region);
            continue;
        }
        for (Vector& point : points) {
            point.resize(dimension);
            result.push_back(Region::single(std::move(point), region.control()));
        }
    }
    return result;
}

/// `x-2y`, without the constant.
std::string terms_text(const Linear& form, const std::vector<std::string>& names) {
    std::string text;
    for (std::size_t i = 0; i < form.slopes.size(); ++i) {
        const Integer& slope = form.slopes[i];
        if (slope == 0) {
            continue;
        }
        text += slope < 0 ? "-" : (text.empty() ? "" : "+");
        if (abs(slope) != 1) {
            // `2e-3` would be read as a number.
            const bool juxtaposes = names[i].size() == 1 && names[i] != "e" && names[i] != "E";
            text += abs(slope).str() + (juxtaposes ? "" : "*");
        }
        text += names[i];
    }
    return text;
}

std::string congruence_text(const Congruence& each, const std::vector<std::string>& names) {
    Linear form = each.form;
    if (each.modulus == 0) {
        form = form.leading() < 0 ? -form : form;
        return fmt::format("{} = {}", terms_text(form, names), (-form.constant).str());
    }
    Integer inverse;
    if (mpz_invert(inverse.backend().data(), form.leading().backend().data(),
                   each.modulus.backend().data()) != 0) {
        form = form * inverse;
    }
    for (Integer& slope : form.slopes) {
        slope = floor_mod(slope, each.modulus);
    }
    form.trim();
    const std::string terms = form.is_constant() ? "0" : terms_text(form, names);
    const bool is_name = std::find(names.begin(), names.end(), terms) != names.end();
    return fmt::format("{} mod {} = {}", is_name ? terms : "(" + terms + ")", each.modulus.str(),
                       floor_mod(-form.constant, each.modulus).str());
}

std::string bound_text(const Linear& bound, const std::vector<std::string>& names) {
    return bound.leading() > 0
               ? fmt::format("{} >= {}", terms_text(bound, names), (-bound.constant).str())
               : fmt::format("{} <= {}", terms_text(-bound, names), bound.constant.str());
}

/// The names of all the variables of a region.
std::vector<std::string> with_quotients(std::vector<std::string> names, const Region& region) {
    for (const Quotient& quotient : region.quotients()) {
        const Integer& constant = quotient.dividend.constant;
        names.push_back(fmt::format("floor(({}{}{})/{})", terms_text(quotient.dividend, names),
                                    constant > 0 ? "+" : "", constant == 0 ? "" : constant.str(),
                                    quotient.divisor.str()));
    }
    return names;
}

/// With the highest powers first.
std::string polynomial_text(const Polynomial& polynomial, const std::vector<std::string>& names) {
    std::string text;
    for (auto term = polynomial.terms().rbegin(); term != polynomial.terms().rend(); ++term) {
        const Integer top = abs(numerator(term->second));
        std::vector<std::string> factors;
        for (std::size_t i = 0; i < names.size() && i < max_variables; ++i) {
            if (const int power = term->first[i]; power > 0) {
                factors.push_back(power == 1 ? names[i] : fmt::format("{}^{}", names[i], power));
            }
        }
        if (top != 1 || factors.empty()) {
            factors.insert(factors.begin(), top.str());
        }
        const Integer bottom = denominator(term->second);
        text += term->second < 0 ? (text.empty() ? "-" : " - ") : (text.empty() ? "" : " + ");
        text += fmt::format("{}{}", fmt::join(factors, "*"), bottom == 1 ? "" : "/" + bottom.str());
    }
    return text.empty() ? "0" : text;
}

std::vector<std::string> parts_of(Clause clause, const std::vector<std::string>& variables) {
    const auto names = with_quotients(variables, clause.source);
    for (const Quotient& quotient : clause.source.quotients()) {
        for (const Linear& bound : quotient.bounds()) {
            std::erase(clause.bounds, tightened(bound));
        }
    }
    std::stable_sort(clause.bounds.begin(), clause.bounds.end(), [](const auto& a, const auto& b) {
        return std::pair(a.slopes.size(), a.slopes.back() < 0) <
               std::pair(b.slopes.size(), b.slopes.back() < 0);
    });
    std::vector<std::string> parts;
    parts.reserve(clause.congruences.size());
    for (const Congruence& each : clause.congruences) {
        parts.push_back(congruence_text(each, names));
    }
    for (const Linear& bound : clause.bounds) {
        parts.push_back(bound_text(bound, names));
    }
    return parts;
}

}  // namespace

std::string describe_union(const std::vector<Region>& inside, const std::vector<Region>& outside,
                           const std::vector<std::string>& variables) {
    std::vector<Region> seeds = with_few_points_listed(inside, variables.size());
    std::stable_sort(seeds.begin(), seeds.end(), [](const Region& a, const Region& b) {
        return a.lattice().rank() != b.lattice().rank() ? a.lattice().rank() > b.lattice().rank()
                                                        : a.witness() < b.witness();
    });
    const Region whole = Region::everything(variables.size(), inside.front().control());
    Widener widener(outside, whole);
    std::vector<Clause> clauses;
    for (const Region& region : seeds) {
        if (std::any_of(clauses.begin(), clauses.end(),
                        [&region](const Clause& clause) { return covers(clause, region); })) {
            continue;
        }
        Clause wide = widener.widen(region);
        std::erase_if(clauses, [&](const Clause& earlier) {
            return earlier.source.quotients().empty() &&
                   covers(wide, whole.where(earlier.congruences, earlier.bounds).value());
        });
        clauses.push_back(std::move(wide));
        if (clauses.size() > max_clauses) {
            return {};
        }
    }
    std::vector<std::string> texts;
    for (const Clause& clause : clauses) {
        const auto parts = parts_of(clause, variables);
        const std::string text =
            parts.empty() ? "0 = 0" : fmt::format("{}", fmt::join(parts, " and "));
        texts.push_back(parts.size() > 1 && clauses.size() > 1 ? "(" + text + ")" : text);
    }
    return fmt::format("{}", fmt::join(texts, " or "));
}

std::string describe_region(const Region& region, const std::vector<std::string>& variables) {
    const auto parts = parts_of(clause_of(region), variables);
    return parts.empty() ? "0 = 0" : fmt::format("{}", fmt::join(parts, " and "));
}

std::string describe_value(const Case& each, const std::vector<std::string>& variables) {
    if (each.status != Status::known) {
        return "undefined";
    }
    const auto names = with_quotients(variables, each.region);
    const Polynomial top = each.region.lattice().reduced(each.value);
    const Polynomial bottom = each.region.lattice().reduced(each.divisor);
    return bottom.is_constant() ? polynomial_text(top * Rational(1 / bottom.constant()), names)
                                : fmt::format("({})/({})", polynomial_text(top, names),
                                              polynomial_text(bottom, names));
}

Derivation::Table table_of_values(const Derivation& step, const Control& control) {
    const std::vector<std::string> names{step.variable.name};
    const Polynomial variable = Polynomial::variable(0);
    Cases cases = step.value.expand({&variable, 1},
                                    Region::everything(1, control)
                                        .where(Linear::variable(0) - Integer(step.variable.least))
                                        .value());
    const auto first_of = [&step](const Case& each) -> Integer {
        return least_value(Linear::variable(0) - Integer(step.variable.least), each.region) +
               step.variable.least;
    };
    std::ranges::sort(cases, {}, first_of);
    Derivation::Table table{"values", {"where", "value"}};
    std::optional<Integer> run_start;
    for (Case& each : cases) {
        const Polynomial value = each.region.lattice().reduced(each.value);
        each.status = step.variable.has_gaps && value.is_constant() && value.constant() < 0
                          ? Status::undefined
                          : each.status;
        const bool is_point = each.region.lattice().rank() == 0;
        if (is_point && run_start) {
            table.rows.back()[0] =
                fmt::format("{} <= {} <= {}", run_start->str(), names[0], first_of(each).str());
            table.rows.back()[1] += ", " + describe_value(each, names);
        } else {
            table.rows.push_back(
                {describe_region(each.region, names), describe_value(each, names)});
            run_start = is_point ? std::optional(first_of(each)) : std::nullopt;
        }
    }
    return table;
}

}  // namespace knightgraph::detail::proof
