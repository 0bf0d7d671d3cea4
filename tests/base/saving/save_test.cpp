#include "base/saving/save.h"

#include "tests/support/scratch.h"

#include <gmock/gmock.h>
#include <stb_image.h>
#include <tinyexr.h>

#include <cmath>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::ElementsAreArray;

// One pixel wide and two high.
const std::vector<float> twoPixels{1, 0.2F, 0, 0.6F, -3, 0.1F, 70000, 1};

class Saving : public testing::Test {
protected:
    std::string contentsOf(const std::string& name) const {
        const Bytes bytes = readFile(scratch.path(name));
        return {reinterpret_cast<const char*>(bytes.data()), bytes.size()};
    }

    template <class T>
    std::string savedBuffer(const std::string& name, const std::vector<T>& items, VkFormat format) const {
        saveBuffer(scratch.path(name), std::as_bytes(std::span(items)), format);
        return contentsOf(name);
    }

    Scratch scratch;
    Picture picture{1, 2, VK_FORMAT_R32G32B32A32_SFLOAT, Blob::copyOf(twoPixels)};
};

template <class Work>
std::string codeOfFailure(Work work) {
    try {
        work();
    } catch (const Error& error) {
        return error.code();
    }
    return "none";
}

TEST_F(Saving, PngIsClampedWithTheTopRowFirst) {
    savePicture(scratch.path("a.PNG"), picture);
    int width = 0;
    int height = 0;
    stbi_uc* pixels = stbi_load(scratch.path("a.PNG").c_str(), &width, &height, nullptr, 4);
    ASSERT_NE(pixels, nullptr);
    EXPECT_EQ(std::pair(width, height), std::pair(1, 2));
    EXPECT_THAT(std::vector(pixels, pixels + 8), ElementsAre(255, 51, 0, 153, 0, 26, 255, 255));
    stbi_image_free(pixels);
}

TEST_F(Saving, ExrKeepsEveryFloat) {
    savePicture(scratch.path("a.exr"), picture);
    float* pixels = nullptr;
    int width = 0;
    int height = 0;
    ASSERT_EQ(LoadEXR(&pixels, &width, &height, scratch.path("a.exr").c_str(), nullptr), TINYEXR_SUCCESS);
    EXPECT_EQ(std::pair(width, height), std::pair(1, 2));
    EXPECT_THAT(std::vector(pixels, pixels + 8), ElementsAreArray(twoPixels));
    std::free(pixels);
}

TEST_F(Saving, NpyHasAnAlignedHeaderAndThenTheRawNumbers) {
    savePicture(scratch.path("a.npy"), picture);
    savePicture(scratch.path("a.raw"), picture);
    const std::string numbers(reinterpret_cast<const char*>(twoPixels.data()), 32);
    std::string header = "{'descr': '<f4', 'fortran_order': False, 'shape': (2, 1, 4), }";
    header.resize(117, ' ');
    EXPECT_EQ(contentsOf("a.npy"), std::string("\x93NUMPY\x01\x00\x76\x00", 10) + header + "\n" + numbers);
    EXPECT_EQ(contentsOf("a.raw"), numbers);
}

TEST_F(Saving, CsvHasARowForEachPixel) {
    savePicture(scratch.path("a.csv"), picture);
    EXPECT_EQ(contentsOf("a.csv"), "x,y,r,g,b,a\n0,0,1,0.2,0,0.6\n0,1,-3,0.1,70000,1\n");
    savePicture(scratch.path("b.csv"),
                {2, 1, VK_FORMAT_R16_SINT, Blob::copyOf(std::array<int16_t, 2>{-7, 9})});
    EXPECT_EQ(contentsOf("b.csv"), "x,y,r\n0,0,-7\n1,0,9\n");
}

TEST_F(Saving, BufferWordsKeepTheirType) {
    EXPECT_EQ(savedBuffer<int32_t>("a.csv", {-1, 2}, VK_FORMAT_R32_SINT), "-1\n2\n");
    EXPECT_EQ(savedBuffer<int32_t>("a.csv", {-1, 2}, VK_FORMAT_R32_UINT), "4294967295\n2\n");
    EXPECT_EQ(savedBuffer<float>("a.csv", {0.1F, -INFINITY}, VK_FORMAT_R32_SFLOAT), "0.1\n-inf\n");
    EXPECT_EQ(savedBuffer<uint8_t>("a.csv", {1, 0, 0, 0, 2}, VK_FORMAT_R32_UINT), "1\n2\n");
    EXPECT_THAT(savedBuffer<int32_t>("a.npy", {-1, 2}, VK_FORMAT_R32_SINT),
                testing::HasSubstr("'<i4', 'fortran_order': False, 'shape': (2,)"));
}

TEST_F(Saving, ChecksFindWhatWouldFailAndWriteNothing) {
    EXPECT_EQ(codeOfFailure([&] { checkPictureFile(scratch.path("a.gif")); }), "bad-extension");
    EXPECT_EQ(codeOfFailure([&] { checkBufferFile(scratch.path("a.png")); }), "bad-extension");
    EXPECT_EQ(codeOfFailure([&] { checkPictureFile(scratch.path("no/a.png")); }), "cannot-write");
    EXPECT_EQ(codeOfFailure([&] { checkWritable(scratch.folder()); }), "cannot-write");
    EXPECT_EQ(codeOfFailure([&] { checkPictureFile(scratch.path("a.png")); }), "none");
    EXPECT_TRUE(std::filesystem::is_empty(scratch.folder()));
}

} // namespace
} // namespace reticle
