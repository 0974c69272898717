#include "knightgraph/dataset/verify.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <fstream>
#include <optional>
#include <random>
#include <system_error>
#include <utility>

#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/dataset/rows.hpp"
#include "knightgraph/dataset/schema.hpp"
#include "knightgraph/io/file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/limits.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph::detail {
namespace {

namespace fs = std::filesystem;

/// The sampled rows that are held, and recomputed together.
constexpr std::size_t batch_rows = 4096;
/// The memory that one cell may take grows with the effort: 250 MB for ten seconds' work.
constexpr double bytes_a_step = 0.025;

Finding check_sum(const fs::path& folder, std::string_view name, const Digest& recorded,
                  const Control& control) {
    Finding finding{"sha256", std::string(name), FindingVerdict::failed};
    std::error_code error;
    if (!fs::is_regular_file(folder / name, error)) {
        finding.detail = "the file is missing";
        return finding;
    }
    const Digest found = digest_of_file(folder / name, control);
    finding.checked = found.bytes;
    if (found == recorded) {
        finding.verdict = FindingVerdict::ok;
    } else {
        finding.detail =
            fmt::format("the file has changed since its {} bytes were written", recorded.bytes);
    }
    return finding;
}

bool agrees(std::string_view cell, const Value& plain) {
    Value stored;
    try {
        stored = parse_cell(cell);
    } catch (const InputError&) {
        return false;
    }
    if (!plain.is_real() || !stored.is_defined()) {
        return stored == plain;
    }
    return std::abs(stored.to_double() - plain.to_double()) <=
           real_tolerance * std::max(1.0, std::abs(plain.to_double()));
}

/// Recomputes the sampled rows, a batch at a time, as far as each column's budget goes.
class Recomputation {
public:
    Recomputation(const Sweep& sweep, const VerifyOptions& options)
        : sweep_(sweep),
          random_(options.seed),
          steps_a_cell_(options.steps / static_cast<double>(sweep.columns().size()) /
                        static_cast<double>(std::min(options.sample, sweep.grid().size()))),
          max_bytes_(std::min(options.steps * bytes_a_step,
                              memory_budget() / worker_count(options.control))),
          accounts_(sweep.columns().size()) {}

    void add(Point point, const std::string& line) {
        batch_.push_back({{point.begin(), point.end()}, line});
        if (batch_.size() == batch_rows) {
            run_batch();
        }
    }

    void finish(std::vector<Finding>& findings) {
        run_batch();
        const std::vector<std::string> names = sweep_.headings().values;
        for (std::size_t column = 0; column < accounts_.size(); ++column) {
            const Account& account = accounts_[column];
            Finding finding{"values", names[column], FindingVerdict::ok, account.checked};
            if (account.wrong > 0) {
                finding.verdict = FindingVerdict::failed;
                finding.detail = fmt::format("{} wrong; {}", account.wrong, account.example);
            } else if (account.too_costly > 0) {
                finding.verdict =
                    account.checked > 0 ? FindingVerdict::ok : FindingVerdict::skipped;
                finding.detail =
                    fmt::format("{} more of the sample cost too much", account.too_costly);
            } else if (account.checked == 0) {
                finding.detail = "no sampled row is in the column's domain";
            }
            findings.push_back(std::move(finding));
        }
    }

private:
    struct Row {
        std::vector<std::int64_t> point;
        std::string line;
    };
    struct Task {
        std::size_t row = 0;
        std::size_t column = 0;
        std::optional<Value> plain{};  // stays empty if the plain method refuses
    };
    struct Account {
        std::uint64_t checked = 0;
        std::uint64_t wrong = 0;
        std::uint64_t too_costly = 0;
        double steps_left = 0;
        std::string example;
    };

    /// Rows in random order, so that large boards get their turn. No cell takes more than half of
    /// what is left, so that one of them cannot crowd out all the others.
    void choose_cells(std::size_t column, std::vector<Task>& tasks) {
        Account& account = accounts_[column];
        account.steps_left += steps_a_cell_ * static_cast<double>(batch_.size());
        for (std::size_t row = 0; row < batch_.size(); ++row) {
            const auto columns = sweep_.columns_at(batch_[row].point);
            const Cost cost = (*columns)[column].cost(batch_[row].point);
            const double steps = cost.steps + cost.shared_steps;
            if (!(*columns)[column].covers(batch_[row].point)) {
                compare(row, column, Value());
            } else if (cost.bytes <= max_bytes_ &&
                       steps <= std::min(max_steps, account.steps_left / 2)) {
                account.steps_left -= steps;
                tasks.push_back({row, column});
            } else {
                ++account.too_costly;
            }
        }
    }

    void compare(std::size_t row, std::size_t column, const Value& plain) {
        const Row& stored = batch_[row];
        const std::string_view cell = split(stored.line, ',')[stored.point.size() + column];
        if (!agrees(cell, plain) && accounts_[column].wrong++ == 0) {
            accounts_[column].example =
                fmt::format("{}the table has {} and the plain method gives {}",
                            stored.point.empty() ? "" : "at " + sweep_.describe(stored.point) + " ",
                            quote(cell), quote(plain.to_string()));
        }
    }

