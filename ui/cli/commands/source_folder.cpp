#include "ui/cli/commands/source_folder.h"

namespace reticle {

std::filesystem::path currentFolder() {
    std::error_code removed;
    return std::filesystem::current_path(removed);
}

InSourceFolder::InSourceFolder(const std::filesystem::path& sourceFolder) {
    const std::filesystem::path here = currentFolder();
    if (here == sourceFolder)
        return;
    // If the folder has gone, loading says which file is missing.
    std::error_code gone;
    std::filesystem::current_path(sourceFolder, gone);
    callersFolder_ = here;
}

InSourceFolder::~InSourceFolder() {
    std::error_code gone;
    if (!callersFolder_.empty())
        std::filesystem::current_path(callersFolder_, gone);
}

} // namespace reticle
