// Runs a few lines of SPIR-V assembly, for what GLSL cannot say.
#pragma once

#include "tests/interpreter/running.h"

#include <spirv-tools/libspirv.hpp>

namespace reticle {

// Each part goes into its section. `%x`, `%y` and `%z` are the buffer's first words, and `%at0` to `%at3`
// point to its first four. The code ends in an open block.
struct Assembly {
    std::string capabilities;
    std::string modes; // Decorations may follow.
    std::string declarations;
    std::string code;
    std::string globals; // The names of its own global variables.
};

inline Words assembled(const Assembly& parts) {
    const std::string text =
        fmt::format(R"(
        OpCapability Shader OpCapability Int8 OpCapability Int16 OpCapability Int64
        OpCapability Float16 OpCapability Float64 {}
        OpExtension "SPV_KHR_storage_buffer_storage_class"
        %glsl = OpExtInstImport "GLSL.std.450"
        OpMemoryModel Logical GLSL450
        OpEntryPoint GLCompute %main "main" %buffer {}
        OpExecutionMode %main LocalSize 1 1 1 {}
        OpDecorate %words ArrayStride 4 OpDecorate %block Block OpMemberDecorate %block 0 Offset 0
        OpDecorate %buffer DescriptorSet 0 OpDecorate %buffer Binding 0 OpDecorate %toWord ArrayStride 4
        %void = OpTypeVoid %procedure = OpTypeFunction %void %bool = OpTypeBool
        %u8 = OpTypeInt 8 0 %u16 = OpTypeInt 16 0 %u32 = OpTypeInt 32 0 %u64 = OpTypeInt 64 0
        %f16 = OpTypeFloat 16 %f32 = OpTypeFloat 32 %f64 = OpTypeFloat 64
        %pair = OpTypeVector %u32 2 %halves = OpTypeVector %f16 2
        %n0 = OpConstant %u32 0 %n1 = OpConstant %u32 1 %n2 = OpConstant %u32 2 %n3 = OpConstant %u32 3
        %words = OpTypeRuntimeArray %u32 %block = OpTypeStruct %words
        %toBlock = OpTypePointer StorageBuffer %block %toWord = OpTypePointer StorageBuffer %u32
        %buffer = OpVariable %toBlock StorageBuffer {}
        %main = OpFunction %void None %procedure %entry = OpLabel
        %at0 = OpAccessChain %toWord %buffer %n0 %n0 %at1 = OpAccessChain %toWord %buffer %n0 %n1
        %at2 = OpAccessChain %toWord %buffer %n0 %n2 %at3 = OpAccessChain %toWord %buffer %n0 %n3
        %x = OpLoad %u32 %at0 %y = OpLoad %u32 %at1 %z = OpLoad %u32 %at2 {}
        OpReturn OpFunctionEnd)",
                    parts.capabilities, parts.globals, parts.modes, parts.declarations, parts.code);
    spvtools::SpirvTools tools(SPV_ENV_VULKAN_1_3);
    tools.SetMessageConsumer([](spv_message_level_t, const char*, const spv_position_t&,
                                const char* message) { ADD_FAILURE() << message; });
    Words module;
    // An old validator knows no instruction that has to be written as a number.
    if (tools.Assemble(text, &module) && text.find('!') == std::string::npos)
        tools.Validate(module);
    return module;
}

// The first word of an instruction, to be followed by its type, its result and its operands.
inline std::string numbered(uint32_t opcode, uint32_t operands) {
    return fmt::format(" !{} ", (operands + 1) << spv::WordCountShift | opcode);
}

inline Words runAssembly(const Assembly& parts, Words buffer) {
    buffer.resize(std::max<size_t>(buffer.size(), 4));
    return runShader(Shader{.spirv = Blob::copyOf(assembled(parts))}, buffer);
}

// The extensions are given without their "GL_".
inline Shader shaderWith(std::initializer_list<const char*> extensions, const std::string& source,
                         size_t lanes = 1) {
    std::string text;
    for (const char* const extension : extensions)
        text += fmt::format("#extension GL_{} : require\n", extension);
    return computeShader(text + source, lanes);
}

} // namespace reticle
