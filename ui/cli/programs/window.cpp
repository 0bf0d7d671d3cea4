#include "ui/window/window.h"
#include "base/escaping/shell_word.h"
#include "ui/cli/programs/program.h"
#include "ui/cli/programs/samples.h"

namespace reticle {
namespace {

ExitStatus openWindow(const Call& call, const Console& console) {
    if (call.has("--version")) {
        console.show(Json::object({{"version", RETICLE_VERSION}}),
                     StyledText().line("reticle " RETICLE_VERSION));
        return ExitStatus::Success;
    }
    const CallPick pick = pickOf(call);
    WindowOptions options{.samples = editableSamplesFolder(),
                          .session = sessionOptionsOf(call),
                          .pixel = pick.pixel,
                          .thread = pick.thread,
                          .vertex = pick.vertex};
    const std::string source =
        call.operands().empty() ? options.samples + "/sunset.glsl" : call.operands()[0];
    if (!call.operands().empty() || pick.pixel || pick.thread || pick.vertex)
        options.path = source;
    try {
        runWindow(options);
    } catch (const Error& error) {
        if (error.code() != "no-display")
            throw WrongCall(error);
        fail("no-display",
             "{0}\nThese need no display. They step through it, save its result, and say what is missing:\n"
             "  reticle debug {1}\n  reticle render {1} -o FILE\n  reticle doctor",
             error.what(), shellPath(source));
    }
    return ExitStatus::Success;
}

} // namespace

CliProgram windowProgram() {
    return {
        .usage = "[SOURCE] [PICK]",
        .summary = "Open the window",
        .details = "With no SOURCE it shows the start page, with samples and recent files.",
        .example = "reticle sunset.glsl --pixel 320,150",
        .operands = {"SOURCE", 0, 1},
        .options = {{"--on", "gpu|emulator", "What draws the picture (gpu)"},
                    {"--version", "", "Print the version"}},
        .groups = sourceOptionGroups({&pickOptions()}),
        .bounds = CliProgram::Bounds::Nothing,
        .result = "{version: string}",
        .handler = openWindow,
    };
}

} // namespace reticle
