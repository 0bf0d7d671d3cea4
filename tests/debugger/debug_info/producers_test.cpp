// Modules written by hand in the shapes that DXC, Slang and naga give them, and damaged ones.
#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

class Producers : public SteppedShader {
protected:
    struct Parts {
        std::string set = "NonSemantic.Shader.DebugInfo.100";
        std::string strings;
        std::string globals;
        std::string functions;
    };

    // The module has a buffer `out` of one float, and the constants %u0 to %u32 and %f1 to %f9.
    Stop debugAssembly(const Parts& parts) {
        std::string constants;
        for (int number = 0; number <= 32; ++number)
            constants += fmt::format("%u{0} = OpConstant %uint {0}\n", number);
        for (int number = 1; number <= 9; ++number)
            constants += fmt::format("%f{0} = OpConstant %float {0}\n", number);
        for (const char* const name : {"shader.hlsl", "shader.slang"})
            scratch.write(name, "// The module has no text, so this one is only shown.\n");
        options.backend = Backend::Emulator;
        return open(scratch.write("module.spvasm", fmt::format(R"(OpCapability Shader
            OpExtension "SPV_KHR_non_semantic_info"
            %dbg = OpExtInstImport "{}"
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %main "main"
            OpExecutionMode %main LocalSize 1 1 1
            {}
            OpDecorate %Out BufferBlock
            OpMemberDecorate %Out 0 Offset 0
            OpDecorate %out DescriptorSet 0
            OpDecorate %out Binding 0
            %void = OpTypeVoid
            %uint = OpTypeInt 32 0
            %float = OpTypeFloat 32
            %action = OpTypeFunction %void
            %Out = OpTypeStruct %float
            %OutPointer = OpTypePointer Uniform %Out
            %resultPointer = OpTypePointer Uniform %float
            %localPointer = OpTypePointer Function %float
            %out = OpVariable %OutPointer Uniform
            {}{}{})",
                                                               parts.set, parts.strings, constants,
                                                               parts.globals, parts.functions)))
            .pickThread({0, 0, 0});
    }

    static std::string changed(std::string text, const std::string& before, const std::string& after) {
        return text.replace(text.find(before), before.size(), after);
    }

    std::vector<int> linesOfSteps() {
        std::vector<int> lines;
        for (Stop stop = session->seek(0); stop.reason != Reason::End; stop = session->move(Step))
            lines.push_back(stop.place.line);
        return lines;
    }

    // Slang keeps a copy of each variable, and says so twice.
    static Parts slangModule() {
        return {.strings = R"(%file = OpString "shader.slang"
                %sMain = OpString "main"
                %sFloat = OpString "float"
                %sGain = OpString "gain"
                OpName %copy "_dbgvar_gain")",
                .globals = R"(%source = OpExtInst %void %dbg DebugSource %file
                %unit = OpExtInst %void %dbg DebugCompilationUnit %u1 %u5 %source %u11
                %tFloat = OpExtInst %void %dbg DebugTypeBasic %sFloat %u32 %u3 %u0
                %tMain = OpExtInst %void %dbg DebugTypeFunction %u0 %void
                %dMain = OpExtInst %void %dbg DebugFunction %sMain %tMain %source %u2 %u6 %unit %sMain %u0 %u2
                %gain = OpExtInst %void %dbg DebugLocalVariable %sGain %tFloat %source %u3 %u9 %dMain %u0
                %plain = OpExtInst %void %dbg DebugExpression
                )",
                .functions = R"(%main = OpFunction %void None %action
                %entry = OpLabel
                %copy = OpVariable %localPointer Function
                %d1 = OpExtInst %void %dbg DebugFunctionDefinition %dMain %main
                %d2 = OpExtInst %void %dbg DebugScope %dMain
                %d3 = OpExtInst %void %dbg DebugDeclare %gain %copy %plain
                %d4 = OpExtInst %void %dbg DebugLine %source %u3 %u3 %u5 %u6
                %d5 = OpExtInst %void %dbg DebugValue %gain %f2 %plain
                OpStore %copy %f2
                %d6 = OpExtInst %void %dbg DebugLine %source %u4 %u4 %u5 %u6
                %result = OpAccessChain %resultPointer %out %u0
                OpStore %result %f2
                %d7 = OpExtInst %void %dbg DebugLine %source %u5 %u5 %u1 %u2
                OpReturn
                OpFunctionEnd)"};
    }
};

