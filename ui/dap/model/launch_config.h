// What the arguments of `launch` ask for.
#pragma once

#include "debugger/session.h"
#include "ui/dap/protocol/arguments.h"

namespace reticle::dap {

struct LanePick {
    std::optional<std::array<int64_t, 2>> pixel;
    std::optional<std::array<int64_t, 3>> thread;
    std::optional<int64_t> vertex;
    std::optional<uint32_t> fragment;
    int64_t instance = 0;

    bool empty() const { return !pixel && !thread && !vertex; }
};

struct LaunchConfig {
    std::string program; // Absolute.
    SessionOptions options;
    std::string at; // The node to pick in, from the root.
    LanePick pick;
    std::vector<std::string> commands;
    bool stopOnEntry = true;
    std::optional<bool> stopAtEnd;
    bool restartOnSave = true;
    bool noDebug = false;
    bool pictureEvents = false; // Some clients complain of events that they do not know.
};

// It also makes `cwd` the current folder. Fails with "bad-arguments".
LaunchConfig launchConfigOf(const Arguments& arguments);
LanePick pickOf(const Arguments& arguments);

// With an empty pick: the middle of the picture, or else the first thread.
void enter(Session& session, const LanePick& pick, const std::string& at);

} // namespace reticle::dap
