// The readers of each mesh format. They leave the normals and tangents that a file lacks at zero.
#pragma once

#include "frontend/mesh/mesh.h"

#include <glm/glm.hpp>

namespace reticle::mesh {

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
