#include "ui/cli/commands/command_runner.h"

namespace reticle {

CommandRunner::Outcome CommandRunner::run(const std::string& line) {
    Json json = Json::object({{"command", line}});
    repeatable_.clear();
    Reply reply;
    try {
        reply = answer(line);
    } catch (const std::exception&) {
        const Error error = currentError();
        anyFailed_ = true;
        console_.failure(error, json);
        return error.code() == "cancelled" ? Outcome::Cancelled : Outcome::Failed;
    }
    json.add("ok", true);
    json.add("result", reply.json);
    console_.show(json, reply.text);
    // An interrupted move still gives a stop, but not the one that the next command expects.
    const bool cancelled = session_.progress().cancelled();
    anyFailed_ = anyFailed_ || reply.foundFault || cancelled;
    if (cancelled)
        return Outcome::Cancelled;
    return reply.quits ? Outcome::Quit : Outcome::Done;
}

Reply CommandRunner::answer(const std::string& line) {
    const std::string_view text = trimmed(line);
    // An expression may follow at once, as in "print(a)".
    const std::string_view name = text.substr(0, std::min(text.find_first_of(blanks), text.find('(')));
    const DebugCommand& command = commandNamed(name);
    Request request{session_, console_, limit_, Words(text.substr(name.size())), lastPick_};
    try {
        Reply reply = command.handler(request);
        if (command.repeats)
            repeatable_ = line;
        return reply;
    } catch (const Error& error) {
        if (error.code() != "bad-arguments")
            throw;
        fail("bad-arguments", "{}; usage: {}", error.what(), usageOf(command));
    }
}

} // namespace reticle
