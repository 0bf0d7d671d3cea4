#include "frontend/source.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <sys/stat.h>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::EndsWith;
using testing::HasSubstr;
using testing::IsEmpty;

std::string repeated(const std::string& text, size_t count) {
    std::string all;
    while (count-- > 0)
        all += text;
    return all;
}

class ResavedProject : public testing::Test {
protected:
    ResavedProject() {
        scratch.write(
            "shaders/tone.frag",
            "#version 450\nlayout(location = 0) out vec4 c; layout(binding = 0) buffer Data { float "
            "x[]; };\nlayout(push_constant) uniform P { vec2 tint; };\n"
            "void main() { c = vec4(tint, x[0], 1); }");
        scratch.write("shaders/new.csv", "0.5\n2\n");
    }

    LoadedSource load(const std::string& text) { return loader.load(scratch.write("a.toml", text), {}); }
    std::string failure(const std::string& text) {
        return failureOf([&] { load("version = 1\n" + text); });
    }
    static const Resource& resourceNamed(const LoadedSource& loaded, const std::string& label) {
        const std::vector<Resource>& resources = loaded.frame.resources;
        return resources.at(std::ranges::find(resources, label, &Resource::label) - resources.begin());
    }

    const std::string pass = "[[pass]]\nfragment = 'shaders/tone.frag'\n";
    Scratch scratch;
    SourceLoader loader;
};

TEST_F(ResavedProject, OtherSpellingsMeanTheSame) {
    for (const char* text :
         {"version = 1\nsize = [8, 4]\n[targets.out]\nformat = 'r16f'\nfeedback = true\n"
          "[buffers.Data]\nfile = 'shaders/new.csv'\n[[pass]]\nfragment = 'shaders/tone.frag'\n"
          "color = 'out'\ncull = 'back'\n[[pass.draw]]\nuniforms = { tint = [-0.5, 1] }\n",
          "\ufeffVERSION = 1.0\r\nSize = [8.0, 4]\r\n[Targets.out]\r\nFormat = 'R16F'\r\nfeedback = True\r\n"
          "[BUFFERS.Data]\r\nFile = 'Shaders\\NEW.CSV'\r\n[[Pass]]\r\nFragment = \"SHADERS\\Tone.Frag\"\r\n"
          "color = 'OUT'\r\ncull = 'Back'\r\n[[PASS.Draw]]\r\nUniforms = { TINT = [-.5, 1.] }\r\n",
          "```toml\rversion\u00a0= 1\rsize = [8, 4]\r[targets.out]\rformat = \u201cr16f\u201d\rfeedback = "
          "true\r"
          "[buffers.Data]\rfile = \"shaders\\new.csv\"\r[[pass]]\rfragment = "
          "\".\\shaders\\\\..\\shaders\\tone.frag\"\r"
          "color = \u2018out\u2019 # it's\rcull = 'back'\r[[pass.draw]]\runiforms = { tint = [\u22120.5, 1] "
          "}\r```"}) {
        SCOPED_TRACE(text);
        const LoadedSource loaded = load(text);
        EXPECT_THAT(loaded.notices, IsEmpty());
        EXPECT_EQ(*resourceNamed(loaded, "out").image,
                  (ImageShape{.format = VK_FORMAT_R16_SFLOAT, .width = 8, .height = 4}));
        EXPECT_TRUE(loaded.feedback.contains("out"));
        EXPECT_THAT(resourceNamed(loaded, "Data").contents.as<float>(), ElementsAre(0.5, 2));
        EXPECT_EQ(loaded.frame.pipelines.at(0).raster.cullMode, VK_CULL_MODE_BACK_BIT);
        EXPECT_THAT(loaded.frame.shaders.at(0).label, EndsWith("shaders/tone.frag"));
        EXPECT_THAT(loaded.inputs, testing::Contains(testing::Field(&Input::value, "-0.5,1")));
    }
}

