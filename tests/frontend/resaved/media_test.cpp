#include "base/image_file/image_file.h"
#include "base/saving/image_encoding.h"
#include "frontend/mesh/mesh.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string gltfWith(const std::string& uri, const std::string& more = "", int count = 3) {
    return fmt::format(R"({{"asset": {{"version": "2.0"}}, {}
        "meshes": [{{"primitives": [{{"attributes": {{"POSITION": 0}}, "material": 0}}]}}],
        "materials": [{{"pbrMetallicRoughness": {{"baseColorTexture": {{"index": 0}}}}}}],
        "textures": [{{"source": 0}}], "images": [{{"bufferView": 1}}],
        "accessors": [{{"bufferView": 0, "componentType": 5126, "type": "VEC3", "count": {}}}],
        "bufferViews": [{{"buffer": 0, "byteLength": 36}}, {{"buffer": 0, "byteLength": {}}}],
        "buffers": [{{"uri": "{}", "byteLength": 36}}]}})",
                       more, count, uri == "long.bin" ? 1000000 : 4, uri);
}

TEST(ResavedMesh, ObjFromWindowsFindsItsMaterials) {
    const Scratch scratch;
    scratch.write("art/my looks.mtl", "newmtl red\r\nKd 1 0 0\r\nmap_Kd ART\\Red.PNG\r\n");
    const std::string texture = scratch.write("art/red.png", "");
    const Mesh mesh = readMesh(scratch.write(
        "a.OBJ",
        "\ufeffmtllib Art\\My Looks.MTL\r\nv 0,5 0 0\r\nv 1 0 0\r\nv 1 1 0\r\nusemtl red\r\nf 1 2 3\r\n"));
    EXPECT_THAT(mesh.parts.at(0).vertices.at(0).position, ElementsAre(0.5, 0, 0));
    EXPECT_THAT(mesh.parts.at(0).baseColor, ElementsAre(1, 0, 0, 1));
    EXPECT_EQ(mesh.parts.at(0).texturePath, texture);
    EXPECT_THAT(failureOf([&] { readMesh(scratch.write("b.obj", "v 0 0 0\nf 1 1 1\nf 1 1 1 9\n")); }),
                HasSubstr("a vertex that is not there"));
}

TEST(ResavedMesh, GltfReadsOnlyFilesAndStaysWithinThem) {
    const Scratch scratch;
    const std::string data = scratch.write("my data/a.bin", std::string(36, '\0'));
    scratch.write("long.bin", std::string(36, '\0'));
    const auto refusal = [&](const std::string& text) {
        return failureOf([&] { readMesh(scratch.write("a.gltf", text)); });
    };
    EXPECT_THAT(readMesh(scratch.write("a.gltf", gltfWith("My%20Data\\\\A.BIN"))).files, ElementsAre(data));
    EXPECT_THAT(refusal(gltfWith("http://example.invalid/a.bin")), HasSubstr("File not found"));
    EXPECT_THAT(refusal(gltfWith("my data")), HasSubstr("which is not a file"));
    EXPECT_THAT(refusal(gltfWith("long.bin")), HasSubstr("an image reaches past the end"));
    EXPECT_THAT(refusal(gltfWith("long.bin", "", 1 << 30)), HasSubstr("a mesh may have 16777216 vertices"));
    EXPECT_THAT(refusal(gltfWith("long.bin", "\"extras\":" + std::string(100000, '['))),
                HasSubstr("nested 128 deep"));
}

TEST(ClaimedImageSize, IsHeldAgainstTheFile) {
    const auto refusal = [](const std::string& file) {
        return failureOf([&] { decodeImage(std::as_bytes(std::span(file)), "image"); });
    };
    std::string png = encodePng({1, 1, VK_FORMAT_R8G8B8A8_UNORM, Blob(Bytes(4))});
    png.replace(16, 8, "\0\0\x40\0\0\0\x40\0"s);
    EXPECT_THAT(refusal(png), HasSubstr("far too short"));

    std::string exr = encodeExr({1, 1, VK_FORMAT_R32G32B32A32_SFLOAT, Blob(Bytes(16))});
    exr.replace(exr.find("dataWindow") + 29, 8, "\0\x20\0\0\0\x20\0\0"s);
    EXPECT_THAT(refusal(exr), HasSubstr("far too short"));

    const std::string row = "#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 8\n\2\2\0\x08\x88\1\x88\2\x88\3"s;
    EXPECT_EQ(refusal(row + "\x88\x80"), "no failure");
    EXPECT_THAT(refusal(row), HasSubstr("cut short"));
}

} // namespace
} // namespace reticle
