#include "base/escaping/shell_word.h"
#include "base/files.h"
#include "base/leftovers.h"
#include "ui/cli/programs/program.h"

#include <filesystem>
#include <list>

namespace reticle {
namespace {

// Half a project would stand in the way of the next attempt.
void writeAllOrNone(const std::filesystem::path& folder, const std::vector<NamedText>& files) {
    std::error_code reason;
    const bool isNewFolder = !folder.empty() && std::filesystem::create_directories(folder, reason);
    if (reason)
        failAt("cannot-write", folder, 0, "cannot make the folder: " + reason.message());
    std::list<LeftoverPath> unfinished;
    try {
        for (const NamedText& file : files) {
            unfinished.emplace_back(folder / file.name);
            writeFile(folder / file.name, file.text);
        }
    } catch (const Error&) {
        for (const NamedText& file : files)
            std::filesystem::remove(folder / file.name, reason);
        if (isNewFolder)
            std::filesystem::remove(folder, reason);
        throw;
    }
}

ExitStatus writeStarterProject(const Call& call, const Console& console) {
    const std::filesystem::path folder = call.operands().empty() ? "" : call.operands()[0];
    const std::vector<NamedText> files = starterProject();
    std::error_code reason;
    for (const NamedText& file : files)
        if (std::filesystem::exists(std::filesystem::symlink_status(folder / file.name, reason)))
            fail("cannot-write", "{} is already there, so nothing was written",
                 (folder / file.name).string());
    writeAllOrNone(folder, files);

    const std::string project = folder / files.front().name;
    console.show(Json::object({{"file", project}}),
                 StyledText().line(fmt::format("Wrote {} and its shaders. 'reticle {}' opens it.", project,
                                               shellPath(project))));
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
