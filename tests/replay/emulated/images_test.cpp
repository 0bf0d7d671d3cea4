#include "tests/replay/emulated/scene.h"

namespace reticle::emulated_tests {
namespace {

ResourceId addNoise(Scene& scene, ImageShape shape, VkFormat format = VK_FORMAT_R16G16B16A16_UNORM) {
    shape.format = format;
    return scene.addImage(shape, Dice().bytes(byteSize(shape)));
}

// `p` in the expression goes well beyond 0 to 1, and `image` has the given GLSL type.
void drawLookups(Scene& scene, const ImageView& view, const Sampler& sampler, const std::string& type,
                 const std::string& expression) {
    scene.bind(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {.image = view, .sampler = sampler});
    scene.draw(scene.everywhere(), "layout(binding = 0) uniform " + type + R"( image;
        void main() {
            vec2 at = gl_FragCoord.xy;
            vec4 p = fract(vec4(at.x * 0.3719, at.y * 0.2131, dot(at, vec2(0.0713, 0.1597)), at.x * 0.1313) + 0.0137) * 4 - 1.5;
            result = vec4()" + expression +
                                       "); }");
}

const Sampler trilinear{VK_FILTER_LINEAR, VK_FILTER_LINEAR, VK_SAMPLER_MIPMAP_MODE_LINEAR};

TEST(EmulatedImages, AddressAndFilterAsTheDriverDoes) {
    for (int mode = 0; mode <= VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE; ++mode) {
        for (const VkFilter filter : {VK_FILTER_NEAREST, VK_FILTER_LINEAR}) {
            Scene scene;
            Sampler sampler{filter, filter, static_cast<VkSamplerMipmapMode>(filter)};
            sampler.border = VK_BORDER_COLOR_FLOAT_OPAQUE_WHITE;
            sampler.address.fill(static_cast<VkSamplerAddressMode>(mode));
            drawLookups(scene, {addNoise(scene, {.width = 13, .height = 8, .levels = 4})}, sampler,
                        "sampler2D", "textureLodOffset(image, p.xy, floor(p.z * 4) * 0.27, ivec2(2, -1))");
            EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-3), 2U) << mode << " " << filter;
        }
    }
}

TEST(EmulatedImages, SampleEveryKindOfViewAsTheDriverDoes) {
    struct Case {
        VkImageViewType view;
        ImageShape shape;
        const char* type;
        const char* expression;
    };
    const Case cases[] = {
        {VK_IMAGE_VIEW_TYPE_1D_ARRAY,
         {.type = VK_IMAGE_TYPE_1D, .width = 9, .layers = 3},
         "sampler1DArray",
         "texture(image, p.xy)"},
        {VK_IMAGE_VIEW_TYPE_2D_ARRAY,
         {.width = 4, .height = 5, .layers = 3},
         "sampler2DArray",
         "textureGather(image, p.xyz, 2)"},
        {VK_IMAGE_VIEW_TYPE_3D,
         {.type = VK_IMAGE_TYPE_3D, .width = 4, .height = 6, .depth = 5, .levels = 2},
         "sampler3D",
         "textureLod(image, p.xyz, 0.4)"},
        {VK_IMAGE_VIEW_TYPE_CUBE,
         {.width = 3, .height = 3, .layers = 6},
         "samplerCube",
         "texture(image, p.xyz - 0.5)"},
        {VK_IMAGE_VIEW_TYPE_CUBE_ARRAY,
         {.width = 4, .height = 4, .levels = 2, .layers = 12},
         "samplerCubeArray",
         "textureLod(image, p - 0.5, 0.5)"},
        {VK_IMAGE_VIEW_TYPE_2D,
         {.width = 16, .height = 16, .levels = 5},
         "sampler2D",
         "texture(image, at / 4 + 0.1, -0.25)"},
    };
    for (const Case& each : cases) {
        Scene scene;
        const ImageView view{
            .image = addNoise(scene, each.shape),
            .type = each.view,
            .swizzle = {VK_COMPONENT_SWIZZLE_B, {}, VK_COMPONENT_SWIZZLE_A, VK_COMPONENT_SWIZZLE_ONE}};
        drawLookups(scene, view, trilinear, each.type, each.expression);
        EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-3), 2U) << each.type;
    }
}

