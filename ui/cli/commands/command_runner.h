// Runs lines of commands against a Session, and shows each one's result or error.
#pragma once

#include "ui/cli/commands/command.h"
#include "ui/cli/commands/deadline.h"

namespace reticle {

// A command may override these with a --limit or a --deadline of its own.
struct CommandBounds {
    size_t limit = 200;
    std::optional<double> seconds;
};

class CommandRunner {
public:
    enum class Outcome { Done, Failed, Cancelled, Quit };

    CommandRunner(Session& session, const Console& console, CommandBounds bounds)
        : session_(session), console_(&console), bounds_(bounds) {}
    CommandRunner(Session& session, const Console& console, size_t limit)
        : CommandRunner(session, console, CommandBounds{limit}) {}

    // For a session that outlives its callers: the next one's console, and a clean record of failures.
    void serve(const Console& console, CommandBounds bounds);
    // Called on another thread when a command ignores its deadline, once its failure has been shown.
    void whenStuck(std::function<void()> escape) { escape_ = std::move(escape); }

    Outcome run(const std::string& line);

    // Whether any command failed or found a fault.
    bool anyFailed() const { return anyFailed_; }
    // Such as "pixel 80 45".
    const std::string& lastPick() const { return lastPick_; }
    // The last line if it is worth running again, as a move is; else empty.
    const std::string& repeatable() const { return repeatable_; }

private:
    Reply answer(const std::string& line);
    Reply answerWithin(std::optional<double> seconds, const std::string& line, Request& request);

    Session& session_;
    const Console* console_;
    CommandBounds bounds_;
    std::function<void()> escape_;
    bool anyFailed_ = false;
    std::string repeatable_;
    std::string lastPick_;
    const std::filesystem::path sourceFolder_ = currentFolder();
};

} // namespace reticle
