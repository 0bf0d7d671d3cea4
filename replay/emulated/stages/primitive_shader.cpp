#include "replay/emulated/stages/primitive_shader.h"

namespace reticle::emulated {

PrimitiveShader::PrimitiveShader(Machine& machine, const Draw& draw, VkShaderStageFlagBits stage,
                                 Purpose purpose)
    : machine_(machine), bound_(machine, draw.pipeline, stage, draw.inputs, purpose) {
    for (const StageWord& input : interface().inputs) {
        const bool isVarying = !input.builtIn || input.vertex ||
                               input.builtIn == spv::BuiltInTessLevelOuter ||
                               input.builtIn == spv::BuiltInTessLevelInner;
        if (!isVarying)
            builtInWord(input, {});
        (isVarying ? varyings_ : builtIns_).push_back(input);
    }
}

std::optional<uint32_t> PrimitiveShader::mode(spv::ExecutionMode which) const {
    const auto found = interface().modes.find(which);
    if (found == interface().modes.end())
        return std::nullopt;
    return found->second.empty() ? 0 : found->second.front();
}

void PrimitiveShader::connect(const VertexLayout& layout) {
    for (const StageWord& input : varyings_)
        sources_.push_back(layout.wordFor(input));
}

void PrimitiveShader::giveVertices(Batch& batch, uint32_t lane, std::span<const VertexWords> vertices) const {
    for (size_t index = 0; index < varyings_.size(); ++index)
        if (const uint32_t vertex = varyings_[index].vertex.value_or(0); vertex < vertices.size())
            batch.row(varyings_[index].slot)[lane] = vertices[vertex][sources_[index]];
}

uint32_t PrimitiveShader::builtInWord(const StageWord& input, const InvocationFacts& facts) const {
    switch (*input.builtIn) {
    case spv::BuiltInPrimitiveId: return facts.primitiveId;
    case spv::BuiltInViewIndex: return facts.view;
    case spv::BuiltInInvocationId: return facts.invocationId;
    case spv::BuiltInPatchVertices: return facts.patchVertices;
    case spv::BuiltInTessCoord: return std::bit_cast<uint32_t>(facts.tessCoord[input.component % 3]);
    case spv::BuiltInDeviceIndex: return 0;
    default:
        refuseBuiltIn(*input.builtIn,
                      interface().stage == spv::ExecutionModelGeometry ? "geometry" : "tessellation");
    }
}

void PrimitiveShader::giveBuiltIns(Batch& batch, uint32_t lane, const InvocationFacts& facts) const {
    for (const StageWord& input : builtIns_)
        batch.row(input.slot)[lane] = builtInWord(input, facts);
}

Group& PrimitiveShader::run(uint32_t lanes, const std::function<void(Batch&)>& fill,
                            const LaneSources& sources) {
    machine_.progress.throwIfCancelled();
    const uint32_t width = std::bit_ceil(std::max(lanes, vectorLanes));
    std::unique_ptr<Group>& group = groups_[width];
    if (!group)
        group = bound_.makeGroup(width);
    fill(group->batches().front());
    group->start(lanes);
    if (LaneWatcher* const watcher = laneWatcherOf(*group))
        watcher->willRun([&](uint32_t lane) { return lane < lanes ? sources(lane) : LaneSource(); });
    group->run(machine_.maxSteps, machine_.progress);
    loopPasses_ = std::max(loopPasses_, group->batches().front().loopPasses());
    return *group;
}

Launch PrimitiveShader::launch(uint32_t primitive, uint32_t first, uint32_t lanes, uint32_t picked,
                               const std::function<void(Batch&)>& fill) const {
    Launch launch = bound_.makeLaunch(lanes);
    fill(launch.group->batches().front());
    launch.group->start(lanes);
    launch.picked = picked - first;
    for (uint32_t lane = 0; lane < lanes; ++lane)
        launch.members.push_back({primitive, first + lane, 0});
    return launch;
}

} // namespace reticle::emulated
