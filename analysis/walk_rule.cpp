#include "walk_rule.hpp"

#include <fmt/format.h>

#include "knightgraph/support/error.hpp"
#include "knightgraph/walk/published.hpp"

namespace knight {

WalkRule walk_rule(const Invocation& call) {
    WalkRule rule;
    for (const std::string& name : walk_option_names()) {
        if (const auto value = call.text("--" + name)) {
            rule.set(name, *value);
        }
    }
    if (const auto oeis = call.text("--oeis")) {
        const detail::PublishedRule& entry = detail::published_rule(*oeis);
        if (!entry.varies.empty() && !call.has("--" + entry.varies)) {
            throw InputError(
                fmt::format("{} has a term for each of many walks; choose one with --{}",
                            entry.oeis, entry.varies));
        }
    }
    return rule;
}

}  // namespace knight
