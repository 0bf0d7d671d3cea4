#include "ui/cli/arguments/command_line.h"
#include "ui/cli/commands/deadline.h"
#include "ui/cli/programs/interrupt.h"
#include "ui/cli/reference/usage.h"

#include <algorithm>

namespace reticle {
namespace {

ExitStatus runProgram(const Call& call, const Console& console) {
    const CliProgram& program = call.program();
    std::optional<Deadline> deadline;
    try {
        deadline.emplace(program.bounds == CliProgram::Bounds::WholeRun ? call.deadline() : std::nullopt,
                         cancelInterruptibleWork, exitWithError(console));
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
    try {
        const Call call = parseCommandLine(words);
        console = Console(call.has("--json"));
        if (!call.has("--help"))
            return runProgram(call, console);
        showUsage(call.program(), console);
        return ExitStatus::Success;
    } catch (const WrongCall& error) {
        console.failure(error);
        return ExitStatus::WrongCall;
    } catch (const std::exception&) {
        console.failure(currentError());
        return ExitStatus::Failure;
    }
}

} // namespace
} // namespace reticle

int main(int count, char** arguments) {
    return static_cast<int>(reticle::run({arguments + std::min(count, 1), arguments + count}));
}
