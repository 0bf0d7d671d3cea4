// The commands that a frame cannot hold. They reach the driver, and a capture names them.
#include "capture/layer/commands/command_hooks.h"

namespace reticle::layer {

void addUnsupportedCommands(Hooks& hooks) {
    addPlainCommand(
        hooks, RETICLE_VK(vkCmdBeginConditionalRenderingEXT), "", [](Playback& playback, auto...) {
            playback.unsupported("conditional rendering: the commands are recorded as if the condition held");
        });
    addListedCommand(hooks, RETICLE_VK(vkCmdEndConditionalRenderingEXT), "");
    addPlainCommand(hooks, RETICLE_VK(vkCmdBeginTransformFeedbackEXT), "", [](Playback& playback, auto...) {
        playback.unsupported("transform feedback: the replay does not write its buffers");
    });
    addListedCommand(hooks, RETICLE_VK(vkCmdEndTransformFeedbackEXT), "");

    const auto leaveOut = [](Playback&, auto...) { fail("unsupported", "a frame cannot hold it"); };
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawIndirectByteCountEXT), "", leaveOut);
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawMeshTasksEXT), "", leaveOut);
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawMeshTasksIndirectEXT), "", leaveOut);
    addPlainCommand(hooks, RETICLE_VK(vkCmdDrawMeshTasksIndirectCountEXT), "", leaveOut);
    addPlainCommand(hooks, RETICLE_VK(vkCmdTraceRaysKHR), "", leaveOut);
    addPlainCommand(hooks, RETICLE_VK(vkCmdTraceRaysIndirectKHR), "", leaveOut);
    addPlainCommand(hooks, RETICLE_VK(vkCmdBuildAccelerationStructuresKHR), "", leaveOut);
}

} // namespace reticle::layer
