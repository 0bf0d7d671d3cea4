// What the parts of the VkScript reader share. A VkScript has one pipeline, which its commands change as
// they go; the Script gets a copy of it for each state that runs.
#pragma once

#include "frontend/amber/script.h"

namespace reticle::amber {

Script readVkScript(const SourceFile& file);

// Values that count only while a separate setting enables them.
struct SwitchedState {
    DepthBias depthBias;
    std::array<float, 2> depthBounds{};
    VkLogicOp logicOp = VK_LOGIC_OP_CLEAR;
    bool depthBiasOn = false;
    bool depthBoundsOn = false;
    bool logicOpOn = false;
};

struct VkScriptReader {
    Script script;
    ScriptPipeline pipeline;
    SwitchedState switched;
};

void readTestSection(VkScriptReader& reader, Words& words);
// Reads a setting named after a member of Vulkan's pipeline structures, if one comes next.
bool readStateSetting(VkScriptReader& reader, Words& words);
// Reads words such as "tessellation control", if they come next.
std::optional<VkShaderStageFlagBits> acceptStageName(Words& words);

} // namespace reticle::amber
