// The squares of saved tours in the file's own order and numbering, before any judgement of them.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

#include "knightgraph/board/board.hpp"

namespace knightgraph::detail {

struct Listing {
    std::vector<Square> squares{};
    /// The step of each square, or empty if the order is all that the file gives.
    std::vector<std::int64_t> steps{};
    /// The line of each square.
    std::vector<std::size_t> lines{};
    /// The rectangle, unless it is a list of squares that could lie on any.
    std::optional<Board> shape{};
    /// Whether squares were given as pairs of numbers, which some people count from 1.
    bool has_coordinates = false;
    /// What was skipped or assumed.
    std::vector<std::string> notes{};
};

/// Every tour of decoded text. `board` settles what a matrix's empty margins and square numbers
/// mean. Throws InputError.
std::vector<Listing> read_listings(std::string_view text, const std::optional<Board>& board);

/// The places in a list at which tours start, 0 first. A tour never comes back to a square, so a
/// new one starts with a paragraph or a line whose squares have nearly all been seen. Steps that
/// start again make a paragraph too.
std::vector<std::size_t> tour_starts(const Listing& list);

/// The list, cut at those places.
std::vector<Listing> part_tours(Listing list);

}  // namespace knightgraph::detail
