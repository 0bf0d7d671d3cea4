// Code that works on many lanes or channels at once, against the code that takes one at a time.
#include "base/texel/channel.h"
#include "interpreter/ops/cpu.h"
#include "interpreter/texture/wide/wide_lookup.h"
#include "replay/emulated/raster/tile_coverage.h"
#include "tests/interpreter/running.h"

#include <cmath>
#include <random>

namespace reticle {
namespace {

using LaneRow = std::array<uint32_t, maxLanes>;

// A texture of noise, with a random view, sampler and operands.
class RandomLookup {
public:
    RandomLookup(VkFormat format, uint32_t seed) : random_(seed) {
        texture.type = oneOf({VK_IMAGE_VIEW_TYPE_2D, VK_IMAGE_VIEW_TYPE_2D_ARRAY, VK_IMAGE_VIEW_TYPE_3D,
                              VK_IMAGE_VIEW_TYPE_CUBE_ARRAY});
        const bool isCube = texture.type == VK_IMAGE_VIEW_TYPE_CUBE_ARRAY;
        const bool isVolume = texture.type == VK_IMAGE_VIEW_TYPE_3D;
        const bool isArray = isCube || texture.type == VK_IMAGE_VIEW_TYPE_2D_ARRAY;
        ImageShape shape{isVolume ? VK_IMAGE_TYPE_3D : VK_IMAGE_TYPE_2D, format,
                         oneOf({16U, 21U, isCube || isVolume ? 9U : 512U})};
        shape.height = isCube ? shape.width : oneOf({1U, 4U, 7U});
        shape.depth = isVolume ? oneOf({2U, 5U}) : 1;
        shape.layers = isCube ? 12 : isArray ? 3 : 1;
        shape.levels = oneOf<uint32_t>({1, 2, std::bit_width(shape.width)});
        bytes_.resize(byteSize(shape));
        for (std::byte& byte : bytes_)
            byte = static_cast<std::byte>(random_());
        texture.format = &formatInfo(format);
        texture.bytes = bytes_.data();
        texture.layers = shape.layers;
        for (uint32_t level = 0; level < shape.levels; ++level)
            texture.levels.push_back(levelLayout(shape, level));
        if (random_() % 4 == 0)
            texture.swizzle = {VK_COMPONENT_SWIZZLE_A, VK_COMPONENT_SWIZZLE_ONE, {}, VK_COMPONENT_SWIZZLE_R};
        chooseSampler();
        chooseOperands(isCube || isVolume ? 3 : 2, isArray, !isCube);
    }

    const uint32_t* integers(int32_t low, int32_t high) {
        LaneRow& row = rows_.emplace_back();
        for (uint32_t& word : row)
            word = std::uniform_int_distribution(low, high)(random_);
        return row.data();
    }

    Texture texture;
    Sampler sampler;
    SampleOperands operands;

private:
    template <class T>
    T oneOf(std::initializer_list<T> choices) {
        return choices.begin()[random_() % choices.size()];
    }

    const uint32_t* reals(float low, float high) {
        LaneRow& row = rows_.emplace_back();
        for (uint32_t& word : row)
            word = std::bit_cast<uint32_t>(random_() % 32 == 0
                                               ? oneOf({0.0F, 1.0F, -1e7F, 1e30F, INFINITY, NAN})
                                               : std::uniform_real_distribution(low, high)(random_));
        return row.data();
    }

    void chooseSampler() {
        sampler = {.magFilter = oneOf({VK_FILTER_NEAREST, VK_FILTER_LINEAR}),
                   .minFilter = oneOf({VK_FILTER_NEAREST, VK_FILTER_LINEAR}),
                   .mipmapMode = oneOf({VK_SAMPLER_MIPMAP_MODE_NEAREST, VK_SAMPLER_MIPMAP_MODE_LINEAR}),
                   .lodBias = oneOf({0.0F, -0.7F}),
                   .minLod = oneOf({0.0F, 0.0F, 0.6F}),
                   .maxLod = oneOf({1.5F, 99.0F}),
                   .maxAnisotropy = oneOf({1.0F, 1.0F, 6.0F}),
                   .compare = static_cast<VkCompareOp>(random_() % 8),
                   .border = static_cast<VkBorderColor>(random_() % 6),
                   .unnormalizedCoordinates = random_() % 8 == 0};
        for (VkSamplerAddressMode& mode : sampler.address)
            mode = static_cast<VkSamplerAddressMode>(random_() % 5);
    }

    void chooseOperands(size_t axes, bool isArray, bool takesOffsets) {
        const auto sometimes = [&](float low, float high) {
            return random_() % 4 == 0 ? reals(low, high) : nullptr;
        };
        const bool hasOffsets = takesOffsets && random_() % 3 == 0;
        const float reach = oneOf({0.02F, 0.5F});
        operands = {.layer = isArray ? reals(-1, 4) : nullptr,
                    .reference = texture.format->hasDepth ? sometimes(-0.2F, 1.2F) : nullptr,
                    .lod = sometimes(-1, 11),
                    .bias = sometimes(-2, 2),
                    .minLod = sometimes(0, 2)};
        for (size_t axis = 0; axis < axes; ++axis) {
            operands.coordinate[axis] = reals(-2, 3);
            operands.dx[axis] = reals(-reach, reach);
            operands.dy[axis] = reals(-reach, reach);
            operands.offset[axis] = hasOffsets ? integers(-8, 7) : nullptr;
        }
    }

