// Pictures are read back from their PNG, so that the tests see what a person would.
#include "knightgraph/picture/picture.hpp"

#include <cairo.h>
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <cmath>
#include <cstring>

#include "common/boards.hpp"
#include "knightgraph/picture/figure.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/tour/tour.hpp"

namespace knightgraph {
namespace {

using detail::Colour;
using detail::Ramp;
using testing::HasSubstr;
using testing::Not;
namespace colours = detail::colours;

class Image {
public:
    explicit Image(const Picture& picture, const PictureStyle& style = {480}) {
        const std::string bytes = picture.bytes(PictureFormat::png, style);
        std::string_view rest = bytes;
        const auto read = [](void* source, unsigned char* to, unsigned length) {
            auto& from = *static_cast<std::string_view*>(source);
            from.remove_prefix(from.copy(reinterpret_cast<char*>(to), length));
            return CAIRO_STATUS_SUCCESS;
        };
        cairo_surface_t* surface = cairo_image_surface_create_from_png_stream(read, &rest);
        width = cairo_image_surface_get_width(surface);
        pixels.resize(static_cast<std::size_t>(width) * cairo_image_surface_get_height(surface));
        std::memcpy(pixels.data(), cairo_image_surface_get_data(surface), 4 * pixels.size());
        cairo_surface_destroy(surface);
    }

    // The pixels of that colour, give or take rounding.
    std::vector<detail::Spot> where(Colour colour) const {
        const auto near = [wanted = detail::pixel(colour)](std::uint32_t found, unsigned shift) {
            return std::abs(static_cast<int>(found >> shift & 255U) -
                            static_cast<int>(wanted >> shift & 255U)) <= 1;
        };
        std::vector<detail::Spot> spots;
        for (int i = 0; i < std::ssize(pixels); ++i) {
            if (near(pixels[i], 0) && near(pixels[i], 8) && near(pixels[i], 16)) {
                const auto place = std::div(i, width);
                spots.push_back({static_cast<double>(place.rem), static_cast<double>(place.quot)});
            }
        }
        return spots;
    }
    std::size_t count(Colour colour) const { return where(colour).size(); }

