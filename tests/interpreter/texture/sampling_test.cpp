#include "base/texel/channel.h"
#include "interpreter/texture/sampling.h"

#include <gmock/gmock.h>

#include <cmath>
#include <deque>

namespace reticle {
namespace {

using testing::ElementsAre;

// One lane's lookups in a texture of single floats.
class Lookup {
public:
    Lookup(VkImageViewType type, ImageShape shape, std::vector<float> texels) : texels_(std::move(texels)) {
        shape.format = VK_FORMAT_R32_SFLOAT;
        texels_.resize(byteSize(shape) / sizeof(float));
        texture = {
            &formatInfo(shape.format), type, reinterpret_cast<std::byte*>(texels_.data()), {}, shape.layers};
        for (uint32_t level = 0; level < shape.levels; ++level)
            texture.levels.push_back(levelLayout(shape, level));
    }

    SampleOperands::Row row(float value) { return row(std::bit_cast<int32_t>(value)); }
    SampleOperands::Row row(int32_t value) { return &words_.emplace_back(value); }

    Color with(decltype(sampleTexture)& operation, float s, float t = 0, float r = 0) {
        operands.coordinate = {row(s), row(t), row(r)};
        Texel texel{};
        operation(texture, sampler, operands, 1, {&texel[0], &texel[1], &texel[2], &texel[3]});
        return toColor(texel);
    }
    float at(float s, float t = 0, float r = 0) { return with(sampleTexture, s, t, r)[0]; }
    void filterLinearly() { sampler.magFilter = sampler.minFilter = VK_FILTER_LINEAR; }

