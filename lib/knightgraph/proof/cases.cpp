#include "knightgraph/proof/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <iterator>
#include <utility>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail::proof {
namespace {

Cases only(Case each) {
    Cases cases;
    cases.push_back(std::move(each));
    return cases;
}

Cases replacing(Status status, Cases cases, const Step& step) {
    Cases result;
    for (Case& each : cases) {
        each.region.control().check();
        append(result, each.status == status ? step(each) : only(std::move(each)));
    }
    return result;
}

}  // namespace

Cases known(const Region& region, Polynomial value, Polynomial divisor) {
    if (divisor.is_constant() && divisor.constant() != 1) {
        return only({region, value * Polynomial(Rational(1) / divisor.constant())});
    }
    return only({region, std::move(value), std::move(divisor)});
}

Cases undefined(const Region& region) { return only({region, 0, 1, Status::undefined}); }

Cases unknown(const Region& region, std::string reason) {
    return only({region, 0, 1, Status::unknown, std::move(reason)});
}

void append(Cases& cases, Cases more) {
    if (cases.size() + more.size() > max_proof_cases) {
        throw LimitError(fmt::format("the proof needs more than {} cases", max_proof_cases));
    }
    if (cases.empty()) {
        cases = std::move(more);
    } else {
        std::move(more.begin(), more.end(), std::back_inserter(cases));
    }
}

Cases then(Cases cases, const Step& step) {
    return replacing(Status::known, std::move(cases), step);
}

Cases otherwise(Cases cases, const Step& step) {
    return replacing(Status::unknown, std::move(cases), step);
}

Cases branch(Cases condition, const Step& yes, const Step& no) {
    return then(std::move(condition),
                [&](const Case& each) { return each.is_true() ? yes(each) : no(each); });
}

Step giving(Polynomial value, Polynomial divisor) {
    return [value = std::move(value), divisor = std::move(divisor)](const Case& each) {
        return known(each.region, value, divisor);
    };
}

Cases combine(const Region& region, std::size_t count,
              const std::function<Cases(std::size_t, const Region&)>& operand,
              const std::function<Cases(const Region&, const Operands&)>& use) {
    Operands found;
    const std::function<Cases(const Region&)> rest = [&](const Region& part) {
        if (found.size() == count) {
            return use(part, found);
        }
        return then(operand(found.size(), part), [&](const Case& each) {
            found.push_back(each);
            Cases result = rest(each.region);
            found.pop_back();
            return result;
        });
    };
    return rest(region);
}

Cases merged(Cases cases, const Region& region) {
    const Case& first = cases.front();
    const auto is_alike = [&first](const Case& each) {
        return each.status == first.status && each.value.terms() == first.value.terms() &&
               each.divisor.is_constant();
    };
    // An unknown part may be easier than the whole, and a quotient is a variable of its part alone.
    if (cases.size() > 1 && first.status != Status::unknown &&
        std::all_of(cases.begin(), cases.end(), is_alike) &&
        (first.value.is_constant() || first.value.variables().back() < region.dimension())) {
        return only({region, first.value, 1, first.status});
    }
    return cases;
}

Cases pinned(const Polynomial& polynomial, const Region& region, const std::string& reason,
             std::size_t most) {
    const Polynomial value = region.lattice().reduced(polynomial);
    if (value.is_constant()) {
        return known(region, value);
    }
    const Linear form =
        value.is_linear() ? scaled_linear(value) : Linear::variable(value.variables().front());
    Cases cases;
    for (const Region& slice : region.slices(form, most)) {
        append(cases, pinned(value, slice, reason, most));
    }
    return cases.empty() ? unknown(region, reason) : cases;
}

}  // namespace knightgraph::detail::proof
