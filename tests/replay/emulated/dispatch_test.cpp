#include "tests/replay/emulated/scene.h"

#include <thread>

namespace reticle::emulated_tests {
namespace {

ResourceId bindWords(Scene& scene, size_t count) {
    const ResourceId buffer = scene.addBuffer(Blob(Bytes(4 * count)));
    scene.bind(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {.buffer = {buffer}});
    return buffer;
}

const std::string wordsBlock = "layout(binding = 0) buffer Words { uint words[]; };";

TEST(EmulatedDispatch, EveryThreadOfPackedWorkgroupsRunsOnceWithItsOwnIds) {
    Scene scene;
    const ResourceId buffer = bindWords(scene, 15 * 6 * 2);
    const ResourceId counts = scene.addBuffer(Blob::copyOf(std::array{0, 5, 3, 2}));
    scene.dispatch(wordsBlock + R"(
        layout(local_size_x = 3, local_size_y = 2) in;
        void main() {
            uvec3 id = gl_GlobalInvocationID;
            words[(id.z * 6 + id.y) * 15 + id.x] += gl_LocalInvocationIndex + 10 * gl_WorkGroupID.x +
                100 * gl_WorkGroupID.y + 1000 * gl_LocalInvocationID.y + 10000 * gl_NumWorkGroups.z;
        })",
                   {.indirect = {counts, 4}});
    const Blob words = scene.emulated(buffer);
    for (uint32_t index = 0; index < 180; ++index) {
        const uint32_t x = index % 15;
        const uint32_t y = index / 15 % 6;
        ASSERT_EQ(words.as<uint32_t>()[index],
                  y % 2 * 3 + x % 3 + 10 * (x / 3) + 100 * (y / 2) + 1000 * (y % 2) + 20000)
            << index;
    }
    EXPECT_THAT(
        std::vector(scene.frame[buffer].contents.bytes().begin(), scene.frame[buffer].contents.bytes().end()),
        testing::Each(std::byte{0}));
}

TEST(EmulatedDispatch, TheDeviceIsAskedForItsSubgroupSizeOnlyWhenItMatters) {
    int asked = 0;
    const EmulatorOptions options{.deviceSubgroupSize = [&] { return ++asked, 8U; }};
    Scene scene;
    const ResourceId buffer = bindWords(scene, 20);
    scene.dispatch(wordsBlock + "void main() { words[0] = 1; }", {});
    scene.emulated(buffer, options);
    EXPECT_EQ(asked, 0);

    scene.dispatch("#extension GL_KHR_shader_subgroup_arithmetic : require\n" + wordsBlock + R"(
        layout(local_size_x = 20) in;
        void main() { words[gl_LocalInvocationIndex] = gl_NumSubgroups * 100 + gl_SubgroupID * 10 + subgroupAdd(1); })",
                   {});
    const Blob words = scene.emulated(buffer, options);
    EXPECT_EQ(words.as<uint32_t>()[9], 318U);
    EXPECT_EQ(words.as<uint32_t>()[19], 324U);
    EXPECT_EQ(asked, 1);
}

TEST(EmulatedDispatch, ALaunchedThreadRunsWithItsWorkgroup) {
    Scene scene;
    bindWords(scene, 1);
    const size_t command = scene.dispatch(wordsBlock + R"(
        layout(local_size_x = 10, local_size_y = 10) in;
        void main() { atomicAdd(words[0], gl_GlobalInvocationID.x); })",
                                          {.groups = {3, 2, 1}});
    Progress progress;
    EmulatedReplay emulator({});
    const Launch launch = emulator.launch(scene.finished(), command, {}, ThreadPick{{23, 18, 0}}, progress);
    EXPECT_EQ(launch.picked, 83U);
    EXPECT_THAT(launch.members.at(99), testing::ElementsAre(29, 19, 0));
    launch.group->run(defaultMaxSteps, progress);
    EXPECT_EQ(*reinterpret_cast<uint32_t*>(launch.bindings->descriptors.at(0).buffer.data()), 2450U);

    EXPECT_THAT(
        [&] {
            emulator.launch(scene.finished(), command, {}, ThreadPick{{30, 0, 0}}, progress);
        },
        testing::ThrowsMessage<Error>(testing::HasSubstr("0,0,0 to 29,19,0")));
}

// Only one workgroup writes, so that the emulator's threads do not race on the shader's behalf.
const std::string waitForWord = wordsBlock + R"(void main() {
    for (uint i = 0; i != words[0]; i += 2) if (gl_WorkGroupID == uvec3(0)) words[1] = i;
})";

TEST(EmulatedDispatch, TheFirstEndlessThreadEndsTheRunAndSoDoesCancelling) {
    Scene scene;
    const ResourceId buffer = bindWords(scene, 2);
    scene.add(FillBuffer{{buffer}, 1});
    scene.dispatch(waitForWord, {.groups = {60000, 60000, 1}});
    EXPECT_EQ(errorCodeOf([&] { scene.emulated(buffer, {.maxSteps = 1000}); }), "step-limit");

    Progress progress;
    const std::jthread canceller([&] {
        while (progress.fraction() < 0)
            std::this_thread::yield();
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
        progress.cancel();
    });
    EXPECT_EQ(errorCodeOf([&] { EmulatedReplay({.maxSteps = UINT64_MAX}).run(scene.frame, {}, progress); }),
              "cancelled");
}

TEST(EmulatedProbe, SeesHostWritesButSkipsWhatOtherCommandsFeed) {
    const auto probeAfter = [](const std::function<Action(ResourceId)>& write) {
        Scene scene;
        scene.add(write(bindWords(scene, 2)));
        scene.dispatch(waitForWord, {});
        Progress progress;
        return EmulatedReplay({.maxSteps = 10000}).probeLoops(scene.frame, progress);
    };
    const auto hostWrite = [](uint32_t word) {
        return [word](ResourceId buffer) { return WriteBuffer{buffer, 0, Blob::copyOf(std::array{word})}; };
    };
    EXPECT_THAT(probeAfter(hostWrite(200)), testing::AllOf(testing::Ge(100U), testing::Le(101U)));
    EXPECT_EQ(errorCodeOf([&] { probeAfter(hostWrite(1)); }), "step-limit");
    EXPECT_EQ(probeAfter([](ResourceId buffer) { return FillBuffer{{buffer}, 1}; }), 0U);
}

TEST(EmulatedProbe, FindsALoopThatIsEndlessInOnePartOfThePicture) {
    Scene scene(256);
    scene.draw(scene.everywhere(),
               "void main() { while (gl_FragCoord.x > 200 && gl_FragCoord.y < 50) result += 1; }");
    Progress progress;
    EXPECT_EQ(errorCodeOf([&] { EmulatedReplay({.maxSteps = 1000}).probeLoops(scene.finished(), progress); }),
              "step-limit");
}

} // namespace
} // namespace reticle::emulated_tests
