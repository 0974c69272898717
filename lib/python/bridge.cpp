#include "bridge.hpp"

#include <chrono>
#include <future>

#include "knightgraph/support/error.hpp"

namespace knightgraph::python {
namespace {

// Through hexadecimal: Python limits the length of decimal text.
py::object to_int(const Integer& integer) {
    const std::string digits = abs(integer).str(0, std::ios::hex);
    return py::module_::import("builtins").attr("int")((integer < 0 ? "-" : "") + digits, 16);
}

Integer to_integer(py::handle number) {
    const auto text = py::module_::import("builtins").attr("hex")(number).cast<std::string>();
    Integer integer;
    mpz_set_str(integer.backend().data(), text.c_str(), 0);
    return integer;
}

}  // namespace

py::object to_python(const Value& value) {
    if (const auto small = value.to_int64()) {
        return py::int_(*small);
    }
    if (!value.is_defined()) {
        return py::none();
    }
    if (value.is_real()) {
        return py::float_(value.to_double());
    }
    if (value.is_integer()) {
        return to_int(value.to_integer());
    }
    const Rational fraction = value.to_rational();
    return py::module_::import("fractions")
        .attr("Fraction")(to_int(numerator(fraction)), to_int(denominator(fraction)));
}

Value to_value(py::handle number) {
    if (number.is_none()) {
        return {};
    }
    if (PyIndex_Check(number.ptr()) != 0) {
        int overflow = 0;
        const long long small = PyLong_AsLongLongAndOverflow(number.ptr(), &overflow);
        if (PyErr_Occurred() != nullptr) {
            throw py::error_already_set();
        }
        return overflow == 0 ? Value(small) : Value(to_integer(number));
    }
    if (py::hasattr(number, "denominator")) {
        return Rational(to_integer(number.attr("numerator"))) /
               Rational(to_integer(number.attr("denominator")));
    }
    if (!py::hasattr(number, "__float__")) {
        throw InputError(
            "a function in a formula returned no number; return an int, a Fraction, "
            "a float or None");
    }
    return Value::real(number.attr("__float__")().cast<double>());
}

void warn(const std::string& message) {
    if (PyErr_WarnEx(PyExc_RuntimeWarning, message.c_str(), 1) != 0) {
        throw py::error_already_set();
    }
}

void run_released(Control control, const std::function<void(const Control&)>& work) {
    std::stop_source stop;
    control.stop = stop.get_token();
    auto done = std::async(std::launch::async, [&] {
        // Keeps one Python thread state for all the callbacks that the work may make.
        const py::gil_scoped_acquire state;
        const py::gil_scoped_release release;
        work(control);
    });
    const auto finishes = [&] {
        const py::gil_scoped_release release;
        return done.wait_for(std::chrono::milliseconds(50)) == std::future_status::ready;
    };
    while (!finishes()) {
        if (PyErr_CheckSignals() != 0) {
            stop.request_stop();
            while (!finishes()) {
            }
            throw py::error_already_set();
        }
    }
    done.get();
}

}  // namespace knightgraph::python
