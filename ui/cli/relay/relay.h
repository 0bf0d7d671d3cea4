// How a caller talks to a background session. It sends one request. The session answers with any number of
// messages for standard output and standard error, and then one that ends the answer.
#pragma once

#include "base/local_socket.h"

#include <functional>

namespace reticle {

using MessageFields = std::vector<std::string>;

std::string packFields(const MessageFields& fields);
// Empty if the message is malformed.
MessageFields unpackFields(std::string_view message);

struct SessionRequest {
    enum class Verb : char {
        Run = 'r',      // `words` are a command line. The answer ends with no fields if it is declined.
        Complete = 'c', // `words` hold a half-typed line.
        Describe = 'd',
        End = 'e', // The connection closes when the process has gone.
    };
    Verb verb = Verb::Run;
    std::string folder; // The caller's.
    bool colouredOut = false;
    bool colouredErr = false;
    MessageFields words;
    bool showsProgress = false;
};

// With this process's folder and colours.
SessionRequest requestFromHere(SessionRequest::Verb verb, MessageFields words = {});
std::string packRequest(const SessionRequest& request);
std::optional<SessionRequest> unpackRequest(std::string_view message);

// The first byte of each message of an answer.
enum class AnswerPart : char {
    Out = 'o',
    Err = 'e',
    Progress = 'p', // Only to a caller that shows it. Its fields are a WorkState's.
    Ending = 'x',
};

// Shows the answer as it comes, and gives the fields that end it; none if the session went away. If
// `wantsCancel` ever holds, the session is asked to stop.
std::optional<MessageFields> receiveAnswer(const LocalConnection& session,
                                           const std::function<void(AnswerPart, std::string_view)>& show,
                                           const std::function<bool()>& wantsCancel = {});
// The same, on standard output and standard error. Fails with "cannot-write".
std::optional<MessageFields> relayAnswer(const LocalConnection& session,
                                         const std::function<bool()>& wantsCancel = {});
// From the fields that end a Run, or the start of a session. What cannot be read counts as a failure.
int exitStatusIn(const MessageFields& ending);

// An id is a number, so it is safe in a path and in JSON.
bool isSessionId(std::string_view text);
std::string sessionsFolder();
// Says that the session went away before it had answered.
void reportLostSession(const std::string& id, bool json);

} // namespace reticle
