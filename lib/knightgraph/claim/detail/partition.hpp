// The points of a claim's variables, sorted into regions by what the claim is there.
#pragma once

#include <map>
#include <string>
#include <utility>
#include <vector>

#include "knightgraph/claim/detail/partition_link.hpp"

namespace knightgraph::detail {

struct Partition {
    std::vector<proof::Region> outside;  ///< of the domain
    std::vector<proof::Region> holds;
    std::vector<proof::Region> fails;
    std::vector<proof::Region> undefined;
    proof::Cases unknown;
};

class Partitioner {
public:
    /// The environment is already `with(claim.settings)`. The account must outlive this.
    Partitioner(const Claim& claim, std::vector<std::string> variables,
                const Environment& environment, proof::Account& account);

    /// Its regions must not outlive this. Unknown regions of few points are taken a point at a
    /// time; the others are sampled, so `fails` may then overlap `unknown`.
    Partition run(bool prefers_quotients);

    /// The two sides of the comparison that fails at a point.
    std::pair<Value, Value> sides_at(const proof::Vector& point);

    /// For a reader: a table for each comparison that `and` joins in the relation, with its two
    /// sides on the cases of the domain. None if a side is not known everywhere.
    std::vector<proof::Derivation::Table> comparison_tables();

private:
    using Use = std::function<proof::Cases(proof::Expander&, const proof::Region&)>;
    /// Cases of the claim: 1, 0, or -1 outside the domain.
    proof::Cases expand(const proof::Region& region);
    proof::Cases with_settings(const proof::Region& region, std::size_t most, const Use& use);
    /// Cases of the relation, on a region of the domain.
    proof::Cases decide(const proof::Region& region);
    /// For a formula that has been written out for any leap, on which the proof then rests.
    proof::Frame leap_frame();
    proof::Cases by_points(const proof::Case& open);
    void sample(const proof::Region& open, Partition& partition);
    proof::Region point_region(proof::Vector point) const;

    Expr surdless_;  // the relation with its square roots taken out; null if it has none
    Expr relation_;
    Expr domain_;
    std::vector<std::string> variables_;
    proof::Frame frame_;
    Environment environment_;
    Expr leap_relation_;  ///< the relation for any leap, if the piece varies and it has that form
    proof::Account& account_;
    proof::Expander base_;
    /// For swept settings: an expander for each list of values of their variables.
    std::map<proof::Vector, proof::Expander> swept_;
    std::size_t points_ = 0;
};

}  // namespace knightgraph::detail
