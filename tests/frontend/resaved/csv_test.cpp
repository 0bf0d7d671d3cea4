#include "base/text.h"
#include "frontend/data/csv_file.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

constexpr Scalar doubles{Scalar::Kind::Float, 8};
constexpr Scalar integers{Scalar::Kind::Signed, 4};

// The numbers, then the line of each notice; or the error.
std::string readingOf(std::string_view text, const Scalar& type = doubles) {
    const Scratch scratch;
    std::string reading;
    const std::string failure = failureOf([&] {
        const CsvNumbers numbers = readCsv(scratch.write("a.csv", text), type);
        for (size_t at = 0; at < numbers.bytes.size(); at += type.bytes)
            reading += (at == 0 ? "" : " ") + spellScalar(type, loadScalar(type, &numbers.bytes[at]));
        for (const Diagnostic& notice : numbers.notices)
            reading += fmt::format(" (line {})", notice.line);
    });
    return failure == "no failure" ? reading : failure.substr(failure.find("a.csv"));
}

TEST(Csv, OrdinaryFormsGiveTheSameNumbersAndNoNotice) {
    for (const char* text :
         {"1.5,-2\n1234.25,4\n", "\ufeffx,y\r\n1.5,-2\r\n\r\n1234.25,4", "x,y\r1.5,-2\r1234.25,4\r",
          "Run of 3 May; final,\n,\nx,y\nm,-\n1.5,-2\n1234.25,4\n,\n", "x;y\n1,5;-2\n1234,25;4\n",
          "1,5;\u22122;\n1.234,25;4;\n", "sep=;\n1,5;-2\n1\u00a0234,25;4\n", "x\ty\n1,5\t-2\n1234,25\t4\n",
          "\"x, in \"\"m\"\"\",\"y\n(up)\"\n\"1,5\",\"-2\"\n\"1234,25\",\"4\"\n",
          "1.5, -2\n\"1,234.25\", 4\n", "# x y\n1.500000e+00 -2.000000e+00\n1.23425E3   4\n",
          "```csv\n1.5|-2\n// more\n1'234.25|\uff14\n```\n", ",,\n,1.5,-2\n,1234.25,4\n",
          "value\n1.5\n-2\n1234.25\n4\n", "\"1,5\"\n-2\n\"1234,25\"\n4\n"})
        EXPECT_EQ(readingOf(text), "1.5 -2 1234.25 4") << text;
}

TEST(Csv, Utf16IsRead) {
    const Blob text(encodeText("x\ty\n7\t8\n", {TextStyle::Encoding::Utf16LittleEndian, true, "\r\n"}));
    EXPECT_EQ(readingOf({text.as<char>().data(), text.size()}), "7 8");
}

TEST(Csv, TheOtherLinesTellWhetherACommaSeparates) {
    EXPECT_EQ(readingOf("1,5\n2,25\n"), "1 5 2 25 (line 1)");
    EXPECT_EQ(readingOf("sep=,\n1,5\n2,25\n"), "1 5 2 25");
    EXPECT_EQ(readingOf("sep=;\n1,5\n2,25\n"), "1.5 2.25");
    EXPECT_EQ(readingOf("x,y\n1,5\n2,25\n"), "1 5 2 25");
    EXPECT_EQ(readingOf("1,5\n2,25\n", integers), "1 5 2 25");
    EXPECT_EQ(readingOf("value\n1,5\n2,25\n"), "1.5 2.25 (line 2)");
    EXPECT_EQ(readingOf("3\n1,5\n"), "3 1.5 (line 2)");
    EXPECT_EQ(readingOf("1,5\n2,05\n"), "1.5 2.05 (line 1)");
}

TEST(Csv, ThousandsAreNeverGuessedSilently) {
    EXPECT_EQ(readingOf("1,5;2\n1.234;3\n"), "1.5 2 1234 3 (line 2)");
    EXPECT_EQ(readingOf("1.234;3\n"), "1.234 3 (line 1)");
    EXPECT_EQ(readingOf("1,234;3\n"), "1.234 3 (line 1)");
    EXPECT_EQ(readingOf("1.234,3,4\n"), "1.234 3 4");
    EXPECT_EQ(readingOf("\"1,234\",3\n", integers), "1234 3 (line 1)");
    EXPECT_THAT(readingOf("\"1,234\",3\n"), HasSubstr(":1: error: the comma in '1,234' could be"));
    EXPECT_THAT(readingOf("1.5;2\n3;2,5\n"), HasSubstr(":2: error: '1.5' in line 1 and '2,5' in line 2"));
}

