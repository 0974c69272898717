#include "common/published.hpp"

#include <unistd.h>

#include <cstdlib>
#include <stdexcept>

#include "knightgraph/io/file.hpp"
#include "knightgraph/io/records.hpp"
#include "knightgraph/io/text.hpp"

namespace knightgraph::test {
namespace {

std::vector<detail::Record> rows_of(const std::string& name) {
    auto records = detail::read_records(detail::read_text(source_path("data/published/" + name)));
    records.erase(records.begin());
    return records;
}

}  // namespace

Sequence published(std::string_view oeis) {
    static const auto rows = rows_of("sequences.csv");
    for (const auto& row : rows) {
        if (row.fields[0] == oeis) {
            Sequence sequence{detail::parse_int64(row.fields[1]).value(), {}};
            for (const auto term : detail::split(row.fields[4], ' ')) {
                sequence.terms.push_back(detail::parse_integer(term).value());
            }
            return sequence;
        }
    }
    throw std::out_of_range("no published terms of " + std::string(oeis));
}

std::vector<PublishedWalk> published_walks() {
    std::vector<PublishedWalk> walks;
    for (const auto& row : rows_of("walks.csv")) {
        walks.push_back({row.fields[0], row.fields[1], detail::parse_int64(row.fields[2]),
                         detail::parse_int64(row.fields[3]), detail::parse_int64(row.fields[4])});
    }
    return walks;
}

TemporaryDirectory::TemporaryDirectory() {
    std::string name = std::filesystem::temp_directory_path() / "knightgraph-XXXXXX";
    if (::mkdtemp(name.data()) == nullptr) {
        throw std::runtime_error("cannot create " + name);
    }
    path_ = name;
}

TemporaryDirectory::~TemporaryDirectory() {
    std::error_code ignored;
    std::filesystem::remove_all(path_, ignored);
}

}  // namespace knightgraph::test
