#include "base/saving/image_encoding.h"
#include "tests/frontend/amber/loading.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

namespace reticle {
namespace {

using testing::AllOf;
using testing::ElementsAre;
using testing::HasSubstr;

class BareShader : public testing::Test {
protected:
    LoadedSource load(const std::string& name, const std::string& text, const SourceOptions& options = {}) {
        return loader.load(scratch.write(name, text), options);
    }

    std::string refusal(const std::string& name, const std::string& text, const SourceOptions& options = {}) {
        return failureOf([&] { load(name, text, options); });
    }

    static const Resource& resource(const LoadedSource& loaded, const std::string& label) {
        const auto found = std::ranges::find(loaded.frame.resources, label, &Resource::label);
        return loaded.frame.resources.at(found - loaded.frame.resources.begin());
    }

    static std::string valueOf(const LoadedSource& loaded, const std::string& name) {
        const auto found = std::ranges::find(loaded.inputs, name, &Input::name);
        return found == loaded.inputs.end() ? "absent" : found->value;
    }

    Scratch scratch;
    SourceLoader loader;
};

const std::string withBlock = R"(#version 450
    struct Light { vec2 at; float power; };
    layout(binding = 0) uniform Scene { float gain; layout(row_major) mat2x3 turn; Light lights[2]; } scene;
    layout(push_constant) uniform Push { layout(offset = 4) int count; };
    layout(location = 0) out vec4 color;
    void main() { color = vec4(scene.gain * count); })";

TEST_F(BareShader, UniformsLieWhereStd140PutsThem) {
    const LoadedSource loaded = load("a.frag", withBlock,
                                     {.values = {{"gain", "9"},
                                                 {"scene.turn", "mat2x3(1,2,3, 4,5,6)"},
                                                 {"Scene.lights[1].at", "7,8"},
                                                 {"lights[1].at.y", "0.5"},
                                                 {"count", "-2"}}});
    EXPECT_THAT(contentsAs<float>(loaded.frame, "Scene"),
                ElementsAre(9, 0, 0, 0, 1, 4, 0, 0, 2, 5, 0, 0, 3, 6, 0, 0, 0, 0, 0, 0, 7, 0.5, 0, 0));
    const Blob pushed(actionsOf<Draw>(loaded.frame).at(0).inputs.pushConstants);
    EXPECT_THAT(std::vector(pushed.as<int>().begin(), pushed.as<int>().end()), ElementsAre(0, -2));
    EXPECT_EQ(valueOf(loaded, "scene.turn"), "1,2,3,4,5,6");
}

TEST_F(BareShader, AWrongNameOrValueSaysWhatExists) {
    const auto with = [&](const SourceOptions& options) { return refusal("a.frag", withBlock, options); };
    EXPECT_THAT(with({.values = {{"gian", "1"}}}), AllOf(HasSubstr("'gian'"), HasSubstr("scene.gain")));
    EXPECT_THAT(with({.values = {{"lights[2].power", "1"}}}),
                HasSubstr("no uniform or constant 'lights[2].power'"));
    EXPECT_THAT(with({.values = {{"lights[0].at", "1"}}}), HasSubstr("takes 2 numbers"));
    EXPECT_THAT(with({.values = {{"count", "1.5"}}}), HasSubstr("cannot take '1.5'"));
    EXPECT_THAT(with({.values = {{"count", "2147483648"}}}), HasSubstr("cannot take"));
    EXPECT_THAT(with({.textures = {{"image", "a.png"}}}),
                HasSubstr("no texture 'image'; this source has none"));
    EXPECT_THAT(with({.buffers = {{"3", "16"}}}), HasSubstr("Scene (0:0)"));
    EXPECT_THAT(with({.size = {{100000, 1}}}), HasSubstr("cannot draw 100000x1"));
}

const std::string withBuffer = R"(#version 450
    layout(local_size_x_id = 3, local_size_y = 2) in;
    layout(set = 1, binding = 2) buffer Data { uint count; uvec2 pairs[]; };
    void main() { count = 1; })";

