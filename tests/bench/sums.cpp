// Indices that are defined in the formula language, from their text to their value; sums_peers.py
// has igraph and NumPy. `wiener-60` is there to show what a sum over pairs costs beyond its search.
#include <fmt/format.h>

#include <string>
#include <vector>

#include "knightgraph/claim/evaluate.hpp"
#include "protocol.hpp"

namespace {

using namespace knightgraph;

bench::Entry entry(const std::string& index) {
    const auto run = [index](const bench::Settings& settings) {
        const std::string formula = fmt::format("{0}({1},{1})", index, settings.quick ? 10 : 60);
        const FormulaOptions options{.context = {.control = {Method::search, settings.threads}}};
        Value value;
        const double seconds = bench::best_seconds([&] { value = evaluate(formula, options); });
        return bench::Result{seconds, value.to_string()};
    };
    return {index + "-60", "knightgraph", run};
}

}  // namespace

int main(int argc, char** argv) {
    return bench::serve(
        argc, argv,
        {entry("zagreb2"), entry("wiener"), entry("harary"), entry("gutman"), entry("szeged")});
}
