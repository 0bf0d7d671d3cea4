// Stands in for the window in a build without one.
#include "ui/window/desktop_survey.h"
#include "ui/window/window.h"

namespace reticle {

void runWindow(const WindowOptions& /*options*/) {
    fail("no-display", "this build has no window, since it was configured with RETICLE_WINDOW=OFF");
}

bool window::isBuilt() {
    return false;
}

std::string window::tryOpenGl() {
    return {};
}

window::FontFamilies window::findFontFamilies() {
    return {};
}

} // namespace reticle
