#include "knightgraph/walk/published.hpp"

#include <fmt/format.h>

#include <vector>

#include "knightgraph/io/embedded.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

std::vector<PublishedRule> read_table() {
    const std::vector<Record> records = read_records(embedded_file("walks/rules.csv"));
    std::vector<PublishedRule> rules;
    for (std::size_t row = 1; row < records.size(); ++row) {
        const std::vector<std::string>& fields = records[row].fields;
        rules.push_back({fields.at(0), fields.at(1), fields.at(2),
                         parse_int64(fields.at(3)).value(), fields.at(4)});
    }
    return rules;
}

}  // namespace

WalkRule PublishedRule::rule() const {
    WalkRule made;
    for (const std::string_view option : split(options, ' ')) {
        if (const std::size_t mark = option.find('='); mark != std::string_view::npos) {
            made.set(option.substr(0, mark), option.substr(mark + 1));
        }
    }
    return made;
}

std::span<const PublishedRule> published_rules() {
    static const std::vector<PublishedRule> rules = read_table();
    return rules;
}

const PublishedRule& published_rule(std::string_view oeis) {
    const std::string wanted = lower_case(trim(plain_signs(oeis)));
    std::string known;
    for (const PublishedRule& entry : published_rules()) {
        if (wanted == lower_case(entry.oeis) || wanted == entry.oeis.substr(1)) {
            return entry;
        }
        known += (known.empty() ? "" : ", ") + entry.oeis;
    }
    throw InputError(
        fmt::format("no published walk is known as {}; choose from {}", quote(oeis), known));
}

}  // namespace knightgraph::detail
