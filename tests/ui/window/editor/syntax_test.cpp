#include "ui/window/editor/syntax.h"
#include "ui/window/editor/utf8.h"

#include <gtest/gtest.h>

namespace reticle::window {
namespace {

// One letter for each character, in the order of Token.
std::string tokenLetters(std::u32string_view text) {
    std::string letters;
    for (const Token token : classify(text))
        letters += ".nktf0sdc"[static_cast<size_t>(token)];
    return letters;
}

std::string expressionIn(const std::u32string& text, char32_t pointed) {
    const TextBuffer buffer(text);
    return toUtf8(buffer.slice(expressionAt(buffer, classify(text), static_cast<int>(text.find(pointed)))));
}

TEST(Syntax, TellsTokensApart) {
    EXPECT_EQ(tokenLetters(U"const vec3 vector=sin(1.5e-3)-.5;//x"), "kkkkk.tttt.nnnnnn.fff.000000..00.ccc");
    EXPECT_EQ(tokenLetters(U"# include \"a.h\"\nsampler2D image"), "ddddddddd.sssss.ttttttttt.nnnnn");
}

TEST(Syntax, CommentsSpanLinesAndNeedNotEnd) {
    EXPECT_EQ(tokenLetters(U"a/*\n*/b/*c"), "ncccccnccc");
    EXPECT_EQ(tokenLetters(U"#"), "d");
}

TEST(Syntax, AMemberIsPointedAtWithItsPath) {
    EXPECT_EQ(expressionIn(U"x = hits[i + 1].pos.z;", 'p'), "hits[i + 1].pos");
    EXPECT_EQ(expressionIn(U"x = hits[k].pos;", 'k'), "k");
    EXPECT_EQ(expressionIn(U"f(a).y", 'y'), "");
    EXPECT_EQ(expressionIn(U"// y", 'y'), "");
}

} // namespace
} // namespace reticle::window
