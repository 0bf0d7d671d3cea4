#include "ui/cli/commands/command_runner.h"

#include "ui/cli/arguments/option_values.h"
#include "ui/cli/commands/hint.h"
#include "ui/cli/output/stops.h"

namespace reticle {
namespace {

// Names the command that gives what was left out.
void pointToRest(Reply& reply, const std::string& asked) {
    if (!reply.isCut)
        return;
    const std::string rest = reply.rest.empty() ? asked + " --limit 0" : reply.rest;
    reply.json.add("rest", rest);
    reply.text.line(fmt::format("('{}' shows {})", rest, reply.rest.empty() ? "all" : "more"), Style::Faint);
}

} // namespace

void CommandRunner::serve(const Console& console, CommandBounds bounds) {
    console_ = &console;
    bounds_ = bounds;
    anyFailed_ = false;
}

CommandRunner::Outcome CommandRunner::run(const std::string& line) {
    Json json = Json::object({{"command", line}});
    repeatable_.clear();
    Reply reply;
    try {
        reply = answer(line);
    } catch (const std::exception&) {
        const Error error = currentError();
        anyFailed_ = true;
        const std::string hint = hintAfter(error, session_);
        if (!hint.empty())
            json.add("hint", hint);
        console_->failure(error, json);
        if (!hint.empty())
            console_->notice(hint);
        return error.code() == "cancelled" ? Outcome::Cancelled : Outcome::Failed;
    }
    for (const std::string& notice : session_.takeNotices())
        console_->notice(notice);
    json.add("ok", true);
    json.add("result", reply.json);
    console_->show(json, reply.text);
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
    try {
        Words words(text.substr(name.size()));
        const size_t limit = words.numberOption<size_t>("--limit").value_or(bounds_.limit);
        std::optional<double> seconds = bounds_.seconds;
        if (const auto given = takeOption(words, "--deadline", "SECONDS"))
            seconds = given->seconds();
        const std::string asked(trimmed(fmt::format("{} {}", command.name, words.peekAll())));

        Request request{session_,  *console_, limit,        Words(words.peekAll()),
                        lastPick_, command,   sourceFolder_};
        Reply reply = answerWithin(seconds, line, request);
        pointToRest(reply, asked);
        if (command.repeats)
            repeatable_ = line;
        return reply;
    } catch (const Error& error) {
        if (error.code() != "bad-arguments")
            throw;
        fail("bad-arguments", "{}; usage: {}", error.what(), usageOf(command));
    }
}

Reply CommandRunner::answerWithin(std::optional<double> seconds, const std::string& line, Request& request) {
    const auto giveUp = [&](const Error& error) {
        console_->failure(error, Json::object({{"command", line}}));
        escape_();
    };
    std::optional<Deadline> deadline;
    deadline.emplace(
        seconds, [&] { session_.progress().cancel(); }, escape_ ? giveUp : Deadline::GiveUp());
    try {
        Reply reply = request.command.handler(request);
        // A move that was cut short still gives a stop.
        if (!deadline->hasPassed())
            return reply;
    } catch (const Error& error) {
        if (error.code() != "cancelled" || !deadline->hasPassed())
            throw;
    }
    std::string message = deadline->error().what();
    deadline.reset();
    session_.progress().reset();
    if (const std::optional<Stop> stop = session_.stop())
        message += fmt::format("; the invocation stands in {}, step {}",
                               textOfStackFrame(stop->place).render(false), stop->step);
    throw Error("deadline", message);
}

} // namespace reticle