    std::mt19937 random_;
    std::vector<std::byte> bytes_;
    std::deque<LaneRow> rows_;
};

constexpr std::array lookedUpFormats{VK_FORMAT_R8G8B8A8_UNORM,
                                     VK_FORMAT_B8G8R8A8_UNORM,
                                     VK_FORMAT_R8G8B8A8_SRGB,
                                     VK_FORMAT_B8G8R8A8_SRGB,
                                     VK_FORMAT_R8_UNORM,
                                     VK_FORMAT_R8G8_UNORM,
                                     VK_FORMAT_R8G8_SNORM,
                                     VK_FORMAT_R8G8B8_UNORM,
                                     VK_FORMAT_R5G6B5_UNORM_PACK16,
                                     VK_FORMAT_A2B10G10R10_UNORM_PACK32,
                                     VK_FORMAT_B10G11R11_UFLOAT_PACK32,
                                     VK_FORMAT_R16_SFLOAT,
                                     VK_FORMAT_R16G16B16A16_SFLOAT,
                                     VK_FORMAT_R16G16B16A16_UNORM,
                                     VK_FORMAT_R32_SFLOAT,
                                     VK_FORMAT_R32G32B32_SFLOAT,
                                     VK_FORMAT_R32G32B32A32_SFLOAT,
                                     VK_FORMAT_D16_UNORM,
                                     VK_FORMAT_D24_UNORM_S8_UINT,
                                     VK_FORMAT_D32_SFLOAT,
                                     VK_FORMAT_D32_SFLOAT_S8_UINT,
                                     VK_FORMAT_BC1_RGBA_SRGB_BLOCK,
                                     VK_FORMAT_BC7_UNORM_BLOCK,
                                     VK_FORMAT_R8G8B8A8_UINT,
                                     VK_FORMAT_R32G32_SINT,
                                     VK_FORMAT_S8_UINT};

struct LookedUp {
    TexelRows rows() { return {words[0].data(), words[1].data(), words[2].data(), words[3].data()}; }
    Texel operator[](uint32_t lane) const {
        return {words[0][lane], words[1][lane], words[2][lane], words[3][lane]};
    }
    // C++ does not say which of two NaNs an operation passes on.
    Texel withOneNan(uint32_t lane) const {
        Texel texel = (*this)[lane];
        for (uint32_t& word : texel)
            word = std::isnan(std::bit_cast<float>(word)) ? ~0U : word;
        return texel;
    }

