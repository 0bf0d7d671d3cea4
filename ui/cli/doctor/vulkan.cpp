#include "base/installation.h"
#include "ui/cli/doctor/checkup.h"
#include "ui/cli/output/console.h"

#include <algorithm>
#include <cstdlib>

namespace reticle {
namespace {

constexpr const char* costOfNoGpu =
    "the emulator draws instead, more slowly; compare, GPU timings and capture do not work";

std::string howToGetDriver() {
    for (const char* variable :
         {"VK_DRIVER_FILES", "VK_ICD_FILENAMES", "VK_LOADER_DRIVERS_SELECT", "VK_LOADER_DRIVERS_DISABLE"})
        if (std::getenv(variable) != nullptr)
            return fmt::format("unset {}", variable);
    return "sudo apt install mesa-vulkan-drivers (for NVIDIA, nvidia-driver)";
}

void examineDevice(Checkup& checkup, const SurveyedDevice& device) {
    const std::string found = fmt::format("{}: {}, {}, Vulkan {}{}", device.name, device.type, device.driver,
                                          device.apiVersion, device.isDefault ? "; the default" : "");
    constexpr const char* mend = "update its driver, or choose another device with --device NAME";
    checkup.devices.push_back({device});
    if (!device.isUsable)
        return checkup.add({Remark::Status::Warning, "device", found,
                            "it is not used: that needs Vulkan 1.2, with graphics and compute", mend});
    try {
        tryDevice(device);
        checkup.devices.back().works = true;
        checkup.ok("device", found + "; it drew a trial frame");
    } catch (const std::exception&) {
        checkup.add({device.isDefault ? Remark::Status::Broken : Remark::Status::Warning, "device",
                     fmt::format("{}; {}", found, currentError().what()),
                     "frames fail on it; --on emulator needs no device", mend});
    }
}

} // namespace

void examineVulkan(Checkup& checkup) {
    const std::string worker = installedPath(InstalledPart::GpuWorker);
    if (!isInstalled(InstalledPart::GpuWorker))
        return checkup.add(
            {Remark::Status::Broken, "worker", "missing from " + worker, costOfNoGpu, installAgain});
    VulkanSurvey survey;
    try {
        survey = surveyVulkan();
    } catch (const std::exception&) {
        return checkup.add(
            {Remark::Status::Broken, "worker", currentError().what(), costOfNoGpu,
             fmt::format("if vulkaninfo --summary fails too, update the driver; else {}", installAgain)});
    }
    checkup.ok("worker", worker);
    if (survey.loaderVersion.empty())
        return checkup.add({Remark::Status::Missing, "loader", survey.failure, costOfNoGpu,
                            "sudo apt install libvulkan1 mesa-vulkan-drivers"});
    checkup.ok("loader", "Vulkan " + survey.loaderVersion);
    std::ranges::stable_sort(survey.devices, std::greater(), &SurveyedDevice::isDefault);
    for (const SurveyedDevice& device : survey.devices)
        examineDevice(checkup, device);
    if (!survey.failure.empty())
        checkup.add({Remark::Status::Missing, "device", survey.failure, costOfNoGpu, howToGetDriver()});
}

} // namespace reticle
