#include "debugger/session.h"
#include "debugger/statistics/statistics.h"
#include "tests/support/scratch.h"

#include <gtest/gtest.h>

namespace reticle {
namespace {

// Dispatch number `when` stores `bits` in a mass, and all others 1. Each stores a NaN's bits in an integer.
std::string bodiesScript(int dispatches, int when, const char* bits, const char* contents) {
    return fmt::format(R"(#!amber
SHADER compute step GLSL
#version 450
layout(local_size_x = 1) in;
struct Body {{ vec2 position; float mass; uint tag; }};
layout(binding = 0) buffer Bodies {{ uint counter; Body bodies[]; }};
void main() {{
    bodies[2].mass = counter == {}u ? uintBitsToFloat({}u) : 1.0;
    bodies[1].tag = 0x7fc00000u + counter;
    counter++;
}}
END
BUFFER bodies DATA_TYPE uint32 {}
PIPELINE compute pipeline
  ATTACH step
  BIND BUFFER bodies AS storage DESCRIPTOR_SET 0 BINDING 0
END
REPEAT {}
RUN pipeline 1 1 1
END
)",
                       when, bits, contents, dispatches);
}

// Three draws into one pass. The second adds 3e38 to 3e38 in a rectangle, and the third
// covers that up.
constexpr const char* overflowingBlend = R"(#!amber
SHADER vertex pass PASSTHROUGH
SHADER fragment bright GLSL
#version 450
layout(location = 0) out vec4 color;
void main() { color = vec4(3e38, 1, 0, 1); }
END
BUFFER target FORMAT R32G32B32A32_SFLOAT
PIPELINE graphics plain
  ATTACH pass
  ATTACH bright
  FRAMEBUFFER_SIZE 16 16
  BIND BUFFER target AS color LOCATION 0
END
DERIVE_PIPELINE adding FROM plain
  BLEND
    SRC_COLOR_FACTOR one
    DST_COLOR_FACTOR one
    COLOR_OP add
  END
END
RUN plain DRAW_RECT POS 0 0 SIZE 16 16
RUN adding DRAW_RECT POS 4 8 SIZE 2 4
RUN plain DRAW_RECT POS 0 0 SIZE 16 16
)";

class Scanning : public testing::TestWithParam<Backend> {
protected:
    Session open(const std::string& text, const std::string& name = "test.amber") const {
        return {scratch_.write(name, text), {.backend = GetParam()}};
    }

private:
    Scratch scratch_;
};

TEST_P(Scanning, FindsANanThatTheNextCommandOverwrites) {
    const ScanReport report = open(bodiesScript(200, 150, "0x7fc00000", "SIZE 18 FILL 0")).scan();
    ASSERT_EQ(report.writes.size(), 1);
    EXPECT_TRUE(report.writes[0].path.ends_with("disp150")) << report.writes[0].path;
    EXPECT_EQ(report.writes[0].nans.count, 1);
    EXPECT_EQ(report.writes[0].nans.first.at(0).element, "bodies[2].mass");
    EXPECT_EQ(report.replays, 2);
}

TEST_P(Scanning, BlamesNoCommandForIntegersOrForWhatWasThere) {
    Session session =
        open(bodiesScript(3, 9, "0", "DATA 0 0  2143289344 0 4286578688 0  0 0 0 0  0 0 0 0 END"));
    const ScanReport report = session.scan();
    EXPECT_TRUE(report.writes.empty());
    EXPECT_EQ(report.commands, 3);

    const ResourceStats stats = session.stats("bodies");
    EXPECT_EQ(stats.nans.first.at(0).element, "bodies[0].position[0]");
    EXPECT_EQ(stats.infinities.first.at(0).element, "bodies[0].mass");
    ASSERT_EQ(stats.ranges.size(), 4);
    const NumberRange& mass = stats.ranges[2];
    EXPECT_EQ(mass.name, "bodies[].mass");
    EXPECT_EQ(mass.count, 3);
    EXPECT_EQ(mass.most.scalar, Value::Scalar(1.0F));
    EXPECT_EQ(mass.mean, 0.5);
    EXPECT_EQ(stats.ranges[3].most.scalar, Value::Scalar(0x7fc00002U));
}

TEST_P(Scanning, FindsAnInfinityThatBlendingMakesWithinAPass) {
    Session session = open(overflowingBlend);
    const ScanReport report = session.scan();
    ASSERT_EQ(report.writes.size(), 1);
    EXPECT_EQ(report.writes[0].path, "commands/cb0/re0/draw1");
    EXPECT_EQ(report.writes[0].infinities.count, 8);
    EXPECT_EQ(report.writes[0].infinities.first.at(0).pixel, (std::array{4U, 8U}));

    const ResourceStats stats = session.stats(report.writes[0].path + "/color0", 3);
    EXPECT_EQ(stats.infinities.count, 8);
    ASSERT_EQ(stats.infinities.first.size(), 3);
    EXPECT_EQ(stats.infinities.first[2].pixel, (std::array{4U, 9U}));
    EXPECT_EQ(stats.ranges.at(1).most.scalar, Value::Scalar(2.0F));
    EXPECT_EQ(session.stats("target").infinities.count, 0);
}

TEST_P(Scanning, CountsPixelsAsTheyAreSeen) {
    Session session = open("void mainImage(out vec4 color, in vec2 p) {\n"
                           "    color = vec4(p == vec2(5.5, 1.5) ? uintBitsToFloat(0x7fc00000u) : 0.0);\n}",
                           "test.glsl");
    EXPECT_EQ(session.scan().writes.at(0).nans.first.at(0).pixel, (std::array{5U, 358U}));
    EXPECT_EQ(session.stats("").nans.first.at(0).pixel, (std::array{5U, 358U}));
}

TEST_P(Scanning, ReadsHalvesDoublesAndRowMajorMatrices) {
    for (const auto& [statement, element] : {std::pair("halves[3] = float16_t(1.0 / zero)", "halves[3]"),
                                             std::pair("wide[1] = 1.0 / zero", "wide[1]"),
                                             std::pair("matrix[2][1] = 1.0 / zero", "matrix[2][1]")}) {
        Session session = open(fmt::format(R"(#version 450
#extension GL_EXT_shader_explicit_arithmetic_types : enable
layout(binding = 0, row_major) buffer All {{ float zero; float16_t halves[4]; double wide[2]; mat3x2 matrix; }};
void main() {{ {}; }})",
                                           statement),
                               "test.comp");
        const ScanReport report = session.scan();
        EXPECT_EQ(report.writes.at(0).infinities.first.at(0).element, element);
        EXPECT_EQ(report.writes.at(0).nans.count, 0);
        EXPECT_EQ(session.stats("All").infinities.first.at(0).element, element);
    }
}

INSTANTIATE_TEST_SUITE_P(On, Scanning, testing::Values(Backend::Gpu, Backend::Emulator),
                         [](const auto& test) { return test.param == Backend::Gpu ? "gpu" : "emulator"; });

} // namespace
} // namespace reticle
