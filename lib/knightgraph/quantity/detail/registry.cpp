// The list of quantities, and which of them a name and a number of arguments mean.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/detail/families/families.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

void require_context(const Quantity& quantity, const Context& context) {
    const auto refuse_off_board = [&](bool is_set, std::string_view setting, std::string_view why) {
        if (is_set && quantity.subject != Subject::board) {
            throw InputError(fmt::format("{} is not of an m x n board, so it {}; drop the {}",
                                         quantity.signature(), why, setting));
        }
    };
    refuse_off_board(context.wrap != Wrap::none, "wrap", "cannot wrap");
    refuse_off_board(context.holes != 0, "holes", "has no holes");
    refuse_off_board(context.layers != 1, "layers", "has no layers");
    refuse_off_board(!context.shape.empty() && !quantity.takes_shape, "shape", "takes no shape");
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

[[noreturn]] void refuse_name(std::string_view name, const Context& context) {
    std::vector<std::string> names;
    for (const Quantity* quantity : quantities_in(context)) {
        names.push_back(quantity->name);
    }
    const auto nearest = nearest_name(name, names);
    throw InputError(
        fmt::format("{} is not a quantity; {}", quote(name),
                    nearest ? "did you mean " + *nearest + "?" : "`knight quantities` lists them"));
}

}  // namespace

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

std::vector<const Quantity*> quantities_in(const Context& context) {
    const auto own = context.registry.entries();
    std::vector<const Quantity*> all(own.size());
    std::ranges::transform(own, all.begin(), [](const auto& entry) { return entry.get(); });
    for (const Quantity& quantity : registry()) {
        if (std::ranges::find(own, quantity.name, &Quantity::name) == own.end()) {
            all.push_back(&quantity);
        }
    }
    return all;
}

Overload resolve(std::string_view name, std::size_t arity, const Context& context) {
    const Quantity* whole = nullptr;
    const Quantity* of_board = nullptr;
    std::vector<std::string> forms;
    for (const Quantity* each : quantities_in(context)) {
        const Quantity& quantity = *each;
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
        refuse_name(name, context);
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
