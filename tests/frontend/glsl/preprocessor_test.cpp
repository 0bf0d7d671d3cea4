#include "frontend/preprocessor/preprocess.h"
#include "tests/frontend/glsl/compiled.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::Key;
using testing::Not;
using testing::Pair;

std::string expanded(const std::string& text) {
    const SourceOptions options;
    glsl::SourceSet sources(options);
    std::string result;
    for (const glsl::Token& token : preprocess(sources, std::array{sources.add({"test", "", text})}, {}).code)
        result += (result.empty() ? "" : " ") + token.text;
    return result;
}

std::string compileFailure(const std::string& text, const std::string& path = "test.frag") {
    return failureOf([&] { compileText(text, {}, path); });
}

TEST(Macros, AreRescannedButNeverWithinThemselves) {
    EXPECT_EQ(expanded("#define x x + y\n#define y x\nx"), "x + x");
    EXPECT_EQ(expanded("#define f(a) a * g\n#define g(a) f(a)\nf(2)(9)"), "2 * 9 * g");
    EXPECT_EQ(expanded("#define f(a) [a]\nf(f((1, 2))) f"), "[ [ ( 1 , 2 ) ] ] f");
    EXPECT_EQ(expanded("#define f (a)\n#define g() 1\nf g()"), "( a ) 1");
}

TEST(Macros, PasteTheirArgumentsUnexpanded) {
    EXPECT_EQ(expanded("#define N 3\n#define cat(a, b) a ## b\n#define join(a, b) cat(a, b)\ncat(vec, N) "
                       "join(vec, N) x cat(, y)"),
              "vecN vec3 x y");
}

TEST(Conditions, FollowThePrecedenceOfC) {
    EXPECT_EQ(expanded("#define A 2\n#if 1 + A * 3 == 7 && defined A && !defined(B) && (1 || 1 / 0) && -1 < "
                       "0x1\nyes\n#else\nno\n#endif"),
              "yes");
    EXPECT_EQ(expanded("#if 0\n#if junk (\n#else\n'\n#endif\n#elif 1\na\n#elif 1\nb\n#endif"), "a");
}

TEST(Conditions, MayLieWithinAMacrosArguments) {
    EXPECT_EQ(expanded("#define f(a) a\nf(1\n#if 1\n+ 2\n#endif\n)"), "1 + 2");
}

TEST(Conditions, KnowTheCompilersExtensionsAndTheDialect) {
    EXPECT_NO_THROW(compileText("#version 450\n#if !defined(VULKAN) || !GL_EXT_control_flow_attributes || "
                                "defined(GL_ES)\n#error\n#endif\nvoid main() {}"));
    EXPECT_NO_THROW(compileText(
        "#if defined(VULKAN) || !defined(GL_ES) || __VERSION__ != 100\n#error\n#endif\nvoid main() {}"));
}

TEST(Places, AMacroOverSeveralLinesStopsWhereItIsUsed) {
    EXPECT_THAT(debugListing("#version 450\n#define SWAP(a, b) { int t = a; \\\n a = b; b = t; }\n"
                             "void main() { int x, y;\nSWAP(x,\n y) /* one\n two */ x++; }")
                    .lines,
                ElementsAre(5, 5, 5, 7));
}

TEST(Places, LineDirectivesMoveOnlyToFilesThatExist) {
    const Scratch scratch;
    scratch.write("original.glsl", std::string(30, '\n'));
    const std::string path = scratch.path("a.frag");
    EXPECT_THAT(debugListing(
                    "#version 450\nvoid main() { int x;\n#line 100\nx++;\n#line 20 \"original.glsl\"\nx++; }",
                    {}, path)
                    .places,
                ElementsAre(path + ":4", "original.glsl:20"));
    EXPECT_EQ(expanded("#line 100 7\n\n__LINE__ __FILE__"), "101 7");
}

