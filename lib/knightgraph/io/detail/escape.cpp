// Users' text stays text in LaTeX and in markup.
#include <map>

#include "knightgraph/io/detail/unicode.hpp"
#include "knightgraph/io/table_writer.hpp"

namespace knightgraph::detail {
namespace {

/// Control characters become spaces, since neither format can hold them.
std::string escape(std::string_view text, const std::map<char32_t, std::string_view>& escapes) {
    std::string escaped;
    while (!text.empty()) {
        const char32_t code = take_code_point(text);
        if (const auto found = escapes.find(code); found != escapes.end()) {
            escaped += found->second;
        } else {
            append_code_point(escaped, code < 0x20 || code == 0x7F ? U' ' : code);
        }
    }
    return escaped;
}

}  // namespace

std::string escape_latex(std::string_view text) {
    // `[` and `*` are braced because `\\` would take them as its own at the start of a row.
    static const std::map<char32_t, std::string_view> escapes{{'\\', "\\textbackslash{}"},
                                                              {'^', "\\textasciicircum{}"},
                                                              {'~', "\\textasciitilde{}"},
                                                              {'<', "\\textless{}"},
                                                              {'>', "\\textgreater{}"},
                                                              {'|', "\\textbar{}"},
                                                              {'{', "\\{"},
                                                              {'}', "\\}"},
                                                              {'$', "\\$"},
                                                              {'&', "\\&"},
                                                              {'#', "\\#"},
                                                              {'_', "\\_"},
                                                              {'%', "\\%"},
                                                              {'[', "{[}"},
                                                              {'*', "{*}"}};
    return escape(text, escapes);
}

std::string escape_markup(std::string_view text) {
    static const std::map<char32_t, std::string_view> escapes{{'&', "&amp;"},  {'<', "&lt;"},
                                                              {'>', "&gt;"},   {'"', "&quot;"},
                                                              {'\'', "&#39;"}, {'\n', "\n"}};
    return escape(text, escapes);
}

}  // namespace knightgraph::detail
