// The check before a file is read whole.
#pragma once

#include "base/error.h"

#include <filesystem>

namespace reticle {

// Fails with "too-large". `what` is such as "a mesh". Whatever has no size is left to the reader.
inline void checkFileSize(const std::string& path, uint64_t mostMiB, std::string_view what) {
    std::error_code noSize;
    if (const uint64_t size = std::filesystem::file_size(path, noSize); !noSize && size > mostMiB << 20)
        failAt(
            "too-large", path, 0,
            fmt::format("this file has {} MiB, and the limit for {} is {} MiB", size >> 20, what, mostMiB));
}

} // namespace reticle
