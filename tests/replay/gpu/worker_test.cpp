#include "tests/replay/gpu/gpu_scene.h"

#include <sys/prctl.h>
#include <sys/wait.h>
#include <unistd.h>

#include <csignal>
#include <future>
#include <thread>

namespace reticle::gpu_test {
namespace {

using namespace std::chrono_literals;

struct Filling : Scene {
    Filling() { add(FillBuffer{{data}, 7}); }
    ResourceId data = buffer<uint32_t>({0, 0});
};

// Lavapipe may cut each invocation's loops short, so this takes many invocations to last for hours.
Scene endlessScene() {
    Scene scene;
    const PipelineId pipeline = scene.compute(R"(
        layout(binding = 0) buffer Data { uint count; uint never; };
        void main() { while (never == 0) atomicAdd(count, 1); })");
    scene.add(Dispatch{pipeline, {{storage(0, scene.buffer<uint32_t>({0, 0}))}}, {60000, 60000, 1}});
    return scene;
}

// A real GPU would be hung for the whole desktop.
const GpuOptions onLavapipe{.device = "lavapipe"};

bool isAlive(int process) {
    return ::kill(process, 0) == 0;
}

TEST(GpuWorker, IsReplacedWhenItWasKilledOrStopped) {
    GpuReplay gpu({});
    const Filling scene;
    for (const int signal : {SIGKILL, SIGSTOP}) {
        EXPECT_THAT(scene.result<uint32_t>(scene.data, {}, gpu), Each(7));
        const int first = gpu.workerId();
        ASSERT_GT(first, 0);
        ::kill(first, signal);
        Progress progress;
        EXPECT_THAT(gpu.run(scene.frame, {}, progress).notices,
                    testing::ElementsAre(HasSubstr("was killed or stopped, so a new one ran the frame")));
        EXPECT_THAT(scene.result<uint32_t>(scene.data, {}, gpu), Each(7));
        EXPECT_FALSE(isAlive(first));
    }
}

TEST(GpuWorker, OutlivesCtrlCAndTheThreadThatStartedIt) {
    GpuReplay gpu({});
    std::thread([&] { gpu.device(); }).join();
    const int first = gpu.workerId();
    ASSERT_GT(first, 0);
    ::kill(first, SIGINT);
    const Filling scene;
    EXPECT_THAT(scene.result<uint32_t>(scene.data, {}, gpu), Each(7));
    EXPECT_EQ(gpu.workerId(), first);
}

TEST(GpuWorker, EndsInMidFrameWhenItsParentIsKilled) {
    const Scene endless = endlessScene();
    std::array<int, 2> pipe{};
    ASSERT_EQ(::pipe(pipe.data()), 0);
    // The orphan then becomes our child, whose end we can wait for.
    ::prctl(PR_SET_CHILD_SUBREAPER, 1);
    const pid_t parent = ::fork();
    if (parent == 0) {
        GpuReplay gpu(onLavapipe);
        failureOf([&] { gpu.device(); });
        const int worker = gpu.workerId();
        if (::write(pipe[1], &worker, sizeof(worker)) > 0)
            endless.failure(gpu);
        ::_exit(0);
    }
    ASSERT_GT(parent, 0);
    ::close(pipe[1]);
    int worker = 0;
    EXPECT_EQ(::read(pipe[0], &worker, sizeof(worker)), sizeof(worker));
    ::close(pipe[0]);
    std::this_thread::sleep_for(200ms);
    ::kill(parent, SIGKILL);
    ::waitpid(parent, nullptr, 0);
    ASSERT_GT(worker, 0);
    EXPECT_EQ(::waitpid(worker, nullptr, 0), worker);
    ::prctl(PR_SET_CHILD_SUBREAPER, 0);
}

TEST(GpuWorker, IsKilledWhenAFrameTakesTooLong) {
    GpuReplay gpu({.device = onLavapipe.device, .timeout = 300ms});
    gpu.device();
    const int first = gpu.workerId();
    EXPECT_EQ(endlessScene().failure(gpu), "gpu-timeout: the GPU did not finish the frame within 0.3 s");
    EXPECT_FALSE(isAlive(first));
}

TEST(GpuWorker, IsKilledWhenAnEndlessFrameIsCancelled) {
    GpuReplay gpu(onLavapipe);
    gpu.device();
    const Scene endless = endlessScene();
    Progress progress;
    auto outcome = std::async(std::launch::async,
                              [&] { return failureOf([&] { gpu.run(endless.frame, {}, progress); }); });
    std::this_thread::sleep_for(100ms);
    progress.cancel();
    EXPECT_THAT(outcome.get(), StartsWith("cancelled"));
    const Filling scene;
    EXPECT_THAT(scene.result<uint32_t>(scene.data, {}, gpu), Each(7));
}

TEST(GpuWorker, ReportsACrash) {
    GpuReplay gpu(onLavapipe);
    gpu.device();
    const int worker = gpu.workerId();
    ASSERT_GT(worker, 0);
    Scene endless = endlessScene();
    // The blob is loaded once the worker has been found alive, just before the frame is sent.
    endless.frame.resources[0].contents = Blob(8, [worker] {
        ::kill(worker, SIGABRT);
        return Bytes(8);
    });
    EXPECT_THAT(endless.failure(gpu), StartsWith("gpu-lost: the GPU worker was ended by signal 6"));
}

TEST(GpuWorker, LoadsOnlyTheBlobsThatTheCommandsUse) {
    Filling scene;
    bool isLoaded = false;
    const Blob lazy(4, [&] {
        isLoaded = true;
        return Bytes(4);
    });
    scene.add(FillBuffer{{scene.frame.add(Resource{.size = 4, .contents = lazy})}});
    EXPECT_THAT(scene.result<uint32_t>(scene.data, {.commandCount = 1}), Each(7));
    EXPECT_FALSE(isLoaded);
}

TEST(GpuDeviceChoice, ListsTheDevicesWhenNoneHasTheName) {
    GpuReplay gpu({.device = "abacus"});
    const std::string failure = failureOf([&] { gpu.device(); });
    EXPECT_THAT(failure, StartsWith("no-such-device: no device has 'abacus' in its name"));
    EXPECT_THAT(failure, HasSubstr("lavapipe"));
}

TEST(GpuDeviceChoice, KeepsToTheDriversThatTheUserNames) {
    const char* before = std::getenv("VK_DRIVER_FILES");
    const std::optional<std::string> kept =
        before != nullptr ? std::optional<std::string>(before) : std::nullopt;
    ::setenv("VK_DRIVER_FILES", "/nonexistent.json", 1);
    EXPECT_THAT(failureOf([] { GpuReplay({}).device(); }), StartsWith("no-gpu"));
    kept ? ::setenv("VK_DRIVER_FILES", kept->c_str(), 1) : ::unsetenv("VK_DRIVER_FILES");
}

} // namespace
} // namespace reticle::gpu_test
