// Takes patches through the control shader, the tessellator and the evaluation shader.
#pragma once

#include "replay/emulated/stages/primitive_shader.h"
#include "replay/emulated/stages/tessellator.h"

namespace reticle::emulated {

class TessellationStages {
public:
    // `stepped` names the shader that will be launched, if one will.
    TessellationStages(Machine& machine, const Draw& draw, const VertexLayout& input,
                       VkShaderStageFlags stepped = 0);

    const VertexLayout& layout() const { return layout_; }
    uint32_t corners() const { return mode_.corners(); }
    uint64_t loopPasses() const { return std::max(control_.loopPasses(), evaluation_.loopPasses()); }

    // One patch's primitives are never split between lists.
    void run(const PrimitiveList& patches, const PrimitiveList::Visit& visit);

    // For the list's first patch. They fail with "no-such-invocation".
    Launch launchControl(const PrimitiveList& patches, uint32_t number) const;
    Launch launchEvaluation(const PrimitiveList& patches, uint32_t number);

private:
    std::optional<uint32_t> modeOfEither(spv::ExecutionMode which) const;
    void readModes(bool lowerLeftDomain);
    // Where the control shader leaves what this input reads.
    uint32_t patchWordFor(const StageWord& input) const;
    uint32_t patchWord(uint32_t index) const { return index < patch_.size() ? patch_[index] : 0; }

    void fillControl(Batch& batch, const PrimitiveList& patches, size_t index) const;
    void fillEvaluation(Batch& batch, const Lineage& lineage, uint32_t first, uint32_t lanes) const;
    void controlAndTessellate(const PrimitiveList& patches, size_t index);
    void evaluate(const Lineage& lineage, PrimitiveList& output);

    PrimitiveShader control_;
    PrimitiveShader evaluation_;
    VertexLayout layout_;
    TessMode mode_;
    uint32_t controlPoints_ = 0;    // That the control shader makes.
    std::vector<uint32_t> sources_; // For each of the evaluation shader's varyings.
    std::array<uint32_t, 6> levelSources_{};

    // Of the latest patch. The next often has the same levels.
    std::vector<uint32_t> patch_;
    TessLevels levels_;
    TessellatedPatch tessellated_;
};

} // namespace reticle::emulated
