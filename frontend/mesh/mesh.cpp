#include "frontend/mesh/mesh.h"

#include "base/file_size.h"
#include "base/files.h"
#include "base/written_path.h"
#include "frontend/mesh/formats.h"

namespace reticle {
namespace mesh {
namespace {

// Summed over the triangles at a vertex, so that larger ones count for more.
struct SurfaceAxes {
    glm::vec3 normal{0};
    glm::vec3 alongU{0};
    glm::vec3 alongV{0};
};

std::vector<SurfaceAxes> surfaceAxes(const MeshPart& part) {
    std::vector<SurfaceAxes> axes(part.vertices.size());
    for (size_t first = 0; first + 2 < part.indices.size(); first += 3) {
        const std::span corners = std::span(part.indices).subspan(first, 3);
        const auto edge = [&](auto member, size_t to) {
            return toVector(part.vertices[corners[to]].*member) - toVector(part.vertices[corners[0]].*member);
        };
        const glm::vec3 one = edge(&ModelVertex::position, 1);
        const glm::vec3 other = edge(&ModelVertex::position, 2);
        const glm::vec2 oneUv = edge(&ModelVertex::uv, 1);
        const glm::vec2 otherUv = edge(&ModelVertex::uv, 2);
        const float winding = glm::sign(oneUv.x * otherUv.y - otherUv.x * oneUv.y);
        for (const uint32_t corner : corners) {
            axes[corner].normal += glm::cross(one, other);
            axes[corner].alongU += (one * otherUv.y - other * oneUv.y) * winding;
            axes[corner].alongV += (other * oneUv.x - one * otherUv.x) * winding;
        }
    }
    return axes;
}

} // namespace

void checkMeshSize(const std::string& path, uint64_t vertices, uint64_t triangles, uint64_t parts) {
    if (vertices > mostVertices || triangles > mostTriangles || parts > mostParts)
        failAt("too-large", path, 0,
               fmt::format("a mesh may have {} vertices, {} triangles and {} parts", mostVertices,
                           mostTriangles, mostParts));
}

std::string fileBeside(const std::string& path, std::string_view written) {
    std::string found = findWrittenPath(std::filesystem::path(path).parent_path(), written);
    std::error_code missing;
    if (std::filesystem::exists(found, missing) && !std::filesystem::is_regular_file(found, missing))
        failAt("cannot-open", path, 0, fmt::format("it names {}, which is not a file", found));
    return found;
}

void fillInNormalsAndTangents(MeshPart& part) {
    const std::vector<SurfaceAxes> axes = surfaceAxes(part);
    for (size_t index = 0; index < axes.size(); ++index) {
        ModelVertex& vertex = part.vertices[index];
        if (vertex.normal == std::array<float, 3>{})
            vertex.normal = toArray(unitOrZero(axes[index].normal));
        if (vertex.tangent != std::array<float, 4>{})
            continue;
        const glm::vec3 normal = toVector(vertex.normal);
        glm::vec3 tangent = unitOrZero(axes[index].alongU - normal * glm::dot(normal, axes[index].alongU));
        if (tangent == glm::vec3(0))
            tangent = unitOrZero(
                glm::cross(std::abs(normal.y) < 0.9F ? glm::vec3(0, 1, 0) : glm::vec3(1, 0, 0), normal));
        // The bitangent points up the picture, where V falls.
        const float sign = glm::dot(glm::cross(normal, tangent), axes[index].alongV) > 0 ? -1 : 1;
        vertex.tangent = {tangent.x, tangent.y, tangent.z, sign};
    }
}

} // namespace mesh

Mesh readMesh(const std::string& path) {
    const std::string extension = extensionOf(path);
    if (extension != ".obj" && extension != ".gltf" && extension != ".glb")
        failAt("unsupported", path, 0, "a mesh must be a .gltf, .glb or .obj file");
    checkFileSize(path, 1024, "a mesh");
    Mesh result = extension == ".obj" ? mesh::readObj(path) : mesh::readGltf(path);
    std::erase_if(result.parts, [](const MeshPart& part) { return part.indices.empty(); });
    if (result.parts.empty())
        failAt("bad-input", path, 0, "the mesh has no triangles");
    for (MeshPart& part : result.parts)
        mesh::fillInNormalsAndTangents(part);
    return result;
}

} // namespace reticle
