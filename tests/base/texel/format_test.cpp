#include "base/error.h"
#include "base/texel/channel.h"
#include "base/texel/picture.h"

#include <gmock/gmock.h>

#include <cmath>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::FloatNear;
using testing::HasSubstr;

Texel decodedWords(VkFormat format, std::array<uint64_t, 2> block, uint32_t x = 0, uint32_t y = 0) {
    return decodeTexel(formatInfo(format), reinterpret_cast<const std::byte*>(block.data()), x, y);
}

Color decoded(VkFormat format, uint64_t block, uint32_t x = 0) {
    return toColor(decodedWords(format, {block, 0}, x));
}

uint64_t encodedWords(VkFormat format, const Texel& texel) {
    uint64_t block = 0;
    encodeTexel(formatInfo(format), texel, reinterpret_cast<std::byte*>(&block));
    return block;
}

uint64_t encoded(VkFormat format, const Color& color) {
    return encodedWords(format, toTexel(color));
}

TEST(Formats, NamesAreTakenInAnyCaseAndWithThePrefix) {
    EXPECT_EQ(formatNamed("vk_format_b8g8r8a8_Srgb"), VK_FORMAT_B8G8R8A8_SRGB);
    EXPECT_EQ(formatNamed("D24_UNORM_S8_UINT"), VK_FORMAT_D24_UNORM_S8_UINT);
    EXPECT_EQ(formatNamed("R8G8B8A8"), std::nullopt);
}

TEST(Formats, AnUnreadableOneIsRefusedByItsFamily) {
    EXPECT_THAT([] { formatInfo(VK_FORMAT_ASTC_6x6_SRGB_BLOCK); },
                testing::ThrowsMessage<Error>(HasSubstr("ASTC")));
}

TEST(Formats, SizesAreVulkans) {
    const auto size = [](VkFormat format) { return formatInfo(format).blockBytes; };
    EXPECT_EQ(size(VK_FORMAT_R4G4_UNORM_PACK8), 1U);
    EXPECT_EQ(size(VK_FORMAT_R16G16B16_SFLOAT), 6U);
    EXPECT_EQ(size(VK_FORMAT_R64G64B64_SFLOAT), 24U);
    EXPECT_EQ(size(VK_FORMAT_X8_D24_UNORM_PACK32), 4U);
    EXPECT_EQ(size(VK_FORMAT_D16_UNORM_S8_UINT), 4U);
    EXPECT_EQ(size(VK_FORMAT_D32_SFLOAT_S8_UINT), 8U);
    EXPECT_EQ(size(VK_FORMAT_BC4_SNORM_BLOCK), 8U);
    EXPECT_EQ(size(VK_FORMAT_BC7_SRGB_BLOCK), 16U);
}

