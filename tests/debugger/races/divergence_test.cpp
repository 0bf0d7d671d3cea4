#include "base/text.h"
#include "tests/debugger/races/checked_lines.h"
#include "tests/support/failure.h"

namespace reticle {
namespace {

using FindingKind = Finding::Kind;

std::string workgroupDoing(const std::string& body) {
    return "#version 450\nlayout(local_size_x = 200) in;\nvoid main() {\nuint me = "
           "gl_LocalInvocationID.x;\n" +
           body + "\n}\n";
}

TEST(DivergentBarriers, OnlyTheBarrierThatSomeMissIsBlamed) {
    // Within a batch, and between whole batches.
    for (const char* test : {"me < 10u", "me < 64u", "me >= 128u"})
        expectMarkedLines(workgroupDoing(fmt::format(R"(
            for (int i = 0; i < 3; i++) {{
                barrier();
                if ({})
                    barrier(); // here
            }}
            barrier();)",
                                                     test)),
                          FindingKind::DivergentBarrier);
}

TEST(DivergentBarriers, ThreadsThatReturnedAreMissed) {
    const auto findings = expectMarkedLines(workgroupDoing("if (me >= 150u) return;\nbarrier(); // here"),
                                            FindingKind::DivergentBarrier);
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0].count, 150);
    EXPECT_THAT(findings[0].message, testing::HasSubstr("thread 150,0,0"));
}

TEST(DivergentBarriers, WorkgroupsMayDifferFromEachOther) {
    expectMarkedLines(workgroupDoing("for (uint i = 0u; i < gl_WorkGroupID.x; i++) barrier();"),
                      FindingKind::DivergentBarrier, {.groups = 3});
}

std::string pictureDoing(const std::string& body) {
    return "void mainImage(out vec4 color, in vec2 p) {\ncolor = vec4(0);\n" + body + "\n}\n";
}

TEST(DivergentDerivatives, OnlyASplitQuadCounts) {
    const auto findings = expectMarkedLines(pictureDoing(R"(
        if (p.x < 8.0) color.r = dFdx(p.x);
        if (iTime == 0.0) color.g = fwidth(p.y);
        if (p.x < 7.0) { float unused = dFdy(p.y); }
        if (p.x < 7.0) color.b = dFdx(p.x); // here
        if (p.y < 3.0) discard;
        color.a = dFdy(p.y);)"),
                                            FindingKind::DivergentDerivative, {.file = "test.glsl"});
    ASSERT_EQ(findings.size(), 1);
    EXPECT_EQ(findings[0].count, 16);
    EXPECT_EQ(findings[0].place.moment->id[0], 6);
}

TEST(DivergentDerivatives, SamplingCountsWhereTheLevelMatters) {
    const auto script = [](int levels) {
        return fmt::format(R"(#!amber
SHADER vertex pass PASSTHROUGH
SHADER fragment look GLSL
#version 450
layout(binding = 0) uniform sampler2D picture;
layout(location = 0) out vec4 color;
void main() {{
    color = vec4(0);
    if (gl_FragCoord.x < 7.0) color += textureLod(picture, gl_FragCoord.xy, 0.0);
    if (gl_FragCoord.x < 7.0) color += texture(picture, gl_FragCoord.xy); // here
}}
END
BUFFER picture FORMAT B8G8R8A8_UNORM MIP_LEVELS {}
BUFFER target FORMAT B8G8R8A8_UNORM
SAMPLER nearest MAX_LOD 4.0
PIPELINE graphics fill
  ATTACH pass
  ATTACH look
  FRAMEBUFFER_SIZE 16 16
  BIND BUFFER picture AS color LOCATION 0
END
PIPELINE graphics pipeline
  ATTACH pass
  ATTACH look
  FRAMEBUFFER_SIZE 16 16
  BIND BUFFER target AS color LOCATION 0
  BIND BUFFER picture AS combined_image_sampler SAMPLER nearest DESCRIPTOR_SET 0 BINDING 0
END
CLEAR fill
RUN pipeline DRAW_RECT POS 0 0 SIZE 16 16
)",
                           levels);
    };
    expectMarkedLines(script(3), FindingKind::DivergentDerivative, {.file = "test.amber"});
    EXPECT_TRUE(findingsInText(script(1), FindingKind::DivergentDerivative, {.file = "test.amber"}).empty());
    expectMarkedLines(script(1), FindingKind::DivergentDerivative, {.strict = true, .file = "test.amber"});
}

TEST(PredefinedAssert, FailsOnTheCallersLineInEveryDialect) {
    const std::string body = "assert(p.x > 0.0);\nif (p.y > 0.0) assert(p.x < 15.0); // here\n";
    const auto withMain = [&](const char* head, const char* output) {
        return fmt::format("{}\nvoid main() {{ vec2 p = gl_FragCoord.xy;\n{}{} = p.xyxy; }}", head, body,
                           output);
    };
    for (const std::string& text :
         {pictureDoing(body), withMain("precision mediump float;", "gl_FragColor"),
          withMain("#version 330\nout vec4 color;", "color"),
          withMain("#version 450\nlayout(location = 0) out vec4 color;", "color")}) {
        const auto findings = expectMarkedLines(text, FindingKind::Assert, {.file = "test.frag"});
        ASSERT_EQ(findings.size(), 1);
        EXPECT_EQ(findings[0].count, 16);
    }
}

TEST(PredefinedAssert, LeavesTheShadersOwnAlone) {
    for (const char* own : {"void assert(bool fine) {}\n", "#define assert(x)\n"})
        expectMarkedLines(own + pictureDoing("assert(false);"), FindingKind::Assert, {.file = "test.glsl"});
    expectMarkedLines(pictureDoing("float assert = p.x; color.r = assert;"), FindingKind::Assert,
                      {.file = "test.glsl"});
}

TEST(PredefinedAssert, IsOneStepAndShowsNothingGenerated) {
    const Scratch scratch;
    const SessionOptions options{.backend = Backend::Emulator};
    Session session(scratch.write("test.glsl", pictureDoing("assert(p.x < 0.0);\ncolor.r = 1.0;")), options);
    session.pickPixel(1, 1);
    EXPECT_EQ(session.move(Motion::Step).place.line, 3);
    const Stop after = session.move(Motion::Step);
    EXPECT_EQ(after.place.line, 4);
    EXPECT_TRUE(after.printed.empty());
    EXPECT_THAT(failureOf([&] { Session(scratch.write("bad.glsl", pictureDoing("assert(p);")), options); }),
                testing::AllOf(testing::HasSubstr("'assert'"), testing::Not(testing::HasSubstr("reticle_"))));
}

TEST(BrokenSamples, EachHasOneFindingWhoseMomentIsOnItsLine) {
    for (const std::string name :
         {"race.comp", "divergent-barrier.comp", "divergent-derivative.glsl", "assert.glsl"}) {
        const std::string path = "shaders/bugs/" + name;
        SessionOptions options{.backend = Backend::Emulator};
        options.source.size = {64, 36};
        Session session(path, options);
        const std::vector<Finding> findings = session.check({}).findings;
        ASSERT_EQ(findings.size(), 1) << name;
        EXPECT_EQ(toString(findings[0].kind), name.substr(0, name.find('.')));
        const int line = *linesSaying(readText(path).text, "// BUG").begin();
        EXPECT_EQ(findings[0].place.line, line) << name;
        EXPECT_EQ(session.goTo(*findings[0].place.moment).place.line, line) << name;
        if (findings[0].other) {
            EXPECT_EQ(session.goTo(*findings[0].other->moment).place.line, line) << name;
        }
    }
}

} // namespace
} // namespace reticle
