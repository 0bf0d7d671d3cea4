// A point, a line or a triangle as it reaches the rasterizer.
#pragma once

#include "interpreter/program/interface.h"

#include <bit>
#include <span>

namespace reticle::emulated {

// A shaded vertex: the words of ShaderInterface::outputs in order, and then one word that is zero.
using VertexWords = const uint32_t*;

inline float floatAt(VertexWords vertex, uint32_t word) {
    return std::bit_cast<float>(vertex[word]);
}

// What a primitive comes from, through all the stages that it has passed.
struct Lineage {
    // Of the primitive or the patch that the draw assembled.
    std::span<const uint32_t> places;
    uint32_t id = 0;     // As gl_PrimitiveID, which starts again in each draw of an indirect command.
    uint32_t number = 0; // As InvocationPick counts.
    uint32_t instance = 0;
    uint32_t view = 0;
    // After tessellation: which primitive of the patch it is, and the invocations that made its vertices.
    uint32_t part = 0;
    std::array<uint32_t, 3> evaluated{};
    uint32_t emitter = 0; // The geometry shader's invocation.
};

struct Primitive {
    // The provoking vertex comes first or last, as the pipeline says. A line or a point repeats its last.
    std::array<VertexWords, 3> vertices{};
    uint32_t corners = 3;
    Lineage lineage;
};

inline Primitive primitiveOf(std::span<const VertexWords> corners, const Lineage& lineage = {}) {
    return {{corners.front(), corners[corners.size() / 2], corners.back()},
            static_cast<uint32_t>(corners.size()),
            lineage};
}

// Whether an input of the next stage reads this output, of whichever vertex.
bool feeds(const StageWord& output, const StageWord& input);

// Where values lie in a shaded vertex. One that the shader does not write lies in the zero word.
class VertexLayout {
public:
    explicit VertexLayout(std::span<const StageWord> outputs);

    std::span<const StageWord> outputs() const { return outputs_; }
    uint32_t words() const { return outputs_.size() + 1; }
    // The output that feeds an input of the next stage.
    uint32_t wordFor(const StageWord& input) const;

    std::array<uint32_t, 4> position{};
    uint32_t pointSize = 0;
    uint32_t layer = 0;
    uint32_t viewport = 0;
    std::optional<uint32_t> primitiveId; // Where a geometry shader gives its own.
    std::vector<uint32_t> clipDistances;
    std::vector<uint32_t> cullDistances;

private:
    std::span<const StageWord> outputs_;
};

// From its lineage and its positions.
uint64_t fingerprintOf(const Primitive& primitive, const VertexLayout& layout);

} // namespace reticle::emulated
