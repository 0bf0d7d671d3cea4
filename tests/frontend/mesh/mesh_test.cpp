#include "frontend/mesh/mesh.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

#include <numbers>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;
using testing::ThrowsMessage;

// By the divergence theorem. It is negative if the faces wind the wrong way.
double volumeOf(const MeshPart& part) {
    double volume = 0;
    for (size_t first = 0; first < part.indices.size(); first += 3) {
        const auto at = [&](size_t corner, size_t axis) {
            return part.vertices[part.indices[first + corner]].position[axis % 3];
        };
        for (size_t axis = 0; axis < 3; ++axis)
            volume +=
                at(0, axis) * (at(1, axis + 1) * at(2, axis + 2) - at(1, axis + 2) * at(2, axis + 1)) / 6;
    }
    return volume;
}

TEST(Shapes, EncloseTheirVolumeAndFaceOutwards) {
    using std::numbers::pi;
    EXPECT_NEAR(volumeOf(meshOf(BuiltInShape::Cube).parts.at(0)), 8, 1e-5);
    EXPECT_NEAR(volumeOf(meshOf(BuiltInShape::Sphere).parts.at(0)), 4 * pi / 3, 0.04);
    EXPECT_NEAR(volumeOf(meshOf(BuiltInShape::Cylinder).parts.at(0)), 2 * pi, 0.03);
    EXPECT_NEAR(volumeOf(meshOf(BuiltInShape::Torus).parts.at(0)), 2 * pi * pi * 0.7 * 0.3 * 0.3, 0.02);
    const ModelVertex corner = meshOf(BuiltInShape::Plane).parts.at(0).vertices.at(0);
    EXPECT_THAT(corner.position, ElementsAre(-1, 0, -1));
    EXPECT_THAT(corner.normal, ElementsAre(0, 1, 0));
    EXPECT_THAT(corner.tangent, ElementsAre(1, 0, 0, 1));
}

TEST(Obj, QuadsAreSplitAndMissingNormalsAreWorkedOut) {
    const Scratch scratch;
    scratch.write("a.mtl", "newmtl red\nKd 1 0 0\nmap_Kd red.png\n");
    const Mesh mesh = readMesh(scratch.write(
        "a.obj",
        "mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 1 1 0\nv 0 1 0\nvt 0 0.25\nusemtl red\nf 1/1 2/1 3/1 4/1\n"));
    ASSERT_EQ(mesh.parts.size(), 1);
    const MeshPart& part = mesh.parts[0];
    EXPECT_EQ(part.indices.size(), 6);
    EXPECT_THAT(part.vertices[0].normal, ElementsAre(0, 0, 1));
    EXPECT_THAT(part.vertices[0].uv, ElementsAre(0, 0.75));
    EXPECT_THAT(part.baseColor, ElementsAre(1, 0, 0, 1));
    EXPECT_EQ(part.texturePath, scratch.path("red.png"));
}

TEST(Obj, BrokenFilesAreRefused) {
    const Scratch scratch;
    EXPECT_THAT([&] { readMesh(scratch.write("a.obj", "v 0 0 0\nf 1 2 3\n")); },
                ThrowsMessage<Error>(HasSubstr("is not there")));
    EXPECT_THAT([&] { readMesh(scratch.write("a.obj", "")); },
                ThrowsMessage<Error>(HasSubstr("no triangles")));
}

// One triangle, in a node that is scaled within a node that is moved.
Mesh gltfTriangle(int count, const std::string& children) {
    const Scratch scratch;
    const std::array<float, 9> corners{0, 0, 0, 1, 0, 0, 0, 1, 0};
    writeFile(scratch.path("a.bin"), std::as_bytes(std::span(corners)));
    return readMesh(scratch.write("a.gltf", R"({"asset": {"version": "2.0"}, "scenes": [{"nodes": [0]}],
        "nodes": [{"translation": [10, 0, 0], "children": )" +
                                                children +
                                                R"(}, {"name": "leaf", "mesh": 0, "scale": [2, 2, 2]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0}}]}],
        "accessors": [{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": )" +
                                                std::to_string(count) + R"(}],
        "bufferViews": [{"buffer": 0, "byteLength": 36}], "buffers": [{"uri": "a.bin", "byteLength": 36}]})"));
}

TEST(Gltf, NodesPlaceTheirMeshes) {
    const MeshPart part = gltfTriangle(3, "[1]").parts.at(0);
    EXPECT_EQ(part.name, "leaf");
    EXPECT_THAT(part.indices, ElementsAre(0, 1, 2));
    EXPECT_THAT(part.vertices[1].position, ElementsAre(12, 0, 0));
    EXPECT_THAT(part.vertices[1].normal, ElementsAre(0, 0, 1));
}

TEST(Gltf, BadRangesAndCyclesAreRefused) {
    EXPECT_THAT([] { gltfTriangle(4, "[1]"); }, ThrowsMessage<Error>(HasSubstr("past the end")));
    EXPECT_THAT([] { gltfTriangle(3, "[0]"); }, ThrowsMessage<Error>(HasSubstr("its own ancestor")));
    EXPECT_THAT([] { gltfTriangle(3, "[7]"); }, ThrowsMessage<Error>(HasSubstr("there is no node 7")));
}

} // namespace
} // namespace reticle
