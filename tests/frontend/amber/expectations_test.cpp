#include "tests/frontend/amber/loading.h"

namespace reticle {
namespace {

using testing::ElementsAre;

TEST(AmberExpectations, ValuesSayWhereAndWhat) {
    EXPECT_THAT(verdictsOf(R"(#!amber
BUFFER b DATA_TYPE int32 DATA 5 -6 7 END
EXPECT b IDX 4 EQ -6 7
EXPECT b IDX 0 EQ 5 6 8
EXPECT b IDX 0 LT 5
EXPECT b IDX 0 GE 5 -7
EXPECT b IDX 8 NE 7
EXPECT b IDX 8 EQ 7 0
)"),
                ElementsAre("pass", "b at byte 4: expected 6, found -6 (2 of 3 values wrong)",
                            "b at byte 0: expected less than 5, found 5 (1 of 1 values wrong)", "pass",
                            "b at byte 8: expected anything but 7, found 7 (1 of 1 values wrong)",
                            "b has 12 bytes, so there is no value at byte 12"));
}

TEST(AmberExpectations, TolerancesAreAbsoluteOrPerCent) {
    EXPECT_THAT(verdictsOf(R"(#!amber
BUFFER b DATA_TYPE float DATA 200 nan inf END
EXPECT b IDX 0 TOLERANCE 1% EQ 201
EXPECT b IDX 0 TOLERANCE 0.5 EQ 201
EXPECT b IDX 4 TOLERANCE 1000 EQ 0
EXPECT b IDX 4 EQ nan inf
EXPECT b IDX 8 TOLERANCE 1% EQ 1
)"),
                ElementsAre("pass", "b at byte 0: expected 201 within 0.5, found 200 (1 of 1 values wrong)",
                            "b at byte 4: expected 0 within 1000, found nan (1 of 1 values wrong)", "pass",
                            "b at byte 8: expected 1 within 1%, found inf (1 of 1 values wrong)"));
}

TEST(AmberExpectations, PixelsAreComparedByChannelName) {
    EXPECT_THAT(verdictsOf(R"(#!amber
IMAGE i FORMAT B8G8R8A8_UNORM DIM_2D WIDTH 2 HEIGHT 1 DATA 30 20 10 255  30 20 11 255 END
EXPECT i IDX 0 0 SIZE 1 1 EQ_RGBA 10 20 30 255
EXPECT i IDX 0 0 SIZE 2 1 EQ_RGB 10 20 30
EXPECT i IDX 0 0 SIZE 2 1 EQ_RGB 10 20 30 TOLERANCE 10%
EXPECT i IDX 1 0 SIZE 2 1 EQ_RGB 10 20 30
)"),
                ElementsAre("pass", "i at pixel 1,0: expected 10 20 30, found 11 20 30 (1 of 2 pixels wrong)",
                            "pass", "i is 2x1, so the 2x1 pixels from 1,0 do not lie within it"));
}

// The errors are 3 and 4 among four values, and half of one channel moves by 128 of 256 bins.
TEST(AmberExpectations, WholeBuffersAreMeasured) {
    EXPECT_THAT(verdictsOf(R"(#!amber
BUFFER a DATA_TYPE uint32 DATA 1 2 3 4 END
BUFFER b DATA_TYPE uint32 DATA 1 5 3 0 END
EXPECT a EQ_BUFFER b
EXPECT a RMSE_BUFFER b TOLERANCE 2.5
EXPECT a RMSE_BUFFER b TOLERANCE 2.4
BUFFER c DATA_TYPE R8G8B8A8_UNORM DATA 0 0 0 0  0 0 0 0 END
BUFFER d DATA_TYPE R8G8B8A8_UNORM DATA 0 0 0 0  0 128 0 0 END
EXPECT c EQ_HISTOGRAM_EMD_BUFFER d TOLERANCE 0.2
)"),
                ElementsAre("a at byte 4: expected 5 as in b, found 2 (2 of 4 values differ)", "pass",
                            "a and b: expected a root mean square error of at most 2.4, found 2.5",
                            "c and d: expected a distance between histograms of at most 0.2, found 0.25"));
}

TEST(VkScriptExpectations, OnlyTheFuzzyComparisonTakesTheTolerance) {
    EXPECT_THAT(verdictsOf("[test]\nssbo 0 subdata vec2 0 1 2\ntolerance 0.5\nprobe ssbo vec2 0 0 ~= 1.25 "
                           "2\nprobe ssbo vec2 0 0 == 1.25 2\n"),
                ElementsAre("pass", "ssbo0:0 at byte 0: expected 1.25, found 1 (1 of 2 values wrong)"));
}

} // namespace
} // namespace reticle