TEST(EmulatedImages, ChooseLevelsInPerspectiveAsTheDriverDoes) {
    Scene scene(64);
    const ResourceId image =
        addNoise(scene, {.width = 64, .height = 32, .levels = 7}, VK_FORMAT_R8G8B8A8_UNORM);
    scene.bind(VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER, {.image = {image}, .sampler = trilinear});
    scene.draw(Dice().vertices(30), R"(
        layout(binding = 0) uniform sampler2D image;
        layout(location = 0) in vec4 tint;
        void main() { result = texture(image, tint.xy * 2); })");
    EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-3), 4U);
}

TEST(EmulatedImages, CompareDepthAsTheDriverDoes) {
    Scene scene;
    Sampler sampler = trilinear;
    sampler.compare = VK_COMPARE_OP_GREATER;
    drawLookups(scene, {addNoise(scene, {.width = 8, .height = 8}, VK_FORMAT_D16_UNORM)}, sampler,
                "sampler2DShadow",
                "texture(image, vec3(p.xy, p.z / 2)), textureGather(image, p.xy, p.w / 2).xyw");
    EXPECT_LE(scene.differencesFromDriver(scene.target, 1e-3), 2U);
}

size_t differencesInDecoding(VkFormat format, uint32_t size, double tolerance) {
    Scene scene(size);
    drawLookups(scene, {addNoise(scene, {.width = size, .height = size}, format)}, {}, "sampler2D",
                "texelFetch(image, ivec2(at), 0)");
    return scene.differencesFromDriver(scene.target, tolerance);
}

TEST(EmulatedImages, DecodePackedFormatsAsTheDriverDoes) {
    for (const VkFormat format :
         {VK_FORMAT_B4G4R4A4_UNORM_PACK16, VK_FORMAT_B5G6R5_UNORM_PACK16, VK_FORMAT_A1R5G5B5_UNORM_PACK16,
          VK_FORMAT_R8G8_SNORM, VK_FORMAT_A2R10G10B10_UNORM_PACK32, VK_FORMAT_R16G16_SFLOAT,
          VK_FORMAT_B10G11R11_UFLOAT_PACK32, VK_FORMAT_E5B9G9R9_UFLOAT_PACK32})
        EXPECT_EQ(differencesInDecoding(format, 32, 1e-6), 0U) << formatInfo(format).name;
}

TEST(EmulatedImages, DecodeRandomCompressedBlocksAsTheDriverDoes) {
    for (int number = VK_FORMAT_BC1_RGB_UNORM_BLOCK; number <= VK_FORMAT_BC7_SRGB_BLOCK; ++number) {
        const FormatInfo& format = formatInfo(static_cast<VkFormat>(number));
        // BC6H and BC7 are specified to the bit. The others, and the sRGB curve, leave room for rounding.
        const bool isExact = number >= VK_FORMAT_BC6H_UFLOAT_BLOCK;
        const double tolerance = isExact && format.kind != NumericKind::Srgb ? 1e-6 : 0.02;
        EXPECT_EQ(differencesInDecoding(format.format, isExact ? 256 : 64, tolerance), 0U) << format.name;
    }
}

constexpr VkImageSubresourceLayers colorLayers(uint32_t level = 0, uint32_t first = 0, uint32_t count = 1) {
    return {VK_IMAGE_ASPECT_COLOR_BIT, level, first, count};
}

