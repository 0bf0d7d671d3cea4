#include "ui/cli/commands/command.h"
#include "ui/cli/commands/frame_commands.h"

namespace reticle {
namespace {

// A count carries `continue` over breakpoints; any other motion ends at the first.
bool goesOnAfter(const Stop& stop, Motion motion) {
    if (motion == Motion::Continue || motion == Motion::ReverseContinue)
        return stop.reason == Stop::Reason::Breakpoint || stop.reason == Stop::Reason::Watchpoint;
    return stop.reason == Stop::Reason::Step;
}

Reply moveRepeatedly(Request& request, Motion motion) {
    const uint64_t count = request.words.empty() ? 1 : request.words.number<uint64_t>("N", 1);
    request.words.expectEnd();
    Session& session = request.session;
    Stop stop = session.move(motion);
    for (uint64_t done = 1; done < count && goesOnAfter(stop, motion); ++done) {
        if (session.progress().cancelled()) {
            stop.note = "interrupted";
            break;
        }
        std::vector<std::string> printed = std::move(stop.printed);
        stop = session.move(motion);
        printed.insert(printed.end(), stop.printed.begin(), stop.printed.end());
        stop.printed = std::move(printed);
    }
    return replyWithStop(session, stop);
}

template <Motion motion>
DebugCommand motionCommand(std::string_view name, const std::vector<std::string_view>& aliases,
                           std::string_view help, std::string_view details = {}) {
    return {.name = name,
            .aliases = aliases,
            .arguments = "[N]",
            .help = help,
            .handler = [](Request& request) { return moveRepeatedly(request, motion); },
            .repeats = true,
            .details = details,
            .example = name,
            .result = "stop"};
}

// The root has no siblings, so there the motion fails, and says how to pick an invocation.
template <Motion motion, int direction>
Reply moveOrWalk(Request& request) {
    Session& session = request.session;
    const bool walks = !session.stop() && session.list().self.path != "/";
    return walks ? walkToSibling(request, direction) : moveRepeatedly(request, motion);
}

Reply seekStep(Request& request) {
    const auto step = request.words.number<uint64_t>("STEP");
    request.words.expectEnd();
    Stop stop = request.session.seek(step);
    if (stop.step < step && stop.note.empty())
        stop.note = fmt::format("there is no step {}; the run ends here", step);
    return replyWithStop(request.session, stop);
}

} // namespace

CommandTopic movingCommands() {
    using enum Motion;
    return {
        "Move (N times)",
        {
            motionCommand<Step>(
                "step", {"s"}, "Run one statement, and go into its calls",
                "A move with a count ends early at a breakpoint, a watchpoint or either end of the run."),
            {.name = "next",
             .aliases = {"n"},
             .arguments = "[N]",
             .help = "Run one statement, with its calls; outside an invocation, go to the next node",
             .handler = moveOrWalk<Next, 1>,
             .repeats = true,
             .details = "Outside an invocation it moves to the next sibling, such as the next draw, and "
                        "fails past the last.",
             .example = "next 3",
             .result = "stop | listing"},
            {.name = "prev",
             .arguments = "[N]",
             .help = "As reverse-next; outside an invocation, go to the node before",
             .handler = moveOrWalk<ReverseNext, -1>,
             .repeats = true,
             .details = "Outside an invocation it fails before the first sibling.",
             .example = "prev",
             .result = "stop | listing"},
            motionCommand<Finish>(
                "finish", {"fin"}, "Run until this function returns",
                "It stops in the middle of the calling statement, and shows what was returned."),
            motionCommand<Continue>("continue", {"c"}, "Run to a breakpoint, a watchpoint or the end",
                                    "`continue N` goes on to the Nth hit. At the end it shows the outputs, "
                                    "and `print` still sees globals and buffers."),
            motionCommand<ReverseStep>("reverse-step", {"rs"}, "Go back one statement, into its calls"),
            motionCommand<ReverseNext>("reverse-next", {"rn"}, "Go back one statement, over its calls"),
            motionCommand<ReverseFinish>("reverse-finish", {"rf"}, "Go back to the call of this function"),
            motionCommand<ReverseContinue>(
                "reverse-continue", {"rc"}, "Go back to a breakpoint, a watchpoint or the start",
                "At a watchpoint it stops just before the statement that changes the value."),
            motionCommand<StepInstruction>(
                "stepi", {"si"}, "Run one SPIR-V instruction",
                "It needs no debug info, and mixes freely with the other motions. See `disassemble`."),
            motionCommand<ReverseStepInstruction>("reverse-stepi", {"rsi"}, "Go back one SPIR-V instruction"),
            {.name = "seek",
             .arguments = "STEP",
             .help = "Go to a step by its number; 0 is the first statement",
             .handler = seekStep,
             .details =
                 "Every stop and every row of `trace` has its step's number. Breakpoints do not stop it.",
             .example = "seek 41",
             .result = "stop"},
        }};
}

} // namespace reticle