    void run_batch() {
        // Not std::shuffle, whose order differs between standard libraries.
        for (std::size_t left = batch_.size(); left > 1; --left) {
            std::swap(batch_[left - 1], batch_[random_() % left]);
        }
        std::vector<Task> tasks;
        for (std::size_t column = 0; column < accounts_.size(); ++column) {
            choose_cells(column, tasks);
        }
        // By rows, so that the columns of a row share its graph.
        std::ranges::sort(tasks, {}, &Task::row);
        parallel_for(tasks.size(), sweep_.control(), [&](std::size_t index, unsigned) {
            Task& task = tasks[index];
            sweep_.control().report("verify", index, tasks.size());
            try {
                const Point point = batch_[task.row].point;
                task.plain = (*sweep_.columns_at(point))[task.column].value(point);
            } catch (const LimitError&) {
                task.plain.reset();
            }
        });
        for (const Task& task : tasks) {
            ++(task.plain ? accounts_[task.column].checked : accounts_[task.column].too_costly);
            if (task.plain) {
                compare(task.row, task.column, *task.plain);
            }
        }
        batch_.clear();
    }

    const Sweep& sweep_;
    std::mt19937_64 random_;
    double steps_a_cell_;
    double max_bytes_;
    std::vector<Account> accounts_;
    std::vector<Row> batch_;
};

/// Whether the line starts with the point and has a cell for every column.
bool is_row_of(std::string_view line, Point point, std::size_t fields) {
    if (static_cast<std::size_t>(std::ranges::count(line, ',')) + 1 != fields) {
        return false;
    }
    for (const std::int64_t value : point) {
        const fmt::format_int digits(value);
        const std::size_t comma = line.find(',');
        if (line.substr(0, comma) != std::string_view(digits.data(), digits.size())) {
            return false;
        }
        line.remove_prefix(comma + 1);
    }
    return true;
}

/// Checks that the table has exactly the cases of the recipe, and samples them on the way.
Finding check_rows(const fs::path& path, const Manifest& manifest, const Sweep& sweep,
                   const VerifyOptions& options, Recomputation& recomputation) {
    Finding finding{"rows", std::string(table_name), FindingVerdict::failed};
    std::vector<Field> fields = fields_of(sweep);
    const std::size_t numbers = fields.size();
    add_name_field(sweep, fields);
    std::ifstream in(path, std::ios::binary);
    std::string line;
    if (!std::getline(in, line) || line + '\n' != header_line(sweep) ||
        !std::ranges::equal(fields, manifest.fields, {}, &Field::name, &Field::name)) {
        finding.detail = "the columns are not those of the recipe";
        return finding;
    }
    const std::uint64_t rows = sweep.grid().size();
    std::uint64_t wanted = std::min(options.sample, rows);
    std::mt19937_64 random(options.seed);
    for (Grid::Cursor cursor = sweep.grid().at(); !cursor.done();
         cursor.next(), ++finding.checked) {
        options.control.check();
        const auto row = std::getline(in, line) ? without_board_name(sweep, line) : std::nullopt;
        if (!row || !is_row_of(*row, cursor.point(), numbers)) {
            finding.detail = fmt::format("line {} is not the row of {}", finding.checked + 2,
                                         sweep.describe(cursor.point()));
            return finding;
        }
        // Selection sampling: every set of rows of the wanted size is as likely as any other.
        if (wanted > 0 && random() % (rows - finding.checked) < wanted) {
            --wanted;
            recomputation.add(cursor.point(), *row);
        }
    }
    if (std::getline(in, line) || manifest.rows != rows) {
        finding.detail = fmt::format("the recipe has {} rows, but the files say otherwise", rows);
    } else {
        finding.verdict = FindingVerdict::ok;
    }
    return finding;
}

bool is_failure(const Finding& finding) { return finding.verdict == FindingVerdict::failed; }

}  // namespace

std::vector<Finding> verify_dataset(const fs::path& folder, const VerifyOptions& options) {
    std::error_code error;
    if (!fs::exists(folder / manifest_name, error) &&
        fs::exists(folder / work_folder_name, error)) {
        throw InputError(quote_path(folder) +
                         " holds an unfinished sweep; run its command again to finish it");
    }
    const Manifest manifest = read_manifest(folder);
    std::vector<Finding> findings{check_sum(folder, table_name, manifest.table, options.control)};
    if (!manifest.boards_name.empty()) {
        findings.push_back(
            check_sum(folder, manifest.boards_name, manifest.boards, options.control));
    }
    if (std::ranges::any_of(findings, is_failure)) {
        return findings;
    }
    Recipe recipe = manifest.recipe;
    Context& context = recipe.options.context;
    if (manifest.boards_name == board_name) {
        context.board = read_board(folder / board_name).with_wrap(context.wrap);
    } else if (manifest.boards_name == board_list_name) {
        recipe.boards = read_board_list(folder / board_list_name).boards;
    }
    context.control = options.control;
    context.control.method = Method::reference;
    const Sweep sweep(std::move(recipe), Sweep::Use::some_rows);
    Recomputation recomputation(sweep, options);
    findings.push_back(check_rows(folder / table_name, manifest, sweep, options, recomputation));
    if (!is_failure(findings.back())) {
        recomputation.finish(findings);
    }
    return findings;
}

std::string to_string(FindingVerdict verdict) {
    if (verdict == FindingVerdict::ok) {
        return "ok";
    }
    return verdict == FindingVerdict::failed ? "failed" : "skipped";
}

}  // namespace knightgraph::detail
