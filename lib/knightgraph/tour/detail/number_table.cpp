#include "knightgraph/tour/detail/number_table.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

void erase_column(NumberTable& table, std::size_t column) {
    for (NumberRow& row : table) {
        row.entries.erase(row.entries.begin() + static_cast<std::ptrdiff_t>(column));
    }
}

std::vector<TableEntry> column_of(const NumberTable& table, std::size_t column) {
    std::vector<TableEntry> entries;
    entries.reserve(table.size());
    for (const NumberRow& row : table) {
        entries.push_back(row.entries[column]);
    }
    return entries;
}

std::vector<std::int64_t> sorted_numbers(const std::vector<TableEntry>& entries) {
    std::vector<std::int64_t> numbers;
    for (const TableEntry& entry : entries) {
        if (entry) {
            numbers.push_back(*entry);
        }
    }
    std::sort(numbers.begin(), numbers.end());
    return numbers;
}

std::vector<std::int64_t> sorted_numbers(const NumberTable& table) {
    std::vector<TableEntry> all;
    for (const NumberRow& row : table) {
        all.insert(all.end(), row.entries.begin(), row.entries.end());
    }
    return sorted_numbers(all);
}

std::size_t count_distinct(std::vector<std::int64_t> sorted) {
    return static_cast<std::size_t>(std::unique(sorted.begin(), sorted.end()) - sorted.begin());
}

// Refuses rows of different lengths, and drops the empty columns at the sides down to `least`.
void square_up(NumberTable& table, std::size_t least) {
    const std::size_t width = table.back().entries.size();
    for (const NumberRow& row : table) {
        if (row.entries.size() != width) {
            throw InputError(
                fmt::format("line {} of the tour has {} entries but line {} has {}; give "
                            "every row as many, or give the board if these are square numbers",
                            row.line, row.entries.size(), table.back().line, width));
        }
    }
    std::size_t first = 0;
    std::size_t end = width;
    while (end > least && sorted_numbers(column_of(table, end - 1)).empty()) {
        --end;
    }
    while (end - first > least && sorted_numbers(column_of(table, first)).empty()) {
        ++first;
    }
    for (NumberRow& row : table) {
        row.entries.resize(end);
        row.entries.erase(row.entries.begin(),
                          row.entries.begin() + static_cast<std::ptrdiff_t>(first));
    }
}

// Without the empty cells at its ends.
std::vector<TableEntry> trimmed(std::vector<TableEntry> entries) {
    while (!entries.empty() && !entries.back()) {
        entries.pop_back();
    }
    entries.erase(entries.begin(), std::ranges::find_if(entries, &TableEntry::has_value));
    return entries;
}

// 1 if it counts up by ones from 0 or 1, -1 if it counts down to one of them, and otherwise 0.
int counting_direction(const std::vector<TableEntry>& edge) {
    std::vector<TableEntry> labels = trimmed(edge);
    if (labels.size() < 3) {
        return 0;
    }
    const int direction = labels.front() > labels.back() ? -1 : 1;
    if (direction < 0) {
        std::reverse(labels.begin(), labels.end());
    }
    const std::int64_t first = labels[0] == 0 ? 0 : 1;
    for (std::size_t i = 0; i < labels.size(); ++i) {
        if (labels[i] != first + static_cast<std::int64_t>(i)) {
            return 0;
        }
    }
    return direction;
}

// The same for a matrix's edge, but 0 unless the steps are complete without it.
int label_direction(const std::vector<TableEntry>& edge, const NumberTable& table) {
    const int direction = counting_direction(edge);
    if (direction == 0) {
        return 0;
    }
    const auto numbers = sorted_numbers(table);
    return numbers.back() <= std::ssize(numbers) - std::ssize(trimmed(edge)) ? direction : 0;
}

// Drops the numbers above and below the columns. Whether they count down.
bool drop_column_labels(NumberTable& table) {
    bool counts_down = false;
    for (const bool is_top : {true, false}) {
        const auto row = is_top ? table.begin() : table.end() - 1;
        if (const int direction = table.size() > 1 ? label_direction(row->entries, table) : 0) {
            counts_down = direction < 0;
            table.erase(row);
        }
    }
    return counts_down;
}

