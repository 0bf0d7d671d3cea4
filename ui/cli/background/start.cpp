// `reticle -t` and `reticle -s`.
#include "ui/cli/background/remote.h"
#include "ui/cli/background/server.h"
#include "ui/cli/programs/debug.h"

namespace reticle {
namespace {

ExitStatus startAndRun(const Call& call, const Console& console) {
    if (call.has("--oneshot"))
        return debugSource(call.text("--trace"), call, console);
    // A wrong option is refused before there is a session to leave behind.
    const CommandScript script = scriptOf(call);
    sessionOptionsOf(call);
    timeoutOf(call);
    const std::variant<std::string, ExitStatus> started = startSession(call.text("--trace"), call);
    if (const ExitStatus* failure = std::get_if<ExitStatus>(&started))
        return *failure;
    const auto& id = std::get<std::string>(started);
    try {
        console.show(
            Json::object(
                {{"command", "open"}, {"ok", true}, {"result", Json::object({{"session", std::stoi(id)}})}}),
            StyledText().line(fmt::format("Session {} created.", id)));
    } catch (const Error&) {
        // Nobody has learnt its id.
        connectToSession(id).send(packRequest({.verb = SessionRequest::Verb::End}));
        throw;
    }
    return runInSession(id, script, console);
}

ExitStatus reuseSession(const Call& call, const Console& console) {
    const CommandScript script = scriptOf(call);
    return (script.commands.empty() ? converseWithSession : runInSession)(call.text("--session"), script,
                                                                          console);
}

} // namespace

CliProgram startSessionProgram() {
    return {
        .name = "-t",
        .usage = "SOURCE [-c COMMAND]...",
        .summary = "Start a background session, and run the commands in it",
        .details = "It prints `Session 412 created.` and returns, while the session keeps the frame, its "
                   "replay, your place and your breakpoints. Only your own user can reach it. If the source "
                   "cannot be opened, no session is left.",
        .example = "reticle -t frame.rtrace -c list\nreticle --oneshot -t frame.rtrace -c graph",
        .options = {{"-t,--trace", "SOURCE", "Any source, not only a trace"},
                    {"--oneshot", "", "Leave no session behind; the same as 'reticle debug'"},
                    {"--timeout", "SECONDS",
                     "End the session once it has been idle this long (7200); 0 for never"},
                    replayBackendOption},
        .groups = sourceOptionGroups({&scriptOptions(), &pickOptions()}),
        .bounds = CliProgram::Bounds::EachCommand,
        .result = "{command: 'open', ok: boolean, result: {session: integer (its id)}}",
        .handler = startAndRun,
    };
}

CliProgram reuseSessionProgram() {
    return {
        .name = "-s",
        .usage = "ID [-c COMMAND]...",
        .summary = "Run commands in a session",
        .details = "Relative paths, colours and options are this call's own. Callers take turns, each with "
                   "its whole list. If one is killed, its command is cancelled and the session goes on. With "
                   "no `-c` it shows a prompt or reads standard input, as `debug` does.",
        .example = "reticle -s 412 -c 'go commands/cb0/re0/draw0' -c 'info pipeline'",
        .options = {{"-s,--session", "ID", "The number that -t printed"}},
        .groups = {&scriptOptions(), &pickOptions()},
        .bounds = CliProgram::Bounds::EachCommand,
        .handler = reuseSession,
    };
}

} // namespace reticle
