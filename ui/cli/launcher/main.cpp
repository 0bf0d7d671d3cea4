// The program `reticle`. Loading the libraries of the compiler and the window takes far longer than a warm
// session needs to answer, so this links none of them. It passes "-s ID ..." on to that session, and for
// anything else, or anything unusual, it becomes reticle-core.
#include "base/error.h"
#include "base/installation.h"
#include "ui/cli/relay/abrupt_end.h"
#include "ui/cli/relay/relay.h"
#include "ui/cli/relay/terminal.h"

#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <cstdio>
#include <cstring>

namespace reticle {
namespace {

// Empty if there is none. The session parses the words in earnest, and declines them if this guess is wrong.
std::string sessionNamedIn(const MessageFields& words) {
    if (words.empty() || !words[0].starts_with('-'))
        return {};
    for (size_t at = 0; at < words.size(); ++at) {
        for (const std::string_view option : {"--session=", "--session", "-s"}) {
            if (!words[at].starts_with(option))
                continue;
            std::string id = words[at].substr(option.size());
            if (id.empty() && at + 1 < words.size())
                id = words[at + 1];
            return isSessionId(id) ? id : "";
        }
    }
    return {};
}

std::optional<LocalConnection> reachSession(const std::string& id) {
    try {
        return id.empty() ? std::nullopt : connectLocal(sessionsFolder() + "/" + id);
    } catch (const Error&) {
        // reticle-core meets the same failure, and explains it.
        return std::nullopt;
    }
}

// The exit status, or none if reticle-core should take the call.
std::optional<int> askSession(const MessageFields& words) {
    const std::string id = sessionNamedIn(words);
    const std::optional<LocalConnection> session = reachSession(id);
    if (!session || !session->send(packRequest(requestFromHere(SessionRequest::Verb::Run, words))))
        return std::nullopt;
    const bool json = std::ranges::count(words, "--json") > 0;
    reportAbruptEnds(json);
    const std::optional<MessageFields> ending = relayAnswer(*session);
    if (!ending) {
        reportLostSession(id, json);
        return 1;
    }
    return ending->empty() ? std::nullopt : std::optional(exitStatusIn(*ending));
}

} // namespace
} // namespace reticle

int main(int count, char** arguments) {
    reticle::reserveStandardStreams();
    try {
        if (const auto status = reticle::askSession({arguments + std::min(count, 1), arguments + count}))
            return *status;
        const std::string core = reticle::findInstalled(reticle::InstalledPart::Core);
        ::execv(core.c_str(), arguments);
        reticle::fail("cannot-run", "cannot run {}: {}", core, std::strerror(errno));
    } catch (const std::exception& error) {
        std::fprintf(stderr, "error: %s\n", error.what());
        return 1;
    }
}
