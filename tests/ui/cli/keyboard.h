// A program on a pseudo-terminal, with the test at the keyboard.
#pragma once

#include "base/error.h"
#include "base/process.h"

#include <gtest/gtest.h>
#include <poll.h>
#include <pty.h>
#include <termios.h>
#include <unistd.h>

#include <regex>
#include <thread>

namespace reticle {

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

} // namespace reticle
