#include "ui/cli/programs/call.h"
#include "ui/cli/programs/interrupt.h"

#include <fmt/format.h>

#include <algorithm>
#include <map>

namespace reticle {
namespace {

using Status = TestOutcome::Status;

struct Verdict {
    TestOutcome outcome;
    ExitStatus exitStatus = ExitStatus::Failure;
};

std::pair<const char*, Style> appearanceOf(Status status) {
    switch (status) {
    case Status::Pass: return {"pass", Style::Good};
    case Status::Fail: return {"fail", Style::Bad};
    case Status::Unsupported: return {"unsupported", Style::Warning};
    case Status::Error: break;
    }
    return {"error", Style::Bad};
}

// Whatever goes wrong with one source, the others are still tested.
Verdict testSource(const std::string& path, const Call& call, const Console& console) {
    std::unique_ptr<Session> session;
    try {
        session = openSession(path, call, console);
        const CancelOnInterrupt interrupt(session->progress());
        TestOutcome outcome = session->test(call.backend.value_or(Backend::Emulator));
        session->progress().throwIfCancelled();
        if (outcome.message.empty() && session->source().expectations.empty())
            outcome.message = "it ran, but has no expectations";
        return {outcome, outcome.status == Status::Pass ? ExitStatus::Success : ExitStatus::Failure};
    } catch (const std::exception&) {
        const Error error = currentError();
        if (error.code() == "cancelled")
            throw;
        if (error.code() == "unsupported")
            return {{Status::Unsupported, error.what()}};
        return {{Status::Error, error.what()}, session ? ExitStatus::Failure : ExitStatus::WrongCall};
    }
}

void showOutcome(const std::string& path, const TestOutcome& outcome, const Console& console) {
    const auto [name, style] = appearanceOf(outcome.status);
    StyledText text(fmt::format("{:<13}", name), style);
    text.line(path);
    if (!outcome.message.empty())
        text.add(std::string(13, ' ')).line(outcome.message, Style::Faint);
    console.show(Json::object({{"file", path}, {"status", name}, {"message", outcome.message}}), text);
}

} // namespace

ExitStatus testProgram(const Call& call, const Console& console) {
    std::map<Status, size_t> counts;
    ExitStatus worst = ExitStatus::Success;
    for (const std::string& path : call.sources) {
        const Verdict verdict = testSource(path, call, console);
        showOutcome(path, verdict.outcome, console);
        ++counts[verdict.outcome.status];
        worst = std::max(worst, verdict.exitStatus);
    }
    if (call.sources.size() > 1 && !console.showsJson()) {
        std::vector<std::string> parts;
        parts.reserve(counts.size());
        for (const auto& [status, count] : counts)
            parts.push_back(fmt::format("{} {}", count, appearanceOf(status).first));
        console.show({}, StyledText().line(
                             fmt::format("{} sources: {}", call.sources.size(), fmt::join(parts, ", "))));
    }
    return worst;
}

} // namespace reticle
