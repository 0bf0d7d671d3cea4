// Runs frames on the CPU: fixed-function stages by Vulkan's rules, and shaders in the interpreter. The
// results do not depend on the number of threads, unless the shaders race.
#pragma once

#include "interpreter/run/group.h"
#include "replay/emulated/inspection.h"
#include "replay/replay.h"

namespace reticle {

class FrameWatcher;

struct EmulatorOptions {
    uint32_t threads = 0; // 0 for every core.
    // For a stage that requires none. 0 takes the frame's, else what `deviceSubgroupSize` gives, else 32.
    uint32_t subgroupSize = 0;
    // Asked only for shaders that use subgroups, since it may have to start a driver. 0 means unknown.
    std::function<uint32_t()> deviceSubgroupSize;
    uint64_t maxSteps = defaultMaxSteps;
    FrameWatcher* watcher = nullptr; // It must outlive the replay.
};

struct PixelPick {
    uint32_t x = 0; // In the framebuffer's own coordinates.
    uint32_t y = 0;
    std::optional<uint32_t> fragment; // Among this command's at the pixel. By default the one that is seen.
    uint32_t layer = 0;               // Of the framebuffer. Under multiview, the view.
};
struct ThreadPick {
    std::array<uint32_t, 3> id{}; // The global invocation id.
};
struct VertexPick {
    uint32_t vertex = 0; // Its place in the draw, from 0.
    uint32_t instance = 0;
};
// In a draw of several views, this and a VertexPick are of the first.
struct InvocationPick {
    VkShaderStageFlagBits stage = VK_SHADER_STAGE_GEOMETRY_BIT;
    uint32_t primitive = 0; // Or patch, among those that the draw assembles.
    // gl_InvocationID, or for an evaluation shader the tessellator's vertex. After tessellation, a geometry
    // shader's invocations count on through all primitives of the patch.
    uint32_t number = 0;
    uint32_t instance = 0;
};
using Pick = std::variant<PixelPick, ThreadPick, VertexPick, InvocationPick>;

// One invocation with those that run beside it, started and ready to be stepped.
struct Launch {
    ShaderId shader;
    std::shared_ptr<const Program> program; // Lowered for stepping.
    std::shared_ptr<void> memory;           // Keeps the bytes that the bindings point to.
    std::unique_ptr<Bindings> bindings;
    std::unique_ptr<Group> group;
    uint32_t picked = 0; // Its number in the group.
    std::vector<std::array<uint32_t, 3>>
        members; // Each invocation's pixel, global id, vertex, or primitive and number.
};

class EmulatedReplay : public Replay {
public:
    explicit EmulatedReplay(EmulatorOptions options);
    ~EmulatedReplay() override;

    // Also fails with "step-limit".
    ReplayResult run(const Frame& frame, const ReplayRequest& request, Progress& progress) override;
    // A draw or a dispatch that the emulator cannot run is run by the stand-in, and listed as skipped.
    ReplayResult run(const Frame& frame, const ReplayRequest& request, Replay* standIn, Progress& progress);

    // `before` holds resources as they are just before the command; any other has its first contents. Fails
    // with "no-such-invocation", saying which ones there are.
    Launch launch(const Frame& frame, size_t command, const std::map<ResourceId, Blob>& before,
                  const Pick& pick, Progress& progress);

    // Whether later launches can be stepped by instruction, which makes them slower.
    void stepByInstruction(bool wanted);

    // The fragments of a draw at a pixel of the framebuffer, in drawing order. PixelPick::fragment is an
    // index into this list, and those that failed can be launched too. `before` is as for `launch`.
    std::vector<PixelFragment> fragmentsAt(const Frame& frame, size_t command,
                                           const std::map<ResourceId, Blob>& before, uint32_t x, uint32_t y,
                                           Progress& progress, uint32_t layer = 0);

    // Fails with "no-such-invocation" when the command is not a draw, or lacks that instance or stage.
    // With no stage, it is the mesh that reaches the rasterizer.
    DrawMesh mesh(const Frame& frame, size_t command, const std::map<ResourceId, Blob>& before,
                  uint32_t instance, Progress& progress, std::optional<VkShaderStageFlagBits> stage = {});

    // A stage as it would run, for what its interface tells.
    std::shared_ptr<const Program> program(const Frame& frame, const Pipeline& pipeline,
                                           const PipelineStage& stage, const ShaderInputs& inputs);

    // Runs a few invocations spread over each draw and dispatch, to find an endless loop before a driver
    // meets it. Fails with "step-limit". Gives the most loop passes that one of them made.
    uint64_t probeLoops(const Frame& frame, Progress& progress);

private:
    struct State;
    std::unique_ptr<State> state_;
};

} // namespace reticle
