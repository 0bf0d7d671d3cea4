#include "base/image_file/image_file.h"

#include "base/saving/image_encoding.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using namespace std::string_literals;
using testing::ElementsAre;
using testing::HasSubstr;

std::string littleEndian(std::initializer_list<uint32_t> words) {
    return {reinterpret_cast<const char*>(words.begin()), words.size() * 4};
}

Image imageOf(const std::string& bytes) {
    const Scratch scratch;
    return readImage(scratch.write("image", bytes));
}

std::string bytesOf(const Image& image) {
    return {reinterpret_cast<const char*>(image.bytes.data()), image.bytes.size()};
}

std::vector<float> floatsOf(const Image& image) {
    const Blob blob(image.bytes);
    return {blob.as<float>().begin(), blob.as<float>().end()};
}

const std::string ktx1 = "\xabKTX 11\xbb\r\n\x1a\n"s + littleEndian({0x04030201});
const std::string ktx2 = "\xabKTX 20\xbb\r\n\x1a\n"s;

TEST(ImageFile, PngKeepsItsRowsInOrder) {
    const std::string texels = "abcdefgh";
    const Image image = imageOf(encodePng({1, 2, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(texels)}));
    EXPECT_EQ(image.shape, (ImageShape{.format = VK_FORMAT_R8G8B8A8_UNORM, .width = 1, .height = 2}));
    EXPECT_EQ(bytesOf(image), texels);
}

TEST(ImageFile, ExrKeepsValuesBeyondOne) {
    const std::vector<float> texels{1000.5F, -2, 0.25F, 1, 5, 6, 7, 0.5F};
    EXPECT_EQ(floatsOf(imageOf(encodeExr({2, 1, VK_FORMAT_R32G32B32A32_SFLOAT, Blob::copyOf(texels)}))),
              texels);
}

TEST(ImageFile, HdrSharesOneExponent) {
    // Each mantissa times 2^(130 - 136).
    const Image image = imageOf("#?RADIANCE\nFORMAT=32-bit_rle_rgbe\n\n-Y 1 +X 1\n\x80\x40\x20\x82");
    EXPECT_THAT(floatsOf(image), ElementsAre(2, 1, 0.5, 1));
}

TEST(ImageFile, Ktx1DropsTheRowPaddingOfEachLevel) {
    const Image image =
        imageOf(ktx1 + littleEndian({0x1401, 1, 0x1903, 0x8229, 0x1903, 2, 2, 0, 0, 1, 2, 4}) + "meta" +
                littleEndian({8}) + "ab..cd.." + littleEndian({4}) + "e...");
    EXPECT_EQ(image.shape, (ImageShape{.format = VK_FORMAT_R8_UNORM, .width = 2, .height = 2, .levels = 2}));
    EXPECT_EQ(bytesOf(image), "abcde");
    EXPECT_FALSE(image.wantsLevels);
}

TEST(ImageFile, Ktx1CubeOfBlocks) {
    std::string faces;
    for (char face = '0'; face < '6'; face++)
        faces += std::string(8, face);
    const Image image =
        imageOf(ktx1 + littleEndian({0, 1, 0, 0x83f1, 0x1908, 4, 4, 0, 0, 6, 1, 0, 8}) + faces);
    EXPECT_EQ(image.shape,
              (ImageShape{.format = VK_FORMAT_BC1_RGBA_UNORM_BLOCK, .width = 4, .height = 4, .layers = 6}));
    EXPECT_EQ(bytesOf(image), faces);
}

TEST(ImageFile, Ktx2ArrayStoresItsSmallestLevelFirst) {
    const Image image =
        imageOf(ktx2 + littleEndian({VK_FORMAT_R8_UNORM, 1, 2, 1, 0, 2, 1, 2, 0}) + std::string(32, 0) +
                littleEndian({130, 0, 4, 0, 4, 0, 128, 0, 2, 0, 2, 0}) + "xyabcd");
    EXPECT_EQ(image.shape, (ImageShape{.format = VK_FORMAT_R8_UNORM, .width = 2, .levels = 2, .layers = 2}));
    EXPECT_EQ(bytesOf(image), "abcdxy");
}

TEST(ImageFile, Ktx2WithZstandard) {
    // One frame of four bytes, in one raw block.
    const std::string frame = "\x28\xb5\x2f\xfd\x20\x04\x21\0\0wxyz"s;
    const Image image = imageOf(ktx2 + littleEndian({VK_FORMAT_R8G8B8A8_SRGB, 1, 1, 1, 0, 0, 1, 1, 2}) +
                                std::string(32, 0) + littleEndian({104, 0, 13, 0, 4, 0}) + frame);
    EXPECT_EQ(bytesOf(image), "wxyz");
}

TEST(ImageFile, BadFilesAreRefusedWithTheReason) {
    const auto refusal = [](const std::string& bytes) { return failureOf([&] { imageOf(bytes); }); };
    EXPECT_THAT(refusal("text"), HasSubstr("no PNG, JPEG"));
    EXPECT_THAT(refusal(""), HasSubstr("no PNG, JPEG"));
    EXPECT_THAT(refusal(ktx1 + littleEndian({0x1401, 1, 0x1903, 0x8229, 0x1903, 2, 2, 0, 0, 1, 1, 0, 8})),
                HasSubstr("cut short"));
    EXPECT_THAT(refusal(ktx2 + littleEndian({VK_FORMAT_R8_UNORM, 1, 1U << 30, 1U << 30, 0, 0, 1, 1})),
                HasSubstr("too large"));
    EXPECT_THAT(refusal(ktx2 + littleEndian({0})), HasSubstr("Basis"));
}

} // namespace
} // namespace reticle
