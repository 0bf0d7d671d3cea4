#include "ui/cli/arguments/command_line.h"
#include "ui/cli/commands/deadline.h"
#include "ui/cli/programs/interrupt.h"
#include "ui/cli/progress/progress_bar.h"
#include "ui/cli/reference/usage.h"
#include "ui/cli/relay/abrupt_end.h"

#include <algorithm>

namespace reticle {
namespace {

ExitStatus runProgram(const Call& call, const Console& console) {
    const CliProgram& program = call.program();
    const bool isOneJob = program.bounds == CliProgram::Bounds::WholeRun;
    std::optional<ProgressBar> bar;
    if (isOneJob)
        bar.emplace(std::string(program.name), fractionOfInterruptibleWork);
    std::optional<Deadline> deadline;
    try {
        deadline.emplace(isOneJob ? call.deadline() : std::nullopt, cancelInterruptibleWork,
                         exitWithError(console));
        return program.handler(call, console);
    } catch (const WrongCall&) {
        throw;
    } catch (const Error& error) {
        if (error.code() == "bad-arguments")
            throw wrongCallOf(program, error.what());
        if (error.code() == "cancelled" && deadline && deadline->hasPassed())
            throw deadline->error();
        throw;
    }
}

ExitStatus run(const std::vector<std::string>& words) {
    // Even a call that cannot be parsed is answered in JSON, if it asks for that.
    Console console(std::count(words.begin(), std::ranges::find(words, "--"), "--json") > 0);
    reportAbruptEnds(console.showsJson());
    try {
        const Call call = parseCommandLine(words);
        console = Console(call.has("--json"));
        reportAbruptEnds(console.showsJson());
        if (!call.has("--help"))
            return runProgram(call, console);
        showUsage(call.program(), console);
        return ExitStatus::Success;
    } catch (const WrongCall& error) {
        console.failure(error);
        return ExitStatus::WrongCall;
    } catch (const std::exception&) {
        const Error error = currentError();
        console.failure(error);
        // Only then does a shell leave the loop or the script that it is in.
        if (error.code() == "cancelled" && wasInterrupted())
            dieBy(SIGINT);
        return ExitStatus::Failure;
    }
}

} // namespace
} // namespace reticle

int main(int count, char** arguments) {
    return static_cast<int>(reticle::run({arguments + std::min(count, 1), arguments + count}));
}
