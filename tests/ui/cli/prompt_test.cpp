#include "tests/ui/cli/real_program.h"

#include "base/process.h"

#include <poll.h>
#include <pty.h>
#include <termios.h>
#include <unistd.h>

#include <regex>
#include <thread>

namespace reticle {
namespace {

using testing::HasSubstr;

// A program on a pseudo-terminal, with the test at the keyboard.
class Keyboard {
public:
    explicit Keyboard(std::vector<std::string> command) {
        int ours = -1;
        int theirs = -1;
        const winsize size{.ws_row = 50, .ws_col = 200};
        if (::openpty(&ours, &theirs, nullptr, nullptr, &size) != 0)
            fail("cannot-run", "no pseudo-terminal");
        terminal_ = FileDescriptor(ours);
        const FileDescriptor closing(theirs);
        // Ctrl-C reaches only a program whose controlling terminal this is.
        command.insert(command.begin(), {"setsid", "--ctty", "--wait"});
        child_.emplace(command, std::map<int, int>{{0, theirs}, {1, theirs}, {2, theirs}});
    }

    void type(std::string_view keys) const {
        ASSERT_EQ(::write(terminal_.get(), keys.data(), keys.size()), keys.size());
    }

    // Gives what was shown since the last call, up to the text, with its colours.
    std::string until(const std::string& text) {
        while (screen_.find(text) == std::string::npos) {
            std::array<char, 4096> chunk{};
            pollfd waiting{.fd = terminal_.get(), .events = POLLIN};
            const ssize_t count =
                ::poll(&waiting, 1, 120'000) > 0 ? ::read(waiting.fd, chunk.data(), chunk.size()) : 0;
            if (count <= 0)
                fail("no-output", "'{}' never came after: {}", text, screen_);
            screen_.append(chunk.data(), count);
        }
        std::string shown = screen_.substr(0, screen_.find(text));
        screen_.erase(0, shown.size() + text.size());
        return shown;
    }

    // Types a line, and gives what was shown up to the next prompt, with no colours.
    std::string enter(const std::string& keys) {
        type(keys + "\n");
        until("\n");
        return std::regex_replace(untilPrompt(), std::regex("\x1b\\[[0-9;]*m"), "");
    }

    std::string untilPrompt() {
        std::string shown = until("(reticle) ");
        awaitLineEditing(true);
        return shown;
    }

    // The terminal passes single keys on only while a line is being edited.
    void awaitLineEditing(bool editing) const {
        termios modes{};
        while (::tcgetattr(terminal_.get(), &modes) == 0 && ((modes.c_lflag & ICANON) == 0) != editing)
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
    }

    int exitStatus() {
        while (!child_->state().hasEnded())
            std::this_thread::sleep_for(std::chrono::milliseconds(5));
        return child_->state().number;
    }

    // For keys whose effect depends on when they arrive: presses them until the text is shown.
    void pressUntil(std::string_view keys, const std::string& text) {
        const std::jthread presser([&](const std::stop_token& stop) {
            for (; !stop.stop_requested(); std::this_thread::sleep_for(std::chrono::milliseconds(200)))
                type(keys);
        });
        until(text);
    }

private:
    FileDescriptor terminal_;
    std::optional<ChildProcess> child_;
    std::string screen_;
};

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
