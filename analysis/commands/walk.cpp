// knight walk: the trapped knight and its relatives, as one row or as a list.
#include "knightgraph/walk/walk.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "command.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/walk/published.hpp"
#include "walk_rule.hpp"

namespace knight {
namespace {

using detail::TableWriter;

void refuse_conflicts(const Invocation& call) {
    std::vector<std::string> lists;
    for (const char* name : {"--terms", "--crowded", "--unvisited"}) {
        if (call.has(name)) {
            lists.emplace_back(name);
        }
    }
    if (lists.size() > 1) {
        throw InputError(fmt::format("{} and {} are different lists; ask for one at a time",
                                     lists[0], lists[1]));
    }
    if (call.has("--checkpoint") && (call.has("--terms") || call.has("--crowded"))) {
        throw InputError(fmt::format(
            "{} lists a walk from its start, so it cannot resume; leave out --checkpoint",
            lists[0]));
    }
    if (call.has("--checkpoint-every") && !call.has("--checkpoint")) {
        throw InputError("--checkpoint-every needs a file; add --checkpoint FILE");
    }
    if (call.text("--checkpoint") == "") {
        throw InputError("--checkpoint needs the name of a file, such as walk.ckpt");
    }
    if (call.table_format() == detail::TableFormat::bfile && !call.has("--terms") &&
        !call.has("--unvisited")) {
        throw InputError("a b-file holds a sequence; add --terms N or --unvisited N");
    }
}

void mention_bound(const WalkResult& end) {
    if (!end.trapped) {
        say(fmt::format("not trapped after {} steps; --max-steps follows it further", end.steps));
    }
}

/// The squares in turn, or the traps of a walk that blocks them.
void write_terms(const Invocation& call, WalkRule rule, std::int64_t wanted) {
    const auto oeis = call.text("--oeis");
    const std::int64_t shift = oeis ? detail::published_rule(*oeis).counts_from - 1 : 0;
    if (shift != 0) {
        say(fmt::format("terms and squares count from 0, as in {}",
                        detail::published_rule(*oeis).oeis));
    }
    const bool lists_traps = rule.when_trapped == WhenTrapped::block;
    if (lists_traps) {
        rule.max_traps = std::min(rule.max_traps.value_or(wanted), wanted);
    } else {
        rule.max_steps = std::min(rule.max_steps.value_or(wanted), wanted - 1);
    }
    std::int64_t written = 0;
    WalkResult end;
    call.write_table({"n", "square"}, [&](TableWriter& table) {
        WalkOptions options;
        (lists_traps ? options.on_trap : options.on_visit) = [&](const WalkStep& at) {
            table.row({Value(++written + shift), Value(at.number + shift)});
        };
        end = run_walk(rule, options, call.control());
    });
    if (written < wanted) {
        say(end.trapped ? fmt::format("the walk is trapped after {} terms", written)
                        : fmt::format("{} steps give {} terms; --max-steps follows it further",
                                      end.steps, written));
    }
}

WalkResult write_crowded(const Invocation& call, const WalkRule& rule) {
    if (!rule.cutoff) {
        throw InputError("no move is crowded without a cutoff; add one, such as --cutoff 6");
    }
    WalkResult end;
    call.write_table(
        {"move", "from", "kind", "preferred", "preferred_crowding", "taken", "taken_crowding"},
        [&](TableWriter& table) {
            WalkOptions options;
            options.on_crowded = [&table](const CrowdedMove& move) {
                table.row({Value(move.from.step + 1), Value(move.from.number),
                           std::string(move.forced ? "forced" : "avoided"),
                           Value(move.preferred.number), Value(move.preferred.crowding),
                           Value(move.taken.number), Value(move.taken.crowding)});
            };
            end = run_walk(rule, options, call.control());
        });
    return end;
}

WalkOptions saving(const Invocation& call) {
    WalkOptions options;
    options.checkpoint = call.text("--checkpoint").value_or("");
    if (const auto seconds = call.integer("--checkpoint-every", 0)) {
        options.checkpoint_seconds = static_cast<double>(*seconds);
    }
    return options;
}

WalkResult write_unvisited(const Invocation& call, const WalkRule& rule, std::int64_t wanted) {
    WalkResult end;
    WalkOptions options = saving(call);
    call.write_table({"n", "square"}, [&](TableWriter& table) {
        std::int64_t written = 0;
        options.on_unvisited = [&](std::int64_t number) {
            table.row({Value(++written), Value(number)});
            return written < wanted;
        };
        end = run_walk(rule, options, call.control());
    });
    return end;
}

WalkResult write_row(const Invocation& call, const WalkRule& rule) {
    WalkResult end;
    // The walk runs inside, so that an --out that cannot be written is found before it starts.
    call.write([&](std::ostream& out) {
        end = run_walk(rule, saving(call), call.control());
        TableWriter table(
            out, call.table_format(),
            {"steps", "last_square", "trapped", "x", "y", "crowded", "forced", "traps", "rule"});
        table.row({Value(end.steps), Value(end.last_square),
                   std::string(end.trapped ? "true" : "false"), Value(end.position.x),
                   Value(end.position.y), Value(end.crowded), Value(end.forced), Value(end.traps),
                   to_string(rule)});
        table.finish();
    });
    return end;
}

Exit run_walk(const Invocation& call) {
    const WalkRule rule = walk_rule(call);
    refuse_conflicts(call);
    if (const auto terms = call.integer("--terms", 1)) {
        write_terms(call, rule, *terms);
    } else if (const auto unvisited = call.integer("--unvisited", 1)) {
        mention_bound(write_unvisited(call, rule, *unvisited));
    } else {
        mention_bound(call.has("--crowded") ? write_crowded(call, rule) : write_row(call, rule));
    }
    return Exit::done;
}

Command walk_command() {
    return {
        "walk",
        "Follow the trapped knight, or another rule of its family",
        {"knight walk", "knight walk --cutoff 6", "knight walk --piece zebra --visits 2",
         "knight walk --oeis A316588 --terms 20 --format bfile"},
        {{"--oeis", "A", "start from the rule of a published walk, such as A329519"},
         options::piece(),
         {"--numbering", "NAME", "spiral (the default), or antidiagonal on the quadrant"},
         {"--start", "S", "the number of the first square (default 1)"},
         {"--visits", "K", "how often a square may be visited, up to 255 (default 1)"},
         {"--cutoff", "C", "avoid squares with more than C visited neighbours"},
         {"--when-crowded", "HOW", "if all are past the cutoff: fewest (the default) or lowest"},
         {"--prefer", "KEYS",
          "in order, from number, euclidean, maximum, taxicab, crowding, divisors, gap"},
         {"--filter", "NAME", "none (the default), coprime or above-count"},
         {"--when-trapped", "HOW", "stop (the default), back or block"},
         {"--max-steps", "N", "stop after N moves (default 10^9 times --visits; with back, 10^7)"},
         {"--max-traps", "N", "with back or block, stay in the Nth trap"},
         {"--terms", "N", "list the first N squares (with block, the first N traps)"},
         {"--unvisited", "N", "list the N lowest squares that are never visited"},
         {"--crowded", "", "list every move that avoids a crowded square or is forced onto one"},
         {"--checkpoint", "FILE", "resume from FILE, and save to it at intervals and on Ctrl-C"},
         {"--checkpoint-every", "SECONDS", "the interval (default 60)"},
         options::method(),
         options::threads(),
         options::format("csv|text|latex|bfile"),
         options::out()},
        run_walk,
        true};
}

const Registration walk_registration(walk_command);

}  // namespace
}  // namespace knight
