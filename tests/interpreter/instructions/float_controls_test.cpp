// The expected bits are IEEE 754's, worked out from the operands' binary forms.
#include "tests/interpreter/instructions/assembly.h"

namespace reticle {
namespace {

// `%a`, `%b` and `%c` are the three words as floats, and `%h` and `%k` the first two as halves. `%wide` is
// the double whose words are the first two. The code gives `%r`, of 32 bits.
uint32_t underMode(const std::string& mode, const std::string& code, const Words& words,
                   const std::string& decorations = "") {
    const Assembly parts{
        .capabilities = mode.empty() ? "" : "OpCapability " + mode.substr(0, mode.find(' ')),
        .modes = (mode.empty() ? "" : "OpExecutionMode %main " + mode + " ") + decorations,
        .declarations =
            "%zero = OpConstant %f16 0 %nearOne = OpConstant %f32 0x1.8p-24 %one = OpConstant %f32 1",
        .code = R"(%a = OpBitcast %f32 %x %b = OpBitcast %f32 %y %c = OpBitcast %f32 %z
                   %xs = OpBitcast %halves %x %h = OpCompositeExtract %f16 %xs 0
                   %ys = OpBitcast %halves %y %k = OpCompositeExtract %f16 %ys 0
                   %zs = OpBitcast %halves %z %m = OpCompositeExtract %f16 %zs 0
                   %xy = OpCompositeConstruct %pair %x %y %wide = OpBitcast %f64 %xy )" +
                code + " %bits = OpBitcast %u32 %r OpStore %at3 %bits"};
    return runAssembly(parts, words)[3];
}

std::string asHalf(const std::string& instruction) {
    return "%half = " + instruction + " %r = OpCompositeConstruct %halves %half %zero";
}

TEST(FloatControl, SinglesRoundTowardZeroOnlyWhenAsked) {
    struct Case {
        const char* code;
        Words operands;
        uint32_t nearest;
        uint32_t towardZero;
    };
    const std::vector<Case> cases{
        {"%r = OpFAdd %f32 %a %b", {0x3f800000, 0x33c00000}, 0x3f800001, 0x3f800000}, // 1 + 3/4 ulp
        {"%r = OpFAdd %f32 %one %nearOne", {}, 0x3f800001, 0x3f800000},               // The same, folded.
        {"%r = OpFSub %f32 %a %b", {0xbf800000, 0x80000001}, 0xbf800000, 0xbf7fffff},
        {"%r = OpFMul %f32 %a %b", {0x7f000000, 0x40000000}, 0x7f800000, 0x7f7fffff},
        {"%r = OpFDiv %f32 %a %b", {0x3f800000, 0x40400000}, 0x3eaaaaab, 0x3eaaaaaa},
        {"%r = OpConvertUToF %f32 %x", {0xffffffff}, 0x4f800000, 0x4f7fffff},
        {"%r = OpConvertSToF %f32 %x", {0x80000001}, 0xcf000000, 0xceffffff},
        {"%r = OpFConvert %f32 %wide", {0xffffffff, 0x3fefffff}, 0x3f800000, 0x3f7fffff},
    };
    for (const Case& each : cases) {
        EXPECT_EQ(underMode("RoundingModeRTZ 32", each.code, each.operands), each.towardZero) << each.code;
        EXPECT_EQ(underMode("RoundingModeRTE 32", each.code, each.operands), each.nearest) << each.code;
        EXPECT_EQ(underMode("RoundingModeRTZ 16", each.code, each.operands), each.nearest) << each.code;
    }
}

TEST(FloatControl, HalvesAndDoublesHaveTheirOwnModes) {
    const std::string narrow = asHalf("OpFConvert %f16 %a");
    EXPECT_EQ(underMode("", narrow, {0x3f801800}), 0x3c01);
    EXPECT_EQ(underMode("RoundingModeRTZ 16", narrow, {0x3f801800}), 0x3c00);
    EXPECT_EQ(underMode("RoundingModeRTZ 16", narrow, {0xc9000000}), 0xfbff);
    EXPECT_EQ(underMode("RoundingModeRTZ 16", narrow, {0x7f800000}), 0x7c00);
    // 32768 less the smallest half is 32768 again as a float, unless that rounds towards zero too.
    EXPECT_EQ(underMode("RoundingModeRTZ 16", asHalf("OpFSub %f16 %h %k"), {0x7800, 1}), 0x77ff);
    const std::string lowWord = "%less = OpFConvert %f64 %c %d = OpFSub %f64 %wide %less "
                                "%ds = OpBitcast %pair %d %r = OpCompositeExtract %u32 %ds 0";
    EXPECT_EQ(underMode("", lowWord, {0, 0x3ff00000, 0x10000000}), 0);
    EXPECT_EQ(underMode("RoundingModeRTZ 64", lowWord, {0, 0x3ff00000, 0x10000000}), 0xffffffff);
}

TEST(FloatControl, AnInstructionsRoundingModeGoesBeforeTheEntryPoints) {
    // The validator wants such a conversion stored at once; a number keeps it from looking.
    const std::string narrow = "OpNop" + numbered(spv::OpNop, 0) + asHalf("OpFConvert %f16 %a");
    EXPECT_EQ(underMode("", narrow, {0x3f801800}, "OpDecorate %half FPRoundingMode RTZ"), 0x3c00);
    EXPECT_EQ(underMode("RoundingModeRTZ 16", narrow, {0x3f801800}, "OpDecorate %half FPRoundingMode RTE"),
              0x3c01);
}

TEST(FloatControl, AHalfIsRoundedOnlyOnce) {
    // 1 + 2^-11 + 2^-52 is just above a tie, and on it as a float.
    EXPECT_EQ(underMode("", asHalf("OpFConvert %f16 %wide"), {1, 0x3ff00200}), 0x3c01);
    // 3 * 683 is 2049, a tie, and the smallest half tips it.
    EXPECT_EQ(underMode("", asHalf("OpExtInst %f16 %glsl Fma %h %k %m"), {0x4200, 0x6156, 1}), 0x6801);
}

TEST(FloatControl, SubnormalsAreKeptOrFlushedWithTheirSign) {
    struct Case {
        std::string width;
        std::string code;
        Words operands;
        uint32_t kept;
        uint32_t flushed;
    };
    const std::vector<Case> cases{
        {"32", "%r = OpFMul %f32 %a %b", {0x80800000, 0x3f000000}, 0x80400000, 0x80000000},
        {"32", "%r = OpFAdd %f32 %a %b", {1, 2}, 3, 0},
        {"32", "%r = OpFNegate %f32 %a", {5}, 0x80000005, 0x80000000},
        {"32", "%r = OpExtInst %f32 %glsl FAbs %a", {0x80000005}, 5, 0},
        {"32", "%r = OpExtInst %f32 %glsl FMax %a %b", {5, 0}, 5, 0},
        {"32", "%r = OpFConvert %f32 %wide", {0, 0x38000000}, 0x00400000, 0},
        {"32", "%r = OpCopyObject %f32 %a", {5}, 5, 5},
        {"32", "%r = OpFAdd %f32 %a %b", {0x00800000, 0}, 0x00800000, 0x00800000},
        {"16", asHalf("OpFMul %f16 %h %k"), {0x0400, 0x3800}, 0x0200, 0},
        {"16", asHalf("OpFConvert %f16 %a"), {0xb8000000}, 0x8200, 0x8000},
        {"64",
         "%d = OpFAdd %f64 %wide %wide %ds = OpBitcast %pair %d %r = OpCompositeExtract %u32 %ds 0",
         {3, 0},
         6,
         0},
    };
    for (const Case& each : cases) {
        EXPECT_EQ(underMode("DenormPreserve " + each.width, each.code, each.operands), each.kept)
            << each.code;
        EXPECT_EQ(underMode("DenormFlushToZero " + each.width, each.code, each.operands), each.flushed)
            << each.code;
    }
}

TEST(FloatControl, SignedZerosInfinitiesAndNansSurvive) {
    const std::string mode = "SignedZeroInfNanPreserve 32";
    EXPECT_EQ(underMode(mode, "%r = OpFMul %f32 %a %b", {0xbf800000, 0}), 0x80000000);
    EXPECT_EQ(underMode(mode, "%r = OpFDiv %f32 %one %a", {0x80000000}), 0xff800000);
    EXPECT_EQ(underMode(mode, "%r = OpFSub %f32 %a %a", {0x7f800000}) & 0x7fc00000, 0x7fc00000);
}

} // namespace
} // namespace reticle
