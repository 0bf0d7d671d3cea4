#include "base/files.h"
#include "ui/cli/programs/program.h"

#include <filesystem>

namespace reticle {
namespace {

ExitStatus writeStarterProject(const Call& call, const Console& console) {
    const std::filesystem::path folder = call.operands().empty() ? "" : call.operands()[0];
    const std::vector<NamedText> files = starterProject();
    std::error_code reason;
    for (const NamedText& file : files)
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / file.name, reason)))
            fail("cannot-write", "{} is already there, so nothing was written",
                 (folder / file.name).string());
    // If the folder cannot be made, the first write says why.
    std::filesystem::create_directories(folder, reason);
    for (const NamedText& file : files)
        writeFile(folder / file.name, file.text);

    const std::string project = folder / files.front().name;
    console.show(
        Json::object({{"file", project}}),
        StyledText().line(fmt::format("Wrote {0} and its shaders. 'reticle {0}' opens it.", project)));
    return ExitStatus::Success;
}

} // namespace

CliProgram initProgram() {
    return {
        .name = "init",
        .usage = "[FOLDER]",
        .summary = "Write a commented project to start from",
        .details = "It writes `project.toml` and its shaders, by default here, and never replaces a file.",
        .example = "reticle init first",
        .operands = {"FOLDER", 0, 1},
        .result = "{file: string}",
        .handler = writeStarterProject,
    };
}

} // namespace reticle
