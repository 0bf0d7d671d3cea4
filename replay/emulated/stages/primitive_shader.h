// What tessellation and geometry shaders have in common: each invocation sees a whole primitive or patch.
#pragma once

#include "replay/emulated/lane_watcher.h"
#include "replay/emulated/machine/bound_stage.h"
#include "replay/emulated/stages/primitive_list.h"

namespace reticle::emulated {

// What the built-in inputs of one invocation follow from.
struct InvocationFacts {
    uint32_t primitiveId = 0;
    uint32_t view = 0;
    uint32_t invocationId = 0;
    uint32_t patchVertices = 0;
    std::array<float, 3> tessCoord{};
};

class PrimitiveShader {
public:
    // Fails with "unsupported" for a built-in input that the emulator lacks.
    PrimitiveShader(Machine& machine, const Draw& draw, VkShaderStageFlagBits stage, Purpose purpose);

    const ShaderInterface& interface() const { return bound_.interface(); }
    // The first operand of an execution mode, or 0 if it has none. Absent when it is not declared.
    std::optional<uint32_t> mode(spv::ExecutionMode which) const;
    // The inputs that an earlier stage gives.
    const std::vector<StageWord>& varyings() const { return varyings_; }
    uint64_t loopPasses() const { return loopPasses_; }

    // For a shader that reads vertices as the layout has them.
    void connect(const VertexLayout& layout);
    void giveVertices(Batch& batch, uint32_t lane, std::span<const VertexWords> vertices) const;
    void giveBuiltIns(Batch& batch, uint32_t lane, const InvocationFacts& facts) const;

    // Has `fill` give a batch its inputs, and runs it. The group is used again by the next call.
    Group& run(uint32_t lanes, const std::function<void(Batch&)>& fill, const LaneSources& sources);
    // The same, but only started. Its lanes are the primitive's invocations from `first` on.
    Launch launch(uint32_t primitive, uint32_t first, uint32_t lanes, uint32_t picked,
                  const std::function<void(Batch&)>& fill) const;

private:
    uint32_t builtInWord(const StageWord& input, const InvocationFacts& facts) const;

    Machine& machine_;
    BoundStage bound_;
    std::vector<StageWord> varyings_;
    std::vector<uint32_t> sources_; // The word of a vertex that each varying reads.
    std::vector<StageWord> builtIns_;
    std::map<uint32_t, std::unique_ptr<Group>> groups_; // By width, since most patches need few lanes.
    uint64_t loopPasses_ = 0;
};

} // namespace reticle::emulated
