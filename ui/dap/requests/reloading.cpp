// Restart on save. The pick, the breakpoints and the place are kept.
#include "base/files.h"
#include "ui/dap/requests/requests.h"

#include <filesystem>

namespace reticle::dap {
namespace {

void watchFile(Adapter& adapter, const std::string& path) {
    if (adapter.saves && !adapter.saves->watch(path))
        adapter.channel.output("console",
                               fmt::format("{} cannot be watched; after saving it, use 'reload'", path));
}

void reportFailedLoad(Adapter& adapter, const Error& error) {
    adapter.breakpoints.setStale(true);
    if (error.diagnostics().empty())
        adapter.channel.output("stderr", error.what());
    for (const Diagnostic& diagnostic : error.diagnostics()) {
        // The fault may lie in a file that was only now included. A trace names no file of this machine.
        if (std::error_code ignored; extensionOf(adapter.config.program) != ".rtrace" &&
                                     std::filesystem::exists(diagnostic.file, ignored))
            watchFile(adapter, diagnostic.file);
        adapter.channel.output("stderr", toString(diagnostic));
    }
    adapter.channel.output("important",
                           "The saved files did not load, so you are still debugging their earlier text.");
}

} // namespace

void noteLoad(Adapter& adapter) {
    Session& session = adapter.session();
    adapter.breakpoints.setStale(false);
    notePlace(adapter, true);
    for (const std::string& path : session.source().files)
        watchFile(adapter, path);
    if (adapter.config.pictureEvents)
        adapter.channel.event("reticle/changed",
                              Json::object({{"hasPicture", session.pictureSize().has_value()}}));
}

void reloadIfSaved(Adapter& adapter) {
    if (!adapter.saves || !adapter.saves->takeChange())
        return;
    Session& session = adapter.session();
    std::optional<Stop> stop;
    try {
        const Inbox::Work work(adapter.inbox, session.progress(), interruptsToStop);
        stop = session.reload();
    } catch (const Error& error) {
        reportFailedLoad(adapter, error);
        return;
    }
    adapter.channel.output("console", fmt::format("Reloaded {}.", session.path()));
    for (const Diagnostic& notice : session.source().notices)
        adapter.channel.output("console", toString(notice));
    noteLoad(adapter);
    if (stop)
        printStop(adapter, *stop);
    if (adapter.isConfigured && !adapter.isRunning)
        announceStop(adapter, stop, stop && stop->reason == Stop::Reason::Step ? "restart" : nullptr);
}

} // namespace reticle::dap
