#include "knightgraph/support/limits.hpp"

#include <fmt/format.h>
#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <filesystem>
#include <fstream>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

double lower_to_file(double bytes, const std::filesystem::path& path) {
    double limit = 0;
    return std::ifstream(path) >> limit && limit > 0 ? std::min(bytes, limit) : bytes;
}

/// A batch system limits a group above the process's own, so every ancestor counts.
double lower_to_control_group(double bytes) {
    const std::filesystem::path root = "/sys/fs/cgroup";
    std::ifstream groups("/proc/self/cgroup");
    for (std::string line; std::getline(groups, line);) {
        const bool unified = line.starts_with("0::");
        if (!unified && line.find(":memory:") == std::string::npos) {
            continue;
        }
        auto folder = unified ? root : root / "memory";
        const char* file = unified ? "memory.max" : "memory.limit_in_bytes";
        bytes = lower_to_file(bytes, folder / file);
        for (const auto& part :
             std::filesystem::path(line.substr(line.rfind(':') + 1)).relative_path()) {
            folder /= part;
            bytes = lower_to_file(bytes, folder / file);
        }
    }
    return bytes;
}

double usable_memory() {
    double bytes =
        static_cast<double>(sysconf(_SC_PHYS_PAGES)) * static_cast<double>(sysconf(_SC_PAGESIZE));
    rlimit limit{};
    if (getrlimit(RLIMIT_AS, &limit) == 0 && limit.rlim_cur != RLIM_INFINITY) {
        bytes = std::min(bytes, static_cast<double>(limit.rlim_cur));
    }
    return lower_to_control_group(bytes);
}

}  // namespace

double memory_budget() {
    static const double budget = 0.75 * usable_memory();
    return budget;
}

void require_memory(double bytes, std::string_view work) {
    if (!(bytes <= memory_budget())) {
        throw LimitError(
            fmt::format("{} is too large: it needs {} of memory and the limit here is {}; choose a "
                        "smaller case",
                        work, bytes < 1e30 ? "about " + format_bytes(bytes) : "over 1e30 bytes",
                        format_bytes(memory_budget())));
    }
}

void require_time(double steps, std::string_view work) {
    if (!(steps <= max_steps)) {
        throw LimitError(fmt::format(
            "{} is too large: it needs {} steps and the limit is {:.0e} (about a day); choose a "
            "smaller case",
            work, steps < 1e99 ? fmt::format("about {:.1e}", steps) : "over 1e99", max_steps));
    }
}

std::string format_bytes(double bytes) {
    constexpr std::array units{"bytes", "kB", "MB", "GB", "TB", "PB", "EB"};
    std::size_t unit = 0;
    for (; bytes >= 999.5 && unit + 1 < units.size(); ++unit) {
        bytes /= 1000;
    }
    return fmt::format("{:.3g} {}", bytes, units.at(unit));
}

}  // namespace knightgraph::detail
