// The files that feed a shader: numbers, textures and meshes. The first byte chooses the form.
#include "base/files.h"
#include "base/saving/number_grid.h"
#include "frontend/data/buffer_file.h"
#include "frontend/inputs/texture.h"
#include "frontend/mesh/mesh.h"
#include "tests/fuzz/harness/target.h"
#include "tests/fuzz/harness/workplace.h"

namespace reticle::fuzz {
namespace {

using namespace std::string_literals;

enum class DataForm : uint8_t { Csv, Numpy, Ktx, Obj, Materials, Gltf, Glb, Count };
constexpr auto dataFormCount = static_cast<uint8_t>(DataForm::Count);

constexpr std::string_view objWithMaterials =
    "mtllib looks.mtl\nv 0 0 0\nv 1 0 0 1 0 0\nv 1 1 0\nv 0 1 0\nv -1 .5 0\nvt 0 1\nvn 0 0 1\nusemtl red\n"
    "f 1/1/1 2/1/1 3/1/1 4/1/1\ns 1\nf -1 -2 -3 -4 -5\n";
constexpr std::string_view objMaterials = "newmtl red\nKd 1 0 0\nd 0.5\nmap_Kd -s 1 1 1 art\\red.png\n";

std::string wordsAsText(std::initializer_list<uint32_t> words) {
    return {reinterpret_cast<const char*>(words.begin()), words.size() * 4};
}

std::string gltfScene(const std::string& buffer) {
    std::string json = R"({"asset":{"version":"2.0"},"scene":0,"scenes":[{"nodes":[0]}],
"nodes":[{"children":[1],"scale":[-1,1,1],"rotation":[0,0,0,1]},{"mesh":0,"translation":[1,2,3]}],
"meshes":[{"primitives":[{"attributes":{"POSITION":0,"COLOR_0":2},"indices":1,"material":0,"mode":6}]}],
"materials":[{"pbrMetallicRoughness":{"baseColorTexture":{"index":0}}}],
"textures":[{"source":0}],"images":[{"bufferView":1}],
"accessors":[{"bufferView":0,"componentType":5126,"type":"VEC3","count":3},
{"bufferView":1,"componentType":5121,"type":"SCALAR","count":3},
{"componentType":5120,"normalized":true,"type":"VEC4","count":3,"sparse":{"count":1,
"indices":{"bufferView":1,"componentType":5121},"values":{"bufferView":0,"byteOffset":4}}}],
"bufferViews":[{"buffer":0,"byteLength":36,"byteStride":12},{"buffer":0,"byteOffset":36,"byteLength":4}],
"buffers":[{"byteLength":40)" +
                       buffer + "}]}";
    json.resize((json.size() + 3) / 4 * 4, ' ');
    return json;
}

const std::string gltfBuffer = wordsAsText({0, 0, 0, 0x3f800000, 0, 0, 0, 0x3f800000, 0, 0x020100});

// The lengths in a .glb file's header follow its JSON, so that a change to that gets past them.
std::string glbAround(std::string_view json) {
    const auto length = static_cast<uint32_t>(json.size());
    return "glTF" + wordsAsText({2, 68 + length, length}) + "JSON" + std::string(json) + wordsAsText({40}) +
           "BIN\0"s + gltfBuffer;
}

void readKtx(Input input, uint8_t variant) {
    const Bytes signature = bytesOf("\xabKTX ");
    Bytes file = signature;
    file.insert(file.end(), input.begin(), input.end());
    constexpr VkFormat formats[] = {VK_FORMAT_UNDEFINED, VK_FORMAT_R32G32B32A32_UINT, VK_FORMAT_D32_SFLOAT};
    const std::string path = saveInWorkplace("texture.ktx", file);
    loadTexture({&path, 1}, {.view = static_cast<VkImageViewType>((variant + 1) % 7),
                             .format = formats[variant / 7 % 3],
                             .srgb = true});
}

void readData(Input input) {
    if (input.empty())
        return;
    const auto first = static_cast<uint8_t>(input.front());
    const uint8_t variant = first / dataFormCount;
    const Input file = input.subspan(1);
    using enum Scalar::Kind;
    const std::optional<Scalar> types[] = {std::nullopt,        Scalar{Signed, 4}, Scalar{Unsigned, 1},
                                           Scalar{Unsigned, 8}, Scalar{Float, 2},  Scalar{Float, 8}};
    static const std::string buffer = saveInWorkplace("a.bin", bytesOf(gltfBuffer));
    switch (const auto form = static_cast<DataForm>(first % dataFormCount)) {
    case DataForm::Csv:
    case DataForm::Numpy:
        readBufferFile(saveInWorkplace(form == DataForm::Csv ? "numbers.csv" : "numbers.npy", file),
                       types[variant % std::size(types)]);
        break;
    case DataForm::Ktx: readKtx(file, variant); break;
    case DataForm::Obj:
    case DataForm::Materials:
        saveInWorkplace("looks.mtl", form == DataForm::Obj ? std::as_bytes(std::span(objMaterials)) : file);
        readMesh(saveInWorkplace("a.obj",
                                 form == DataForm::Obj ? file : std::as_bytes(std::span(objWithMaterials))));
        break;
    case DataForm::Gltf: readMesh(saveInWorkplace("a.gltf", file)); break;
    default: readMesh(saveInWorkplace("a.glb", bytesOf(glbAround(textOf(file)))));
    }
}

std::vector<Bytes> dataSeeds() {
    const auto seed = [](DataForm form, std::string_view file) {
        return bytesOf(static_cast<char>(form) + std::string(file));
    };
    const std::string ktx1 = "11\xbb\r\n\x1a\n" + wordsAsText({0x04030201});
    const std::string ktx2 = "20\xbb\r\n\x1a\n";
    return {
        seed(DataForm::Csv, "x,y\n1,2.5\n-3,4e2\n"),
        seed(DataForm::Csv, "sep=;\nTitle\n\n;\"a\";name\n0;1.234,5;b\n1;\u22122;c\nTotal;3\n"),
        seed(DataForm::Csv, "value\n1,5\n2\n"),
        seed(DataForm::Numpy, encodeNpy({NumberGrid::Type::Float, {2, 1}, {0x3f800000, 0x7f800000}})),
        seed(DataForm::Ktx, ktx1 + wordsAsText({0x1401, 1, 0x1907, 0x8051, 0x1907, 2, 2, 0, 0, 1, 0, 0, 16}) +
                                "abcdef..ghijkl.."),
        seed(DataForm::Ktx,
             ktx1 + wordsAsText({0, 1, 0, 0x8e8c, 0x1908, 4, 4, 0, 0, 1, 1, 0, 16}) + "0123456789abcdef"),
        seed(DataForm::Ktx, ktx2 + wordsAsText({VK_FORMAT_R8G8B8A8_SRGB, 1, 1, 1, 0, 0, 1, 1, 2}) +
                                std::string(32, 0) + wordsAsText({104, 0, 13, 0, 4, 0}) +
                                "\x28\xb5\x2f\xfd\x20\x04\x21\0\0wxyz"s),
        seed(DataForm::Obj, objWithMaterials),
        seed(DataForm::Materials, objMaterials),
        seed(DataForm::Gltf, gltfScene(R"(,"uri":"a.bin")")),
        seed(DataForm::Gltf, glbAround(gltfScene(""))),
        seed(DataForm::Glb, gltfScene(""))};
}

const Registration data({
    .name = "data",
    .run = readData,
    .seeds = dataSeeds,
    .words = {",",
              ";",
              "\t",
              "\r\n",
              "\"",
              "1e39",
              "nan",
              "1,234",
              "#N/A",
              "\u00a0",
              "\uff11",
              "-1",
              "4294967295",
              "99999999999",
              "True",
              ">i8",
              "f 1 2 3 4 5\n",
              "\"matrix\":[",
              "\"extras\":{",
              "\"uri\":\"data:application/octet-stream;base64,AAAA\","},
});

} // namespace
} // namespace reticle::fuzz
