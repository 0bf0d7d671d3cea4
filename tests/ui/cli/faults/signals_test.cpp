#include "tests/ui/cli/faults/faulty_machine.h"

namespace reticle {
namespace {

class Signals : public FaultyMachine {
protected:
    // The program is at the point of reading its source when the signal comes.
    std::string whileLoading(const std::string& arguments, const std::string& signal) const {
        return transcriptOf(
            fmt::format("mkfifo slow.comp; heeding reticle {} & id=$!\n"
                        "exec 3>slow.comp; kill -{} $id; wait $id 2>/dev/null; echo $?; rm slow.comp",
                        arguments, signal));
    }
};

TEST_F(Signals, EndEveryProgramWhileItLoads) {
    for (const std::string program :
         {"render -o o.raw", "debug", "check", "compare", "test", "profile", "-t"}) {
        EXPECT_EQ(whileLoading(program + " slow.comp", "INT"), "error: cancelled\n130\n") << program;
        EXPECT_EQ(whileLoading(program + " slow.comp", "TERM"), "error: cancelled by SIGTERM\n143\n")
            << program;
    }
    EXPECT_THAT(reticle({"-l"}).out, HasSubstr("No sessions"));
}

TEST_F(Signals, AreAnsweredInJsonToo) {
    EXPECT_THAT(whileLoading("check slow.comp --json", "INT"),
                HasSubstr(R"({"ok": false, "error": {"code": "cancelled", "message": "cancelled"}})"));
}

TEST_F(Signals, ACrashSaysWhoseFaultItIs) {
    EXPECT_EQ(whileLoading("check slow.comp", "ILL"),
              "error: a fault in Reticle itself: it crashed with SIGILL\n132\n");
}

TEST_F(Signals, EndACompilerAndRemoveItsFolder) {
    scratch.write("bin/slangc",
                  "#!/bin/sh\necho $$ >started.part; mv started.part started; exec sleep 600\n");
    scratch.write("a.slang", "[shader(\"compute\")] [numthreads(1, 1, 1)] void main() {}\n");
    EXPECT_EQ(transcriptOf("chmod +x bin/slangc; mkdir tmp; export PATH=$PWD/bin:$PATH TMPDIR=$PWD/tmp\n"
                           "heeding reticle check a.slang & id=$!\n"
                           "await started; ls tmp | wc -l; kill -INT $id; wait $id; echo $?; ls tmp | wc -l\n"
                           "while grep -qs '^State:.[RS]' /proc/$(cat started)/status; do sleep 0.01; done"),
              "1\nerror: cancelled\n130\n0\n");
}

TEST_F(Signals, CtrlCEndsAWriteThatDoesNotNoticeIt) {
    EXPECT_EQ(transcriptOf("mkfifo o.raw; heeding reticle render ramp.glsl --on emulator -o o.raw & id=$!\n"
                           "exec 3<o.raw; kill -INT $id; wait $id; echo $?"),
              "error: cancelled\n130\n");
}

TEST_F(Signals, ArePassedOnToAProgramThatIsBeingCaptured) {
    scratch.write("c.rtrace", "old");
    const std::string shown =
        transcriptOf("heeding reticle capture -o c.rtrace -- sh -c 'touch started; exec sleep 600' & id=$!\n"
                     "await started; kill -TERM $id; wait $id; echo $?; cat c.rtrace");
    EXPECT_THAT(shown, HasSubstr("sh was ended by signal 15"));
    EXPECT_THAT(shown, testing::EndsWith("\n1\nold"));
}

} // namespace
} // namespace reticle
