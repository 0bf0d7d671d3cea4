// What the idle capture layer adds to the time that it takes to record 5,000 draws. Frames with and without
// the layer alternate, so that a busy machine slows both alike; that is why this is not a Google Benchmark.
#include "tests/support/vulkan/program.h"

#include <algorithm>
#include <array>
#include <chrono>
#include <cstdio>

namespace {

using namespace reticle::vulkan_test;

constexpr uint32_t drawCount = 5000;
constexpr int frameCount = 301;

class Scene {
public:
    explicit Scene(const std::vector<const char*>& layers) : program_(layers) {
        constexpr VkDescriptorType uniforms = VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER_DYNAMIC;
        VkDescriptorSetLayout bindings = program_.setLayout({{0, uniforms, 1, VK_SHADER_STAGE_ALL}});
        layout_ = program_.layout({bindings});
        set_ = program_.set(bindings);
        data_ = program_.buffer("data", std::vector<uint32_t>(1024));
        program_.write(set_, 0, uniforms, {data_.handle, 0, 64});
        image_ = program_.image("image");
        for (VkPipeline& pipeline : pipelines_)
            pipeline = program_.graphics(
                {.fragment = "layout(location = 0) out vec4 c; void main() { c = vec4(1); }",
                 .layout = layout_});
        commands_ = program_.commandBuffer();
    }

    // Only the draws are timed: neither the reset of the last frame nor the submission, which would both
    // dilute it.
    double millisecondsToRecord(bool bindsEachDraw) {
        std::chrono::duration<double, std::milli> taken{};
        Program::record(commands_, [&](VkCommandBuffer) {
            const auto start = std::chrono::steady_clock::now();
            beginRendering(commands_, {attachment(image_, VK_ATTACHMENT_LOAD_OP_CLEAR)});
            for (uint32_t i = 0; i < drawCount; ++i)
                recordDraw(i, bindsEachDraw || i == 0);
            vkCmdEndRendering(commands_);
            taken = std::chrono::steady_clock::now() - start;
        });
        return taken.count();
    }

private:
    void recordDraw(uint32_t i, bool binds) {
        if (binds) {
            const uint32_t shift = i % 8 * 256;
            const VkDeviceSize offset = shift;
            if (i % 50 == 0)
                vkCmdBindPipeline(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS,
                                  pipelines_.at(i / 50 % pipelines_.size()));
            vkCmdBindDescriptorSets(commands_, VK_PIPELINE_BIND_POINT_GRAPHICS, layout_, 0, 1, &set_, 1,
                                    &shift);
            vkCmdBindVertexBuffers(commands_, 0, 1, &data_.handle, &offset);
            vkCmdBindIndexBuffer(commands_, data_.handle, 0, VK_INDEX_TYPE_UINT16);
            push(commands_, layout_, std::array<uint32_t, 16>{i});
        }
        vkCmdDrawIndexed(commands_, 3, 1, 0, 0, 0);
    }

    Program program_;
    VkPipelineLayout layout_;
    VkDescriptorSet set_;
    Buffer data_;
    Image image_;
    std::array<VkPipeline, 4> pipelines_{};
    VkCommandBuffer commands_;
};

double median(std::vector<double> values) {
    std::ranges::sort(values);
    return values[values.size() / 2];
}

} // namespace

int main() try {
    Scene bare({});
    Scene layered({captureLayer});
    for (const bool bindsEachDraw : {true, false}) {
        std::vector<double> without;
        std::vector<double> with;
        for (int frame = 0; frame < frameCount; ++frame) {
            without.push_back(bare.millisecondsToRecord(bindsEachDraw));
            with.push_back(layered.millisecondsToRecord(bindsEachDraw));
        }
        std::printf("%u draws, %s: %.3f ms without the layer, %.3f ms with it: %+.1f%%\n", drawCount,
                    bindsEachDraw ? "each with a set, vertices, indices and constants"
                                  : "with nothing between them",
                    median(without), median(with), (median(with) / median(without) - 1) * 100);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
