// The pieces of HTML that the page's sections are made of.
//
// Text is escaped where it enters a piece. Only parameters named `html` are taken as they are.
#pragma once

#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/picture/picture.hpp"

namespace knight::page {

using namespace knightgraph;

/// `<name class="kind">html</name>`.
std::string element(std::string_view name, std::string_view html, std::string_view kind = {});
std::string text_element(std::string_view name, std::string_view text, std::string_view kind = {});
std::string link(std::string_view address, std::string_view text);
std::string oeis_link(std::string_view number);

/// A command line, ready to copy.
std::string command(std::string_view line);

/// A picture in both themes, with a caption and the arguments of `knight draw` that make it.
std::string figure(const Picture& picture, std::string_view caption, std::string_view arguments,
                   PictureFormat format = PictureFormat::svg);

/// A table of text under a header, in a box that scrolls sideways if it must.
std::string table(const std::vector<std::string>& header,
                  const std::vector<std::vector<std::string>>& rows);

struct Section {
    std::string id;
    std::string introduction_html;
    std::string body_html;
    std::vector<std::string> files;
    std::vector<std::string> commands;
};
std::string section(std::string_view title, const Section& parts);

/// `8×8`.
std::string board_text(const Board& board);

}  // namespace knight::page
