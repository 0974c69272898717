// In words: why each of the knight's theorems follows from its obligations.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include "knightgraph/formula/printer.hpp"
#include "knightgraph/proof/detail/knight_formulas.hpp"

namespace knightgraph::detail::proof {
namespace {

std::string shown(std::string_view name) {
    const NamedFormula& formula = knight_formula(name);
    return fmt::format("$ {}({}) = {}", name, fmt::join(formula.parameters, ","),
                       to_text(formula.body));
}

constexpr const char* checks_by_computer =
    "Each was checked by computer for all values of its variables, by splitting them into cases on "
    "which every term is linear. The table gives the number of comparisons of linear forms that "
    "this took.";

}  // namespace

SharedDerivation distance_criterion() {
    return noted("Presburger model", "a criterion for distances",
                 {"Let `f` give each square a whole number that is at least 0, or infinity, and "
                  "let `f` be 0 at the square `s`. Suppose that `f` rises by at most 1 along each "
                  "move, and that from each square but `s` at which it is finite it falls by 1 "
                  "along some move. Then `f` is the distance from `s`."},
                 {"Along a shortest path from `s`, the function rises by at most 1 a move, so it "
                  "is at most the distance. From a square where it is finite, the falling moves "
                  "must come to an end, and can end only at `s`. They make a path with as many "
                  "moves as the value there, so the distance is at most `f`."});
}

void argue(Theorem theorem, Derivation& step) {
    switch (theorem) {
        case Theorem::plane:
            step.lemma = {
                "For `x >= y >= 0`, let", shown("octant"), "and for any square let", shown("plane"),
                std::string("Then `plane(x,y)` is the knight's distance from (0,0) to (`x`,`y`) on "
                            "the infinite board.")};
            step.argument = {
                fmt::format("The function and the moves both have the eight symmetries of the "
                            "square. So it is enough to verify the conditions of the criterion at "
                            "the squares with `x >= y >= 0`, with their neighbours anywhere. {}",
                            checks_by_computer),
                "@table checks", "All of them hold."};
            return;
        case Theorem::board:
            step.lemma = {
                "Let `m >= 5` and `n >= 5`. Define `board(m,n,x,y,u,v)` to be 4 if (`x`,`y`) and "
                "(`u`,`v`) are diagonal neighbours of which one is a corner of the board, and "
                "`plane(u-x, v-y)` otherwise. This is the knight's distance between those squares "
                "on the `m` by `n` board, which is therefore connected."};
            step.argument = {
                fmt::format("Reflecting or transposing the board keeps the function, so we may "
                            "take `u-x >= v-y >= 0`. We verify the conditions of the criterion, "
                            "with only the moves that stay on the board. A rise need be checked "
                            "only where one of the two pairs is an exception, since elsewhere it "
                            "is a rise of the plane's distance. {}",
                            checks_by_computer),
                "@table checks", "All of them hold."};
            return;
        case Theorem::diameter:
            step.lemma = {"Let `m >= 5` and `n >= 5`, and let",
                          shown("farthest"),
                          "Then on the `m` by `n` board",
                          shown("eccentricity"),
                          shown("diameter"),
                          shown("radius")};
            step.argument = {
                fmt::format("For `x >= y >= 0` and each step (`a`,`b`) below, `plane(x,y) <= "
                            "max(4, plane(x+a,y+b))`. {}",
                            checks_by_computer),
                "@table checks",
                "By symmetry the same holds for all `x >= 0` and `y >= 0`. Take a box from (0,0) "
                "to (`p`,`q`), where `p` and `q` are at least 2. Such steps lead from any of its "
                "points, within it, to (`p`,`q`), (`p-1`,`q`) or (`p`,`q-1`); and it holds (2,2), "
                "at distance 4. So the greatest distance in it is `farthest(p,q)`. Up to sign, the "
                "offsets from (`x`,`y`) to the other squares fill the box with `p = max(x, n-1-x)` "
                "and `q = max(y, m-1-y)`, and the exceptions at the corners are 4. That gives the "
                "eccentricity. The largest such box gives the diameter, and the smallest the "
                "radius."};
            return;
        case Theorem::wraps:
            step.lemma = {
                ("Take two squares whose columns differ by `x` and whose rows differ by `y`. The "
                 "knight's distance between them on a cylinder with `m >= 5` and `n >= 7`, and on "
                 "a torus with `m >= 7` and `n >= 7`, is"),
                shown("around"),
                shown("torus"),
                "Let `m + n >= 20` too, and let",
                shown("ring"),
                shown("odd_torus"),
                "Then on the cylinder",
                shown("cylinder_eccentricity"),
                shown("cylinder_diameter"),
                shown("cylinder_radius"),
                "On the torus every eccentricity, and so the radius and the diameter, is",
                shown("torus_diameter")};
            step.argument = {
                "Paths on the torus lift to the plane. Those on the cylinder lift to a strip "
                "without end, which has no corner, and so has the plane's distances. So the "
                "distance is the least of `plane(x+i*n, y+j*m)` over all integers `i`, and on the "
                "torus over all `j`. An image with `i` other than 0 and -1 is at least 7 columns "
                "away, and so at least 4 moves. It differs by an even number of columns from the "
                "image with `i` = 0 or -1 of the same parity, which is no further out. Past 4 the "
                "distance does not fall along (2,0), so that image is no more moves away. The same "
                "holds for `j`.",
                fmt::format("By symmetry it remains to see that no square with `2*x <= n`, and on "
                            "the torus `2*y <= m`, is further than the stated value, and that one "
                            "is as far. {}",
                            checks_by_computer),
                "@table checks", "All of them hold."};
            return;
    }
}

}  // namespace knightgraph::detail::proof
