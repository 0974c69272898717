// The options of every command that writes a picture.
#pragma once

#include <vector>

#include "command.hpp"
#include "knightgraph/picture/picture.hpp"

namespace knight {

namespace options {
/// `own`, then --width, --dark and --title.
std::vector<Option> with_style_options(std::vector<Option> own);
}  // namespace options

PictureStyle picture_style(const Invocation& call);

}  // namespace knight
