// What ends a session's answer to each kind of request. Another version of Reticle may have started the
// session, so what cannot be read is refused.
#pragma once

#include "ui/cli/commands/command_runner.h"
#include "ui/cli/commands/completion.h"
#include "ui/cli/relay/relay.h"

namespace reticle {

struct RunEnding {
    bool failed = true;
    CommandRunner::Outcome outcome = CommandRunner::Outcome::Failed;
    std::string repeatable;
    std::string prompt;
};

struct SessionDescription {
    std::string source;
    std::string path;
    std::string pick;
    bool isBusy = false;
    double idleSeconds = 0;
    double timeoutSeconds = 0; // 0 for never.
};

MessageFields fieldsOf(const RunEnding& ending);
MessageFields fieldsOf(const Completions& completions);
MessageFields fieldsOf(const SessionDescription& description);

std::optional<RunEnding> runEndingIn(const MessageFields& fields);
std::optional<Completions> completionsIn(const MessageFields& fields);
std::optional<SessionDescription> descriptionIn(const MessageFields& fields);

} // namespace reticle
