// The distances on the strips of one width, of every length, as one finite table.
//
// Two squares are a gap of columns apart, with some room to their left and to their right. Room
// past a margin changes nothing, and once the gap is past a start, each period more adds a fixed
// gain. The four numbers are found by trial, and proved by searching every strip up to a length
// that shows each situation that a square and its neighbours can be in: docs/methods/strips.md.
#pragma once

#include "knightgraph/proof/detail/strip.hpp"

namespace knightgraph::detail::proof {

/// The columns and rows of two squares, of which the first is not to the right of the second.
struct StripPair {
    int left = 0;
    int gap = 0;
    int right = 0;
    int first_row = 0;
    int second_row = 0;
};

/// Its rows may wrap. Its columns do not, whatever those of the StripView do.
class StripTable {
public:
    /// A table that is yet to be filled. Its margin is `scale` times the longest step along it.
    StripTable(const StripView& strip, int scale);

    /// A bound on the work of `fill`: a search from every square of every length.
    double steps() const;
    /// Whether the table is right for every length.
    bool fill(const Control& control);

    int rows() const { return rows_; }
    int reach() const { return reach_; }
    int longest_searched() const { return 2 * (margin + reach_) + start + period + reach_; }
    /// From this length on, each pair has a gap or some room from which a period can be cut.
    int settled_length() const;

    /// no_value if neither square can reach the other.
    int distance(StripPair pair) const;
    /// Each unordered pair of distinct squares once, with its distance.
    void for_each_pair(int length, const std::function<void(const StripPair&, int)>& visit) const;
    /// Cases of the distance, for the five numbers of a StripPair.
    Cases expand(const std::vector<Polynomial>& pair, const Region& region) const;

    int margin = 0;
    int start = 0;
    int period = 1;
    int gain = 0;

private:
    StripPair pair_of(int length, int first, int second) const;
    std::size_t place(const StripPair& pair) const;
    std::vector<int> search(int length, int source) const;
    bool guess_period();
    bool enter(int length, int column, int row);

    int rows_;
    bool wraps_across_;
    int reach_ = 1;
    std::vector<Square> moves_;
    std::vector<int> entries_;
};

/// The step holds a StripTable, unless it has an obstacle.
SharedDerivation derive_table(const StripView& strip, const Control& control);

/// A measure that is, on each class of lengths from `settled` on, undefined or a polynomial.
struct StripLaw {
    std::string name;
    std::string why;
    int degree = 1;
    int period = 1;
    int settled = 1;
    /// For one length, from `least` on; empty if the argument for longer strips fails there.
    std::function<std::optional<std::int64_t>(int length)> at{};
    int least = 1;
};

/// Its cases, which are unknown below the least length. It rests on the premise.
Cases measured(const StripLaw& law, const SharedDerivation& premise, const CallSite& site,
               const StripView& strip, const Region& region);

}  // namespace knightgraph::detail::proof
