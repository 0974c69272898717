// Eigenvalues before they are rounded for print, and the pieces from which they are gathered.
#pragma once

#include <cstdint>
#include <string_view>
#include <vector>

#include "knightgraph/spectral/detail/solvers.hpp"
#include "knightgraph/spectral/spectrum.hpp"

namespace knightgraph::detail::spectral {

/// The spectrum of a board that Outline::has_waves, from its Fourier modes.
std::vector<Eigenvalue> torus_spectrum(const Board& board, const Piece& piece,
                                       const SpectrumOptions& options, const Control& control);

struct Request {
    Bounds bounds;
    /// How many of the largest eigenvalues are wanted; 0 for all.
    std::int64_t count = 0;
    bool with_vectors = false;
    /// Whether there is one block, and only its largest eigenvalue, known to be simple, is wanted.
    bool top_is_simple = false;
    std::string_view name;
};

/// For each block, at least those of its modes that the request takes in.
std::vector<Modes> solve_blocks(std::span<const Block> blocks, const Request& request,
                                const Control& control);

struct Mode {
    double value = 0;
    std::size_t block = 0;
    std::size_t index = 0;
};

/// The wanted modes, largest first, and the distinct eigenvalues into which they fall.
struct Levels {
    std::vector<Mode> modes;
    std::vector<Eigenvalue> distinct;
    /// Where each level ends in `modes`.
    std::vector<std::size_t> ends;
    std::int64_t count = 0;
    /// No value under this would join the last level.
    double floor = 0;
};

Levels gather(std::span<const Block> blocks, std::span<const Modes> modes, const Request& request);

}  // namespace knightgraph::detail::spectral
