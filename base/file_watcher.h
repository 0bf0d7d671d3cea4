// Tells when files are written, replaced or removed. It watches their folders, since many editors save by
// renaming a new file over the old.
#pragma once

#include <functional>
#include <mutex>
#include <set>
#include <string>
#include <thread>
#include <vector>

namespace reticle {

class FileWatcher {
public:
    // `wake` is called on the watcher's own thread.
    explicit FileWatcher(std::function<void()> wake);
    ~FileWatcher();

    // Adds to the files that are watched. The file need not exist. False when the system refuses.
    bool watch(const std::string& path);
    // The paths that changed since the last call, spelled as watch() was given them.
    std::set<std::string> takeChanges();

private:
    struct Entry {
        int folder = 0;
        std::string name;
        std::string path;
    };

    void listen();

    std::function<void()> wake_;
    int events_;
    int closing_;
    std::mutex mutex_;
    std::vector<Entry> entries_;
    std::set<std::string> changes_;
    std::thread thread_;
};

} // namespace reticle
