// Opcodes of KHR and EXT extensions that are newer than the oldest SPIR-V headers that Reticle builds with.
#pragma once

#include <array>
#include <cstdint>
#include <string_view>

namespace reticle::newer {

enum Op : uint32_t {
    OpFmaKHR = 4427,
    OpExtInstWithForwardRefsKHR = 4433,
    OpConstantCompositeReplicateEXT = 4461,
    OpSpecConstantCompositeReplicateEXT = 4462,
    OpCompositeConstructReplicateEXT = 4463,
    OpGroupNonUniformQuadAllKHR = 5110,
    OpGroupNonUniformQuadAnyKHR = 5111,
    OpPoisonKHR = 5158,
    OpFreezeKHR = 5159,
};

constexpr uint32_t capabilityQuadControl = 5087;

struct OpcodeInfo {
    uint32_t opcode = 0;
    std::string_view name;
    bool hasType = true;
    bool hasResult = true;
};

// Also those by which an extension that is not supported first shows, so that it is refused by name.
constexpr auto opcodes = std::to_array<OpcodeInfo>({
    {OpFmaKHR, "OpFmaKHR"},
    {OpExtInstWithForwardRefsKHR, "OpExtInstWithForwardRefsKHR"},
    {OpConstantCompositeReplicateEXT, "OpConstantCompositeReplicateEXT"},
    {OpSpecConstantCompositeReplicateEXT, "OpSpecConstantCompositeReplicateEXT"},
    {OpCompositeConstructReplicateEXT, "OpCompositeConstructReplicateEXT"},
    {OpGroupNonUniformQuadAllKHR, "OpGroupNonUniformQuadAllKHR"},
    {OpGroupNonUniformQuadAnyKHR, "OpGroupNonUniformQuadAnyKHR"},
    {OpPoisonKHR, "OpPoisonKHR"},
    {OpFreezeKHR, "OpFreezeKHR"},
    {4160, "OpColorAttachmentReadEXT"},
    {4161, "OpDepthAttachmentReadEXT"},
    {4162, "OpStencilAttachmentReadEXT"},
    {4417, "OpTypeUntypedPointerKHR", false},
    {4456, "OpTypeCooperativeMatrixKHR", false},
    {5115, "OpTypeBufferEXT", false},
    {5121, "OpAbortKHR", false, false},
    {5147, "OpConstantDataKHR"},
    {5148, "OpSpecConstantDataKHR"},
    {5288, "OpTypeVectorIdEXT", false},
});

constexpr const OpcodeInfo* find(uint32_t opcode) {
    for (const OpcodeInfo& info : opcodes)
        if (info.opcode == opcode)
            return &info;
    return nullptr;
}

} // namespace reticle::newer
