// The usual indices of a graph. They are definitions in the formula language, and no code: see
// data/embedded/indices.txt.
#pragma once

#include <span>
#include <string>
#include <string_view>

#include "knightgraph/formula/parser.hpp"

namespace knightgraph::detail {

struct Index {
    std::string name;
    std::string meaning;
    std::string formula;  ///< in m and n
    Definition of_sides;
    Definition of_given_board;  ///< with m,n left out
};

std::span<const Index> indices();
/// The same, or none if the scope lacks the quantities that they are made of.
std::span<const Index> indices_in(const Scope& scope);

/// What a use of `name` with `arity` arguments stands for: the scope's own definition if it has
/// one, and else the index, which there must be.
const Definition& definition_of(const Scope& scope, std::string_view name, std::size_t arity);

}  // namespace knightgraph::detail
