// A point, a line or a triangle as it leaves the vertex stage.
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

struct Primitive {
    // The provoking vertex comes first. A line or a point repeats its last.
    std::array<VertexWords, 3> vertices{};
    std::array<uint32_t, 3> places{}; // In the draw.
    uint32_t corners = 3;
    uint32_t number = 0;
    uint32_t instance = 0;
};

// Where values lie in a shaded vertex. One that the shader does not write lies in the zero word.
class VertexLayout {
public:
    explicit VertexLayout(std::span<const StageWord> outputs);

    uint32_t words() const { return outputs_.size() + 1; }
    // The output that feeds an input of the next stage.
    uint32_t wordFor(const StageWord& input) const;

    std::array<uint32_t, 4> position{};
    uint32_t pointSize = 0;
    uint32_t layer = 0;
    uint32_t viewport = 0;
    std::vector<uint32_t> clipDistances;
    std::vector<uint32_t> cullDistances;

private:
    std::span<const StageWord> outputs_;
};

} // namespace reticle::emulated
