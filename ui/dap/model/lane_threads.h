// The lanes of the picked invocation's quad or workgroup, as threads. The picked one is thread 1, and stays
// so while another is being stepped.
#pragma once

#include "debugger/invocation.h"
#include "debugger/session.h"
#include "ui/cli/json/json.h"

namespace reticle::dap {

class LaneThreads {
public:
    // Call it at each stop.
    void update(Session& session, bool wasReloaded);

    // The body of the response to `threads`.
    Json list() const;
    // The one that the Session steps.
    int current() const { return threadOf(invocation_ ? invocation_->lane : 0); }
    std::string nameOf(int thread) const;
    // Absent unless the current one is a pixel that was picked in this node.
    std::optional<std::array<uint32_t, 2>> pixelIn(const std::string& path) const;

    // These fail with "no-such-thread".
    size_t laneOf(int64_t thread) const;
    // Whether it runs the current statement too, in the same pass of each loop.
    bool isHere(Session& session, int thread);

private:
    int threadOf(size_t lane) const;

    std::optional<PickedInvocation> invocation_;
    std::vector<LaneValue> lanes_;
    size_t first_ = 0; // The lane of thread 1.
    std::optional<std::vector<LaneValue>> here_;
};

} // namespace reticle::dap