TEST(EmulatedTransfers, CopyAndClearAsTheDriverDoes) {
    Scene scene;
    const ResourceId volume =
        addNoise(scene, {.type = VK_IMAGE_TYPE_3D, .width = 8, .height = 8, .depth = 4});
    const ResourceId blocks = addNoise(scene, {.width = 16, .height = 10}, VK_FORMAT_BC1_RGB_UNORM_BLOCK);
    const ResourceId layers = addNoise(scene, {.width = 12, .height = 12, .levels = 3, .layers = 3});
    const ResourceId buffer = scene.addBuffer(Dice().bytes(4096));
    scene.add(ClearImage{{.image = layers, .baseLevel = 1, .baseLayer = 1, .layers = 1},
                         toTexel({0.2F, 0.4F, 0, 1})});
    scene.add(
        CopyImage{volume, layers, {{colorLayers(), {1, 2, 1}, colorLayers(0, 1, 2), {5, 4, 0}, {6, 5, 2}}}});
    scene.add(CopyImage{blocks, layers, {{colorLayers(), {4, 4, 0}, colorLayers(), {9, 0, 0}, {12, 6, 1}}}});
    scene.add(CopyBufferImage{layers, buffer, {{64, 7, 6, colorLayers(0, 0, 2), {6, 1, 0}, {5, 5, 1}}}});
    scene.add(FillBuffer{{buffer, 128, 40}, 0x12345678});
    scene.add(CopyBuffer{buffer, buffer, {{2000, 200, 50}}});
    scene.add(CopyBufferImage{buffer, layers, {{8, 0, 0, colorLayers(1, 2), {0, 0, 0}, {6, 6, 1}}}});
    EXPECT_EQ(scene.differencesFromDriver(layers, 0), 0U);
}

TEST(EmulatedTransfers, CopyOneAspectOfDepthAndStencil) {
    Scene scene;
    const ResourceId image = scene.addImage({.format = VK_FORMAT_D24_UNORM_S8_UINT, .width = 2},
                                            Blob::copyOf(std::array{0x11223344U, 0x55667788U}));
    const ResourceId buffer = scene.addBuffer(Blob::copyOf(std::array{0xbbaaU, 0U}));
    scene.add(
        CopyBufferImage{buffer, image, {{0, 0, 0, {VK_IMAGE_ASPECT_STENCIL_BIT, 0, 0, 1}, {}, {2, 1, 1}}}});
    scene.add(CopyBufferImage{
        image, buffer, {{4, 0, 0, {VK_IMAGE_ASPECT_DEPTH_BIT, 0, 0, 1}, {1, 0, 0}, {1, 1, 1}}}});
    EXPECT_EQ(scene.emulated(image).as<uint64_t>()[0], 0xbb667788aa223344U);
    EXPECT_EQ(scene.emulated(buffer).as<uint32_t>()[1], 0x667788U);
}

TEST(EmulatedTransfers, BlitScaledAndMirroredAsTheDriverDoes) {
    for (const VkFilter filter : {VK_FILTER_NEAREST, VK_FILTER_LINEAR}) {
        Scene scene;
        const VkImageBlit region{
            colorLayers(), {{1, 0, 0}, {8, 9, 1}}, colorLayers(), {{28, 3, 0}, {3, 20, 1}}};
        scene.add(BlitImage{{addNoise(scene, {.width = 9, .height = 9}), scene.target, {region}}, filter});
        EXPECT_EQ(scene.differencesFromDriver(scene.target, 1e-3), 0U) << filter;
    }
}

TEST(EmulatedTransfers, ARegionOutsideItsResourceIsAnError) {
    const auto codeOf = [](const std::function<Action(ResourceId image, ResourceId buffer)>& make) {
        Scene scene(4);
        scene.add(make(scene.target, scene.addBuffer(Blob(Bytes(64)))));
        return errorCodeOf([&] { scene.picture(); });
    };
    using Id = ResourceId;
    EXPECT_EQ(codeOf([](Id, Id buffer) {
                  return CopyBuffer{buffer, buffer, {{UINT64_MAX, 0, 8}}};
              }),
              "invalid-frame");
    EXPECT_EQ(codeOf([](Id image, Id) {
                  return CopyImage{image, image, {{colorLayers(), {-1, 0, 0}, colorLayers(), {}, {2, 2, 1}}}};
              }),
              "invalid-frame");
    EXPECT_EQ(codeOf([](Id image, Id buffer) {
                  return CopyBufferImage{image, buffer, {{0, 0, 0, colorLayers(), {}, {4, 2, 1}}}};
              }),
              "invalid-frame");
    EXPECT_EQ(codeOf([](Id image, Id) { return ClearImage{{.image = image, .baseLevel = 1}}; }),
              "invalid-frame");
}

} // namespace
} // namespace reticle::emulated_tests
