#include "replay/emulated/stages/stage_chain.h"

namespace reticle::emulated {
namespace {

// It bounds the memory that a draw with many instances takes.
constexpr uint64_t verticesShadedTogether = 1 << 15;

} // namespace

StageChain::StageChain(Machine& machine, const DrawInPass& command, VkShaderStageFlagBits last)
    : machine_(machine), command_(command), joining_(joiningOf(machine.frame[command.draw.pipeline])),
      vertices_(machine, command.draw, Purpose::Running) {
    const auto has = [&](VkShaderStageFlagBits stage) {
        return stage <= last && machine.frame[command.draw.pipeline].find(stage) != nullptr;
    };
    if (has(VK_SHADER_STAGE_TESSELLATION_EVALUATION_BIT))
        tessellation_.emplace(machine, command.draw, layout());
    if (has(VK_SHADER_STAGE_GEOMETRY_BIT))
        geometry_.emplace(machine, command.draw, layout(), verticesEach(), Purpose::Running);
}

const VertexLayout& StageChain::layout() const {
    return geometry_ ? geometry_->layout() : tessellation_ ? tessellation_->layout() : vertices_.layout();
}

uint32_t StageChain::verticesEach() const {
    return geometry_       ? geometry_->corners()
           : tessellation_ ? tessellation_->corners()
                           : verticesOfPrimitive(joining_);
}

uint64_t StageChain::loopPasses() const {
    return std::max({vertices_.loopPasses(), tessellation_ ? tessellation_->loopPasses() : 0,
                     geometry_ ? geometry_->loopPasses() : 0});
}

void StageChain::runCall(const Assembly& assembly, uint32_t firstPrimitive,
                         const std::optional<DrawPart>& only, const PrimitiveList::Visit& visit) {
    const DrawCall& call = assembly.call;
    const bool isOfOne = only && only->primitive;
    const uint32_t firstId = isOfOne ? *only->primitive - firstPrimitive : 0;
    if (isOfOne && firstId >= assembly.primitiveCount())
        return;
    const uint32_t endId = isOfOne ? firstId + 1 : assembly.primitiveCount();
    const uint64_t endInstance =
        std::min<uint64_t>(call.instances, only ? only->instance + 1ULL : UINT64_MAX);
    const uint64_t together = std::max<uint64_t>(verticesShadedTogether / call.count, 1);

    PrimitiveList list{.verticesEach = assembly.verticesEach};
    for (uint64_t first = only ? only->instance : 0; first < endInstance; first += together) {
        const uint32_t instances = std::min(together, endInstance - first);
        const ShadedVertices shaded = vertices_.shade(assembly, first, instances);
        for (uint32_t instance = first; instance < first + instances; ++instance) {
            for (uint32_t id = firstId; id < endId; ++id) {
                list.lineages.push_back(
                    {assembly.primitive(id), id, firstPrimitive + id, instance, call.view});
                for (const uint32_t place : assembly.primitive(id))
                    list.vertices.push_back(shaded.at(instance, place - call.firstPlace));
                if (list.isFull())
                    list.handTo(visit);
            }
        }
        list.handTo(visit);
    }
}

uint32_t StageChain::run(const PrimitiveList::Visit& visit, const std::optional<DrawPart>& only) {
    const PrimitiveList::Visit afterTessellation = [&](const PrimitiveList& list) {
        geometry_ ? geometry_->run(list, visit) : visit(list);
    };
    const PrimitiveList::Visit afterVertices = [&](const PrimitiveList& list) {
        tessellation_ ? tessellation_->run(list, afterTessellation) : afterTessellation(list);
    };
    uint32_t primitives = 0;
    for (const DrawCall& call : drawCallsOf(*machine_.memory, command_.draw)) {
        Assembly assembly =
            assemble(*machine_.memory, command_.draw,
                     machine_.frame[command_.draw.pipeline].vertexInput.primitiveRestart, joining_, call);
        forEachLane(only ? laneBit(command_.firstView()) : std::max(command_.pass.viewMask, 1U),
                    [&](uint32_t view) {
                        assembly.call.view = view;
                        runCall(assembly, primitives, only, afterVertices);
                    });
        primitives += assembly.primitiveCount();
    }
    return primitives;
}

} // namespace reticle::emulated