TEST_F(ResavedProject, AnUnknownKeyAtAnyLevelGetsItsLineAndTheNearest) {
    EXPECT_THAT(failureOf([&] { load("# A\nverison = 1\n" + pass); }),
                EndsWith("a.toml:2: error: unknown key 'verison'; did you mean 'version'?"));
    EXPECT_THAT(failure(pass + "[target.a]\nscale = 2\n"),
                EndsWith("a.toml:4: error: unknown key 'target'; did you mean 'targets'?"));
    EXPECT_THAT(failure("\n[[passes]]\n"),
                EndsWith("a.toml:3: error: unknown key 'passes'; did you mean 'pass'?"));
    EXPECT_THAT(failure("[[pass]]\nfrag = 'a'\n"),
                EndsWith(":3: error: unknown key 'frag'; did you mean 'fragment'?"));
    EXPECT_THAT(failure(pass + "blend.dts = 'one'\n"),
                EndsWith(":4: error: unknown key 'dts'; did you mean 'dst'?"));
    EXPECT_THAT(failure("size = [1, 1]\nSIZE = [2, 2]\n"),
                EndsWith(":3: error: 'SIZE' is already given in line 2, as 'size'"));
}

TEST_F(ResavedProject, APathMustMeanOneFile) {
    scratch.write("Twin.frag", "");
    scratch.write("twin.frag", "");
    ASSERT_EQ(::mkfifo(scratch.path("pipe.frag").c_str(), 0600), 0);
    EXPECT_THAT(failure("[[pass]]\nfragment = 'TWIN.frag'\n"), HasSubstr(":3: error: 'TWIN.frag' could be"));
    EXPECT_THAT(failure("[[pass]]\nfragment = 'pipe.frag'\n"), EndsWith("is a pipe or a device, not a file"));
    EXPECT_THAT(failure("[[pass]]\nfragment = 'shaders'\n"), EndsWith("is a folder, not a file"));
}

TEST_F(ResavedProject, WhatIsPastALimitIsRefused) {
    EXPECT_THAT(failure(repeated("a.", 100000) + "a = 1\n"),
                EndsWith(":2: error: tables and lists may be nested 32 deep"));
    EXPECT_THAT(failure("size = " + repeated("[", 100000)), HasSubstr("nested 32 deep"));
    EXPECT_THAT(failure(repeated("[[pass]]\n", 4097)), EndsWith("'pass' may have 4096 entries"));
    EXPECT_THAT(failure("[targets.a]\nsize = [16384, 16384]\nformat = 'r8'\nsamples = 4\n" + pass +
                        "color = 'a'\ndepth = true\n"),
                EndsWith("the depth of 'pass0' would take more than 2 GiB"));
}

TEST_F(ResavedProject, ACsvFileOfMixedTypesFollowsTheBlock) {
    const std::string shader = scratch.write(
        "a.comp",
        "#version 450\nstruct P { float x; int id; }; layout(binding = 0) buffer B { uint n; P p[]; };"
        "void main() { n = 1; }");
    for (const char* text : {"2\n1.0\n-7\n0.5\n9\n", "2\n1065353216\n4294967289\n1056964608\n9\n"}) {
        const LoadedSource loaded = loader.load(shader, {.buffers = {{"B", scratch.write("b.csv", text)}}});
        EXPECT_THAT(resourceNamed(loaded, "B").contents.as<int32_t>(),
                    ElementsAre(2, 0x3f800000, -7, 0x3f000000, 9));
    }
}

TEST_F(ResavedProject, RowsThatMissTheirElementsGetANotice) {
    const auto noticeFor = [&](const std::string& element, const std::string& table) {
        const std::string shader = scratch.write(
            "a.comp", "#version 450\nstruct P { float mass, age; }; layout(binding = 0) buffer B { " +
                          element + " p[]; }; void main() { p[0] = p[1]; }");
        const LoadedSource loaded = loader.load(shader, {.buffers = {{"B", scratch.write("b.csv", table)}}});
        return loaded.notices.empty() ? "" : loaded.notices.front().message;
    };
    EXPECT_EQ(noticeFor("P", "Mass,Age\n1,2\n"), "");
    EXPECT_THAT(noticeFor("P", "Age,Mass\n1,2\n"), EndsWith("'P' has the order mass, age"));
    EXPECT_THAT(noticeFor("vec3", "1,2,3\n"),
                HasSubstr("a row fills 12 bytes, but the elements of 'p' are 16 apart"));
}

} // namespace
} // namespace reticle
