#include "debugger/why/stage_inputs.h"

#include <algorithm>

namespace reticle {
namespace {

uint32_t wordOfInvocation(const InvocationTrace& trace, uint32_t invocation, Slot slot) {
    return trace.run().launch().group->batches()[invocation / maxLanes].row(slot)[invocation % maxLanes];
}

} // namespace

const StageWord* nonFiniteInput(const InvocationTrace& trace, uint32_t invocation, const std::string& name) {
    const StageWord* found = nullptr;
    for (const StageWord& word : trace.run().program().interface.inputs) {
        if (word.builtIn || !word.isFloat ||
            nonFiniteIn(wordOfInvocation(trace, invocation, word.slot), 32) == FloatClass::Finite)
            continue;
        if (name.find(word.name) != std::string::npos)
            return &word;
        found = found != nullptr ? found : &word;
    }
    return found;
}

std::vector<VertexPick> verticesOfFragment(const HistorySource& source, size_t command,
                                           const PixelPick& pixel) {
    const std::vector<PixelFragment> fragments = source.replayer.emulator().fragmentsAt(
        source.frame, command, source.replayer.inputsOf(source.backend, source.frame, command), pixel.x,
        pixel.y, source.progress, pixel.layer);
    size_t seen = fragments.size() - 1;
    for (size_t number = 0; number < fragments.size(); ++number)
        seen = fragments[number].outcome == FragmentOutcome::Passed ? number : seen;
    const size_t chosen = pixel.fragment ? *pixel.fragment : seen;
    std::vector<VertexPick> vertices;
    if (chosen < fragments.size() && fragments[chosen].makers.empty())
        for (const uint32_t vertex : fragments[chosen].vertices)
            vertices.push_back({vertex, fragments[chosen].instance});
    return vertices;
}

std::optional<StoredElement> attributeOfVertex(const Frame& frame, const InvocationTrace& vertex,
                                               uint32_t location) {
    const Draw& draw = std::get<Draw>(frame.commands[vertex.command()].action);
    const VertexInputState& input = frame[draw.pipeline].vertexInput;
    const auto attribute =
        std::ranges::find(input.attributes, location, &VkVertexInputAttributeDescription::location);
    if (attribute == input.attributes.end() || attribute->binding >= draw.vertexBuffers.size())
        return std::nullopt;
    const auto binding =
        std::ranges::find(input.bindings, attribute->binding, &VkVertexInputBindingDescription::binding);
    const BufferRange& range = draw.vertexBuffers[attribute->binding];
    if (binding == input.bindings.end() || !range.buffer)
        return std::nullopt;
    const bool isByInstance = binding->inputRate == VK_VERTEX_INPUT_RATE_INSTANCE;
    uint64_t index = wordOfInvocation(vertex, vertex.run().launch().picked,
                                      vertex.run().program().origins.identity[isByInstance ? 1 : 0]);
    if (const auto divisor = input.divisors.find(binding->binding);
        isByInstance && divisor != input.divisors.end())
        index =
            draw.firstInstance + (divisor->second == 0 ? 0 : (index - draw.firstInstance) / divisor->second);
    const StoredElement element{range.buffer, range.offset + index * binding->stride + attribute->offset,
                                formatInfo(attribute->format).blockBytes};
    return element.offset + element.size <= frame[range.buffer].size ? std::optional(element) : std::nullopt;
}

} // namespace reticle
