#include "ui/window/window.h"

#include "base/escaping/printable.h"
#include "ui/window/platform/desktop_window.h"
#include "ui/window/shell/shell.h"
#include "ui/window/widgets/report.h"
#include "ui/window/widgets/theme.h"

namespace reticle {

void runWindow(const WindowOptions& options) {
    using namespace window;
    if (!options.path.empty())
        requireReadable(options.path);
    SettingsFile file(settingsPath());
    WindowSettings& settings = file.values();
    DesktopWindow desktop(settings.size);
    const std::array<int, 2> firstSize = desktop.size();
    Shell shell(options, settings, DesktopWindow::wake);

    for (bool isFirst = true; !shell.closed(); isFirst = false) {
        const float scale = desktop.scale() * settings.zoom;
        if (isFirst || theme().scale != scale || theme().isLight != settings.isLight)
            installTheme(scale, settings.isLight);
        if (desktop.isMinimized())
            shell.pause();
        const std::optional<Clock::time_point> due = shell.draw(desktop.beginFrame());
        desktop.endFrame();
        publishReport();
        desktop.setTitle(printable(shell.title()));
        // Not while a splitter is being dragged.
        if (!ImGui::IsAnyMouseDown())
            file.save();
        if (!shell.closed())
            desktop.waitForFrame(due);
        if (desktop.takeCloseRequest())
            shell.requestClose();
    }
    if (desktop.size() != firstSize)
        settings.size = desktop.size();
    file.save();
}

} // namespace reticle
