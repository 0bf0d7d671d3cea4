#include "ui/cli/background/remote.h"

#include "ui/cli/background/endings.h"
#include "ui/cli/prompt/prompt.h"

#include <fmt/format.h>
#include <unistd.h>

#include <algorithm>

namespace reticle {
namespace {

std::string socketOfSession(const std::string& id) {
    return sessionsFolder() + "/" + id;
}

std::string sessionsOnOffer() {
    std::vector<std::string> ids = sessionIds();
    std::erase_if(ids, [](const std::string& id) { return !findSession(id); });
    return ids.empty()
               ? "'reticle -t SOURCE' starts one"
               : fmt::format("those that run are {} ('reticle -l' describes them)", fmt::join(ids, ", "));
}

MessageFields wordsOfScript(const std::string& id, const CommandScript& script, bool json) {
    MessageFields words{"-s", id, "--limit", std::to_string(script.bounds.limit)};
    for (const auto& [flag, isSet] :
         {std::pair{"--json", json}, {"--echo", script.echo}, {"--keep-going", script.keepGoing}})
        if (isSet)
            words.emplace_back(flag);
    if (script.bounds.seconds)
        words.insert(words.end(), {"--deadline", fmt::to_string(*script.bounds.seconds)});
    if (!script.pick.empty())
        words.insert(words.end(), {"-c", script.pick});
    for (const std::string& command : script.commands)
        words.insert(words.end(), {"-c", command});
    return words;
}

// Sends requests one at a time, and remembers what the last run left.
class RemoteRunner {
public:
    RemoteRunner(std::string id, const Console& console) : id_(std::move(id)), json_(console.showsJson()) {}

    CommandRunner::Outcome run(const CommandScript& script, const std::function<bool()>& wantsCancel = {}) {
        const std::optional<MessageFields> ending =
            ask(SessionRequest::Verb::Run, wordsOfScript(id_, script, json_), wantsCancel);
        if (!ending) {
            reportLostSession(id_, json_);
            anyFailed_ = true;
            return CommandRunner::Outcome::Quit;
        }
        const std::optional<RunEnding> understood = runEndingIn(*ending);
        if (!understood)
            fail("session-died",
                 "session {} did not understand; another version of Reticle may have started it", id_);
        last_ = *understood;
        anyFailed_ = anyFailed_ || last_.failed;
        return last_.outcome;
    }

    // Tab at the prompt has no way to fail.
    Completions complete(const std::string& line) const {
        try {
            const MessageFields ending =
                ask(SessionRequest::Verb::Complete, {line}, {}).value_or(MessageFields());
            return completionsIn(ending).value_or(Completions());
        } catch (const Error&) {
            return {};
        }
    }

    ExitStatus status() const { return anyFailed_ ? ExitStatus::Failure : ExitStatus::Success; }
    const std::string& repeatable() const { return last_.repeatable; }
    std::string prompt() const { return last_.prompt.empty() ? "(reticle) " : last_.prompt; }

private:
    std::optional<MessageFields> ask(SessionRequest::Verb verb, MessageFields words,
                                     const std::function<bool()>& wantsCancel) const {
        const LocalConnection session = connectToSession(id_);
        session.send(packRequest(requestFromHere(verb, std::move(words))));
        return relayAnswer(session, wantsCancel);
    }

    std::string id_;
    bool json_;
    bool anyFailed_ = false;
    RunEnding last_;
};

CommandScript scriptOfLine(const CommandScript& settings, const std::string& line) {
    return {.commands = {line}, .bounds = settings.bounds, .echo = settings.echo};
}

void promptForSession(RemoteRunner& runner, const CommandScript& script, const Console& console) {
    Progress typing;
    const CancelOnInterrupt interrupt(typing, CancelOnInterrupt::SecondTime::Cancels);
    const auto run = [&](const std::string& line) {
        typing.reset();
        return runner.run(scriptOfLine(script, line), [&] { return typing.cancelled(); }) !=
               CommandRunner::Outcome::Quit;
    };
    Prompt prompt(promptScreen(console), [&](const std::string& line) { return runner.complete(line); });
    for (bool goesOn = run(script.pick.empty() ? "status" : script.pick); goesOn;) {
        const std::optional<std::string> typed = prompt.read(runner.prompt());
        const std::string line = typed == "" ? runner.repeatable() : typed.value_or("");
        goesOn = typed && (line.empty() || run(line));
    }
}

} // namespace

std::vector<std::string> sessionIds() {
    std::vector<std::string> ids = socketsIn(sessionsFolder());
    std::erase_if(ids, [](const std::string& name) { return !isSessionId(name); });
    std::ranges::sort(ids, {}, [](const std::string& id) { return std::stoi(id); });
    return ids;
}

std::optional<LocalConnection> findSession(const std::string& id) {
    const std::string path = socketOfSession(id);
    std::optional<LocalConnection> session = connectLocal(path);
    std::error_code gone;
    const auto made = std::filesystem::last_write_time(path, gone);
    // One that has only just been made may be about to listen.
    if (!session && !gone && std::filesystem::file_time_type::clock::now() - made > std::chrono::seconds(10))
        std::filesystem::remove(path, gone);
    return session;
}

LocalConnection connectToSession(const std::string& id) {
    if (!isSessionId(id))
        throw WrongCall({"no-such-session",
                         fmt::format("a session's id is a number, not '{}'; {}", id, sessionsOnOffer())});
    if (std::optional<LocalConnection> session = connectLocal(socketOfSession(id)))
        return std::move(*session);
    std::error_code gone;
    if (std::filesystem::remove(socketOfSession(id), gone))
        throw WrongCall({"session-died", fmt::format("session {} has died; {}", id, sessionsOnOffer())});
    throw WrongCall({"no-such-session", fmt::format("there is no session {}; {}", id, sessionsOnOffer())});
}

ExitStatus runInSession(const std::string& id, const CommandScript& script, const Console& console) {
    RemoteRunner runner(id, console);
    if (!script.pick.empty() || !script.commands.empty())
        runner.run(script);
    return runner.status();
}

ExitStatus converseWithSession(const std::string& id, const CommandScript& script, const Console& console) {
    connectToSession(id);
    RemoteRunner runner(id, console);
    if (::isatty(STDIN_FILENO) != 0) {
        promptForSession(runner, script, console);
        return ExitStatus::Success;
    }
    const RunLine run = [&](const std::string& line) { return runner.run(scriptOfLine(script, line)); };
    if (runScript(script, run))
        runStandardInput(run);
    return runner.status();
}

} // namespace reticle
