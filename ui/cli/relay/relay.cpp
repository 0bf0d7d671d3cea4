#include "ui/cli/relay/relay.h"

#include "base/error.h"
#include "ui/cli/relay/progress_line.h"
#include "ui/cli/relay/terminal.h"

#include <cerrno>
#include <charconv>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace reticle {

std::string packFields(const MessageFields& fields) {
    std::string message;
    for (const std::string& field : fields)
        message.append(std::to_string(field.size())).append(":").append(field);
    return message;
}

MessageFields unpackFields(std::string_view message) {
    MessageFields fields;
    while (!message.empty()) {
        size_t size = 0;
        const char* colon = std::from_chars(message.data(), message.data() + message.size(), size).ptr;
        message.remove_prefix(colon - message.data());
        if (!message.starts_with(':') || size >= message.size())
            return {};
        fields.emplace_back(message.substr(1, size));
        message.remove_prefix(size + 1);
    }
    return fields;
}

SessionRequest requestFromHere(SessionRequest::Verb verb, MessageFields words) {
    std::error_code removed;
    return {verb,
            std::filesystem::current_path(removed),
            takesColour(stdout),
            takesColour(stderr),
            std::move(words),
            takesProgress()};
}

std::string packRequest(const SessionRequest& request) {
    const std::string letters{static_cast<char>(request.verb), request.colouredOut ? 'y' : 'n',
                              request.colouredErr ? 'y' : 'n', request.showsProgress ? 'y' : 'n'};
    return packFields({letters, request.folder}) + packFields(request.words);
}

std::optional<SessionRequest> unpackRequest(std::string_view message) {
    const MessageFields fields = unpackFields(message);
    if (fields.size() < 2 || fields[0].size() < 3)
        return std::nullopt;
    return SessionRequest{static_cast<SessionRequest::Verb>(fields[0][0]),
                          fields[1],
                          fields[0][1] == 'y',
                          fields[0][2] == 'y',
                          MessageFields(fields.begin() + 2, fields.end()),
                          fields[0].substr(3, 1) == "y"};
}

std::optional<MessageFields> receiveAnswer(const LocalConnection& session,
                                           const std::function<void(AnswerPart, std::string_view)>& show,
                                           const std::function<bool()>& wantsCancel) {
    for (bool mayCancel = static_cast<bool>(wantsCancel);;) {
        while (mayCancel && !session.awaitMessage(std::chrono::milliseconds(50)))
            if (wantsCancel())
                mayCancel = !session.send("cancel");
        const std::optional<std::string> message = session.receive();
        if (!message || message->empty())
            return std::nullopt;
        const std::string_view rest = std::string_view(*message).substr(1);
        const auto part = static_cast<AnswerPart>(message->front());
        if (part == AnswerPart::Ending)
            return unpackFields(rest);
        show(part, rest);
    }
}

std::optional<MessageFields> relayAnswer(const LocalConnection& session,
                                         const std::function<bool()>& wantsCancel) {
    const auto print = [](AnswerPart part, std::string_view text) {
        if (part == AnswerPart::Progress) {
            if (const MessageFields work = unpackFields(text); work.size() == 3)
                showProgress(
                    {work[0], std::strtof(work[1].c_str(), nullptr), std::strtod(work[2].c_str(), nullptr)});
        } else if (!putText(part == AnswerPart::Out ? stdout : stderr, text) && part == AnswerPart::Out)
            fail("cannot-write", "cannot write to standard output: {}", std::strerror(errno));
    };
    std::optional<MessageFields> ending = receiveAnswer(session, print, wantsCancel);
    eraseProgress();
    return ending;
}

int exitStatusIn(const MessageFields& ending) {
    return !ending.empty() && (ending[0] == "0" || ending[0] == "2") ? ending[0][0] - '0' : 1;
}

bool isSessionId(std::string_view text) {
    return !text.empty() && text.size() < 10 &&
           text.find_first_not_of("0123456789") == std::string_view::npos;
}

std::string sessionsFolder() {
    return runtimeFolder("sessions");
}

void reportLostSession(const std::string& id, bool json) {
    const std::string message =
        fmt::format("session {} died before it had answered; 'reticle -t SOURCE' starts another", id);
    putText(stderr, fmt::format("error: {}\n", message));
    if (json)
        putText(stdout,
                R"({"ok": false, "error": {"code": "session-died", "message": ")" + message + "\"}}\n");
}

} // namespace reticle
