// What the report finds. The CSV files, the summary and the page all show these same values.
#pragma once

#include <Eigen/Core>
#include <array>
#include <cstdint>
#include <map>
#include <string>
#include <string_view>
#include <vector>

#include "degree_pattern.hpp"
#include "knightgraph/claim/check.hpp"
#include "knightgraph/claim/prove.hpp"
#include "knightgraph/spectral/spectrum.hpp"
#include "knightgraph/walk/walk.hpp"

namespace knight {

using namespace knightgraph;

/// Where claims come from. The report is grouped by these.
struct ClaimSource {
    std::string id;
    std::string title;
    std::vector<std::string> topics;  ///< its claim files, without the extension
};

/// A row of claims.csv.
struct ClaimFinding {
    std::string source;  ///< a ClaimSource::id
    std::string topic;
    std::string title;
    std::string credit;
    std::string oeis;
    std::vector<std::string> definitions{};  ///< those that it needs, such as `T(k) = k(k+1)/2`
    CheckResult check{};
    ProofResult proof{};
    /// Its proof or its refutation as a web page, and where that is written; empty without either.
    std::string proof_page{};
    std::string proof_file{};
    /// Whether it corrects the claim before it. Every refuted claim is followed by a proved one.
    bool is_correction = false;

    /// `proved`; `checked`, if it holds over its range but has no proof; `refuted`; or `undecided`.
    std::string status() const;
    bool is_refuted() const { return status() == "refuted"; }
    /// Of a refuted claim: `m=1, n=2`, or nothing if it has no variable.
    std::string smallest_point() const;
    Counterexample smallest() const;
    /// `at m=1, n=2 the graph gives 0, not -2`.
    std::string refutation() const;
};

/// A row of edges.csv.
struct EdgeFinding {
    Board board;
    std::int64_t edges = 0;
    std::int64_t components = 0;
    Value formula;  ///< of edge_formula
};

/// degree_matrices/MxN.csv.
struct DegreeFinding {
    Board board;
    Eigen::MatrixXi degrees;
};

/// A row of distances.csv: a square of the infinite board.
struct DistanceFinding {
    Square square;
    std::int64_t distance = 0;  ///< by search
    std::int64_t closed_form = 0;
    std::int64_t literal_formula = 0;  ///< the formula as it is written up, which is false
};

/// Rows of spectra.csv: a board's adjacency spectrum.
struct SpectrumFinding {
    Board board;
    std::vector<Eigenvalue> eigenvalues;
};

/// A row of walks.csv.
struct WalkFinding {
    std::int64_t cutoff = 0;
    WalkResult end;
};

/// The figures of OEIS A329519, the walk that shuns squares with over six visited neighbours.
struct CrowdedWalk {
    static constexpr std::int64_t cutoff = 6;
    static constexpr std::size_t opening_length = 20;

    WalkResult end;
    std::vector<std::int64_t> opening;
    std::int64_t shared_terms = 0;    ///< with the plain walk
    std::int64_t parts_to = 0;        ///< its next term,
    std::int64_t plain_parts_to = 0;  ///< and the plain walk's
    std::int64_t lowest_unvisited = 0;
    /// By the number of visited neighbours: how often the lowest free square had so many, and how
    /// often the knight was forced onto such a square.
    std::map<std::int64_t, std::int64_t> crowded;
    std::map<std::int64_t, std::int64_t> forced;
    std::vector<CrowdedMove> forced_moves;
    /// Of a knight that takes the lowest number when it is forced.
    std::int64_t steps_taking_lowest = 0;
};

struct Findings {
    static constexpr const char* edge_formula = "(2m-3)(2n-3)-1";
    /// The write-up's mistake is to apply the two exceptions inside D and A.
    static constexpr std::array<const char*, 3> literal_definitions{
        "D(t) = if(t = 2, 4, 2*ceil(t/3))", "A(t) = if(t = 1, 3, 2*floor(t/4) + t mod 4)",
        "L(a,b) = if(2b > a, (a-b) + D(2b-a), if(2b < a, b + A(a-2b), a-b))"};
    static constexpr const char* literal_formula = "L(max(|x|,|y|), min(|x|,|y|))";
    /// `distances` has every square with |x|,|y| up to this, in row order.
    static constexpr std::int64_t distance_reach = 60;

    std::vector<ClaimSource> sources;
    /// By source. In each, the refuted ones come first, each with its correction after it.
    std::vector<ClaimFinding> claims;
    std::vector<EdgeFinding> edges;      ///< every board up to 20x20
    std::vector<DegreeFinding> degrees;  ///< 1x1 to 12x12, then 2x3, 2x10, 3x4, 3x5 and 4x5
    std::vector<DistanceFinding> distances;
    std::vector<SpectrumFinding> spectra;  ///< of the boards of `degrees`
    std::vector<WalkFinding> walks;        ///< cutoffs 1 to 8
    CrowdedWalk crowded_walk;
    DegreePattern degree_pattern;  ///< of the knight on n x n

    /// How many claims have that status, of one source or of all.
    std::int64_t count(std::string_view status, std::string_view source = {}) const;
    /// `3 false, 16 proved`.
    std::string score(std::string_view source = {}) const;
};

Findings find_all(const Control& control);

}  // namespace knight
