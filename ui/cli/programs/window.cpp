#include "ui/window/window.h"
#include "base/process.h"
#include "ui/cli/programs/program.h"

#include <filesystem>

namespace reticle {
namespace {

// The program is built in a folder beside shaders/.
std::string samplePath() {
    const auto sample = std::filesystem::path(programFolder()).parent_path() / "shaders/sunset.glsl";
    if (!std::filesystem::exists(sample))
        fail("cannot-open", "name a shader to open; the sample {} is missing", sample.string());
    return std::filesystem::proximate(sample);
}

ExitStatus openWindow(const Call& call, const Console& console) {
    if (call.has("--version")) {
        console.show(Json::object({{"version", RETICLE_VERSION}}),
                     StyledText().line("reticle " RETICLE_VERSION));
        return ExitStatus::Success;
    }
    const CallPick pick = pickOf(call);
    WindowOptions options{
        .session = sessionOptionsOf(call), .pixel = pick.pixel, .thread = pick.thread, .vertex = pick.vertex};
    try {
        options.path = call.operands().empty() ? samplePath() : call.operands()[0];
        runWindow(options);
    } catch (const Error& error) {
        if (error.code() != "no-display")
            throw WrongCall(error);
        fail("no-display",
             "{0}\nWith no display, 'reticle debug {1}' steps through it,\n"
             "and 'reticle render {1} -o FILE' saves its result.",
             error.what(), options.path);
    }
    return ExitStatus::Success;
}

} // namespace

CliProgram windowProgram() {
    return {
        .usage = "[SOURCE] [PICK]",
        .summary = "Open the window",
        .details = "With no SOURCE it opens a sample.",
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
