// Where Reticle's other programs and files are. They all hang from one folder: the build folder, or
// libexec/reticle in a prefix. bin/reticle is a relative link into it, so a prefix can be moved.
#pragma once

#include <cstdint>
#include <string>

namespace reticle {

enum class InstalledPart : uint8_t {
    Core,        // reticle-core
    GpuWorker,   // reticle-gpu-worker
    LayerFolder, // It holds the capture layer and its manifest.
    SamplesFolder,
};

// Looks in $RETICLE_LIBEXEC alone if that is set. Otherwise beside the running program, and then in the
// folder given to rememberInstallation. For a part that is in none of them, it gives the place that is
// expected.
std::string installedPath(InstalledPart part);

bool isInstalled(InstalledPart part);

// As installedPath, but a missing part fails with "cannot-run", "no-gpu", "no-layer" or "cannot-open".
std::string findInstalled(InstalledPart part);

// For another project's program, which has none of the parts beside it. The text must outlive all use.
void rememberInstallation(const char* folder) noexcept;

} // namespace reticle
