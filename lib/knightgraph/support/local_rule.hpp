// A condition that the label of each square must obey, given the labels one move away.
#pragma once

#include <functional>
#include <span>
#include <string>

namespace knightgraph {

struct LocalRule {
    /// near[c] counts the neighbours labelled c. May be called from several threads at once.
    std::function<bool(int own, std::span<const int> near)> holds;
    /// Rules with the same key are the same rule, so that results can be cached under it.
    std::string key{};
};

}  // namespace knightgraph
