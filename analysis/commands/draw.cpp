// knight draw: a picture of a board, a tour, a spectrum, a walk, a claim or an optimum.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <ostream>
#include <variant>

#include "command.hpp"
#include "formula_options.hpp"
#include "input_files.hpp"
#include "knightgraph/claim/statement.hpp"
#include "knightgraph/io/text.hpp"
#include "knightgraph/picture/figure.hpp"
#include "knightgraph/picture/picture.hpp"
#include "knightgraph/support/error.hpp"
#include "picture_options.hpp"
#include "tour_options.hpp"
#include "walk_rule.hpp"

namespace knight {
namespace {

/// An exit code stands for a tour or an optimum that was not found.
using Drawn = std::variant<Picture, Exit>;
using Names = std::vector<std::string>;

struct Kind {
    std::string name;
    Names options;  ///< besides those that every kind takes
    Drawn (*draw)(const Invocation&);
};

MatrixKind matrix_kind(const Invocation& call) {
    const std::string name = call.choice("--matrix", {"adjacency", "laplacian", "normalized"});
    return name == "adjacency"
               ? MatrixKind::adjacency
               : (name == "laplacian" ? MatrixKind::laplacian : MatrixKind::normalized);
}

template <Picture (*draw)(const Board&, const Piece&, const Control&)>
Drawn of_board(const Invocation& call) {
    return draw(call.board(), call.piece(), call.control());
}

Drawn cycles(const Invocation& call) {
    return draw_cycles(call.board(), call.piece(), call.integer("--length", 3).value_or(4),
                       call.control());
}

Drawn distances(const Invocation& call) {
    if (call.unbounded_board() == "inf") {
        if (call.has("--from") || call.has("--wrap") || call.has("--board-file")) {
            throw InputError(
                "the infinite board is drawn around 0,0; leave out --from, --wrap and "
                "--board-file");
        }
        call.plane_shape();  // refuses holes and layers
        return draw_plane_distances(call.integer("--radius", 0).value_or(12), call.piece(),
                                    call.control(), call.text("--shape").value_or(""));
    }
    if (call.has("--radius")) {
        throw InputError("--radius is for the infinite board; add --board inf");
    }
    return draw_distances(call.board(), named_square(call, call.text("--from").value_or("0,0")),
                          call.piece(), call.control());
}

Drawn eigenvector(const Invocation& call) {
    return draw_eigenvector(call.board(), call.piece(), matrix_kind(call),
                            call.integer("--index", INT64_MIN).value_or(1), call.control());
}

Drawn histogram(const Invocation& call) {
    return draw_spectrum(call.board(), call.piece(), matrix_kind(call), call.control());
}

Drawn tour(const Invocation& call) {
    if (const auto path = call.text("--file")) {
        if (call.has("--open") || call.has("--from") || call.has("--to") ||
            call.has("--max-steps")) {
            throw InputError(
                "--file gives the tour; leave out --open, --from, --to and --max-steps");
        }
        const SavedTour saved = saved_tour(call, *path);
        if (const TourCheck check = verify_tour(saved, call.piece()); !check.fault.empty()) {
            say("the file holds no tour: " + check.fault);
            return Exit::refuted;
        }
        return draw_tour(saved.squares, saved.board, call.piece());
    }
    const Board board = call.board();
    detail::require_drawable(static_cast<double>(board.area()), board.name());
    const TourOptions wanted = tour_options(call);
    const TourResult result = find_tour(board, call.piece(), wanted, call.control());
    if (result.verdict != TourVerdict::found) {
        return explain_no_tour(call, wanted, result);
    }
    return draw_tour(result.squares, board, call.piece());
}

Drawn walk(const Invocation& call) { return draw_walk(walk_rule(call), call.control()); }

Drawn counterexamples(const Invocation& call) {
    const FormulaInput input = read_formula_input(call);
    const detail::Environment& environment = input.environment;
    const detail::Claim claim = detail::parse_claim(
        call.required("claim", "knight draw counterexamples 'distance(x,y) <= 6' --out c.svg"),
        environment.scope);
    require_board_used(claim, environment);
    return draw_counterexamples(detail::statement_of(claim, environment), input.ranges,
                                input.options);
}

Drawn optimum(const Invocation& call) {
    const std::string formula =
        call.required("claim", "knight draw optimum 'domination_number(8,8)' --out d.svg");
    const FormulaInput input = read_formula_input(call);
    require_board_used(detail::parse_qualified(formula, input.environment.scope),
                       input.environment);
    if (const auto picture = draw_optimum(formula, input.options)) {
        return *picture;
    }
    say("there is nothing to draw, since this optimum is undefined");
    return Exit::refuted;
}

Names walk_options() {
    Names names;
    for (const std::string& name : walk_option_names()) {
        names.push_back("--" + name);
    }
    return names;
}

std::vector<Kind> kinds() {
    const auto board_and = [](Names more) {
        more.insert(more.end(), {"--board", "--board-file", "--wrap", "--hole-marks", "--shape",
                                 "--holes", "--seed", "--layers"});
        return more;
    };
    return {{"graph", board_and({}), of_board<draw_graph>},
            {"components", board_and({}), of_board<draw_components>},
            {"cycles", board_and({"--length"}), cycles},
            {"degrees", board_and({}), of_board<draw_degrees>},
            {"distances", board_and({"--from", "--radius"}), distances},
            {"eccentricities", board_and({}), of_board<draw_eccentricities>},
            {"eigenvector", board_and({"--matrix", "--index"}), eigenvector},
            {"spectrum", board_and({"--matrix"}), histogram},
            {"tour", board_and({"--open", "--from", "--to", "--file", "--max-steps"}), tour},
            {"walk", walk_options(), walk},
            {"counterexamples", board_and({"claim", "--for", "--let", "--up-to", "--arithmetic"}),
             counterexamples},
            {"optimum", board_and({"claim", "--let", "--arithmetic"}), optimum}};
}

// `degree` for `degrees` and the like are taken as meant.
Kind chosen_kind(const Invocation& call) {
    const std::string word = detail::lower_case(call.text("kind").value_or("graph"));
    Names names;
    for (const Kind& kind : kinds()) {
        if (kind.name == word || kind.name == word + "s" ||
            (kind.name == "eccentricities" && word == "eccentricity") ||
            (kind.name == "optimum" && word == "witness")) {
            return kind;
        }
        names.push_back(kind.name);
    }
    throw InputError(fmt::format("there is no picture called {}; choose from {}",
                                 detail::quote(word), fmt::join(names, ", ")));
}

// An option that is quietly ignored would give a picture of something else than was asked for.
void refuse_foreign_options(const Invocation& call, const Kind& kind) {
    for (const Kind& other : kinds()) {
        for (const std::string& option : other.options) {
            if (option != "--piece" && call.has(option) &&
                std::find(kind.options.begin(), kind.options.end(), option) == kind.options.end()) {
                throw InputError(
                    fmt::format("`draw {}` takes no {}; leave it out, or use `draw {}`", kind.name,
                                option, other.name));
            }
        }
    }
}

PictureFormat chosen_picture_format(const Invocation& call) {
    const auto path = call.text("--out");
    if (!path && writes_to_terminal(call) && call.text("--format") != "tikz") {
        throw InputError("a picture needs a file; add --out picture.svg, or .pdf, .png or .tikz");
    }
    return picture_format(path && !call.has("--format")
                              ? *path
                              : "a." + call.choice("--format", {"svg", "pdf", "png", "tikz"}));
}

Exit run_draw(const Invocation& call) {
    const Kind kind = chosen_kind(call);
    refuse_foreign_options(call, kind);
    const PictureFormat format = chosen_picture_format(call);
    const PictureStyle style = picture_style(call);
    const Drawn drawn = kind.draw(call);
    if (const Exit* failure = std::get_if<Exit>(&drawn)) {
        return *failure;
    }
    const std::string bytes = std::get<Picture>(drawn).bytes(format, style);
    call.write([&bytes](std::ostream& out) { out << bytes; });
    return Exit::done;
}

Command draw_command() {
    std::vector<Option> all{
        {"kind", "KIND",
         "graph (the default), components, cycles, degrees, distances, eccentricities, "
         "eigenvector, "
         "spectrum, tour, walk, counterexamples or optimum"},
        {"claim", "CLAIM", "counterexamples: the claim; optimum: the quantity"},
        {"--out", "FILE", "the picture, ending in .svg, .pdf, .png, or .tikz or .tex"},
        options::format("svg|pdf|png|tikz"),
        options::board("rows x columns, such as 8x8; for distances, also inf"),
        options::board_file(),
        options::wrap(),
        options::piece(),
        options::threads(),
        {"--length", "K", "cycles: their length (default 4)"},
        {"--from", "SQUARE", "distances, tour: the first square (default 0,0)"},
        {"--to", "SQUARE", "tour: the last square"},
        {"--radius", "R", "distances: how much of the infinite board to show (default 12)"},
        {"--matrix", "NAME",
         "eigenvector, spectrum: adjacency (the default), laplacian or normalized"},
        {"--index", "K",
         "eigenvector: 1 is of the largest eigenvalue (the default), -1 of the smallest"},
        {"--open", "", "tour: an open one"},
        {"--file", "FILE", "tour: draw this one, a list of squares or a matrix of steps"},
        {"--for", "RANGE", "counterexamples: such as x,y=-20..20", true},
        {"--let", "DEFINITION", "counterexamples, optimum: such as 'T(k) = k(k+1)/2'", true},
        {"--max-steps", "N", "tour, walk: as in `knight tour` and `knight walk`"}};
    for (const std::string& name : walk_options()) {
        if (std::none_of(all.begin(), all.end(),
                         [&](const Option& known) { return known.name == name; })) {
            all.push_back({name, "VALUE", "walk: as in `knight walk`"});
        }
    }
    return {
        "draw",
        "Draw a graph, a heat map, a tour, a spectrum, a walk, a claim or an optimum",
        {"knight draw --board 5x5 --out k.svg",
         "knight draw components --board 2x10 --out strands.pdf",
         "knight draw distances --board inf --radius 10 --out distances.svg",
         "knight draw optimum 'domination_number(6,6)' --out knights.tikz",
         "knight draw walk --cutoff 2 --dark --out walk.png",
         "knight draw counterexamples 'distance(x,y) >= distance(x-1,y) for x >= 1' --out c.svg"},
        options::with_style_options(all),
        run_draw};
}

const Registration draw_registration(draw_command);

}  // namespace
}  // namespace knight
