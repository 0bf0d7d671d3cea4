// Shaders and exports from other people and other systems: saved in another way, nosy, or far too large.
#include "base/saving/image_encoding.h"
#include "frontend/glsl/compile.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <sys/stat.h>

#include <algorithm>

namespace reticle {
namespace {

using testing::AllOf;
using testing::HasSubstr;
using testing::Not;

class OthersFiles : public testing::Test {
protected:
    LoadedSource load(const std::string& name, const std::string& text) const {
        return SourceLoader().load(scratch.write(name, text), {.size = {{2, 2}}});
    }

    std::string refusal(const std::string& name, const std::string& text) const {
        return failureOf([&] { load(name, text); });
    }

    std::string writePicture(const std::string& name) const {
        const std::vector<uint8_t> texels(size_t{3} * 3 * 4, 200);
        return scratch.write(name, encodePng({3, 3, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(texels)}));
    }

    // The files that an export with one channel reads, besides itself.
    std::vector<std::string> mediaReadFor(const std::string& type, const std::string& path) const {
        std::vector<std::string> files =
            load("toy/a.json", fmt::format(R"({{"renderpass": [{{"type": "image", "code":
                "void mainImage(out vec4 o, vec2 p) {{}}", "inputs": [{{"channel": 0, "type": "{}", "src": "{}"}}]}}]}})",
                                           type, path))
                .files;
        std::erase(files, scratch.path("toy/a.json"));
        return files;
    }

    static std::string repeated(const std::string& text, int times) {
        std::string all;
        for (int i = 0; i < times; i++)
            all += text;
        return all;
    }

    Scratch scratch;
};

TEST_F(OthersFiles, AnIncludeMayHaveBackslashesAndOtherLetterCase) {
    const std::string library = scratch.write("Lib é/Noise.glsl", "float f() { return 1.; }");
    EXPECT_THAT(
        load("a.frag", "#include \"lib é\\NOISE.glsl\"\nvoid main() { gl_FragColor = vec4(f()); }").files,
        testing::Contains(library));
}

TEST_F(OthersFiles, PastedSpacesAndEndMarksAreNothingInGlslAndHlsl) {
    EXPECT_EQ(
        refusal("a.frag",
                "#define A vec4( \\  \n1)\nvoid\xe2\x80\xa8main()\xe2\x81\x9f{ gl_FragColor = A; }\r\n\x1a"),
        "no failure");
    EXPECT_EQ(refusal("a.frag", "// caf\xe9\nvoid\xc2\xa0main() {}"), "no failure");
    scratch.write("lib.hlsli", "float\xc2\xa0g() { return 1; }");
    EXPECT_EQ(refusal("A.HLSL", "#include \"LIB.hlsli\"\r\nfloat4\xc2\xa0main() : SV_Target { return g(); }"),
              "no failure");
}

TEST_F(OthersFiles, AnExportMayHaveOtherLetterCaseAndOtherTypes) {
    writePicture("media/a/Wood.PNG");
    const LoadedSource loaded = load("A.JSON", R"json({"shader": {"RenderPass": [
        {"Type": "Buffer", "Name": "buffer b", "Outputs": [{"ID": "mine"}], "Code": "void mainImage(out vec4 o, vec2 p) {}"},
        {"Type": "IMAGE", "Code": "void mainImage(out vec4 o, vec2 p) { o = texture(iChannel1, p) + texture(iChannel2, p); }",
         "Inputs": [{"Channel": 2.0, "CType": "buffer", "id": "mine"},
                    {"Channel": "1", "CType": "Texture ", "Src": "\\Media\\A\\wood.png",
                     "Sampler": {"Filter": "MipMap", "VFlip": "False", "sRGB": 1}}]}]}})json");
    EXPECT_THAT(loaded.notices, testing::IsEmpty());
    const auto wood = std::ranges::find(loaded.frame.resources, "Wood.PNG", &Resource::label);
    ASSERT_NE(wood, loaded.frame.resources.end());
    EXPECT_EQ(wood->image->format, VK_FORMAT_R8G8B8A8_SRGB);
    EXPECT_EQ(wood->image->levels, 2U);
    EXPECT_FALSE(wood->bottomUp);
    EXPECT_EQ(std::ranges::count(loaded.frame.resources, "Buffer B", &Resource::label), 1);
}

TEST_F(OthersFiles, AnExportsMediaStaysWithinItsFolder) {
    const std::string secret = writePicture("secret.png");
    const std::string beside = writePicture("toy/sky.png");
    std::filesystem::create_symlink(secret, scratch.path("toy/link.png"));
    std::filesystem::create_symlink("..", scratch.path("toy/up"));
    std::filesystem::create_symlink("sky.png", scratch.path("toy/alias.png"));
    ASSERT_EQ(::mkfifo(scratch.path("toy/sky_1.png").c_str(), 0600), 0);
    for (int face = 2; face < 6; face++)
        writePicture(fmt::format("toy/sky_{}.png", face));
    for (const char* path :
         {"../secret.png", "..\\\\secret.png", secret.c_str(), "link.png", "up/secret.png", "sky_1.png"})
        EXPECT_THAT(mediaReadFor("texture", path), testing::IsEmpty()) << path;
    EXPECT_THAT(mediaReadFor("cubemap", "sky.png"), testing::IsEmpty());
    EXPECT_THAT(mediaReadFor("texture", "/media/a/sky.png"), testing::ElementsAre(beside));
    EXPECT_THAT(mediaReadFor("texture", "alias.png"), testing::SizeIs(1));
}

