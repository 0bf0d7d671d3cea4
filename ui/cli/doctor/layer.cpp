#include "base/installation.h"
#include "base/text.h"
#include "capture/client/layer_environment.h"
#include "capture/protocol/messages.h"
#include "ui/cli/doctor/checkup.h"
#include "ui/cli/output/console.h"

#include <algorithm>
#include <cstdlib>
#include <filesystem>

namespace reticle {
namespace {

// In the worker, with the variables that `reticle capture` would give a program.
void loadLayerOnce(const std::string& folder) {
    std::vector<std::string> variables{"VK_LOADER_DEBUG=error"};
    const Environment ours = currentEnvironment();
    for (const auto& [name, value] : withCaptureLayer(ours, folder))
        if (!ours.contains(name) || ours.at(name) != value)
            variables.push_back(fmt::format("{}={}", name, value));
    const VulkanSurvey survey = surveyVulkan(variables);
    const auto isLayer = [layer = folder + "/libVkLayer_reticle.so"](const std::string& library) {
        std::error_code missing;
        return std::filesystem::equivalent(library, layer, missing);
    };
    if (std::ranges::none_of(survey.libraries, isLayer))
        fail("no-layer", "Vulkan does not load it from {}{}{}", folder, survey.lastWords.empty() ? "" : ": ",
             survey.lastWords.substr(0, survey.lastWords.find('\n')));
}

} // namespace

void examineLayer(Checkup& checkup) {
    constexpr const char* cost = "no program can be captured";
    const std::string folder = installedPath(InstalledPart::LayerFolder);
    try {
        if (!isInstalled(InstalledPart::LayerFolder))
            fail("no-layer", "missing from {}", folder);
        const std::string manifest = folder + "/VkLayer_reticle.json";
        if (readText(manifest).text.find(captureLayerName) == std::string::npos)
            fail("no-layer", "{} is not its manifest", manifest);
        if (checkup.devices.empty())
            return checkup.ok("layer", folder + "; with no device, it was not tried");
        loadLayerOnce(folder);
        checkup.ok("layer", folder + "; Vulkan loads it");
    } catch (const std::exception&) {
        checkup.add({Remark::Status::Broken, "layer", currentError().what(), cost,
                     std::getenv("VK_LOADER_LAYERS_DISABLE") != nullptr ? "unset VK_LOADER_LAYERS_DISABLE"
                                                                        : installAgain});
    }
}

} // namespace reticle
