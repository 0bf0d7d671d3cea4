#include "tests/ui/cli/faults/faulty_machine.h"
#include "tests/ui/cli/keyboard.h"
#include "ui/cli/relay/progress_line.h"

namespace reticle {
namespace {

class ProgressBars : public FaultyMachine {
protected:
    // The shell outlives Ctrl-C, to show the status.
    Keyboard onTerminal(const std::string& command) const {
        return Keyboard(withReticleInPath({"bash", "-c", "trap : INT; " + command + "; echo status $?"}));
    }
};

const std::string erasure = "\r\x1b[K";
const std::string withoutEnd = " endless.comp --on emulator --max-steps 4000000000000";

TEST(ProgressLine, HasABarOnlyWhereTheAmountIsKnown) {
    EXPECT_EQ(textOfProgress({"render", 0.5F, 2.0}, 32), "| render [#####-----]  50%  2 s");
    EXPECT_EQ(textOfProgress({"continue", -1, 75.15}, 80), "\\ continue  1 min 15 s");
    EXPECT_EQ(textOfProgress({"a\x1b[2Jb", 1, 0}, 80), "| a?[2Jb  0 s");
}

TEST(ProgressLine, NeverReachesTheLastColumn) {
    for (size_t columns = 1; columns < 100; ++columns)
        for (const float fraction : {-1.0F, 0.0F, 0.999F})
            EXPECT_LT(textOfProgress({"saving the trace", fraction, 4000}, columns).size(), columns);
}

TEST_F(ProgressBars, AreErasedBeforeTheErrorAndStayOutOfJson) {
    scratch.write("o.raw", "old");
    Keyboard user = onTerminal("reticle render" + withoutEnd + " -o o.raw --json >out");
    user.until("0%");
    user.type("\x03");
    user.until(erasure);
    EXPECT_THAT(user.until("status 130"), testing::AllOf(HasSubstr("cancelled"), Not(HasSubstr(" render"))));
    EXPECT_EQ(nlohmann::json::parse(textOf("out"))["error"]["code"], "cancelled");
    EXPECT_EQ(textOf("o.raw"), "old");
}

TEST_F(ProgressBars, CountTheSourcesOfATest) {
    Keyboard user = onTerminal("reticle test sum.comp" + withoutEnd);
    user.until("test 2 sources [###############---------------]  50%");
    user.type("\x03");
    user.until("status 130");
}

TEST_F(ProgressBars, ShowAtThePromptAndLeaveIt) {
    Keyboard user = onTerminal("reticle debug --thread 0" + withoutEnd);
    user.untilPrompt();
    user.type("cont\n");
    user.until(" continue  1 s");
    user.type("\x03");
    user.until(erasure);
    EXPECT_THAT(user.untilPrompt(), HasSubstr("interrupted"));
    user.type("quit\n");
    user.until("status 0");
}

TEST_F(ProgressBars, ShowForABackgroundSessionWhichOutlivesCtrlC) {
    Keyboard user =
        onTerminal("id=$(reticle --timeout 60 -t" + withoutEnd +
                   " | tr -dc 0-9); reticle -s $id -c 'render --on emulator -o o.raw'; echo ended $?\n"
                   "reticle -s $id -c 'thread 0' -c quit; reticle --terminate all");
    user.until("0%");
    user.type("\x03");
    user.until(erasure + "error: cancelled");
    user.until("ended 130");
    user.until("endless.comp:5");
    user.until("status 0");
}

TEST_F(ProgressBars, ShowWhileACaptureIsSaved) {
    Keyboard user = onTerminal("mkfifo c.rtrace; reticle capture -o c.rtrace -- example-compute >out");
    user.until("saving the trace");
    EXPECT_FALSE(readFile(scratch.path("c.rtrace")).empty());
    user.until(erasure);
    user.until("status 0");
}

TEST_F(ProgressBars, NeverReachAPipeOrADumbTerminal) {
    const std::string slow = "reticle render" + withoutEnd + " -o o.raw --deadline 1";
    const std::string message = "error: not done within the --deadline of 1 s";
    EXPECT_EQ(transcriptOf(slow), message + "\n");
    EXPECT_EQ(onTerminal("TERM=dumb " + slow).until("status 1"), message + "\r\n");
}

} // namespace
} // namespace reticle
