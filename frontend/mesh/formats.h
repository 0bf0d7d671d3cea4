// The readers of each mesh format. They leave the normals and tangents that a file lacks at zero.
#pragma once

#include "frontend/mesh/mesh.h"

#include <glm/glm.hpp>

namespace reticle::mesh {

constexpr size_t mostVertices = size_t{1} << 24;
constexpr size_t mostTriangles = size_t{1} << 25;
constexpr size_t mostParts = 65536;

// Of all its parts together. Fails with "too-large".
void checkMeshSize(const std::string& path, uint64_t vertices, uint64_t triangles, uint64_t parts);
// The file that a mesh names. Fails with "cannot-open" for a folder, a pipe or a device.
std::string fileBeside(const std::string& path, std::string_view written);

Mesh readGltf(const std::string& path);
Mesh readObj(const std::string& path);

void fillInNormalsAndTangents(MeshPart& part);

template <size_t N>
glm::vec<N, float> toVector(const std::array<float, N>& values) {
    glm::vec<N, float> vector;
    for (size_t i = 0; i < N; ++i)
        vector[i] = values[i];
    return vector;
}

inline std::array<float, 3> toArray(const glm::vec3& vector) {
    return {vector.x, vector.y, vector.z};
}

inline glm::vec3 unitOrZero(const glm::vec3& vector) {
    return glm::dot(vector, vector) > 0 ? glm::normalize(vector) : vector;
}

} // namespace reticle::mesh
