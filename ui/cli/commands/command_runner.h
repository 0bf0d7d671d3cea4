// Runs lines of commands against a Session, and shows each one's result or error.
#pragma once

#include "ui/cli/commands/command.h"

namespace reticle {

class CommandRunner {
public:
    enum class Outcome { Done, Failed, Cancelled, Quit };

    CommandRunner(Session& session, const Console& console, size_t limit)
        : session_(session), console_(console), limit_(limit) {}

    Outcome run(const std::string& line);

    // Whether any command failed or found a fault.
    bool anyFailed() const { return anyFailed_; }
    // The last line if it is worth running again, as a move is; else empty.
    const std::string& repeatable() const { return repeatable_; }

private:
    Reply answer(const std::string& line);

    Session& session_;
    const Console& console_;
    size_t limit_;
    bool anyFailed_ = false;
    std::string repeatable_;
    std::string lastPick_;
};

} // namespace reticle
