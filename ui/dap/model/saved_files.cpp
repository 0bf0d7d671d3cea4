#include "ui/dap/model/saved_files.h"

#include <sys/stat.h>

#include <utility>

namespace reticle::dap {

SavedFiles::Stamp SavedFiles::stampOf(const std::string& path) {
    struct stat status {};
    if (::stat(path.c_str(), &status) != 0)
        return {};
    return {status.st_mtim.tv_sec, status.st_mtim.tv_nsec, status.st_size,
            static_cast<int64_t>(status.st_ino)};
}

bool SavedFiles::watch(const std::string& path) {
    return !stamps_.try_emplace(path, stampOf(path)).second || watcher_.watch(path);
}

bool SavedFiles::takeChange() {
    watcher_.takeChanges();
    bool hasChanged = false;
    // Some editors move a file away before they write the new one, so a missing file is no news yet.
    for (auto& [path, stamp] : stamps_)
        if (const Stamp now = stampOf(path); now != Stamp{})
            hasChanged |= std::exchange(stamp, now) != now;
    return hasChanged;
}

} // namespace reticle::dap
