#include "knightgraph/io/embedded.hpp"

#include <map>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

const std::map<std::string_view, std::string_view>& files() {
    static const std::map<std::string_view, std::string_view> all{
#include "embedded.inc"
    };
    return all;
}

}  // namespace

std::string_view embedded_file(std::string_view name) {
    const auto found = files().find(name);
    if (found == files().end()) {
        throw FileError("this build lacks data/embedded/" + std::string(name) + "; rebuild it");
    }
    return found->second;
}

std::vector<std::string> embedded_names(std::string_view prefix) {
    std::vector<std::string> names;
    for (const auto& file : files()) {
        if (file.first.starts_with(prefix)) {
            names.emplace_back(file.first);
        }
    }
    return names;
}

}  // namespace knightgraph::detail
