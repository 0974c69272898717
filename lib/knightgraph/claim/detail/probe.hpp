// A claim on the graph, a point at a time, for the prover: to look for a counterexample that no
// model can see, and to confirm one that a model gave.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/evaluator.hpp"

namespace knightgraph::detail {

class Probe {
public:
    /// The environment is already `with(claim.settings)`. Throws InputError as Evaluator does.
    Probe(const Claim& claim, const std::vector<std::string>& variables,
          const Environment& environment);

    /// Empty if the point costs more than `steps`. Outside the domain it has no truth.
    std::optional<Trial> trial(Point point, double steps) const;

    /// Searches outwards from the edge of the domain, for about `steps`.
    std::optional<std::vector<std::int64_t>> counterexample(double steps) const;

private:
    /// Takes what it spends from `steps`.
    std::optional<Trial> spend(Point point, double& steps) const;

    Evaluator domain_;
    Evaluator relation_;
    std::vector<Extent> extents_;
};

}  // namespace knightgraph::detail
