// The stored graph that a command line names: that of a board, or that of a box.
#pragma once

#include "command.hpp"
#include "knightgraph/graph/box.hpp"
#include "knightgraph/graph/graph.hpp"

namespace knight {

/// Whether --board has three sides, as in `4x4x4`.
bool names_box(const Invocation& call);

/// That box. Throws InputError if --wrap or --board-file is given too.
Box named_box(const Invocation& call);

/// The graph of --piece on the box, or else on call.board().
Graph stored_graph(const Invocation& call);

}  // namespace knight
