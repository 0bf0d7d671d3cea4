#include "ui/window/window.h"
#include "base/process.h"
#include "ui/cli/programs/call.h"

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
             "{0}\nWith no display, 'reticle debug {1}' steps through it,\n"
             "and 'reticle render {1} -o FILE' saves its result.",
             error.what(), options.path);
    }
    return ExitStatus::Success;
}

} // namespace reticle
