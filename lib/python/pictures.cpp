// Pictures, and the methods by which a notebook shows them.
#include "bridge.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/picture.hpp"
#include "knightgraph/quantity/context.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::python {
namespace {

Picture draw_board(const Context& of, const std::string& show, Square from,
                   const Control& control) {
    const Board& board = of.board.value();
    const std::map<std::string, std::function<Picture()>> kinds{
        {"graph", [&] { return draw_graph(board, of.piece, control); }},
        {"components", [&] { return draw_components(board, of.piece, control); }},
        {"cycles", [&] { return draw_cycles(board, of.piece, 4, control); }},
        {"degree", [&] { return draw_degrees(board, of.piece, control); }},
        {"distance", [&] { return draw_distances(board, from, of.piece, control); }},
        {"eccentricity", [&] { return draw_eccentricities(board, of.piece, control); }},
        {"eigenvector",
         [&] { return draw_eigenvector(board, of.piece, MatrixKind::adjacency, 1, control); }},
        {"spectrum",
         [&] { return draw_spectrum(board, of.piece, MatrixKind::adjacency, control); }}};
    if (!kinds.contains(show)) {
        throw InputError(detail::quote(show) + " is not a kind of picture; help(draw) lists them");
    }
    return kinds.at(show)();
}

}  // namespace

void bind_pictures(py::module_& module) {
    py::class_<Picture>(module, "Picture", "A drawing. A notebook shows it.")
        .def(
            "save",
            [](const Picture& picture, const std::filesystem::path& path, std::optional<int> width,
               bool dark, const std::optional<std::string>& title) {
                const py::gil_scoped_release release;
                picture.save(path, {width, dark, title});
            },
            py::arg("path"), py::kw_only(), py::arg("width") = py::none(), py::arg("dark") = false,
            py::arg("title") = py::none(), "Writes SVG, PDF, PNG or TikZ, by the extension.")
        // PNG, because the glyph names of two SVG pictures in one notebook page would clash.
        .def("_repr_png_",
             [](const Picture& picture) {
                 constexpr int pixels = 1120;
                 const std::string png = released({}, [&](const Control&) {
                     return picture.bytes(PictureFormat::png, {.width = pixels});
                 });
                 return py::make_tuple(py::bytes(png), py::dict(py::arg("width") = pixels / 2));
             })
        .def("__repr__",
             [](const Picture& picture) { return "<Picture: " + picture.description() + ">"; });
    module.def("draw", [](const Context& of, const std::string& show, Square from) {
        return released(of.control, [&](const Control& control) {
            return draw_board(of, show, from, control);
        });
    });
    module.def("draw_tour", [](const Context& of, const std::vector<Square>& squares) {
        return released(
            {}, [&](const Control&) { return draw_tour(squares, of.board.value(), of.piece); });
    });
    module.def("draw_heat_map", [](const Eigen::MatrixXd& values, const std::string& label) {
        return released({}, [&](const Control&) { return draw_heat_map(values, label); });
    });
}

}  // namespace knightgraph::python
