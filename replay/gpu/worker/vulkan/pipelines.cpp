#include "replay/gpu/worker/vulkan/pipelines.h"

#include "frame/trace/manifest.h"
#include "replay/gpu/worker/prepare/module.h"
#include "replay/gpu/worker/vulkan/graphics_pipeline.h"

#include <algorithm>

namespace reticle {
namespace {

// A debugger goes back and forth in a frame, and so uses each pipeline only now and then.
constexpr uint64_t framesKeptUnused = 32;

std::string stateOf(const Frame& frame, PipelineId id) {
    Frame alone{.pipelines = {frame[id]}};
    for (PipelineStage& stage : alone.pipelines[0].stages)
        stage.shader = alone.add(frame[stage.shader]);
    return writeManifest(alone, &Blob::identity);
}

} // namespace

void DevicePipelines::adopt(const Frame& frame, bool keepsStatistics) {
    // Only on request, since drivers may pass over their caches for it.
    flags_ = keepsStatistics ? vk::PipelineCreateFlagBits::eCaptureStatisticsKHR : vk::PipelineCreateFlags();
    frame_ = &frame;
    current_.clear();
    ++frameNumber_;
    anyIsNew_ = false;
    std::erase_if(families_,
                  [&](const auto& entry) { return entry.second.lastUsed + framesKeptUnused < frameNumber_; });
    std::erase_if(modules_, [](const auto& entry) { return entry.second.expired(); });
}

std::shared_ptr<const DevicePipelines::Module> DevicePipelines::moduleOf(const Shader& shader) {
    std::weak_ptr<const Module>& known = modules_[shader.spirv.identity()];
    if (auto module = known.lock())
        return module;
    auto module = std::make_shared<Module>();
    module->words = moduleForDriver(shader, device_.abilities);
    module->module = device_.logical.createShaderModule(
        {.codeSize = std::span(module->words).size_bytes(), .pCode = module->words.data()});
    known = module;
    return module;
}

DevicePipelines::Family& DevicePipelines::familyOf(PipelineId id) {
    if (const auto known = current_.find(id); known != current_.end())
        return *known->second;
    const std::string state = stateOf(*frame_, id);
    if (!families_.contains(state)) {
        Family made;
        for (const PipelineStage& stage : (*frame_)[id].stages) {
            const Shader& shader = (*frame_)[stage.shader];
            made.modules.push_back(moduleOf(shader));
            made.needs.push_back(needsOfStage(made.modules.back()->words, stage, device_.abilities,
                                              nameForMessage("shader", shader.label)));
        }
        families_.emplace(state, std::move(made));
    }
    Family& family = families_.at(state);
    family.lastUsed = frameNumber_;
    current_[id] = &family;
    return family;
}

const DevicePipeline& DevicePipelines::get(PipelineId id, const PipelineUse& use) {
    const Pipeline& pipeline = (*frame_)[id];
    Family& family = familyOf(id);
    const std::pair key(layoutOf(pipeline, family.needs, use.inputs, device_.abilities),
                        fmt::format("{} {} {}", VkPipelineCreateFlags(flags_), use.viewports,
                                    use.pass != nullptr ? use.pass->signature() : ""));
    if (const auto known = family.variants.find(key); known != family.variants.end())
        return known->second;
    anyIsNew_ = true;
    DevicePipeline made{DeviceLayout(device_, key.first)};
    try {
        made.pipeline = compile(pipeline, family, use, *made.layout.pipeline);
    } catch (const vk::SystemError& error) {
        fail("unsupported", "{} cannot compile {} ({})", device_.description.driver,
             nameForMessage("pipeline", pipeline.label), error.what());
    }
    return family.variants.emplace(key, std::move(made)).first->second;
}

bool DevicePipelines::anyUsesSubgroups() const {
    return std::ranges::any_of(current_, [](const auto& entry) {
        return std::ranges::any_of(entry.second->needs, &StageNeeds::usesSubgroups);
    });
}

vk::raii::Pipeline DevicePipelines::compile(const Pipeline& pipeline, const Family& family,
                                            const PipelineUse& use, vk::PipelineLayout layout) const {
    const size_t count = pipeline.stages.size();
    std::vector<vk::SpecializationInfo> constants(count);
    std::vector<vk::PipelineShaderStageRequiredSubgroupSizeCreateInfo> subgroups(count);
    std::vector<vk::PipelineShaderStageCreateInfo> stages(count);
    for (size_t i = 0; i < count; ++i) {
        const PipelineStage& stage = pipeline.stages[i];
        const StageNeeds& needs = family.needs[i];
        constants[i] = {countOf(needs.constants), asHpp<vk::SpecializationMapEntry>(needs.constants).data(),
                        std::span(needs.constantValues).size_bytes(), needs.constantValues.data()};
        subgroups[i].requiredSubgroupSize = stage.requiredSubgroupSize;
        stages[i] = {.pNext = stage.requiredSubgroupSize != 0 ? &subgroups[i] : nullptr,
                     .flags = vk::PipelineShaderStageCreateFlags(stage.flags),
                     .stage = vk::ShaderStageFlagBits(stage.stage),
                     .module = *family.modules[i]->module,
                     .pName = stage.entry.c_str(),
                     .pSpecializationInfo = needs.constants.empty() ? nullptr : &constants[i]};
    }
    if (use.pass != nullptr)
        return makeGraphicsPipeline(device_, pipeline, stages, layout, *use.pass, use.viewports, flags_);
    // Always, since NVIDIA's driver ignores the base once it has compiled the same shader without this flag.
    const vk::PipelineCreateFlags flags = flags_ | vk::PipelineCreateFlagBits::eDispatchBase;
    return device_.logical.createComputePipeline(nullptr,
                                                 {.flags = flags, .stage = stages[0], .layout = layout});
}

} // namespace reticle
