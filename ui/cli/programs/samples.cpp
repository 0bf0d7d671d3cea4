#include "ui/cli/programs/samples.h"

#include "base/error.h"
#include "base/files.h"
#include "base/installation.h"

#include <cstdlib>
#include <filesystem>

namespace reticle {
namespace {

// Empty if the user has no home.
std::filesystem::path ownSamplesFolder() {
    if (const char* data = std::getenv("XDG_DATA_HOME"); data != nullptr && data[0] == '/')
        return std::filesystem::path(data) / "reticle/samples";
    if (const char* home = std::getenv("HOME"); home != nullptr && home[0] == '/')
        return std::filesystem::path(home) / ".local/share/reticle/samples";
    return {};
}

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
    const std::filesystem::path own = ownSamplesFolder();
    return !own.empty() && copyMissingSamples(installed, own) ? own : installed;
}

} // namespace reticle
