// The extension module behind the Python package: errors, boards and contexts. The package's
// Python files give these bindings their defaults, result classes and documentation.
#include <variant>

#include "bridge.hpp"
#include "knightgraph/board/board_file.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/quantity/context.hpp"
#include "knightgraph/quantity/shape.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/version.hpp"

namespace knightgraph::python {
namespace {

void bind_errors(py::module_& module) {
    const py::object base = py::register_exception<Error>(module, "Error");
    const auto bases = [&](PyObject* standard) {
        return py::make_tuple(base, py::handle(standard));
    };
    py::register_exception<InputError>(module, "InputError", bases(PyExc_ValueError));
    py::register_exception<FileError>(module, "FileError", bases(PyExc_OSError));
    const py::object limit = py::register_exception<LimitError>(module, "LimitError", base);
    py::register_exception<Undecided>(module, "Undecided", limit);
}

/// A condition or a name as text, or a Python function of the column and the row.
using ShapeLike = std::variant<std::monostate, std::string, py::function>;
/// Those squares, or so many at random.
using HolesLike = std::variant<std::int64_t, std::vector<Square>>;

Board changed(Board board, const HolesLike& holes, const ShapeLike& shape, std::int64_t seed,
              std::int64_t layers) {
    if (seed < 0) {
        throw InputError("a seed cannot be negative; give a whole number from 0");
    }
    const auto* text = std::get_if<std::string>(&shape);
    board = detail::shaped(board, {.shape = text != nullptr ? *text : "", .layers = layers});
    if (const auto* is_square = std::get_if<py::function>(&shape)) {
        board =
            board.with_shape([&](Square cell) { return py::bool_((*is_square)(cell.x, cell.y)); });
    }
    const auto* count = std::get_if<std::int64_t>(&holes);
    return count != nullptr ? board.with_random_holes(*count, static_cast<std::uint64_t>(seed))
                            : board.with_holes(std::get<std::vector<Square>>(holes));
}

void bind_board(py::module_& module) {
    py::class_<Board>(module, "Board",
                      "A rectangle of squares, perhaps wrapped, in layers, shaped or with holes.")
        .def(py::init([](std::int64_t rows, std::int64_t columns, std::string_view wrap,
                         const HolesLike& holes, const ShapeLike& shape, std::int64_t seed,
                         std::int64_t layers) {
                 return changed(Board(rows, columns, parse_wrap(wrap)), holes, shape, seed, layers);
             }),
             py::arg("rows"), py::arg("columns"), py::kw_only(), py::arg("wrap") = "none",
             py::arg("holes") = py::tuple(), py::arg("shape") = py::none(), py::arg("seed") = 0,
             py::arg("layers") = 1)
        .def_static("parse", parse_board_or_box, py::arg("text"), "From text: '8x8', or '2x3x4'.")
        .def_static(
            "read",
            [](const std::filesystem::path& path, std::string_view wrap, std::string_view marks) {
                const BoardFile file = read_board_file(path, marks);
                for (const std::string& note : file.notes) {
                    warn(path.string() + ": " + note);
                }
                return file.board.with_wrap(parse_wrap(wrap));
            },
            py::arg("path"), py::kw_only(), py::arg("wrap") = "none", py::arg("hole_marks") = "",
            "From a drawing of . and #, or a CSV of 1 and 0. Warns of what it skips.")
        .def_property_readonly("rows", &Board::rows)
        .def_property_readonly("layers", &Board::layers)
        .def_property_readonly("columns", &Board::columns)
        .def_property_readonly("wrap", [](const Board& board) { return to_string(board.wrap()); })
        .def("square", &Board::square, py::arg("vertex"), "The (x, y) of a matrix index.")
        .def("vertex", &Board::vertex, py::arg("square"), "The matrix index of a square.")
        .def("__len__", &Board::size)
        .def("__contains__", &Board::contains)
        .def(
            "__eq__", [](const Board& a, const Board& b) { return a == b; }, py::is_operator())
        .def("__hash__", &Board::size)
        .def("__repr__", [](const Board& board) { return "<Board " + board.name() + ">"; });
}

Method parse_method(const std::string& name) {
    if (name != "auto" && name != "search" && name != "reference") {
        throw InputError(detail::quote(name) + " is not a method; give auto, search or reference");
    }
    if (name == "auto") {
        return Method::automatic;
    }
    return name == "search" ? Method::search : Method::reference;
}

void bind_context(py::module_& module) {
    py::class_<Context>(module, "Context")
        .def(py::init([](const std::optional<Board>& board, std::string_view piece,
                         std::string_view wrap, const std::string& method, unsigned threads) {
            return Context{.piece = parse_piece(piece),
                           .wrap = parse_wrap(wrap),
                           .board = board,
                           .control = {.method = parse_method(method), .threads = threads}};
        }));
}

}  // namespace
}  // namespace knightgraph::python

PYBIND11_MODULE(_core, module) {
    namespace python = knightgraph::python;
    module.attr("version") = knightgraph::version();
    python::bind_errors(module);
    python::bind_board(module);
    python::bind_context(module);
    python::bind_pictures(module);
    python::bind_graphs(module);
    python::bind_claims(module);
    python::bind_routes(module);
}
