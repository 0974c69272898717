#include "knightgraph/board/square.hpp"

#include <fmt/format.h>

#include <ostream>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph {

Square parse_square(std::string_view text) {
    const std::string plain = detail::lower_case(detail::plain_signs(text));
    std::string_view body = detail::trim(plain);
    for (const std::string_view pair : {"()", "[]", "{}"}) {
        if (body.starts_with(pair[0]) && body.ends_with(pair[1])) {
            body = detail::trim(body.substr(1, body.size() - 2));
        }
    }
    if (body.size() > 1 && body[0] >= 'a' && body[0] <= 'z' && body[1] >= '1' && body[1] <= '9') {
        if (const auto rank = detail::parse_int64(body.substr(1))) {
            return {body[0] - 'a', *rank - 1};
        }
    }
    const auto comma = body.find_first_of(",;");
    const auto cut = comma == std::string_view::npos ? body.find(' ') : comma;
    if (cut != std::string_view::npos) {
        const auto x = detail::parse_int64(body.substr(0, cut));
        const auto y = detail::parse_int64(body.substr(cut + 1));
        if (x && y) {
            return {*x, *y};
        }
        if (detail::parse_integer(body.substr(0, cut)) &&
            detail::parse_integer(body.substr(cut + 1))) {
            throw InputError(
                fmt::format("the square {} is too far; keep each coordinate from -2^63 to 2^63-1",
                            detail::quote(text)));
        }
    }
    throw InputError(fmt::format("{} is not a square; write column,row from 0, such as 4,3, or e4",
                                 detail::quote(text)));
}

std::string to_string(Square square) { return fmt::format("{},{}", square.x, square.y); }

std::ostream& operator<<(std::ostream& out, Square square) { return out << to_string(square); }

}  // namespace knightgraph
