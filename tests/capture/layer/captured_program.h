// A program that runs under the capture layer and the validation layer, and captures its own work. What the
// driver gave it is the oracle for the replays.
#pragma once

#include "capture/include/reticle_capture.h"
#include "frame/trace/trace_file.h"
#include "replay/emulated/emulated_replay.h"
#include "replay/gpu/gpu_replay.h"
#include "tests/support/scratch.h"
#include "tests/support/vulkan/program.h"

#include <gmock/gmock.h>

#include <numeric>

namespace reticle::vulkan_test {

using testing::Contains;
using testing::ElementsAre;
using testing::HasSubstr;
using testing::IsEmpty;

constexpr VkShaderStageFlags anyStage = VK_SHADER_STAGE_ALL;
constexpr VkDescriptorType storageBuffer = VK_DESCRIPTOR_TYPE_STORAGE_BUFFER;
constexpr VkDescriptorType texture = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
constexpr VkImageLayout general = VK_IMAGE_LAYOUT_GENERAL;
constexpr VkPipelineBindPoint graphicsPoint = VK_PIPELINE_BIND_POINT_GRAPHICS;
constexpr VkPipelineBindPoint computePoint = VK_PIPELINE_BIND_POINT_COMPUTE;

inline std::vector<uint32_t> counting(size_t count, uint32_t first = 0) {
    std::vector<uint32_t> words(count);
    std::iota(words.begin(), words.end(), first);
    return words;
}

inline VkDescriptorBufferInfo whole(const Buffer& buffer) {
    return {buffer.handle, 0, VK_WHOLE_SIZE};
}

inline ResourceId resourceNamed(const Frame& frame, const std::string& label) {
    const auto found = std::ranges::find(frame.resources, label, &Resource::label);
    return found != frame.resources.end() ? ResourceId{static_cast<uint32_t>(found - frame.resources.begin())}
                                          : ResourceId{};
}

template <class Kind>
std::vector<Kind> actionsOfKind(const Frame& frame) {
    std::vector<Kind> actions;
    for (const Command& command : frame.commands)
        if (const auto* action = std::get_if<Kind>(&command.action))
            actions.push_back(*action);
    return actions;
}

inline GpuReplay& sharedGpu() {
    static GpuReplay gpu({.device = "lavapipe"});
    return gpu;
}

inline std::vector<uint32_t> replayedWords(Replay& replay, const Frame& frame, const std::string& label) {
    const ResourceId id = resourceNamed(frame, label);
    Progress progress;
    const Blob bytes = replay.run(frame, {.wanted = {id}}, progress).contents.at(id);
    return {bytes.as<uint32_t>().begin(), bytes.as<uint32_t>().end()};
}

enum class BackEnds { Both, Emulator };

// Each buffer must have changed during the frame, to what the program now reads in it.
inline void expectReplayed(const Frame& frame, const std::vector<Buffer>& buffers,
                           BackEnds backEnds = BackEnds::Both) {
    EXPECT_THAT(frame.capture.value().unsupported, IsEmpty());
    EmulatedReplay emulator({});
    for (const Buffer& buffer : buffers) {
        SCOPED_TRACE(buffer.name);
        ASSERT_TRUE(resourceNamed(frame, buffer.name));
        const std::vector<uint32_t> seen(buffer.words.begin(), buffer.words.end());
        EXPECT_FALSE(
            std::ranges::equal(frame[resourceNamed(frame, buffer.name)].contents.as<uint32_t>(), seen));
        EXPECT_EQ(replayedWords(emulator, frame, buffer.name), seen) << "on the emulator";
        if (backEnds == BackEnds::Both) {
            EXPECT_EQ(replayedWords(sharedGpu(), frame, buffer.name), seen) << "on the GPU";
        }
    }
}

class CapturedProgram : public Program {
public:
    explicit CapturedProgram(const std::vector<const char*>& extensions = {}, void* moreFeatures = nullptr,
                             const std::vector<const char*>& layers = {captureLayer, validationLayer})
        : Program(layers, extensions, moreFeatures) {}
    ~CapturedProgram() { EXPECT_THAT(complaints, IsEmpty()); }

    Frame capture(const std::function<void()>& work) {
        const std::string path = scratch_.path(std::to_string(captures_++) + ".rtrace");
        EXPECT_EQ(reticleBeginCapture(RETICLE_TO_FILE, path.c_str()), RETICLE_OK);
        work();
        EXPECT_EQ(reticleEndCapture(), RETICLE_OK);
        return loadTrace(path);
    }

    // They are recorded before the capture begins.
    Frame captureCommands(const Commands& commands) {
        VkCommandBuffer buffer = record(commandBuffer(), commands);
        return capture([&] { submitAndWait(buffer); });
    }

private:
    Scratch scratch_;
    int captures_ = 0;
};

// A compute shader with the storage buffers `source` and `target`, and one thread for each word of `target`.
struct Kernel {
    Kernel(Program& program, const std::string& statement, const Buffer& source, const Buffer& target)
        : threads(target.words.size()) {
        VkDescriptorSetLayout bindings =
            program.setLayout({{0, storageBuffer, 1, anyStage}, {1, storageBuffer, 1, anyStage}});
        layout = program.layout({bindings});
        pipeline = program.compute(text(statement), layout);
        set = program.set(bindings);
        program.write(set, 0, storageBuffer, whole(source));
        program.write(set, 1, storageBuffer, whole(target));
    }

    static std::string text(const std::string& statement) {
        return R"(layout(binding = 0) buffer Source { uint source[]; };
                  layout(binding = 1) buffer Target { uint target[]; };
                  void main() { uint i = gl_GlobalInvocationID.x; )" +
               statement + " }";
    }

    void operator()(VkCommandBuffer commands) const {
        vkCmdBindPipeline(commands, computePoint, pipeline);
        vkCmdBindDescriptorSets(commands, computePoint, layout, 0, 1, &set, 0, nullptr);
        vkCmdDispatch(commands, threads, 1, 1);
    }

    uint32_t threads;
    VkPipelineLayout layout;
    VkPipeline pipeline;
    VkDescriptorSet set;
};

} // namespace reticle::vulkan_test
