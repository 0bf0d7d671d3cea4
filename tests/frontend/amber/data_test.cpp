#include "tests/frontend/amber/loading.h"
#include "tests/support/scratch.h"

namespace reticle {
namespace {

using testing::ElementsAre;

template <class T>
std::vector<T> bufferOf(const std::string& declarations) {
    return contentsAs<T>(loadScript("#!amber\n" + declarations + "\nEXPECT b IDX 0 EQ 0\n").frame, "b");
}

TEST(AmberData, VectorsOfThreeArePaddedToFour) {
    EXPECT_THAT(bufferOf<int>("BUFFER b DATA_TYPE vec3<int32> DATA 1 2 3 4 5 6 END"),
                ElementsAre(1, 2, 3, 0, 4, 5, 6, 0));
}

TEST(AmberData, TexelsOfThreeChannelsAreNotPadded) {
    EXPECT_THAT(bufferOf<uint8_t>("IMAGE b FORMAT R8G8B8_UNORM DIM_1D WIDTH 2 DATA 1 2 3 4 5 6 END"),
                ElementsAre(1, 2, 3, 4, 5, 6));
}

TEST(AmberData, HalvesAreCutOffAndNotRounded) {
    // 1.0009 lies nearer to 1 + 1/1024 than to 1.
    EXPECT_THAT(bufferOf<uint16_t>("BUFFER b DATA_TYPE float16 DATA 1.0009 -1.0009 END"),
                ElementsAre(0x3C00, 0xBC00));
}

TEST(AmberData, Std140PadsArrayElementsAndMatrixColumns) {
    EXPECT_THAT(bufferOf<float>("BUFFER b DATA_TYPE float[] STD140 DATA 1 2 END"),
                ElementsAre(1, 0, 0, 0, 2, 0, 0, 0));
    EXPECT_THAT(bufferOf<float>("BUFFER b DATA_TYPE mat2x2<float> STD140 DATA 1 2 3 4 END"),
                ElementsAre(1, 2, 0, 0, 3, 4, 0, 0));
    EXPECT_THAT(bufferOf<float>("BUFFER b DATA_TYPE mat2x2<float> DATA 1 2 3 4 END"),
                ElementsAre(1, 2, 3, 4));
}

TEST(AmberData, StructuresFollowTheLayoutRules) {
    const std::string types =
        "STRUCT inner\n int32 c\nEND\nSTRUCT outer\n vec3<int32> a\n int32 b\n int32 x\n inner i\nEND\n";
    EXPECT_THAT(bufferOf<int>(types + "BUFFER b DATA_TYPE outer DATA 1 2 3 4 5 6 END"),
                ElementsAre(1, 2, 3, 4, 5, 6, 0, 0));
    EXPECT_THAT(bufferOf<int>(types + "BUFFER b DATA_TYPE outer STD140 DATA 1 2 3 4 5 6 END"),
                ElementsAre(1, 2, 3, 4, 5, 0, 0, 0, 6, 0, 0, 0));
    EXPECT_THAT(
        bufferOf<int>("STRUCT s STRIDE 12\n int32 a OFFSET 4\nEND\nBUFFER b DATA_TYPE s DATA 1 2 END"),
        ElementsAre(0, 1, 0, 0, 2, 0));
}

TEST(AmberData, NumbersKeepAllTheirBits) {
    EXPECT_THAT(
        bufferOf<uint64_t>("BUFFER b DATA_TYPE uint64 DATA 18446744073709551615 0x8000000000000001 -2 END"),
        ElementsAre(UINT64_MAX, 0x8000000000000001, UINT64_MAX - 1));
    EXPECT_THAT(bufferOf<uint16_t>("BUFFER b DATA_TYPE float16 DATA 1.0 -2 65504 END"),
                ElementsAre(0x3c00, 0xc000, 0x7bff));
}

TEST(AmberData, FillsAndSeries) {
    EXPECT_THAT(bufferOf<float>("BUFFER b DATA_TYPE vec2<float> SIZE 2 FILL 0.5"),
                ElementsAre(0.5, 0.5, 0.5, 0.5));
    EXPECT_THAT(bufferOf<int8_t>("BUFFER b DATA_TYPE int8 SIZE 3 \\\n SERIES_FROM 2 INC_BY -3"),
                ElementsAre(2, -1, -4));
}

TEST(AmberData, FilesAreFoundBesideTheScript) {
    const Scratch scratch;
    scratch.write("numbers.txt", "# A comment\n1 2\r\n0x10");
    scratch.write("bytes.bin", "AB");
    const std::string text =
        "#!amber\nBUFFER t DATA_TYPE int32 SIZE 3 FILE TEXT numbers.txt\n"
        "BUFFER b DATA_TYPE uint8 SIZE 2 FILE BINARY bytes.bin\nEXPECT t IDX 0 EQ 1\nEXPECT b IDX 0 EQ 65\n";
    const LoadedSource loaded = loadScript(text, scratch.path("a.amber"));
    EXPECT_THAT(contentsAs<int>(loaded.frame, "t"), ElementsAre(1, 2, 16));
    EXPECT_THAT(contentsAs<char>(loaded.frame, "b"), ElementsAre('A', 'B'));
    EXPECT_THAT(loaded.files, testing::Contains(scratch.path("numbers.txt")));
}

TEST(VkScriptData, UniformBuffersAreStd140AndSizesCountElements) {
    const LoadedSource loaded =
        loadScript("[test]\nuniform ubo 1:2 mat2 0 1 2 3 4\nssbo 3 3\nssbo 3 subdata int 4 7\n"
                   "probe ssbo int 3 0 == 0\nprobe ssbo float 1:2 0 == 1\n");
    EXPECT_THAT(contentsAs<float>(loaded.frame, "ubo1:2"), ElementsAre(1, 2, 0, 0, 3, 4, 0, 0));
    EXPECT_THAT(contentsAs<int>(loaded.frame, "ssbo0:3"), ElementsAre(0, 7, 0));
}

} // namespace
} // namespace reticle
