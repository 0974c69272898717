// What the bindings share: conversions of exact numbers and squares, and interruptible calls.
#pragma once

#include <pybind11/eigen.h>
#include <pybind11/pybind11.h>
#include <pybind11/stl.h>
#include <pybind11/stl/filesystem.h>

#include <functional>
#include <optional>
#include <string>
#include <utility>

#include "knightgraph/board/square.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/value.hpp"

namespace knightgraph::python {

namespace py = pybind11;

/// None, int, fractions.Fraction or float.
py::object to_python(const Value& value);
/// The same four, and anything that acts as an integer or a fraction, such as NumPy's and SymPy's.
Value to_value(py::handle number);

/// Gives a RuntimeWarning.
void warn(const std::string& message);

/// Runs `work` on another thread, without the GIL. This thread waits for Python's signals, so that
/// Ctrl-C stops the work through its Control and raises KeyboardInterrupt.
void run_released(Control control, const std::function<void(const Control&)>& work);

template <typename Work>
auto released(const Control& control, const Work& work) {
    std::optional<decltype(work(control))> result;
    run_released(control, [&](const Control& stoppable) { result.emplace(work(stoppable)); });
    return std::move(*result);
}

void bind_graphs(py::module_& module);
void bind_claims(py::module_& module);
void bind_routes(py::module_& module);
void bind_pictures(py::module_& module);

}  // namespace knightgraph::python

template <>
struct pybind11::detail::type_caster<knightgraph::Value> {
    PYBIND11_TYPE_CASTER(knightgraph::Value, const_name("Value"));

    static handle cast(const knightgraph::Value& number, return_value_policy, handle) {
        return knightgraph::python::to_python(number).release();
    }
};

template <>
struct pybind11::detail::type_caster<knightgraph::Square> {
    PYBIND11_TYPE_CASTER(knightgraph::Square, const_name("Square"));

    bool load(handle source, bool convert) {
        if (isinstance<str>(source)) {
            value = knightgraph::parse_square(source.cast<std::string>());
            return true;
        }
        using Pair = std::pair<std::int64_t, std::int64_t>;
        make_caster<Pair> pair;
        if (!pair.load(source, convert)) {
            return false;
        }
        std::tie(value.x, value.y) = cast_op<Pair>(pair);
        return true;
    }

    static handle cast(knightgraph::Square square, return_value_policy, handle) {
        return pybind11::make_tuple(square.x, square.y).release();
    }
};