Listing as_matrix(NumberTable table, bool is_mirrored, const std::optional<Board>& board) {
    bool is_flipped = false;
    for (const bool is_left : {true, false}) {
        const std::size_t width = table[0].entries.size();
        const std::size_t column = is_left ? 0 : width - 1;
        if (const int direction =
                width > 1 ? label_direction(column_of(table, column), table) : 0) {
            is_flipped = direction < 0;
            erase_column(table, column);
        }
    }
    const Board shape(std::ssize(table), std::ssize(table[0].entries));
    Listing listing{.shape = shape};
    for (std::size_t y = 0; y < table.size(); ++y) {
        for (std::size_t x = 0; x < table[y].entries.size(); ++x) {
            // Programs often leave -1 on the squares that they did not reach.
            if (const TableEntry step = table[y].entries[x]; step && *step != -1) {
                listing.squares.push_back(
                    {static_cast<std::int64_t>(x), static_cast<std::int64_t>(y)});
                listing.steps.push_back(*step);
                listing.lines.push_back(table[y].line);
            }
        }
    }
    std::vector<Square> turned = listing.squares;
    for (Square& square : turned) {
        square = {is_mirrored ? shape.columns() - 1 - square.x : square.x,
                  is_flipped ? shape.rows() - 1 - square.y : square.y};
    }
    // A board file that is drawn the same way up as the diagram has its first line as row 0.
    const auto is_square = [&](Square square) { return !board || board->contains(square); };
    if ((is_flipped || is_mirrored) && (std::ranges::all_of(turned, is_square) ||
                                        !std::ranges::all_of(listing.squares, is_square))) {
        listing.squares = std::move(turned);
        listing.notes.emplace_back("the labels count down, so the least is row or column 0");
    }
    return listing;
}

// The square board that a list of numbers covers. Throws InputError if there is none.
Board square_board_of(const std::vector<std::int64_t>& sorted, std::size_t line) {
    const auto count = static_cast<std::int64_t>(count_distinct(sorted));
    const std::int64_t side = std::llround(std::sqrt(static_cast<double>(count)));
    if (side * side != count) {
        throw InputError(fmt::format(
            "line {} of the tour starts a list of {} square numbers; give their board with --board",
            line, count));
    }
    return {side, side};
}

// Squares numbered along the rows, from 0 or 1, and with or without the holes.
Listing as_square_numbers(NumberTable table, const std::optional<Board>& given) {
    for (NumberRow& row : table) {
        row.entries.erase(row.entries.begin(), row.entries.begin() + (row.is_numbered ? 1 : 0));
    }
    const std::vector<std::int64_t> sorted = sorted_numbers(table);
    const Board board = given ? *given : square_board_of(sorted, table[0].line);
    const auto cell = [&board](std::int64_t index) {
        return Square{index % board.columns(), index / board.columns()};
    };
    const auto fits = [&](std::int64_t from) {
        return std::ranges::all_of(sorted, [&](std::int64_t number) {
            return number >= from && board.contains(cell(number - from));
        });
    };
    const std::int64_t first = sorted[0] <= 0 || (!fits(1) && fits(0)) ? 0 : 1;
    const bool skips_holes = !fits(first) && sorted[0] >= 0 && sorted.back() - first < board.size();
    Listing listing{.shape = board};
    for (const NumberRow& row : table) {
        for (const TableEntry& number : trimmed(row.entries)) {
            if (!number) {
                throw InputError(
                    fmt::format("line {} of the tour has an empty cell; fill it", row.line));
            }
            listing.squares.push_back(skips_holes ? board.square(*number - first)
                                                  : cell(*number - first));
            listing.lines.push_back(row.line);
        }
    }
    listing.notes.push_back(fmt::format("read as the numbers of squares, along the rows from {}{}",
                                        first, skips_holes ? ", holes not counted" : ""));
    return listing;
}

