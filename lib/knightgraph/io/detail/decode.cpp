// The encoding of a file is that of its byte-order mark. Without one, zero bytes in alternate
// places mean UTF-16, and bytes that are not valid UTF-8 mean Windows-1252.
#include <algorithm>

#include "knightgraph/io/detail/unicode.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

using namespace std::string_view_literals;

std::string from_wide(std::string_view bytes, std::size_t width, bool big_endian) {
    if (bytes.size() % width != 0) {
        throw InputError("the text ends in the middle of a character; save it again as UTF-8");
    }
    const auto unit = [&](std::size_t at) {
        char32_t code = 0;
        for (std::size_t i = 0; i < width; ++i) {
            code = code << 8U |
                   static_cast<unsigned char>(bytes[at + (big_endian ? i : width - 1 - i)]);
        }
        return code;
    };
    std::string text;
    for (std::size_t at = 0; at < bytes.size(); at += width) {
        char32_t code = unit(at);
        if (code >> 10U == 0x36 && at + width < bytes.size() && unit(at + width) >> 10U == 0x37) {
            at += width;
            code = 0x10000 + ((code & 0x3FFU) << 10U) + (unit(at) & 0x3FFU);
        }
        append_code_point(text, code);
    }
    return text;
}

std::string from_windows_1252(std::string_view bytes) {
    constexpr auto from_0x80 = U"€\uFFFD‚ƒ„…†‡ˆ‰Š‹Œ\uFFFDŽ\uFFFD\uFFFD‘’“”•–—˜™š›œ\uFFFDžŸ"sv;
    std::string text;
    for (const char byte : bytes) {
        const char32_t code = static_cast<unsigned char>(byte);
        append_code_point(text, code >= 0x80 && code < 0xA0 ? from_0x80[code - 0x80] : code);
    }
    return text;
}

bool is_utf8(std::string_view bytes) {
    while (!bytes.empty()) {
        if (take_code_point(bytes) == invalid_code_point) {
            return false;
        }
    }
    return true;
}

bool mostly_zero(std::string_view bytes, std::size_t parity) {
    std::size_t zeros = 0;
    for (std::size_t at = parity; at < bytes.size(); at += 2) {
        zeros += bytes[at] == '\0' ? 1 : 0;
    }
    return bytes.size() % 2 == 0 && zeros * 4 > bytes.size();
}

std::string to_utf8(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE\0\0"sv) || bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return from_wide(bytes, 4, bytes[0] == '\0');
    }
    if (bytes.starts_with("\xFF\xFE") || mostly_zero(bytes, 1)) {
        return from_wide(bytes, 2, false);
    }
    if (bytes.starts_with("\xFE\xFF") || mostly_zero(bytes, 0)) {
        return from_wide(bytes, 2, true);
    }
    return is_utf8(bytes) ? std::string(bytes) : from_windows_1252(bytes);
}

}  // namespace

std::string decode_text(std::string_view bytes) {
    const std::string decoded = to_utf8(bytes);
    std::string_view rest = decoded;
    while (rest.starts_with("\uFEFF")) {
        rest.remove_prefix(3);
    }
    if (rest.ends_with('\x1A')) {  // the end-of-file mark of DOS
        rest.remove_suffix(1);
    }
    if (rest.find('\0') != std::string_view::npos) {
        throw InputError("this is binary data, not text; save it as CSV or plain text");
    }
    std::string text;
    text.reserve(rest.size());
    for (std::size_t at = 0; at < rest.size(); ++at) {
        if (rest[at] != '\r') {
            text += rest[at];
        } else if (!rest.substr(at + 1).starts_with('\n') &&
                   !rest.substr(at + 1).starts_with("\r\n")) {
            text += '\n';
        }
    }
    return text;
}

}  // namespace knightgraph::detail
