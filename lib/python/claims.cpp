// Formulas and claims. Results are dicts with the fields of the package's result classes.
#include "bridge.hpp"
#include "knightgraph/claim/check.hpp"
#include "knightgraph/claim/checker.hpp"
#include "knightgraph/claim/guess.hpp"
#include "knightgraph/claim/prove.hpp"
#include "knightgraph/claim/user_program.hpp"
#include "knightgraph/dataset/table.hpp"
#include "knightgraph/formula/indices.hpp"
#include "knightgraph/picture/picture.hpp"
#include "knightgraph/quantity/quantity.hpp"

namespace knightgraph::python {
namespace {

using namespace pybind11::literals;
using Seconds = std::chrono::duration<double>;

/// Callables are borrowed, so that the library may copy what calls them without the GIL.
template <typename... First>
Value call_python(py::handle callable, std::span<const std::int64_t> integers,
                  const First&... first) {
    const py::gil_scoped_acquire acquire;
    const py::tuple rest(integers.size());
    for (std::size_t i = 0; i < integers.size(); ++i) {
        rest[i] = integers[i];
    }
    return to_value(callable(std::move(first)..., *rest));
}

/// Name, parameters, result, help, definition, and cost or None.
using OwnQuantity = std::tuple<std::string, std::vector<std::string>, ResultKind, std::string,
                               py::object, py::object>;

Registry::Entry borrowed_entry(const OwnQuantity& own) {
    const auto asking = [](py::handle callable) {
        return [callable](const Registry::Case& asked) {
            return call_python(callable, asked.arguments, asked.board, asked.piece.name());
        };
    };
    Registry::Entry entry{std::get<0>(own), std::get<1>(own), std::get<2>(own), std::get<3>(own),
                          asking(std::get<4>(own))};
    if (!std::get<5>(own).is_none()) {
        entry.cost = [seconds = asking(std::get<5>(own))](const Registry::Case& asked) {
            constexpr double steps_per_second = 1e9;
            return Cost{seconds(asked).to_double() * steps_per_second};
        };
    }
    return entry;
}

/// FormulaOptions, and the Python functions that they borrow.
class Formulas {
public:
    using Callables = std::map<std::string, std::pair<std::size_t, py::object>>;
    using Settings = decltype(FormulaOptions::settings);

    Formulas(Context context, std::vector<std::string> definitions, Settings settings,
             Callables functions, std::vector<OwnQuantity> quantities)
        : options_{std::move(context), std::move(definitions), {}, std::move(settings)},
          functions_(std::move(functions)),
          quantities_(std::move(quantities)) {
        for (const auto& [name, function] : functions_) {
            const py::handle callable = function.second;
            options_.functions[name] = {function.first, [callable](auto arguments) {
                                            return call_python(callable, arguments);
                                        }};
        }
        for (const OwnQuantity& own : quantities_) {
            options_.context.registry.add(borrowed_entry(own));
        }
        if (!functions_.empty() || !quantities_.empty()) {
            options_.context.control.threads = 1;  // more would only queue for the GIL
        }
    }

    const Context& context() const { return options_.context; }

