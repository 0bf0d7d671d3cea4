// Frames as compute libraries make them: many arrays in one buffer, a copy for the host, and labels that
// repeat.
#include "debugger/comparison.h"
#include "debugger/session.h"
#include "frame/trace/trace_file.h"
#include "tests/replay/gpu/gpu_scene.h"
#include "tests/support/scratch.h"

namespace reticle::gpu_test {
namespace {

struct PackedBuffers : testing::Test, Scene {
    PackedBuffers() {
        const ResourceId pool = buffer(std::vector<float>(192, 1));
        const ResourceId staging = buffer(std::vector<float>(7));
        frame.resources[pool.index].label = frame.resources[staging.index].label = "src/slab";
        const PipelineId pipeline = compute(R"(
            layout(binding = 0) readonly buffer From { float from[]; };
            layout(binding = 1) buffer To { float to[]; };
            void main() { to[gl_WorkGroupID.x] = from[gl_WorkGroupID.x] * 2; })");
        const auto part = [&](uint32_t binding, uint64_t offset, uint64_t size) {
            return bound(binding, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {.buffer = {pool, offset, size}});
        };
        add(Dispatch{pipeline, {{part(0, 0, 256), part(1, 256, 40)}}, {10, 1, 1}});
        add(Dispatch{pipeline, {{part(0, 256, 40), part(1, 512, 28)}}, {7, 1, 1}});
        add(CopyBuffer{pool, staging, {{512, 0, 28}}});
        saveTrace(frame, path);
    }

    Scratch scratch;
    std::string path = scratch.path("packed.rtrace");
};

TEST_F(PackedBuffers, ComparesEachArrayThatAShaderWrote) {
    const Comparison comparison = Session(path, {}).compare({});
    EXPECT_EQ(comparison.compared, 10 + 7);
    EXPECT_EQ(comparison.different, 0);
}

TEST_F(PackedBuffers, RendersAResourceByItsNameInTheTree) {
    Session session(path, {});
    EXPECT_EQ(session.render({.resource = "src_slab"}).bytes.size(), 192 * sizeof(float));
}

} // namespace
} // namespace reticle::gpu_test
