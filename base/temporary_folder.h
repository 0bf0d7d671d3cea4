// A private folder in TMPDIR. It goes with this object, or with the process if a signal ends that first.
#pragma once

#include "base/error.h"
#include "base/leftovers.h"

#include <cerrno>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace reticle {

class TemporaryFolder {
public:
    // Fails with "cannot-write".
    TemporaryFolder() = default;
    TemporaryFolder(const TemporaryFolder&) = delete;
    TemporaryFolder& operator=(const TemporaryFolder&) = delete;
    ~TemporaryFolder() {
        std::error_code ignored;
        std::filesystem::remove_all(path_, ignored);
    }

    const std::string& path() const { return path_; }

    // Where they are made.
    static std::string parent() {
        const char* chosen = std::getenv("TMPDIR");
        return chosen != nullptr && *chosen != '\0' ? chosen : "/tmp";
    }

private:
    static std::string make() {
        std::string path = std::filesystem::absolute(parent()) / "reticle-XXXXXX";
        if (::mkdtemp(path.data()) == nullptr)
            fail("cannot-write", "cannot make a folder in {}: {}", parent(), std::strerror(errno));
        return path;
    }

    std::string path_ = make();
    LeftoverPath leftover_{path_};
};

} // namespace reticle
