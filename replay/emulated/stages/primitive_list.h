// Some of a draw's primitives on their way from one stage to the next.
#pragma once

#include "replay/emulated/raster/primitive.h"

#include <functional>

namespace reticle::emulated {

// The vertices that were made for one patch, or by one invocation of a geometry shader.
struct VertexBlock {
    Lineage lineage;
    std::vector<uint32_t> words;
    std::vector<std::array<float, 3>> tessCoords;
};

struct PrimitiveList {
    // A stage hands its list on once it is this long, which bounds the memory that a large draw takes.
    static constexpr size_t enough = 4096;

    uint32_t verticesEach = 3;
    std::vector<VertexWords> vertices;
    std::vector<Lineage> lineages;
    std::vector<VertexBlock> blocks; // Empty after the vertex stage, which keeps its vertices itself.

    size_t size() const { return lineages.size(); }
    std::span<const VertexWords> operator[](size_t index) const {
        return std::span(vertices).subspan(index * verticesEach, verticesEach);
    }
    bool isFull() const { return vertices.size() >= enough * 3 || blocks.size() >= enough; }

    // The list lasts only for the call. It is empty afterwards.
    using Visit = std::function<void(const PrimitiveList&)>;
    void handTo(const Visit& visit) {
        if (!lineages.empty() || !blocks.empty())
            visit(*this);
        vertices.clear();
        lineages.clear();
        blocks.clear();
    }
};

} // namespace reticle::emulated
