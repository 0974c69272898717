// The grid is cut into chunks of about equal work, which threads take in turn. Their tallies are
// merged in the order of the grid, so the result is the same on any number of threads.
#include "knightgraph/claim/check.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/detail/tally.hpp"
#include "knightgraph/claim/detail/trials.hpp"
#include "knightgraph/claim/domain.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/parallel.hpp"

namespace knightgraph {
namespace detail {
namespace {

constexpr std::size_t chunks_per_worker = 32;

struct Chunk {
    Grid::Cursor start;
    Tally tally;
    std::vector<Counterexample> failures{};  // all of them, if someone wants them all
};

void run(Chunk& chunk, std::uint64_t cases, const Trials& trials, bool keep_all) {
    // These are written at every case, so they stay off cache lines that other threads use.
    Grid::Cursor cursor = chunk.start;
    Tally tally = chunk.tally;
    for (; cases > 0 && !cursor.done(); --cases, cursor.next()) {
        const Point point = cursor.point();
        if (const auto trial = trials.at(point)) {
            tally.add(point, *trial);
            if (keep_all && trial->truth == false) {
                chunk.failures.push_back({{point.begin(), point.end()}, trial->left, trial->right});
            }
        }
    }
    chunk.tally = std::move(tally);
}

}  // namespace

CheckResult check_completed(const Claim& claim, const std::vector<Range>& ranges,
                            const Environment& environment,
                            const CounterexampleOptions& counterexamples) {
    CheckResult result;
    result.ranges = ranges;
    const Environment inner = environment.with(claim.settings).without_models();
    result.claim = statement_of(claim, environment, sides_to_state(claim, inner));
    const Grid grid(result.ranges, inner.scope);
    const Trials trials(claim, grid.variables(), inner);
    const Workload load = trials.workload(grid);
    const std::string work =
        result.ranges.empty() ? "the claim" : "the check over " + quote(to_string(result.ranges));
    const Control control = control_for(load, work, inner.context.control);

    const std::uint64_t chunk_cases = load.chunk_cases();
    const Tally blank(grid.variables().size(), counterexamples.keep);
    Tally total = blank;
    std::uint64_t done = 0;
    for (Grid::Cursor cursor = grid.at(); !cursor.done();) {
        std::vector<Chunk> chunks;
        while (chunks.size() < chunks_per_worker * worker_count(control) && !cursor.done()) {
            chunks.push_back({cursor, blank});
            cursor.skip(chunk_cases);
        }
        parallel_for(chunks.size(), control, [&](std::size_t index, unsigned) {
            control.report("checking", done + index * chunk_cases, grid.size());
            run(chunks[index], chunk_cases, trials, static_cast<bool>(counterexamples.each));
        });
        done += chunks.size() * chunk_cases;
        for (const Chunk& chunk : chunks) {
            total.merge(chunk.tally);
            for (const auto& failure : chunk.failures) {
                counterexamples.each(failure);
            }
        }
    }
    total.conclude(result);
    return result;
}

CheckResult check(const Claim& claim, const std::vector<Range>& ranges,
                  const Environment& environment, const CounterexampleOptions& counterexamples) {
    return check_completed(claim, complete_ranges(claim, ranges, environment), environment,
                           counterexamples);
}

}  // namespace detail

std::string CheckResult::describe(const std::vector<std::int64_t>& point) const {
    std::string text;
    for (std::size_t i = 0; i < std::min(point.size(), ranges.size()); ++i) {
        text += fmt::format("{}{}={}", i > 0 ? ", " : "", ranges[i].variable, point[i]);
    }
    return text;
}

CheckResult check(std::string_view claim, const std::vector<Range>& ranges,
                  const FormulaOptions& options, const CounterexampleOptions& counterexamples) {
    const detail::Environment environment(options, ranges);
    return detail::check(detail::parse_claim(claim, environment.scope), ranges, environment,
                         counterexamples);
}

std::string to_string(CheckVerdict verdict) {
    if (verdict == CheckVerdict::undecided) {
        return "undecided";
    }
    return verdict == CheckVerdict::holds ? "holds" : "false";
}

}  // namespace knightgraph
