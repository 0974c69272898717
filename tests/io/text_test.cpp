#include "knightgraph/io/text.hpp"

#include <gtest/gtest.h>

#include "knightgraph/io/records.hpp"
#include "knightgraph/support/error.hpp"

namespace knightgraph::detail {
namespace {

using namespace std::string_view_literals;
using Rows = std::vector<std::vector<std::string>>;

Rows fields_of(std::string_view text) {
    Rows rows;
    for (const Record& record : read_records(text)) {
        rows.push_back(record.fields);
    }
    return rows;
}

TEST(DecodeText, GivesTheSameTextFromEveryEncoding) {
    for (const auto bytes :
         {"a×\nb"sv,
          "\xEF\xBB\xBF"
          "a×\r\nb"sv,
          "a\xD7\rb"sv, "a×\r\r\nb\x1A"sv,
          "\xFF\xFE"
          "a\0\xD7\0\n\0b\0"sv,
          "\xFE\xFF\0a\0\xD7\0\n\0b"sv, "a\0\xD7\0\n\0b\0"sv, "\0a\0\xD7\0\n\0b"sv,
          "\xFF\xFE\0\0a\0\0\0\xD7\0\0\0\n\0\0\0b\0\0\0"sv}) {
        EXPECT_EQ(decode_text(bytes), "a×\nb");
    }
    EXPECT_EQ(decode_text("\x80\x96\x9F"), "€–Ÿ");
    EXPECT_EQ(decode_text("\xFF\xFE\x35\xD8\x5B\xDC"), "𝑛");
}

TEST(DecodeText, RefusesBinaryAndCutText) {
    EXPECT_THROW(decode_text("PK\3\4\0\0abcdefg"sv), InputError);
    EXPECT_THROW(decode_text("\xFF\xFEx"), InputError);
}

TEST(Integers, AreReadAsTyped) {
    EXPECT_EQ(parse_int64(" −12 "), -12);
    EXPECT_EQ(parse_int64("+０７"), 7);
    EXPECT_EQ(parse_int64("-9223372036854775808"), INT64_MIN);
    EXPECT_EQ(parse_integer("010"), Integer(10));
    for (const char* text : {"", "-", "1.5", "1 2", "--1", "0x10", "9223372036854775808"}) {
        EXPECT_FALSE(parse_int64(text)) << text;
    }
}

TEST(Quote, KeepsAMessageToOneShortLine) {
    EXPECT_EQ(quote("a\nb\x1B"), "'a b '");
    EXPECT_EQ(quote("×××", 2), "'××...'");
}

TEST(NearestName, FindsSlipsButNotStrangers) {
    const std::vector<std::string> names{"edges", "wiener", "diameter"};
    EXPECT_EQ(nearest_name("Weiner", names), "wiener");
    EXPECT_EQ(nearest_name("edge", names), "edges");
    EXPECT_FALSE(nearest_name("radius", names));
}

TEST(Records, AreTheSameInEveryDialect) {
    const Rows expected{{"n", "a"}, {"1", "-2"}};
    for (const char* text :
         {"n,a\n1,-2", "n;a\n\n1; −2\n;\n", "n\ta\n1\t-2\n", "# note, one\n n  a\n1 -2 \n",
          "sep=:\nn:a\n1:-2", "\"n\",\"a\"\n\"1\", \"-2\"", "n|a\n1|-2"}) {
        EXPECT_EQ(fields_of(text), expected) << text;
    }
}

TEST(Records, KeepQuotedTextAndLineNumbers) {
    const auto records = read_records("a,\"b,\"\"c\"\"\nd\",\"\"\n\ne,,f");
    ASSERT_EQ(records.size(), 2);
    EXPECT_EQ(records[0].fields, (std::vector<std::string>{"a", "b,\"c\"\nd", ""}));
    EXPECT_EQ(records[1].line, 4);
    EXPECT_THROW(read_records("a,\"b"), InputError);
}

TEST(Records, IgnoreACommaInATitle) {
    EXPECT_EQ(fields_of("Edges, counted\n1 0\n2 0\n3 8").back(),
              (std::vector<std::string>{"3", "8"}));
}

}  // namespace
}  // namespace knightgraph::detail
