// The words of a SPIR-V module that any compiler may have made, read without trusting them.
#pragma once

#include "base/blob.h"

#include <vulkan/vulkan_core.h>

#include <string>

namespace reticle {

struct ModuleInstruction {
    uint32_t opcode = 0;
    std::span<const uint32_t> words; // The first holds the opcode and the length.

    // Operands count from 0, with the result's type and id. A missing one reads as 0, or as no text.
    uint32_t operator[](size_t index) const { return index + 1 < words.size() ? words[index + 1] : 0; }
    std::string text(size_t index) const;
};

struct ModuleEntry {
    std::string name;
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_ALL; // That, for a stage that Reticle cannot run.
};

// Whether the bytes start with SPIR-V's magic number, in either byte order.
bool isSpirv(std::span<const std::byte> bytes);
// In this machine's byte order. Fails with "compile-error" unless the bytes are whole instructions.
Blob moduleFromBytes(const std::string& name, std::span<const std::byte> bytes);

// As many as are whole.
std::vector<ModuleInstruction> allInstructionsOf(const Blob& module);
// Only those before the first function.
std::vector<ModuleInstruction> declarationsOf(const Blob& module);
Blob moduleWith(const Blob& header, std::span<const ModuleInstruction> instructions);
// The words of an instruction whose last operand is a string.
std::vector<uint32_t> encodeWithText(uint32_t opcode, std::vector<uint32_t> operands, std::string_view text);

std::vector<ModuleEntry> entriesOf(const Blob& module);
// With no sources, lines or debug instructions. Names stay.
Blob withoutDebugInfo(const Blob& module);

// Reticle marks the modules that it writes for itself, such as a full-screen triangle, so that they never
// show.
Blob markedAsGenerated(const Blob& module);
bool isGeneratedModule(const Blob& module);

} // namespace reticle
