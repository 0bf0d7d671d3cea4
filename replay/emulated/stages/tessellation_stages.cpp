#include "replay/emulated/stages/tessellation_stages.h"

namespace reticle::emulated {
namespace {

PrimitiveShader tessellationShader(Machine& machine, const Draw& draw, VkShaderStageFlagBits stage,
                                   VkShaderStageFlags stepped) {
    return {machine, draw, stage, (stepped & stage) != 0 ? Purpose::Stepping : Purpose::Running};
}

} // namespace

TessellationStages::TessellationStages(Machine& machine, const Draw& draw, const VertexLayout& input,
                                       VkShaderStageFlags stepped)
    : control_(tessellationShader(machine, draw, VK_SHADER_STAGE_TESSELLATION_CONTROL_BIT, stepped)),
      evaluation_(tessellationShader(machine, draw, VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT, stepped)),
      layout_(evaluation_.interface().outputs) {
    readModes(machine.frame[draw.pipeline].vertexInput.lowerLeftDomain);
    control_.connect(input);
    for (const StageWord& varying : evaluation_.varyings())
        sources_.push_back(patchWordFor(varying));
    for (uint32_t level = 0; level < levelSources_.size(); ++level)
        levelSources_[level] =
            patchWordFor({.builtIn = level < 4 ? spv::BuiltInTessLevelOuter : spv::BuiltInTessLevelInner,
                          .component = level % 4});
}

// GLSL declares most modes in the evaluation shader, and HLSL in the control shader.
std::optional<uint32_t> TessellationStages::modeOfEither(spv::ExecutionMode which) const {
    return control_.mode(which) ? control_.mode(which) : evaluation_.mode(which);
}

void TessellationStages::readModes(bool lowerLeftDomain) {
    controlPoints_ = modeOfEither(spv::ExecutionModeOutputVertices).value_or(0);
    if (controlPoints_ == 0)
        fail("invalid-module", "neither tessellation shader says how many vertices a patch has");
    if (controlPoints_ > maxLanes)
        fail("unsupported", "the emulator cannot make patches of {} vertices; the most is {}", controlPoints_,
             maxLanes);
    if (modeOfEither(spv::ExecutionModeQuads))
        mode_.domain = TessDomain::Quads;
    else if (modeOfEither(spv::ExecutionModeIsolines))
        mode_.domain = TessDomain::Isolines;
    else if (!modeOfEither(spv::ExecutionModeTriangles))
        fail("invalid-module", "neither tessellation shader asks for triangles, quads or isolines");
    if (modeOfEither(spv::ExecutionModeSpacingFractionalEven))
        mode_.spacing = Spacing::FractionalEven;
    if (modeOfEither(spv::ExecutionModeSpacingFractionalOdd))
        mode_.spacing = Spacing::FractionalOdd;
    mode_.isClockwise = modeOfEither(spv::ExecutionModeVertexOrderCw).has_value() != lowerLeftDomain;
    mode_.makesPoints = modeOfEither(spv::ExecutionModePointMode).has_value();
}

uint32_t TessellationStages::patchWordFor(const StageWord& input) const {
    for (const StageWord& output : control_.interface().outputs)
        if (output.vertex == input.vertex && feeds(output, input))
            return output.slot;
    return UINT32_MAX;
}

void TessellationStages::fillControl(Batch& batch, const PrimitiveList& patches, size_t index) const {
    const Lineage& lineage = patches.lineages[index];
    for (uint32_t lane = 0; lane < controlPoints_; ++lane) {
        control_.giveVertices(batch, lane, patches[index]);
        control_.giveBuiltIns(batch, lane, {lineage.id, lineage.view, lane, patches.verticesEach});
    }
}

void TessellationStages::fillEvaluation(Batch& batch, const Lineage& lineage, uint32_t first,
                                        uint32_t lanes) const {
    for (size_t index = 0; index < sources_.size(); ++index)
        std::fill_n(batch.row(evaluation_.varyings()[index].slot), lanes, patchWord(sources_[index]));
    for (uint32_t lane = 0; lane < lanes; ++lane)
        evaluation_.giveBuiltIns(
            batch, lane, {lineage.id, lineage.view, 0, controlPoints_, tessellated_.points[first + lane]});
}

void TessellationStages::controlAndTessellate(const PrimitiveList& patches, size_t index) {
    const auto sourceOf = [&](uint32_t lane) {
        const Lineage& of = patches.lineages[index];
        return LaneSource{{of.number, lane, of.instance}, patches[index]};
    };
    const std::span<const std::byte> shared =
        control_
            .run(
                controlPoints_, [&](Batch& batch) { fillControl(batch, patches, index); }, sourceOf)
            .shared();
    patch_.resize(shared.size() / 4);
    std::ranges::copy(shared.first(4 * patch_.size()), std::as_writable_bytes(std::span(patch_)).begin());
    const auto level = [&](size_t which) { return std::bit_cast<float>(patchWord(levelSources_[which])); };
    const TessLevels levels{{level(0), level(1), level(2), level(3)}, {level(4), level(5)}};
    if (std::exchange(levels_, levels) != levels)
        tessellated_ = tessellate(mode_, levels);
}

void TessellationStages::evaluate(const Lineage& lineage, PrimitiveList& output) {
    const std::vector<StageWord>& outputs = evaluation_.interface().outputs;
    const size_t stride = layout_.words();
    const uint32_t points = tessellated_.points.size();
    std::vector<uint32_t>& words =
        output.blocks
            .emplace_back(VertexBlock{lineage, std::vector<uint32_t>(points * stride), tessellated_.points})
            .words;
    for (uint32_t first = 0; first < points; first += maxLanes) {
        const uint32_t lanes = std::min(maxLanes, points - first);
        const Group& group = evaluation_.run(
            lanes, [&](Batch& batch) { fillEvaluation(batch, lineage, first, lanes); },
            [&](uint32_t lane) {
                return LaneSource{{lineage.number, first + lane, lineage.instance}};
            });
        for (size_t word = 0; word < outputs.size(); ++word)
            for (uint32_t lane = 0; lane < lanes; ++lane)
                words[(first + lane) * stride + word] = group.batches().front().row(outputs[word].slot)[lane];
    }
    for (uint32_t part = 0; part < tessellated_.primitives.size() / corners(); ++part) {
        Lineage& made = output.lineages.emplace_back(lineage);
        made.part = part;
        for (uint32_t corner = 0; corner < corners(); ++corner) {
            made.evaluated[corner] = tessellated_.primitives[part * corners() + corner];
            output.vertices.push_back(&words[made.evaluated[corner] * stride]);
        }
    }
}

void TessellationStages::run(const PrimitiveList& patches, const PrimitiveList::Visit& visit) {
    PrimitiveList output{.verticesEach = corners()};
    for (size_t index = 0; index < patches.size(); ++index) {
        controlAndTessellate(patches, index);
        if (!tessellated_.points.empty())
            evaluate(patches.lineages[index], output);
        if (output.isFull())
            output.handTo(visit);
    }
    output.handTo(visit);
}

Launch TessellationStages::launchControl(const PrimitiveList& patches, uint32_t number) const {
    if (number >= controlPoints_)
        fail("no-such-invocation", "there is no invocation {}: the control shader has 0 to {} for each patch",
             number, controlPoints_ - 1);
    return control_.launch(patches.lineages.front().number, 0, controlPoints_, number,
                           [&](Batch& batch) { fillControl(batch, patches, 0); });
}

Launch TessellationStages::launchEvaluation(const PrimitiveList& patches, uint32_t number) {
    controlAndTessellate(patches, 0);
    const Lineage& lineage = patches.lineages.front();
    const uint32_t points = tessellated_.points.size();
    if (points == 0)
        fail("no-such-invocation", "patch {} is discarded, since its outer levels are {}, {}, {} and {}",
             lineage.number, levels_.outer[0], levels_.outer[1], levels_.outer[2], levels_.outer[3]);
    if (number >= points)
        fail("no-such-invocation", "there is no invocation {}: patch {} is tessellated into vertices 0 to {}",
             number, lineage.number, points - 1);
    const ShaderInterface& shader = evaluation_.interface();
    const uint32_t together = shader.usesSubgroups ? shader.subgroupSize : 1;
    const uint32_t first = number / together * together;
    const uint32_t lanes = std::min(together, points - first);
    return evaluation_.launch(lineage.number, first, lanes, number,
                              [&](Batch& batch) { fillEvaluation(batch, lineage, first, lanes); });
}

} // namespace reticle::emulated
