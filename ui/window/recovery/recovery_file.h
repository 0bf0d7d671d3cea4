// The recovery files on disk. Each is NAME.json, and belongs to whoever holds the lock on NAME.lock. The
// system lets go of a lock however its process ends.
#pragma once

#include "base/process.h"
#include "ui/window/recovery/recovery.h"

#include <optional>

namespace reticle::window {

struct RecoveryRecord {
    std::string source; // Absolute.
    std::string shader;
    std::vector<UnsavedFile> files;
};

class RecoveryFile {
public:
    // These fail with "cannot-write".
    static RecoveryFile create();
    void write(const RecoveryRecord& record) const;

    // Those that no process holds, the newest first. Each is held until it is destroyed.
    static std::vector<RecoveryFile> abandoned();
    // Nothing if it is damaged, or of a version that is not known.
    std::optional<RecoveryRecord> read() const;
    void remove() const;

private:
    RecoveryFile(std::string stem, FileDescriptor lock) : stem_(std::move(stem)), lock_(std::move(lock)) {}

    std::string stem_;
    FileDescriptor lock_;
};

} // namespace reticle::window
