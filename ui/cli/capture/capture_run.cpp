// Follows a program from its start, or from now, until it is captured or has ended.
#include "base/overloaded.h"
#include "capture/client/capture_target.h"
#include "capture/client/processes.h"
#include "ui/cli/capture/capture_call.h"
#include "ui/cli/progress/progress_bar.h"

#include <fmt/format.h>
#include <unistd.h>

#include <atomic>
#include <csignal>
#include <filesystem>
#include <set>

namespace reticle {
namespace {

using namespace std::chrono_literals;
using CaptureClock = std::chrono::steady_clock;

std::atomic<int> caughtSignal = 0;
std::atomic<bool> cameFromTerminal = false; // Then the program has it too.

void catchEndingSignals() {
    struct sigaction action {};
    action.sa_sigaction = [](int number, siginfo_t* about, void* /*context*/) {
        cameFromTerminal = about->si_code == SI_KERNEL;
        caughtSignal = number;
    };
    action.sa_flags = SA_SIGINFO | SA_RESTART;
    // One that is ignored, as under nohup, stays so for the program too.
    for (const int number : {SIGINT, SIGTERM, SIGHUP})
        if (struct sigaction old{}; ::sigaction(number, nullptr, &old) == 0 && old.sa_handler != SIG_IGN)
            ::sigaction(number, &action, nullptr);
}

class CaptureRun {
public:
    CaptureRun(const CaptureCall& call, const Console& console, CaptureTarget& target)
        : call_(call), console_(console), target_(target) {}

    void run() {
        const CaptureClock::time_point start = CaptureClock::now();
        bool hasExplainedWait = isLaunched();
        while (!isOver()) {
            if (const std::optional<TargetEvent> event = target_.nextEvent(20ms))
                take(*event);
            passOnSignal();
            showSaving();
            if (endAt_ && !isEnding_ && CaptureClock::now() >= *endAt_)
                endProgramSoon();
            if (call_.deadline && !isLate_ &&
                std::chrono::duration<double>(CaptureClock::now() - start).count() > *call_.deadline) {
                isLate_ = true;
                endProgramSoon();
            }
            if (!hasExplainedWait && !isSaved_ && CaptureClock::now() > start + 3s && !call_.dryRun) {
                hasExplainedWait = true;
                console_.notice(reasonToWait());
            }
        }
        if (failure_)
            throw Error(*failure_);
        if (call_.dryRun ? !furthest_ : !isSaved_)
            failAsNotReached();
        if (isLaunched() && !isEnding_ && target_.state().number != 0)
            console_.notice(fmt::format("{} {}", call_.command[0], toString(target_.state())));
    }

private:
    bool isLaunched() const { return !call_.command.empty(); }

    bool isOver() {
        if (!isLaunched() && (isSaved_ || failure_ || isEnding_))
            return true;
        return target_.hasEnded(!isSaved_ && !failure_ && !isEnding_);
    }

    std::string reasonToWait() const {
        if (factsOfProcess(call_.process).value_or(ProcessFacts{}).isStopped)
            return fmt::format("process {} is stopped; it is captured once it goes on", call_.process);
        return fmt::format("waiting for process {} to {}", call_.process,
                           !target_.isConnected()      ? "use Vulkan"
                           : call_.order.scope.empty() ? "finish the frame"
                                                       : "finish the scope");
    }

    // No bar shows before that, since the program's own output would run into it.
    void showSaving() {
        if (hasHeardOutcome_)
            saving_.reset();
        else if (!saving_ && target_.hasBegunToSave())
            saving_.emplace("saving the trace");
    }

    void passOnSignal() {
        if (const int number = caughtSignal.exchange(0); number != 0) {
            isEnding_ = true;
            if (!cameFromTerminal)
                target_.signal(number);
        }
        if (killAt_ && CaptureClock::now() > *killAt_)
            target_.signal(SIGKILL);
    }

    void take(const TargetEvent& event) {
        std::visit(Overloaded{[&](const ProgramStatus& status) {
                                  if (!furthest_ || status.submissions >= furthest_->submissions)
                                      furthest_ = status;
                              },
                              [&](const SubmissionSeen& seen) { list(seen, event.process); },
                              [&](const ScopeSeen& scope) { scopes_.insert(scope.label); },
                              [&](const CaptureNotice& notice) {
                                  console_.notice(notice.message);
                                  isSaved_ = isSaved_ && !notice.retracts;
                                  if (notice.retracts)
                                      endAt_.reset();
                              },
                              [&](const CaptureSaved& saved) {
                                  showSaved(saved, call_.output, event.process, console_);
                                  isSaved_ = true;
                                  // It may be an upload before the program's window, and be taken back.
                                  const bool isInDoubt =
                                      saved.draws + saved.dispatches == 0 && !call_.order.perSubmit;
                                  concludeWith(event.process, isInDoubt ? 2s : 0s);
                              },
                              [&](const CaptureFailed& failed) {
                                  failure_.emplace(failed.code, "nothing was captured: " + failed.message);
                                  if (isLaunched() && !call_.endsProgram)
                                      console_.notice("the program runs on, though " +
                                                      std::string(failure_->what()));
                                  concludeWith(event.process);
                              }},
                   event.event);
    }