TEST(Csv, ABadFirstRowDoesNotPassForAHeading) {
    EXPECT_THAT(readingOf("l.5,2\n3,4\n"), HasSubstr(":1: error: expected a number, found 'l.5'"));
    EXPECT_THAT(readingOf("1.5x\n3\n"), HasSubstr(":1: error: expected a number, found '1.5x'"));
    EXPECT_THAT(readingOf("value\nn/a\n3\n"), HasSubstr(":2: error: expected a number, found 'n/a'"));
    EXPECT_THAT(readingOf("#DIV/0!,2\n3,4\n"), HasSubstr(":1: error: expected a number, found '#DIV/0!'"));
    EXPECT_EQ(readingOf("about 2\n3\n"), "3 (line 1)");
    EXPECT_THAT(readingOf("x,y\n"), HasSubstr("holds no numbers"));
}

TEST(Csv, WhatIsNotDataIsNamed) {
    EXPECT_EQ(readingOf(",x,y\n0,5,6\n1,7,8\n"), "5 6 7 8 (line 1)");
    EXPECT_EQ(readingOf(",0,1\n0,5,6\n1,7,8\n"), "5 6 7 8 (line 1)");
    EXPECT_EQ(readingOf("index,x\n0,5\n1,7\n"), "0 5 1 7 (line 1)");
    EXPECT_EQ(readingOf("name,x\nAda,5\nBo,7\nTotal,12\n"), "5 7 (line 4) (line 2)");
    EXPECT_EQ(readingOf("x,note\n5,checked\n7,\n"), "5 7 (line 2)");
    EXPECT_EQ(readingOf("Samples,2\nx,y\n5,6\n7,8\n"), "5 6 7 8 (line 1)");
    EXPECT_EQ(readingOf("1\n5\n3\n9\n"), "1 5 3 9 (line 4)");
    EXPECT_EQ(readingOf("y,x\n5,6\n"), "5 6 (line 1)");
}

TEST(Csv, OnlyAListWithNoHeadingsMayBeRagged) {
    EXPECT_EQ(readingOf("1,2,3,\n4,5,\n"), "1 2 3 4 5 (line 2)");
    EXPECT_THAT(readingOf("1,2,3\n4,5,\n"), HasSubstr(":2: error: expected a number, found '' in column 3"));
    EXPECT_THAT(readingOf("a,b,c\n1,2,3\n4,5\n"), HasSubstr(":3: error: expected a number, found ''"));
}

TEST(Csv, ANumberMustFitItsType) {
    EXPECT_EQ(readingOf("-2147483648\n0xffffffff\n12.0\n1E+03\nTRUE\n", integers),
              "-2147483648 -1 12 1000 1");
    EXPECT_THAT(
        readingOf("1\n2147483648\n", integers),
        HasSubstr(":2: error: expected an integer from -2147483648 to 2147483647, found '2147483648'"));
    EXPECT_THAT(readingOf("-1\n", {Scalar::Kind::Unsigned, 1}), HasSubstr("from 0 to 255"));
    EXPECT_THAT(readingOf("1e39\n", {Scalar::Kind::Float, 4}), HasSubstr("a 32-bit float can hold"));
    EXPECT_THAT(readingOf("70000\n", {Scalar::Kind::Float, 2}), HasSubstr("a 16-bit float can hold"));
}

TEST(Csv, AResavedPictureKeepsItsHeadings) {
    const Scratch scratch;
    EXPECT_THAT(readCsv(scratch.write("a.csv", "\"X\";\"Y\";\"R\"\n0;0;0,5\n"), doubles).headings,
                ElementsAre("x", "y", "r"));
}

} // namespace
} // namespace reticle