// Whether the entries of a matrix of steps are rather square numbers, so many to a line that they
// look like one: as numbers they make one leap throughout, and as steps they make many.
bool is_list_in_lines(const Listing& matrix) {
    const auto count = std::ssize(matrix.steps);
    const std::int64_t columns = matrix.shape->columns();
    if (count != matrix.shape->area() || !matrix.notes.empty()) {
        return false;
    }
    const std::int64_t first = std::ranges::min(matrix.steps);
    if (first < 0 || first > 1 || std::ranges::max(matrix.steps) != first + count - 1) {
        return false;
    }
    std::vector<Square> by_step(matrix.squares.size());
    std::vector<Square> by_number;
    for (std::size_t i = 0; i < by_step.size(); ++i) {
        const std::int64_t index = matrix.steps[i] - first;
        by_step[static_cast<std::size_t>(index)] = matrix.squares[i];
        by_number.push_back({index % columns, index / columns});
    }
    constexpr std::size_t many = 5;
    const auto leaps = [](const std::vector<Square>& squares) {
        std::set<std::pair<std::int64_t, std::int64_t>> found;
        for (std::size_t i = 1; i < squares.size() && found.size() < many; ++i) {
            const Square move = squares[i] - squares[i - 1];
            found.insert(std::minmax({std::abs(move.x), std::abs(move.y)}));
        }
        return found.size();
    };
    return leaps(by_number) == 1 && leaps(by_step) == many;
}

// One line or one column of numbers, or as many as the board has squares in lines of any length.
bool is_square_numbers(const NumberTable& table, const std::optional<Board>& board) {
    std::int64_t width = 0;
    std::vector<TableEntry> all;
    for (const NumberRow& row : table) {
        const std::vector<TableEntry> entries = trimmed(row.entries);
        width = std::max(width, std::ssize(entries));
        all.insert(all.end(), entries.begin(), entries.end());
    }
    const std::int64_t rows = std::ssize(table);
    if (!board) {
        return (rows == 1 || width == 1) && all.size() > 3 && counting_direction(all) == 0;
    }
    if (rows == board->rows() || width == board->columns()) {
        return false;
    }
    return rows == 1 || width == 1 ||
           (width > 3 && rows != board->columns() &&
            std::abs(std::ssize(all) - board->size()) <= 1);
}

// Rows of x,y, or of step,x,y or x,y,step.
Listing as_list(const NumberTable& table) {
    const bool has_steps = table[0].entries.size() == 3;
    const bool steps_last = has_steps && count_distinct(sorted_numbers(column_of(table, 2))) >
                                             count_distinct(sorted_numbers(column_of(table, 0)));
    const std::size_t x = has_steps && !steps_last ? 1 : 0;
    Listing listing{.has_coordinates = true};
    for (const NumberRow& row : table) {
        if (std::find(row.entries.begin(), row.entries.end(), std::nullopt) != row.entries.end()) {
            throw InputError(
                fmt::format("line {} of the tour has an empty cell; fill it", row.line));
        }
        listing.squares.push_back({*row.entries[x], *row.entries[x + 1]});
        listing.lines.push_back(row.line);
        if (has_steps) {
            listing.steps.push_back(*row.entries[steps_last ? 2 : 0]);
        }
    }
    return listing;
}

// The width of the filled part of the rows, if they all have the same; otherwise 0.
std::size_t common_width(const NumberTable& table) {
    const std::size_t width = trimmed(table[0].entries).size();
    const auto fits = [width](const NumberRow& row) {
        return row.entries.size() >= width && trimmed(row.entries).size() == width;
    };
    return width <= 4 && std::ranges::all_of(table, fits) ? width : 0;
}

