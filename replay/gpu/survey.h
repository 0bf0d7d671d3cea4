// What Vulkan offers on this machine, as a GPU worker finds it.
#pragma once

#include <string>
#include <vector>

namespace reticle {

struct SurveyedDevice {
    std::string name;
    std::string type; // "discrete GPU", "CPU"...
    std::string driver;
    std::string apiVersion;
    bool isUsable = false; // It has Vulkan 1.2, and a queue for both graphics and compute.
    bool isDefault = false;
};

struct VulkanSurvey {
    std::string loaderVersion; // Empty if there is no loader.
    std::string failure;       // Why no device can be used, if none can.
    std::vector<SurveyedDevice> devices;
    std::vector<std::string> libraries; // All that were loaded with the instance, its layers among them.
    std::string lastWords;              // What the loader and the drivers printed.
};

// `variables` are NAME=VALUE, for the worker's environment. Fails if the worker is missing, dies or hangs.
VulkanSurvey surveyVulkan(const std::vector<std::string>& variables = {});

} // namespace reticle
