// From `initialize` to `disconnect`. The run starts once it has been both launched and configured, in either
// order.
#include "ui/dap/requests/requests.h"

namespace reticle::dap {
namespace {

Json initialize(Adapter& adapter, const Arguments& arguments) {
    adapter.style = {arguments["linesStartAt1"].flagOr(true) ? 1 : 0,
                     arguments["columnsStartAt1"].flagOr(true) ? 1 : 0,
                     arguments["pathFormat"].textOr("path") == "uri"};
    adapter.afterwards([&adapter] { adapter.channel.event("initialized"); });
    Json capabilities = Json::object({{"completionTriggerCharacters", Json::array(std::array{"."})}});
    for (const char* feature :
         {"ConfigurationDoneRequest", "FunctionBreakpoints", "ConditionalBreakpoints",
          "HitConditionalBreakpoints", "LogPoints", "DataBreakpoints", "StepBack", "EvaluateForHovers",
          "ClipboardContext", "SetVariable", "CompletionsRequest", "ValueFormattingOptions", "RestartRequest",
          "TerminateRequest", "CancelRequest", "LoadedSourcesRequest", "DelayedStackTraceLoading",
          "SteppingGranularity", "DisassembleRequest"})
        capabilities.add(std::string("supports") + feature, true);
    return capabilities;
}

std::unique_ptr<Session> openAndEnter(Adapter& adapter, LaunchConfig& config) {
    auto session = std::make_unique<Session>(config.program, config.options);
    for (const Diagnostic& notice : session->source().notices)
        adapter.channel.output("console", toString(notice));
    const Inbox::Work work(adapter.inbox, session->progress());
    config.at = session->go(config.at).self.path;
    if (!config.pick.empty())
        enter(*session, config.pick, config.at);
    for (const std::string& line : config.commands)
        adapter.channel.output("console", runCommand(adapter, *session, line));
    if (!session->stop())
        enter(*session, {}, config.at);
    return session;
}

// After a failure, what was running still is.
Json open(Adapter& adapter, const Arguments& arguments) {
    LaunchConfig config = launchConfigOf(arguments);
    adapter.opened = openAndEnter(adapter, config);
    adapter.config = std::move(config);
    adapter.launchArguments = arguments;
    adapter.breakpoints.unplace();
    adapter.saves.reset();
    if (adapter.config.restartOnSave)
        adapter.saves = std::make_unique<SavedFiles>(
            [&inbox = adapter.inbox] { inbox.push({.command = "reticle/saved", .isOwn = true}); });
    adapter.afterwards([&adapter] {
        noteLoad(adapter);
        if (adapter.isConfigured)
            startInvocation(adapter, true);
    });
    return Json::object();
}

Json launch(Adapter& adapter, const Arguments& arguments) {
    if (adapter.opened)
        fail("bad-arguments", "{} has been launched already; 'restart' starts again", adapter.config.program);
    return open(adapter, arguments);
}

Json restart(Adapter& adapter, const Arguments& arguments) {
    adapter.session();
    return open(adapter, arguments["arguments"] ? arguments["arguments"] : adapter.launchArguments);
}

Json attach(Adapter& /*adapter*/, const Arguments& /*arguments*/) {
    fail("unsupported", "there is nothing to attach to; capture a trace, and launch that");
}

Json finishConfiguration(Adapter& adapter, const Arguments& /*arguments*/) {
    if (!std::exchange(adapter.isConfigured, true) && adapter.opened)
        adapter.afterwards([&adapter] { startInvocation(adapter, true); });
    return Json::object();
}

// None are offered. A client that names one anyway does not read capabilities, and ends its configuration so.
Json setExceptionBreakpoints(Adapter& adapter, const Arguments& arguments) {
    return arguments["filters"].items().empty() ? Json::object() : finishConfiguration(adapter, arguments);
}

Json terminate(Adapter& adapter, const Arguments& /*arguments*/) {
    adapter.saves.reset();
    adapter.afterwards([&adapter] { adapter.channel.event("terminated"); });
    return Json::object();
}

Json disconnect(Adapter& /*adapter*/, const Arguments& /*arguments*/) {
    return Json::object();
}

Json noteSave(Adapter& adapter, const Arguments& /*arguments*/) {
    reloadIfSaved(adapter);
    return Json::object();
}

} // namespace

std::vector<RequestKind> launchRequests() {
    return {{"initialize", initialize},
            {"launch", launch},
            {"attach", attach},
            {"restart", restart},
            {"configurationDone", finishConfiguration},
            {"setExceptionBreakpoints", setExceptionBreakpoints},
            {"terminate", terminate},
            {"disconnect", disconnect},
            {"reticle/saved", noteSave}};
}

} // namespace reticle::dap
