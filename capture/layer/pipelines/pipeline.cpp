#include "capture/layer/pipelines/pipeline.h"

#include "capture/layer/loader/chain.h"
#include "capture/layer/loader/hooks.h"
#include "capture/layer/objects/labels.h"

namespace reticle::layer {
namespace {

std::shared_ptr<ShaderModuleObject> moduleOf(const VkShaderModuleCreateInfo& info) {
    auto module = std::make_shared<ShaderModuleObject>();
    module->spirv = Blob::copyOf(std::span(info.pCode, info.codeSize / sizeof(uint32_t)));
    return module;
}

std::shared_ptr<ShaderModuleObject> moduleOfStage(Device& device,
                                                  const VkPipelineShaderStageCreateInfo& info) {
    const auto* code =
        findInChain<VkShaderModuleCreateInfo>(info.pNext, VK_STRUCTURE_TYPE_SHADER_MODULE_CREATE_INFO);
    if (info.module != VK_NULL_HANDLE || code == nullptr)
        return device.shaderModules.find(info.module);
    auto module = moduleOf(*code);
    device.shaderModules.identify(*module);
    if (const auto* name = findInChain<VkDebugUtilsObjectNameInfoEXT>(
            info.pNext, VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT))
        module->label = labelFrom(name->pObjectName);
    return module;
}

StageObject stageOf(Device& device, const VkPipelineShaderStageCreateInfo& info) {
    PipelineStage stage{.stage = info.stage, .entry = info.pName, .flags = info.flags & 3};
    if (const VkSpecializationInfo* constants = info.pSpecializationInfo) {
        for (const auto& entry : std::span(constants->pMapEntries, constants->mapEntryCount))
            if (entry.size != 0 && entry.size <= sizeof(uint64_t) &&
                entry.offset + entry.size <= constants->dataSize)
                std::memcpy(&stage.specialization[entry.constantID],
                            static_cast<const std::byte*>(constants->pData) + entry.offset, entry.size);
    }
    if (const auto* size = findInChain<VkPipelineShaderStageRequiredSubgroupSizeCreateInfo>(
            info.pNext, VK_STRUCTURE_TYPE_PIPELINE_SHADER_STAGE_REQUIRED_SUBGROUP_SIZE_CREATE_INFO))
        stage.requiredSubgroupSize = size->requiredSubgroupSize;
    return {std::move(stage), moduleOfStage(device, info)};
}

void mergeLayout(const PipelineLayoutObject& from, PipelineLayoutObject& to) {
    to.sets.resize(std::max(to.sets.size(), from.sets.size()));
    for (size_t i = 0; i < from.sets.size(); ++i)
        if (!to.sets[i] || (from.sets[i] && to.sets[i]->bindings.empty()))
            to.sets[i] = from.sets[i];
    to.pushConstantBytes = std::max(to.pushConstantBytes, from.pushConstantBytes);
}

// The parts that the structure itself describes.
PipelineParts ownParts(const VkGraphicsPipelineCreateInfo& info, bool hasLibraries) {
    if (const auto* given = findInChain<VkGraphicsPipelineLibraryCreateInfoEXT>(
            info.pNext, VK_STRUCTURE_TYPE_GRAPHICS_PIPELINE_LIBRARY_CREATE_INFO_EXT))
        return given->flags;
    const auto* flags2 = findInChain<newer::Flags2>(info.pNext, newer::pipelineFlags2Type);
    const bool isLibrary =
        ((flags2 != nullptr ? flags2->flags : info.flags) & VK_PIPELINE_CREATE_LIBRARY_BIT_KHR) != 0;
    return isLibrary || hasLibraries ? 0 : vertexInputPart | preRasterPart | fragmentPart | outputPart;
}

void linkLibrary(const PipelineObject& library, PipelineObject& pipeline) {
    pipeline.parts |= library.parts;
    copyParts(library.state, pipeline.state, library.parts);
    mergeLayout(library.layout, pipeline.layout);
    pipeline.stages.insert(pipeline.stages.end(), library.stages.begin(), library.stages.end());
    pipeline.dynamicPieces.insert(pipeline.dynamicPieces.end(), library.dynamicPieces.begin(),
                                  library.dynamicPieces.end());
}

void describePipeline(Device& device, const VkGraphicsPipelineCreateInfo& info, PipelineObject& pipeline) {
    const auto* libraries = findInChain<VkPipelineLibraryCreateInfoKHR>(
        info.pNext, VK_STRUCTURE_TYPE_PIPELINE_LIBRARY_CREATE_INFO_KHR);
    const uint32_t libraryCount = libraries != nullptr ? libraries->libraryCount : 0;
    for (uint32_t i = 0; i < libraryCount; ++i)
        linkLibrary(*device.pipelines.require(libraries->pLibraries[i]), pipeline);
    const PipelineParts parts = ownParts(info, libraryCount != 0);
    pipeline.parts |= parts;
    for (uint32_t i = 0; (parts & (preRasterPart | fragmentPart)) != 0 && i < info.stageCount; ++i)
        if ((parts &
             (info.pStages[i].stage == VK_SHADER_STAGE_FRAGMENT_BIT ? fragmentPart : preRasterPart)) != 0)
            pipeline.stages.push_back(stageOf(device, info.pStages[i]));
    std::ranges::sort(pipeline.stages, {}, [](const StageObject& each) { return each.stage.stage; });
    readGraphicsState(device, info, parts, pipeline);
}

void describePipeline(Device& device, const VkComputePipelineCreateInfo& info, PipelineObject& pipeline) {
    pipeline.stages.push_back(stageOf(device, info.stage));
}

} // namespace

void addPipelineHooks(Hooks& hooks) {
    hooks.after(RETICLE_VK(vkCreateShaderModule),
                [](Device& device, const auto* info, auto, const auto* made) {
                    device.shaderModules.add(*made, moduleOf(*info));
                });
    hooks.before(RETICLE_VK(vkDestroyShaderModule), Forget<&Device::shaderModules>());

    const auto notePipelines = [](Device& device, VkPipelineCache, uint32_t count, const auto* infos, auto,
                                  const VkPipeline* made) {
        for (uint32_t i = 0; i < count; ++i) {
            if (made[i] == VK_NULL_HANDLE)
                continue;
            auto pipeline = std::make_shared<PipelineObject>();
            if (const auto layout = device.pipelineLayouts.find(infos[i].layout))
                pipeline->layout = *layout;
            describePipeline(device, infos[i], *pipeline);
            device.pipelines.add(made[i], pipeline);
        }
    };
    hooks.after(RETICLE_VK(vkCreateGraphicsPipelines), notePipelines);
    hooks.after(RETICLE_VK(vkCreateComputePipelines), notePipelines);
    hooks.before(RETICLE_VK(vkDestroyPipeline), Forget<&Device::pipelines>());
}

} // namespace reticle::layer
