// Files as the dialogs and the start page list them.
#pragma once

#include <span>
#include <string>
#include <vector>

namespace reticle::window {

bool isSourceName(const std::string& path);
bool isImageName(const std::string& path);

struct FolderEntry {
    std::string name;
    bool isFolder = false;
};

// Folders first, then by name in any letter case. Fails with "cannot-open".
std::vector<FolderEntry> entriesOf(const std::string& folder);

// An absolute path for what the user typed there, which may start with "~".
std::string typedPath(const std::string& folder, const std::string& typed);
// With "~" for the user's home.
std::string homelyPath(const std::string& path);

struct SampleFile {
    enum class Kind { Showcase, Bug, Workload };
    Kind kind = Kind::Showcase;
    std::string path;
    std::string summary; // Its first comment's first sentence.
};

// The one for a newcomer comes first.
std::vector<SampleFile> samplesIn(const std::string& folder);

} // namespace reticle::window
