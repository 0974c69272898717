#pragma once

#include "knightgraph/board/square_classes.hpp"
