#include "replay/emulated/draw/assembly.h"

#include "base/error.h"
#include "base/memory/room.h"
#include "frame/extents.h"

#include <algorithm>
#include <bit>
#include <limits>
#include <numeric>

namespace reticle::emulated {
namespace {

constexpr uint64_t maxPlacesInDraw = 1 << 26;

DrawCall indirectCall(std::span<const std::byte> arguments, uint64_t offset, bool isIndexed) {
    if (isIndexed) {
        const auto record = valueAt<VkDrawIndexedIndirectCommand>(arguments, offset);
        return {record.indexCount, record.instanceCount, record.firstIndex, record.vertexOffset,
                record.firstInstance};
    }
    const auto record = valueAt<VkDrawIndirectCommand>(arguments, offset);
    return {record.vertexCount, record.instanceCount, record.firstVertex, 0, record.firstInstance};
}

template <class Index>
void readIndices(Assembly& assembly, std::span<const std::byte> bytes, bool restarts) {
    const DrawCall& call = assembly.call;
    const auto indexAt = [&](uint64_t place) {
        return valueAt<Index>(bytes, (call.first + place) * sizeof(Index));
    };
    uint32_t least = UINT32_MAX;
    for (uint32_t place = 0; place < call.count; ++place)
        least = std::min<uint32_t>(least, indexAt(place));

    // Indices that fall on one entry take turns in it, which only costs some vertices a second shading.
    std::vector<uint32_t> invocationOf(std::bit_ceil(call.count), Assembly::restart);
    for (uint32_t place = 0; place < call.count; ++place) {
        const Index index = indexAt(place);
        if (restarts && index == std::numeric_limits<Index>::max()) {
            assembly.invocationAt.push_back(Assembly::restart);
            continue;
        }
        const uint32_t vertexIndex = index + static_cast<uint32_t>(call.vertexOffset);
        uint32_t& invocation = invocationOf[(index - least) & (invocationOf.size() - 1)];
        if (invocation == Assembly::restart || assembly.vertexIndices[invocation] != vertexIndex) {
            invocation = assembly.vertexIndices.size();
            assembly.vertexIndices.push_back(vertexIndex);
        }
        assembly.invocationAt.push_back(invocation);
    }
}

} // namespace

std::vector<DrawCall> drawCallsOf(ResourceMemory& memory, const Draw& draw) {
    std::vector<DrawCall> calls;
    uint64_t places = 0;
    const auto add = [&](DrawCall call, uint32_t drawIndex) {
        if (call.count == 0 || call.instances == 0)
            return;
        call.drawIndex = drawIndex;
        call.firstPlace = places;
        places += call.count;
        if (places > maxPlacesInDraw)
            fail("unsupported", "the emulator cannot draw {} vertices at once; the most is {}", places,
                 maxPlacesInDraw);
        calls.push_back(call);
    };
    if (!draw.indirect) {
        add({draw.count, draw.instances, draw.first, draw.vertexOffset, draw.firstInstance}, 0);
        return calls;
    }
    const IndirectDraws& indirect = *draw.indirect;
    const auto isIndexed = static_cast<bool>(draw.indices.buffer);
    const std::span<const std::byte> arguments = memory.bytes(indirect.arguments);
    uint64_t count = indirect.count;
    if (indirect.countBuffer.buffer)
        count = std::min<uint64_t>(count, valueAt<uint32_t>(memory.bytes(indirect.countBuffer), 0));
    for (uint64_t record = 0; record < count; ++record)
        add(indirectCall(arguments, record * indirectStride(indirect, isIndexed), isIndexed), record);
    return calls;
}

uint32_t requireInstance(const std::vector<DrawCall>& calls, uint32_t instance) {
    uint32_t instances = 0;
    for (const DrawCall& call : calls)
        instances = std::max(instances, call.instances);
    if (instances != 0 && instance >= instances)
        fail("no-such-invocation", "there is no instance {}: the draw has instances 0 to {}", instance,
             instances - 1);
    return instances;
}

Assembly assemble(ResourceMemory& memory, const Draw& draw, bool restarts, const Joining& joining,
                  const DrawCall& call) {
    // A place has an index and an invocation, and is a corner of up to four primitives.
    requireRoom(uint64_t{call.count} * 6 * sizeof(uint32_t), "the draw's primitives");
    Assembly assembly{.call = call, .verticesEach = verticesOfPrimitive(joining)};
    const std::span<const std::byte> indices = memory.bytes(draw.indices);
    if (!draw.indices.buffer) {
        assembly.vertexIndices.resize(call.count);
        assembly.invocationAt.resize(call.count);
        std::iota(assembly.vertexIndices.begin(), assembly.vertexIndices.end(), call.first);
        std::iota(assembly.invocationAt.begin(), assembly.invocationAt.end(), 0);
    } else if (draw.indexType == VK_INDEX_TYPE_UINT32) {
        readIndices<uint32_t>(assembly, indices, restarts);
    } else if (draw.indexType == VK_INDEX_TYPE_UINT16) {
        readIndices<uint16_t>(assembly, indices, restarts);
    } else {
        readIndices<uint8_t>(assembly, indices, restarts);
    }

    uint32_t first = 0;
    for (uint32_t place = 0; place <= call.count; ++place) {
        if (place == call.count || assembly.invocationAt[place] == Assembly::restart) {
            joinPlaces(joining, call.firstPlace + first, call.firstPlace + place, assembly.joined);
            first = place + 1;
        }
    }
    return assembly;
}

} // namespace reticle::emulated
