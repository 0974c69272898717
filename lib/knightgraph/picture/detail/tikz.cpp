// The canvas as a `tikzpicture`, which needs no TikZ library and takes the document's font.
#include <fmt/format.h>

#include <array>
#include <map>

#include "knightgraph/io/table_writer.hpp"
#include "knightgraph/picture/figure.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

/// TikZ takes time quadratic in the length of a path.
constexpr std::size_t shapes_in_a_path = 64;

std::string tikz_spot(Spot at) { return fmt::format("({:.2f},{:.2f})", at.x, at.y); }

std::string tikz_rectangle(Area area) {
    return fmt::format("{} rectangle {}", tikz_spot({area.x, area.y}),
                       tikz_spot({area.x + area.width, area.y + area.height}));
}

/// pdfLaTeX does not know the minus sign, and sets the times sign in another font.
std::string tikz_text(const std::string& text) {
    std::string latex = escape_latex(text);
    for (const auto& [sign, written] :
         std::map<std::string_view, std::string_view>{{"−", "$-$"}, {"×", "$\\times$"}}) {
        for (std::size_t at = 0; (at = latex.find(sign, at)) != std::string::npos;) {
            latex.replace(at, sign.size(), written);
        }
    }
    return latex;
}

[[noreturn]] void refuse_tikz() {
    throw LimitError(fmt::format(
        "TikZ holds at most {} lines or {} coloured squares; draw a smaller picture, or write a "
        "PDF for \\includegraphics",
        max_vector_lines, max_vector_squares));
}

class TikzCanvas final : public Canvas {
public:
    explicit TikzCanvas(double scale) : scale_(scale) {}

    std::string file(Area page) const {
        return fmt::format(
            "% Needs \\usepackage{{tikz}}.\n"
            "\\begin{{tikzpicture}}[x={0:.5f}bp, y=-{0:.5f}bp, line cap=round, inner sep=0pt]\n"
            "{1}\\clip {2};\n{3}\\end{{tikzpicture}}\n",
            scale_, colour_lines_, tikz_rectangle(page), body_);
    }

    void fill(std::span<const Area> areas, Colour colour) override {
        paths("\\fill[" + ink(colour) + "]", areas, tikz_rectangle);
    }

    void outline(Area area, Colour colour, double width) override {
        body_ += fmt::format("{} {};\n", draw(colour, width), tikz_rectangle(area));
    }

    void stroke(std::span<const Segment> segments, Colour colour, double width) override {
        paths(draw(colour, width), segments,
              [](Segment line) { return tikz_spot(line.from) + " -- " + tikz_spot(line.to); });
    }

    void polygon(std::span<const Spot> corners, Colour colour) override {
        body_ += "\\fill[" + ink(colour) + "] ";
        for (const Spot corner : corners) {
            body_ += tikz_spot(corner) + " -- ";
        }
        body_ += "cycle;\n";
    }

    void discs(std::span<const Spot> centres, double radius, Colour colour) override {
        paths(fmt::format("\\fill[{}, radius={:.2f}bp]", ink(colour), radius * scale_), centres,
              [](Spot centre) { return tikz_spot(centre) + " circle[]"; });
    }

    void image(const Raster& raster, Area area) override {
        if (std::ssize(raster.pixels) > max_vector_squares) {
            refuse_tikz();
        }
        const Plot grid{area, {{}, raster.width, raster.height}};
        std::map<std::uint32_t, std::vector<Area>> cells;
        for (int i = 0; i < std::ssize(raster.pixels); ++i) {
            cells[raster.pixels[i]].push_back(grid.cell({i % raster.width, i / raster.width}));
        }
        for (const auto& [argb, areas] : cells) {
            if (const double alpha = (argb >> 24) / 255.0; alpha > 0) {
                const Colour dimmed = rgb(argb & 0xFFFFFFU);
                fill(areas, {dimmed.red / alpha, dimmed.green / alpha, dimmed.blue / alpha, alpha});
            }
        }
    }

    void clipped(Area area, const Paint& paint) override {
        body_ += fmt::format("\\begin{{scope}}\n\\clip {};\n", tikz_rectangle(area));
        paint(*this);
        body_ += "\\end{scope}\n";
    }

    void flattened(Area /*area*/, const Paint& /*paint*/) override { refuse_tikz(); }

private:
    // Text of 10 points is scaled, since LaTeX's usual fonts come in a few sizes only.
    void write(const std::string& text, Spot baseline, Font font, Colour colour,
               Align align) override {
        constexpr std::array anchors{"base west", "base", "base east"};
        if (!text.empty()) {
            body_ += fmt::format(
                "\\node[{}, anchor={}, scale={:.3f}, font=\\fontsize{{10}}{{12}}\\selectfont{}] at "
                "{} {{{}}};\n",
                ink(colour), anchors[static_cast<std::size_t>(align)], font.size * scale_ / 10,
                font.bold ? "\\bfseries" : "", tikz_spot(baseline), tikz_text(text));
        }
    }

    /// The options that give a colour, which is defined when it is first used.
    std::string ink(Colour colour) {
        const std::uint32_t hex = pixel(colour.faded(1)) & 0xFFFFFFU;
        const auto [entry, is_new] = colours_.emplace(hex, colours_.size() + 1);
        if (is_new) {
            colour_lines_ +=
                fmt::format("\\definecolor{{knight{}}}{{HTML}}{{{:06X}}}\n", entry->second, hex);
        }
        return fmt::format("knight{}{}", entry->second,
                           colour.alpha < 1 ? fmt::format(", opacity={:.2f}", colour.alpha) : "");
    }

    std::string draw(Colour colour, double width) {
        return fmt::format("\\draw[{}, line width={:.2f}bp]", ink(colour), width * scale_);
    }

    template <typename Shape, typename Text>
    void paths(const std::string& command, std::span<const Shape> shapes, Text written) {
        for (std::size_t i = 0; i < shapes.size(); ++i) {
            const bool is_last = (i + 1) % shapes_in_a_path == 0 || i + 1 == shapes.size();
            body_ += (i % shapes_in_a_path == 0 ? command : " ") + " " + written(shapes[i]) +
                     (is_last ? ";\n" : "\n");
        }
    }

    double scale_;
    std::map<std::uint32_t, std::size_t> colours_;
    std::string colour_lines_;
    std::string body_;
};

}  // namespace

std::string render_as_tikz(Area page, double scale, const Canvas::Paint& paint) {
    TikzCanvas canvas(scale);
    paint(canvas);
    return canvas.file(page);
}

}  // namespace knightgraph::detail
