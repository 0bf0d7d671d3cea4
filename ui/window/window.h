// The window, as the command line starts it.
#pragma once

#include "debugger/session.h"

namespace reticle {

struct WindowOptions {
    std::string path;    // Empty for the start page.
    std::string samples; // The folder that the start page lists.
    SessionOptions session;
    std::optional<std::array<int64_t, 2>> pixel;
    std::optional<std::array<int64_t, 3>> thread;
    std::optional<int64_t> vertex;
};

// Returns when the user closes it. A shader that does not compile opens with its errors shown. Fails with
// "no-display" or "cannot-open".
void runWindow(const WindowOptions& options);

} // namespace reticle
