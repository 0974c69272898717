// The page's sections, in order. Every figure in their text comes from the findings.
#include "report/page.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "knightgraph/io/embedded.hpp"
#include "knightgraph/picture/figure.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/version.hpp"
#include "knightgraph/tour/tour.hpp"
#include "report/page_claims.hpp"

namespace knight {
namespace {

using namespace page;
using detail::counted;

constexpr std::int64_t famous_cutoff = 6;

const DegreeFinding& finding_of(const std::vector<DegreeFinding>& findings, const Board& board) {
    const auto found =
        std::find_if(findings.begin(), findings.end(),
                     [&](const DegreeFinding& finding) { return finding.board == board; });
    if (found == findings.end()) {
        throw Error("the report has no finding for " + board.name());
    }
    return *found;
}

const WalkResult& famous_walk(const Findings& findings) {
    return findings.walks.at(famous_cutoff - 1).end;
}

std::string matrix_file(const Board& board) {
    return fmt::format("degree_matrices/{}.csv", board.name());
}

std::string shaded_matrix(const DegreeFinding& finding) {
    const detail::Scale scale{"", 0, 8};
    std::string rows;
    for (Eigen::Index y = 0; y < finding.degrees.rows(); ++y) {
        std::string cells;
        for (Eigen::Index x = 0; x < finding.degrees.cols(); ++x) {
            const detail::Colour ground = scale.colour(finding.degrees(y, x));
            cells += fmt::format("<td style=\"background:#{:06x};color:#{:06x}\">{}</td>",
                                 detail::pixel(ground) & 0xFFFFFFU,
                                 detail::pixel(ink_on(ground)) & 0xFFFFFFU, finding.degrees(y, x));
        }
        rows += element("tr", cells) + "\n";
    }
    return element(
        "table",
        element("caption", link(matrix_file(finding.board), board_text(finding.board))) + rows,
        "matrix");
}

Section degrees_section(const Findings& findings) {
    Section result{
        "degrees",
        "Degrees",
        "Each cell is the number of moves from that square. From 5×5 on, the two outer rings keep "
        "their pattern and the middle fills with eights.",
        "",
        {},
        {"knight degrees --board 8x8"}};
    for (const std::int64_t side : {3, 4, 5, 6, 8, 12}) {
        result.body_html += shaded_matrix(finding_of(findings.degrees, {side, side}));
    }
    result.body_html = element("div", result.body_html, "card matrices");
    for (const DegreeFinding& finding : findings.degrees) {
        result.files.push_back(matrix_file(finding.board));
    }
    return result;
}

Section distances_section(const Findings& findings, const Control& control) {
    const auto wrong =
        std::count_if(findings.distances.begin(), findings.distances.end(), [](const auto& row) {
            return 0 <= row.square.y && row.square.y <= row.square.x &&
                   row.literal_formula != row.distance;
        });
    const auto closed_form_right =
        std::count_if(findings.distances.begin(), findings.distances.end(),
                      [](const auto& row) { return row.closed_form == row.distance; });
    const std::string claim = fmt::format("distance(x,y) = {}", Findings::literal_formula);
    const std::string range = "x,y=-12..12";
    FormulaOptions options{{.control = control}};
    std::string arguments = fmt::format("counterexamples {} --for {}", shell_word(claim), range);
    for (const char* definition : Findings::literal_definitions) {
        options.definitions.emplace_back(definition);
        arguments += " --let " + shell_word(definition);
    }
    return {
        "distances",
        "Distances",
        fmt::format(
            "How many moves does a knight need to reach a square of the infinite board? A "
            "well-known "
            "formula, taken as it is written up, is wrong on <b>{}</b> with 0 ≤ y ≤ x ≤ {}. The "
            "corrected formula agrees with a search on {} of the {} squares in the data.",
            counted(wrong, "square"), Findings::distance_reach, closed_form_right,
            findings.distances.size()),
        element("div",
                figure(draw_plane_distances(12, {}, control),
                       "The distance grows in octagons, and changes parity with the colour.",
                       "distances --board inf --radius 12") +
                    figure(draw_counterexamples(claim, parse_ranges(range), options),
                           "The formula as it is written up fails beside the lines of the knight's "
                           "own moves.",
                           arguments),
                "figures"),
        {"distances.csv"},
        {"knight table 'distance(x,y)' --for x,y=-60..60"}};
}

Section spectra_section(const Findings& findings, const Control& control) {
    std::vector<std::vector<std::string>> rows;
    for (const auto& [board, values] : findings.spectra) {
        const auto zero = std::find_if(values.begin(), values.end(),
                                       [](const Eigenvalue& e) { return e.value == 0; });
        if (board.rows() == board.columns() && board.rows() >= 3) {
            rows.push_back({board_text(board), Value::real(values.front().value).to_string(),
                            std::to_string(values.size()),
                            std::to_string(zero == values.end() ? 0 : zero->multiplicity)});
        }
    }
    const Board board(12, 12);
    return {"spectra",
            "Spectra",
            "A knight changes colour at every move, so the eigenvalues of its adjacency matrix "
            "come in opposite "
            "pairs. The largest climbs towards 8 as the board grows.",
            element("div",
                    figure(draw_spectrum(board, {}, MatrixKind::adjacency, control),
                           "The eigenvalues crowd around zero.", "spectrum --board 12x12") +
                        table({"board", "largest eigenvalue", "distinct", "zeros"}, rows) +
                        figure(draw_eigenvector(board, {}, MatrixKind::adjacency, 1, control),
                               "The leading eigenvector: long walks start mostly in the middle.",
                               "eigenvector --board 12x12") +
                        figure(draw_eigenvector(board, {}, MatrixKind::adjacency, 4, control),
                               "Further down the spectrum, the entries change sign.",
                               "eigenvector --board 12x12 --index 4"),
                    "figures"),
            {"spectra.csv"},
            {"knight spectrum --board 12x12"}};
}

Section walks_section(const Findings& findings, const Control& control) {
    std::vector<std::vector<std::string>> rows;
    rows.reserve(findings.walks.size());
    for (const auto& [cutoff, end] : findings.walks) {
        rows.push_back({std::to_string(cutoff), std::to_string(end.steps),
                        std::to_string(end.last_square), std::to_string(end.forced)});
    }
    const WalkResult& famous = famous_walk(findings);
    return {"walks",
            "The trapped knight",
            fmt::format("Number the plane in a spiral, and let a knight always take the lowest "
                        "square that it has "
                        "not visited. It is trapped after {} steps ({}, Daniël Karssen). If it "
                        "also avoids squares "
                        "with more than {} visited neighbours, it lasts <b>{} steps</b> ({}, Scott "
                        "R. Shannon).",
                        findings.walks.back().end.steps, oeis_link("A316667"), famous_cutoff,
                        famous.steps, oeis_link("A329519")),
            element("div",
                    figure(draw_walk({}, control), "The plain walk, move by move.", "walk") +
                        figure(draw_walk({.cutoff = famous_cutoff}, control),
                               "A329519, with each square coloured by the time of its visit.",
                               fmt::format("walk --cutoff {}", famous_cutoff), PictureFormat::png),
                    "figures") +
                table({"cutoff", "steps", "last square", "forced moves"}, rows),
            {"walks.csv"},
            {fmt::format("knight walk --cutoff {}", famous_cutoff)}};
}

Section gallery_section(const Control& control) {
    const auto graph = [&](const Board& board, std::string_view caption) {
        return figure(draw_graph(board, {}, control), caption, "--board " + board.name());
    };
    const auto parts = [&](const Board& board, std::string_view caption) {
        return figure(draw_components(board, {}, control), caption,
                      "components --board " + board.name());
    };
    std::string html = parts({3, 3}, "The rim of 3×3 is one cycle, and its centre has no move.");
    html += graph({4, 4}, "4×4 is connected, yet no knight can tour it.");
    html += graph({5, 5}, "5×5 has open tours, but none that closes.");
    html += figure(draw_cycles({5, 5}, {}, 4, control),
                   "Only some of its four-sided cycles are true squares.", "cycles --board 5x5");
    html += graph({12, 12}, "Away from the border of 12×12, every square looks alike.");
    html += figure(draw_tour(find_tour({8, 8}, {}, {}, control).squares, {8, 8}),
                   "This tour of the chessboard ends a move from its start.", "tour --board 8x8");
    html += graph({3, 5}, "3×5 has no tour, though the smaller 3×4 has.");
    html += graph({4, 5}, "No board four squares wide has a closed tour.");
    html += parts({2, 10}, "2×10 falls into four strands that never meet.");
    return {"gallery",
            "Gallery",
            "A vertex for each square, and an edge for each move.",
            element("div", html, "figures gallery"),
            {"edges.csv"},
            {"knight table 'edges(m,n)' 'components(m,n)' --for m,n=1..20"}};
}

std::string masthead(const Findings& findings, const std::vector<Section>& sections) {
    const auto tile = [](std::int64_t number, std::string_view label, std::string_view kind) {
        return element("li",
                       text_element("b", std::to_string(number)) +
                           link(kind.empty() ? "#walks" : "#claims", label),
                       kind);
    };
    std::string links;
    for (const Section& section : sections) {
        links += link("#" + section.id, detail::capitalised(section.id)) + "\n";
    }
    return element(
               "header",
               text_element("h1", "Knight graphs") +
                   text_element("p",
                                "Join two squares whenever a knight can move between them. This "
                                "report tests what "
                                "is said about the resulting graphs against the graphs themselves.",
                                "lead") +
                   element("ul",
                           tile(count_claims(findings, "proved"), "claims proved", "proved") +
                               tile(count_claims(findings, "checked"), "checked over a range",
                                    "checked") +
                               tile(count_claims(findings, "refuted"), "refuted", "refuted") +
                               tile(famous_walk(findings).steps, "steps before the trap", ""),
                           "tiles")) +
           element("nav", links);
}

}  // namespace

std::string report_page(const Findings& findings, const Control& control) {
    control.report("drawing the page", 0, 0);
    const std::vector<Section> sections{gallery_section(control),
                                        degrees_section(findings),
                                        distances_section(findings, control),
                                        spectra_section(findings, control),
                                        walks_section(findings, control),
                                        claims_section(findings)};
    std::string body;
    for (const Section& parts : sections) {
        body += section(parts);
    }
    return fmt::format(
        "<!DOCTYPE html>\n<html lang=\"en\">\n<head>\n<meta charset=\"utf-8\">\n"
        "<meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n"
        "<meta http-equiv=\"Content-Security-Policy\" content=\"default-src 'none'; img-src data:; "
        "style-src 'unsafe-inline'\">\n"
        "<link rel=\"icon\" href=\"data:,\">\n<title>Knight "
        "graphs</title>\n<style>\n{}</style>\n</head>\n"
        "<body>\n{}\n<main>\n{}</main>\n<footer>Written by <code>knight report</code>, knightgraph "
        "{}.</footer>\n"
        "</body>\n</html>\n",
        detail::embedded_file("report.css"), masthead(findings, sections), body, version());
}

}  // namespace knight
