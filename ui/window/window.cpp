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

} // namespace

void runWindow(const WindowOptions& options) {
    using namespace window;
    requireReadable(options.path);
    DesktopWindow desktop;
    installTheme(desktop.scale());
    Workspace workspace(options, DesktopWindow::wake);
    Shell shell(workspace);

    while (!shell.closed()) {
        if (desktop.isMinimized())
            workspace.pause();
        std::optional<Clock::time_point> due = workspace.update();
        if (const std::optional<Clock::time_point> drawDue = shell.draw(desktop.beginFrame()))
            due = std::min(due.value_or(*drawDue), *drawDue);
        desktop.endFrame();
        publishReport();
        desktop.setTitle(shell.title());
        desktop.waitForFrame(due);
        if (desktop.takeCloseRequest())
            shell.requestClose();
    }
}

} // namespace reticle
