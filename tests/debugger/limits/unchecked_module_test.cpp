// Modules that no validator has seen, as those of a trace.
#include "tests/debugger/limits/capped_shader.h"

#include <cstring>

namespace reticle {
namespace {

class UncheckedModule : public CappedShader {
protected:
    void expectRefusal(const Parts& parts, const std::string& pattern) {
        EXPECT_THAT(failureOf([&] { debugUnchecked(parts); }), testing::ContainsRegex(pattern));
    }

    // It runs to the right result, after a warning.
    void expectWarning(const Parts& parts, const std::string& pattern) {
        EXPECT_THAT(debugUnchecked(parts).note,
                    testing::ContainsRegex("debug info is malformed.*" + pattern));
        session->move(Continue);
        EXPECT_EQ(print("data.word"), "7");
    }

    static std::string nestedTypes(int levels, const std::string& form) {
        std::string text = "%t0 = OpTypeStruct\n";
        for (int level = 1; level <= levels; ++level)
            text += fmt::format(fmt::runtime("%t{0} = " + form + "\n"), level, level - 1);
        return text;
    }
};

TEST_F(UncheckedModule, TypesMayNotNestWithoutEnd) {
    expectRefusal({.globals = nestedTypes(300, "OpTypeArray %t{1} %one")},
                  "^too-large.*nested over 255 deep");
    expectRefusal({.globals = nestedTypes(20, "OpTypeStruct %t{1} %t{1}")},
                  "^too-large.*over 262144 members");
}

TEST_F(UncheckedModule, VastArraysOfNothingCostNothing) {
    debugUnchecked(
        {.heading = R"(OpName %empty "empty")",
         .globals = "%many = OpConstant %uint 4000000000 " + nestedTypes(6, "OpTypeArray %t{1} %many") +
                    "%toEmpty = OpTypePointer Workgroup %t6 %empty = OpVariable %toEmpty Workgroup",
         .code = "%all = OpLoad %t6 %empty OpStore %empty %all OpStore %at %seven"});
    EXPECT_EQ(session->evaluate("empty").total, 4000000000U);
    session->move(Continue);
    EXPECT_EQ(print("data.word"), "7");
}

TEST_F(UncheckedModule, OneThatTheValidatorIsTooOldForRunsWithAWarning) {
    // An OpFreezeKHR, as a number, since an old assembler has no name for it.
    debugUnchecked({.code = "OpNop !0x00041427 %uint %frozen %seven OpStore %at %frozen"});
    writeFile(scratch.path("newer.spv"), session->source().frame.shaders[0].spirv.bytes());
    open(scratch.path("newer.spv"));
    EXPECT_THAT(session->source().notices,
                testing::Contains(testing::Field(&Diagnostic::message,
                                                 testing::ContainsRegex("not validated.*SPV_TEST_unknown"))));
    EXPECT_EQ(session->render({Backend::Emulator}).bytes.as<uint32_t>()[0], 7U);
}

TEST_F(UncheckedModule, TheIdBoundIsThatOfSpirv) {
    debugUnchecked({});
    const std::span<const std::byte> good = session->source().frame.shaders[0].spirv.bytes();
    Bytes bytes(good.begin(), good.end());
    constexpr size_t boundByte = 12;
    std::memset(&bytes[boundByte], 0xff, 4);
    writeFile(scratch.path("bound.spv"), bytes);
    EXPECT_THAT(failureOf([&] {
                    open(scratch.path("bound.spv")).pickThread({0, 0, 0});
                }),
                testing::ContainsRegex("[Ii][Dd] bound|ids go up to"));
}

// The offset is computed on a way that is not taken, so its register holds what was loaded last.
TEST_F(UncheckedModule, AnIndexThatWasNeverComputedStaysInItsArray) {
    debugUnchecked({.globals = R"(%far = OpConstant %uint 2000000000 %Row = OpTypeArray %uint %seven
                        %toRow = OpTypePointer Private %Row %toCell = OpTypePointer Private %uint
                        %row = OpVariable %toRow Private)",
                    .code = R"(%word = OpLoad %uint %at
                        %a = OpIAdd %uint %word %far %b = OpISub %uint %far %word %c = OpBitwiseOr %uint %a %b
                        OpStore %at %c
                        %never = OpIEqual %bool %word %one
                        OpSelectionMerge %after None OpBranchConditional %never %taken %after
                        %taken = OpLabel %index = OpLoad %uint %at %cell = OpAccessChain %toCell %row %index
                        OpBranch %after
                        %after = OpLabel OpStore %cell %one %read = OpLoad %uint %cell
                        %isOwn = OpULessThanEqual %bool %read %one
                        %result = OpSelect %uint %isOwn %seven %zero OpStore %at %result)"});
    EXPECT_EQ(session->render({Backend::Emulator}).bytes.as<uint32_t>()[0], 7U);
}

TEST_F(UncheckedModule, ALoopWithASecondWayInIsRefused) {

    expectRefusal({.code = R"(%word = OpLoad %uint %at %test = OpIEqual %bool %word %one
                       OpBranchConditional %test %head %tail
                       %head = OpLabel OpLoopMerge %after %tail None OpBranch %tail
                       %tail = OpLabel OpBranchConditional %test %head %after %after = OpLabel)"},
                  "^invalid-module.*into the middle of a loop");
}

TEST_F(UncheckedModule, AGiantLineNumberCostsOnlyTheLines) {
    expectWarning({.code = "OpLine %file 2147483640 1 OpStore %at %seven"}, "line 2147483640");
}

TEST_F(UncheckedModule, AVariableWhoseIndexIsALabelCostsOnlyTheVariables) {
    expectWarning(
        {.heading = R"(%name = OpString "x")",
         .globals = R"(%source = OpExtInst %void %dbg DebugSource %file
                       %function = OpExtInst %void %dbg DebugFunction %name %void %source %one %one
                           %source %name %zero %one
                       %bits = OpConstant %uint 32
                       %type = OpExtInst %void %dbg DebugTypeBasic %name %bits %seven %zero
                       %x = OpExtInst %void %dbg DebugLocalVariable %name %type %source %one %one
                           %function %zero
                       %plain = OpExtInst %void %dbg DebugExpression)",
         .code = R"(%d = OpExtInst %void %dbg DebugValue %x %seven %plain %entry OpStore %at %seven)"},
        "only its lines");
}

} // namespace
} // namespace reticle
