#include "picture_options.hpp"

namespace knight {

std::vector<Option> options::with_style_options(std::vector<Option> own) {
    own.insert(own.end(), {{"--width", "W", "of the picture, in points, or for PNG in pixels"},
                           {"--dark", "", "draw light on dark"},
                           {"--title", "TEXT", "in place of the picture's own; '' for none"}});
    return own;
}

PictureStyle picture_style(const Invocation& call) {
    PictureStyle style{{}, call.has("--dark"), call.text("--title")};
    if (const auto width =
            call.integer("--width", PictureStyle::min_width, PictureStyle::max_width)) {
        style.width = static_cast<int>(*width);
    }
    return style;
}

}  // namespace knight
