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

double timeOf(const std::function<void()>& work) {
    const auto start = std::chrono::steady_clock::now();
    work();
    return std::chrono::duration<double, std::milli>(std::chrono::steady_clock::now() - start).count();
}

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

    struct Milliseconds {
        double draws; // The vkCmd calls alone.
        double whole; // From vkBeginCommandBuffer, which resets the last frame, to vkEndCommandBuffer.
    };

    Milliseconds record(bool bindsEachDraw) {
        double draws = 0;
        const double whole = timeOf([&] {
            Program::record(commands_, [&](VkCommandBuffer) {
                draws = timeOf([&] {
                    beginRendering(commands_, {attachment(image_, VK_ATTACHMENT_LOAD_OP_CLEAR)});
                    for (uint32_t i = 0; i < drawCount; ++i)
                        recordDraw(i, bindsEachDraw || i == 0);
                    vkCmdEndRendering(commands_);
                });
            });
        });
        return {draws, whole};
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

using Frames = std::vector<Scene::Milliseconds>;

void report(const char* part, Frames without, Frames with, double Scene::Milliseconds::*time) {
    std::ranges::sort(without, {}, time);
    std::ranges::sort(with, {}, time);
    const double before = without[without.size() / 2].*time;
    const double after = with[with.size() / 2].*time;
    std::printf("  %s: %.3f ms without the layer, %.3f ms with it: %+.1f%%\n", part, before, after,
                (after / before - 1) * 100);
}

} // namespace

int main() try {
    Scene bare({});
    Scene layered({captureLayer});
    for (const bool bindsEachDraw : {true, false}) {
        Frames without;
        Frames with;
        for (int frame = 0; frame < frameCount; ++frame) {
            without.push_back(bare.record(bindsEachDraw));
            with.push_back(layered.record(bindsEachDraw));
        }
        std::printf("%u draws, %s\n", drawCount,
                    bindsEachDraw ? "each with a set, vertices, indices and constants"
                                  : "with nothing between them");
        report("begin to end", without, with, &Scene::Milliseconds::whole);
        report("commands alone", without, with, &Scene::Milliseconds::draws);
    }
    return 0;
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
