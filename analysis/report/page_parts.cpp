#include "report/page_parts.hpp"

#include <fmt/format.h>
#include <openssl/evp.h>

#include "knightgraph/io/table_writer.hpp"

namespace knight::page {
namespace {

using detail::escape_markup;

// Enough for half of a wide screen, or a whole phone, at twice their density.
constexpr int image_pixels = 1100;

std::string data_address(const Picture& picture, PictureFormat format, bool dark) {
    const bool is_png = format == PictureFormat::png;
    const std::string bytes =
        picture.bytes(format, {is_png ? std::optional(image_pixels) : std::nullopt, dark});
    std::string encoded((bytes.size() + 2) / 3 * 4, '\0');
    EVP_EncodeBlock(reinterpret_cast<unsigned char*>(encoded.data()),
                    reinterpret_cast<const unsigned char*>(bytes.data()),
                    static_cast<int>(bytes.size()));
    return fmt::format("data:image/{};base64,{}", is_png ? "png" : "svg+xml", encoded);
}

}  // namespace

std::string element(std::string_view name, std::string_view html, std::string_view kind) {
    return fmt::format("<{0}{1}>{2}</{0}>", name,
                       kind.empty() ? "" : fmt::format(" class=\"{}\"", escape_markup(kind)), html);
}

std::string text_element(std::string_view name, std::string_view text, std::string_view kind) {
    return element(name, escape_markup(text), kind);
}

std::string link(std::string_view address, std::string_view text) {
    return fmt::format("<a href=\"{}\">{}</a>", escape_markup(address), escape_markup(text));
}

std::string oeis_link(std::string_view number) {
    return link(fmt::format("https://oeis.org/{}", number), number);
}

std::string command(std::string_view line) { return text_element("code", line, "command") + "\n"; }

std::string figure(const Picture& picture, std::string_view caption, std::string_view arguments,
                   PictureFormat format) {
    const std::string line =
        format == PictureFormat::png
            ? fmt::format("knight draw {} --width {} --out k.png", arguments, image_pixels)
            : fmt::format("knight draw {} --out k.svg", arguments);
    return fmt::format(
        "<figure><picture><source media=\"screen and (prefers-color-scheme: dark)\" srcset=\"{}\">"
        "<img alt=\"{}\" src=\"{}\"></picture>\n<figcaption>{}{}</figcaption></figure>\n",
        data_address(picture, format, true), escape_markup(picture.description()),
        data_address(picture, format, false), text_element("p", caption), command(line));
}

std::string table(const std::vector<std::string>& header,
                  const std::vector<std::vector<std::string>>& rows) {
    const auto line = [](const std::vector<std::string>& cells, std::string_view name) {
        std::string html;
        for (const std::string& cell : cells) {
            html += text_element(name, cell);
        }
        return element("tr", html) + "\n";
    };
    std::string body;
    for (const auto& row : rows) {
        body += line(row, "td");
    }
    return element("div",
                   element("table", element("thead", line(header, "th")) + element("tbody", body)),
                   "card scrolls");
}

std::string section(std::string_view title, const Section& parts) {
    std::string files;
    for (const std::string& file : parts.files) {
        files += link(file, std::filesystem::path(file).filename().string()) + " ";
    }
    std::string sources = element("p", "Data: " + files);
    for (const std::string& line : parts.commands) {
        sources += command(line);
    }
    return fmt::format("<section id=\"{}\">\n{}\n{}\n{}\n{}</section>\n", escape_markup(parts.id),
                       text_element("h2", title), element("p", parts.introduction_html, "lead"),
                       parts.body_html, element("div", sources, "sources"));
}

std::string board_text(const Board& board) {
    return fmt::format("{}×{}", board.rows(), board.columns());
}

}  // namespace knight::page