// The entry function is inlined into its wrapper, the struct's type is gone, and numbers are literals.
TEST_F(Producers, OlderDxcUpdatesOneMemberAndTheOthersKeepTheirValues) {
    debugAssembly({.set = "OpenCL.DebugInfo.100",
                   .strings = R"(%file = OpString "shader.hlsl"
            %sMain = OpString "main"
            %sSetup = OpString "__dxc_setup"
            %sFloat = OpString "float"
            %sRay = OpString "Ray"
            %sRayVariable = OpString "ray"
            %sNear = OpString "near"
            %sFar = OpString "far")",
                   .globals = R"(%lost = OpUndef %float
            %none = OpExtInst %void %dbg DebugInfoNone
            %source = OpExtInst %void %dbg DebugSource %file
            %unit = OpExtInst %void %dbg DebugCompilationUnit 1 4 %source HLSL
            %tFloat = OpExtInst %void %dbg DebugTypeBasic %sFloat %u32 Float
            %tRay = OpExtInst %void %dbg DebugTypeComposite %sRay Structure %source 1 8 %unit %sRay %u32 FlagIsPublic %near %far
            %near = OpExtInst %void %dbg DebugTypeMember %sNear %tFloat %source 1 20 %tRay %u0 %u32 FlagIsPublic
            %far = OpExtInst %void %dbg DebugTypeMember %sFar %tFloat %source 1 30 %tRay %u32 %u32 FlagIsPublic
            %tMain = OpExtInst %void %dbg DebugTypeFunction FlagIsPublic %void
            %dMain = OpExtInst %void %dbg DebugFunction %sMain %tMain %source 3 1 %unit %sMain FlagIsPublic 3 %none
            %dSetup = OpExtInst %void %dbg DebugFunction %sSetup %tMain %source 3 1 %unit %sMain FlagIsPublic 3 %main
            %body = OpExtInst %void %dbg DebugLexicalBlock %source 3 13 %dMain
            %ray = OpExtInst %void %dbg DebugLocalVariable %sRayVariable %tRay %source 4 7 %body FlagIsLocal
            %plain = OpExtInst %void %dbg DebugExpression
            %call = OpExtInst %void %dbg DebugInlinedAt 3 %dSetup
            )",
                   .functions = R"(%main = OpFunction %void None %action
            %entry = OpLabel
            %d1 = OpExtInst %void %dbg DebugScope %body %call
            OpLine %file 4 3
            %d2 = OpExtInst %void %dbg DebugValue %ray %f1 %plain %u0
            %d3 = OpExtInst %void %dbg DebugValue %ray %f9 %plain %u1
            OpLine %file 5 3
            %sum = OpFAdd %float %f1 %f2
            %d4 = OpExtInst %void %dbg DebugValue %ray %sum %plain %u0
            OpLine %file 6 3
            %d5 = OpExtInst %void %dbg DebugValue %ray %lost %plain %u1
            OpLine %file 7 3
            %result = OpAccessChain %resultPointer %out %u0
            OpStore %result %sum
            %d6 = OpExtInst %void %dbg DebugScope %dSetup
            OpLine %file 8 1
            OpReturn
            %d7 = OpExtInst %void %dbg DebugNoScope
            OpFunctionEnd)"});
    ASSERT_EQ(session->backtrace().size(), 1U);
    EXPECT_EQ(session->backtrace()[0].function, "main");
    EXPECT_EQ(locals(), Lines{});
    session->move(Step);
    EXPECT_EQ(session->evaluate("ray").type, "Ray");
    EXPECT_EQ(print("ray.near") + " " + print("ray.far"), "1 9");
    session->move(Step);
    EXPECT_EQ(print("ray.near") + " " + print("ray.far"), "3 9");
    session->move(Step);
    EXPECT_EQ(print("ray.near"), "3");
    EXPECT_EQ(session->evaluate("ray.far").state, Value::State::OptimizedOut);
    EXPECT_EQ(linesOfSteps(), (std::vector{4, 5, 6, 7}));
}

TEST_F(Producers, SlangsCopyShowsUnderTheVariablesName) {
    EXPECT_EQ(debugAssembly(slangModule()).note, "");
    EXPECT_EQ(locals(), Lines{});
    session->move(Step);
    EXPECT_EQ(locals(), Lines{"gain = 2"});
    EXPECT_EQ(linesOfSteps(), (std::vector{3, 4}));
}

TEST_F(Producers, NagasLoadsAtLineOneAndItsLoopBoundDoNotShow) {
    debugAssembly({.strings = R"(%file = OpString "shader.wgsl"
            OpSource Unknown 0 %file "@group(0) @binding(0) var<storage, read_write> out: f32;
@compute @workgroup_size(1)
fn main() {
    var level = 2.0;
    out = level *
        3.0;
}"
            OpName %level "level"
            OpName %bound "loop_bound")",
                   .functions = R"(%main = OpFunction %void None %action
            %entry = OpLabel
            %level = OpVariable %localPointer Function
            %bound = OpVariable %localPointer Function
            OpLine %file 4 5
            OpStore %level %f2
            OpStore %bound %f9
            OpLine %file 1 1
            %loaded = OpLoad %float %level
            OpLine %file 6 9
            %product = OpFMul %float %loaded %f3
            OpLine %file 5 5
            %result = OpAccessChain %resultPointer %out %u0
            OpStore %result %product
            OpReturn
            OpFunctionEnd)"});
    EXPECT_EQ(go(Step), "out = level *");
    EXPECT_EQ(locals(), Lines{"level = 2"});
    EXPECT_EQ(linesOfSteps(), (std::vector{4, 5}));
}

