#include "knightgraph/claim/strip_terms.hpp"

#include <set>

#include "knightgraph/claim/detail/partition_link.hpp"

namespace knightgraph::detail {

struct StripTerms::Prover {
    /// For the strips that are too short for their matrix.
    static constexpr double graph_steps = 2e10;

    Prover(Expr whole, const std::string& variable, const Environment& environment)
        : formula(std::move(whole)),
          frame(proof::frame_of({variable})),
          control(environment.context.control),
          expander(link_to(environment), account) {}

    Expr formula;
    proof::Frame frame;
    Control control;
    proof::Account account{0, graph_steps};
    proof::Expander expander;
};

StripTerms::StripTerms(const Expr& formula, const std::string& variable, std::int64_t first,
                       const Environment& environment)
    : prover_(std::make_shared<Prover>(formula, variable, environment)) {
    const proof::Region ray = proof::Region::everything(1, prover_->control)
                                  .where(proof::Linear::variable(0) - Integer(first))
                                  .value();
    std::set<proof::SharedDerivation> steps;
    const auto find_step = [&](const proof::CallSite& site, const proof::Region& part) {
        const auto term = site.model() ? site.model()->as_sequence(site, part) : std::nullopt;
        if (term && term->step->obstacle.empty()) {
            steps.insert(term->step);
            return known(part, 0);
        }
        obstacle_ = term ? term->step->obstacle : "";
        return unknown(part, obstacle_);
    };
    for (const Node* call : quantity_calls(formula)) {
        const Expr alone = make_node(call->op, call->operands, call->name);
        const auto names = free_variables(alone);
        if (!names.empty() &&
            (names != std::vector{variable} ||
             std::ranges::count(prover_->expander.at_call(alone, prover_->frame, ray, find_step),
                                proof::Status::unknown, &proof::Case::status) > 0)) {
            return;
        }
    }
    for (const proof::SharedDerivation& step : steps) {
        order_ = order_.value_or(0) +
                 std::any_cast<const proof::Sequence&>(step->data).terms.recurrence().order();
    }
}

std::optional<Value> StripTerms::at(std::int64_t n) const {
    const proof::Region point = proof::Region::single({n}, prover_->control);
    const proof::Case found =
        prover_->expander.expand(prover_->formula, prover_->frame, point).front();
    if (found.status != proof::Status::known) {
        return found.status == proof::Status::undefined ? std::optional(Value()) : std::nullopt;
    }
    return found.value.at(found.region.witness()) / found.divisor.at(found.region.witness());
}

}  // namespace knightgraph::detail
