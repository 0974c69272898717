#include <memory>
#include <ostream>
#include <utility>

#include "cluster/counts.hpp"
#include "formula_options.hpp"

namespace knight {
namespace {

Exit run_eval(const Invocation& call) {
    const std::string text = call.required("formula", "knight eval 'wiener(8,8)'");
    call.choice("--format", {"csv", "text", "latex"});  // a bare value is the same in each
    detail::Environment environment = read_formula_input(call).environment;
    require_board_used(detail::parse_qualified(text, environment.scope), environment);
    bool rests_on_tolerance = false;
    Value value;
    environment.context.control.checkpoint = call.text("--checkpoint").value_or("");
    const auto work = [&](std::shared_ptr<detail::Ranks> ranks) {
        environment.context.control.ranks = std::move(ranks);
        value = detail::evaluate_text(text, environment, &rests_on_tolerance);
    };
    if (call.has("--no-mpi")) {
        work(nullptr);
    } else if (!share_counts(call.words(), work)) {
        return Exit::done;
    }
    call.write([&](std::ostream& out) { out << value << '\n'; });
    if (rests_on_tolerance) {
        say("this value rests on the tolerance: reals within their errors were taken as equal");
    }
    return Exit::done;
}

Command eval_command() {
    return {
        "eval",
        "The value of a formula, exact wherever it can be",
        {"knight eval 'edges(8,8)'", "knight eval 'edges()' --board 4x4 --wrap torus",
         "knight eval 'sum(T(k), k=1..10)' --let 'T(k) = k(k+1)/2'"},
        options::with_formula_options(
            {{"formula", "FORMULA", "such as 'wiener(8,8)'; 'knight quantities' lists the names"},
             {"--checkpoint", "DIR", "where a long count saves its states, and resumes from them"},
             {"--no-mpi", "", "run alone, even under mpirun or srun"},
             options::format(),
             options::out()}),
        run_eval};
}

const Registration eval_registration(eval_command);

}  // namespace
}  // namespace knight
