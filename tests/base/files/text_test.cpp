#include "base/text.h"

#include <gtest/gtest.h>

namespace reticle {
namespace {

using namespace std::string_literals;

DecodedText decoded(const std::string& bytes) {
    return decodeText(std::as_bytes(std::span(bytes)));
}

std::string encoded(std::string_view text, const TextStyle& style) {
    const Bytes bytes = encodeText(text, style);
    return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
}

TEST(Text, EveryWayOfSavingGivesTheSameTextAndSavesBackUnchanged) {
    for (const std::string& file : {"a\xc3\xa9\nb"s, "a\xc3\xa9\r\nb"s, "a\xc3\xa9\rb"s,
                                    "\xef\xbb\xbf"
                                    "a\xc3\xa9\nb"s,
                                    "a\xe9\r\nb"s,
                                    "\xff\xfe"
                                    "a\0\xe9\0\r\0\n\0b\0"s,
                                    "\xfe\xff\0a\0\xe9\0\n\0b"s, "a\0\xe9\0\n\0b\0"s}) {
        const DecodedText text = decoded(file);
        EXPECT_EQ(text.text, "a\u00e9\nb");
        EXPECT_EQ(encoded(text.text, text.style), file);
    }
}

TEST(Text, SurrogatePairsAreOneCharacter) {
    const std::string file = "\xff\xfe\x3d\xd8\x00\xde"s;
    EXPECT_EQ(decoded(file).text, "\U0001f600");
    EXPECT_EQ(encoded("\U0001f600", decoded(file).style), file);
}

TEST(Text, AnotherCodePageKeepsItsBytes) {
    const std::string shiftJis = "// \x93\xfa\x96\x7b\x8c\xea\n";
    EXPECT_EQ(encoded(decoded(shiftJis).text, decoded(shiftJis).style), shiftJis);
}

TEST(Text, WhatLatin1CannotHoldIsSavedAsUtf8) {
    EXPECT_EQ(encoded("\u00e9\u03c0", decoded("\xe9").style), "\u00e9\u03c0");
}

TEST(Text, TheCommonestLineEndIsKept) {
    EXPECT_EQ(decoded("a\r\nb\r\nc\n").style.lineEnd, "\r\n");
    EXPECT_EQ(decoded("").style, TextStyle());
}

} // namespace
} // namespace reticle
