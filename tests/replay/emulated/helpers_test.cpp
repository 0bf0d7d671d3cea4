#include "tests/replay/emulated/scene.h"

namespace reticle::emulated_tests {
namespace {

TEST(EmulatedFragments, ALonePixelTakesItsLevelFromHelpersThatWriteNothing) {
    Scene scene(4);
    // Each texel of level N holds N.
    std::vector<float> texels(64, 0);
    for (const auto& [count, level] : {std::pair{16, 1.0F}, {4, 2.0F}, {1, 3.0F}})
        texels.insert(texels.end(), count, level);
    const ResourceId image = scene.addImage(
        {.format = VK_FORMAT_R32_SFLOAT, .width = 8, .height = 8, .levels = 4}, Blob::copyOf(texels));
    const ResourceId counter = scene.addBuffer(Blob(Bytes(4)));
    scene.bind(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {.image = {image}, .sampler = Sampler{}});
    scene.bind(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {.buffer = {counter}});
    // Half of the texture, four texels, for each pixel.
    scene.draw({scene.at(1.25F, 1.25F, 0, {0, 0}), scene.at(2, 1.25F, 0, {0.375F, 0}),
                scene.at(1.25F, 2, 0, {0, 0.375F})},
               R"(layout(location = 0) in vec4 tint;
                  layout(binding = 0) uniform sampler2D levels;
                  layout(binding = 1) buffer Counter { uint writes; };
                  void main() { result = texture(levels, tint.xy); atomicAdd(writes, 1u); })");
    EXPECT_NEAR(scene.picture()[5][0], 2, 1e-3);
    EXPECT_EQ(scene.emulated(counter).as<uint32_t>()[0], 1);
}

TEST(EmulatedFragments, AnInterlockOrdersTheFragmentsOfOnePixel) {
    Scene scene(4);
    const ResourceId digits = scene.addBuffer(Blob(Bytes(4)));
    scene.bind(VK_DESCRIPTOR_TYPE_STORAGE_BUFFER, {.buffer = {digits}});
    std::vector<Vertex> vertices;
    for (const float digit : {1.0F, 2.0F, 3.0F})
        for (const auto& [x, y] : {std::pair{1.25F, 1.25F}, {2.0F, 1.25F}, {1.25F, 2.0F}})
            vertices.push_back(scene.at(x, y, 0, {digit}));
    scene.draw(vertices, R"(
        #extension GL_ARB_fragment_shader_interlock : require
        layout(pixel_interlock_ordered) in;
        layout(location = 0) flat in vec4 tint;
        layout(binding = 0) coherent buffer Digits { uint digits; };
        void main() { beginInvocationInterlockARB(); digits = digits * 10u + uint(tint.x); endInvocationInterlockARB(); })");
    EXPECT_EQ(scene.emulated(digits).as<uint32_t>()[0], 123);
}

} // namespace
} // namespace reticle::emulated_tests
