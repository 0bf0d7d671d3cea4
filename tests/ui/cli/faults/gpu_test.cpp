#include "tests/ui/cli/faults/faulty_machine.h"

namespace reticle {
namespace {

using GpuFaults = FaultyMachine;

// A layer under the worker, which loses the device while the file `lost` is there.
std::string withLosableDevice() {
    return "export VK_LAYER_PATH='" + programFolder() +
           "/tests/capture/layer/stand_in' VK_INSTANCE_LAYERS=VK_LAYER_RETICLE_stand_in "
           "STAND_IN_LOST_WHILE=$PWD/lost\n";
}

const std::string startSum =
    "id=$(reticle -t sum.comp --device lavapipe | tr -dc 0-9); trap 'reticle --terminate "
    "all >/dev/null' EXIT\nreticle -s $id --thread 2 -c next >/dev/null\n";

TEST_F(GpuFaults, ALostDeviceFailsOneCommandAndKeepsTheOldFileAndTheSession) {
    scratch.write("o.raw", "old");
    const std::string shown =
        transcriptOf(withLosableDevice() + startSum +
                     "touch lost; reticle -s $id -c 'render -o o.raw' --json; echo $?; cat o.raw; echo\n"
                     "rm lost; reticle -s $id -c 'render -o o.raw' -c 'print me'");
    EXPECT_THAT(shown, HasSubstr(R"("code": "gpu-lost")"));
    EXPECT_THAT(shown, HasSubstr("was lost while it ran the frame"));
    EXPECT_THAT(shown, HasSubstr("'--on emulator' runs it with no GPU\"}}\n1\nold\nSaved o.raw"));
    EXPECT_THAT(shown, testing::EndsWith("me = 2\n"));
}

TEST_F(GpuFaults, AWorkerThatIsKilledBetweenCommandsIsReplaced) {
    const std::string shown = transcriptOf(
        startSum + "reticle -s $id -c 'render -o a.raw'; kill -KILL $(childOf $id)\n"
                   "reticle -s $id -c 'render -o b.raw' -c 'print me' && cmp a.raw b.raw; echo $?");
    EXPECT_THAT(shown, HasSubstr("note: the GPU worker was killed or stopped, so a new one ran the frame"));
    EXPECT_THAT(shown, testing::EndsWith("me = 2\n0\n"));
}

TEST_F(GpuFaults, WorkersThatAreKilledAgainAndAgainFailTheCommand) {
    scratch.write("o.raw", "old");
    EXPECT_EQ(
        transcriptOf("reticle render sum.comp --device lavapipe --repeat 4000000000 -o o.raw & id=$!\n"
                     "while kill -0 $id; do kill -KILL $(childOf $id); sleep 0.1; done 2>/dev/null\n"
                     "wait $id; echo $?; cat o.raw"),
        "error: the GPU worker was ended by signal 9 (Killed); '--on emulator' runs it with no GPU\n1\nold");
}

TEST_F(GpuFaults, WithNoDriverOrNoLoaderTheEmulatorDraws) {
    scratch.write("empty/libvulkan.so", "");
    scratch.write("empty/libvulkan.so.1", "");
    for (const auto& [setting, reason] :
         {std::pair{"VK_DRIVER_FILES=/none VK_ICD_FILENAMES=/none", "there is no working Vulkan driver"},
          {"LD_LIBRARY_PATH=$PWD/empty", "the Vulkan loader (libvulkan.so.1) is not installed"}}) {
        const std::string shown = transcriptOf(fmt::format(
            "export {}; reticle render sum.comp -o o.raw; echo $?; reticle compare sum.comp; echo $?",
            setting));
        EXPECT_THAT(shown,
                    HasSubstr(fmt::format("note: the emulator ran the frame instead of a GPU: {}", reason)));
        EXPECT_THAT(shown, HasSubstr(fmt::format("on emulator\n0\nerror: {}", reason)));
        EXPECT_THAT(shown, testing::EndsWith("'reticle doctor' says how to mend that\n1\n"));
    }
}

TEST_F(GpuFaults, DoctorCallsADefaultDeviceThatFailsBroken) {
    const std::string shown = transcriptOf(withLosableDevice() + "touch lost; reticle doctor; echo $?");
    EXPECT_THAT(shown, testing::ContainsRegex("broken +device +[^\n]*the default; [^\n]*was lost"));
    EXPECT_THAT(shown, testing::EndsWith("1 part broken.\n1\n"));
}

} // namespace
} // namespace reticle
