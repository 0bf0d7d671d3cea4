// Notices when the files behind a session are saved.
#pragma once

#include "base/file_watcher.h"

#include <array>
#include <map>

namespace reticle::dap {

class SavedFiles {
public:
    // `wake` is called on another thread, perhaps several times for one save.
    explicit SavedFiles(std::function<void()> wake) : watcher_(std::move(wake)) {}

    // From now on, unless it is watched already. False when the system refuses.
    bool watch(const std::string& path);
    // Whether any has changed since the last call. It asks the disk, so it is never behind the client.
    bool takeChange();

private:
    using Stamp = std::array<int64_t, 4>;
    static Stamp stampOf(const std::string& path);

    FileWatcher watcher_;
    std::map<std::string, Stamp> stamps_;
};

} // namespace reticle::dap
