// Keeps a window's unsaved text in a file, from which a later window gets it back after a crash.
// docs/window-editing.md gives the format.
#pragma once

#include <memory>
#include <string>
#include <vector>

namespace reticle::window {

struct UnsavedFile {
    std::string name;
    std::string path; // Absolute. Empty for a Shadertoy tab, or a source that a module holds.
    std::string base; // What was on disk under the edits.
    std::string text;

    bool operator==(const UnsavedFile&) const = default;
};

class Recovery {
public:
    // Takes over the newest file that an ended process left for this source. `shader` tells apart the
    // shaders of one Shadertoy export.
    Recovery(const std::string& source, const std::string& shader);
    // Removes the file, since the user has saved the text or given it up. An exception's unwinding keeps it.
    ~Recovery();

    // What that file held. It is given once.
    std::vector<UnsavedFile> takeRecovered();
    // Returns at once. Another thread replaces the file, or removes it if there is nothing to keep.
    void keep(std::vector<UnsavedFile> files);
    // Why the last attempt to write failed, if it did.
    std::string error() const;

private:
    struct Writer;
    std::unique_ptr<Writer> writer_;
    std::vector<UnsavedFile> recovered_;
};

// The sources for which an ended process left text, the newest first.
std::vector<std::string> sourcesWithUnsavedText();

} // namespace reticle::window
