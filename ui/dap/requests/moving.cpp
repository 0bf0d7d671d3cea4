// Motions. Each is answered at once and then runs, until it stops or a request interrupts it.
#include "ui/cli/output/console.h"
#include "ui/dap/requests/requests.h"

#include <algorithm>

namespace reticle::dap {
namespace {

bool isPause(const Message& message) {
    return message.command == "pause";
}

bool changesBreakpoints(const Message& message) {
    return message.command == "setBreakpoints" || message.command == "setFunctionBreakpoints" ||
           message.command == "setDataBreakpoints";
}

bool runsOn(Motion motion) {
    return motion == Motion::Continue || motion == Motion::ReverseContinue;
}

// Clients ask for the threads in order to pause one, so that request cannot wait for the run.
Inbox::Triage triageDuring(Adapter& adapter, Motion motion) {
    return [&channel = adapter.channel, threads = adapter.threads.list(), motion](const Message& message) {
        if (message.command == "threads") {
            channel.respond(message, threads);
            return Inbox::Treatment::WasAnswered;
        }
        return runsOn(motion) && changesBreakpoints(message) ? Inbox::Treatment::Interrupts
                                                             : interruptsToStop(message);
    };
}

// Says whether it was interrupted.
bool moveOnce(Adapter& adapter, Motion motion) {
    Session& session = adapter.session();
    const Inbox::Work work(adapter.inbox, session.progress(), triageDuring(adapter, motion));
    try {
        if (session.selectedFrame() != 0)
            session.selectFrame(0);
        Stop stop = session.move(motion);
        const bool wasInterrupted = session.progress().cancelled() && stop.reason == Stop::Reason::Step;
        if (wasInterrupted)
            stop.note.clear();
        printStop(adapter, stop);
        return wasInterrupted;
    } catch (const std::exception&) {
        const Error error = currentError();
        if (error.code() != "cancelled")
            adapter.channel.output("stderr", error.what());
        return error.code() == "cancelled";
    }
}

// Serves the breakpoints that interrupted a run, and says whether the run goes on.
bool makeWay(Adapter& adapter) {
    bool goesOn = false;
    while (const std::optional<Message> request = adapter.inbox.takeIf(changesBreakpoints)) {
        serve(adapter, *request);
        goesOn = true;
    }
    return goesOn && !adapter.inbox.isCancelled();
}

// Says whether it was paused.
bool run(Adapter& adapter, Motion motion) {
    adapter.isRunning = true;
    while (moveOnce(adapter, motion))
        if (!runsOn(motion) || !makeWay(adapter))
            return true;
    return false;
}

void announceMotion(Adapter& adapter, bool wasPaused) {
    if (const std::optional<Message> pause = wasPaused ? adapter.inbox.takeIf(isPause) : std::nullopt)
        adapter.channel.respond(*pause);
    announceStop(adapter, adapter.session().stop(), wasPaused ? "pause" : nullptr);
}

bool isOver(const std::optional<Stop>& stop) {
    return stop && (stop->reason == Stop::Reason::End || stop->reason == Stop::Reason::Discard ||
                    stop->reason == Stop::Reason::Limit);
}

// Says whether the thread stands where the last one did. If not, its own place is all that is shown.
bool changeThread(Adapter& adapter, int thread) {
    Session& session = adapter.session();
    const Inbox::Work work(adapter.inbox, session.progress(), interruptsToStop);
    const bool isHere = adapter.threads.isHere(session, thread);
    session.pickLane(adapter.threads.laneOf(thread));
    if (!isHere)
        adapter.channel.output("console",
                               fmt::format("{} does not run that statement; this is its nearest one.",
                                           adapter.threads.nameOf(thread)));
    return isHere;
}

Json move(Adapter& adapter, const Arguments& arguments, Motion motion) {
    Session& session = adapter.session();
    const int thread = arguments["threadId"].integerOr(adapter.threads.current());
    adapter.threads.laneOf(thread);
    session.backtrace(); // It fails outside an invocation.
    // Only `continue` leaves the end, so that one step too many loses nothing.
    if (const std::optional<Stop> stop = session.stop(); motion == Motion::Continue && isOver(stop))
        adapter.afterwards([&adapter, stop] { announceEnd(adapter, *stop); });
    else if (thread == adapter.threads.current() || changeThread(adapter, thread))
        adapter.afterwards([&adapter, motion] { announceMotion(adapter, run(adapter, motion)); });
    else
        adapter.afterwards([&adapter] { announceStop(adapter, adapter.session().stop(), "step"); });
    return motion == Motion::Continue ? Json::object({{"allThreadsContinued", true}}) : Json::object();
}

template <Motion motion, Motion byInstruction = motion>
Json moveBy(Adapter& adapter, const Arguments& arguments) {
    if (arguments["granularity"].textOr("") == "instruction")
        return move(adapter, arguments, byInstruction);
    return move(adapter, arguments, motion);
}

// A run takes its own `pause` from the inbox, so there is nothing left to stop.
Json pause(Adapter& /*adapter*/, const Arguments& /*arguments*/) {
    return Json::object();
}

// Triggers act on arrival at a statement, and nothing has arrived at the first. Going back to it does.
Stop arriveAtFirstStatement(Session& session, Stop entry) {
    session.move(Motion::Step);
    Stop stop = session.move(Motion::ReverseStep);
    if (stop.reason == Stop::Reason::Breakpoint)
        return stop;
    entry.printed = std::move(stop.printed);
    return entry;
}

// A launch that could stop nowhere is a plain run, and ends as one.
bool staysAtEnd(const Adapter& adapter, const Stop& end) {
    return end.reason == Stop::Reason::Limit ||
           adapter.config.stopAtEnd.value_or(adapter.breakpoints.canStop());
}

} // namespace

void startInvocation(Adapter& adapter, bool isLaunch) {
    Session& session = adapter.session();
    const LaunchConfig& config = adapter.config;
    notePlace(adapter);
    std::optional<Stop> stop = session.stop();
    if (config.noDebug) {
        session.deleteBreakpoints();
        adapter.breakpoints.unplace();
    }
    const auto isAtEntry = [&](const Breakpoint& one) { return one.line == stop->place.line; };
    if (stop && stop->reason == Stop::Reason::Entry &&
        std::ranges::any_of(session.breakpoints(), isAtEntry)) {
        const Inbox::Work work(adapter.inbox, session.progress());
        stop = arriveAtFirstStatement(session, *stop);
    }
    if (stop)
        printStop(adapter, *stop);
    if (!stop || (config.stopOnEntry && !config.noDebug))
        return announceStop(adapter, stop, stop && stop->step == 0 ? "entry" : nullptr);
    if (stop->reason == Stop::Reason::Breakpoint)
        return announceStop(adapter, stop);

    const bool wasPaused = run(adapter, Motion::Continue);
    stop = session.stop();
    if (isOver(stop) && (config.noDebug || (isLaunch && !staysAtEnd(adapter, *stop))))
        announceEnd(adapter, *stop);
    else
        announceMotion(adapter, wasPaused);
}

std::vector<RequestKind> motionRequests() {
    using enum Motion;
    return {{"next", moveBy<Next, StepInstruction>},
            {"stepIn", moveBy<Step, StepInstruction>},
            {"stepOut", moveBy<Finish>},
            {"continue", moveBy<Continue>},
            {"stepBack", moveBy<ReverseNext, ReverseStepInstruction>},
            {"reverseContinue", moveBy<ReverseContinue>},
            {"pause", pause}};
}

} // namespace reticle::dap
