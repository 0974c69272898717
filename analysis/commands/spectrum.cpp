#include "knightgraph/spectral/spectrum.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <ostream>

#include "command.hpp"
#include "knightgraph/board/sides.hpp"
#include "knightgraph/spectral/estimates.hpp"
#include "knightgraph/support/error.hpp"

namespace knight {
namespace {

using detail::Cell;
using detail::TableFormat;
using detail::TableWriter;

SpectrumOptions spectrum_options(const Invocation& call) {
    const std::string matrix = call.choice("--matrix", {"adjacency", "laplacian", "normalized"});
    SpectrumOptions chosen;
    if (matrix != "adjacency") {
        chosen.matrix = matrix == "laplacian" ? MatrixKind::laplacian : MatrixKind::normalized;
    }
    chosen.top = call.integer("--top", 1).value_or(0);
    chosen.bottom = call.integer("--bottom", 1).value_or(0);
    return chosen;
}

/// A long strip can have eigenvalues too small for any tolerance. Where the exact nullity costs
/// little beside the spectrum, this says so.
void compare_with_nullity(const Invocation& call, const SpectrumOptions& chosen,
                          const std::vector<Eigenvalue>& values) {
    using namespace detail::spectral;
    const auto zero = std::ranges::find(values, 0.0, &Eigenvalue::value);
    if (chosen.matrix != MatrixKind::adjacency || zero == values.end()) {
        return;
    }
    const Board board = call.board();
    const Outline outline = outline_of(board, call.piece());
    Control control = call.control();
    const double spent = spectrum_cost(outline, chosen, false, control.method).steps;
    control.method = Method::search;
    if (nullity_cost(outline, control.method).steps > spent / 2 + 1e7) {
        return;
    }
    const std::int64_t exact = nullity(board, call.piece(), control);
    if (exact != zero->multiplicity) {
        say(fmt::format(
            "the row for 0 holds {} eigenvalues that are tiny but not 0; the exact nullity is {}",
            zero->multiplicity - exact, exact));
    }
}

void write_values(const Invocation& call, const SpectrumOptions& chosen) {
    const auto values = spectrum(call.board(), call.piece(), chosen, call.control());
    compare_with_nullity(call, chosen, values);
    call.write_table({"eigenvalue", "multiplicity"}, [&](TableWriter& table) {
        for (const Eigenvalue& eigenvalue : values) {
            table.row({Value::real(eigenvalue.value), Value(eigenvalue.multiplicity)});
        }
    });
}

/// The error in a unit vector's entries is absolute, so digits past the twelfth decimal are noise.
Value vector_entry(double entry) { return Value::real(std::round(entry * 1e12) / 1e12 + 0.0); }

void write_vectors(const Invocation& call, const SpectrumOptions& chosen) {
    const Board board = call.board();
    const auto vectors = eigenvectors(board, call.piece(), chosen, call.control());
    // A box of one layer has the column z too.
    const bool box =
        board.layers() > 1 || detail::parse_sides(call.text("--board").value_or("1")).size() == 3;
    const std::int64_t width = board.columns();
    const std::int64_t height = board.layer_rows();
    std::vector<std::string> columns{"vector", "eigenvalue"};
    if (box) {
        columns.emplace_back("z");
    }
    columns.emplace_back("y");
    for (std::int64_t x = 0; x < width; ++x) {
        columns.push_back(fmt::format("x{}", x));
    }
    call.write_table(columns, [&](TableWriter& table) {
        for (std::size_t index = 0; index < vectors.size(); ++index) {
            const Eigenvector& vector = vectors[index];
            for (Eigen::Index row = 0; row < vector.entries.rows(); ++row) {
                std::vector<Cell> cells{Value(index + 1), Value::real(vector.value)};
                if (box) {
                    cells.emplace_back(Value(row / height));
                }
                cells.emplace_back(Value(row % height));
                for (Eigen::Index x = 0; x < width; ++x) {
                    cells.emplace_back(vector_entry(vector.entries(row, x)));
                }
                table.row(cells);
            }
        }
    });
}

/// From the plain text: exponents get braces, and products lose their stars.
std::string latex_formula(std::string_view text) {
    std::string formula;
    bool in_exponent = false;
    for (const char symbol : text) {
        if (in_exponent && (symbol < '0' || symbol > '9')) {
            formula += '}';
            in_exponent = false;
        }
        if (symbol == '^') {
            formula += "^{";
            in_exponent = true;
        } else if (symbol != '*' && !(symbol == ' ' && formula.ends_with(' '))) {
            formula += symbol;
        }
    }
    return fmt::format("${}{}$", formula, in_exponent ? "}" : "");
}

void write_polynomial(const Invocation& call, const SpectrumOptions& chosen) {
    for (const char* other : {"--top", "--bottom", "--vectors"}) {
        if (call.has(other)) {
            throw InputError(fmt::format("--charpoly cannot be combined with {}; drop one", other));
        }
    }
    const TableFormat format = call.has("--format") ? call.table_format() : TableFormat::text;
    const std::vector<Factor> factors =
        characteristic_polynomial(call.board(), call.piece(), chosen.matrix, call.control());
    if (format != TableFormat::csv) {
        const std::string text = to_string(factors);
        call.write([&](std::ostream& out) {
            out << (format == TableFormat::latex ? latex_formula(text) : text) << '\n';
        });
        return;
    }
    call.write_table({"factor", "degree", "multiplicity"}, [&](TableWriter& table) {
        for (const Factor& factor : factors) {
            table.row({polynomial_text(factor.coefficients), Value(factor.coefficients.size() - 1),
                       Value(factor.multiplicity)});
        }
    });
}

Exit run_spectrum(const Invocation& call) {
    const SpectrumOptions chosen = spectrum_options(call);
    call.choice("--format", {"csv", "text", "latex"});  // refused now, not after the work
    if (call.has("--charpoly")) {
        write_polynomial(call, chosen);
    } else if (call.has("--vectors")) {
        write_vectors(call, chosen);
    } else {
        write_values(call, chosen);
    }
    return Exit::done;
}

Command spectrum_command() {
    return {
        "spectrum",
        "Eigenvalues with multiplicities, eigenvectors, or the characteristic polynomial",
        {"knight spectrum --board 4x4", "knight spectrum --board 100x100 --top 3",
         "knight spectrum --board 5x5 --matrix laplacian --bottom 2 --vectors",
         "knight spectrum --board 4x4 --charpoly"},
        {options::board("rows x columns, such as 8x8, or a box, such as 4x4x4"),
         options::board_file(),
         options::wrap(),
         options::piece(),
         {"--matrix", "adjacency|laplacian|normalized", "the matrix; adjacency by default"},
         {"--top", "K", "only the K largest eigenvalues, repeats counted; the last row is whole"},
         {"--bottom", "K", "the same for the K smallest"},
         {"--vectors", "", "write unit eigenvectors, each in the board's outline"},
         {"--charpoly", "", "print the exact characteristic polynomial, factored"},
         options::method(),
         options::threads(),
         options::format(),
         options::out()},
        run_spectrum};
}

const Registration spectrum_registration(spectrum_command);

}  // namespace
}  // namespace knight
