#include "ui/window/editor/brackets.h"
#include "ui/window/editor/dragged_number.h"
#include "ui/window/editor/search.h"
#include "ui/window/editor/utf8.h"

#include <gtest/gtest.h>

#include <algorithm>
#include <random>

namespace reticle::window {
namespace {

std::string afterTyping(const char* before, std::u32string_view keys) {
    TextEditor editor(before);
    editor.travel(Travel::TextEnd);
    for (const char32_t key : keys) {
        if (key == '\n')
            editor.breakLine();
        else if (key == '\b')
            editor.erase(Travel::Left);
        else
            editor.type(key);
    }
    return editor.text();
}

// The number is the first that has a 5 in it.
std::string afterDragging(const std::string& text, double pixels) {
    TextEditor editor(text);
    std::optional<DraggedNumber> number = DraggedNumber::at(editor, static_cast<int>(text.find('5')));
    if (number)
        number->dragTo(editor, pixels);
    return editor.text();
}

TEST(IncrementalEdits, LeaveWhatReadingTheWholeTextWouldGive) {
    constexpr std::u32string_view pieces[] = {U"/*", U"*/", U"//", U"\n", U"\n\n", U"\t", U"\"",
                                              U"光", U"if", U"1.", U"(",  U"#",    U" ",  U""};
    std::mt19937 random(1); // NOLINT(cert-msc32-c,cert-msc51-cpp)
    TextEditor editor("");
    for (int round = 0; round < 1500; ++round) {
        const int begin = static_cast<int>(random() % (editor.buffer().size() + 1));
        const int end = std::min(begin + static_cast<int>(random() % 3), editor.buffer().size());
        if (round % 7 == 0)
            editor.undo();
        else
            editor.replace({begin, end}, pieces[random() % std::size(pieces)]);
        const TextEditor fresh(toUtf8(editor.buffer().text()));
        ASSERT_EQ(editor.text(), fresh.text());
        ASSERT_EQ(editor.tokens(), fresh.tokens()) << editor.text();
        ASSERT_EQ(editor.buffer().widestRow(), fresh.buffer().widestRow());
        ASSERT_EQ(editor.buffer().rowCount(), std::ranges::count(editor.text(), '\n') + 1);
        for (int row = 0; row < fresh.buffer().rowCount(); ++row)
            ASSERT_EQ(editor.buffer().rowRange(row), fresh.buffer().rowRange(row));
    }
}

TEST(Indentation, FollowsStatementsWithoutBraces) {
    EXPECT_EQ(afterTyping("", U"for (;;)\nif (a) // why\nb();\nc();\nif (d)\n{\ne;\n}"),
              "for (;;)\n    if (a) // why\n        b();\nc();\nif (d)\n{\n    e;\n}");
}

TEST(Indentation, UsesTheFilesOwnStepAndLeavesNoBlanksBehind) {
    EXPECT_EQ(afterTyping("f() {\n  a;", U"\n\nif (b) {\n\bc;"), "f() {\n  a;\n\n  if (b) {\n  c;");
    EXPECT_EQ(afterTyping("void f(int a,\n       int b) {", U"\nc;\n}"),
              "void f(int a,\n       int b) {\n    c;\n}");
}

TEST(Brackets, InCommentsAndStringsDoNotCount) {
    const TextEditor editor("f(a[0] /* ) */, \")\", (b)) {");
    EXPECT_EQ(partnerOf(editor, 1), 24);
    EXPECT_EQ(partnerOf(editor, 24), 1);
    EXPECT_EQ(partnerOf(editor, 10), std::nullopt);
    EXPECT_EQ(partnerOf(editor, 26), std::nullopt);
}

TEST(Lines, AreMovedDuplicatedAndDeleted) {
    TextEditor editor("a\nb\nc");
    editor.moveLines(Travel::Up);
    editor.moveLines(Travel::Down);
    editor.moveLines(Travel::Down);
    editor.duplicateLines();
    EXPECT_EQ(editor.text(), "b\nc\na\na");
    editor.deleteLines();
    editor.moveLines(Travel::Up);
    EXPECT_EQ(editor.text(), "b\na\nc");
}

TEST(Searching, GoesByCaseAndWholeWords) {
    const TextBuffer buffer(U"Été été étés _été aaa");
    EXPECT_EQ(findMatches(buffer, {U"été"}).size(), 4);
    EXPECT_EQ(findMatches(buffer, {U"été", true}).size(), 3);
    EXPECT_EQ(findMatches(buffer, {U"été", false, true}), (std::vector<TextRange>{{0, 3}, {4, 7}}));
    EXPECT_EQ(findMatches(buffer, {U"aa"}).size(), 1);
}

TEST(Searching, ReplacesAllAsOneStep) {
    TextEditor editor("x + x * x;");
    editor.select(6, 6);
    replaceMatches(editor, findMatches(editor.buffer(), {U"x"}), U"xx");
    EXPECT_EQ(editor.text(), "xx + xx * xx;");
    EXPECT_EQ(editor.caret().position(), 8);
    editor.undo();
    EXPECT_EQ(editor.text(), "x + x * x;");
}

TEST(DraggedNumbers, StayValidLiteralsOfTheirType) {
    EXPECT_EQ(afterDragging("f(.5)", 20), "f(0.60)");
    EXPECT_EQ(afterDragging("f(-0.5f)", 120), "f(0.10f)");
    EXPECT_EQ(afterDragging("a-0.5", -120), "a- -0.10");
    EXPECT_EQ(afterDragging("i < 5", 17), "i < 7");
    EXPECT_EQ(afterDragging("5u", -800), "0u");
    EXPECT_EQ(afterDragging("5e-3", 20), "5.10e-3");
    EXPECT_EQ(afterDragging("0.005", 4), "0.007");
    EXPECT_EQ(afterDragging("0x5F + v5", 80), "0x5F + v5");
}

TEST(DraggedNumbers, AreOneStepOfTheHistory) {
    TextEditor editor("9.5;");
    DraggedNumber number = DraggedNumber::at(editor, 0).value();
    for (const double pixels : {10, 200, 100})
        number.dragTo(editor, pixels);
    editor.undo();
    EXPECT_EQ(editor.text(), "9.5;");
    EXPECT_FALSE(number.dragTo(editor, 2));
    editor.redo();
    EXPECT_EQ(editor.text(), "10.00;");
}

} // namespace
} // namespace reticle::window