TEST_F(Producers, AssemblyWithNoDebugInfoStepsByItsLinesAndKeepsItsIds) {
    debugAssembly({.functions = R"(%main = OpFunction %void None %action
            %entry = OpLabel
            %3 = OpFAdd %float %f2 %f5
            %product = OpFMul %float %3 %f3
            OpReturn
            OpFunctionEnd)"});
    EXPECT_EQ(go(StepInstruction), "%product = OpFMul %float %3 %f3");
    EXPECT_EQ(go(Step), "OpReturn");
    EXPECT_EQ(print("vec3(%3, %product, %f5)"), "(7, 21, 5)");
}

TEST_F(Producers, AValueThatNeedNotHaveBeenComputedIsOptimizedOut) {
    Parts parts = slangModule();
    parts.globals += "%bool = OpTypeBool\n";
    parts.functions =
        changed(parts.functions, "%d3 = OpExtInst %void %dbg DebugDeclare %gain %copy %plain", R"(
        %place = OpAccessChain %resultPointer %out %u0
        %given = OpLoad %float %place
        %isLarge = OpFOrdGreaterThan %bool %given %f1
        OpSelectionMerge %after None
        OpBranchConditional %isLarge %large %after
        %large = OpLabel
        %doubled = OpFMul %float %given %f2
        OpBranch %after
        %after = OpLabel)");
    parts.functions = changed(parts.functions, "%gain %f2", "%gain %doubled");
    debugAssembly(parts);
    session->move(Step);
    EXPECT_EQ(session->evaluate("gain").state, Value::State::OptimizedOut);
}

TEST_F(Producers, AMalformedVariableGivesAWarningAndLeavesLinesAndOpNames) {
    Parts parts = slangModule();
    parts.globals = changed(parts.globals, "DebugLocalVariable %sGain", "DebugLocalVariable %u7");
    EXPECT_THAT(debugAssembly(parts).note, testing::StartsWith("warning: the debug info is malformed"));
    session->move(Step);
    EXPECT_EQ(locals(), Lines{"gain = 2"});
    EXPECT_EQ(linesOfSteps(), (std::vector{3, 4}));
}

TEST_F(Producers, ALineThatIsCutShortGivesAWarningAndLeavesTheInstructions) {
    Parts parts = slangModule();
    // As raw words, since the assembler would refuse it.
    parts.functions = changed(parts.functions, "%d6 = OpExtInst %void %dbg DebugLine %source %u4 %u4 %u5 %u6",
                              "OpNop\n!0x0006000c %void %d6 %dbg !103 %source");
    const Stop stop = debugAssembly(parts);
    EXPECT_THAT(stop.note, testing::HasSubstr("each instruction is a step"));
    EXPECT_THAT(stop.instruction, testing::StartsWith("OpStore"));
    EXPECT_EQ(linesOfSteps().size(), 5U);
}

TEST_F(Producers, ANewerVersionIsReadAsFarAsItIsKnown) {
    debugAssembly(slangModule());
    const std::span<const uint32_t> words = session->source().frame.shaders[0].spirv.as<uint32_t>();
    std::vector<uint32_t> newer(words.begin(), words.begin() + 5);
    for (size_t at = 5; at < words.size(); at += words[at] >> 16) {
        const size_t start = newer.size();
        newer.insert(newer.end(), words.data() + at, words.data() + at + (words[at] >> 16));
        constexpr uint32_t debugLine = 103;
        if ((words[at] & 0xffff) == 12 && words[at + 4] == debugLine) {
            newer.push_back(newer.back());
            newer[start] += 1 << 16;
        }
    }
    const std::string bytes(reinterpret_cast<const char*>(newer.data()), newer.size() * 4);
    const Stop stop = open(scratch.write("newer.spv", changed(bytes, "DebugInfo.100", "DebugInfo.200")))
                          .pickThread({0, 0, 0});
    EXPECT_THAT(stop.note, testing::HasSubstr("warning: the debug info is NonSemantic.Shader.DebugInfo.200"));
    EXPECT_EQ(session->move(Step).place.line, 4);
    EXPECT_EQ(locals(), Lines{"gain = 2"});
}

} // namespace
} // namespace reticle
