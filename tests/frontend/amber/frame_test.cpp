#include "tests/frontend/amber/loading.h"

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::StartsWith;

const std::string twoPipelines = R"(#!amber
SHADER vertex corners PASSTHROUGH
SHADER compute nothing GLSL
#version 450
layout(set = 1, binding = 2) buffer Pixels { uint pixels[]; }; void main() {}
END
BUFFER picture FORMAT R8G8B8A8_UNORM
PIPELINE graphics paint
  ATTACH corners
  BIND BUFFER picture AS color LOCATION 0
  FRAMEBUFFER_SIZE 8 4
END
PIPELINE compute count
  ATTACH nothing
  BIND BUFFER picture AS storage_dynamic DESCRIPTOR_SET 1 BINDING 2 OFFSET 16 DESCRIPTOR_OFFSET 32
END
)";

std::string assemblyOf(const std::string& capability, const std::string& body) {
    return "#!amber\nSHADER compute s SPIRV-ASM\nOpCapability " + capability + R"(
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %main "main"
OpExecutionMode %main LocalSize 1 1 1
%void = OpTypeVoid
%type = OpTypeFunction %void
%main = OpFunction %void None %type
%entry = OpLabel
)" + body + "\nOpFunctionEnd\nEND\nPIPELINE compute p\nATTACH s\nEND\n";
}

TEST(AmberFrame, DrawsShareTheirClearsPassAndThePictureIsPresented) {
    const Frame frame =
        loadScript(twoPipelines + "CLEAR paint\nREPEAT 2\nRUN paint DRAW_RECT POS 2 0 SIZE 4 1\nEND\n").frame;
    ASSERT_EQ(actionsOf<BeginPass>(frame).size(), 1);
    EXPECT_EQ(actionsOf<BeginPass>(frame)[0].colors[0].load, VK_ATTACHMENT_LOAD_OP_CLEAR);
    EXPECT_EQ(actionsOf<Draw>(frame).size(), 2);
    EXPECT_THAT(contentsAs<float>(frame, "rectangle0"),
                ElementsAre(-0.5, -0.5, -0.5, -1, 0.5, -0.5, 0.5, -1));
    const Resource& shown = frame[std::get<Present>(frame.commands.back().action).image];
    EXPECT_EQ(shown.label, "picture");
    EXPECT_EQ(shown.image->width, 8);
}

TEST(AmberFrame, ABufferThatIsAnImageTooIsCopiedOnlyWhenItChanged) {
    const Frame frame = loadScript(twoPipelines + "CLEAR paint\nRUN count 1 1 1\nRUN count 1 1 1\n").frame;
    const auto copies = actionsOf<CopyBufferImage>(frame);
    ASSERT_EQ(copies.size(), 2);
    EXPECT_EQ(frame[copies[0].to].label, "picture.buffer");
    EXPECT_EQ(frame[copies[1].to].label, "picture");
    const DescriptorBinding binding = actionsOf<Dispatch>(frame).at(0).inputs.descriptors.at(0);
    EXPECT_EQ(binding.type, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER);
    EXPECT_EQ(binding.name, "Pixels");
    EXPECT_EQ(binding.elements[0].buffer.offset, 48);
}

TEST(AmberFrame, ADerivedPipelineChangesOnlyItself) {
    const Frame frame =
        loadScript(twoPipelines +
                   "DERIVE_PIPELINE wire FROM paint\nPOLYGON_MODE line\nEND\n"
                   "RUN wire DRAW_GRID POS 0 0 SIZE 8 4 CELLS 2 3\nRUN paint DRAW_RECT POS 0 0 SIZE 8 4\n")
            .frame;
    const auto draws = actionsOf<Draw>(frame);
    EXPECT_EQ(draws.at(0).count, 36);
    EXPECT_EQ(frame[draws.at(0).pipeline].raster.polygonMode, VK_POLYGON_MODE_LINE);
    EXPECT_EQ(frame[draws.at(1).pipeline].raster.polygonMode, VK_POLYGON_MODE_FILL);
}

TEST(AmberShaders, TheirSourceIsTheWholeScript) {
    const Frame frame = loadScript(twoPipelines).frame;
    EXPECT_EQ(frame.shaders.at(1).label, "nothing");
    EXPECT_EQ(frame.shaders.at(1).sources.at(0).text, twoPipelines);
}

TEST(AmberShaders, AssemblyGetsTheLowestVersionThatAllowsIt) {
    const auto versionWith = [](const std::string& capability) {
        return loadScript(assemblyOf(capability, "OpReturn")).frame.shaders.at(0).spirv.as<uint32_t>()[1];
    };
    EXPECT_EQ(versionWith("Shader"), 0x10000);
    EXPECT_EQ(versionWith("Shader\nOpCapability GroupNonUniform"), 0x10300);
}

