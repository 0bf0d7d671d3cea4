// A SPIR-V module from glslang, taken apart by section so that instructions can be added and removed.
#pragma once

#ifndef SPV_ENABLE_UTILITY_CODE
#define SPV_ENABLE_UTILITY_CODE
#endif
#include <spirv/unified1/spirv.hpp>

#include <cstdint>
#include <map>
#include <span>
#include <string>
#include <unordered_map>
#include <vector>

namespace reticle::glsl {

using Id = uint32_t;
using Words = std::vector<uint32_t>;

struct Instruction {
    spv::Op op = spv::OpNop;
    Words operands; // With the result's type and id.

    uint32_t operator[](size_t index) const { return operands[index]; }
    // The string that starts at that operand.
    std::string text(size_t index) const;
};
using Instructions = std::vector<Instruction>;

// An instruction whose last operand is a string.
Instruction withText(spv::Op op, Words operands, std::string_view text);

class Module {
public:
    explicit Module(std::span<const uint32_t> words);
    Words words() const;

    Instructions head; // From the capabilities to the execution modes.
    Instructions sources;
    Instructions names;
    Instructions decorations;
    Instructions globals;
    std::vector<Instructions> functions;

    Id newId() { return header_[3]++; }
    // Adds a type, or with `type` a value, to the globals.
    Id addGlobal(spv::Op op, Id type, const Words& operands);
    // The global type, constant or variable, if the id is one. Adding a global invalidates the pointer.
    const Instruction* global(Id id) const;

    // Each is added on first use.
    Id type(spv::Op op, const Words& operands = {});
    Id number(uint32_t value);
    Id string(const std::string& text);

    std::string nameOf(Id id) const;
    std::string memberNameOf(Id type, uint32_t member) const;
    Id entryFunction() const;

private:
    Instructions& sectionOf(const Instruction& instruction);

    Words header_;
    std::unordered_map<Id, size_t> globalIndex_;
    std::unordered_map<uint32_t, Id> numbers_;
    std::map<std::string, Id> strings_;
};

} // namespace reticle::glsl
