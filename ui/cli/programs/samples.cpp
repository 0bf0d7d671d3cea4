#include "ui/cli/programs/samples.h"

#include "base/error.h"
#include "base/files.h"
#include "base/installation.h"
#include "base/user_folders.h"

#include <filesystem>

namespace reticle {
namespace {

// False if one could not be written.
bool copyMissingSamples(const std::filesystem::path& from, const std::filesystem::path& to) {
    try {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(from)) {
            const std::filesystem::path copy = to / entry.path().lexically_relative(from);
            if (entry.is_regular_file() && !std::filesystem::exists(copy)) {
                std::filesystem::create_directories(copy.parent_path());
                writeFile(copy, readFile(entry.path()));
            }
        }
        return true;
    } catch (const std::runtime_error&) {
        return false;
    }
}

std::string shortenedIfBelowHere(const std::filesystem::path& folder) {
    std::error_code ignored;
    const std::string relative = std::filesystem::relative(folder, ignored);
    return relative.empty() || relative.starts_with("..") ? folder.string() : relative;
}

} // namespace

std::string editableSamplesFolder() {
    std::error_code missing;
    const std::filesystem::path installed =
        std::filesystem::weakly_canonical(installedPath(InstalledPart::SamplesFolder), missing);
    if (std::filesystem::exists(installed.parent_path() / "CMakeLists.txt", missing))
        return shortenedIfBelowHere(installed);
    const std::filesystem::path own = userPath(UserFolder::Data, "samples");
    return !own.empty() && copyMissingSamples(installed, own) ? own : installed;
}

} // namespace reticle
