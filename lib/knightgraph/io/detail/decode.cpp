// Bytes to text, by iconv.
#include <iconv.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <cstdint>
#include <memory>

#include "knightgraph/io/text.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

using namespace std::string_view_literals;

/// The encodings that the bytes may be in, in the order to try. iconv reads a byte-order mark.
std::vector<const char*> encodings_of(std::string_view bytes) {
    if (bytes.starts_with("\xFF\xFE") || bytes.starts_with("\xFE\xFF") ||
        bytes.starts_with("\0\0\xFE\xFF"sv)) {
        return {bytes[0] == '\0' || bytes.substr(2, 2) == "\0\0"sv ? "UTF-32" : "UTF-16"};
    }
    if (4 * std::ranges::count(bytes, '\0') > std::ssize(bytes)) {
        return {bytes.find('\0') % 2 == 1 ? "UTF-16LE" : "UTF-16BE"};
    }
    return {"UTF-8", "WINDOWS-1252", "ISO-8859-1"};
}

std::string to_utf8(std::string_view bytes) {
    for (const char* encoding : encodings_of(bytes)) {
        iconv_t converter = ::iconv_open("UTF-8", encoding);
        if (reinterpret_cast<std::intptr_t>(converter) == -1) {
            continue;
        }
        const std::unique_ptr<void, int (*)(iconv_t)> closer(converter, ::iconv_close);
        std::string text;
        text.reserve(bytes.size());
        std::array<char, 1 << 14> block{};
        char* in = const_cast<char*>(bytes.data());
        std::size_t left = bytes.size();
        for (bool goes_on = left > 0; goes_on;) {
            char* out = block.data();
            std::size_t room = block.size();
            goes_on = ::iconv(converter, &in, &left, &out, &room) == SIZE_MAX && errno == E2BIG;
            text.append(block.data(), out);
        }
        if (left == 0) {
            return text;
        }
    }
    throw InputError("this is damaged text or binary data; save it as CSV or plain text in UTF-8");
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
