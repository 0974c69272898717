#include <fmt/format.h>
#include <fmt/ranges.h>

#include <ostream>

#include "command.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/quantity.hpp"

namespace knight {
namespace {

std::string result_name(detail::ResultKind kind) {
    if (kind == detail::ResultKind::integer) {
        return "integer";
    }
    return kind == detail::ResultKind::rational ? "rational" : "real";
}

std::string provable(const detail::Quantity& quantity) {
    return quantity.model == detail::Model::none ? "no" : "yes";
}

/// The table of docs/quantities.md.
void write_markdown(std::ostream& out) {
    out << "| quantity | type | provable | OEIS | meaning |\n|---|---|---|---|---|\n";
    for (const detail::Quantity& quantity : detail::registry()) {
        out << fmt::format("| `{}` | {} | {} | {} | {} |\n", quantity.signature(),
                           result_name(quantity.result), provable(quantity), quantity.oeis,
                           fmt::join(detail::split(quantity.help, '|'), "\\|"));
    }
}

Exit run_quantities(const Invocation& call) {
    if (call.choice("--format", {"csv", "text", "latex", "markdown"}) == "markdown") {
        call.write(write_markdown);
        return Exit::done;
    }
    call.write_table({"quantity", "type", "provable", "oeis", "meaning"}, [](auto& table) {
        for (const detail::Quantity& quantity : detail::registry()) {
            table.row({quantity.signature(), result_name(quantity.result), provable(quantity),
                       quantity.oeis, quantity.help});
        }
    });
    return Exit::done;
}

Command quantities_command() {
    return {"quantities",
            "The quantities that formulas may use",
            {"knight quantities"},
            {options::format("csv|text|latex|markdown"), options::out()},
            run_quantities};
}

const Registration quantities_registration(quantities_command);

}  // namespace
}  // namespace knight
