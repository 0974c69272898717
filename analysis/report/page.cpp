// The page's sections, in order. Every figure in their text comes from the findings.
#include "report/page.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "knightgraph/dataset/manifest.hpp"
#include "knightgraph/io/embedded.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/figure.hpp"
#include "knightgraph/support/error.hpp"
#include "knightgraph/support/version.hpp"
#include "knightgraph/tour/tour.hpp"
#include "report/page_claims.hpp"
#include "report/summary.hpp"

namespace knight {
namespace {

using namespace page;
using detail::counted;
using detail::shell_word;

const DegreeFinding& finding_of(const std::vector<DegreeFinding>& findings, const Board& board) {
    const auto found =
        std::find_if(findings.begin(), findings.end(),
                     [&](const DegreeFinding& finding) { return finding.board == board; });
    if (found == findings.end()) {
        throw Error("the report has no finding for " + board.name());
    }
    return *found;
}

std::string matrix_file(const Board& board) {
    return fmt::format("degree_matrices/{}.csv", board.name());
}

std::string shaded_matrix(const std::vector<std::vector<std::string>>& lines,
                          const std::string& caption_html) {
    const detail::Scale scale{"", 0, 8};
    std::string rows;
    for (const auto& line : lines) {
        std::string cells;
        for (const std::string& cell : line) {
            const auto degree = detail::parse_int64(cell);
            const detail::Colour ground = scale.colour(static_cast<double>(degree.value_or(0)));
            cells += !degree ? text_element("td", cell)
                             : fmt::format("<td style=\"background:#{:06x};color:#{:06x}\">{}</td>",
                                           detail::pixel(ground) & 0xFFFFFFU,
                                           detail::pixel(ink_on(ground)) & 0xFFFFFFU, cell);
        }
        rows += element("tr", cells) + "\n";
    }
    return element("table", element("caption", caption_html) + rows, "matrix");
}

std::string degrees_html(const Findings& findings) {
    std::string html;
    for (const std::int64_t side : {3, 4, 5, 6, 8, 12}) {
        const DegreeFinding& finding = finding_of(findings.degrees, {side, side});
        const DegreePattern fixed{{"", side}, {"", side}, Wrap::none, finding.degrees};
        html += shaded_matrix(fixed.cells({}),
                              link(matrix_file(finding.board), board_text(finding.board)));
    }
    const DegreePattern& pattern = findings.degree_pattern;
    html += shaded_matrix(pattern.cells({"⋯", "⋮", "⋱"}), "n×n, " + pattern.domain("≥"));
    return text_element("h3", "Degrees") +
           text_element(
               "p",
               "Each cell is the number of moves from that square. The last matrix holds " +
                   pattern.explanation(),
               "lead") +
           element("div", html, "card matrices");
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
        fmt::format("How many moves does a knight need to reach a square of the infinite board? "
                    "The formula in write-ups of LeetCode problem 1197, taken as it is written, is "
                    "wrong on <b>{}</b> with 0 ≤ y ≤ x ≤ {}. The "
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

Section examples_section(const Findings& findings, const Control& control) {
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
    return {
        "examples",
        "No source makes these claims. Two show what a single exception looks like.",
        text_element("h3", "Spectra") +
            text_element("p",
                         "A knight changes colour at every move, so the eigenvalues of its "
                         "adjacency matrix come in opposite pairs. The largest climbs towards 8 "
                         "as the board grows.",
                         "lead") +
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
    const std::int64_t cutoff = CrowdedWalk::cutoff;
    std::string figures;
    for (const std::string& sentence : crowded_walk_sentences(findings.crowded_walk)) {
        figures += text_element("li", sentence);
    }
    return {"walks",
            fmt::format("Number the plane in a spiral, and let a knight always take the lowest "
                        "square that it has not visited. It is trapped after {} steps ({}, Daniël "
                        "Karssen). If it also avoids squares with more than {} visited neighbours, "
                        "it lasts <b>{} steps</b> ({}, Scott R. Shannon).",
                        findings.walks.back().end.steps, oeis_link("A316667"), cutoff,
                        findings.crowded_walk.end.steps, oeis_link("A329519")),
            text_element("h3", "The figures of A329519, recomputed") +
                element("ul", figures, "card facts") +
                element("div",
                        figure(draw_walk({}, control), "The plain walk, move by move.", "walk") +
                            figure(draw_walk({.cutoff = cutoff}, control),
                                   "A329519, with each square coloured by the time of its visit.",
                                   fmt::format("walk --cutoff {}", cutoff), PictureFormat::png),
                        "figures") +
                table({"cutoff", "steps", "last square", "forced moves"}, rows),
            {"walks.csv", "A329519.csv"},
            {fmt::format("knight walk --cutoff {}", cutoff)}};
}

Section graphs_section(const Findings& findings, const Control& control) {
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
    Section result{"graphs",
                   "Pictures of knight graphs, with a vertex for each square and an edge for each "
                   "move, circulate with formulas for their edges and degrees.",
                   degrees_html(findings) + text_element("h3", "Gallery") +
                       element("div", html, "figures gallery"),
                   {"edges.csv"},
                   {"knight degrees --board NxN --format latex",
                    "knight table 'edges(m,n)' 'components(m,n)' --for m,n=1..20"}};
    for (const DegreeFinding& finding : findings.degrees) {
        result.files.push_back(matrix_file(finding.board));
    }
    return result;
}

Section conjectures_section() {
    return {"conjectures",
            "The On-Line Encyclopedia of Integer Sequences gives these formulas without proof. "
            "They are under its licence, " +
                link("https://creativecommons.org/licenses/by-sa/4.0/", "CC BY-SA 4.0") + ".",
            "",
            {},
            {}};
}

std::string masthead(const Findings& findings) {
    std::string links;
    for (const ClaimSource& source : findings.sources) {
        links += link("#" + source.id, detail::capitalised(source.id)) + "\n";
    }
    return element("header",
                   text_element("h1", "Knight graphs: what is true, and what is not") +
                       text_element("p",
                                    "Join two squares whenever a knight can move between them. "
                                    "Here, what is said of these graphs is tested on the graphs.",
                                    "lead") +
                       overview(findings)) +
           element("nav", links);
}

}  // namespace

std::string report_page(const Findings& findings, const Control& control) {
    control.report("drawing the page", 0, 0);
    const std::vector<Section> sections{distances_section(findings, control),
                                        graphs_section(findings, control),
                                        walks_section(findings, control), conjectures_section(),
                                        examples_section(findings, control)};
    std::string body = claim_filter(findings);
    for (const ClaimSource& source : findings.sources) {
        body += section(
            source.title,
            with_claims(*std::ranges::find(sections, source.id, &Section::id), source, findings));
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
        detail::embedded_file("report.css"), masthead(findings), body, version());
}

}  // namespace knight