TEST(AmberShaders, AssemblyIsSteppedByTheScriptsLines) {
    const Blob module = loadScript(assemblyOf("Shader", "; A comment\nOpReturn")).frame.shaders.at(0).spirv;
    const auto words = module.as<uint32_t>();
    constexpr uint32_t opLine = 4 << 16 | 8;
    const auto line = std::ranges::find(words, opLine);
    ASSERT_NE(line, words.end());
    EXPECT_EQ(line[2], 12);
}

TEST(AmberShaders, BytesAreSteppedByTheirDisassembly) {
    const Blob module = loadScript(assemblyOf("Shader", "OpReturn")).frame.shaders.at(0).spirv;
    std::string digits;
    for (const uint8_t byte : module.as<uint8_t>())
        digits += fmt::format("{:#04x} ", byte);
    const Shader shader = loadScript("[compute shader spirv hex]\n" + digits).frame.shaders.at(0);
    EXPECT_EQ(shader.sources.at(0).name, "compute.spvasm");
    EXPECT_THAT(shader.sources.at(0).text, HasSubstr("OpEntryPoint GLCompute"));
    EXPECT_THAT(refusalOf("[compute shader spirv hex]\n1 2 3 4"),
                StartsWith("compile-error test.amber:1: error: 'compute' is not a SPIR-V module"));
}

TEST(AmberErrors, CompilersBlameTheScriptsLines) {
    EXPECT_THAT(refusalOf("#!amber\n\nSHADER compute s GLSL\n#version 450\nvoid main() { nope; "
                          "}\nEND\nPIPELINE compute p\nATTACH s\nEND\n"),
                StartsWith("compile-error test.amber:5: error:"));
    EXPECT_EQ(refusalOf(twoPipelines +
                        "DERIVE_PIPELINE d FROM count\nATTACH nothing ENTRY_POINT go\nEND\nRUN d 1 1 1\n"),
              "bad-input test.amber:20: error: the shader 'nothing' has no entry point 'go' for its stage; "
              "it has main");
    EXPECT_THAT(refusalOf(assemblyOf("Shader", "OpNonsense")),
                StartsWith("compile-error test.amber:11: error:"));
    EXPECT_THAT(refusalOf(assemblyOf("Shader", "OpReturnValue %void")),
                StartsWith("compile-error test.amber:11: error:"));
}

TEST(AmberErrors, MistakesAreNamedWithTheirLine) {
    EXPECT_EQ(refusalOf("#!amber\nRUN nope 1 1 1\n"),
              "bad-input test.amber:2: error: no pipeline named 'nope' is declared above");
    EXPECT_EQ(refusalOf("#!amber\nBUFFER b DATA_TYPE int32 DATA\n1\n2.5\nEND\n"),
              "bad-input test.amber:4: error: expected an integer, found '2.5'");
    EXPECT_EQ(refusalOf("#!amber\nSHADER compute s GLSL\nvoid main() {}\n"),
              "bad-input test.amber:2: error: this SHADER has no END");
    EXPECT_EQ(refusalOf("#!amber\nBUFFER b DATA_TYPE double SIZE 4000000000 FILL 0\n"),
              "bad-input test.amber:2: error: 'b' would take more than 2 GiB");
    EXPECT_EQ(refusalOf(twoPipelines + "RUN paint DRAW_ARRAY AS POINT_LIST INDEXED\n"),
              "bad-input test.amber:17: error: an indexed draw needs indices");
    EXPECT_EQ(refusalOf("[test]\nclear\nfrobnicate\n"),
              "bad-input test.amber:3: error: unknown command 'frobnicate'");
    EXPECT_THAT(refusalOf("SHADER vertex v PASSTHROUGH\n"), HasSubstr("an AmberScript starts with #!amber"));
}

TEST(AmberErrors, WhatCannotRunIsRefusedByName) {
    EXPECT_EQ(refusalOf("#!amber\nSHADER compute s OPENCL-C\nEND\n"),
              "unsupported test.amber:2: error: the shader format OPENCL-C is not supported");
    EXPECT_EQ(refusalOf("#!amber\nSHADER miss s GLSL\nEND\n"),
              "unsupported test.amber:2: error: ray tracing is not supported");
}

TEST(AmberErrors, AScriptCutShortLoadsOrNamesALine) {
    const std::string whole =
        "#!amber\nSTRUCT s\nfloat a OFFSET 4\nEND\nBUFFER b DATA_TYPE s DATA 1 END\nSAMPLER m COMPARE on\n"
        "PIPELINE graphics p\nSTENCIL front\nTEST on\nEND\nEND\nREPEAT 2\nEXPECT b IDX 0 TOLERANCE 1% EQ "
        "1\nEND\n";
    for (size_t length = 8; length <= whole.size(); ++length)
        EXPECT_THAT(refusalOf(whole.substr(0, length)),
                    testing::MatchesRegex("|bad-input test.amber:[1-9].*"));
}

} // namespace
} // namespace reticle
