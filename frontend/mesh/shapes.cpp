#include "frontend/mesh/formats.h"

#include <numbers>

namespace reticle {
namespace mesh {
namespace {

constexpr float halfTurn = std::numbers::pi_v<float>;
constexpr uint32_t roundSteps = 48;

struct SurfacePoint {
    glm::vec3 position;
    glm::vec3 normal;
};

// Seen from the front, U runs to the right and V downwards. Triangles with no area are left out.
template <class Surface>
void addPatch(MeshPart& part, uint32_t columns, uint32_t rows, Surface surface) {
    const auto first = static_cast<uint32_t>(part.vertices.size());
    for (uint32_t row = 0; row <= rows; ++row) {
        for (uint32_t column = 0; column <= columns; ++column) {
            const float u = static_cast<float>(column) / columns;
            const float v = static_cast<float>(row) / rows;
            const SurfacePoint point = surface(u, v);
            part.vertices.push_back({toArray(point.position), toArray(point.normal), {u, v}});
        }
    }
    const auto addTriangle = [&](uint32_t a, uint32_t b, uint32_t c) {
        const auto at = [&](uint32_t index) { return part.vertices[index].position; };
        if (at(a) != at(b) && at(b) != at(c) && at(c) != at(a))
            part.indices.insert(part.indices.end(), {a, b, c});
    };
    for (uint32_t row = 0; row < rows; ++row) {
        for (uint32_t column = 0; column < columns; ++column) {
            const uint32_t top = first + row * (columns + 1) + column;
            const uint32_t bottom = top + columns + 1;
            addTriangle(top, bottom, bottom + 1);
            addTriangle(top, bottom + 1, top + 1);
        }
    }
}

void addSquare(MeshPart& part, glm::vec3 centre, glm::vec3 normal) {
    const glm::vec3 up = normal.y == 0 ? glm::vec3(0, 1, 0) : glm::vec3(0, 0, -normal.y);
    addPatch(part, 1, 1, [&](float u, float v) {
        return SurfacePoint{centre + glm::cross(up, normal) * (2 * u - 1) + up * (1 - 2 * v), normal};
    });
}

// The sine and cosine of a part of a turn. Whole and half turns are exact, so that seams and poles close.
glm::vec2 onCircle(float turns) {
    const float angle = 2 * halfTurn * glm::fract(turns);
    return glm::fract(turns) == 0.5F ? glm::vec2(0, -1) : glm::vec2(std::sin(angle), std::cos(angle));
}

// Turns a profile about Y. For each V it gives the distance from the axis and the height, then their normal.
template <class Profile>
void addRevolved(MeshPart& part, uint32_t rows, Profile profile) {
    addPatch(part, roundSteps, rows, [&](float u, float v) {
        const glm::vec2 around = -onCircle(u);
        const glm::vec4 point = profile(v);
        return SurfacePoint{{around.x * point.x, point.y, around.y * point.x},
                            {around.x * point.z, point.w, around.y * point.z}};
    });
}

} // namespace
} // namespace mesh

Mesh meshOf(BuiltInShape shape) {
    using namespace mesh;
    MeshPart part;
    switch (shape) {
    case BuiltInShape::Plane: addSquare(part, glm::vec3(0), {0, 1, 0}); break;
    case BuiltInShape::Quad: addSquare(part, glm::vec3(0), {0, 0, 1}); break;
    case BuiltInShape::Cube:
        for (const glm::vec3 normal :
             {glm::vec3(1, 0, 0), {-1, 0, 0}, {0, 1, 0}, {0, -1, 0}, {0, 0, 1}, {0, 0, -1}})
            addSquare(part, normal, normal);
        break;
    case BuiltInShape::Sphere:
        addRevolved(part, roundSteps / 2,
                    [](float v) { return glm::vec4(onCircle(v / 2), onCircle(v / 2)); });
        break;
    case BuiltInShape::Cylinder:
        addRevolved(part, 1, [](float v) { return glm::vec4(v, 1, 0, 1); });
        addRevolved(part, 1, [](float v) { return glm::vec4(1, 1 - 2 * v, 1, 0); });
        addRevolved(part, 1, [](float v) { return glm::vec4(1 - v, -1, 0, -1); });
        break;
    case BuiltInShape::Torus:
        addRevolved(part, roundSteps / 2,
                    [](float v) { return glm::vec4(glm::vec2(0.7F, 0) + 0.3F * onCircle(v), onCircle(v)); });
        break;
    }
    fillInNormalsAndTangents(part);
    return {.parts = {std::move(part)}};
}

} // namespace reticle