// The steps in a matrix are all different, while the coordinates in a list keep coming back. So do
// the steps of several matrices, but there the first paragraph is whole by itself.
bool is_list(const NumberTable& table) {
    const auto is_narrow = [](const NumberRow& row) { return trimmed(row.entries).size() <= 3; };
    if (!std::ranges::all_of(table, is_narrow)) {
        return false;
    }
    auto end = table.begin() + 1;
    while (end != table.end() && end->line <= (end - 1)->line + 1) {
        ++end;
    }
    const auto first = sorted_numbers(NumberTable(table.begin(), end));
    const auto numbers = sorted_numbers(table);
    const bool is_whole = first.size() > 3 && count_distinct(first) == first.size() &&
                          first.back() <= std::ssize(first);
    return !is_whole && numbers.size() > table.size() &&
           3 * count_distinct(numbers) <= 2 * numbers.size();
}

// Rows of `from to` become a row for each end, and rows of `step number` lose their steps.
NumberTable with_a_square_a_row(NumberTable table) {
    const std::size_t width = common_width(table);
    if ((width != 2 && width != 4) || table.size() < 4) {
        return table;
    }
    NumberTable halves;
    std::size_t joints = 0;
    for (const NumberRow& row : table) {
        const std::vector<TableEntry> entries = trimmed(row.entries);
        const auto middle = entries.begin() + static_cast<std::ptrdiff_t>(width / 2);
        joints +=
            !halves.empty() && std::equal(entries.begin(), middle, halves.back().entries.begin())
                ? 1
                : 0;
        halves.push_back({row.line, {entries.begin(), middle}});
        halves.push_back({row.line, {middle, entries.end()}});
    }
    if (4 * joints >= 3 * table.size()) {
        return halves;
    }
    NumberTable numbers;
    std::vector<TableEntry> steps;
    for (std::size_t i = 0; i < halves.size(); i += 2) {
        steps.push_back(halves[i].entries[0]);
        numbers.push_back(halves[i + 1]);
    }
    const bool has_steps = width == 2 && counting_direction(steps) > 0 && is_list(table) &&
                           2 * count_distinct(sorted_numbers(numbers)) > numbers.size() + 2;
    return has_steps ? numbers : table;
}

std::vector<NumberTable> part_table(NumberTable table) {
    Listing numbers;
    std::vector<std::size_t> rows;
    const auto is_labels = [&](std::size_t row) {
        return counting_direction(table[row].entries) != 0;
    };
    for (std::size_t row = 0; row < table.size(); ++row) {
        for (const TableEntry& entry :
             is_labels(row) ? std::vector<TableEntry>() : table[row].entries) {
            if (entry) {
                numbers.squares.push_back({*entry, 0});
                numbers.lines.push_back(table[row].line);
                rows.push_back(row);
            }
        }
    }
    const std::vector<std::size_t> starts = tour_starts(numbers);
    std::vector<NumberTable> parts(starts.size());
    for (std::size_t i = starts.size() - 1; i > 0; --i) {
        std::size_t row = rows[starts[i]];
        row -= row > 1 && is_labels(0) && is_labels(row - 1) ? 1 : 0;
        parts[i].assign(table.begin() + static_cast<std::ptrdiff_t>(row), table.end());
        table.resize(row);
    }
    parts[0] = std::move(table);
    return parts;
}

}  // namespace

std::vector<Listing> interpret_table(NumberTable table, const std::optional<Board>& board) {
    if (sorted_numbers(table).empty()) {
        return {};
    }
    table = with_a_square_a_row(std::move(table));
    if (is_list(table)) {
        square_up(table, 1);
        if (table[0].entries.size() == 2 || table[0].entries.size() == 3) {
            return part_tours(as_list(table));
        }
    }
    std::vector<Listing> tours;
    for (NumberTable& part : part_table(std::move(table))) {
        if (is_square_numbers(part, board)) {
            tours.push_back(as_square_numbers(part, board));
            continue;
        }
        const bool is_mirrored = drop_column_labels(part) || part[0].is_mirrored;
        square_up(part,
                  board && board->has_holes() ? static_cast<std::size_t>(board->columns()) : 1);
        tours.push_back(as_matrix(part, is_mirrored, board));
        if (std::ssize(part[0].entries) == tours.back().shape->columns() &&
            is_list_in_lines(tours.back())) {
            tours.back() = as_square_numbers(part, board ? board : tours.back().shape);
        }
    }
    return tours;
}

}  // namespace knightgraph::detail
