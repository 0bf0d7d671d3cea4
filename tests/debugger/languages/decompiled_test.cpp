#include "tests/debugger/languages/foreign_module.h"

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using Decompiled = ForeignModule;

TEST_F(Decompiled, StrippedKernelStepsAsGlslWithItsSpecialization) {
    options.source.values = {{"3", "10"}};
    const Stop entry = open(compile("scale.comp", scalingKernel, {"-g0"})).pickThread({2, 0, 0});
    EXPECT_THAT(entry.place.file, testing::EndsWith("scale.comp.spv.decompiled.comp"));
    EXPECT_THAT(entry.note, HasSubstr("gives the module's own results"));
    EXPECT_THAT(notices(), HasSubstr("decompiled"));
    EXPECT_THAT(where(), HasSubstr("gl_GlobalInvocationID.x + 1u"));
    EXPECT_EQ(print("constant3"), "10");
    session->move(Continue);
    EXPECT_EQ(print("buffer0.m0[2]"), "30");
}

TEST_F(Decompiled, WritesToSeveralBuffersOfAnArrayAreToldApart) {
    const std::string text = R"(#version 450
        layout(binding = 0) buffer Count { int count; } counts[3];
        void main() { counts[0].count = 1; counts[1].count = 2; counts[2].count = 3; })";
    EXPECT_THAT(open(compile("counts.comp", text, {"-g0"})).pickThread({0, 0, 0}).note,
                HasSubstr("own results"));
}

TEST_F(Decompiled, TheReplayKeepsTheOriginalModule) {
    const std::string module = compile("scale.comp", scalingKernel, {"-g0"});
    open(module).pickThread({0, 0, 0});
    const Frame& frame = session->source().frame;
    EXPECT_TRUE(
        std::ranges::equal(frame[frame.pipelines.at(0).stages.at(0).shader].spirv.bytes(), readFile(module)));
}

TEST_F(Decompiled, BreakpointsCanBeSetBeforeAPick) {
    open(compile("scale.comp", scalingKernel, {"-g0"}));
    const int id = breakAt("buffer0.m0[gl_").id;
    session->pickThread({1, 0, 0});
    EXPECT_EQ(session->move(Continue).breakpoint, id);
}

TEST_F(Decompiled, EachStageOfACapturedDrawIsDecompiledWhenItIsReached) {
    compile("place.vert", R"(#version 450
        layout(location = 0) out float shade;
        void main() {
            shade = 0.25;
            gl_Position = vec4(gl_VertexIndex == 1 ? 3 : -1, gl_VertexIndex == 2 ? 3 : -1, 0, 1);
        })",
            {"-g0"});
    for (const char* const name : {"first", "second"})
        compile(std::string(name) + ".frag",
                fmt::format(R"(#version 450
            layout(location = 0) in float shade;
            layout(location = 0) out vec4 color;
            void main() {{ color = vec4(shade * {}.0); }})",
                            std::strlen(name)),
                {"-g0"});
    open(scratch.write("project.toml", R"(version = 1
        [[pass]]
        vertex = "place.vert.spv"
        vertices = 3
        depth = false
        [[pass.draw]]
        fragment = "first.frag.spv"
        [[pass.draw]]
        fragment = "second.frag.spv")"));
    EXPECT_EQ(open(saveAsCaptured()).files().size(), 2) << "only the last draw's";
    session->pickPixel(1, 1);
    EXPECT_EQ(outputAtEnd(), "(1.5, 1.5, 1.5, 1.5)");
    session->go("/commands/cb0/re0/draw0");
    session->pickPixel(1, 1);
    EXPECT_EQ(outputAtEnd(), "(1.25, 1.25, 1.25, 1.25)");
    EXPECT_THAT(session->pickVertex(1).place.file, testing::EndsWith(".decompiled.vert"));
    EXPECT_EQ(session->files().size(), 3);
}

TEST_F(Decompiled, APlainVariableWithAReservedNameKeepsMostOfIt) {
    const std::string module = compile("a.frag", R"(#version 450
        layout(location = 0) out vec4 xx_FragData;
        void main() { xx_FragData = vec4(1); })",
                                       {});
    const Bytes bytes = readFile(module);
    writeFile(module,
              replaced({reinterpret_cast<const char*>(bytes.data()), bytes.size()}, "xx_Frag", "gl_Frag"));
    open(module).pickPixel(1, 1);
    EXPECT_EQ(where(), "glFragData = vec4(1.0);");
}

