#include "knightgraph/dataset/schema.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/io/table_writer.hpp"
#include "knightgraph/io/text.hpp"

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

/// `7,NAME,` for a line that starts with `7,`; empty if it starts with no board's number.
std::string named_start(const Sweep& sweep, std::string_view line) {
    const std::vector<NamedBoard>& boards = sweep.recipe().boards;
    const std::int64_t number = parse_int64(line.substr(0, line.find(','))).value_or(0);
    if (number < 1 || number > std::ssize(boards)) {
        return "";
    }
    std::string start = csv_line(std::array<Cell, 2>{number, boards[number - 1].name});
    start.back() = ',';
    return start;
}

}  // namespace

std::string header_line(const Sweep& sweep) {
    const std::vector<std::string> names = sweep.headings().all();
    std::vector<Cell> cells(names.begin(), names.end());
    if (!sweep.recipe().boards.empty()) {
        cells.emplace(cells.begin() + 1, std::string(board_name_column));
    }
    return csv_line(cells);
}

std::string with_board_names(const Sweep& sweep, std::string rows) {
    if (sweep.recipe().boards.empty()) {
        return rows;
    }
    std::string named;
    for (const std::string_view line : split(rows, '\n')) {
        if (!line.empty()) {
            named +=
                fmt::format("{}{}\n", named_start(sweep, line), line.substr(line.find(',') + 1));
        }
    }
    return named;
}

std::optional<std::string> without_board_name(const Sweep& sweep, std::string line) {
    if (sweep.recipe().boards.empty()) {
        return line;
    }
    const std::string start = named_start(sweep, line);
    if (start.empty() || !line.starts_with(start)) {
        return std::nullopt;
    }
    return line.erase(line.find(',') + 1, start.size() - line.find(',') - 1);
}

std::vector<Field> fields_of(const Sweep& sweep) {
    const std::vector<std::string> names = sweep.headings().all();
    std::vector<Field> fields;
    for (const Range& range : sweep.ranges()) {
        fields.push_back(
            {range.variable, "integer", "The variable " + to_string(std::vector{range}) + "."});
    }
    for (const Column& column : sweep.columns()) {
        const Context context = sweep.environment().with(column.formula().settings).context;
        fields.push_back({name_in_csv(names[fields.size()]),
                          column.result() == ResultKind::real ? "number" : "integer",
                          description_of(column, context)});
    }
    return fields;
}

void add_name_field(const Sweep& sweep, std::vector<Field>& fields) {
    if (!sweep.recipe().boards.empty()) {
        fields.insert(fields.begin() + 1,
                      {std::string(board_name_column), "string",
                       fmt::format("The name of the board in {}.", board_list_name)});
    }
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