    void list(const SubmissionSeen& seen, pid_t process) {
        // Each process counts its own frames.
        if (const pid_t last = std::exchange(listed_, process); last != 0 && last != process)
            console_.notice(fmt::format("from process {} ({}):", process,
                                        factsOfProcess(process).value_or(ProcessFacts{"ended"}).name));
        showSubmission(seen, process, console_);
    }

    void concludeWith(pid_t process, std::chrono::seconds delay = 0s) {
        hasHeardOutcome_ = true;
        target_.keepOnly(process);
        if (call_.endsProgram)
            endAt_ = CaptureClock::now() + delay;
    }

    void endProgramSoon() {
        isEnding_ = true;
        target_.signal(SIGTERM);
        killAt_ = CaptureClock::now() + 3s;
    }

    [[noreturn]] void failAsNotReached() const {
        if (isLate_)
            fail("deadline", "nothing was captured within the deadline of {:g} s", *call_.deadline);
        if (isEnding_ && !isLaunched())
            fail("cancelled", "cancelled");
        const std::string ended = isLaunched()
                                      ? fmt::format("{} {}", call_.command[0], toString(target_.state()))
                                      : fmt::format("process {} ended", call_.process);
        if (!furthest_)
            fail("no-vulkan", "{}, and no process{} made a Vulkan device with the capture layer", ended,
                 call_.only.empty() ? "" : fmt::format(" called '{}'", call_.only));
        const bool bySubmissions = call_.order.perSubmit || furthest_->unit == FrameUnit::Submission;
        const uint64_t frames = bySubmissions ? furthest_->submissions : furthest_->frames;
        const std::string count = fmt::format("{} after {}", ended, counted(frames, "frame"));
        if (const std::string& scope = call_.order.scope; scopes_.contains(scope))
            fail("no-such-scope", "{}, and submitted nothing in a whole scope '{}'{}", count, scope,
                 call_.order.frame > 0U ? fmt::format(" from frame {} on", *call_.order.frame) : "");
        else if (!scope.empty())
            fail("no-such-scope", "{}, and opened no scope '{}'; it has {}", count, scope,
                 scopes_.empty() ? "none" : fmt::format("'{}'", fmt::join(scopes_, "', '")));
        fail("no-such-frame", "{}, so {} never came{}", count,
             call_.order.frame ? fmt::format("frame {}", *call_.order.frame) : "the next",
             frames == 0 && furthest_->submissions > 0
                 ? fmt::format("; --per-submit counts its {} as frames",
                               counted(furthest_->submissions, "submission"))
             : frames > 0 && call_.order.frame ? fmt::format("; the last was frame {}", frames - 1)
                                               : "");
    }

    const CaptureCall& call_;
    const Console& console_;
    CaptureTarget& target_;
    std::optional<ProgramStatus> furthest_;
    std::set<std::string> scopes_;
    std::optional<Error> failure_;
    std::optional<CaptureClock::time_point> endAt_;
    std::optional<CaptureClock::time_point> killAt_;
    std::optional<ProgressBar> saving_;
    pid_t listed_ = 0;
    bool hasHeardOutcome_ = false;
    bool isSaved_ = false;
    bool isEnding_ = false;
    bool isLate_ = false;
};

} // namespace

void runCapture(const CaptureCall& call, const Console& console) {
    ControlRequest request = ListSubmissions{};
    if (!call.dryRun) {
        CaptureOrder order = call.order;
        order.path = std::filesystem::absolute(call.output);
        request = order;
    }
    catchEndingSignals();
    // JSON has standard output to itself.
    const ProgramLaunch launch{.command = call.command, .outputTo = console.showsJson() ? STDERR_FILENO : -1};
    const auto target = call.command.empty()
                            ? std::make_unique<CaptureTarget>(call.process, std::vector{request}, call.only)
                            : std::make_unique<CaptureTarget>(launch, std::vector{request}, call.only);
    try {
        CaptureRun(call, console, *target).run();
    } catch (const Error& error) {
        if (error.code() == "cannot-write" || error.code() == "bad-message")
            target->signal(SIGTERM);
        throw;
    }
}

} // namespace reticle