    Texture texture;
    Sampler sampler;
    SampleOperands operands;

private:
    std::vector<float> texels_;
    std::deque<uint32_t> words_;
};

Lookup lookupInSquare() {
    return {VK_IMAGE_VIEW_TYPE_2D, {.width = 2, .height = 2}, {1, 2, 3, 4}};
}

// Every texel of a level holds the level's number.
Lookup lookupInLevels() {
    std::vector<float> texels;
    for (int level = 0; level < 4; ++level)
        texels.insert(texels.end(), 64 >> (2 * level), static_cast<float>(level));
    return {VK_IMAGE_VIEW_TYPE_2D, {.width = 8, .height = 8, .levels = 4}, texels};
}

TEST(Sampling, EachAddressModeWrapsByItsOwnRule) {
    const auto acrossThreeWidths = [](VkSamplerAddressMode mode) {
        Lookup lookup(VK_IMAGE_VIEW_TYPE_1D, {.width = 3}, {1, 2, 3});
        lookup.sampler.address[0] = mode;
        std::vector<float> values;
        for (int texel = -3; texel < 6; ++texel)
            values.push_back(lookup.at((static_cast<float>(texel) + 0.5F) / 3));
        return values;
    };
    EXPECT_THAT(acrossThreeWidths(VK_SAMPLER_ADDRESS_MODE_REPEAT), ElementsAre(1, 2, 3, 1, 2, 3, 1, 2, 3));
    EXPECT_THAT(acrossThreeWidths(VK_SAMPLER_ADDRESS_MODE_MIRRORED_REPEAT),
                ElementsAre(3, 2, 1, 1, 2, 3, 3, 2, 1));
    EXPECT_THAT(acrossThreeWidths(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE),
                ElementsAre(1, 1, 1, 1, 2, 3, 3, 3, 3));
    EXPECT_THAT(acrossThreeWidths(VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_BORDER),
                ElementsAre(0, 0, 0, 1, 2, 3, 0, 0, 0));
    EXPECT_THAT(acrossThreeWidths(VK_SAMPLER_ADDRESS_MODE_MIRROR_CLAMP_TO_EDGE),
                ElementsAre(3, 2, 1, 1, 2, 3, 3, 3, 3));
}

TEST(Sampling, LinearFilteringWeighsTexelCentres) {
    Lookup lookup = lookupInSquare();
    lookup.filterLinearly();
    EXPECT_EQ(lookup.at(0.25F, 0.75F), 3);
    EXPECT_EQ(lookup.at(0.375F, 0.5F), 2.25F);

    Lookup volume(VK_IMAGE_VIEW_TYPE_3D, {.depth = 2}, {10, 20});
    volume.filterLinearly();
    EXPECT_EQ(volume.at(0.5F, 0.5F, 0.375F), 12.5F);
}

TEST(Sampling, GatherGoesAnticlockwiseFromTheBottomLeft) {
    Lookup lookup = lookupInSquare();
    EXPECT_THAT(lookup.with(gatherTexture, 0.5F, 0.5F), ElementsAre(3, 4, 2, 1));
    lookup.operands.offset = {lookup.row(1), lookup.row(0)};
    EXPECT_THAT(lookup.with(gatherTexture, 0.5F, 0.5F), ElementsAre(4, 3, 1, 2));
}

TEST(Sampling, DepthIsComparedBeforeItIsFiltered) {
    Lookup lookup = lookupInSquare();
    lookup.filterLinearly();
    lookup.sampler.compare = VK_COMPARE_OP_LESS;
    lookup.operands.reference = lookup.row(3.0F);
    EXPECT_EQ(lookup.at(0.5F, 0.5F), 0.25F);
}

TEST(Sampling, TheLevelComesFromTheLongerGradientWithBiasAndClamps) {
    Lookup lookup = lookupInLevels();
    lookup.sampler.mipmapMode = VK_SAMPLER_MIPMAP_MODE_LINEAR;
    lookup.operands.dx = {lookup.row(3.0F / 8), lookup.row(4.0F / 8)};
    lookup.operands.dy = {lookup.row(1.0F / 8), lookup.row(0.0F)};
    constexpr float fourBits = 1.0F / 16; // The least precision that Vulkan allows.
    EXPECT_NEAR(lookup.at(0), std::log2(5.0), fourBits);
    lookup.sampler.lodBias = -0.5F;
    lookup.operands.bias = lookup.row(-1.0F);
    EXPECT_NEAR(lookup.at(0), std::log2(5.0) - 1.5, fourBits);
    lookup.sampler.minLod = 1.25F;
    EXPECT_THAT(lookup.with(queryTextureLod, 0),
                ElementsAre(1.25F, testing::FloatNear(0.821928F, fourBits), 0, 0));
}

TEST(Sampling, TheNearestLevelRoundsAHalfDown) {
    Lookup lookup = lookupInLevels();
    for (const auto& [lod, level] : {std::pair{1.5F, 1}, {1.51F, 2}, {-4.0F, 0}, {99.0F, 3}}) {
        lookup.operands.lod = lookup.row(lod);
        EXPECT_EQ(lookup.at(0), level) << lod;
    }
}

TEST(Sampling, AnisotropyTakesAFinerLevel) {
    Lookup lookup = lookupInLevels();
    lookup.sampler.maxAnisotropy = 4;
    lookup.operands.dx = {lookup.row(1.0F), lookup.row(0.0F)};
    lookup.operands.dy = {lookup.row(0.0F), lookup.row(1.0F / 8)};
    EXPECT_EQ(lookup.at(0), 1);
}

TEST(Sampling, TheLayerRoundsToEvenAndIsClamped) {
    Lookup lookup(VK_IMAGE_VIEW_TYPE_2D_ARRAY, {.layers = 4}, {0, 1, 2, 3});
    for (const auto& [layer, taken] : {std::pair{0.5F, 0}, {1.5F, 2}, {-2.0F, 0}, {1e20F, 3}}) {
        lookup.operands.layer = lookup.row(layer);
        EXPECT_EQ(lookup.at(0), taken) << layer;
    }
}

TEST(Sampling, ACubeIsSeamlessAtEdgesAndCorners) {
    Lookup lookup(VK_IMAGE_VIEW_TYPE_CUBE, {.layers = 6}, {3, 6, 12, 24, 48, 96});
    lookup.filterLinearly();
    EXPECT_EQ(lookup.at(0, -2, 0), 24);
    EXPECT_EQ(lookup.at(1, 0, -1), (3 + 96) / 2.0F);
    EXPECT_EQ(lookup.at(-1, 1, 1), (6 + 12 + 48) / 3);
}

TEST(Sampling, WildCoordinatesStillReadTexelsOfTheTexture) {
    for (const VkImageViewType type : {VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_CUBE}) {
        Lookup lookup(type, {.width = 3, .height = 3, .levels = 2, .layers = 6}, std::vector<float>(60, 7));
        lookup.filterLinearly();
        for (const float wild : {NAN, INFINITY, -INFINITY, 1e30F, -3e9F, 0.0F}) {
            lookup.operands.dx = lookup.operands.dy = {lookup.row(wild), lookup.row(wild), lookup.row(wild)};
            lookup.operands.offset = {lookup.row(INT32_MIN), lookup.row(INT32_MAX)};
            EXPECT_EQ(lookup.at(wild, wild, wild), 7) << wild;
        }
    }
}

TEST(Fetching, SwizzlesAndReadsZeroOutside) {
    Lookup lookup = lookupInSquare();
    EXPECT_THAT(toColor(fetchTexel(lookup.texture, {.x = 2})), ElementsAre(0, 0, 0, 1));
    EXPECT_THAT(toColor(fetchTexel(lookup.texture, {.level = -1})), ElementsAre(0, 0, 0, 1));
    lookup.texture.swizzle = {
        VK_COMPONENT_SWIZZLE_ONE, VK_COMPONENT_SWIZZLE_R, {}, VK_COMPONENT_SWIZZLE_ZERO};
    EXPECT_THAT(toColor(fetchTexel(lookup.texture, {.y = 1})), ElementsAre(1, 3, 0, 0));
    EXPECT_THAT(fetchTexel({}, {}), ElementsAre(0, 0, 0, 0));
}

} // namespace
} // namespace reticle
