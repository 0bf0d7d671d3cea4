#include "ui/window/window.h"

#include "base/files.h"
#include "ui/window/platform/desktop_window.h"
#include "ui/window/shell/shell.h"
#include "ui/window/widgets/report.h"
#include "ui/window/widgets/theme.h"

#include <unistd.h>

#include <filesystem>

namespace reticle {
namespace {

void requireReadable(const std::string& path) {
    std::error_code ignored;
    // Reading it then fails, with the system's reason.
    if (::access(path.c_str(), R_OK) != 0 || std::filesystem::is_directory(path, ignored))
        readFile(path);
}

// Until the window is closed, or a capture takes the source's place; then it gives that trace.
std::optional<std::string> showSource(const WindowOptions& options, window::DesktopWindow& desktop,
                                      window::Camera& camera, window::CameraControls& controls) {
    using namespace window;
    Workspace workspace(options, DesktopWindow::wake);
    Shell shell(workspace, controls);
    std::optional<std::string> nextTrace;

    while (!shell.closed()) {
        if (desktop.isMinimized())
            workspace.pause();
        std::optional<Clock::time_point> due;
        for (const auto& wanted : {workspace.update(), camera.update(), shell.draw(desktop.beginFrame())})
            due = wanted && (!due || wanted < due) ? wanted : due;
        desktop.endFrame();
        publishReport();
        desktop.setTitle(shell.title());
        if (!shell.closed() && !shell.isAskingToClose())
            nextTrace.reset();
        if (std::optional<std::string> trace = camera.takeTraceToOpen()) {
            nextTrace = std::move(trace);
            shell.requestClose();
            due = Clock::now();
        }
        desktop.waitForFrame(due);
        if (desktop.takeCloseRequest()) {
            nextTrace.reset();
            shell.requestClose();
        }
    }
    return nextTrace;
}

} // namespace

void runWindow(const WindowOptions& options) {
    using namespace window;
    requireReadable(options.path);
    DesktopWindow desktop;
    installTheme(desktop.scale());
    Camera camera;
    CameraControls controls(camera);

    // Of the first source's options, only those that are about no source in particular go for a trace.
    WindowOptions forTrace{.session = options.session};
    forTrace.session.source = {.sourceMaps = options.session.source.sourceMaps};
    for (auto trace = showSource(options, desktop, camera, controls); trace;) {
        forTrace.path = *trace;
        trace = showSource(forTrace, desktop, camera, controls);
    }
}

} // namespace reticle
