// Formulas and claims. Results are dicts with the fields of the package's result classes.
#include "bridge.hpp"
#include "knightgraph/claim/check.hpp"
#include "knightgraph/claim/guess.hpp"
#include "knightgraph/claim/prove.hpp"
#include "knightgraph/dataset/table.hpp"
#include "knightgraph/picture/picture.hpp"
#include "knightgraph/quantity/quantity.hpp"

namespace knightgraph::python {
namespace {

using namespace pybind11::literals;
using Seconds = std::chrono::duration<double>;

/// The callable is borrowed, so that the library may copy the Function without the GIL.
Function borrowed_function(std::size_t arity, py::handle callable) {
    return {arity, [callable](std::span<const std::int64_t> arguments) {
                const py::gil_scoped_acquire acquire;
                const py::tuple values(arguments.size());
                for (std::size_t i = 0; i < arguments.size(); ++i) {
                    values[i] = arguments[i];
                }
                return to_value(callable(*values));
            }};
}

/// FormulaOptions, and the Python functions that they borrow.
class Formulas {
public:
    using Callables = std::map<std::string, std::pair<std::size_t, py::object>>;

    Formulas(Context context, std::vector<std::string> definitions, Callables callables)
        : options_{std::move(context), std::move(definitions), {}}, owned_(std::move(callables)) {
        for (const auto& [name, callable] : owned_) {
            options_.functions[name] = borrowed_function(callable.first, callable.second);
            options_.context.control.threads = 1;  // more would only queue for the GIL
        }
    }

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
    Callables owned_;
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
                    "used_tolerance"_a = result.used_tolerance);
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
    const auto columns = in.run([&](const FormulaOptions& options) {
        std::vector<std::vector<Value>> values(names.size());
        const auto keep = [&](std::span<const Value> row) {
            for (std::size_t i = 0; i < row.size(); ++i) {
                values[i].push_back(row[i]);
            }
        };
        table(formulas, ranges, keep, options);
        return values;
    });
    return py::make_tuple(names, columns);
}

py::list list_quantities() {
    py::list rows;
    for (const detail::Quantity& quantity : detail::registry()) {
        rows.append(py::make_tuple(quantity.signature(), quantity.oeis, quantity.help));
    }
    return rows;
}

}  // namespace

void bind_claims(py::module_& module) {
    using Text = const std::string&;
    module.def("quantities", list_quantities);
    py::class_<Formulas>(module, "Formulas")
        .def(py::init<Context, std::vector<std::string>, Formulas::Callables>())
        .def("table", columns_of_table)
        .def("evaluate",
             [](const Formulas& in, Text formula) {
                 return in.run([&](const auto& options) { return evaluate(formula, options); });
             })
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
        .def("guess",
             [](const Formulas& in, Text formula, Text over) {
                 return fields(in.run([&](const auto& options) {
                     return guess(formula, ranges_of(over), options);
                 }));
             })
        .def("draw_counterexamples", [](const Formulas& in, Text claim, Text over) {
            return in.run([&](const auto& options) {
                return draw_counterexamples(claim, ranges_of(over), options);
            });
        });
}

}  // namespace knightgraph::python
