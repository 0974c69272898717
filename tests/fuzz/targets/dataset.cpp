// The files of a dataset: its manifest, its rows, and the journal of an unfinished one.
#include <unistd.h>

#include <fstream>

#include "fuzz.hpp"
#include "knightgraph/dataset/journal.hpp"
#include "knightgraph/dataset/manifest.hpp"

namespace knightgraph::fuzz {
namespace {

void read_journal(std::string_view bytes) {
    const auto path =
        std::filesystem::temp_directory_path() / ("knightgraph-fuzz-" + std::to_string(::getpid()));
    std::ofstream(path, std::ios::binary) << bytes;
    const std::string_view heading = bytes.substr(0, bytes.find('\n'));
    attempt([&] {
        const detail::Journal journal(path, heading.substr(heading.rfind(' ') + 1), 100, false);
        journal.read_in_order([](std::string_view) {});
    });
    std::filesystem::remove(path);
}

}  // namespace

void run(std::string_view bytes) {
    attempt([&] { detail::manifest_text(detail::parse_manifest(bytes)); });
    attempt([&] { detail::read_rows(bytes, [](std::span<const Value>) {}); });
    if (bytes.starts_with('#')) {
        read_journal(bytes);
    }
}

}  // namespace knightgraph::fuzz
