#include "tests/debugger/languages/foreign_module.h"

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Modules = ForeignModule;

const std::string twoKernels = R"(OpCapability Shader
OpMemoryModel Logical GLSL450
OpEntryPoint GLCompute %one "one"
OpEntryPoint GLCompute %two "two"
OpExecutionMode %one LocalSize 1 1 1
OpExecutionMode %two LocalSize 1 1 1
OpDecorate %block BufferBlock
OpMemberDecorate %block 0 Offset 0
OpDecorate %out DescriptorSet 0
OpDecorate %out Binding 0
%void = OpTypeVoid
%action = OpTypeFunction %void
%uint = OpTypeInt 32 0
%block = OpTypeStruct %uint
%toBlock = OpTypePointer Uniform %block
%toUint = OpTypePointer Uniform %uint
%out = OpVariable %toBlock Uniform
%zero = OpConstant %uint 0
%eleven = OpConstant %uint 11
%twelve = OpConstant %uint 12
%one = OpFunction %void None %action
%1 = OpLabel
%2 = OpAccessChain %toUint %out %zero
OpStore %2 %eleven
OpReturn
OpFunctionEnd
%two = OpFunction %void None %action
%3 = OpLabel
%4 = OpAccessChain %toUint %out %zero
OpStore %4 %twelve
OpReturn
OpFunctionEnd
)";

TEST_F(Modules, EmbeddedSourceStepsWithoutItsFileOrItsPreamble) {
    for (const char* const flag : {"-g", "-gVS"}) {
        const std::string module = compile("scale.comp", scalingKernel, {flag, "-DUNUSED=1"});
        std::filesystem::remove(scratch.path("scale.comp"));
        open(module).pickThread({2, 0, 0});
        EXPECT_EQ(session->files().at(0).text, scalingKernel) << flag;
        continueTo("results[gl_");
        EXPECT_EQ(print("scaled"), "6") << flag;
    }
}

TEST_F(Modules, SourceLongerThanOneInstructionIsJoined) {
    const std::string text = scalingKernel + "// " + std::string(300'000, 'x') + "\n";
    EXPECT_TRUE(open(compile("long.comp", text, {"-g"})).files().at(0).text == text);
}

TEST_F(Modules, EitherByteOrderRuns) {
    Bytes bytes = readFile(compile("scale.comp", scalingKernel, {}));
    for (auto word = bytes.begin(); word != bytes.end(); word += 4)
        std::reverse(word, word + 4);
    writeFile(scratch.path("swapped.spv"), bytes);
    open(scratch.path("swapped.spv"));
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(2, 4, 6, 8));
}

TEST_F(Modules, InputsWithNoNamesGoByTheirPlaces) {
    options.source.values = {{"3", "10"}, {"uniforms1.m0", "5"}};
    options.source.buffers = {{"0", "20"}};
    open(compile("scale.comp", scalingKernel, {"-g0"}));
    EXPECT_THAT(buffer<uint32_t>("buffer0"), ElementsAre(15, 25, 35, 45, 0));
}

TEST_F(Modules, SeveralEntryPointsAreListedAndChosen) {
    const std::string path = scratch.write("two.spvasm", twoKernels);
    EXPECT_THAT(failureOpening(path), HasSubstr("several entry points: one (compute), two (compute)"));
    options.source.entry = "three";
    EXPECT_THAT(failureOpening(path), HasSubstr("no entry point 'three'; it has one (compute), two"));
    options.source.entry = "two";
    open(path).pickThread({0, 0, 0});
    EXPECT_EQ(where(), "%4 = OpAccessChain %toUint %out %zero");
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(12));
}

TEST_F(Modules, InvalidAssemblyIsRefusedForItsOwnFault) {
    // The capability needs SPIR-V 1.3, which is no fault.
    const std::string start = "OpCapability Shader\nOpCapability GroupNonUniform\n"
                              "OpMemoryModel Logical GLSL450\n";
    EXPECT_THAT(failureOpening(scratch.write("a.spvasm", start)), HasSubstr("No OpEntryPoint"));
    EXPECT_THAT(failureOpening(scratch.write("b.spvasm", start + "OpEntryPoint GLCompute %lost \"main\"\n")),
                HasSubstr("not been defined: '1["));
}

TEST_F(Modules, ProjectNamesAModuleAndItsEntryPoint) {
    scratch.write("two.spvasm", twoKernels);
    open(scratch.write("project.toml",
                       "version = 1\n[[pass]]\ncompute = 'two.spvasm'\ncompute_entry = 'one'\n"));
    EXPECT_THAT(buffer<uint32_t>(), ElementsAre(11));
}