TEST_F(OthersFiles, CodeInAnExportOrATraceReadsNoFile) {
    const std::string secret = scratch.write("secret.txt", "swordfish;");
    const auto exportWith = [&](const char* directive) {
        return fmt::format(R"({{"renderpass": [{{"type": "image",
            "code": "{} \"{}\"\nvoid mainImage(out vec4 o, vec2 p) {{}}"}}]}})",
                           directive, secret);
    };
    const auto isRefused = AllOf(HasSubstr(":1: error: cannot find"), HasSubstr("reads no other file"),
                                 Not(HasSubstr("swordfish")));
    EXPECT_THAT(refusal("a.json", exportWith("#include")), isRefused);
    EXPECT_THAT(load("a.json", exportWith("#line 1")).files, Not(testing::Contains(secret)));
    const CompileRequest embedded{.source = {scratch.path("a.frag"), "", "#include \"secret.txt\""},
                                  .includes = std::vector<SourceFile>()};
    EXPECT_THAT(failureOf([&] { compileGlsl(embedded, {.includeDirectories = {scratch.folder()}}); }),
                isRefused);
}

TEST_F(OthersFiles, AnIncludeCycleIsNamedAndDepthIsLimited) {
    scratch.write("x.h", "#include \"y.h\"");
    scratch.write("y.h", "#include \"x.h\"");
    for (const char* name : {"a.frag", "a.hlsl"})
        EXPECT_THAT(refusal(name, "#include \"x.h\""), HasSubstr("has no include guard: x.h -> y.h -> x.h"));
    for (int i = 0; i < 210; i++)
        scratch.write(fmt::format("{}.h", i), fmt::format("#include \"{}.h\"", i + 1));
    EXPECT_THAT(refusal("a.frag", "#include \"0.h\""), HasSubstr("nested more than 200 deep"));
}

TEST_F(OthersFiles, WhatIsTooLargeIsRefused) {
    const std::string doubling = "#define D(x) P(x)\n#define P(x) x ## x\n";
    EXPECT_THAT(refusal("a.hlsl", doubling + repeated("D(", 60) + "a" + repeated(")", 60)),
                HasSubstr("a.hlsl:3: error: ## makes a token of more than 1024"));
    EXPECT_THAT(refusal("a.frag", "const int a[] = int[](" + repeated("1,", 70'000) + "1); void main() {}"),
                HasSubstr("a.frag:1: error: a list can have at most 65530 elements"));
    const std::string huge = scratch.write("huge.frag", "");
    std::filesystem::resize_file(huge, uint64_t{300} << 20);
    EXPECT_THAT(failureOf([&] { SourceLoader().load(huge, {}); }), HasSubstr("at most 256 MiB"));
    const std::string feedback = scratch.write(
        "a.frag",
        "uniform sampler2D backbuffer; void main() { gl_FragColor = texture2D(backbuffer, vec2(0)); }");
    EXPECT_THAT(failureOf([&] { SourceLoader().load(feedback, {.frame = 1'000'000}); }),
                HasSubstr("at most 20000"));
}

TEST_F(OthersFiles, WhatCrashesTheCompilerIsAnError) {
    // Some versions of glslang can take it.
    EXPECT_THAT(
        refusal("a.frag", R"(#version 450
        #extension GL_EXT_buffer_reference_uvec2 : require
        #extension GL_EXT_buffer_reference : require
        layout(buffer_reference) buffer Ref { float member; };
        layout(location = 0) out float c;
        void main() { c = Ref(uvec2(0x10000, 0)).member; })"),
        testing::AnyOf("no failure",
                       HasSubstr("a.frag: error: the compiler cannot take this shader: glslang crashed")));
    EXPECT_EQ(refusal("a.frag", "void main() {}"), "no failure");
}

TEST_F(OthersFiles, APrintThatLooksLikeAMarkerIsOnlyAPrint) {
    for (const char* text : {"reticle_marker v 999", "\\x72eticle_marker"})
        EXPECT_EQ(refusal("a.frag", fmt::format("#version 450\n#extension GL_EXT_debug_printf : enable\n"
                                                "void main() {{ debugPrintfEXT(\"{}\"); }}",
                                                text)),
                  "no failure");
}

TEST_F(OthersFiles, FixedFunctionStateIsRefusedByName) {
    EXPECT_THAT(refusal("a.vert", "void main() {\ngl_Position = gl_ModelViewProjectionMatrix * gl_Vertex; }"),
                HasSubstr("a.vert:2: error: gl_ModelViewProjectionMatrix is not supported; use a uniform"));
}

} // namespace
} // namespace reticle
