#include "knightgraph/io/detail/unicode.hpp"

#include <boost/locale/utf.hpp>
#include <iterator>

namespace knightgraph::detail {

namespace utf = boost::locale::utf;

char32_t take_code_point(std::string_view& text) {
    const char* next = text.data();
    const auto code = utf::utf_traits<char>::decode(next, next + text.size());
    if (code == utf::illegal || code == utf::incomplete) {
        text.remove_prefix(1);
        return invalid_code_point;
    }
    text.remove_prefix(static_cast<std::size_t>(next - text.data()));
    return code;
}

void append_code_point(std::string& text, char32_t code) {
    utf::utf_traits<char>::encode(utf::is_valid_codepoint(code) ? code : 0xFFFD,
                                  std::back_inserter(text));
}

}  // namespace knightgraph::detail
