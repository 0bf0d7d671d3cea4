#include "capture/client/layer_environment.h"

#include "base/error.h"
#include "base/installation.h"
#include "capture/protocol/messages.h"

#include <unistd.h>

#include <cerrno>
#include <cstring>
#include <filesystem>
#include <sstream>

namespace reticle {
namespace {

std::string valueIn(const Environment& environment, const char* name, const std::string& otherwise = {}) {
    const auto entry = environment.find(name);
    return entry != environment.end() && !entry->second.empty() ? entry->second : otherwise;
}

void putFirst(std::string& list, const std::string& item) {
    if ((":" + list + ":").find(":" + item + ":") == std::string::npos)
        list = list.empty() ? item : item + ":" + list;
}

// It looks where the Vulkan loader does.
[[maybe_unused]] bool hasDriver(const Environment& environment) {
    for (const char* name : {"VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_ADD_DRIVER_FILES"})
        if (!valueIn(environment, name).empty())
            return true;
    const std::string home = valueIn(environment, "HOME");
    std::istringstream roots(
        fmt::format("{}:{}:/etc:{}:{}", valueIn(environment, "XDG_CONFIG_HOME", home + "/.config"),
                    valueIn(environment, "XDG_CONFIG_DIRS", "/etc/xdg"),
                    valueIn(environment, "XDG_DATA_HOME", home + "/.local/share"),
                    valueIn(environment, "XDG_DATA_DIRS", "/usr/local/share:/usr/share")));
    std::error_code missing;
    for (std::string root; std::getline(roots, root, ':');)
        for (const auto& entry : std::filesystem::directory_iterator(root + "/vulkan/icd.d", missing))
            if (entry.path().extension() == ".json")
                return true;
    return false;
}

std::vector<std::string> entriesOf(const Environment& environment) {
    std::vector<std::string> entries;
    for (const auto& [name, value] : environment)
        entries.push_back(fmt::format("{}={}", name, value));
    return entries;
}

} // namespace

Environment currentEnvironment() {
    Environment environment;
    for (char** entry = environ; *entry != nullptr; ++entry)
        if (const char* equals = std::strchr(*entry, '='))
            environment.emplace(std::string(*entry, equals - *entry), equals + 1);
    return environment;
}

Environment withCaptureLayer(Environment environment, const std::string& layerFolder) {
    // The loader passes over VK_ADD_LAYER_PATH where VK_LAYER_PATH is set.
    putFirst(environment[environment.contains("VK_LAYER_PATH") ? "VK_LAYER_PATH" : "VK_ADD_LAYER_PATH"],
             layerFolder);
    putFirst(environment["VK_INSTANCE_LAYERS"], captureLayerName);
#ifdef RETICLE_EXTRA_DRIVERS
    if (!hasDriver(environment))
        environment["VK_ADD_DRIVER_FILES"] = RETICLE_EXTRA_DRIVERS;
#endif
    return environment;
}

TextArray::TextArray(std::vector<std::string> texts) : texts_(std::move(texts)) {
    for (std::string& text : texts_)
        pointers_.push_back(text.data());
    pointers_.push_back(nullptr);
}

TextArray::TextArray(const Environment& environment) : TextArray(entriesOf(environment)) {}

void becomeProgram(const std::vector<std::string>& command) {
    const TextArray environment(
        withCaptureLayer(currentEnvironment(), findInstalled(InstalledPart::LayerFolder)));
    ::execvpe(command.at(0).c_str(), TextArray(command).get(), environment.get());
    fail("cannot-run", "cannot run {}: {}", command[0], std::strerror(errno));
}

} // namespace reticle