    template <typename Work>
    auto run(const Work& work) const {
        return released(options_.context.control, [&](const Control& control) {
            FormulaOptions options = options_;
            options.context.control = control;
            return work(options);
        });
    }

private:
    FormulaOptions options_;
    Callables functions_;
    std::vector<OwnQuantity> quantities_;
};

std::vector<Range> ranges_of(const std::string& text) {
    return text.empty() ? std::vector<Range>{} : parse_ranges(text);
}

py::dict named(const std::vector<std::int64_t>& point, const std::vector<Range>& ranges) {
    py::dict values;
    for (std::size_t i = 0; i < point.size(); ++i) {
        values[py::str(ranges.at(i).variable)] = point[i];
    }
    return values;
}

py::dict fields(const CheckResult& result) {
    py::list counterexamples;
    for (const Counterexample& one : result.counterexamples) {
        counterexamples.append(
            py::make_tuple(named(one.point, result.ranges), one.left, one.right));
    }
    return py::dict("claim"_a = result.claim, "verdict"_a = to_string(result.verdict),
                    "range"_a = to_string(result.ranges), "cases"_a = result.cases,
                    "failures"_a = result.failures, "undefined"_a = result.undefined,
                    "counterexamples"_a = counterexamples, "holds_from"_a = result.holds_from,
                    "used_tolerance"_a = result.used_tolerance, "undecided"_a = result.undecided);
}

py::dict fields(const ProofResult& result) {
    py::dict point;
    for (std::size_t i = 0; i < result.counterexample.size(); ++i) {
        point[py::str(result.variables.at(i))] = Value(result.counterexample[i]);
    }
    return py::dict("claim"_a = result.claim, "verdict"_a = to_string(result.verdict),
                    "method"_a = result.method, "reason"_a = result.reason,
                    "counterexample"_a = py::make_tuple(point, result.left, result.right),
                    "failure_set"_a = result.failure_set);
}

py::dict fields(const GuessResult& result) {
    py::list exceptions;
    for (const GuessException& one : result.exceptions) {
        exceptions.append(py::make_tuple(named(one.point, result.ranges), one.value));
    }
    return py::dict("form"_a = to_string(result.form), "claim"_a = result.claim,
                    "range"_a = to_string(result.ranges), "confirmed"_a = result.confirmed,
                    "proved"_a = result.proved, "reason"_a = result.reason,
                    "exceptions"_a = exceptions, "recurrence"_a = result.recurrence,
                    "generating_function"_a = result.generating_function, "oeis"_a = result.oeis,
                    "latex"_a = result.latex);
}

py::tuple columns_of_table(const Formulas& in, const std::vector<std::string>& formulas,
                           const std::string& over) {
    const auto ranges = ranges_of(over);
    const auto names = table_columns(formulas, ranges);
    std::uint64_t unsure = 0;
    const auto columns = in.run([&](const FormulaOptions& options) {
        std::vector<std::vector<Value>> values(names.size());
        const auto keep = [&](std::span<const Value> row) {
            for (std::size_t i = 0; i < row.size(); ++i) {
                values[i].push_back(row[i]);
            }
        };
        table(formulas, ranges, keep, options, unsure);
        return values;
    });
    if (unsure > 0) {
        warn("the tolerance decided " + std::to_string(unsure) + " of the table's values");
    }
    return py::make_tuple(names, columns);
}

py::list list_quantities(const Formulas& in) {
    py::list rows;
    for (const detail::Quantity* quantity : detail::quantities_in(in.context())) {
        rows.append(py::make_tuple(quantity->signature(), quantity->oeis, quantity->help));
    }
    for (const detail::Index& index : detail::indices()) {
        rows.append(py::make_tuple(index.name + "(m,n)", "", index.meaning));
    }
    return rows;
}

Value evaluated(const Formulas& in, const std::string& formula) {
    bool rests_on_tolerance = false;
    Value value = in.run([&](const FormulaOptions& options) {
        return evaluate(formula, options, rests_on_tolerance);
    });
    if (rests_on_tolerance) {
        warn("the value of " + formula + " rests on the tolerance");
    }
    return value;
}

py::dict compared_with_program(const Formulas& in, const std::string& text, const std::string& over,
                               std::size_t keep, const std::vector<std::string>& words,
                               const std::vector<std::string>& variables, double timeout) {
    const auto found = in.run([&](const FormulaOptions& options) {
        const detail::Environment environment(options, ranges_of(over));
        const detail::Claim formula = detail::parse_qualified(text, environment.scope);
        const auto ranges = detail::complete_ranges(formula, ranges_of(over), environment,
                                                    detail::default_program_steps);
        return detail::compare(formula, ranges, {words, variables, Seconds(timeout)}, environment,
                               {.keep = keep});
    });
    if (!found.remark.empty()) {
        warn(found.remark);
    }
    return fields(found.result);
}

}  // namespace

void bind_claims(py::module_& module) {
    using Text = const std::string&;
    module.def("command_words", detail::command_words);
    py::enum_<ResultKind>(module, "ResultKind")
        .value("integer", ResultKind::integer)
        .value("rational", ResultKind::rational)
        .value("real", ResultKind::real);
    py::enum_<ProofFormat>(module, "ProofFormat")
        .value("markdown", ProofFormat::markdown)
        .value("latex", ProofFormat::latex)
        .value("html", ProofFormat::html);
    py::class_<Formulas>(module, "Formulas")
        .def(py::init<Context, std::vector<std::string>, Formulas::Settings, Formulas::Callables,
                      std::vector<OwnQuantity>>())
        .def("quantities", list_quantities)
        .def("table", columns_of_table)
        .def("evaluate", evaluated)
        .def("check_program", compared_with_program)
        .def("check",
             [](const Formulas& in, Text claim, Text over, std::size_t keep) {
                 return fields(in.run([&](const auto& options) {
                     return check(claim, ranges_of(over), options, {.keep = keep});
                 }));
             })
        .def("prove",
             [](const Formulas& in, Text claim, double timeout) {
                 return fields(in.run(
                     [&](const auto& options) { return prove(claim, options, Seconds(timeout)); }));
             })
        .def("explain",
             [](const Formulas& in, Text claim, ProofFormat format, double timeout) {
                 return in.run([&](const auto& options) {
                     return explain(claim, options, format, Seconds(timeout));
                 });
             })
        .def("guess",
             [](const Formulas& in, Text formula, Text over) {
                 return fields(in.run([&](const auto& options) {
                     return guess(formula, ranges_of(over), options);
                 }));
             })
        .def("draw_optimum",
             [](const Formulas& in, Text formula) {
                 return in.run([&](const auto& options) { return draw_optimum(formula, options); });
             })
        .def("draw_counterexamples", [](const Formulas& in, Text claim, Text over) {
            return in.run([&](const auto& options) {
                return draw_counterexamples(claim, ranges_of(over), options);
            });
        });
}

}  // namespace knightgraph::python
