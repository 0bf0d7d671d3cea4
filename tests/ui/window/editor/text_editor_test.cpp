#include "ui/window/editor/text_editor.h"
#include "ui/window/editor/utf8.h"

#include <gtest/gtest.h>

namespace reticle::window {
namespace {

void typeText(TextEditor& editor, std::u32string_view text) {
    for (const char32_t character : text) {
        if (character == '\n')
            editor.breakLine();
        else
            editor.type(character);
    }
}

// With a bar where the cursor is.
std::string withCursor(const TextEditor& editor) {
    std::u32string text = editor.buffer().text();
    return toUtf8(text.insert(editor.caret().position(), U"|"));
}

TEST(Utf8, CharactersOfEveryLengthRoundTrip) {
    const std::string bytes = "a\xC3\xA9\xE5\x85\x89\xF0\x9F\x8C\x84";
    EXPECT_EQ(toCodePoints(bytes), U"a\u00E9\u5149\U0001F304");
    EXPECT_EQ(toUtf8(toCodePoints(bytes)), bytes);
}

TEST(Utf8, BrokenSequencesSwallowNothingElse) {
    EXPECT_EQ(toCodePoints("\x80z\xE5\x85z\xC3"), U"\uFFFDz\uFFFDz\uFFFD");
}

TEST(TextEditor, BackspaceRemovesAWholeCharacter) {
    TextEditor editor("// é光");
    editor.travel(Travel::TextEnd);
    editor.erase(Travel::Left);
    EXPECT_EQ(editor.text(), "// é");
}

TEST(TextEditor, IndentsInsideBracesAndOutdentsTheClosingOne) {
    TextEditor editor("");
    typeText(editor, U"void f() {\nif (a) {\nb();\n}\n}");
    EXPECT_EQ(editor.text(), "void f() {\n    if (a) {\n        b();\n    }\n}");
}

TEST(TextEditor, EnterBetweenBracesOpensABlockWithTheFilesOwnIndentation) {
    TextEditor editor("{\n\tif (a) {}");
    editor.select(11, 11);
    editor.breakLine();
    EXPECT_EQ(withCursor(editor), "{\n\tif (a) {\n\t\t|\n\t}");
}

TEST(TextEditor, UndoesAWordAtATimeAndRedoesIt) {
    TextEditor editor("");
    typeText(editor, U"float sum");
    editor.undo();
    EXPECT_EQ(withCursor(editor), "float|");
    editor.undo();
    editor.undo();
    EXPECT_EQ(editor.text(), "");
    editor.redo();
    editor.redo();
    EXPECT_EQ(withCursor(editor), "float sum|");
}

TEST(TextEditor, AnEditAfterUndoEndsTheRedos) {
    TextEditor editor("");
    typeText(editor, U"a");
    editor.undo();
    typeText(editor, U"b");
    editor.redo();
    EXPECT_EQ(editor.text(), "b");
}

TEST(TextEditor, UndoRestoresAHugeSelectionThatWasTypedOver) {
    const std::string text(200'000, 'x');
    TextEditor editor(text);
    editor.select(0, 200'000);
    typeText(editor, U"oops");
    EXPECT_EQ(editor.text(), "oops");
    editor.undo();
    EXPECT_EQ(editor.selectedText(), text);
}

TEST(TextEditor, PastedLineEndsBecomeNewlines) {
    TextEditor editor("");
    editor.paste("a\r\nb\rc\n");
    EXPECT_EQ(editor.text(), "a\nb\nc\n");
}

TEST(TextEditor, UpAndDownKeepTheColumnAcrossShortLinesAndTabs) {
    TextEditor editor("\tabcd\nx\n012345");
    editor.travel(Travel::TextEnd);
    editor.travel(Travel::Up);
    EXPECT_EQ(withCursor(editor), "\tabcd\nx|\n012345");
    editor.travel(Travel::Up);
    EXPECT_EQ(withCursor(editor), "\tab|cd\nx\n012345");
    editor.travel(Travel::PageDown, false, 30);
    EXPECT_EQ(withCursor(editor), "\tabcd\nx\n012345|");
}

TEST(TextEditor, NoTravelLeavesTheText) {
    for (const char* text : {"", "\n", "a", " \n "}) {
        TextEditor editor(text);
        for (int step = 0; step < 12 * 12 * 2; ++step) {
            editor.travel(static_cast<Travel>(step % 2 == 0 ? step / 2 % 12 : step / 24), step % 3 == 0, 5);
            ASSERT_GE(editor.caret().selection().begin, 0);
            ASSERT_LE(editor.caret().selection().end, editor.buffer().size());
        }
    }
}

TEST(TextEditor, SelectsAndErasesByWords) {
    TextEditor editor("color.rgb += glow_2;");
    editor.travel(Travel::WordRight, true);
    EXPECT_EQ(editor.selectedText(), "color");
    editor.travel(Travel::TextEnd);
    editor.erase(Travel::WordLeft);
    editor.erase(Travel::WordLeft);
    EXPECT_EQ(withCursor(editor), "color.rgb += |");
}

TEST(TextEditor, HomeGoesToTheCodeAndThenToTheMargin) {
    TextEditor editor("  a;");
    editor.travel(Travel::LineEnd);
    editor.travel(Travel::LineStart);
    EXPECT_EQ(withCursor(editor), "  |a;");
    editor.travel(Travel::LineStart);
    EXPECT_EQ(withCursor(editor), "|  a;");
}

TEST(TextEditor, IndentsAndCommentsTheSelectedLinesOnly) {
    TextEditor editor("a\n\nb\nc");
    editor.select(0, 5);
    editor.indent();
    editor.toggleComment();
    EXPECT_EQ(editor.text(), "    // a\n\n    // b\nc");
    editor.toggleComment();
    editor.outdent();
    EXPECT_EQ(editor.text(), "a\n\nb\nc");
}

} // namespace
} // namespace reticle::window
