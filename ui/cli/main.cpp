#include "ui/cli/arguments/command_line.h"

#include <algorithm>

namespace reticle {
namespace {

ExitStatus run(int count, const char* const* arguments) {
    // Even a call that cannot be parsed is answered in JSON, if it asks for that.
    Console console(std::count(arguments, arguments + count, std::string_view("--json")) > 0);
    try {
        const Call call = parseCommandLine(count, arguments);
        console = Console(call.json);
        return call.program == nullptr ? ExitStatus::Success : call.program(call, console);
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
    return static_cast<int>(reticle::run(count, arguments));
}
