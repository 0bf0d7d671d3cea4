#include "base/files.h"
#include "replay/gpu/worker_reuse.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/output/junit.h"
#include "ui/cli/output/lines.h"
#include "ui/cli/programs/program.h"
#include "ui/cli/progress/progress_bar.h"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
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

TestOutcome outcomeOfTest(Session& session, Backend backend) {
    TestOutcome outcome = session.test(backend);
    session.progress().throwIfCancelled();
    if (outcome.message.empty() && session.source().expectations.empty())
        outcome.message = "it ran, but has no expectations";
    return outcome;
}

// Whatever goes wrong with one source, the others are still tested.
Verdict testSource(const std::string& path, const Call& call, const Console& console) {
    std::unique_ptr<Session> session;
    try {
        session = openSession(path, call, console);
        const CancelOnInterrupt interrupt(session->progress());
        const TestOutcome outcome = outcomeOfTest(*session, call.backend(Backend::Emulator));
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

Reply replyWithOutcome(const std::string& path, const TestOutcome& outcome) {
    const auto [name, style] = appearanceOf(outcome.status);
    StyledText text(fmt::format("{:<13}", name), style);
    text.line(path);
    if (!outcome.message.empty())
        text.add(std::string(13, ' ')).add(textOfLines(outcome.message, Style::Faint, std::string(13, ' ')));
    return {Json::object({{"file", path}, {"status", name}, {"message", outcome.message}}), text,
            outcome.status != Status::Pass};
}

void showTotals(const std::vector<TimedOutcome>& outcomes, const Console& console) {
    std::map<Status, size_t> counts;
    for (const TimedOutcome& timed : outcomes)
        ++counts[timed.outcome.status];
    std::vector<std::string> parts;
    parts.reserve(counts.size());
    for (const auto& [status, count] : counts)
        parts.push_back(fmt::format("{} {}", count, appearanceOf(status).first));
    console.show({},
                 StyledText().line(fmt::format("{} sources: {}", outcomes.size(), fmt::join(parts, ", "))));
}

ExitStatus testSources(const Call& call, const Console& console) {
    // A wrong option is the call's fault, and no source's.
    sessionOptionsOf(call);
    std::vector<TimedOutcome> outcomes;
    for (const std::string& path : call.operands())
        outcomes.push_back({path, {Status::Error, "the run ended before this was tested"}});
    // Written before and after each source, so that a run that is cut short never leaves an older success.
    const auto report = [&, file = call.value("--junit")] {
        if (file)
            writeFile(file->text, junitOf(outcomes));
    };
    try {
        report();
    } catch (const Error& error) {
        throw WrongCall(error);
    }

    const GpuWorkerReuse oneWorker;
    ExitStatus worst = ExitStatus::Success;
    std::atomic<size_t> tested = 0;
    const ProgressBar bar("test " + counted(outcomes.size(), "source"), [&, count = outcomes.size()] {
        const float within = fractionOfInterruptibleWork();
        return count == 1 ? within
                          : (static_cast<float>(tested) + std::max(within, 0.0F)) / static_cast<float>(count);
    });
    for (TimedOutcome& timed : outcomes) {
        const auto start = std::chrono::steady_clock::now();
        const Verdict verdict = testSource(timed.file, call, console);
        ++tested;
        timed.outcome = verdict.outcome;
        timed.seconds = std::chrono::duration<double>(std::chrono::steady_clock::now() - start).count();
        report();
        const Reply reply = replyWithOutcome(timed.file, timed.outcome);
        console.show(reply.json, reply.text);
        worst = std::max(worst, verdict.exitStatus);
    }
    if (outcomes.size() > 1 && !console.showsJson())
        showTotals(outcomes, console);
    return worst;
}

Reply testInSession(Request& request) {
    const std::optional<OptionValue> on = takeOption(request.words, "--on", "gpu|emulator");
    request.words.expectEnd();
    return replyWithOutcome(request.session.path(),
                            outcomeOfTest(request.session, on ? on->backend() : Backend::Emulator));
}

constexpr std::string_view testResult =
    "{file: string, status: 'pass' | 'fail' | 'unsupported' | 'error', message: string}";

} // namespace

CliProgram testProgram() {
    return {
        .name = "test",
        .usage = "SOURCE...",
        .summary = "Check the expectations in AmberScripts and projects",
        .details = "It reports on each source, and succeeds only if all pass. In the emulator it needs no "
                   "GPU and no display.",
        .example = "reticle test tests/*.amber --junit report.xml",
        .operands = {"SOURCE", 1, SIZE_MAX},
        .options = {{"--on", "gpu|emulator", "What runs them (emulator)"},
                    {"--junit", "FILE", "Also write the outcomes there, as JUnit XML"}},
        .groups = sourceOptionGroups(),
        .result = testResult,
        .handler = testSources,
    };
}

DebugCommand testCommand() {
    return {.name = "test",
            .arguments = "[--on gpu|emulator]",
            .help = "Check the source's expectations",
            .handler = testInSession,
            .details = "By default in the emulator. Unless all hold, the exit status is 1.",
            .example = "test --on gpu",
            .result = testResult};
}

} // namespace reticle
