#include "base/files.h"
#include "ui/cli/programs/call.h"

#include <filesystem>

namespace reticle {

ExitStatus initProgram(const Call& call, const Console& console) {
    const std::filesystem::path folder = call.output;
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

} // namespace reticle
