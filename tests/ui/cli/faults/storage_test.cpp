#include "tests/ui/cli/faults/faulty_machine.h"

namespace reticle {
namespace {

using FullDisk = FaultyMachine;
using ReadOnlyFolder = FaultyMachine;

TEST_F(FullDisk, RenderKeepsTheOldFileAndLeavesNoOther) {
    for (const std::string name : {"o.raw", "o.png", "o.rtrace"}) {
        scratch.write("out/" + name, "old");
        EXPECT_EQ(transcriptOf("ulimit -f 1; reticle render ramp.glsl --on emulator -o out/" + name +
                               "; echo $?; ls -A out; cat out/*; rm out/*"),
                  fmt::format("out/{0}: error: cannot write: File too large\n1\n{0}\nold", name));
    }
}

TEST_F(FullDisk, ALimitOnFilesIsNotBlamedOnTheGpu) {
    // Newer lavapipes die of SIGBUS here, and AddressSanitizer would turn that into an exit.
    const std::string shown = transcriptOf("export ASAN_OPTIONS=$ASAN_OPTIONS:handle_sigbus=0; ulimit -f 64; "
                                           "reticle render ramp.glsl -o o.raw; echo $?");
    EXPECT_THAT(shown, testing::EndsWith("o.raw: error: cannot write: File too large\n1\n"));
}

TEST_F(FullDisk, TheSessionOutlivesAFetchThatFails) {
    std::filesystem::create_symlink("/dev/full", scratch.path("full.raw"));
    const Finished run = debug({"sum.comp", "--thread", "2", "--keep-going", "--json", "--on", "emulator"},
                               {"next", "fetch Sums --out full.raw", "print me"});
    EXPECT_EQ(run.status, 1);
    EXPECT_THAT(run.err, HasSubstr("full.raw: error: cannot write: No space left on device"));
    EXPECT_EQ(run.result()["value"], 2);
}

TEST_F(FullDisk, StandardOutputThatTakesNoMoreIsAFailure) {
    EXPECT_EQ(transcriptOf("reticle manual >/dev/full; echo $?; ulimit -f 1; reticle manual >page; echo $?"),
              "error: cannot write to standard output: No space left on device\n1\n"
              "error: cannot write to standard output: File too large\n1\n");
}

TEST_F(FullDisk, InitWritesAllOrNothing) {
    EXPECT_EQ(transcriptOf("(ulimit -f 0; reticle init new; echo $?); test -e new; echo $?"),
              "new/project.toml: error: cannot write: File too large\n1\n1\n");
}

TEST_F(FullDisk, TheCapturedProgramRunsOnAndTheOldTraceStays) {
    scratch.write("out/c.rtrace", "old");
    const std::string shown = transcriptOf(
        "ulimit -f 1; reticle capture -o out/c.rtrace -- sh -c 'example-compute; echo ended with $?'\n"
        "echo $?; ls -A out; cat out/*");
    EXPECT_THAT(shown, HasSubstr("ended with 0\n"));
    EXPECT_THAT(shown, testing::EndsWith("cannot write: File too large\n1\nc.rtrace\nold"));
}

TEST_F(ReadOnlyFolder, IsRefusedBeforeAnyWork) {
    scratch.write("out/o.raw", "old");
    EXPECT_EQ(transcriptOf("chmod a-w out; obeying reticle render endless.comp -o out/o.raw; echo $?\n"
                           "obeying reticle capture -o out/c.rtrace -- echo ran; echo $?\n"
                           "obeying reticle init out/new; echo $?; chmod u+w out; ls -A out; cat out/*"),
              "out/o.raw: error: cannot write: Permission denied\n2\n"
              "out/c.rtrace: error: cannot write: Permission denied\n2\n"
              "out/new: error: cannot make the folder: Permission denied\n1\no.raw\nold");
}

TEST_F(ReadOnlyFolder, AReadOnlyFileIsNotReplaced) {
    scratch.write("o.raw", "old");
    EXPECT_EQ(
        transcriptOf("chmod a-w o.raw; obeying reticle render sum.comp --on emulator -o o.raw; cat o.raw"),
        "o.raw: error: cannot write: Permission denied\nold");
}

TEST_F(ReadOnlyFolder, NoHomeIsNeededToDebug) {
    for (const std::string home : {"mkdir -m 555 home; export HOME=$PWD/home", "unset HOME"})
        EXPECT_THAT(transcriptOf(home +
                                 "; unset XDG_STATE_HOME\n"
                                 "obeying reticle debug sum.comp --thread 2 -c next -c 'print me'; echo $?"),
                    testing::EndsWith("me = 2\n0\n"));
}

} // namespace
} // namespace reticle
