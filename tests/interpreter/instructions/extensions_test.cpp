#include "interpreter/module/newer_opcodes.h"
#include "tests/interpreter/instructions/assembly.h"

namespace reticle {
namespace {

using testing::ElementsAre;

int32_t dotProduct(const std::string& code, const Words& words) {
    const Assembly parts{.capabilities = "OpCapability DotProduct OpCapability DotProductInputAll "
                                         "OpCapability DotProductInput4x8BitPacked",
                         .declarations = "%shorts = OpTypeVector %u16 2",
                         .code = "%xs = OpBitcast %shorts %x %ys = OpBitcast %shorts %y " + code +
                                 " OpStore %at3 %r"};
    return static_cast<int32_t>(runAssembly(parts, words)[3]);
}

TEST(IntegerDotProducts, ExtendEachOperandByItsOwnSign) {
    const Words bytes{0x80ff0201, 0xfe030405};
    EXPECT_EQ(dotProduct("%r = OpUDot %u32 %x %y PackedVectorFormat4x8Bit", bytes),
              5 + 8 + 255 * 3 + 128 * 254);
    EXPECT_EQ(dotProduct("%r = OpSDot %u32 %x %y PackedVectorFormat4x8Bit", bytes), 5 + 8 - 3 + 256);
    EXPECT_EQ(dotProduct("%r = OpSUDot %u32 %x %y PackedVectorFormat4x8Bit", bytes), 5 + 8 - 3 - 128 * 254);
    const Words shorts{0xffff0002, 0x80000003};
    EXPECT_EQ(dotProduct("%r = OpSDot %u32 %xs %ys", shorts), 6 + 32768);
    EXPECT_EQ(dotProduct("%r = OpSUDot %u32 %xs %ys", shorts), 6 - 32768);
    EXPECT_EQ(dotProduct("%r = OpUDot %u32 %xs %ys", shorts), 6 + 65535 * 32768);
}

TEST(IntegerDotProducts, SaturateOnlyWhenTheSumDoesNotFit) {
    const auto packed = [](const std::string& opcode, const Words& words) {
        return dotProduct("%r = " + opcode + " %u32 %x %y %z PackedVectorFormat4x8Bit", words);
    };
    EXPECT_EQ(packed("OpUDotAccSat", {3, 4, 100}), 112);
    EXPECT_EQ(packed("OpUDotAccSat", {3, 4, 0xfffffff8}), -1);
    EXPECT_EQ(packed("OpSDotAccSat", {3, 4, 0xfffffff8}), 4);
    EXPECT_EQ(packed("OpSDotAccSat", {3, 4, 0x7ffffff8}), INT32_MAX);
    EXPECT_EQ(packed("OpSDotAccSat", {0xfd, 4, 0x80000008}), INT32_MIN);
    EXPECT_EQ(packed("OpSUDotAccSat", {0xff, 0xff, 0x80000100}), INT32_MIN + 1);
    const std::string narrow =
        "%start = OpUConvert %u16 %z %sum = OpSDotAccSat %u16 %xs %ys %start %r = OpSConvert %u32 %sum";
    EXPECT_EQ(dotProduct(narrow, {100, 100, 30000}), INT16_MAX);
    EXPECT_EQ(dotProduct(narrow, {0xff9c, 100, 0x8ad0}), INT16_MIN);
}

TEST(NewerInstructions, ReplicateFuseAndFreeze) {
    const Assembly parts{.declarations = "%list = OpTypeArray %pair %n3 OpNoLine" +
                                         numbered(newer::OpConstantCompositeReplicateEXT, 3) +
                                         "%pair %threes %n3",
                         .code = "%a = OpBitcast %f32 %x %c = OpBitcast %f32 %y OpNop" +
                                 numbered(newer::OpCompositeConstructReplicateEXT, 3) + "%list %all %threes" +
                                 numbered(newer::OpFmaKHR, 5) + "%f32 %fused %a %a %c" +
                                 numbered(newer::OpFreezeKHR, 3) + "%u32 %frozen %z" +
                                 R"( %last = OpCompositeExtract %u32 %all 2 1 %bits = OpBitcast %u32 %fused
                    OpStore %at0 %last OpStore %at1 %bits OpStore %at3 %frozen)"};
    // (1 + 2^-23)^2 - (1 + 2^-22) is 2^-46.
    EXPECT_THAT(runAssembly(parts, {0x3f800001, 0xbf800002, 8}), ElementsAre(3, 0x28800000, 8, 8));
}

TEST(Hints, ChangeNoValue) {
    const Assembly parts{.capabilities =
                             R"(OpCapability ExpectAssumeKHR OpExtension "SPV_KHR_expect_assume")",
                         .code = "%r = OpExpectKHR %u32 %x %n1 %holds = OpIEqual %bool %r %x OpAssumeTrueKHR "
                                 "%holds OpStore %at3 %r OpNop" +
                                 numbered(spv::OpNop, 0)};
    EXPECT_EQ(runAssembly(parts, {5})[3], 5);
}

TEST(ShaderClock, GoesForwardSoThatAWaitEnds) {
    const Shader shader = shaderWith({"ARB_shader_clock", "ARB_gpu_shader_int64"}, R"(void main() {
        uint64_t start = clockARB();
        while (clockARB() < start + 100ul) {}
        words[0] = uint(clock2x32ARB().x > uint(start) + 99u);
    })");
    EXPECT_THAT(runShader(shader, Words(1)), ElementsAre(1));
}

TEST(NarrowAndWideNumbers, WrapDivideAndShiftAtTheirOwnWidth) {
    const auto value = [](const std::string& expression, uint32_t x, uint32_t y) {
        const std::string source =
            fmt::format("void main() {{ int x = ints[0], y = ints[1]; ints[0] = int({}); }}", expression);
        return static_cast<int32_t>(
            runShader(shaderWith({"EXT_shader_explicit_arithmetic_types"}, source), Words{x, y})[0]);
    };
    EXPECT_EQ(value("int8_t(x) + int8_t(y)", 127, 1), -128);
    EXPECT_EQ(value("int8_t(x) / int8_t(y)", 0x80, 0xff), -128);
    EXPECT_EQ(value("int16_t(x) / int16_t(y)", 0xfff9, 2), -3);
    EXPECT_EQ(value("uint16_t(x) * uint16_t(y)", 0xffff, 0xffff), 1);
    EXPECT_EQ(value("int8_t(x) >> y", 0x80, 7), -1);
    EXPECT_EQ(value("uint8_t(x) / uint8_t(y)", 9, 0), 0xff);
    EXPECT_EQ(value("((int64_t(x) << 32) / int64_t(y)) >> 32", 0x80000000, UINT32_MAX), INT32_MIN);
    EXPECT_EQ(value("(uint64_t(uint(x)) * uint64_t(uint(y))) >> 32", UINT32_MAX, UINT32_MAX), -2);
    EXPECT_EQ(value("float16_t(x) + float16_t(y)", 2048, 1), 2048);
    EXPECT_EQ(value("double(x) * double(y) - 4611686014132420608.0lf", INT32_MAX, INT32_MAX), 0);
}

TEST(NarrowAndWideNumbers, RemaindersTakeTheSignThatTheirOpcodeSays) {
    const Assembly parts{
        .code = "%rem = OpSRem %u32 %x %y %mod = OpSMod %u32 %x %y OpStore %at2 %rem OpStore %at3 %mod"};
    EXPECT_THAT(runAssembly(parts, {-7U, 3}), ElementsAre(-7U, 3, -1U, 2));
    EXPECT_THAT(runAssembly(parts, {7, -3U}), ElementsAre(7, -3U, 1, -2U));
    EXPECT_THAT(runAssembly(parts, {1U << 31, -1U}), ElementsAre(1U << 31, -1U, 0, 0));
}

TEST(NarrowAndWideNumbers, BitsReverseWithinTheirWidth) {
    const Assembly parts{.code = "OpNop" + numbered(spv::OpNop, 0) + R"(
        %byte = OpUConvert %u8 %x %turned = OpBitReverse %u8 %byte %first = OpUConvert %u32 %turned
        %long = OpUConvert %u64 %x %far = OpBitReverse %u64 %long %two = OpBitcast %pair %far
        %second = OpCompositeExtract %u32 %two 1 OpStore %at0 %first OpStore %at1 %second)"};
    EXPECT_THAT(runAssembly(parts, {3}), ElementsAre(0xc0, 0xc0000000, 0, 0));
}

TEST(Atomics, WorkOnFloatsOfEveryWidthAndOnLongIntegers) {
    const Shader shader = shaderWith({"EXT_shader_explicit_arithmetic_types", "EXT_shader_atomic_float",
                                      "EXT_shader_atomic_float2", "EXT_shader_atomic_int64"},
                                     R"(
        layout(binding = 0) buffer Mixed { float16_t sum16, least16; float sum32; double most64; uint64_t total; };
        void main() {
            atomicAdd(sum16, float16_t(lane));
            atomicMin(least16, -float16_t(lane));
            atomicAdd(sum32, 0.5);
            atomicMax(most64, double(lane));
            atomicAdd(total, 0x80000000ul);
        })",
                                     5);
    // 10 and -4 as halves, 2.5, 4 and 5 * 2^31.
    EXPECT_THAT(runShader(shader, Words(6)),
                ElementsAre(0xc4004900, 0x40200000, 0, 0x40100000, 0x80000000, 2));
}

