#include "replay/emulated/draw/vertex_stage.h"

#include "base/memory/room.h"
#include "replay/emulated/lane_watcher.h"

#include <algorithm>

namespace reticle::emulated {

VertexStage::VertexStage(Machine& machine, const Draw& draw, Purpose purpose)
    : machine_(machine), bound_(machine, draw.pipeline, VK_SHADER_STAGE_VERTEX_BIT, draw.inputs, purpose),
      layout_(bound_.interface().outputs), isIndexed_(draw.indices.buffer), workers_(machine.threads.size()) {
    for (const StageWord& input : bound_.interface().inputs) {
        if (input.builtIn) {
            builtIns_.push_back(input);
            continue;
        }
        if (!attributes_.contains(input.location))
            attributes_[input.location] = attributeAt(draw, input.location);
        attributes_[input.location].words.push_back(input);
    }
}

VertexStage::Attribute VertexStage::attributeAt(const Draw& draw, uint32_t location) const {
    const VertexInputState& state = machine_.frame[draw.pipeline].vertexInput;
    for (const VkVertexInputAttributeDescription& description : state.attributes) {
        // Three or four 64-bit channels spill into a second location.
        const FormatInfo& format = formatInfo(description.format);
        const uint64_t skipped = uint64_t{location - description.location} * sizeof(Texel);
        const auto binding =
            std::ranges::find(state.bindings, description.binding, &VkVertexInputBindingDescription::binding);
        if (skipped >= format.blockBytes || description.binding >= draw.vertexBuffers.size())
            continue;
        const std::span<const std::byte> bytes =
            machine_.memory->bytes(draw.vertexBuffers[description.binding]);
        return {.bytes = bytes.subspan(std::min<uint64_t>(description.offset + skipped, bytes.size())),
                .format = &format,
                .size = static_cast<uint32_t>(std::min(format.blockBytes - skipped, sizeof(Texel))),
                .binding = *binding,
                .divisor =
                    state.divisors.contains(binding->binding) ? state.divisors.at(binding->binding) : 1};
    }
    return {};
}

Texel VertexStage::Attribute::fetch(uint32_t vertexIndex, uint32_t instanceIndex,
                                    uint32_t firstInstance) const {
    if (format == nullptr)
        return {0, 0, 0, words.front().isFloat ? std::bit_cast<uint32_t>(1.0F) : 1U};
    uint64_t offset = vertexIndex;
    if (binding.inputRate == VK_VERTEX_INPUT_RATE_INSTANCE)
        offset = firstInstance + (divisor == 0 ? 0 : (instanceIndex - firstInstance) / divisor);
    offset *= binding.stride;
    std::array<std::byte, sizeof(Texel)> element{};
    if (offset + size <= bytes.size())
        std::memcpy(element.data(), bytes.data() + offset, size);
    return decodeTexel(*format, element.data());
}

uint32_t VertexStage::builtInWord(spv::BuiltIn builtIn, const DrawCall& call, uint32_t vertexIndex,
                                  uint32_t instanceIndex) const {
    switch (builtIn) {
    case spv::BuiltInVertexIndex: return vertexIndex;
    case spv::BuiltInInstanceIndex: return instanceIndex;
    case spv::BuiltInBaseVertex: return isIndexed_ ? call.vertexOffset : call.first;
    case spv::BuiltInBaseInstance: return call.firstInstance;
    case spv::BuiltInDrawIndex: return call.drawIndex;
    case spv::BuiltInViewIndex: return call.view;
    case spv::BuiltInDeviceIndex: return 0;
    default: refuseBuiltIn(builtIn, "vertex");
    }
}

uint64_t VertexStage::loopPasses() const {
    return std::ranges::max_element(workers_, {}, &Worker::loopPasses)->loopPasses;
}

uint64_t VertexStage::invocationsPerInstance(const Assembly& assembly) const {
    const uint64_t unit = bound_.interface().usesSubgroups ? bound_.interface().subgroupSize : 1;
    return (assembly.vertexIndices.size() + unit - 1) / unit * unit;
}

void VertexStage::start(Batch& batch, const Assembly& assembly, uint64_t first, uint32_t count) const {
    const uint64_t perInstance = invocationsPerInstance(assembly);
    uint64_t invocation = first % perInstance;
    uint32_t instanceIndex = assembly.call.firstInstance + first / perInstance;
    LaneMask lanes = 0;
    for (uint32_t lane = 0; lane < count; ++lane) {
        if (invocation < assembly.vertexIndices.size()) {
            lanes |= laneBit(lane);
            const uint32_t vertexIndex = assembly.vertexIndices[invocation];
            for (const auto& [location, attribute] : attributes_) {
                const Texel value = attribute.fetch(vertexIndex, instanceIndex, assembly.call.firstInstance);
                for (const StageWord& word : attribute.words)
                    batch.row(word.slot)[lane] = value[word.component % 4];
            }
            for (const StageWord& word : builtIns_)
                batch.row(word.slot)[lane] =
                    builtInWord(*word.builtIn, assembly.call, vertexIndex, instanceIndex);
        }
        if (++invocation == perInstance) {
            invocation = 0;
            ++instanceIndex;
        }
    }
    batch.start(lanes);
}

ShadedVertices VertexStage::shade(const Assembly& assembly, uint32_t firstInstance, uint32_t instances) {
    const uint64_t perInstance = invocationsPerInstance(assembly);
    const uint64_t total = perInstance * instances;
    const uint32_t stride = layout_.words();
    requireRoom(total * stride * sizeof(uint32_t), "the draw's shaded vertices");
    ShadedVertices shaded{assembly, firstInstance, perInstance * stride, stride,
                          std::vector<uint32_t>(total * stride)};
    const std::vector<StageWord>& outputs = bound_.interface().outputs;

    std::vector<uint32_t> placeOf(machine_.programs.watcher() != nullptr ? perInstance : 0);
    for (size_t place = placeOf.empty() ? 0 : assembly.invocationAt.size(); place-- > 0;)
        if (assembly.invocationAt[place] != Assembly::restart)
            placeOf[assembly.invocationAt[place]] = assembly.call.firstPlace + place;

    const auto shadeBatch = [&](uint64_t item, uint32_t number, const Progress& stop) {
        Worker& worker = workers_[number];
        if (!worker.group)
            worker.group = bound_.makeGroup(maxLanes);
        Batch& batch = worker.group->batches().front();
        const uint32_t count = std::min<uint64_t>(maxLanes, total - item * maxLanes);
        start(batch, assembly, firstInstance * perInstance + item * maxLanes, count);
        if (LaneWatcher* const lanes = laneWatcherOf(*worker.group))
            lanes->willRun([&](uint32_t lane) {
                const uint64_t invocation = item * maxLanes + lane;
                return LaneSource{{placeOf[invocation % perInstance],
                                   firstInstance + static_cast<uint32_t>(invocation / perInstance), 0}};
            });
        worker.group->run(machine_.maxSteps, stop);
        worker.loopPasses = std::max(worker.loopPasses, batch.loopPasses());
        for (size_t word = 0; word < outputs.size(); ++word) {
            const uint32_t* row = batch.row(outputs[word].slot);
            for (uint32_t lane = 0; lane < count; ++lane)
                shaded.words[(item * maxLanes + lane) * stride + word] = row[lane];
        }
    };
    machine_.threads.forEach((total + maxLanes - 1) / maxLanes, machine_.progress, shadeBatch);
    return shaded;
}

} // namespace reticle::emulated