    int width = 0;
    std::vector<std::uint32_t> pixels;
};

std::vector<Picture> one_of_each() {
    const Board board(5, 6);
    return {draw_graph(board.with_wrap(Wrap::torus)),
            draw_components(Board(2, 10)),
            draw_cycles(board),
            draw_degrees(Board(80, 80)),
            draw_distances(board),
            draw_plane_distances(4),
            draw_eccentricities(board),
            draw_eigenvector(board, {}, MatrixKind::laplacian, -2),
            draw_spectrum(board),
            draw_tour(find_tour(board).squares, board),
            draw_walk({.cutoff = 2}),
            draw_counterexamples("edges(m,n) = (2m-3)(2n-3)-1", {{"m", 1, 5}, {"n", 1, 5}})};
}

TEST(Picture, TheSameInputGivesTheSameBytesWhateverWasDrawnBefore) {
    const std::vector<Picture> first = one_of_each();
    const std::vector<Picture> second = one_of_each();
    for (std::size_t i = 0; i < first.size(); ++i) {
        for (const auto& [format, start] : {std::pair{PictureFormat::svg, "<?xml"},
                                            {PictureFormat::pdf, "%PDF"},
                                            {PictureFormat::png, "\x89PNG"}}) {
            const std::string bytes = first[i].bytes(format, {240});
            EXPECT_TRUE(bytes.starts_with(start));
            EXPECT_TRUE(bytes == second[i].bytes(format, {240})) << first[i].description() << start;
        }
    }
}

TEST(Picture, DescribesWhatItShows) {
    EXPECT_EQ(draw_graph(Board(8, 8)).description(), "Knight on 8×8: 64 squares, 168 edges");
    EXPECT_THAT(draw_cycles(Board(5, 5)).description(), HasSubstr("22 cycles of length 4"));
    EXPECT_THAT(draw_eccentricities(Board(8, 8)).description(), HasSubstr("radius 4, diameter 6"));
    EXPECT_THAT(draw_eigenvector(Board(8, 8), {}, MatrixKind::adjacency, 3).description(),
                HasSubstr("3.56617 (one of 2)"));
    EXPECT_THAT(draw_eigenvector(Board(8, 8), {}, MatrixKind::adjacency, -1).description(),
                HasSubstr("−6.01066"));
    EXPECT_THAT(draw_walk().description(), HasSubstr("trapped after 2015 steps"));
}

TEST(Picture, TwoByTenFallsIntoFourColours) {
    const Image image(draw_components(Board(2, 10)));
    for (std::size_t i = 0; i < colours::categories.size(); ++i) {
        EXPECT_EQ(image.count(colours::categories[i]) > 300, i < 4) << i;
    }
}

TEST(Picture, GeometricSquaresStandOutAmongTheCycles) {
    EXPECT_GT(Image(draw_cycles(Board(5, 5))).count(colours::orange), 200);
    EXPECT_EQ(Image(draw_cycles(Board(3, 5))).count(colours::orange), 0);
}

TEST(Picture, ABoardHasRowZeroOnTopAtEverySize) {
    for (const int side : {2, 100, 3000}) {
        Eigen::MatrixXd values = Eigen::MatrixXd::Zero(side, side);
        values.topRightCorner(side / 2, side / 2).setOnes();
        const Image image(draw_heat_map(values));
        const auto high = image.where(ramp_colour(Ramp::amount, 1));
        ASSERT_GT(high.size(), 5000) << side;
        const detail::Spot middle = high[high.size() / 2];
        EXPECT_GT(high[0].x, 0.49 * image.width) << side;
        EXPECT_LT(middle.y, static_cast<double>(image.pixels.size()) / image.width / 3) << side;
    }
}

TEST(Picture, OneFailureShowsInItsPlaceAmongManyCases) {
    for (const int reach : {10, 300}) {
        const std::vector<Range> ranges{{"y", -reach, reach}, {"x", -reach, reach}};
        const std::string claim =
            "|x - " + std::to_string(reach - 2) + "| + |y - " + std::to_string(reach - 2) + "| > 0";
        const auto marks =
            Image(draw_counterexamples(claim, ranges), {960, false, ""}).where(colours::vermilion);
        ASSERT_FALSE(marks.empty());
        EXPECT_GT(marks[0].x, 720);
        EXPECT_LT(marks[0].y, 160);
        EXPECT_EQ(Image(draw_counterexamples("x^2 + y^2 >= 0", ranges)).count(colours::vermilion),
                  0);
    }
}

TEST(Picture, AWalkMarksTheSquaresThatItMissesButNotThoseOutOfReach) {
    EXPECT_GT(Image(draw_walk()).count(colours::vermilion), 500);
    // The camel never reaches half of the squares, which would take some 10000 pixels to mark.
    const Image camel(draw_walk({.piece = Piece(1, 3), .max_steps = 2000}));
    EXPECT_LT(camel.count(colours::vermilion), 3000);
}

TEST(Picture, LargeSubjectsBecomeOneImage) {
    const Board board(300, 300);
    for (const Picture& picture :
         {draw_graph(Board(70, 70)), draw_graph(board), draw_components(board, Piece(1, 3)),
          draw_tour(find_tour(board).squares, board), draw_walk({.cutoff = 4})}) {
        const std::string svg = picture.bytes(PictureFormat::svg);
        EXPECT_THAT(svg, HasSubstr("<image")) << picture.description();
        EXPECT_LT(std::count(svg.begin(), svg.end(), '<'), 1000) << picture.description();
    }
    EXPECT_THAT(draw_graph(Board(12, 12)).bytes(PictureFormat::svg), Not(HasSubstr("<image")));
}

TEST(Picture, DrawsOddBoards) {
    std::mt19937_64 random(9);
    std::vector<Board> boards{Board(1, 1), Board(1, 9),    Board(2, 2),
                              Board(3, 3), Board(3, 3000), Board(3000, 1)};
    for (int trial = 0; trial < 12; ++trial) {
        boards.push_back(test::random_board(random, 6));
    }
    for (const Board& board : boards) {
        const Piece piece = board.area() > 100 ? Piece() : test::random_piece(random);
        for (const Picture& picture : {draw_graph(board, piece), draw_components(board, piece),
                                       draw_cycles(board, piece), draw_degrees(board, piece)}) {
            EXPECT_THAT(picture.bytes(PictureFormat::svg), Not(HasSubstr("nan ")))
                << picture.description();
        }
    }
}

TEST(Picture, Styles) {
    const Picture picture = draw_degrees(Board(4, 4));
    EXPECT_EQ(Image(picture, {}).width, 1440);
    EXPECT_EQ(Image(picture).pixels.back(), pixel(detail::light_theme.paper));
    EXPECT_EQ(Image(picture, {101, true}).pixels.back(), pixel(detail::dark_theme.paper));
    EXPECT_LT(Image(picture, {480, false, ""}).pixels.size(), Image(picture).pixels.size());
    const std::string svg =
        picture.bytes(PictureFormat::svg, {{}, false, "<b>\xFF & " + std::string(2000, 'x')});
    EXPECT_THAT(svg, Not(HasSubstr("<b>")));
}

TEST(Picture, Refusals) {
    const Board huge(1'000'000'000, 1'000'000'000);
    EXPECT_THROW(draw_graph(huge), LimitError);
    EXPECT_THROW(draw_plane_distances(INT64_MAX), LimitError);
    EXPECT_THROW(draw_counterexamples("x < y", {{"x", 0, 100'000}, {"y", 0, 100'000}}), LimitError);
    EXPECT_THROW(draw_counterexamples("1 < 2"), InputError);
    EXPECT_THROW(draw_eccentricities(Board(3, 3)), InputError);
    EXPECT_THROW(draw_eigenvector(Board(3, 3), {}, MatrixKind::adjacency, 10), InputError);
    EXPECT_THROW(draw_tour(std::vector<Square>{{0, 0}}, Board(5, 5)), InputError);
    EXPECT_THROW(draw_degrees(Board(3, 3)).bytes(PictureFormat::png, {1'000'000}), InputError);
    EXPECT_THROW(picture_format("k.jpg"), InputError);
    EXPECT_EQ(picture_format("K.PDF"), PictureFormat::pdf);
}

}  // namespace
}  // namespace knightgraph
