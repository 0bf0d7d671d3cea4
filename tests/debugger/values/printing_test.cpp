#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

class DebugPrintf : public SteppedShader {
protected:
    void debugPrinting(const std::string& body, int64_t thread = 0) {
        debugThread(R"(#extension GL_EXT_debug_printf : require
            #extension GL_EXT_shader_explicit_arithmetic_types : require
            layout(local_size_x = 70) in;
            layout(binding = 0) buffer B { uint words[]; };
            void main() { uint id = gl_GlobalInvocationID.x;
            )" + body + "\n}",
                    thread);
    }
};

TEST_F(DebugPrintf, FormatsAsCDoesWithVectorsAndLongNumbers) {
    debugPrinting(R"(float never;
        debugPrintfEXT("%d %u %#06x %5.2f|%-4d|%e 100%%\n", -3, id, 255, 3.14159, 7, 1500.0);
        debugPrintfEXT("%v4f; %1.1v2f; %v3i", vec4(1, 2, 3, 4), vec2(0.5, -8), ivec3(-1, 0, 1));
        debugPrintfEXT("%lu %lx %ld %ul %v2lu", 1ul << 40, 1ul << 40, -5l, 9ul, u64vec2(1, 2));
        debugPrintfEXT("%.10f %g %d %d %u", 1.0lf / 3.0lf, float16_t(0.25), int8_t(-2), id == 2u, uint8_t(200));
        debugPrintfEXT("%f {} %y %d %", never);)",
                  2);
    EXPECT_EQ(session->move(Continue).printed,
              (Lines{"-3 2 0x00ff  3.14|7   |1.500000e+03 100%",
                     "1.000000, 2.000000, 3.000000, 4.000000; 0.5, -8.0; -1, 0, 1",
                     "1099511627776 10000000000 -5 9 1, 2", "0.3333333333 0.25 -2 1 200",
                     "<uninitialized> {} %y %d %"}));
}

TEST_F(DebugPrintf, AMoveShowsWhatThePickedInvocationPrintedOnTheWay) {
    debugPrinting(R"(debugPrintfEXT("first of %u", id);
        if (id == 0u) debugPrintfEXT("another's");
        debugPrintfEXT("last");)",
                  66);
    EXPECT_EQ(session->move(Step).printed, Lines{});
    EXPECT_EQ(session->move(Step).printed, Lines{"first of 66"});
    EXPECT_EQ(session->move(Continue).printed, Lines{"last"});
    EXPECT_EQ(session->move(ReverseContinue).printed, Lines{});
    EXPECT_EQ(session->move(Continue).printed, (Lines{"first of 66", "last"}));
}

TEST_F(DebugPrintf, ALongLoopPrintsABoundedNumberOfLines) {
    debugPrinting(R"(for (int pass = 0; pass < 10007; ++pass) debugPrintfEXT("%d", pass);)");
    const Lines printed = session->move(Continue).printed;
    ASSERT_EQ(printed.size(), 10001);
    EXPECT_EQ(printed[9999], "9999");
    EXPECT_THAT(printed.back(), testing::StartsWith("... and 7 more from debugPrintfEXT"));
}

TEST_F(DebugPrintf, AWholeRunGivesItsFirstMessagesInOrderAndTheGpuIgnoresThem) {
    options.source.groups = {4, 1, 1};
    debugPrinting(R"(debugPrintfEXT("a %u", id); debugPrintfEXT("b"); words[id] = id;)");
    const Lines notices = session->render({.backend = Backend::Emulator, .repeat = 2}).notices;
    ASSERT_EQ(notices.size(), 101);
    EXPECT_THAT(notices[0], testing::EndsWith("shader.comp:7: thread 0,0,0: a 0"));
    EXPECT_THAT(notices[99], testing::EndsWith("shader.comp:7: thread 49,0,0: b"));
    EXPECT_THAT(notices[100], testing::StartsWith("460 more messages"));
    const Rendering onGpu = session->render();
    EXPECT_EQ(onGpu.notices, Lines{});
    EXPECT_EQ(onGpu.bytes.as<uint32_t>()[279], 279);
}

} // namespace
} // namespace reticle
