#include "replay/emulated/raster/primitive.h"

#include <algorithm>

namespace reticle::emulated {

bool feeds(const StageWord& output, const StageWord& input) {
    return output.builtIn == input.builtIn && output.component == input.component &&
           (input.builtIn || output.location == input.location);
}

VertexLayout::VertexLayout(std::span<const StageWord> outputs) : outputs_(outputs) {
    for (uint32_t component = 0; component < 4; ++component)
        position[component] = wordFor({.builtIn = spv::BuiltInPosition, .component = component});
    pointSize = wordFor({.builtIn = spv::BuiltInPointSize});
    layer = wordFor({.builtIn = spv::BuiltInLayer});
    viewport = wordFor({.builtIn = spv::BuiltInViewportIndex});
    for (uint32_t word = 0; word < outputs.size(); ++word) {
        if (outputs[word].builtIn == spv::BuiltInPrimitiveId)
            primitiveId = word;
        if (outputs[word].builtIn == spv::BuiltInClipDistance)
            clipDistances.push_back(word);
        if (outputs[word].builtIn == spv::BuiltInCullDistance)
            cullDistances.push_back(word);
    }
}

uint32_t VertexLayout::wordFor(const StageWord& input) const {
    return std::ranges::find_if(outputs_, [&](const StageWord& output) { return feeds(output, input); }) -
           outputs_.begin();
}

uint64_t fingerprintOf(const Primitive& primitive, const VertexLayout& layout) {
    const Lineage& lineage = primitive.lineage;
    uint64_t hash = 0;
    const auto add = [&](uint32_t word) { hash = std::rotl((hash ^ word) * 0x9e3779b97f4a7c15U, 29); };
    for (const uint32_t word : {lineage.number, lineage.instance, lineage.part, lineage.emitter})
        add(word);
    for (const VertexWords vertex : primitive.vertices)
        for (const uint32_t word : layout.position)
            add(vertex[word]);
    return hash;
}

} // namespace reticle::emulated
