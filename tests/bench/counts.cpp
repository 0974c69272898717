// Counts by the frontier engine, on the threads that are asked for and on two.
#include "knightgraph/claim/evaluate.hpp"
#include "protocol.hpp"

namespace {

using namespace knightgraph;

struct Work {
    const char* name;
    const char* formula;
    const char* quick_formula;
};

bench::Entry entry(const Work& work, const char* implementation, unsigned threads) {
    return {work.name, implementation, [work, threads](const bench::Settings& settings) {
                FormulaOptions options;
                options.context.control.threads = threads == 0 ? settings.threads : threads;
                Value value;
                const double seconds = bench::best_seconds([&] {
                    value = evaluate(settings.quick ? work.quick_formula : work.formula, options);
                });
                return bench::Result{seconds, value.to_string()};
            }};
}

}  // namespace

int main(int argc, char** argv) {
    std::vector<bench::Entry> entries;
    for (const Work& work : {
             Work{"closed-tours-6x8", "closed_tours(6,8)", "closed_tours(5,6)"},
             Work{"closed-tours-7x8", "closed_tours(7,8)", "closed_tours(5,6)"},
             Work{"matchings-10x10", "matchings(10,10)", "matchings(4,4)"},
             Work{"dominating-sets-8x8", "dominating_sets(8,8)", "dominating_sets(4,4)"},
             Work{"dominating-rule-8x8", "labellings(8,8,2, own = 1 or near(1) >= 1)",
                  "labellings(4,4,2, own = 1 or near(1) >= 1)"},
             Work{"long-closed-tours-8x8", "closed_tours(8,8)", "closed_tours(5,6)"},
             Work{"long-hamiltonian-paths-7x7", "hamiltonian_paths(7,7)", "hamiltonian_paths(5,5)"},
         }) {
        entries.push_back(entry(work, "knightgraph", 0));
    }
    entries.push_back(
        entry({"closed-tours-7x8", "closed_tours(7,8)", "closed_tours(5,6)"}, "two-threads", 2));
    return bench::serve(argc, argv, entries);
}
