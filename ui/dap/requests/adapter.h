// All that the requests of one client share, and how a new stop is told to that client.
#pragma once

#include "ui/dap/model/breakpoint_set.h"
#include "ui/dap/model/lane_threads.h"
#include "ui/dap/model/launch_config.h"
#include "ui/dap/model/saved_files.h"
#include "ui/dap/model/variable_tree.h"
#include "ui/dap/protocol/inbox.h"

namespace reticle::dap {

struct Adapter {
    // Fails with "not-launched".
    Session& session() const;
    // An action that must follow the response to the request in hand.
    void afterwards(std::function<void()> action) { followUps.push_back(std::move(action)); }

    Channel& channel;
    Inbox& inbox;
    ClientStyle style;

    Arguments launchArguments;
    LaunchConfig config;
    std::unique_ptr<Session> opened;
    std::unique_ptr<SavedFiles> saves;
    bool isConfigured = false;
    bool isRunning = false; // As the client sees it, though the run may have made way for a request.

    Sources sources{style};
    BreakpointSet breakpoints{channel, sources, style};
    LaneThreads threads;
    VariableTree variables;
    std::vector<std::function<void()>> followUps;
};

// Sends `stopped`, with the stop's own reason unless another is given.
void announceStop(Adapter& adapter, const std::optional<Stop>& stop, const char* reason = nullptr);
// Shows in the debug console what came with a stop: log lines, a result, the outputs.
void printStop(Adapter& adapter, const Stop& stop);
void announceEnd(Adapter& adapter, const Stop& end);

// Catches up with a new place. A pick may bring a source of its own, as a decompiled shader does.
void notePlace(Adapter& adapter, bool wasReloaded = false);
// Catches up with a Session that has loaded its source anew.
void noteLoad(Adapter& adapter);
// Loads the source again if one of its files was saved. A failure is reported, and changes nothing else.
void reloadIfSaved(Adapter& adapter);

} // namespace reticle::dap