TEST_F(Decompiled, AGeometryShaderStepsToo) {
    scratch.write("a.vert", "#version 450\nvoid main() { gl_Position = vec4(gl_VertexIndex, 0, 0, 1); }");
    scratch.write("a.frag", "#version 450\nlayout(location = 0) out vec4 c;\nvoid main() { c = vec4(1); }");
    compile("a.geom", R"(#version 450
        layout(triangles) in;
        layout(points, max_vertices = 1) out;
        void main() { gl_Position = gl_in[2].gl_Position; EmitVertex(); })",
            {"-g0"});
    open(scratch.write(
        "project.toml",
        "version = 1\n[[pass]]\nvertex = 'a.vert'\ngeometry = 'a.geom.spv'\nfragment = 'a.frag'\n"));
    EXPECT_THAT(session->pickInvocation("geometry", 0).note, HasSubstr("own results"));
    EXPECT_EQ(where(), "gl_Position = gl_in[2].gl_Position;");
}

class DecompiledAssembly : public ForeignModule {
protected:
    // A captured kernel with no source, which stores the float that the body computes as %result.
    Stop pickWith(const std::string& head, const std::string& body) {
        open(scratch.write("k.spvasm", "OpCapability Shader\n" + head + R"(
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %main "main"
            OpExecutionMode %main LocalSize 1 1 1
            OpDecorate %block BufferBlock
            OpMemberDecorate %block 0 Offset 0
            OpDecorate %out DescriptorSet 0
            OpDecorate %out Binding 0
            %void = OpTypeVoid
            %action = OpTypeFunction %void
            %float = OpTypeFloat 32
            %uint = OpTypeInt 32 0
            %block = OpTypeStruct %float
            %toBlock = OpTypePointer Uniform %block
            %toFloat = OpTypePointer Uniform %float
            %out = OpVariable %toBlock Uniform
            %bool = OpTypeBool
            %toShared = OpTypePointer Workgroup %float
            %left = OpVariable %toShared Workgroup
            %right = OpVariable %toShared Workgroup
            %zero = OpConstant %uint 0
            %one = OpConstant %float 1
            %big = OpConstant %float 16777216
            %main = OpFunction %void None %action
            %start = OpLabel
            )" + body + R"(
            %place = OpAccessChain %toFloat %out %zero
            OpStore %place %result
            OpReturn
            OpFunctionEnd)"));
        Frame frame = session->source().frame;
        frame.shaders.at(0).sources.clear();
        saveTrace(frame, scratch.path("frame.rtrace"));
        return open(scratch.path("frame.rtrace")).pickThread({0, 0, 0});
    }
};

TEST_F(DecompiledAssembly, ADifferentResultIsReportedAtEveryStop) {
    // This comparison is false for a NaN. SPIRV-Cross writes it as !=, which is true.
    const Stop entry = pickWith("", R"(
        %from = OpAccessChain %toFloat %out %zero
        %nothing = OpLoad %float %from
        %nan = OpFDiv %float %nothing %nothing
        %differs = OpFOrdNotEqual %bool %nan %one
        %result = OpSelect %float %differs %one %big)");
    EXPECT_THAT(entry.note, HasSubstr("results differ from the module's: byte 3 of set 0, binding 0"));
    EXPECT_THAT(session->move(Continue).note, HasSubstr("results differ"));
    EXPECT_THAT(buffer<float>(), ElementsAre(16777216));
}

TEST_F(DecompiledAssembly, WhatGlslCannotSayStepsAsDisassembly) {
    // GLSL has no pointers.
    const Stop entry =
        pickWith("OpCapability VariablePointers\nOpExtension \"SPV_KHR_variable_pointers\"", R"(
        %never = OpFOrdLessThan %bool %big %one
        %chosen = OpSelect %toShared %never %left %right
        OpStore %chosen %one
        %result = OpLoad %float %right)");
    EXPECT_THAT(entry.note, HasSubstr("this is the module's disassembly, since it has no source and it"));
    EXPECT_THAT(where(), HasSubstr("OpFOrdLessThan"));
}

TEST_F(Decompiled, TheDisassemblyCanBeAskedFor) {
    options.source.decompile = false;
    const Stop entry = open(compile("scale.comp", scalingKernel, {"-g0"})).pickThread({0, 0, 0});
    EXPECT_THAT(entry.place.file, testing::EndsWith(".spv.spvasm"));
    EXPECT_THAT(where(), HasSubstr("OpAccessChain"));
}

} // namespace
} // namespace reticle
