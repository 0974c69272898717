#include <span>

#include "commands/distance_options.hpp"
#include "knightgraph/distance/distance.hpp"
#include "knightgraph/distance/field.hpp"
#include "knightgraph/distance/pair_counts.hpp"
#include "knightgraph/support/error.hpp"
#include "matrix_rows.hpp"

namespace knight {
namespace {

/// The last row, with an empty distance, counts what cannot be reached, if there is any.
void write_histogram(const Invocation& call, const std::string& counted,
                     const std::vector<std::uint64_t>& counts, std::size_t first,
                     std::uint64_t unreachable) {
    call.write_table({"distance", counted}, [&](detail::TableWriter& table) {
        for (std::size_t moves = first; moves < counts.size(); ++moves) {
            table.row({Value(moves), Value(counts[moves])});
        }
        if (unreachable != 0) {
            table.row({Value(), Value(unreachable)});
        }
    });
}

/// A row at a time: a large board is never held as a matrix.
void from_a_square(const Invocation& call) {
    const Board board = call.board();
    const Control control = call.control();
    const detail::DistanceField field(board, call.piece(), start_square(call, board), control);
    const auto for_each_row = [&](const auto& read) {
        std::vector<std::int32_t> buffer;
        for (std::int64_t y = 0; y < board.rows(); ++y) {
            control.check();
            read(field.row(y, buffer));
        }
    };
    if (call.has("--histogram")) {
        std::vector<std::uint64_t> counts;
        auto unreachable = static_cast<std::uint64_t>(board.size());
        for_each_row([&](std::span<const std::int32_t> row) {
            for (const std::int32_t moves : row) {
                if (moves != no_value) {
                    detail::add_pairs(counts, static_cast<std::size_t>(moves), 1);
                    --unreachable;
                }
            }
        });
        write_histogram(call, "squares", counts, 0, unreachable);
        return;
    }
    call.write_table({}, [&](detail::TableWriter& table) {
        for_each_row([&](std::span<const std::int32_t> row) {
            write_matrix_rows(Eigen::Map<const Eigen::MatrixXi>(row.data(), 1, std::ssize(row)),
                              table);
        });
    });
}

void over_all_pairs(const Invocation& call) {
    const DistanceSummary summary = distance_summary(call.board(), call.piece(), call.control());
    if (call.has("--histogram")) {
        write_histogram(call, "pairs", summary.pairs, 1, summary.unreachable_pairs);
    } else if (call.has("--summary")) {
        call.write_table(
            {"diameter", "radius", "wiener", "mean_distance", "unreachable_pairs"},
            [&](detail::TableWriter& table) {
                table.row({Value(summary.diameter), Value(summary.radius), Value(summary.wiener),
                           Value(summary.mean_distance), Value(summary.unreachable_pairs)});
            });
    } else {
        if (summary.unreachable_pairs != 0) {
            say("the board is disconnected, so no square has an eccentricity");
        }
        call.write_table({}, [&](detail::TableWriter& table) {
            write_matrix_rows(summary.eccentricities, table);
        });
    }
}

Exit run_distances(const Invocation& call) {
    const bool whole_board = call.has("--eccentricities") || call.has("--summary");
    if ((call.has("--eccentricities") && call.has("--summary")) ||
        (whole_board && call.has("--histogram"))) {
        throw InputError("give only one of --eccentricities, --histogram and --summary");
    }
    if (whole_board && call.has("--from")) {
        throw InputError("--eccentricities and --summary are of every square; drop --from");
    }
    call.table_format();  // a wrong one is refused before the work
    if (whole_board || (call.has("--histogram") && !call.has("--from"))) {
        over_all_pairs(call);
    } else {
        from_a_square(call);
    }
    return Exit::done;
}

Command distances_command() {
    return {"distances",
            "The distance to every square, as a matrix; or a view of all pairs",
            {"knight distances --board 8x8", "knight distances --board 8x8 --from d4 --piece zebra",
             "knight distances --board 12x12 --eccentricities",
             "knight distances --board 100x100 --histogram"},
            {{"--from", "SQUARE", "where to start (default 0,0); x,y,z in a box"},
             {"--eccentricities", "", "the matrix of each square's greatest distance"},
             {"--histogram", "", "the pairs at each distance; with --from, the squares"},
             {"--summary", "", "the diameter, radius, Wiener index and mean distance"},
             options::board("rows x columns, such as 8x8, or a box, such as 4x4x4"),
             options::board_file(),
             options::wrap(),
             options::piece(),
             options::method(),
             options::threads(),
             options::format(),
             options::out()},
            run_distances};
}

const Registration distances_registration(distances_command);

}  // namespace
}  // namespace knight
