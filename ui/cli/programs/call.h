// What the command line asked for, and the programs that carry it out.
#pragma once

#include "debugger/session.h"
#include "ui/cli/output/console.h"

namespace reticle {

enum class ExitStatus {
    Success = 0,
    Failure = 1,   // A command failed, an expectation was false, or something was found.
    WrongCall = 2, // Or a source that cannot be opened.
};

struct Call;
using CliProgram = ExitStatus (*)(const Call&, const Console&);

struct Call {
    CliProgram program = nullptr; // Null when there is nothing more to do, as after --help.
    std::vector<std::string> sources;
    SessionOptions session;
    std::optional<Backend> backend; // --on. Each program has its own default.
    bool json = false;

    std::optional<std::array<int64_t, 2>> pixel;
    std::optional<std::array<int64_t, 3>> thread;
    std::optional<int64_t> vertex;

    std::vector<std::string> commands;
    size_t limit = 200;
    bool keepGoing = false;
    bool echo = false;

    std::string output;
    std::string resource;
    uint32_t repeat = 1;
    double tolerance = 0.001;
};

// An Error that leaves one of these is shown, and the exit status is 1.
ExitStatus windowProgram(const Call& call, const Console& console);
ExitStatus debugProgram(const Call& call, const Console& console);
ExitStatus renderProgram(const Call& call, const Console& console);
ExitStatus compareProgram(const Call& call, const Console& console);
ExitStatus testProgram(const Call& call, const Console& console);
ExitStatus initProgram(const Call& call, const Console& console);

// An Error after which the exit status is 2.
struct WrongCall : Error {
    explicit WrongCall(const Error& error) : Error(error) {}
};

// Shows the source's notices. Fails with a WrongCall.
std::unique_ptr<Session> openSession(const std::string& path, const Call& call, const Console& console);

} // namespace reticle
