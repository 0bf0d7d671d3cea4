// The running programs that have the layer, and so can be captured.
#pragma once

#include "base/local_socket.h"
#include "capture/protocol/messages.h"

namespace reticle {

struct ReadyProgram {
    pid_t process = 0;
    std::string name;
    std::vector<std::string> command;
    std::optional<ProgramStatus>
        status; // None if it did not answer in time, as when a debugger has stopped it.
};

// By process id. With no patience for answers, it only looks.
std::vector<ReadyProgram> findReadyPrograms(std::chrono::milliseconds patience);

// To the process, or else to those of its descendants that have the layer.
std::vector<LocalConnection> connectToPrograms(pid_t process);

// Fails with "no-such-process", or with "not-ready" and advice, unless it has the layer or will load it.
void checkCanBeCaptured(pid_t process);

} // namespace reticle
