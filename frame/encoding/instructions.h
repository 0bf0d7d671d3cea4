// A module as a list of instructions. It takes no grammar, so it reads modules that are newer than the
// SPIRV-Tools that Reticle was built with.
#pragma once

#include <spirv/unified1/spirv.hpp>

#include <cstdint>
#include <span>
#include <string>
#include <vector>

namespace reticle {

constexpr size_t spirvHeaderWords = 5;

struct RawInstruction {
    std::span<const uint32_t> words;

    uint32_t opcode() const { return words[0] & spv::OpCodeMask; }
    // 0 past the end.
    uint32_t operator[](size_t index) const { return index < words.size() ? words[index] : 0; }
    std::string textAt(size_t index) const;
};

// Fails with "invalid-spirv".
std::vector<RawInstruction> instructionsOf(std::span<const uint32_t> module, const std::string& user);

} // namespace reticle
