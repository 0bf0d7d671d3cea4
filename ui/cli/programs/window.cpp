#include "ui/window/window.h"
#include "ui/cli/programs/call.h"

#include <filesystem>

namespace reticle {
namespace {

// The program is built in a folder beside shaders/.
std::string samplePath() {
    std::error_code problem;
    const std::filesystem::path program = std::filesystem::read_symlink("/proc/self/exe", problem);
    const std::filesystem::path sample = program.parent_path().parent_path() / "shaders/sunset.glsl";
    if (!std::filesystem::exists(sample, problem))
        fail("cannot-open", "name a shader to open; the sample {} is missing", sample.string());
    return std::filesystem::proximate(sample);
}

} // namespace

ExitStatus windowProgram(const Call& call, const Console& /*console*/) {
    WindowOptions options{
        .session = call.session, .pixel = call.pixel, .thread = call.thread, .vertex = call.vertex};
    options.session.backend = call.backend.value_or(options.session.backend);
    try {
        options.path = call.sources.empty() ? samplePath() : call.sources[0];
        runWindow(options);
    } catch (const Error& error) {
        if (error.code() != "no-display")
            throw WrongCall(error);
        fail("no-display",
             "{0}\nIn the terminal, 'reticle debug {1}' steps through it,\n"
             "and 'reticle render {1} -o FILE' saves its result.",
             error.what(), options.path);
    }
    return ExitStatus::Success;
}

} // namespace reticle
