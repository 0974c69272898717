#include "knightgraph/board/sides.hpp"

#include <fmt/format.h>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {

std::vector<std::int64_t> parse_sides(std::string_view text) {
    std::string plain = lower_case(plain_signs(text));
    for (const std::string_view times : {"×", "✕", "⨯", "*", "\\times", "by"}) {
        for (auto at = plain.find(times); at != std::string::npos; at = plain.find(times, at)) {
            plain.replace(at, times.size(), "x");
        }
    }
    const auto parts = split(plain, 'x');
    std::vector<std::int64_t> sides;
    for (const std::string_view part : parts) {
        const auto side = parse_integer(part);
        if (!side || parts.size() > 3) {
            throw InputError(
                fmt::format("{} is not a board; write rows x columns, such as 8x8", quote(text)));
        }
        if (*side < 1) {
            throw InputError(
                fmt::format("the board {} has no squares; make each side at least 1", quote(text)));
        }
        if (*side > INT64_MAX) {
            throw LimitError(
                fmt::format("the board {} is too large; keep it to 2^62 squares", quote(text)));
        }
        sides.push_back(side->convert_to<std::int64_t>());
    }
    if (sides.size() == 1) {
        sides.push_back(sides[0]);
    }
    return sides;
}

}  // namespace knightgraph::detail
