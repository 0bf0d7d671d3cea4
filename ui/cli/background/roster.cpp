// `reticle -l` and `reticle --terminate`.
#include "ui/cli/background/endings.h"
#include "ui/cli/background/remote.h"
#include "ui/cli/output/table.h"

#include <cmath>
#include <csignal>

namespace reticle {
namespace {

// A session answers these requests on a thread of their own, so only a stopped process takes this long.
constexpr std::chrono::seconds rosterPatience{5};

std::string spokenDuration(double seconds) {
    if (seconds < 120)
        return fmt::format("{:.0f} s", seconds);
    return seconds < 7200 ? fmt::format("{:.0f} min", seconds / 60) : fmt::format("{:.0f} h", seconds / 3600);
}

std::pair<Json, TextRow> describeSession(const std::string& id, const LocalConnection& session) {
    session.send(packRequest({.verb = SessionRequest::Verb::Describe}));
    const std::string message = session.receive(rosterPatience).value_or("");
    const std::optional<SessionDescription> description =
        message.empty() ? std::nullopt : descriptionIn(unpackFields(message.substr(1)));
    Json json = Json::object({{"session", std::stoi(id)}, {"pid", session.peer()}});
    if (!description) {
        json.add("state", "not-answering");
        return {json, {{id, Style::Name}, {"not answering", Style::Warning}}};
    }
    const auto& [source, path, pick, isBusy, idleSeconds, timeout] = *description;
    const double idle = std::round(idleSeconds * 1000) / 1000;
    json.add("state", isBusy ? "busy" : "idle");
    json.add("source", source);
    json.add("path", path);
    json.add("pick", pick.empty() ? Json() : Json(pick));
    json.add("idle_seconds", idle);
    json.add("timeout_seconds", timeout == 0 ? Json() : Json(timeout));
    return {json,
            {{id, Style::Name},
             {source},
             {path, Style::Place},
             {pick},
             {isBusy ? "busy" : "idle for " + spokenDuration(idle), Style::Faint}}};
}

ExitStatus listSessions(const Call& /*call*/, const Console& console) {
    Json sessions = Json::array();
    std::vector<TextRow> table;
    for (const std::string& id : sessionIds()) {
        if (const std::optional<LocalConnection> session = findSession(id)) {
            const auto [json, row] = describeSession(id, *session);
            sessions.append(json);
            table.push_back(row);
        }
    }
    console.show(Json::object({{"sessions", sessions}}),
                 table.empty() ? StyledText().line("No sessions; 'reticle -t SOURCE' starts one.")
                               : textOfTable(table, ""));
    return ExitStatus::Success;
}

void endSession(const std::string& id, const LocalConnection& session) {
    session.send(packRequest({.verb = SessionRequest::Verb::End}));
    // From another container the process has no id, and 0 would mean our own group.
    if (session.awaitMessage(rosterPatience) || session.peer() <= 0)
        return;
    ::kill(session.peer(), SIGKILL);
    session.awaitMessage(rosterPatience);
    std::error_code gone;
    std::filesystem::remove(sessionsFolder() + "/" + id, gone);
}

ExitStatus terminateSessions(const Call& call, const Console& console) {
    Json ended = Json::array();
    StyledText text;
    const auto end = [&](const std::string& id, const LocalConnection& session) {
        endSession(id, session);
        ended.append(std::stoi(id));
        text.line(fmt::format("Session {} terminated.", id));
    };
    for (const OptionValue& given : call.values("--terminate")) {
        if (given.text != "all") {
            end(given.text, connectToSession(given.text));
            continue;
        }
        for (const std::string& id : sessionIds())
            if (const std::optional<LocalConnection> session = findSession(id))
                end(id, *session);
    }
    console.show(Json::object({{"terminated", ended}}),
                 ended.text() == "[]" ? StyledText().line("No sessions.") : text);
    return ExitStatus::Success;
}

} // namespace

CliProgram listSessionsProgram() {
    return {
        .name = "-l",
        .summary = "List your sessions",
        .details = "It shows each one's source, place and idle time, even while it is busy.",
        .example = "reticle -l",
        .options = {{"-l,--list-sessions", "", "The long form"}},
        .result = "{sessions: [{session: integer, pid: integer, state: 'idle' | 'busy' | 'not-answering', "
                  "source?: string, path?: string, pick?: string | null, idle_seconds?: number, "
                  "timeout_seconds?: number | null}]}",
        .handler = listSessions,
    };
}

CliProgram terminateSessionsProgram() {
    return {
        .name = "--terminate",
        .usage = "ID|all",
        .summary = "End a session, or all of yours",
        .details = "A command that is running is cancelled. It returns once the session has gone.",
        .example = "reticle --terminate 412",
        .options = {{"--terminate", "ID|all", "May be given more than once"}},
        .result = "{terminated: [integer] (ids)}",
        .handler = terminateSessions,
    };
}

} // namespace reticle
