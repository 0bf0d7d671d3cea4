// Triangle meshes from glTF and OBJ files, and a few built-in shapes. As in glTF, Y is up, a front face
// winds counter-clockwise, and texture coordinates count from the top left.
#pragma once

#include "base/blob.h"

#include <array>
#include <optional>
#include <string>

namespace reticle {

struct ModelVertex {
    std::array<float, 3> position{};
    std::array<float, 3> normal{};
    std::array<float, 2> uv{};
    std::array<float, 4> tangent{}; // The sign of the bitangent comes last.
    std::array<float, 4> color{1, 1, 1, 1};
};

// The triangles of one material.
struct MeshPart {
    std::string name;
    std::vector<ModelVertex> vertices;
    std::vector<uint32_t> indices;
    std::array<float, 4> baseColor{1, 1, 1, 1};
    std::string texturePath; // Of its base colour.
    Blob textureFile;        // The same, when the mesh's file holds it.
};

struct Mesh {
    std::vector<MeshPart> parts;
    std::vector<std::string> files; // Those that were read for it.
    std::vector<std::string> warnings;
};

// A .gltf, .glb or .obj file. Normals and tangents that it lacks are worked out.
Mesh readMesh(const std::string& path);

// Each fills the cube from -1 to 1 along its longest side. The plane faces +Y, and the quad +Z.
enum class BuiltInShape : uint8_t { Plane, Quad, Cube, Sphere, Cylinder, Torus };
Mesh meshOf(BuiltInShape shape);

} // namespace reticle