    std::array<LaneRow, 4> words{};
};

TEST(VectorKernels, SamplingGivesTheBitsOfTheGeneralPath) {
    constexpr LaneMask lanes = 0xf7ff00ff3cffffffU;
    size_t compared = 0;
    for (const VkFormat format : lookedUpFormats) {
        for (uint32_t seed = 0; seed < 60; ++seed) {
            const RandomLookup lookup(format, 100 * format + seed);
            LookedUp expected;
            LookedUp found;
            sampleTexture(lookup.texture, lookup.sampler, lookup.operands, lanes, expected.rows());
            const LaneMask left =
                sampleVectors(lookup.texture, lookup.sampler, lookup.operands, lanes, found.rows());
            for (LaneMask rest = ~left; rest != 0; rest &= rest - 1)
                ASSERT_EQ(found.withOneNan(std::countr_zero(rest)),
                          expected.withOneNan(std::countr_zero(rest)))
                    << lookup.texture.format->name << ", seed " << seed << ", lane "
                    << std::countr_zero(rest);
            compared += std::popcount(lanes & ~left);
        }
    }
    EXPECT_EQ(compared > 50'000, useAvx2()) << compared;
}

TEST(VectorKernels, FetchingGivesTheBitsOfTheGeneralPath) {
    size_t compared = 0;
    for (const VkFormat format : lookedUpFormats) {
        for (uint32_t seed = 0; seed < 20; ++seed) {
            RandomLookup lookup(format, seed);
            const std::array place{lookup.integers(-1, 16), lookup.integers(0, 3), lookup.integers(0, 1),
                                   lookup.integers(0, 1),   lookup.integers(0, 1), lookup.integers(0, 0)};
            LookedUp found;
            forEachLane(~fetchVectors(lookup.texture, place, ~LaneMask{0}, found.rows()), [&](uint32_t lane) {
                const auto at = [&](size_t row) { return static_cast<int32_t>(place[row][lane]); };
                EXPECT_EQ(found[lane], fetchTexel(lookup.texture, {at(0), at(1), at(2), at(3), at(4)}))
                    << lookup.texture.format->name << ", seed " << seed;
                ++compared;
            });
        }
    }
    EXPECT_EQ(compared > 2000, useAvx2()) << compared;
}

TEST(VectorKernels, FourChannelsConvertAsOneDoes) {
    std::mt19937 random(1);
    for (const auto& [four, one] : {std::pair{VK_FORMAT_R16G16B16A16_SFLOAT, VK_FORMAT_R16_SFLOAT},
                                    std::pair{VK_FORMAT_R8G8B8A8_UNORM, VK_FORMAT_R8_UNORM}}) {
        for (uint32_t high = 0; high <= 0xffff; ++high) {
            const uint32_t word = high << 16 | (high % 2 == 0 ? 0 : random() % 0x10000);
            const auto roundTrip = [&](VkFormat format) {
                std::array<std::byte, 8> bytes{};
                encodeTexel(formatInfo(format), {word, word, word, word}, bytes.data());
                return decodeTexel(formatInfo(format), bytes.data());
            };
            const uint32_t expected = roundTrip(one)[0];
            ASSERT_EQ(roundTrip(four), (Texel{expected, expected, expected, expected})) << word;
        }
    }
}

TEST(VectorKernels, ATileCoversWhatItsQuadsDo) {
    using namespace emulated;
    std::mt19937 random(1);
    const auto upTo = [&](int64_t size) { return std::uniform_int_distribution(-size, size)(random); };
    for (int trial = 0; trial < 3000; ++trial) {
        const Pixel tile{800, 4000};
        Shape shape;
        for (Edge& edge : shape.edges) {
            edge = {upTo(int64_t{1} << trial % 28), upTo(int64_t{1} << trial % 28)};
            edge.atZero =
                -edge.at((tile.x + 4) * 256 + upTo(6) * 128, (tile.y + 4) * 256 + upTo(6) * 128) + upTo(1);
        }
        const PixelRect within{tile.x + trial % 3, 0, 9000, tile.y + 9 - trial % 7};
        const SamplePattern pattern(1U << trial % 5);
        const auto covered = coverTile(pattern, shape, within, tile);
        for (uint32_t quad = 0; quad < quadsPerTile; ++quad)
            ASSERT_EQ(covered[quad], pattern.cover(shape, within, quadOfTile(tile, quad))) << trial;
    }
}

TEST(VectorKernels, IntegerDivisionIsExact) {
    std::mt19937 random(1);
    std::vector<int32_t> inputs{INT32_MIN, 1, INT32_MAX, INT32_MAX - 1, -2, -1, 1, -1, 2, INT32_MIN, 3};
    while (inputs.size() < 512)
        if (const int32_t value = static_cast<int32_t>(random()) >> random() % 31; value != 0)
            inputs.push_back(value);
    const auto quotients = evaluate("x / y", inputs);
    const auto unsignedQuotients = evaluate("uint(x) / uint(y)", inputs);
    const auto remainders = evaluate("uint(x) % uint(y)", inputs);
    for (size_t index = 0; index < inputs.size(); ++index) {
        const int32_t x = inputs[index];
        const int32_t y = inputs[(index + 1) % inputs.size()];
        EXPECT_EQ(quotients[index], static_cast<int32_t>(int64_t{x} / y));
        EXPECT_EQ(static_cast<uint32_t>(unsignedQuotients[index]),
                  static_cast<uint32_t>(x) / static_cast<uint32_t>(y));
        EXPECT_EQ(static_cast<uint32_t>(remainders[index]),
                  static_cast<uint32_t>(x) % static_cast<uint32_t>(y));
    }
}

TEST(VectorKernels, PowersAreWithinOneUlpWhateverTheirNeighbours) {
    std::mt19937 random(1);
    std::vector<float> inputs{0, 0, 2, 3, 0, 1e-40F, 0.5F, 1.0000001F, 5e8F, 3e38F, 1, 1e-30F};
    while (inputs.size() < 1000)
        inputs.push_back(std::exp2(std::uniform_real_distribution(-9.0F, 5.0F)(random)));
    inputs[500] = INFINITY;
    for (const float sign : {1.0F, -1.0F}) {
        const std::vector<float> powers = evaluate(sign > 0 ? "pow(x, y)" : "pow(x, -y)", inputs);
        for (size_t index = 0; index + 1 < inputs.size(); ++index) {
            const auto exact =
                static_cast<float>(std::pow(double{inputs[index]}, double{sign * inputs[index + 1]}));
            EXPECT_LE(
                std::abs(std::bit_cast<int32_t>(powers[index]) - int64_t{std::bit_cast<int32_t>(exact)}), 1)
                << inputs[index] << " to " << sign * inputs[index + 1];
        }
    }
    EXPECT_THAT(evaluate("pow(x, 1.0)", std::vector{-3.5F, 0.1F}), testing::ElementsAre(-3.5F, 0.1F));
}

} // namespace
} // namespace reticle
