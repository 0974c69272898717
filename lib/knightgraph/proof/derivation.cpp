#include "knightgraph/proof/derivation.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <mutex>
#include <set>

namespace knightgraph::detail::proof {
namespace {

constexpr std::size_t max_kept = 512;

struct Store {
    std::mutex mutex;
    std::map<std::string, SharedDerivation> steps;
};

Store& store() {
    static Store instance;
    return instance;
}

SharedDerivation recall(const std::string& statement) {
    const std::lock_guard lock(store().mutex);
    const auto found = store().steps.find(statement);
    return found == store().steps.end() ? nullptr : found->second;
}

}  // namespace

std::string piece_text(const Piece& piece) {
    return piece.is_knight() ? "the knight" : "the piece " + piece.name();
}

std::string method_of(const std::vector<SharedDerivation>& steps) {
    // Results are published with these in this order. Any other method follows them.
    constexpr std::array<std::string_view, 9> order{
        "pattern count",   "Presburger model", "cone table", "summation", "generating function",
        "transfer matrix", "strip table",      "recurrence", "graph"};
    std::set<std::pair<std::ptrdiff_t, std::string>> ranked;
    for (const SharedDerivation& step : steps) {
        ranked.emplace(std::ranges::find(order, step->method) - order.begin(), step->method);
    }
    std::string text;
    for (const auto& each : ranked) {
        text += (text.empty() ? "" : " + ") + each.second;
    }
    return text.empty() ? "algebra" : text;
}

bool is_derived(const std::string& statement) { return recall(statement) != nullptr; }

SharedDerivation memoised(const std::string& method, const std::string& statement,
                          const std::function<void(Derivation&)>& derive) {
    if (SharedDerivation kept = recall(statement)) {
        return kept;
    }
    const auto step = std::make_shared<Derivation>(Derivation{method, statement});
    derive(*step);
    const std::lock_guard lock(store().mutex);
    if (store().steps.size() == max_kept) {
        store().steps.clear();
    }
    return store().steps.emplace(statement, step).first->second;
}

SharedDerivation noted(const std::string& method, const std::string& statement,
                       std::vector<std::string> lemma, std::vector<std::string> argument) {
    return memoised(method, statement, [&](Derivation& step) {
        step.lemma = std::move(lemma);
        step.argument = std::move(argument);
    });
}

}  // namespace knightgraph::detail::proof
