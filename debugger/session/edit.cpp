// Replacing a shader of the frame by a file.
#include "debugger/session/state.h"
#include "frontend/dialect/detect.h"

namespace reticle {

std::optional<Stop> Session::edit(const std::string& stageName, const std::string& file) {
    State& state = *state_;
    const VkShaderStageFlagBits stage = stageNamed(stageName);
    const std::optional<PipelineId> id = state.currentPipeline(stage);
    if (!id) {
        const TreeNode& node = *state.spot({}).node;
        fail("no-such-stage", "{} has no {} shader", node.parent == nullptr ? "the frame" : node.row.path,
             nameOfStage(stage));
    }
    const Pipeline& pipeline = state.frame()[*id];
    std::vector<ShaderEdit> edits = state.edits;
    const ShaderId current = pipeline.find(stage)->shader;
    const size_t undone =
        std::erase_if(edits, [&](const ShaderEdit& edit) { return edit.result == current; });
    if (file.empty() && undone == 0)
        fail("not-edited", "this {} shader has not been replaced, so there is nothing to revert",
             nameOfStage(stage));
    if (!file.empty())
        edits.push_back({*id, pipeline.label, stage, file});
    state.visitedPipelines.insert(id->index);
    state.load(state.options.source, std::move(edits));
    return stop();
}

} // namespace reticle
