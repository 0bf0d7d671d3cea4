#include "base/files.h"
#include "base/saving/save.h"
#include "capture/client/layer_environment.h"
#include "ui/cli/arguments/call.h"
#include "ui/cli/capture/capture_call.h"

namespace reticle {
namespace {

void refuseBeside(const Call& call, const char* chosen, std::initializer_list<const char*> others) {
    for (const char* other : others)
        if (call.has(chosen) && call.has(other))
            fail("bad-arguments", "{} does not go with {}", other, chosen);
}

CaptureCall captureCallOf(const Call& call) {
    if (const int targets = call.has("--pid") + call.has("--list") + !call.operands().empty(); targets != 1)
        fail("bad-arguments", "give {}one of -- PROGRAM, --pid PID and --list", targets > 1 ? "only " : "");
    refuseBeside(call, "--list", {"--output", "--frame", "--count", "--scope", "--dry-run", "--exit"});
    refuseBeside(call, "--pid", {"--exit"});
    CaptureCall capture{.command = call.operands(),
                        .process = call.integer("--pid", 0, 1),
                        .only = call.text("--process"),
                        .output = call.text("--output"),
                        .order = {.count = call.integer<uint32_t>("--count", 1, 1),
                                  .scope = call.text("--scope"),
                                  .perSubmit = call.has("--per-submit")},
                        .dryRun = call.has("--dry-run"),
                        .endsProgram = call.has("--exit"),
                        .deadline = call.deadline()};
    if (call.has("--frame") || !call.has("--pid"))
        capture.order.frame = call.integer<uint32_t>("--frame", 0, 0);
    if (call.has("--scope") && capture.order.scope.empty())
        fail("bad-arguments", "--scope needs a label");
    return capture;
}

void checkTraceFile(const std::string& file) {
    if (file.empty())
        fail("bad-arguments", "--output is required");
    if (extensionOf(file) != ".rtrace")
        fail("bad-arguments", "a trace's name must end in .rtrace, and '{}' does not", file);
    try {
        checkWritable(file);
    } catch (const Error& error) {
        throw WrongCall(error);
    }
}

template <class Work>
void withMissingProgramAsWrongCall(const Work& work) {
    try {
        work();
    } catch (const Error& error) {
        if (error.code() == "cannot-run")
            throw WrongCall(error);
        throw;
    }
}

ExitStatus captureFromProgram(const Call& call, const Console& console) {
    const CaptureCall capture = captureCallOf(call);
    if (call.has("--list")) {
        listReadyPrograms(console);
        return ExitStatus::Success;
    }
    if (!capture.dryRun)
        checkTraceFile(capture.output);
    withMissingProgramAsWrongCall([&] { runCapture(capture, console); });
    return ExitStatus::Success;
}

ExitStatus launchWithLayer(const Call& call, const Console& /*console*/) {
    withMissingProgramAsWrongCall([&] { becomeProgram(call.operands()); });
    return ExitStatus::Failure;
}

} // namespace

CliProgram captureProgram() {
    return {
        .name = "capture",
        .usage = "-o FILE [OPTIONS] -- PROGRAM [ARGS]",
        .summary = "Capture frames from a Vulkan program into a trace",
        .details =
            "It starts the program, saves the trace as soon as its frames are over, and returns when the "
            "program ends. Child processes count too. With `--pid` it captures the next frame of a program "
            "that `reticle launch` started, and returns at once.\n\n"
            "Frames count from 0 and end at presents. In a program with no window, each submission is a "
            "frame. "
            "With `--json`, the program's own output goes to standard error.",
        .example = "reticle capture -o cube.rtrace --frame 10 --exit -- vkcube\n"
                   "reticle capture --dry-run -- ./solver\n"
                   "reticle capture -o now.rtrace --pid 4711",
        .operands = programToRun,
        .options = {{"-o,--output", "FILE", "The .rtrace file to write"},
                    {"--frame", "N", "The first frame (0; with --pid, the next)"},
                    {"--count", "N", "How many frames, or scopes (1)"},
                    {"--scope", "LABEL", "Capture the first scope or debug-utils region of that name"},
                    {"--per-submit", "", "Count each submission as a frame, even in a program that presents"},
                    {"--dry-run", "", "Save nothing; list the submissions with their pipelines and scopes"},
                    {"--exit", "", "End the program once the trace is saved"},
                    {"--process", "NAME", "Of the program's processes, heed only those of this name"},
                    {"--pid", "PID", "Capture from a running program, or from one that it started"},
                    {"--list", "", "List the running programs that can be captured"}},
        .bounds = CliProgram::Bounds::EachCommand,
        .result = "{file: string, pid: integer, device: string, frame: integer (the first), frames: integer, "
                  "submissions: integer, draws: integer, dispatches: integer, device_lost: boolean, "
                  "unsupported: [string], warnings: [string]} | "
                  "{submission: integer (of a dry run), frame: integer, pid: integer, device: string, queue: "
                  "integer, draws: integer, dispatches: integer, pipelines: [string], scopes: [string]} | "
                  "{pid: integer (in a list), program: string, command: [string], device: string | null, "
                  "frame: integer | null, held: boolean}",
        .handler = captureFromProgram,
    };
}

CliProgram launchProgram() {
    return {
        .name = "launch",
        .usage = "-- PROGRAM [ARGS]",
        .summary = "Run a Vulkan program, ready to be captured later",
        .details = "The program takes Reticle's place, with its process id. Capture it with `reticle capture "
                   "--pid`, the camera in the window, F12 in its own window, a debugger or its own code.",
        .example = "reticle launch -- vkcube",
        .operands = {"PROGRAM", 1, SIZE_MAX},
        .bounds = CliProgram::Bounds::Nothing,
        .handler = launchWithLayer,
    };
}

} // namespace reticle
