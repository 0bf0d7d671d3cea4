// A background session works in each caller's folder, but its source's own paths count from the folder that
// it was opened in. So a command that loads the source again goes back there while one of these lives.
#pragma once

#include <filesystem>

namespace reticle {

// Empty if it has been removed.
std::filesystem::path currentFolder();

class InSourceFolder {
public:
    explicit InSourceFolder(const std::filesystem::path& sourceFolder);
    InSourceFolder(const InSourceFolder&) = delete;
    InSourceFolder& operator=(const InSourceFolder&) = delete;
    ~InSourceFolder();

    // A path of the caller's, spelled so that it leads to the same file from here.
    std::string callersFile(const std::string& path) const { return callersFolder_ / path; }

private:
    std::filesystem::path callersFolder_; // Empty if it is the same.
};

} // namespace reticle
