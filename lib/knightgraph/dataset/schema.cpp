#include "knightgraph/dataset/schema.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/table_writer.hpp"

namespace knightgraph::detail {
namespace {

/// A double holds every integer of this many digits.
constexpr std::size_t safe_digits = 15;

/// As a reader of the CSV sees it, so with the mark that keeps a spreadsheet from running it.
std::string name_in_csv(const std::string& name) {
    const Cell cell = name;
    const std::string line = csv_line({&cell, 1});
    const bool marked = line.starts_with('\'') || line.starts_with("\"'");
    return marked ? "'" + name : name;
}

void add_meanings(const Expr& formula, const Context& context, std::vector<std::string>& meanings) {
    if (formula->op == Op::quantity) {
        const Quantity& quantity =
            *resolve(formula->name, formula->operands.size(), context).quantity;
        const std::string meaning = fmt::format(" {}: {}.", quantity.signature(), quantity.help);
        if (std::ranges::find(meanings, meaning) == meanings.end()) {
            meanings.push_back(meaning);
        }
    }
    for (const Expr& operand : formula->operands) {
        add_meanings(operand, context, meanings);
    }
}

std::string description_of(const Column& column, const Context& context) {
    std::vector<std::string> meanings;
    add_meanings(column.formula().relation, context, meanings);
    std::string text = "The value of " + to_text(column.formula()) + ".";
    for (const std::string& meaning : meanings) {
        text += meaning;
    }
    return text;
}

}  // namespace

std::string header_line(const Sweep& sweep) {
    const std::vector<std::string> names = sweep.names();
    return csv_line(std::vector<Cell>(names.begin(), names.end()));
}

std::vector<Field> fields_of(const Sweep& sweep) {
    const std::vector<std::string> names = sweep.names();
    std::vector<Field> fields;
    for (const Range& range : sweep.recipe().ranges) {
        fields.push_back(
            {range.variable, "integer", "The variable " + to_string(std::vector{range}) + "."});
    }
    for (const Column& column : sweep.columns()) {
        fields.push_back({name_in_csv(names[fields.size()]),
                          column.result() == ResultKind::real ? "number" : "integer",
                          description_of(column, sweep.recipe().options.context)});
    }
    return fields;
}

void widen_fields(std::vector<Field>& fields, std::string_view rows) {
    std::size_t column = 0;
    std::size_t digits = 0;
    bool is_real = false;
    for (const char c : rows) {
        Field& field = fields[std::min(column, fields.size() - 1)];
        if (c >= '0' && c <= '9') {
            ++digits;
        } else if (c == ',' || c == '\n') {
            field.big_integers = field.big_integers || (digits > safe_digits && !is_real);
            column = c == ',' ? column + 1 : 0;
            digits = 0;
            is_real = false;
        } else if (c == '/') {
            field.type = "string";
        } else if (c == '.' || c == 'e') {
            is_real = true;
            field.type = field.type == "string" ? "string" : "number";
        }
    }
}

}  // namespace knightgraph::detail
