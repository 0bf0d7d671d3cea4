// example-compute [--steps N] [--capture FILE]: lets heat spread along a rod, and prints it. It never
// presents, so each submission is a frame: 0 seeds the rod, and 1 to N are the steps.
#include "examples/common/gpu.h"

#include "diffuse.comp.h"
#include "reticle_capture.h"
#include "seed.comp.h"

#include <array>
#include <cstdio>
#include <stdexcept>

namespace example {
namespace {

constexpr uint32_t cells = 64;
constexpr uint32_t cellsPerGroup = 16;

// Two buffers take turns: step N writes the buffer N % 2.
class Rod {
public:
    explicit Rod(Gpu& gpu) : gpu_(gpu) {
        for (size_t side = 0; side < 2; ++side)
            heat_[side] = gpu.makeBuffer(side == 0 ? "heat even" : "heat odd", cells * sizeof(float),
                                         VK_BUFFER_USAGE_STORAGE_BUFFER_BIT);
        const std::array<VkDescriptorSetLayoutBinding, 2> bindings{
            {{0, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT},
             {1, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 1, VK_SHADER_STAGE_COMPUTE_BIT}}};
        VkDescriptorSetLayout setLayout =
            gpu.make(vkCreateDescriptorSetLayout, vkDestroyDescriptorSetLayout,
                     {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_LAYOUT_CREATE_INFO,
                      .bindingCount = bindings.size(),
                      .pBindings = bindings.data()});
        layout_ = gpu.make(vkCreatePipelineLayout, vkDestroyPipelineLayout,
                           {.sType = VK_STRUCTURE_TYPE_PIPELINE_LAYOUT_CREATE_INFO,
                            .setLayoutCount = 1,
                            .pSetLayouts = &setLayout});
        for (size_t side = 0; side < 2; ++side)
            sets_[side] = makeSet(setLayout, {heat_[1 - side].buffer, heat_[side].buffer});
        seed_ = makePipeline("seed", gpu.makeStage("seed.comp", VK_SHADER_STAGE_COMPUTE_BIT, seed_comp));
        diffuse_ =
            makePipeline("diffuse", gpu.makeStage("diffuse.comp", VK_SHADER_STAGE_COMPUTE_BIT, diffuse_comp));
    }

    void runStep(int step) const {
        gpu_.submit(step == 0 ? "Seed" : "Diffuse", [&](VkCommandBuffer commands) {
            vkCmdBindPipeline(commands, VK_PIPELINE_BIND_POINT_COMPUTE, step == 0 ? seed_ : diffuse_);
            vkCmdBindDescriptorSets(commands, VK_PIPELINE_BIND_POINT_COMPUTE, layout_, 0, 1, &sets_[step % 2],
                                    0, nullptr);
            vkCmdDispatch(commands, cells / cellsPerGroup, 1, 1);
        });
    }

    std::span<const float> heatAfter(int step) const {
        return {static_cast<float*>(heat_[step % 2].bytes), cells};
    }

private:
    VkDescriptorSet makeSet(VkDescriptorSetLayout layout, std::array<VkBuffer, 2> buffers) {
        const VkDescriptorPoolSize room{VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, 2};
        const VkDescriptorSetAllocateInfo info{
            .sType = VK_STRUCTURE_TYPE_DESCRIPTOR_SET_ALLOCATE_INFO,
            .descriptorPool = gpu_.make(vkCreateDescriptorPool, vkDestroyDescriptorPool,
                                        {.sType = VK_STRUCTURE_TYPE_DESCRIPTOR_POOL_CREATE_INFO,
                                         .maxSets = 1,
                                         .poolSizeCount = 1,
                                         .pPoolSizes = &room}),
            .descriptorSetCount = 1,
            .pSetLayouts = &layout};
        VkDescriptorSet set = VK_NULL_HANDLE;
        check(vkAllocateDescriptorSets(gpu_.device, &info, &set), "vkAllocateDescriptorSets");
        for (uint32_t binding = 0; binding < buffers.size(); ++binding) {
            const VkDescriptorBufferInfo whole{buffers[binding], 0, VK_WHOLE_SIZE};
            const VkWriteDescriptorSet write{.sType = VK_STRUCTURE_TYPE_WRITE_DESCRIPTOR_SET,
                                             .dstSet = set,
                                             .dstBinding = binding,
                                             .descriptorCount = 1,
                                             .descriptorType = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER,
                                             .pBufferInfo = &whole};
            vkUpdateDescriptorSets(gpu_.device, 1, &write, 0, nullptr);
        }
        return set;
    }

    VkPipeline makePipeline(const char* name, const VkPipelineShaderStageCreateInfo& stage) {
        const VkComputePipelineCreateInfo info{
            .sType = VK_STRUCTURE_TYPE_COMPUTE_PIPELINE_CREATE_INFO, .stage = stage, .layout = layout_};
        VkPipeline pipeline = VK_NULL_HANDLE;
        check(vkCreateComputePipelines(gpu_.device, VK_NULL_HANDLE, 1, &info, nullptr, &pipeline),
              "vkCreateComputePipelines");
        gpu_.label(VK_OBJECT_TYPE_PIPELINE, pipeline, name);
        return gpu_.keep(pipeline, vkDestroyPipeline);
    }

    Gpu& gpu_;
    std::array<MappedBuffer, 2> heat_;
    std::array<VkDescriptorSet, 2> sets_{};
    VkPipelineLayout layout_ = VK_NULL_HANDLE;
    VkPipeline seed_ = VK_NULL_HANDLE;
    VkPipeline diffuse_ = VK_NULL_HANDLE;
};

void simulate(int steps, const char* trace) {
    Gpu gpu({}, {});
    const Rod rod(gpu);
    // The program captures itself, if it runs with the layer.
    ReticleResult result = trace != nullptr ? reticleBeginCapture(RETICLE_TO_FILE, trace) : RETICLE_OK;

    rod.runStep(0);
    reticleBeginScope("simulation"); // For `reticle capture --scope simulation`.
    for (int step = 1; step <= steps; ++step)
        rod.runStep(step);
    reticleEndScope("simulation");

    if (trace != nullptr && result == RETICLE_OK)
        result = reticleEndCapture();
    if (result != RETICLE_OK)
        std::fprintf(stderr, "no capture: %s\n", reticleResultText(result));
    for (const float heat : rod.heatAfter(steps))
        std::printf("%.9g ", heat);
    std::puts("");
}

} // namespace
} // namespace example

int main(int count, char** arguments) try {
    int steps = 4;
    const char* trace = nullptr;
    for (int next = 1; next < count; next += 2) {
        const std::string option = next + 1 < count ? arguments[next] : "";
        if (option == "--steps")
            steps = std::max(std::atoi(arguments[next + 1]), 0);
        else if (option == "--capture")
            trace = arguments[next + 1];
        else
            throw std::runtime_error("usage: example-compute [--steps N] [--capture FILE]");
    }
    example::simulate(steps, trace);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
