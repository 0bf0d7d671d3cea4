#include "base/escaping/csv_cell.h"
#include "base/escaping/printable.h"
#include "base/escaping/shell_word.h"

#include <gtest/gtest.h>

namespace reticle {
namespace {

TEST(Printable, SpellsOutWhatATerminalWouldActOn) {
    EXPECT_EQ(printable("a\nb\r\x1b\x7f\xc2\x9b"), R"(a\x0ab\x0d\x1b\x7f\xc2\x9b)");
    // U+202E and U+202C, U+2066 and U+2069, U+2028
    EXPECT_EQ(printable("\xe2\x80\xae\xe2\x80\xac \xe2\x81\xa6\xe2\x81\xa9 \xe2\x80\xa8"),
              R"(\xe2\x80\xae\xe2\x80\xac \xe2\x81\xa6\xe2\x81\xa9 \xe2\x80\xa8)");
    EXPECT_EQ(printable("\xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80"),
              R"(\xc0\x9b \xed\xa0\x80 \xf4\x90\x80\x80)");
    EXPECT_EQ(printableLines("a\n\x07"), "a\n\\x07");
}

TEST(Printable, KeepsEveryLanguage) {
    const std::string text = "\t\u00e9 \u5149 \u05d0 \U0001f600 \\x1b";
    EXPECT_EQ(printable(text), text);
}

TEST(ShellWord, IsQuotedOnlyWhenItMustBe) {
    EXPECT_EQ(shellWord("tint=1,0.5"), "tint=1,0.5");
    EXPECT_EQ(shellWord(""), "''");
    EXPECT_EQ(shellWord("=ls"), "'=ls'");
    EXPECT_EQ(shellWord(R"($(a)'\)"), R"('$(a)'\'''\\'')");
    EXPECT_EQ(shellPath("-o"), "./-o");
}

TEST(CsvCell, IsNoFormulaWhereverASpreadsheetSplitsIt) {
    EXPECT_EQ(csvCell("a-b, \"c\""), R"("a-b, ""c""")");
    EXPECT_EQ(csvCell("=1"), R"("'=1")");
    EXPECT_EQ(csvCell(" @a;+1;\"-2"), R"(" '@a;'+1;""'-2")");
    EXPECT_EQ(csvCell("\t=1\r\n=2"), R"("\x09=1\x0d\x0a=2")");
}

} // namespace
} // namespace reticle
