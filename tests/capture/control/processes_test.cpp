#include "base/files.h"
#include "capture/client/layer_environment.h"
#include "capture/client/ready_programs.h"
#include "capture/layer/director.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <sys/wait.h>

#include <csignal>

namespace reticle {
namespace {

TEST(LayerEnvironment, KeepsTheUsersLayersAndIsTheSameTheSecondTime) {
    const Environment theirs{{"VK_INSTANCE_LAYERS", "VK_LAYER_theirs"},
                             {"VK_LAYER_PATH", "/theirs"},
                             {"VK_DRIVER_FILES", "/icd.json"}};
    const Environment ours = withCaptureLayer(theirs, "/ours");
    EXPECT_EQ(ours, (Environment{{"VK_INSTANCE_LAYERS", "VK_LAYER_RETICLE_capture:VK_LAYER_theirs"},
                                 {"VK_LAYER_PATH", "/ours:/theirs"},
                                 {"VK_DRIVER_FILES", "/icd.json"}}));
    EXPECT_EQ(withCaptureLayer(ours, "/ours"), ours);
}

TEST(LayerEnvironment, AddsNoDriverBesideAnInstalledOne) {
    const Scratch scratch;
    scratch.write("vulkan/icd.d/gpu.json", "{}");
    EXPECT_FALSE(
        withCaptureLayer({{"XDG_DATA_DIRS", scratch.folder()}}, "/ours").contains("VK_ADD_DRIVER_FILES"));
}

TEST(KilledWhileSaving, LeavesTheOldFileAndNoOther) {
    const Scratch scratch;
    const std::string path = scratch.write("a.rtrace", "old");
    const auto dieHalfWay = [](const AppendBytes& append) {
        append(Bytes(1 << 20));
        std::raise(SIGKILL);
    };
    EXPECT_EXIT(writeFileInParts(path, dieHalfWay), testing::KilledBySignal(SIGKILL), "");
    EXPECT_EQ(readFile(path).size(), 3);
    EXPECT_EQ(std::distance(std::filesystem::directory_iterator(scratch.folder()), {}), 1);
}

// In a process of its own, since the layer's threads never end.
[[noreturn]] void forkAndCountReadyPrograms(const std::string& runtime) {
    ::setenv("XDG_RUNTIME_DIR", runtime.c_str(), 1);
    layer::director::windowCreated({});
    const auto answering = [] {
        return std::ranges::count_if(findReadyPrograms(std::chrono::minutes(1)),
                                     [](const ReadyProgram& program) { return program.status.has_value(); });
    };
    int status = 0;
    if (const pid_t child = ::fork(); child == 0) {
        layer::director::windowCreated({});
        ::_exit(static_cast<int>(answering()));
    } else {
        ::waitpid(child, &status, 0);
    }
    ::_exit(10 * WEXITSTATUS(status) + static_cast<int>(answering()));
}

TEST(ForkedProgram, IsReadyBesideItsParentWhichOutlivesIt) {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    GTEST_SKIP() << "A sanitizer's allocator may be locked in the child of a program with threads";
#endif
    const Scratch scratch;
    EXPECT_EXIT(forkAndCountReadyPrograms(scratch.folder()), testing::ExitedWithCode(21), "");
}

} // namespace
} // namespace reticle
