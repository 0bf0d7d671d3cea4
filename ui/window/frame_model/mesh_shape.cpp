#include "ui/window/frame_model/mesh_shape.h"

#include <fmt/core.h>
#include <glm/common.hpp>
#include <glm/geometric.hpp>

#include <algorithm>
#include <bit>
#include <cmath>
#include <limits>

namespace reticle::window {
namespace {

const glm::vec3 nowhere(std::numeric_limits<float>::quiet_NaN());
// Clip coordinates do not tell the field of view, so the frustum is drawn 40 degrees high.
constexpr float frustumSlope = 0.364F;

// The centre is the mesh's own, so that zooming leads to it and not to the middle of the frustum.
void enclose(MeshShape& shape) {
    glm::vec3 least(std::numeric_limits<float>::max());
    glm::vec3 most = -least;
    for (const glm::vec3& point : shape.points) {
        if (isPlaced(point)) {
            least = glm::min(least, point);
            most = glm::max(most, point);
        }
    }
    shape.centre = least / 2.0F + most / 2.0F;
    float radius = least.x <= most.x ? glm::length(most - shape.centre) : 0;
    for (const glm::vec3& point : shape.guides)
        radius = std::max(radius, glm::length(point - shape.centre));
    shape.radius = std::isnormal(radius) ? radius : 1;
}

const MeshColumn* positionColumn(const MeshTable& inputs) {
    const MeshColumn* first = nullptr;
    for (const MeshColumn& column : inputs.columns) {
        if (column.builtIn || column.kind != NumericKind::Sfloat || column.words < 2)
            continue;
        if (column.name.find("pos") != std::string::npos || column.name.find("Pos") != std::string::npos)
            return &column;
        first = first != nullptr ? first : &column;
    }
    return first;
}

std::optional<MeshShape> shapeBefore(const DrawMesh& mesh) {
    const MeshColumn* column = positionColumn(mesh.inputs);
    if (column == nullptr)
        return std::nullopt;
    MeshShape shape;
    for (size_t vertex = 0; vertex < mesh.vertices.size(); ++vertex) {
        const std::span<const uint32_t> words = mesh.inputs.at(vertex, *column);
        const auto at = [&](size_t i) { return i < words.size() ? std::bit_cast<float>(words[i]) : 0.0F; };
        shape.points.push_back(mesh.vertices[vertex].isRestart ? nowhere : glm::vec3(at(0), at(1), at(2)));
    }
    enclose(shape);
    return shape;
}

// The corners are those at the top right of the two ends.
std::vector<glm::vec3> frustumEdges(const glm::vec3& nearCorner, const glm::vec3& farCorner) {
    const glm::vec3 signs[] = {{1, 1, 1}, {-1, 1, 1}, {-1, -1, 1}, {1, -1, 1}};
    std::vector<glm::vec3> edges;
    for (size_t i = 0; i < 4; ++i) {
        const glm::vec3& here = signs[i];
        const glm::vec3& next = signs[(i + 1) % 4];
        edges.insert(edges.end(), {nearCorner * here, farCorner * here, nearCorner * here, nearCorner * next,
                                   farCorner * here, farCorner * next});
    }
    return edges;
}

// Under a perspective, w is the distance ahead of the eye, so x, y and w keep the scene's proportions far
// better than dividing by w does, and give a place to what is behind the eye. Without one, the frustum is a
// box.
MeshShape shapeAfter(const DrawMesh& mesh, float aspect) {
    float leastW = std::numeric_limits<float>::max();
    float mostW = -leastW;
    for (const DrawVertex& vertex : mesh.vertices) {
        if (!vertex.isRestart && std::isfinite(vertex.position[3])) {
            leastW = std::min(leastW, vertex.position[3]);
            mostW = std::max(mostW, vertex.position[3]);
        }
    }
    const bool perspective = leastW < mostW || mostW <= 0;
    const glm::vec3 slope(frustumSlope * aspect, frustumSlope, -1);
    MeshShape shape;
    for (const DrawVertex& vertex : mesh.vertices) {
        const auto [x, y, z, w] = vertex.position;
        if (vertex.isRestart || !std::isfinite(z) || !std::isfinite(w))
            shape.points.push_back(nowhere);
        else
            shape.points.push_back(perspective ? glm::vec3(x, -y, w) * slope
                                               : glm::vec3(x * aspect, -y, -2 * z) / w);
    }
    shape.guides = perspective ? frustumEdges(glm::vec3(0), slope * (mostW > 0 ? mostW * 1.05F : 1))
                               : frustumEdges({aspect, 1, 0}, {aspect, 1, -2});
    enclose(shape);
    return shape;
}

void sortPrimitives(MeshStudy& result) {
    const DrawMesh& mesh = result.mesh;
    result.worstAt.resize(mesh.vertices.size());
    for (const MeshPrimitive& primitive : mesh.primitives) {
        const auto corners = std::span(primitive.vertices).first(mesh.primitiveVertices);
        const std::array<bool, flawCount> has{false, primitive.isOffScreen, primitive.isDegenerate,
                                              primitive.isNan};
        size_t worst = 0;
        for (size_t flaw = 0; flaw < flawCount; ++flaw) {
            if (!has[flaw])
                continue;
            worst = flaw;
            ++result.primitives[flaw];
            result.vertices[flaw].insert(result.vertices[flaw].end(), corners.begin(), corners.end());
        }
        result.corners[worst].insert(result.corners[worst].end(), corners.begin(), corners.end());
        for (const uint32_t vertex : corners)
            result.worstAt[vertex] = std::max(result.worstAt[vertex], static_cast<Flaw>(worst));
    }
    for (std::vector<uint32_t>& vertices : result.vertices) {
        std::ranges::sort(vertices);
        vertices.erase(std::unique(vertices.begin(), vertices.end()), vertices.end());
    }
}

} // namespace

MeshStudy study(DrawMesh mesh, float aspect) {
    MeshStudy result{.mesh = std::move(mesh)};
    result.before = shapeBefore(result.mesh);
    result.after = shapeAfter(result.mesh, aspect);
    sortPrimitives(result);
    return result;
}

bool isPlaced(const glm::vec3& point) {
    return std::isfinite(point.x) && std::isfinite(point.y) && std::isfinite(point.z);
}

std::string meshWordText(uint32_t word, NumericKind kind) {
    if (kind == NumericKind::Uint)
        return std::to_string(word);
    if (kind == NumericKind::Sint)
        return std::to_string(std::bit_cast<int32_t>(word));
    const auto number = std::bit_cast<float>(word);
    return std::isnan(number) ? "NaN" : fmt::format("{:.6g}", number);
}

} // namespace reticle::window
