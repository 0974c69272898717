// The lines of a board file, the marks in a line, and whether a line is words.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>
#include <vector>

namespace knightgraph::detail {

/// A character, or in a list a whole field.
using Marks = std::vector<std::string_view>;

/// Which marks are holes, and so which characters may pad a line.
class HoleMarks {
public:
    /// `given` has been through plain_signs and outlives this; empty for the usual marks.
    explicit HoleMarks(std::string_view given);

    bool are_given() const { return are_given_; }
    bool has_space() const { return contains(" "); }
    bool contains(std::string_view mark) const;
    const Marks& all() const { return marks_; }
    std::string_view padding() const { return padding_; }

private:
    bool are_given_;
    Marks marks_;
    std::string padding_ = ",;|\t \"'";
};

struct BoardLine {
    std::size_t number = 0;
    std::string_view text;
    bool follows_blank = false;
};

/// The lines that are not blank, with each row of a bracketed matrix as a line of its own.
std::vector<BoardLine> board_lines(std::string_view text, const HoleMarks& holes);

struct BoardRow {
    /// `1` and `0` stand for those numbers in any notation and for truth values, and an empty cell
    /// is a space.
    Marks marks;
    bool is_list = false;  ///< whether commas or the like part them
    /// Empty cells at the sides, which are not among the marks.
    std::size_t left_margin = 0;
    std::size_t right_margin = 0;
};

BoardRow board_row(std::string_view line, const HoleMarks& holes);

/// Whether a field of a list is one character or a whole number.
bool is_one_mark(std::string_view mark);

/// Whether three different letters stand in a run, as they seldom do in a drawing.
bool has_word(std::string_view line);

/// Whether the line reads as a title or a header, and not as a row with a mistake in it.
bool is_words(std::string_view line, const HoleMarks& holes);

}  // namespace knightgraph::detail
