// The GPU stands in for a command that the emulator refuses.
#include "debugger/comparison.h"
#include "debugger/resources/replayer.h"
#include "debugger/session.h"
#include "tests/support/failure.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

// `deep(x)` is x, through more nested calls than the emulator takes.
std::string deepFunction() {
    std::string code = "float f0(float x) { return x; }\n";
    for (int depth = 1; depth <= 210; ++depth)
        code += fmt::format("float f{}(float x) {{ return f{}(x); }}\n", depth, depth - 1);
    return code + "#define deep f210\n";
}

// Three draws add 1, 2 and 4 to a picture, and three dispatches take 5 to 6, 60 and 62.
std::string scriptWithDeepMiddles() {
    std::string script =
        "#!amber\nSHADER vertex vert PASSTHROUGH\nBUFFER picture FORMAT R32G32B32A32_SFLOAT\n"
        "BUFFER data DATA_TYPE float DATA 5 END\n";
    const std::array colors{"1", "deep(2)", "4"};
    const std::array numbers{"number + 1", "deep(number * 10)", "number + 2"};
    for (size_t index = 0; index < 3; ++index)
        script += fmt::format(R"(SHADER fragment frag{0} GLSL
#version 450
{1}layout(location = 0) out vec4 color;
void main() {{ color = vec4({2}); }}
END
SHADER compute comp{0} GLSL
#version 450
{1}layout(binding = 0) buffer Data {{ float number; }};
void main() {{ number = {3}; }}
END
PIPELINE graphics draw{0}
  ATTACH vert
  ATTACH frag{0}
  FRAMEBUFFER_SIZE 2 2
  BIND BUFFER picture AS color LOCATION 0
  BLEND
    SRC_COLOR_FACTOR one
    DST_COLOR_FACTOR one
  END
END
PIPELINE compute count{0}
  ATTACH comp{0}
  BIND BUFFER data AS storage DESCRIPTOR_SET 0 BINDING 0
END
)",
                              index, index == 1 ? deepFunction() : "", colors[index], numbers[index]);
    script += "CLEAR draw0\n";
    for (const char* run : {"RUN draw{} DRAW_RECT POS 0 0 SIZE 2 2\n", "RUN count{} 1 1 1\n"})
        for (size_t index = 0; index < 3; ++index)
            script += fmt::format(fmt::runtime(run), index);
    return script + "EXPECT data IDX 0 EQ 62\n";
}

class Covering : public testing::Test {
protected:
    void SetUp() override {
        if (failureOf([] { GpuReplay({}).device(); }) != "no failure")
            GTEST_SKIP() << "there is no Vulkan driver";
    }

    Scratch scratch;
    Session session{scratch.write("deep.amber", scriptWithDeepMiddles()), {.backend = Backend::Emulator}};
};

TEST_F(Covering, TheGpuContinuesFromWhatTheEmulatorHasAndIsNamed) {
    const Rendering picture = session.render({Backend::Emulator, "picture"});
    EXPECT_EQ(picture.picture->bytes.as<float>()[0], 7);
    EXPECT_THAT(picture.notices,
                testing::Contains(testing::ContainsRegex("the emulator skipped .*draw1.*nested over")));
    EXPECT_EQ(session.render({Backend::Emulator, "data"}).bytes.as<float>()[0], 62);

    Progress progress;
    const Frame& frame = session.source().frame;
    std::vector<std::string> skipped;
    for (const SkippedCommand& each : Replayer({}, {}, progress).run(Backend::Emulator, frame, {}).skipped)
        skipped.push_back(frame.commands[each.command].label);
    EXPECT_THAT(skipped, testing::ElementsAre("draw1", "count1"));
}

TEST_F(Covering, APickAfterASkippedCommandSaysSoOnce) {
    session.pickThread({0, 0, 0});
    EXPECT_EQ(toString(session.evaluate("number")), "60");
    EXPECT_THAT(session.takeNotices(), testing::Contains(testing::HasSubstr("the emulator skipped")));
    EXPECT_THAT(session.takeNotices(), testing::IsEmpty());
}

TEST_F(Covering, NeitherATestNorAComparisonPassesOnBorrowedResults) {
    EXPECT_EQ(session.test(Backend::Emulator).status, TestOutcome::Status::Unsupported);
    EXPECT_THAT(failureOf([&] { session.compare({}); }), testing::StartsWith("unsupported"));
}

TEST_F(Covering, WithNoSuchDeviceBothReasonsAreGiven) {
    Session alone(session.path(), {.device = "no such device"});
    EXPECT_THAT(failureOf([&] { alone.render({Backend::Emulator}); }),
                testing::ContainsRegex("nested over.*; and .*no such device"));
}

} // namespace
} // namespace reticle