TEST_F(BareShader, AnUnboundBufferHasAnElementForEachSpecializedInvocation) {
    const LoadedSource loaded =
        load("a.comp", withBuffer, {.groups = {{3, 1, 1}}, .values = {{"local_size_x", "5"}}});
    EXPECT_EQ(resource(loaded, "Data").size, 8U + 8 * (5 * 2 * 3));
    EXPECT_EQ(loaded.frame.pipelines.at(0).stages.at(0).specialization.at(3), 5U);
    EXPECT_EQ(actionsOf<Dispatch>(loaded.frame).at(0).inputs.descriptors.at(0).name, "Data");
    EXPECT_THAT(refusal("a.comp", withBuffer, {.groups = {{65535, 20000, 1}}}), HasSubstr("limit is 2 GiB"));
    EXPECT_THAT(refusal("a.comp", withBuffer, {.values = {{"3", "0"}}}), HasSubstr("workgroup is 0x2x1"));
}

TEST_F(BareShader, ABufferIsASizeOrAFileInTheShadersType) {
    EXPECT_EQ(resource(load("a.comp", withBuffer, {.buffers = {{"1:2", "400"}}}), "Data").size, 400U);
    const LoadedSource loaded =
        load("a.comp", withBuffer, {.buffers = {{"Data", scratch.write("d.csv", "1,0\n2,3\n")}}});
    EXPECT_THAT(contentsAs<uint32_t>(loaded.frame, "Data"), ElementsAre(1, 0, 2, 3));
}

TEST_F(BareShader, EachOutputGetsATargetOfItsKind) {
    const LoadedSource loaded = load(
        "a.glsl",
        "#version 450\nlayout(location = 0) out vec4 a; layout(location = 2) out uint b; void main() {}");
    EXPECT_EQ(resource(loaded, "a").image->format, VK_FORMAT_R32G32B32A32_SFLOAT);
    EXPECT_EQ(resource(loaded, "b").image->format, VK_FORMAT_R32G32B32A32_UINT);
    EXPECT_FALSE(actionsOf<BeginPass>(loaded.frame).at(0).colors.at(1).view.image);
}

TEST_F(BareShader, TexturesGetMipLevelsAndOpenGlsRowOrder) {
    const std::vector<uint8_t> texels{200, 0, 0, 255, 100, 40, 0, 255};
    const std::string png =
        scratch.write("t.PNG", encodePng({1, 2, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(texels)}));
    const LoadedSource vulkan =
        load("a.frag",
             "#version 450\nlayout(binding = 0) uniform sampler2D t; void main() { texture(t, vec2(0)); }",
             {.textures = {{"t", png}}});
    EXPECT_THAT(contentsAs<uint8_t>(vulkan.frame, "t"),
                ElementsAre(200, 0, 0, 255, 100, 40, 0, 255, 150, 20, 0, 255));
    const LoadedSource toy =
        load("b.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel1, p); }",
             {.textures = {{"iChannel1", png}}});
    EXPECT_THAT(contentsAs<uint8_t>(toy.frame, "iChannel1"),
                ElementsAre(100, 40, 0, 255, 200, 0, 0, 255, 150, 20, 0, 255));
    EXPECT_EQ(valueOf(toy, "iChannelResolution"), "0,0,0,1,2,1,0,0,0,0,0,0");
}

TEST_F(BareShader, OnlyAnUnboundTextureThatIsReadGetsANotice) {
    const LoadedSource loaded =
        load("a.glsl", "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel2, p); }");
    ASSERT_EQ(loaded.notices.size(), 1U);
    EXPECT_THAT(loaded.notices[0].message, HasSubstr("'iChannel2', so it shows a test pattern"));
    EXPECT_FALSE(loaded.animated);
}

