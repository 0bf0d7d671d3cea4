#include "base/installation.h"

#include "base/error.h"
#include "base/process.h"

#include <unistd.h>

#include <array>
#include <atomic>
#include <cstdlib>
#include <filesystem>

namespace reticle {
namespace {

struct InstalledPartFacts {
    const char* name;
    const char* witness; // What must be there, after the name.
    int access;
    const char* title;
    const char* code;
};

const InstalledPartFacts& factsOfInstalled(InstalledPart part) {
    static constexpr std::array<InstalledPartFacts, 4> facts{{
        {"reticle-core", "", X_OK, "the main program", "cannot-run"},
        {"reticle-gpu-worker", "", X_OK, "the GPU worker", "no-gpu"},
        {"layer", "/libVkLayer_reticle.so", R_OK, "the capture layer", "no-layer"},
        {"samples", "/", R_OK, "the folder of samples", "cannot-open"},
    }};
    return facts.at(static_cast<size_t>(part));
}

constinit std::atomic<const char*> rememberedInstallation = nullptr;

bool isInstalledAt(const std::string& path, const InstalledPartFacts& facts) {
    return ::access((path + facts.witness).c_str(), facts.access) == 0;
}

} // namespace

std::string installedPath(InstalledPart part) {
    const InstalledPartFacts& facts = factsOfInstalled(part);
    if (const char* chosen = std::getenv("RETICLE_LIBEXEC"); chosen != nullptr && *chosen != '\0') {
        // A captured program may change its working folder before it loads the layer.
        std::error_code ignored;
        return std::filesystem::absolute(chosen, ignored) / facts.name;
    }
    std::string beside = programFolder() + "/" + facts.name;
    const char* remembered = rememberedInstallation;
    if (remembered == nullptr || isInstalledAt(beside, facts))
        return beside;
    return std::filesystem::path(remembered) / facts.name;
}

bool isInstalled(InstalledPart part) {
    return isInstalledAt(installedPath(part), factsOfInstalled(part));
}

std::string findInstalled(InstalledPart part) {
    const InstalledPartFacts& facts = factsOfInstalled(part);
    std::string path = installedPath(part);
    if (!isInstalledAt(path, facts))
        fail(facts.code,
             "{} is missing from {}; install Reticle again, or set RETICLE_LIBEXEC to its libexec/reticle",
             facts.title, path);
    return path;
}

void rememberInstallation(const char* folder) noexcept {
    rememberedInstallation = folder;
}

} // namespace reticle
