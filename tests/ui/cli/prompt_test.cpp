#include "tests/ui/cli/keyboard.h"
#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using testing::HasSubstr;

using AtThePrompt = RealProgram;

TEST_F(AtThePrompt, AnEmptyLineRepeatsOnlyAMove) {
    Keyboard user(commandLine({"debug", "sum.comp", "--thread", "2"}));
    EXPECT_THAT(user.untilPrompt(), HasSubstr("\x1b[32msum.comp:9\x1b[0m"));
    EXPECT_THAT(user.enter("next"), HasSubstr("sum.comp:10, step 1"));
    EXPECT_THAT(user.enter(""), HasSubstr("sum.comp:11, step 2"));
    EXPECT_THAT(user.enter("print nope"), HasSubstr("error: "));
    EXPECT_EQ(user.enter(""), "");
    user.type("\x04");
    EXPECT_EQ(user.exitStatus(), 0);
}

TEST_F(AtThePrompt, TabCompletesCommandsVariablesAndFiles) {
    Keyboard user(commandLine({"debug", "sum.comp", "--thread", "2"}));
    user.untilPrompt();
    EXPECT_THAT(user.enter("bre\tsu\t14"), HasSubstr("Breakpoint 1 at sum.comp:14"));
    user.enter("cont\t");
    EXPECT_THAT(user.enter("pri\t1 + tot\t"), HasSubstr("1 + total = 30"));
    EXPECT_THAT(user.enter("set b\t5"), HasSubstr("Set bias to 5."));
    user.type("p gl_GlobalInvocationID.\t");
    user.until("x  y  z");
    user.type("x\nquit\n");
    user.until(" = 2");
    EXPECT_EQ(user.exitStatus(), 0);
}

TEST_F(AtThePrompt, TabCompletesPathsAndThePromptShowsTheNode) {
    Keyboard user(commandLine({"debug", "sum.comp"}));
    user.untilPrompt();
    user.type("go com\t\t\t\n");
    user.until("(reticle commands/cb0/ce0) ");
    user.awaitLineEditing(true);
    user.type("quit\n");
    EXPECT_EQ(user.exitStatus(), 0);
}

TEST_F(AtThePrompt, HistoryLastsFromOneRunToTheNext) {
    for (const char* keys : {"print 6 * 7", "\x1b[A"}) {
        Keyboard user(commandLine({"debug", "sum.comp", "--thread", "2"}));
        user.untilPrompt();
        EXPECT_THAT(user.enter(keys), HasSubstr("= 42"));
        user.type("\x04");
        EXPECT_EQ(user.exitStatus(), 0);
    }
}

TEST_F(AtThePrompt, ReloadReadsTheEditedFile) {
    Keyboard user(commandLine({"debug", "sum.comp", "--thread", "2"}));
    user.untilPrompt();
    user.enter("break 14");
    user.enter("continue");
    scratch.write("sum.comp", std::regex_replace(textOf("sum.comp"), std::regex("n \\* n"), "n * n * n"));
    EXPECT_THAT(user.enter("reload"), HasSubstr("sum.comp:14"));
    EXPECT_THAT(user.enter("print total"), HasSubstr("total = 99"));
    user.type("quit\n");
    EXPECT_EQ(user.exitStatus(), 0);
}

TEST_F(AtThePrompt, CtrlCCancelsTheCommandAndKeepsTheSession) {
    Keyboard user(commandLine({"debug", "endless.comp", "--thread", "0", "--max-steps", "4000000000"}));
    user.untilPrompt();
    user.enter("next");
    user.type("continue\n");
    user.until("\n");
    user.awaitLineEditing(false);
    user.pressUntil("\x03", "interrupted");
    user.untilPrompt();

    user.type("half a li");
    user.until("half a li");
    user.pressUntil("\x03", "(reticle) ");
    user.awaitLineEditing(true);
    user.type("print odd % 2u\nquit\n");
    user.until(" = 1");
    EXPECT_EQ(user.exitStatus(), 0);
}

TEST_F(AtThePrompt, CtrlCEndsAListOfCommandsAsAFailure) {
    Keyboard user(commandLine({"debug", "endless.comp", "--thread", "0", "--max-steps", "4000000000",
                               "--echo", "--keep-going", "-c", "step 4000000000", "-c", "step 4000000000"}));
    user.until("step 4000000000");
    user.type("\x03");
    user.until("interrupted");
    EXPECT_EQ(user.exitStatus(), 1);
}

} // namespace
} // namespace reticle
