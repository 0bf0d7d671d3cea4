// All that Reticle asks of glslang, and all that differs between its versions.
#pragma once

#include <vulkan/vulkan_core.h>

#include <string>
#include <vector>

namespace reticle::glsl {

struct CompilerMessage {
    int line = 0; // In the text that was compiled, or 0.
    std::string text;
    bool isError = true;
};

struct CompilerOutput {
    bool succeeded = false;
    bool pastLimit = false; // Of time or memory. Like a crash, it comes with a message.
    std::vector<CompilerMessage> messages;
    std::vector<uint32_t> spirv;
};

enum class CompilerGoal { Messages, Module, ModuleWithLines };

// The text is Vulkan GLSL. Locations and bindings that it leaves out are chosen for it.
CompilerOutput runGlslang(const std::string& text, VkShaderStageFlagBits stage, uint32_t spirvVersion,
                          CompilerGoal goal);

// Whether glslang defines the macro for a shader that starts with this #version line.
bool glslangDefines(const std::string& macro, const std::string& versionLine);

} // namespace reticle::glsl
