#include "tests/interpreter/instructions/assembly.h"

namespace reticle {
namespace {

using testing::ElementsAre;

const std::string variablePointers = "OpCapability VariablePointers ";

TEST(VariablePointers, AreSelectedStoredComparedAndSubtracted) {
    const Assembly parts{.capabilities = variablePointers,
                         .declarations =
                             R"(%toPointer = OpTypePointer Private %toWord %null = OpConstantNull %toWord
                             %kept = OpVariable %toPointer Private)",
                         .code = R"(%isFirst = OpIEqual %bool %x %n0
                             %chosen = OpSelect %toWord %isFirst %at1 %at2
                             OpStore %kept %chosen
                             %again = OpLoad %toWord %kept
                             %moved = OpPtrAccessChain %toWord %again %y
                             %distance = OpPtrDiff %u32 %moved %at0
                             OpStore %moved %distance
                             %isLast = OpPtrEqual %bool %moved %at3
                             %isSome = OpPtrNotEqual %bool %at0 %null
                             %both = OpLogicalAnd %bool %isLast %isSome
                             %flag = OpSelect %u32 %both %n1 %n2
                             OpStore %at0 %flag)",
                         .globals = "%kept"};
    EXPECT_THAT(runAssembly(parts, {0, 2, 7, 7}), ElementsAre(1, 2, 7, 3));
    EXPECT_THAT(runAssembly(parts, {1, UINT32_MAX, 7, 7}), ElementsAre(2, 1, 7, 7));
}

TEST(VariablePointers, WalkABufferThroughAPhi) {
    const Assembly parts{.capabilities = variablePointers, .code = R"(OpBranch %head
        %head = OpLabel
        %cursor = OpPhi %toWord %at0 %entry %next %head
        %old = OpAtomicIAdd %u32 %cursor %n1 %n0 %x
        %next = OpPtrAccessChain %toWord %cursor %n1
        %done = OpPtrEqual %bool %next %at3
        OpLoopMerge %after %head None
        OpBranchConditional %done %after %head
        %after = OpLabel)"};
    EXPECT_THAT(runAssembly(parts, {10, 1, 2, 3}), ElementsAre(20, 11, 12, 3));
}

TEST(VariablePointers, AWriteThroughOneCountsForEveryBufferThatItMayReach) {
    const Assembly parts{.capabilities = variablePointers,
                         .modes = "OpDecorate %other DescriptorSet 0 OpDecorate %other Binding 1",
                         .declarations = "%other = OpVariable %toBlock StorageBuffer",
                         .code =
                             R"(%there = OpAccessChain %toWord %other %n0 %n0 %isFirst = OpIEqual %bool %x %n0
                             %chosen = OpSelect %toWord %isFirst %at0 %there OpStore %chosen %n3)",
                         .globals = "%other"};
    const std::shared_ptr<const Program> program = lower(assembled(parts), {});
    EXPECT_NE(program->interface.descriptors.at(1).lastWrite, 0);
}

TEST(VariablePointers, ReachSharedMemory) {
    const Assembly parts{.capabilities = variablePointers,
                         .declarations =
                             R"(%three = OpTypeArray %u32 %n3 %toThree = OpTypePointer Workgroup %three
                             %toShared = OpTypePointer Workgroup %u32
                             %left = OpVariable %toThree Workgroup %right = OpVariable %toThree Workgroup)",
                         .code = R"(%isLeft = OpIEqual %bool %x %n0
                             %l2 = OpAccessChain %toShared %left %n2 %r2 = OpAccessChain %toShared %right %n2
                             OpStore %l2 %n1 OpStore %r2 %n2
                             %array = OpSelect %toThree %isLeft %left %right
                             %element = OpAccessChain %toShared %array %y OpStore %element %z
                             %l = OpLoad %u32 %l2 %r = OpLoad %u32 %r2 OpStore %at0 %l OpStore %at1 %r)",
                         .globals = "%left %right"};
    EXPECT_THAT(runAssembly(parts, {0, 2, 9}), ElementsAre(9, 2, 9, 0));
    EXPECT_THAT(runAssembly(parts, {1, 2, 9}), ElementsAre(1, 9, 9, 0));
}

TEST(VariablePointers, KeepTheLayoutOfSharedBlocks) {
    const Assembly parts{.capabilities = variablePointers + R"(OpCapability WorkgroupMemoryExplicitLayoutKHR
                             OpExtension "SPV_KHR_workgroup_memory_explicit_layout")",
                         .modes = R"(OpDecorate %gapped Block OpMemberDecorate %gapped 0 Offset 8
                             OpDecorate %sparse ArrayStride 8 OpDecorate %shared Aliased)",
                         .declarations = R"(%sparse = OpTypeArray %u32 %n3 %gapped = OpTypeStruct %sparse
                             %toGapped = OpTypePointer Workgroup %gapped %toSparse = OpTypePointer Workgroup %sparse
                             %toShared = OpTypePointer Workgroup %u32 %shared = OpVariable %toGapped Workgroup)",
                         .code = R"(%array = OpAccessChain %toSparse %shared %n0 %any = OpIEqual %bool %x %n0
                             %held = OpSelect %toSparse %any %array %array
                             %written = OpAccessChain %toShared %held %n2 OpStore %written %y
                             %read = OpAccessChain %toShared %shared %n0 %n2
                             %value = OpLoad %u32 %read OpStore %at3 %value)",
                         .globals = "%shared"};
    EXPECT_EQ(runAssembly(parts, {0, 77})[3], 77);
}

TEST(SharedBlocks, LieOverOneAnother) {
    const Shader shader = shaderWith({"EXT_shared_memory_block", "EXT_shader_explicit_arithmetic_types"}, R"(
        shared Whole { uint first, second; };
        shared Bytes { uint8_t bytes[8]; };
        void main() { second = words[0]; bytes[5] = uint8_t(0xee); words[0] = second; words[1] = bytes[7]; })");
    EXPECT_THAT(runShader(shader, Words{0x11223344, 0}), ElementsAre(0x1122ee44, 0x11));
}

TEST(BufferAddresses, FollowAListAndConvertToIntegers) {
    const Shader shader = shaderWith({"EXT_buffer_reference2", "EXT_shader_explicit_arithmetic_types"}, R"(
        layout(buffer_reference) buffer Node;
        layout(buffer_reference, buffer_reference_align = 8) buffer Node { Node next; uint value, pad; };
        void main() {
            Node first = Node(0x500000000ul + words[0]);
            for (Node node = first; uint64_t(node) != 0ul; node = node.next)
                words[1] = words[1] * 10u + node.value;
            (first + 1).value = 9u;
        })");
    Words buffer{0, 0};
    Words nodes{32, 5, 1, 0, 0, 0, 3, 0, 16, 5, 2, 0};
    const Bindings bindings{.descriptors = {3, {.buffer = std::as_writable_bytes(std::span(buffer))}},
                            .addressed = {{0x500000000, std::as_writable_bytes(std::span(nodes))}}};
    const std::shared_ptr<const Program> program = lowered(shader);
    Group group(*program, bindings, 1);
    group.start(1);
    group.run(1000, Progress());
    EXPECT_EQ(buffer[1], 123);
    EXPECT_EQ(nodes[6], 9);
}

} // namespace
} // namespace reticle
