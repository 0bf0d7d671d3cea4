// A draw's mesh as shapes to look at: as the vertex shader is given it, and as it leaves it.
#pragma once

#include "replay/emulated/inspection.h"

#include <glm/vec3.hpp>

namespace reticle::window {

// In rising order of concern. A primitive with several counts under each, and is painted as the worst.
enum class Flaw : uint8_t { None, OffScreen, Degenerate, Nan };
constexpr size_t flawCount = 4;

struct MeshShape {
    std::vector<glm::vec3> points; // By vertex. NaN for one that has no place.
    std::vector<glm::vec3> guides; // Pairs of points: the edges of the view frustum.
    glm::vec3 centre{0};
    float radius = 1;
};

struct MeshStudy {
    DrawMesh mesh;
    std::optional<MeshShape> before; // Absent when no input looks like a position.
    MeshShape after;

    // These are by Flaw.
    std::array<std::vector<uint32_t>, flawCount> corners;  // Of the primitives to paint, one after another.
    std::array<std::vector<uint32_t>, flawCount> vertices; // Of the primitives that have it, each once.
    std::array<size_t, flawCount> primitives{};
    std::vector<Flaw> worstAt; // By vertex.
};

// `aspect` is the width of the draw's picture over its height.
MeshStudy study(DrawMesh mesh, float aspect);
bool isPlaced(const glm::vec3& point);
// One word of a table, with six digits for a float.
std::string meshWordText(uint32_t word, NumericKind kind);

} // namespace reticle::window
