#include <fmt/format.h>
#include <fmt/ranges.h>

#include <array>
#include <ostream>

#include "command.hpp"
#include "knightgraph/claim/evaluator.hpp"
#include "knightgraph/formula/indices.hpp"
#include "knightgraph/io/text.hpp"

namespace knight {
namespace {

std::string result_name(detail::ResultKind kind) {
    if (kind == detail::ResultKind::integer) {
        return "integer";
    }
    return kind == detail::ResultKind::rational ? "rational" : "real";
}

/// Quantity, type, provable, OEIS and meaning.
using Listed = std::array<std::string, 5>;

std::vector<Listed> all_rows() {
    std::vector<Listed> rows;
    for (const detail::Quantity& quantity : detail::registry()) {
        rows.push_back({quantity.signature(), result_name(quantity.result),
                        quantity.model ? "yes" : "no", quantity.oeis, quantity.help});
    }
    const detail::Environment environment;
    for (const detail::Index& index : detail::indices()) {
        const std::string call = index.name + "(m,n)";
        const detail::Evaluator sum(detail::parse_formula(call, environment.scope), {"m", "n"},
                                    environment);
        rows.push_back({call, result_name(sum.result()), "as a sum", "", index.meaning});
    }
    return rows;
}

/// The table of docs/quantities.md.
void write_markdown(std::ostream& out) {
    out << "| quantity | type | provable | OEIS | meaning |\n|---|---|---|---|---|\n";
    for (const Listed& row : all_rows()) {
        out << fmt::format("| `{}` | {} | {} | {} | {} |\n", row[0], row[1], row[2], row[3],
                           fmt::join(detail::split(row[4], '|'), "\\|"));
    }
}

Exit run_quantities(const Invocation& call) {
    if (call.choice("--format", {"csv", "text", "latex", "markdown"}) == "markdown") {
        call.write(write_markdown);
        return Exit::done;
    }
    call.write_table({"quantity", "type", "provable", "oeis", "meaning"}, [](auto& table) {
        for (const Listed& row : all_rows()) {
            table.row({row[0], row[1], row[2], row[3], row[4]});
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
