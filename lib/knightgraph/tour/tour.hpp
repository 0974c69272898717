// Tours: routes that visit every square once. Finding one, checking one, and counting them all.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/board/board.hpp"
#include "knightgraph/board/piece.hpp"
#include "knightgraph/support/control.hpp"
#include "knightgraph/support/number.hpp"

namespace knightgraph {

struct TourOptions {
    /// A closed tour ends one move from its start. An open tour may end anywhere.
    bool closed = true;
    std::optional<Square> start{};
    /// The work after which the searches give up, and the SAT solver gets ten times as much. A step
    /// is one look at a square or a move.
    std::uint64_t max_steps = 500'000'000;
    /// The last square. That of a closed tour is a move from its start.
    std::optional<Square> finish{};
};

enum class TourVerdict {
    found,
    impossible,  ///< proved, by the argument in `reason`
    undecided,   ///< the search used up `max_steps`
};

struct TourResult {
    TourVerdict verdict = TourVerdict::undecided;
    /// Each square once, in order. Empty unless a tour was found.
    std::vector<Square> squares{};
    /// Why there is no tour, or why none was found.
    std::string reason{};
};

/// The knight's tours of a rectangle are built in time linear in its area; anything else is a
/// bounded search. The same arguments give the same tour. Throws InputError for a start off the
/// board, and LimitError for a board that is too large.
TourResult find_tour(const Board& board, const Piece& piece = {}, const TourOptions& options = {},
                     const Control& control = {});

/// Whether there is such a tour. Throws Undecided rather than guess. Only Method::automatic takes
/// the knight's rectangles from their theorems; otherwise a tour is built or ruled out on the
/// graph.
bool has_tour(const Board& board, const Piece& piece = {}, const TourOptions& options = {},
              const Control& control = {});

struct TourCheck {
    /// The first thing that is wrong. Empty for a tour.
    std::string fault{};
    /// Whether it is a tour that ends one move from its start.
    bool closed = false;
};

/// A closed tour may repeat its first square at the end. Faults count steps from 1.
TourCheck verify_tour(std::span<const Square> squares, const Board& board, const Piece& piece = {});

/// A tour as a file gives it, which may be no tour at all.
struct SavedTour {
    Board board{};
    /// In order, as far as the step numbers make sense.
    std::vector<Square> squares{};
    /// The number that the file gives its first square.
    std::int64_t first_step = 1;
    /// What is wrong with the step numbers after `squares`, if anything.
    std::string fault{};
    /// Whether the file counts rows and columns from 1; `squares` always count from 0.
    bool counts_from_one = false;
    /// That of its first square, from 1.
    std::size_t line = 0;
    /// What the reader skipped or assumed, a sentence each.
    std::vector<std::string> notes{};
};

/// Reads a list of squares or a matrix of step numbers, in any common encoding. Without a board it
/// takes the matrix's shape, or the least rectangle that holds the list. Throws InputError.
/// A second tour in the file is a fault of the first.
SavedTour parse_tour(std::string_view bytes, const std::optional<Board>& board = {});
/// The same for a file of any number of tours.
std::vector<SavedTour> parse_tours(std::string_view bytes, const std::optional<Board>& board = {});
TourCheck verify_tour(const SavedTour& tour, const Piece& piece = {});

/// Hamiltonian cycles, each counted once whatever its start and direction: 9862 on 6x6. Throws
/// LimitError unless the board is narrow or small.
Integer count_closed_tours(const Board& board, const Piece& piece = {},
                           const Control& control = {});

/// Hamiltonian paths, each counted in both directions, closed or not: 1728 on 5x5. Throws
/// LimitError unless the board is narrow or small.
Integer count_hamiltonian_paths(const Board& board, const Piece& piece = {},
                                const Control& control = {});

}  // namespace knightgraph
