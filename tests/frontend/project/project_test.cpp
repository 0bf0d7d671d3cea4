#include "frontend/source.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using testing::Contains;
using testing::EndsWith;
using testing::Field;
using testing::HasSubstr;
using testing::IsEmpty;

class Project : public testing::Test {
protected:
    Project() {
        for (const NamedText& file : starterProject())
            scratch.write(file.name, file.text);
    }

    LoadedSource load(const std::string& text, const SourceOptions& options = {}) {
        return loader.load(scratch.write("a.toml", "version = 1\n" + text), options);
    }
    std::string failure(const std::string& text) {
        return failureOf([&] { load(text); });
    }

    static const Input& inputNamed(const LoadedSource& loaded, const std::string& name) {
        return loaded.inputs.at(std::ranges::find(loaded.inputs, name, &Input::name) - loaded.inputs.begin());
    }
    static const Resource& resourceNamed(const LoadedSource& loaded, const std::string& label) {
        const std::vector<Resource>& resources = loaded.frame.resources;
        return resources.at(std::ranges::find(resources, label, &Resource::label) - resources.begin());
    }

    const std::string meshPass = "[[pass]]\nvertex = 'mesh.vert'\nfragment = 'mesh.frag'\nmesh = 'cube'\n";
    Scratch scratch;
    SourceLoader loader;
};

TEST_F(Project, TheStarterLoadsWithNoWarningsAndListsItsFiles) {
    const LoadedSource loaded = loader.load(scratch.path("project.toml"), {});
    EXPECT_THAT(loaded.notices, IsEmpty());
    EXPECT_TRUE(loaded.animated);
    for (const NamedText& file : starterProject())
        EXPECT_THAT(loaded.files, Contains(scratch.path(file.name)));
    EXPECT_THAT(loaded.frame.commands, Contains(Field(&Command::label, "ring")));
}

TEST_F(Project, TheNearestSettingWinsAndOptionsWinOverAll) {
    const std::string text = "uniforms = { tint = [1, 1, 1], lightDirection = [0, -1, 0] }\n" + meshPass +
                             "uniforms = { tint = [0.5, 0, 0] }\n";
    EXPECT_EQ(inputNamed(load(text), "tint").value, "0.5,0,0");
    EXPECT_EQ(inputNamed(load(text), "lightDirection").value, "0,-1,0");
    EXPECT_EQ(inputNamed(load(text, {.values = {{"tint", "0,0,2"}}}), "tint").value, "0,0,2");
}

TEST_F(Project, TargetsFollowTheSize) {
    const LoadedSource loaded =
        load("[targets.half]\nscale = 0.5\n" + meshPass + "color = 'half'\n", {.size = {{100, 40}}});
    EXPECT_EQ(resourceNamed(loaded, "half").image->width, 50);
    EXPECT_EQ(resourceNamed(loaded, "pass0.depth").image->height, 20);
}

TEST_F(Project, TheCameraOrbitsItsTargetAndModelsMoveWithTime) {
    scratch.write("look.frag",
                  "uniform vec3 cameraPosition, u_sunDirection; uniform mat4 model; void main() {}");
    const LoadedSource loaded =
        load("[camera]\ntarget = [1, 2, 3]\nyaw = 0\npitch = 0\n[cameras.sun]\nposition = [0, 0, 9]\n"
             "[[pass]]\nfragment = 'look.frag'\nposition = [4, 5, 6]\nscale = 2\nrotation = [0, -30, "
             "0]\nspin = [0, 10, 0]\n",
             {.time = 3, .values = {{"camera.distance", "7"}}});
    EXPECT_EQ(inputNamed(loaded, "cameraPosition").value, "1,2,10");
    EXPECT_THAT(inputNamed(loaded, "u_sunDirection").value, EndsWith("0,-1"));
    EXPECT_EQ(inputNamed(loaded, "model").value, "2,0,0,0,0,2,0,0,0,0,2,0,4,5,6,1");
    EXPECT_TRUE(inputNamed(loaded, "model").automatic);
}

TEST_F(Project, OptionsReplaceTexturesAndBuffersByTheProjectsNames) {
    scratch.write("a.comp", "#version 450\nlayout(binding = 0) buffer B { float x[]; }; layout(binding = 1) "
                            "uniform sampler2D s;\n"
                            "void main() { x[0] = textureLod(s, vec2(0), 0).r; }");
    const LoadedSource loaded = load(
        "[buffers.b]\ndata = [1]\n[textures.t]\nfile = 'missing.png'\nsrgb = true\n"
        "[[pass]]\ncompute = 'a.comp'\nbind = { B = 'b', s = 't' }\n",
        {.textures = {{"t", "shaders/scene/tiles.png"}}, .buffers = {{"b", scratch.write("b.csv", "2,3")}}});
    EXPECT_THAT(resourceNamed(loaded, "b").contents.as<float>(), testing::ElementsAre(2, 3));
    EXPECT_EQ(resourceNamed(loaded, "t").image->format, VK_FORMAT_R8G8B8A8_SRGB);
    EXPECT_EQ(inputNamed(loaded, "t").value, "shaders/scene/tiles.png");
}

