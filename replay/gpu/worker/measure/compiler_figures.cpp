// VK_KHR_pipeline_executable_properties: register counts and whatever else the driver's compiler tells.
#include "replay/gpu/worker/measure/measure.h"

namespace reticle {
namespace {

double numberIn(const vk::PipelineExecutableStatisticKHR& statistic) {
    using enum vk::PipelineExecutableStatisticFormatKHR;
    switch (statistic.format) {
    case eBool32: return statistic.value.b32;
    case eInt64: return static_cast<double>(statistic.value.i64);
    case eUint64: return static_cast<double>(statistic.value.u64);
    default: return statistic.value.f64;
    }
}

std::vector<Measure> figuresOf(const vk::raii::Device& device, vk::Pipeline pipeline) {
    std::vector<Measure> figures;
    const auto executables = device.getPipelineExecutablePropertiesKHR({.pipeline = pipeline});
    for (uint32_t index = 0; index < executables.size(); ++index)
        for (const vk::PipelineExecutableStatisticKHR& statistic :
             device.getPipelineExecutableStatisticsKHR({.pipeline = pipeline, .executableIndex = index}))
            figures.push_back(
                {.name = fmt::format("{} {}", executables[index].name.data(), statistic.name.data()),
                 .unit = "per pipeline",
                 .values = {numberIn(statistic)}});
    return figures;
}

} // namespace

void addCompilerFigures(const MeasuredFrame& measured, std::vector<Measure>& measures) {
    if (!measured.device.abilities.has("pipelineExecutableInfo"))
        return;
    std::map<vk::Pipeline, std::vector<Measure>> known;
    for (const auto& [command, pipeline] : measured.recorder.pipelinesUsed()) {
        if (command < measured.span.first || command >= measured.span.end)
            continue;
        if (!known.contains(pipeline))
            known[pipeline] = figuresOf(measured.device.logical, pipeline);
        for (Measure figure : known[pipeline]) {
            figure.command = command;
            measures.push_back(std::move(figure));
        }
    }
}

} // namespace reticle