TEST(Formats, PackedChannelsCountFromTheHighestBit) {
    EXPECT_THAT(decoded(VK_FORMAT_R5G6B5_UNORM_PACK16, 0xf800), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(decoded(VK_FORMAT_A2B10G10R10_UNORM_PACK32, 0x400003ff), ElementsAre(1, 0, 0, 1.0F / 3));
    EXPECT_THAT(decoded(VK_FORMAT_B8G8R8A8_UNORM, 0x000000ff), ElementsAre(0, 0, 1, 0));
}

TEST(Formats, BothLowestSignedCodesAreMinusOne) {
    EXPECT_THAT(decoded(VK_FORMAT_R8G8_SNORM, 0x8180), ElementsAre(-1, -1, 0, 1));
    EXPECT_EQ(encoded(VK_FORMAT_R8G8_SNORM, {-3, 0.25F}), 0x2081U);
}

TEST(Formats, EncodingClampsAndTakesNanAsZero) {
    EXPECT_EQ(encoded(VK_FORMAT_R8G8B8A8_UNORM, {NAN, -1, INFINITY, 0.2F}), 0x33ff0000U);
    EXPECT_EQ(encodedWords(VK_FORMAT_R8G8_SINT, {300, static_cast<uint32_t>(-300)}), 0x807fU);
}

TEST(Formats, SrgbFollowsItsCurveButAlphaIsLinear) {
    EXPECT_THAT(
        decoded(VK_FORMAT_R8G8B8A8_SRGB, 0x80ff0abc),
        ElementsAre(FloatNear(0.5028865F, 1e-6F), FloatNear(10 / 255.0F / 12.92F, 1e-8F), 1, 128 / 255.0F));
    EXPECT_EQ(encoded(VK_FORMAT_R8G8B8A8_SRGB, {0.5F, 0.18F, 2, 0.2F}), 0x33ff76bcU);
}

TEST(Formats, SmallFloatsHaveTheirOwnExponents) {
    const uint32_t oneTwoHalf = 15U << 6 | 16U << 17 | 14U << 27;
    EXPECT_THAT(decoded(VK_FORMAT_B10G11R11_UFLOAT_PACK32, oneTwoHalf), ElementsAre(1, 2, 0.5F, 1));
    EXPECT_EQ(encoded(VK_FORMAT_B10G11R11_UFLOAT_PACK32, {1, 2, 0.5F}), oneTwoHalf);
    EXPECT_EQ(encoded(VK_FORMAT_B10G11R11_UFLOAT_PACK32, {1e9F, -1, 0}), 0x7bfU);

    const uint32_t shared = 16U << 27 | 64U << 18 | 128U << 9 | 256U;
    EXPECT_THAT(decoded(VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, shared), ElementsAre(1, 0.5F, 0.25F, 1));
    EXPECT_EQ(encoded(VK_FORMAT_E5B9G9R9_UFLOAT_PACK32, {1, 0.5F, 0.25F}), shared);
}

TEST(Formats, DepthAndStencilAreInterleaved) {
    const uint32_t one = std::bit_cast<uint32_t>(1.0F);
    EXPECT_EQ(encodedWords(VK_FORMAT_D24_UNORM_S8_UINT, {one, 7}), 0x07ffffffU);
    EXPECT_EQ(encodedWords(VK_FORMAT_D16_UNORM_S8_UINT, {one, 7}), 0x07ffffU);
    EXPECT_EQ(encodedWords(VK_FORMAT_D32_SFLOAT_S8_UINT, {one, 7}), 0x073f800000U);
    EXPECT_THAT(decodedWords(VK_FORMAT_S8_UINT, {7}), ElementsAre(7, 0, 0, 1));
}

TEST(Formats, EverySixteenBitCodeSurvivesARoundTrip) {
    for (const VkFormat format :
         {VK_FORMAT_R16_UNORM, VK_FORMAT_R8G8_SRGB, VK_FORMAT_R16_SINT, VK_FORMAT_R16_SSCALED,
          VK_FORMAT_A1R5G5B5_UNORM_PACK16, VK_FORMAT_B4G4R4A4_UNORM_PACK16})
        for (uint64_t code = 0; code <= 0xffff; ++code)
            ASSERT_EQ(encodedWords(format, decodedWords(format, {code})), code) << formatInfo(format).name;
}

TEST(BlockCompression, Bc1HasThirdsOrAHalfAndATransparentTexel) {
    constexpr uint64_t indices0123 = uint64_t{0xe4} << 32;
    constexpr uint64_t redToBlue = indices0123 | 0x001ff800;
    EXPECT_THAT(decoded(VK_FORMAT_BC1_RGBA_UNORM_BLOCK, redToBlue, 1), ElementsAre(0, 0, 1, 1));
    EXPECT_THAT(decoded(VK_FORMAT_BC1_RGBA_UNORM_BLOCK, redToBlue, 2), ElementsAre(2.0F / 3, 0, 1.0F / 3, 1));
    constexpr uint64_t blueToRed = indices0123 | 0xf800001f;
    EXPECT_THAT(decoded(VK_FORMAT_BC1_RGBA_UNORM_BLOCK, blueToRed, 3), ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(decoded(VK_FORMAT_BC1_RGB_UNORM_BLOCK, blueToRed, 3), ElementsAre(0, 0, 0, 1));
}

TEST(BlockCompression, ReservedModesAreBlack) {
    EXPECT_THAT(toColor(decodedWords(VK_FORMAT_BC7_UNORM_BLOCK, {0xff00, ~0ULL})), ElementsAre(0, 0, 0, 0));
    EXPECT_THAT(toColor(decodedWords(VK_FORMAT_BC6H_UFLOAT_BLOCK, {~0ULL, ~0ULL})), ElementsAre(0, 0, 0, 1));
}

TEST(Pictures, AreShownClampedAndWithoutAChangeOfGamma) {
    const auto shown = [](const Picture& picture) { return Blob(toRgba8(picture)).as<uint32_t>()[0]; };
    EXPECT_EQ(shown({1, 1, VK_FORMAT_R32G32B32A32_SFLOAT, Blob::copyOf(Color{2, 0.2F, NAN, 0}), true}),
              0xff0033ffU);
    EXPECT_EQ(shown({1, 1, VK_FORMAT_B8G8R8A8_SRGB, Blob::copyOf(std::array{0x40302010U})}), 0x40102030U);
}

TEST(Pictures, GiveIntegersAsNumbersAndRefusePixelsOutside) {
    const Picture picture{2, 1, VK_FORMAT_R16_SINT, Blob::copyOf(std::array<int16_t, 2>{5, -7})};
    EXPECT_THAT(pixelAt(picture, 1, 0), ElementsAre(-7, 0, 0, 1));
    EXPECT_THROW(pixelAt(picture, 2, 0), Error);
}

} // namespace
} // namespace reticle
