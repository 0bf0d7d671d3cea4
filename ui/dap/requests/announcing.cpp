#include "ui/dap/requests/adapter.h"

namespace reticle::dap {
namespace {

struct StopWords {
    const char* reason;
    const char* description = nullptr;
};

StopWords wordsForStop(const Stop& stop, const BreakpointSet::Entry* hit) {
    switch (stop.reason) {
    case Stop::Reason::Entry: return {"entry"};
    case Stop::Reason::Start: return {"entry", "Back at the start"};
    case Stop::Reason::Breakpoint:
        return {hit != nullptr && hit->wanted.kind == WantedBreakpoint::Kind::Function ? "function breakpoint"
                                                                                       : "breakpoint"};
    case Stop::Reason::Watchpoint: return {"data breakpoint"};
    case Stop::Reason::Discard: return {"discard", "Discarded"};
    case Stop::Reason::End: return {"end", "At the end"};
    case Stop::Reason::Limit: return {"exception", "At the step limit"};
    case Stop::Reason::Step: break;
    }
    return {"step"};
}

std::string assignmentOf(const Value& value) {
    return fmt::format("{} = {}", value.name, toString(value));
}

} // namespace

Session& Adapter::session() const {
    if (!opened)
        fail("not-launched", "nothing has been launched");
    return *opened;
}

void notePlace(Adapter& adapter, bool wasReloaded) {
    Session& session = adapter.session();
    adapter.variables.clear();
    adapter.sources.update(session.files());
    adapter.threads.update(session, wasReloaded);
    adapter.breakpoints.update(session);
}

void announceStop(Adapter& adapter, const std::optional<Stop>& stop, const char* reason) {
    adapter.isRunning = false;
    notePlace(adapter);

    const BreakpointSet::Entry* const hit = stop ? adapter.breakpoints.find(stop->breakpoint) : nullptr;
    const StopWords words = !stop               ? StopWords{"goto", "Outside any invocation"}
                            : reason != nullptr ? StopWords{reason}
                                                : wordsForStop(*stop, hit);
    Json body = Json::object(
        {{"reason", words.reason}, {"threadId", adapter.threads.current()}, {"allThreadsStopped", true}});
    if (words.description != nullptr)
        body.add("description", words.description);
    if (stop && !stop->note.empty())
        body.add("text", stop->note);
    if (hit != nullptr)
        body.add("hitBreakpointIds", Json::array(std::array{hit->id}));
    adapter.channel.event("stopped", body);

    if (!adapter.config.pictureEvents)
        return;
    Json marker = Json::object();
    if (const auto pixel = adapter.threads.pixelIn(adapter.config.at))
        marker.add("pixel", Json::array(*pixel));
    adapter.channel.event("reticle/picked", marker);
}

void printStop(Adapter& adapter, const Stop& stop) {
    Channel& channel = adapter.channel;
    for (const std::string& line : stop.printed)
        channel.output("stdout", line);
    if (stop.change.size() == 2)
        channel.output("console", fmt::format("{} changes from {} to {}", stop.change[1].name,
                                              toString(stop.change[0]), toString(stop.change[1])));
    for (const Value& output : stop.outputs)
        channel.output("console", assignmentOf(output));
    for (const Display& display : stop.displays)
        if (display.value)
            channel.output("console", assignmentOf(*display.value));
    if (!stop.note.empty())
        channel.output(stop.reason == Stop::Reason::Limit ? "stderr" : "console", stop.note);
}

void announceEnd(Adapter& adapter, const Stop& end) {
    adapter.isRunning = false;
    adapter.saves.reset();
    adapter.channel.event("exited", Json::object({{"exitCode", end.reason == Stop::Reason::Limit ? 1 : 0}}));
    adapter.channel.event("terminated");
}

} // namespace reticle::dap
