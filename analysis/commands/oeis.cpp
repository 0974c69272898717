#include <fmt/format.h>

#include "catalogue.hpp"
#include "command.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

/// Without --to, terms are computed while their estimates add up to about ten seconds.
constexpr double default_oeis_steps = 1e10;

Exit list_sequences(const Invocation& call) {
    call.choice("--format", {"csv", "text", "latex"});
    call.write_table({"oeis", "formula", "order", "terms", "author", "description"},
                     [](detail::TableWriter& table) {
                         for (const PublishedSequence& each : catalogue()) {
                             table.row({each.oeis, each.formula, each.order,
                                        Value(each.terms.size()), each.author, each.description});
                         }
                     });
    return Exit::done;
}

Exit run_oeis(const Invocation& call) {
    if (!call.has("sequence")) {
        return list_sequences(call);
    }
    const PublishedSequence& sequence = published_sequence(*call.text("sequence"));
    if (sequence.formula.empty()) {
        throw InputError(
            fmt::format("{} has no formula here ({}); `knight oeis` lists those that do",
                        sequence.oeis, sequence.description));
    }
    const bool is_bfile = call.table_format() == detail::TableFormat::bfile;
    const auto last = call.integer("--to", sequence.offset, 100'000'000);
    const std::int64_t count = last ? *last - sequence.offset + 1 : std::ssize(sequence.terms);
    say(fmt::format("{}, by {}: {}{}{}", sequence.oeis, sequence.author, sequence.formula,
                    sequence.order.empty() ? "" : ", by ", sequence.order));

    OwnTerms own(sequence, call.control());
    std::int64_t done = 0;
    std::vector<std::int64_t> differing;
    using Columns = std::vector<std::string>;
    call.write_table(is_bfile ? Columns{"n", "value"} : Columns{"n", "value", "published"},
                     [&](detail::TableWriter& table) {
                         for (double steps = 0; done < count; ++done) {
                             steps += last ? 0 : own.steps();
                             if (steps > default_oeis_steps && done > 0) {
                                 break;
                             }
                             const Value value = own.next();
                             const bool is_published = done < std::ssize(sequence.terms);
                             const Value published =
                                 is_published ? Value(sequence.terms[done]) : Value();
                             if (is_published && value != published) {
                                 differing.push_back(sequence.offset + done);
                             }
                             const std::array<detail::Cell, 3> row{Value(sequence.offset + done),
                                                                   value, published};
                             table.row(std::span(row).first(is_bfile ? 2 : 3));
                         }
                     });

    const std::int64_t compared = std::min(done, std::ssize(sequence.terms));
    if (!differing.empty()) {
        say(fmt::format("{} of {} published terms differ, the first at n = {}", differing.size(),
                        compared, differing[0]));
        return Exit::refuted;
    }
    say(fmt::format("{} of the {} published terms were computed, and agree{}", compared,
                    sequence.terms.size(), done < count ? "; --to N goes further" : ""));
    return Exit::done;
}

Command oeis_command() {
    return {"oeis",
            "Our formula for a published sequence, its terms recomputed, and more of them",
            {"knight oeis", "knight oeis A070030", "knight oeis A189146 --to 50 --format bfile"},
            {{"sequence", "A-NUMBER", "such as A287225; without it, the sequences are listed"},
             {"--to", "N", "compute up to this index, however long that takes"},
             options::method(),
             options::threads(),
             options::format("csv|text|latex|bfile"),
             options::out()},
            run_oeis};
}

const Registration oeis_registration(oeis_command);

}  // namespace
}  // namespace knight