TEST_F(Modules, SourceThatIsOnlyNamedIsFoundBesideTheModule) {
    std::string text = replaced(twoKernels, "OpDecorate %block",
                                "%file = OpString \"C:\\\\game\\\\k.comp\"\nOpDecorate %block");
    text = replaced(text, "%2 = OpAccess", "OpLine %file 2 0\n%2 = OpAccess");
    scratch.write("k.comp", "first\nsecond\n");
    options.source.entry = "one";
    open(scratch.write("k.spvasm", text)).pickThread({0, 0, 0});
    EXPECT_EQ(where(), "second");
}

TEST_F(Modules, SourceOnDiskEndsScopesAsEmbeddedTextDoes) {
    const std::string text = replaced(scalingKernel, "    results[gl_",
                                      "    for (uint pass = 0; pass < 2; pass++) {\n        scaled += pass;\n"
                                      "    }\n    results[gl_");
    open(compile("scale.comp", text, {"-gV"})).pickThread({2, 0, 0});
    continueTo("results[gl_");
    EXPECT_EQ(print("scaled"), "7");
    EXPECT_THAT(failureOf([&] { session->evaluate("pass"); }), HasSubstr("no variable 'pass'"));
}

TEST_F(Modules, ArrayWithNoSizeReachesTheLastElementNamed) {
    options.source.buffers = {{"parts[2]", scratch.write("part.csv", "9\n")}};
    open(compile("parts.comp", R"(#version 450
        #extension GL_EXT_nonuniform_qualifier : require
        layout(local_size_x = 3) in;
        layout(binding = 0) buffer Results { uint results[]; };
        layout(binding = 1) buffer Part { uint word; } parts[];
        void main() { results[gl_LocalInvocationIndex] = parts[nonuniformEXT(gl_LocalInvocationIndex)].word; })",
                 {"-g"}));
    EXPECT_THAT(buffer<uint32_t>("0"), ElementsAre(0, 0, 9));
    EXPECT_THAT(notices(), HasSubstr("has no size, so it ends at element 2"));
}

TEST_F(Modules, BrokenOnesAreRefusedWithTheReason) {
    const Bytes whole = readFile(compile("scale.comp", scalingKernel, {}));
    const auto failureWith = [&](std::span<const std::byte> bytes) {
        writeFile(scratch.path("broken.spv"), bytes);
        return failureOpening(scratch.path("broken.spv"));
    };
    EXPECT_THAT(failureWith({}), HasSubstr("broken.spv: error: the file is empty"));
    EXPECT_THAT(failureWith(std::span(whole).subspan(4)), HasSubstr("not a SPIR-V module"));
    EXPECT_THAT(failureWith(std::span(whole).first(101)), HasSubstr("cut short"));
    EXPECT_THAT(failureWith(std::span(whole).first(whole.size() - 4)), HasSubstr("module is invalid"));
}

TEST_F(Modules, TraceShowsEmbeddedSourceAndReadsNoFileUnasked) {
    open(compile("scale.comp", scalingKernel, {"-g"}));
    open(saveAsCaptured()).pickThread({0, 0, 0});
    EXPECT_EQ(where(), "uint number = gl_GlobalInvocationID.x + 1;");
    EXPECT_EQ(session->files().at(0).path, "");
}

TEST_F(Modules, TraceTakesSourceFromDiskOnlyThroughAMap) {
    std::string text = replaced(twoKernels, "OpDecorate %block",
                                "%file = OpString \"" + scratch.path("old/k.comp") + "\"\nOpDecorate %block");
    // A source that is newer than its module is not embedded, and so stays out of the trace.
    std::filesystem::last_write_time(scratch.write("old/k.comp", "old\n"),
                                     std::filesystem::file_time_type::clock::now() + std::chrono::hours(1));
    scratch.write("new/k.comp", "new\n");
    options.source.entry = "one";
    open(scratch.write("k.spvasm", replaced(text, "%2 = OpAccess", "OpLine %file 1 0\n%2 = OpAccess")));
    const std::string trace = saveAsCaptured();

    EXPECT_THAT(open(trace).pickThread({0, 0, 0}).place.file, HasSubstr("decompiled"));
    options.source.sourceMaps = {{scratch.path("ol"), scratch.path("ne")}};
    EXPECT_THAT(open(trace).pickThread({0, 0, 0}).place.file, HasSubstr("decompiled"));
    options.source.sourceMaps = {{scratch.path("old"), scratch.path("new")}};
    open(trace).pickThread({0, 0, 0});
    EXPECT_EQ(where(), "new");
}

} // namespace
} // namespace reticle
