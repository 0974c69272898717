#include "knightgraph/io/table_writer.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <sstream>

#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

using namespace std::string_literals;

std::string written(TableFormat format, const std::vector<std::string>& columns,
                    const std::vector<std::vector<Cell>>& rows) {
    std::ostringstream out;
    TableWriter table(out, format, columns);
    for (const auto& row : rows) {
        table.row(row);
    }
    table.finish();
    return out.str();
}

TEST(Value, IsExactAtAnySize) {
    EXPECT_EQ(Value(UINT64_MAX).to_string(), "18446744073709551615");
    EXPECT_EQ(Value(Rational(6, 3)), Value(2));
    EXPECT_EQ(Value(Rational(-3, 4)).to_string(), "-3/4");
    EXPECT_EQ(Value(Integer(1) << 70U), Value(Rational(Integer(1) << 70U)));
    EXPECT_THROW(Value(Rational(1, 2)).to_integer(), InputError);
}

TEST(Value, WritesRealsWithTwelveDigits) {
    EXPECT_EQ(Value::real(std::sqrt(2.0)).to_string(), "1.41421356237");
    EXPECT_EQ(Value::real(-0.0).to_string(), "0");
    EXPECT_FALSE(Value::real(HUGE_VAL).is_defined());
    EXPECT_NE(Value::real(1), Value(1));
}

TEST(Csv, QuotesAndLeavesUndefinedEmpty) {
    EXPECT_EQ(
        written(TableFormat::csv, {"f(m,n)", "b"}, {{Value(-1), Value()}, {"\"a\""s, "b;c"s}}),
        "\"f(m,n)\",b\n-1,\n\"\"\"a\"\"\",\"b;c\"\n");
    EXPECT_EQ(written(TableFormat::csv, {}, {{Value()}}), "\"\"\n");
}

TEST(Csv, NeverHoldsASpreadsheetFormula) {
    for (const auto& text : {"=1+1"s, "+n"s, "-n"s, "@x"s, " =1"s, "＝1"s}) {
        EXPECT_EQ(written(TableFormat::csv, {text}, {}), "'" + text + "\n");
    }
}

TEST(AlignedText, PutsNumbersRightAndWordsLeft) {
    EXPECT_EQ(written(TableFormat::text, {"n", "name"}, {{Value(5), "×"s}, {Value(100), "ab"s}}),
              "  n  name\n  5  ×\n100  ab\n");
}

TEST(Latex, WritesMatricesAndEscapesText) {
    EXPECT_EQ(written(TableFormat::latex, {}, {{Value(1), Value()}}),
              "\\left(\\begin{array}{rr}\n1 &  \\\\\n\\end{array}\\right)\n");
    EXPECT_EQ(escape_latex("a_b\\x{%"), "a\\_b\\textbackslash{}x\\{\\%");
    EXPECT_EQ(escape_markup("<a href=\"x\">&"), "&lt;a href=&quot;x&quot;&gt;&amp;");
}

TEST(BFile, HoldsPairsOfIntegersOnly) {
    EXPECT_EQ(written(TableFormat::bfile, {"n", "a"}, {{Value(1), Value(-8)}}), "1 -8\n");
    EXPECT_THROW(written(TableFormat::bfile, {"n", "a"}, {{Value(1), Value()}}), InputError);
    EXPECT_THROW(written(TableFormat::bfile, {"m", "n", "a"}, {}), InputError);
}

}  // namespace
}  // namespace knightgraph::detail