// Binding 1 is an image of two texels in a row.
Words runWithImage(const Shader& shader, VkFormat format, Words& texels) {
    Words buffer(4);
    const std::shared_ptr<const Program> program = lowered(shader);
    const Texture texture{.format = &formatInfo(format),
                          .bytes = reinterpret_cast<std::byte*>(texels.data()),
                          .levels = {{.width = 2, .height = 1, .depth = 1}}};
    const Bindings bindings{.descriptors = {program->interface.descriptorCount,
                                            {std::as_writable_bytes(std::span(buffer)), texture}}};
    Group group(*program, bindings, 1);
    group.start(1);
    group.run(1000, Progress());
    return buffer;
}

TEST(WideImages, AreReadWrittenAndUpdatedAtomically) {
    const Shader shader = shaderWith({"EXT_shader_image_int64", "EXT_shader_explicit_arithmetic_types"}, R"(
        layout(binding = 1, r64ui) uniform u64image2D image;
        void main() {
            u64vec4 texel = imageLoad(image, ivec2(0));
            imageStore(image, ivec2(1, 0), texel + 0x100000000ul);
            words[0] = uint(imageAtomicAdd(image, ivec2(0), 1ul) >> 32);
            words[1] = uint(texel.g + texel.a);
        })");
    Words texels{UINT32_MAX, 7, 0, 0};
    EXPECT_THAT(runWithImage(shader, VK_FORMAT_R64_UINT, texels), ElementsAre(7, 1, 0, 0));
    EXPECT_THAT(texels, ElementsAre(0, 8, UINT32_MAX, 8));
}

TEST(SparseImages, AreResidentAndGiveTheirTexels) {
    const Shader shader = shaderWith({"ARB_sparse_texture2"}, R"(
        layout(binding = 1) uniform usampler2D image;
        void main() {
            uvec4 fetched, sampled, gathered;
            int code = sparseTexelFetchARB(image, ivec2(1, 0), 0, fetched);
            sparseTextureLodARB(image, vec2(0.25), 0.0, sampled);
            sparseTextureGatherARB(image, vec2(0.5), gathered);
            words[0] = uint(sparseTexelsResidentARB(code));
            words[1] = fetched.r; words[2] = sampled.r; words[3] = gathered.x * 100u + gathered.y;
        })");
    Words texels{11, 22};
    EXPECT_THAT(runWithImage(shader, VK_FORMAT_R32_UINT, texels), ElementsAre(1, 22, 11, 1122));
}

} // namespace
} // namespace reticle
