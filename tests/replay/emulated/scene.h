// Builds small frames, and runs them in the emulator and on a driver.
#pragma once

#include "base/texel/channel.h"
#include "replay/emulated/emulated_replay.h"

#include <gmock/gmock.h>

namespace reticle::emulated_tests {

struct Vertex {
    Color position; // In clip space.
    Color color{1, 1, 1, 1};
};

// The texts follow a #version line, and the declarations of `position` and `color`, or of `result`.
inline const std::string plainVertexShader = R"(
    layout(location = 0) out vec4 tint;
    void main() { gl_Position = position; gl_PointSize = 1; tint = color; })";
inline const std::string plainFragmentShader = R"(
    layout(location = 0) in vec4 tint;
    void main() { result = tint; })";

// One pass, cleared to zero and to a depth of 1. `pipeline` and `next` are the state of the next draw.
class Scene {
public:
    explicit Scene(uint32_t size = 32, VkFormat format = VK_FORMAT_R32G32B32A32_SFLOAT, uint32_t samples = 1);

    ResourceId addImage(const ImageShape& shape, Blob contents = {});
    ResourceId addBuffer(const Blob& contents);
    ResourceId attachDepth(VkFormat format);
    // Makes the target an array, and draws into all of it.
    void useLayers(uint32_t layers);
    void bind(VkDescriptorType type, Descriptor descriptor);

    Vertex at(float x, float y, float depth = 0.5F, Color color = {1, 1, 1, 1}) const;
    std::vector<Vertex> everywhere(float depth = 0.5F, Color color = {1, 1, 1, 1}) const;

    // These give the command's index. The first draw begins the pass.
    size_t draw(const std::vector<Vertex>& vertices, const std::string& fragmentShader = plainFragmentShader,
                const std::string& vertexShader = plainVertexShader);
    size_t dispatch(const std::string& shader, Dispatch dispatch);
    size_t add(Action action);

    // With its pass ended.
    Frame finished() const;
    Blob emulated(ResourceId resource, const EmulatorOptions& options = {}) const;
    // The colour attachment, decoded.
    std::vector<Color> picture() const;
    std::map<ResourceId, Blob> before(size_t command) const;
    // How many texels or samples differ from the driver's by more than the tolerance in some channel.
    size_t differencesFromDriver(ResourceId image, double tolerance) const;

    Frame frame;
    ResourceId target;
    BeginPass pass;
    Pipeline pipeline;
    Draw next;
    std::map<VkShaderStageFlagBits, std::string> laterShaders; // Tessellation and geometry.

private:
    PipelineStage compile(VkShaderStageFlagBits stage, const std::string& text);

    bool isInPass_ = false;
};

// The same numbers with any standard library.
class Dice {
public:
    uint32_t word() { return (state_ = state_ * 6364136223846793005ULL + 1442695040888963407ULL) >> 32; }
    float between(float low, float high) {
        return low + (high - low) * static_cast<float>(word() >> 8) * 0x1p-24F;
    }
    Color color() { return {between(0, 1), between(0, 1), between(0, 1), between(0, 1)}; }
    Blob bytes(size_t count);
    // They lie within `reach` times the view volume's width, each with its own w.
    std::vector<Vertex> vertices(size_t count, float reach = 1);

private:
    uint64_t state_ = 1;
};

std::string errorCodeOf(const std::function<void()>& action);

} // namespace reticle::emulated_tests
