#include "ui/window/editor/utf8.h"
#include "ui/window/language/suggestions.h"

#include <gmock/gmock.h>

namespace reticle::window {
namespace {

using testing::Contains;
using testing::ElementsAre;
using testing::Not;

// A text with a bar for the cursor, and a file that it may include.
struct MarkedText {
    explicit MarkedText(std::string text)
        : cursor(static_cast<int>(text.find('|'))), editor(text.erase(cursor, 1)),
          word(editor.buffer().wordAt(cursor)), lookup(files, 0, word.begin) {}

    int cursor;
    TextEditor editor;
    TextEditor included{
        "#define TAU 6.28\nstruct Hit { vec3 normal; float t, far[2]; };\nHit trace(vec3 ray);"};
    std::vector<NamedEditor> files{{"main.frag", &editor}, {"lib/hit.glsl", &included}};
    TextRange word;
    NameLookup lookup;
};

// As FILE:LINE.
std::string definitionIn(const std::string& text) {
    const MarkedText marked(text);
    const std::vector<FoundName> found = marked.lookup.meaningsOf(marked.word);
    if (found.empty() || !found[0].file)
        return found.empty() ? "none" : "built in";
    const NamedEditor& file = marked.files[*found[0].file];
    return file.name + ":" + std::to_string(file.editor->buffer().rowOf(found[0].declared->position) + 1);
}

std::vector<std::string> suggestedIn(const std::string& text) {
    const MarkedText marked(text);
    const std::vector<Suggestion> all = suggestionsAt(marked.lookup, marked.word.begin);
    std::vector<std::string> names;
    for (const Suggestion* suggestion : narrowed(all, marked.editor.buffer().slice(marked.word)))
        names.push_back(toUtf8(suggestion->name));
    return names;
}

TEST(Definitions, AreTheInnermostInScope) {
    EXPECT_EQ(definitionIn("int i;\nvoid f(int i) {\nfor (int i = 0; i < 2; i++)\n g(|i); }"), "main.frag:3");
    EXPECT_EQ(definitionIn("int i;\nvoid f(int i) {\nfor (int i = 0; i < 2; i++)\n g(i); |i; }"),
              "main.frag:2");
    EXPECT_EQ(definitionIn("int i;\nvoid f(int i) {}\nvoid g() { { int i; } |i;\nint i; }"), "main.frag:1");
    EXPECT_EQ(definitionIn("void f() { float a = g(1, b),\nb[2], c; |b; }"), "main.frag:2");
    EXPECT_EQ(definitionIn("void f(int a);\n// int a;\nvoid g() { |a; }"), "none");
}

TEST(Definitions, OfFunctionsAreTheirBodies) {
    EXPECT_EQ(definitionIn("float f(float x);\nvoid main() { |f(1.0); }\nfloat f(float x) { return x; }"),
              "main.frag:3");
    EXPECT_EQ(definitionIn("void main() { |sin(1.0); }"), "built in");
}

TEST(Definitions, AreFoundInIncludesAndBlocks) {
    EXPECT_EQ(definitionIn("#include \"lib/hit.glsl\"\nfloat a = |TAU;"), "lib/hit.glsl:1");
    EXPECT_EQ(definitionIn("struct A { int t; };\nvoid f(Hit h[2]) { h[0].|t; }"), "lib/hit.glsl:2");
    EXPECT_EQ(definitionIn("layout(binding = 0) uniform U {\nfloat gain; };\nvoid f() { |gain; }"),
              "main.frag:2");
    EXPECT_EQ(definitionIn("buffer B { float gain; } b;\nvoid f() { |gain; }"), "none");
    EXPECT_EQ(definitionIn("cbuffer C : register(b0) { float g; }\nTexture2D<float4> tex;\n"
                           "float4 main() : SV_Target { return |tex; }"),
              "main.frag:2");
}

TEST(Suggestions, PutNearNamesFirstAndLeaveOutThoseOutOfScope) {
    EXPECT_THAT(suggestedIn("float smog; void g() { int smoke; } void f(int smooch) { smo|"),
                ElementsAre("smooch", "smog", "smooth", "smoothstep"));
    EXPECT_THAT(suggestedIn("void mainImage(out vec4 c, vec2 p) { ires| }"), Contains("iResolution"));
    EXPECT_THAT(suggestedIn("void main() { ires| }"), Not(Contains("iResolution")));
    EXPECT_THAT(suggestedIn("void main() { TA| }"), Not(Contains("TAU")));
}

TEST(Suggestions, AfterADotAreMembersOrSwizzles) {
    const std::string start = "#include \"hit.glsl\"\nbuffer B { Hit hits[]; } b;\nvoid f(vec2 p, mat3 m) { ";
    EXPECT_THAT(suggestedIn(start + "b.hits[int(p.x)].|"), ElementsAre("normal", "t", "far"));
    EXPECT_THAT(suggestedIn(start + "b.hits.|"), ElementsAre("length"));
    EXPECT_THAT(suggestedIn(start + "trace(p.xyy).normal.x|"), ElementsAre("x", "xy", "xyz"));
    EXPECT_THAT(suggestedIn(start + "normalize(2.0 * m[0].xy).|"),
                ElementsAre("x", "y", "xy", "r", "g", "rg"));
    EXPECT_THAT(suggestedIn(start + "p.x.|"), ElementsAre());
}

TEST(Suggestions, AreNotOfferedForNewNamesCommentsOrNumbers) {
    for (const char* text : {"float co|", "// co|", "x = 1.|", "Hit hi|", "#define TA|"}) {
        const MarkedText marked(text);
        EXPECT_FALSE(expectsKnownName(marked.editor, marked.word)) << text;
    }
    const MarkedText marked("return co|");
    EXPECT_TRUE(expectsKnownName(marked.editor, marked.word));
}

TEST(Calls, KnowTheArgumentBeingTyped) {
    const MarkedText marked("mix(a, f(b, c), (d + |");
    const OpenCall call = callAround(marked.editor, marked.cursor).value();
    EXPECT_EQ(call.callee, (TextRange{0, 3}));
    EXPECT_EQ(call.argument, 2);
    EXPECT_EQ(parametersIn("int f(int a, out int b)"), (std::vector<TextRange>{{6, 11}, {13, 22}}));
}

TEST(Declarations, OfEveryUnfinishedTextCanBeRead) {
    const std::string whole = "struct S { int a[2], b; } s;\n#define F(x) \\\n x\nuniform U { S u; };\n"
                              "S f(S p) { for (int i;;) if (p.b) { f(s).a[(i)].x; } else ]) } }} vec2 z(";
    for (size_t cut = 0; cut <= whole.size(); ++cut) {
        for (const std::string& text : {whole.substr(0, cut) + "|", whole.substr(cut) + " s.|"})
            EXPECT_NO_THROW(suggestedIn(text)) << text;
    }
}

} // namespace
} // namespace reticle::window
