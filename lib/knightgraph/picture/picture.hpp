// Pictures of graphs, tours, spectra, walks and claims, as SVG, PDF, PNG or TikZ.
//
//     draw_components(Board{2, 10}).save("strands.pdf");
//
// A board is drawn like its matrices, with row 0 at the top; the plane is drawn with y upwards.
// A board or a window of more than max_picture_squares is refused with LimitError.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <filesystem>
#include <memory>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/claim/evaluate.hpp"
#include "knightgraph/claim/range.hpp"
#include "knightgraph/graph/matrices.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knightgraph {

namespace detail {
struct Figure;
}

inline constexpr std::int64_t max_picture_squares = 100'000'000;

enum class PictureFormat { svg, pdf, png, tikz };

/// By the extension, in any letter case; `.tex` is TikZ too. Throws InputError for any other.
PictureFormat picture_format(const std::filesystem::path& path);

struct PictureStyle {
    static constexpr int min_width = 100;
    static constexpr int max_width = 8000;

    /// In points, by default 480, or 336 for TikZ; for PNG in pixels, by default 1440.
    std::optional<int> width{};
    bool dark = false;
    /// Replaces the title and the line under it. If it is empty, the picture has neither.
    std::optional<std::string> title{};
};

/// A finished drawing, cheap to copy. The functions below make one.
class Picture {
public:
    explicit Picture(std::shared_ptr<const detail::Figure> figure);

    /// The same picture and style always give the same bytes. Throws InputError for a bad width,
    /// and LimitError for TikZ of a picture so large that it is drawn as an image.
    std::string bytes(PictureFormat format, const PictureStyle& style = {}) const;
    /// In the format of the extension, whole or not at all.
    void save(const std::filesystem::path& path, const PictureStyle& style = {}) const;
    /// Its own title and the line under it, as text for those who cannot see it.
    std::string description() const;

private:
    std::shared_ptr<const detail::Figure> figure_;
};

Picture draw_graph(const Board& board, const Piece& piece = {}, const Control& control = {});
Picture draw_components(const Board& board, const Piece& piece = {}, const Control& control = {});
/// Each cycle on a board of its own if they are few, and otherwise how many pass each square.
Picture draw_cycles(const Board& board, const Piece& piece = {}, std::int64_t length = 4,
                    const Control& control = {});

/// Entry (y, x) colours the square x,y, and NaN leaves it blank. `label` names the legend.
Picture draw_heat_map(const Eigen::MatrixXd& values, std::string_view label = "value");
/// Column or row i of a heat map stands for the value first + i*step of the variable `name`.
struct HeatAxis {
    std::string name{};
    std::int64_t first = 0;
    std::int64_t step = 1;
};
Picture draw_heat_map(const Eigen::MatrixXd& values, std::string_view label, const HeatAxis& across,
                      const HeatAxis& down);
Picture draw_degrees(const Board& board, const Piece& piece = {}, const Control& control = {});
Picture draw_distances(const Board& board, Square from = {}, const Piece& piece = {},
                       const Control& control = {});
/// The infinite board, as far as `radius` squares from 0,0 along each axis. `shape` is as in a
/// Context.
Picture draw_plane_distances(std::int64_t radius, const Piece& piece = {},
                             const Control& control = {}, const std::string& shape = {});
/// Throws InputError for a disconnected board.
Picture draw_eccentricities(const Board& board, const Piece& piece = {},
                            const Control& control = {});
/// `index` counts from 1 at the largest eigenvalue, repeats included, or from -1 at the smallest.
Picture draw_eigenvector(const Board& board, const Piece& piece = {},
                         MatrixKind matrix = MatrixKind::adjacency, std::int64_t index = 1,
                         const Control& control = {});
/// A histogram of the eigenvalues.
Picture draw_spectrum(const Board& board, const Piece& piece = {},
                      MatrixKind matrix = MatrixKind::adjacency, const Control& control = {});

/// A point with a coordinate that is NaN, or of more than this size, is left out of a plot.
inline constexpr double largest_plotted = 1e300;
struct PlotSeries {
    std::string name{};                           ///< for the legend
    std::vector<std::array<double, 2>> points{};  ///< x, y
    bool is_joined = true;                        ///< by lines, in order
};
/// Throws InputError if there is no point.
Picture draw_plot(const std::vector<PlotSeries>& series, std::string_view x_name = "x",
                  std::string_view y_name = "y");

/// Throws InputError, naming the fault, unless the squares are a tour.
Picture draw_tour(std::span<const Square> squares, const Board& board, const Piece& piece = {});
/// Coloured by time, with its start, its last square and the lower squares that it never visits.
Picture draw_walk(const WalkRule& rule = {}, const Control& control = {});

/// The squares, moves or labels that attain an optimum, such as `domination_number(8,8)`. Empty
/// where that is undefined. Throws InputError for any other formula.
std::optional<Picture> draw_optimum(std::string_view formula, const FormulaOptions& options = {});

/// The cases of a claim in the plane of its first two variables, with the false ones marked. A
/// variable with no range runs from -20 to 20, or over 30 values from the edge of its domain.
Picture draw_counterexamples(std::string_view claim, const std::vector<Range>& ranges = {},
                             const FormulaOptions& options = {});

}  // namespace knightgraph
