#include "tests/replay/gpu/gpu_scene.h"

namespace reticle::gpu_test {
namespace {

constexpr uint32_t highAddressWord = 0x7A00;

// Its addresses are made up, so that no device has them. The shader finds the first one at binding 0.
struct Addressing : Scene {
    template <class T>
    ResourceId at(uint32_t lowWord, const std::vector<T>& values) {
        const ResourceId id = buffer(values);
        frame.resources[id.index].deviceAddress = uint64_t{highAddressWord} << 32 | lowWord;
        return id;
    }

    void run(uint32_t lowWord, const std::string& members, const std::string& statements,
             uint32_t groups = 1) {
        const PipelineId pipeline = compute(R"(#extension GL_EXT_buffer_reference : require
            layout(buffer_reference) buffer Node;
            layout(buffer_reference, buffer_reference_align = 8) buffer Node { )" +
                                            members + R"( };
            layout(binding = 0) buffer Root { Node root; };
            void main() { )" + statements + " }");
        add(Dispatch{pipeline, {{storage(0, buffer<uint32_t>({lowWord, highAddressWord}))}}, {groups, 1, 1}});
    }
};

TEST(GpuAddresses, FollowsAListThroughManyBuffersAndStoresTheFramesOwnAddresses) {
    Addressing scene;
    std::vector<ResourceId> nodes;
    for (uint32_t i = 0; i < 11; ++i)
        nodes.push_back(scene.at<uint32_t>(0x9000 - 16 * i, {0x9000 - 16 * (i + 1), highAddressWord, i, 0}));
    scene.run(0x9000, "Node next; uint value; uint sum;", R"(
        Node node = root;
        for (int i = 0; i < 10; ++i) { node.next.sum = node.sum + node.next.value; node = node.next; }
        node.next = root;)");
    EXPECT_THAT(scene.result<uint32_t>(nodes.back()), ElementsAre(0x9000, highAddressWord, 10, 55));
    EXPECT_THAT(scene.result<uint32_t>(nodes[3]), ElementsAre(0x8FC0, highAddressWord, 3, 6));
}

TEST(GpuAddresses, KeepsAMatrixsLayoutInTheMiddleOfABuffer) {
    Addressing scene;
    const ResourceId data = scene.at<float>(0x1000, {9, 9, 1, 2, 3, 4, 0, 0});
    scene.run(0x1008, "layout(row_major) mat2 matrix; vec2 column;", "root.column = root.matrix[1];");
    EXPECT_THAT(scene.result<float>(data), ElementsAre(9, 9, 1, 2, 3, 4, 2, 4));
}

TEST(GpuAddresses, AnAtomicArrivesAndAStrayStoreHarmsNothing) {
    Addressing scene;
    const ResourceId data = scene.at<uint32_t>(0x1000, {1, 2});
    scene.run(0x1000, "uint words[];", "atomicAdd(root.words[1], 10u); root.words[100000000] = 7;", 4);
    EXPECT_THAT(scene.result<uint32_t>(data), ElementsAre(1, 42));
}

// As naga makes it, with one type for the arrays in a buffer and in shared memory.
TEST(GpuModules, TakesAStrideWhereItMeansNothing) {
    Scene scene;
    const ResourceId data = scene.buffer<uint32_t>({5});
    const PipelineId pipeline = scene.compute(R"(
        layout(binding = 0) buffer Data { uint data; };
        shared uint copies[3];
        void main() { copies[2] = data; barrier(); data = copies[2] + 1; })");
    Blob& spirv = scene.frame.shaders.back().spirv;
    std::vector<uint32_t> words(spirv.as<uint32_t>().begin(), spirv.as<uint32_t>().end());
    constexpr uint32_t typeArray = 4 << 16 | 28;
    constexpr uint32_t decorate = 4 << 16 | 71;
    constexpr uint32_t arrayStride = 6;
    const auto find = [&](uint32_t opening) {
        auto word = words.begin() + 5;
        while (*word != opening)
            word += *word >> 16;
        return word;
    };
    words.insert(find(decorate), {decorate, find(typeArray)[1], arrayStride, 4});
    spirv = Blob::copyOf(words);
    scene.add(Dispatch{pipeline, {{storage(0, data)}}});
    Progress progress;
    const ReplayResult result = validatingGpu().run(scene.frame, {.wanted = {data}}, progress);
    EXPECT_THAT(result.contents.at(data).as<uint32_t>(), ElementsAre(6));
}

} // namespace
} // namespace reticle::gpu_test
