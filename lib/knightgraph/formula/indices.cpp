#include "knightgraph/formula/indices.hpp"

#include <algorithm>
#include <utility>
#include <vector>

#include "knightgraph/io/embedded.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph::detail {
namespace {

Expr without_sides(const Expr& formula) {
    std::vector<Expr> operands = formula->operands;
    if (formula->op == Op::quantity) {
        operands.erase(operands.begin(), operands.begin() + 2);
    }
    std::ranges::transform(operands, operands.begin(), without_sides);
    return formula->operands.empty() ? formula
                                     : make_node(formula->op, std::move(operands), formula->name);
}

/// Each definition has its meaning on the comment line above it.
std::vector<Index> read_indices() {
    const Scope scope{.quantities = {"degree", "distance"}};
    std::vector<Index> all;
    std::string_view meaning;
    for (const std::string_view line : split(embedded_file("indices.txt"), '\n')) {
        if (line.starts_with('#')) {
            meaning = trim(line.substr(1));
        } else if (!line.empty()) {
            const std::string_view formula = trim(line.substr(line.find('=') + 1));
            const Expr body = parse_formula(formula, scope);
            all.push_back({std::string(line.substr(0, line.find('('))),
                           std::string(meaning),
                           std::string(formula),
                           {{"m", "n"}, body},
                           {{}, without_sides(body)}});
        }
    }
    return all;
}

}  // namespace

std::span<const Index> indices() {
    static const std::vector<Index> all = read_indices();
    return all;
}

std::span<const Index> indices_in(const Scope& scope) {
    // The scope that reads them has no `squares`, and so does not ask for them in turn.
    return has(scope.quantities, "squares") ? indices() : std::span<const Index>();
}

const Definition& definition_of(const Scope& scope, std::string_view name, std::size_t arity) {
    if (const auto own = scope.definitions.find(name); own != scope.definitions.end()) {
        return own->second;
    }
    const Index& index = *std::ranges::find(indices(), name, &Index::name);
    return arity == 0 ? index.of_given_board : index.of_sides;
}

}  // namespace knightgraph::detail