TEST_F(Project, AMeshIsReadAgainOnlyWhenItChanges) {
    const auto verticesOf = [&] {
        return resourceNamed(load("[[pass]]\nvertex = 'mesh.vert'\nmesh = 'm.obj'\n"), "m.vertices").contents;
    };
    const std::string triangle = "v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3\n";
    scratch.write("m.obj", triangle);
    const Blob first = verticesOf();
    EXPECT_EQ(verticesOf().identity(), first.identity());
    scratch.write("m.obj", triangle + "f 3 2 1\n");
    EXPECT_EQ(verticesOf().size(), 2 * first.size());
}

TEST_F(Project, ExpectationsSayWhereAndWhat) {
    const LoadedSource loaded = load("size = [2, 1]\n" + meshPass + "[[expect]]\nvalue = [1, 0]\n");
    const Expectation& expectation = loaded.expectations.at(0);
    EXPECT_EQ(expectation.line, 7);
    const std::array<uint8_t, 8> pixels{254, 1, 9, 9, 51, 0, 0, 0};
    EXPECT_EQ(expectation.check({{expectation.resources.at(0), Blob::copyOf(pixels)}}),
              "picture at pixel 1,0: expected 1 0, found 0.2 0 (1 of 2 pixels wrong)");
}

TEST_F(Project, UnknownNamesGetTheirLineAndTheNearestKnownOne) {
    EXPECT_THAT(failure("[[pass]]\nframgent = 'post.frag'\n"),
                EndsWith("a.toml:3: error: unknown key 'framgent'; did you mean 'fragment'?"));
    EXPECT_THAT(failure(meshPass + "[[pass.draw]]\nblend = { dts = 'one' }\n"),
                HasSubstr("a.toml:7: error: unknown key 'dts'"));
    EXPECT_THAT(failure(meshPass + "color = 'pictrue'\n"),
                EndsWith("a.toml:6: error: there is no target 'pictrue'; did you mean 'picture'?"));
    EXPECT_THAT(failure(meshPass + "cull = 'bak'\n"),
                EndsWith("a.toml:6: error: unknown cull mode 'bak'; did you mean 'back'?"));
    const Diagnostic warning = load(meshPass + "uniforms = { tnt = 1 }\n").notices.at(0);
    EXPECT_THAT(toString(warning),
                EndsWith("a.toml:6: warning: no shader here has 'tnt'; did you mean 'tint'?"));
}

TEST_F(Project, EveryMistakeHasItsLine) {
    EXPECT_THAT(failure("size = [1,\n[[pass]]"), HasSubstr("a.toml:3: error:"));
    EXPECT_THAT(failure("size = [0, 1]\n"),
                EndsWith("a.toml:2: error: 'size' must be a whole number from 1 to 16384"));
    EXPECT_THAT(failure(meshPass + "instances = 4294967296\n"),
                EndsWith("a.toml:6: error: 'instances' must be a whole number from 1 to 4294967295"));
    EXPECT_THAT(failure("[[pass]]\nfragment = 'nope.frag'\n"),
                HasSubstr("a.toml:3: error: there is no file"));
    EXPECT_THAT(failure(meshPass + "uniforms = { tint = [1, 2] }\n"),
                HasSubstr("a.toml:6: error: 'tint' has the type vec3"));
    EXPECT_THAT(failure(meshPass + "depth = 'picture'\ncolor = []\n"),
                HasSubstr("a.toml:6: error: 'picture' has the format R8G8B8A8_UNORM"));
    EXPECT_THAT(failure("[[pass]]\nvertex = 'mesh.vert'\n"),
                HasSubstr("a.toml:2: error: the vertex shader has the input 'position'"));
    EXPECT_THAT(failure("[targets.scene]\nformat = 'r32ui'\n[[pass]]\nfragment = 'post.frag'\n"),
                HasSubstr("a.toml:4: error: the sampler2D 'scene' cannot take"));
}

TEST_F(Project, OnlyItsOwnVersionIsRead) {
    EXPECT_THAT(failureOf([&] { loader.load(scratch.write("b.toml", "version = 2\nnews = 1\n"), {}); }),
                testing::MatchesRegex(
                    "unsupported: .*b.toml:1: error: this Reticle reads projects of version 1, not 2"));
    EXPECT_THAT(failureOf([&] { loader.load(scratch.write("b.toml", ""), {}); }),
                HasSubstr("starts with 'version = 1'"));
}

} // namespace
} // namespace reticle
