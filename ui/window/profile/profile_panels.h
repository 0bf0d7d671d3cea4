// The panels that show a profile, and what they share.
#pragma once

#include "debugger/profile/profile.h"
#include "ui/window/model/inquiry.h"
#include "ui/window/panels/panel.h"

namespace reticle::window {

// Passes, the flame graph and the counters.
std::unique_ptr<Panel> makeProfilePanel();
// The cost and the overdraw of each pixel.
std::unique_ptr<Panel> makeHeatPanel();

// Keeps Workspace::profile up to date for as long as profiling is on.
class ProfileKeeper {
public:
    void refresh(Workspace& workspace);

private:
    Inquiry<uint64_t, std::shared_ptr<const ProfileReport>> inquiry_;
};

// Each fills the box.
void drawPasses(Scene& scene, const ProfileReport& report, Box box);
void drawFlameGraph(Scene& scene, const ProfileReport& report, Box box);

std::string titleOf(const WorkProfile& work);

} // namespace reticle::window