TEST_F(BareShader, LooseUniformsKeepTheirInitializersAndSandboxNamesAreFed) {
    const LoadedSource loaded = load("a.frag", R"(#version 120
        uniform vec3 tint = vec3(1, 0.5, 0) * 2.0; uniform float time, gain = 3.0;
        const int n = 2; uniform vec2 u_resolution; uniform int steps[n] = int[](4, -5);
        void main() { gl_FragColor = vec4(tint, time); })",
                                     {.size = {{8, 4}}, .frame = 30, .values = {{"gain", "7"}}});
    EXPECT_EQ(valueOf(loaded, "tint"), "2,1,0");
    EXPECT_EQ(valueOf(loaded, "steps"), "4,-5");
    EXPECT_EQ(valueOf(loaded, "gain"), "7");
    EXPECT_EQ(valueOf(loaded, "time"), "0.5");
    EXPECT_EQ(valueOf(loaded, "u_resolution"), "8,4");
    EXPECT_TRUE(loaded.animated);
}

TEST_F(BareShader, TheContentTellsTheDialectAndTheStage) {
    const auto isOpenGl = [&](const std::string& text) {
        return resource(load("a.glsl", text), "o").bottomUp;
    };
    EXPECT_FALSE(isOpenGl("#version 460\nout vec4 o; void main() {}"));
    EXPECT_TRUE(isOpenGl("#version 460\nuniform float x; out vec4 o; void main() {}"));
    EXPECT_TRUE(isOpenGl("#version 330 core\nout vec4 o; void main() {}"));
    EXPECT_TRUE(isOpenGl("#version 300 es\nprecision mediump float; out vec4 o; void main() {}"));
    EXPECT_EQ(actionsOf<Dispatch>(load("a.glsl", withBuffer).frame).size(), 1U);
    EXPECT_THAT(refusal("a.glsl", "#version 450\nvoid main() {}"), HasSubstr("--stage"));
    EXPECT_EQ(actionsOf<Dispatch>(
                  load("a.glsl", "#version 450\nvoid go() {}", {.stage = "compute", .entry = "go"}).frame)
                  .size(),
              1U);
}

TEST_F(BareShader, HowAFileWasSavedDoesNotMatter) {
    const auto moduleOf = [&](const std::string& text) {
        const LoadedSource loaded = load("caf\u00e9 noir.FRAG", text);
        const auto words = loaded.frame.shaders.at(0).spirv.as<uint32_t>();
        return std::vector(words.begin(), words.end());
    };
    const auto clean = moduleOf("// a\n\n#version 450\nvoid main() {\nreturn; }\n");
    EXPECT_EQ(
        moduleOf("\xef\xbb\xbf// \u65e5\u672c\r\n\r\n#version\u00a0450\r\nvoid\tmain() {\r\nreturn;\u00a0}"),
        clean);
    EXPECT_EQ(moduleOf("// \xe9 \x95\\\r\r#version 450\rvoid\xa0main() {\rreturn; }"), clean);
}

TEST_F(BareShader, OnlyWhatChangedIsCompiledAgain) {
    const std::string library = scratch.write("lib.glsl", "float f() { return 1.; }");
    const auto identity = [&](const SourceOptions& options) {
        return load("a.frag", "#include \"lib.glsl\"\nvoid main() { gl_FragColor = vec4(f()); }", options)
            .frame.shaders.at(0)
            .spirv.identity();
    };
    const uint64_t first = identity({});
    EXPECT_EQ(identity({.time = 2}), first);
    EXPECT_NE(identity({.unsavedText = {{library, "float f() { return 2.; }"}}}), first);
}

TEST_F(BareShader, AMalformedShadertoyExportIsRefused) {
    EXPECT_THAT(refusal("a.json", "{\n\"renderpass\": [,]}"), HasSubstr("a.json:2: error: malformed JSON"));
    EXPECT_THAT(refusal("a.json", "[1]"), HasSubstr("no Shadertoy export"));
    EXPECT_THAT(refusal("a.json", R"({"Error": "Shader not found"})"), HasSubstr("Shader not found"));
    EXPECT_THAT(refusal("a.json", R"({"renderpass": []})"), HasSubstr("no Image pass"));
    EXPECT_THAT(refusal("a.json", R"({"renderpass": [{"type": "common", "code": "\nint a = b;"},
        {"type": "image", "code": "void mainImage(out vec4 o, vec2 p) {}"}]})"),
                HasSubstr("Common:2: error: 'b'"));
}

} // namespace
} // namespace reticle
