// The list of quantities, and which of them a name and a number of arguments mean.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

void require_context(const Quantity& quantity, const Context& context) {
    if (context.wrap != Wrap::none && quantity.subject != Subject::board) {
        throw InputError(fmt::format(
            "{} is not of an m x n board, so it cannot wrap; drop the wrap", quantity.signature()));
    }
    if (!context.walk.empty() && quantity.subject != Subject::walk) {
        throw InputError(fmt::format("{} is not of a walk, so it has no option {}; drop the option",
                                     quantity.signature(), quote(context.walk.begin()->first)));
    }
    if (context.up_to != UpTo::nothing && !quantity.takes_up_to) {
        throw InputError(
            fmt::format("{} is not counted up to symmetry; drop up_to", quantity.signature()));
    }
}

bool takes(const Quantity& quantity, std::size_t arity) {
    const auto& parameters = quantity.parameters;
    return parameters.size() == arity ||
           (parameters.size() == arity + 1 && parameters.back().is_optional);
}

[[noreturn]] void refuse_name(std::string_view name) {
    std::vector<std::string> names;
    for (const Quantity& quantity : registry()) {
        names.push_back(quantity.name);
    }
    const auto nearest = nearest_name(name, names);
    throw InputError(
        fmt::format("{} is not a quantity; {}", quote(name),
                    nearest ? "did you mean " + *nearest + "?" : "`knight quantities` lists them"));
}

}  // namespace

// Each of these is empty until its family defines it.
[[gnu::weak]] std::vector<Quantity> counting_quantities() { return {}; }
[[gnu::weak]] std::vector<Quantity> random_walk_quantities() { return {}; }
[[gnu::weak]] std::vector<Quantity> tour_question_quantities() { return {}; }

std::span<const Quantity> registry() {
    static const std::vector<Quantity> all = [] {
        std::vector<Quantity> joined;
        for (const auto family :
             {count_quantities, distance_quantities, spectral_quantities, structure_quantities,
              counting_quantities, box_quantities, random_walk_quantities, tour_quantities,
              tour_question_quantities, walk_quantities}) {
            const auto members = family();
            joined.insert(joined.end(), members.begin(), members.end());
        }
        return joined;
    }();
    return all;
}

Overload resolve(std::string_view name, std::size_t arity, const Context& context) {
    const Quantity* whole = nullptr;
    const Quantity* of_board = nullptr;
    std::vector<std::string> forms;
    for (const Quantity& quantity : registry()) {
        if (quantity.name != name) {
            continue;
        }
        forms.push_back(quantity.signature());
        if (takes(quantity, arity)) {
            whole = &quantity;
        } else if (quantity.subject == Subject::board && takes(quantity, arity + 2)) {
            of_board = &quantity;
        }
    }
    if (forms.empty()) {
        refuse_name(name);
    }
    const Overload found =
        of_board != nullptr && context.board ? Overload{of_board, true} : Overload{whole, false};
    if (found.quantity == nullptr) {
        throw InputError(fmt::format("{} does not take {} argument{}; write {}{}", name, arity,
                                     arity == 1 ? "" : "s", fmt::join(forms, " or "),
                                     of_board != nullptr ? ", or give a board with --board" : ""));
    }
    require_context(*found.quantity, context);
    return found;
}

}  // namespace knightgraph::detail