TEST(Includes, ThatAreSpelledAlikeGetDifferentNames) {
    const Scratch scratch;
    scratch.write("a/top.glsl", "#include \"same.glsl\"");
    scratch.write("b/top.glsl", "#include \"same.glsl\"");
    scratch.write("a/same.glsl", "x++;");
    const std::string second = scratch.write("b/same.glsl", "\nx++;");
    EXPECT_THAT(
        debugListing("#version 450\nvoid main() { int x;\n#include \"a/top.glsl\"\n#include <top.glsl>\n}",
                     {.includeDirectories = {scratch.path("b")}}, scratch.path("main.frag"))
            .places,
        ElementsAre("same.glsl:1", second + ":2"));
}

TEST(Includes, MayComeRoundOnlyBehindAGuard) {
    const Scratch scratch;
    scratch.write("loop.glsl", "\n#include \"loop.glsl\"");
    scratch.write("once.glsl", "#pragma once\n#include \"once.glsl\"\nint a;");
    scratch.write("guard.glsl", "#ifndef G\n#define G\n#include \"guard.glsl\"\nint b;\n#endif");
    const std::string path = scratch.path("main.frag");
    EXPECT_THAT(compileFailure("#include \"loop.glsl\"", path),
                HasSubstr("loop.glsl:2: error: 'loop.glsl' includes itself"));
    EXPECT_NO_THROW(
        compileText("#include \"once.glsl\"\n#include \"guard.glsl\"\nvoid main() { a = b; }", {}, path));
}

TEST(Macros, WithOneMeaningAreRecordedForExpressions) {
    const auto macros =
        debugListing("#define TAU (2. * PI)\n#define V 1\n#undef V\n#define V 2\nvoid main() {}",
                     {.defines = {{"PI", "3."}}})
            .macros;
    EXPECT_THAT(macros, Contains(Pair("TAU", "( 2. * 3. )")));
    EXPECT_THAT(macros, Not(Contains(Key("V"))));
}

TEST(Errors, NameTheUsersFileLineAndSpelling) {
    const Scratch scratch;
    scratch.write("lib.glsl", "\n\nfloat f() { return nope; }");
    EXPECT_THAT(compileFailure("#include \"lib.glsl\"\nvoid main() {}", scratch.path("a.frag")),
                HasSubstr("lib.glsl:3: error: 'nope' : undeclared"));
    EXPECT_THAT(compileFailure("void mainImage(out vec4 o, vec2 p) {\nfloat sample;\nfloat sample;\n}"),
                HasSubstr("test.frag:3: error: 'sample' : redefinition"));
    EXPECT_THAT(compileFailure("void mainImage(out vec4 o, vec2 p) {\no = vec4(1);"),
                HasSubstr("test.frag:2: error: syntax error"));
    EXPECT_THAT(compileFailure("\n#include \"gone.glsl\""),
                HasSubstr("test.frag:2: error: cannot find 'gone.glsl'"));
    EXPECT_THAT(compileFailure("\n#if 1\nvoid main() {}"),
                HasSubstr("test.frag:2: error: this #if has no #endif"));
    EXPECT_THAT(compileFailure("void main() {}\n/* open"),
                HasSubstr("test.frag:2: error: this comment has no end"));
    EXPECT_THAT(compileFailure("void main() { float x = 1. \u2212 2.; }"),
                HasSubstr("unexpected character '\u2212'"));
    EXPECT_THAT(compileFailure(""), HasSubstr("no function 'main' or 'mainImage'"));
}

TEST(Errors, RunawayInputIsRefused) {
    std::string doubling = "#define M0 x\n";
    for (int i = 1; i < 40; i++)
        doubling += fmt::format("#define M{} M{} M{}\n", i, i - 1, i - 1);
    EXPECT_THAT(compileFailure(doubling + "M39"),
                HasSubstr("test.frag:41: error: macros expand to more than"));
    std::string sum = "#version 450\nvoid main() { float x = gl_FragCoord.x;\nx = x";
    for (int i = 0; i < 100'000; i++)
        sum += "+x";
    EXPECT_THAT(compileFailure(sum + "; }"), HasSubstr("test.frag:3: error: this is nested too deeply"));
}

} // namespace
} // namespace reticle
