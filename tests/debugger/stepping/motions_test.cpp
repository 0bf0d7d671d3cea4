#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

using Motions = SteppedShader;

const std::string nestedCalls = R"(
int twice(int x) {
    return x * 2;
}
int both(int x) {
    int sum = twice(x) + twice(x + 1);
    return sum;
}
void main() {
    int unset;
    int a = both(1);
    a += 1;
})";

TEST_F(Motions, StepZeroIsTheFirstStatementThatDoesSomething) {
    const Stop entry = debugThread(nestedCalls);
    EXPECT_EQ(entry.reason, Reason::Entry);
    EXPECT_EQ(entry.step, 0U);
    EXPECT_EQ(where(), "int a = both(1);");
}

TEST_F(Motions, StepEntersCallsAndNextPassesOverThem) {
    debugThread(nestedCalls);
    EXPECT_EQ(walk(Step), (Lines{"int a = both(1);", "int sum = twice(x) + twice(x + 1);", "return x * 2;",
                                 "return x * 2;", "return sum;", "a += 1;"}));
    session->seek(0);
    EXPECT_EQ(walk(Next), (Lines{"int a = both(1);", "a += 1;"}));
}

TEST_F(Motions, ReverseStepVisitsTheSameStopsBackwards) {
    debugThread(nestedCalls);
    Lines stops = walk(Step);
    std::ranges::reverse(stops);
    go(ReverseStep);
    EXPECT_EQ(walk(ReverseStep), stops);
}

TEST_F(Motions, ReverseNextPassesOverCallsAndLeavesAFunctionAtItsStart) {
    debugThread(nestedCalls);
    continueTo("return sum;");
    EXPECT_EQ(walk(ReverseNext),
              (Lines{"return sum;", "int sum = twice(x) + twice(x + 1);", "int a = both(1);"}));
}

TEST_F(Motions, FinishStopsWithinTheCallingStatementWithTheResult) {
    debugThread(nestedCalls);
    session->seek(2);
    const Stop stop = session->move(Finish);
    EXPECT_EQ(describe(stop), "int sum = twice(x) + twice(x + 1);");
    EXPECT_EQ(toString(stop.result.value()), "2");
    EXPECT_EQ(locals(), Lines{"x = 1"});
    EXPECT_EQ(go(Step), "return x * 2;");
    EXPECT_EQ(print("x"), "2");
    EXPECT_EQ(go(ReverseFinish), "int sum = twice(x) + twice(x + 1);");
}

TEST_F(Motions, NextAndFinishStartFromTheSelectedFrame) {
    debugThread(nestedCalls);
    session->seek(3);
    EXPECT_EQ(backtrace(), (Lines{"twice: return x * 2;", "both: int sum = twice(x) + twice(x + 1);",
                                  "main: int a = both(1);"}));
    session->selectFrame(1);
    EXPECT_EQ(print("x"), "1");
    EXPECT_EQ(toString(session->move(Finish).result.value()), "6");
    EXPECT_EQ(session->selectedFrame(), 0U);

    session->seek(2);
    session->selectFrame(2);
    EXPECT_EQ(go(Next), "a += 1;");
    EXPECT_EQ(failureOf([&] { session->selectFrame(1); }), "no-such-frame: no frame 1; the outermost is 0");
}

TEST_F(Motions, NothingMovesPastEitherEnd) {
    debugThread(nestedCalls);
    for (const Motion motion : {ReverseStep, ReverseNext, ReverseFinish, ReverseContinue})
        EXPECT_EQ(go(motion), "start");
    EXPECT_EQ(go(Finish), "end");
    for (const Motion motion : {Step, Next, Finish, Continue})
        EXPECT_EQ(go(motion), "end");
    EXPECT_EQ(backtrace(), Lines{});
    EXPECT_EQ(go(ReverseNext), "a += 1;");
    EXPECT_EQ(describe(session->seek(1000)), "end");
}

TEST_F(Motions, ALoopHeaderStopsOnEntryAndAfterEachPass) {
    debugThread(R"(void main() {
        int n = 0;
        for (int i = 0; i < 2; i++) {
            n++;
        }
        while (n > 0) {
            if (--n == 1)
                continue;
        }
        do {
            n += 2;
        } while (n < 4);
    })");
    const std::string counted = "for (int i = 0; i < 2; i++) {";
    EXPECT_EQ(walk(Step),
              (Lines{"int n = 0;", counted, "n++;", counted, "n++;", counted, "while (n > 0) {",
                     "if (--n == 1)", "continue;", "while (n > 0) {", "if (--n == 1)", "while (n > 0) {",
                     "n += 2;", "} while (n < 4);", "n += 2;", "} while (n < 4);"}));
}

TEST_F(Motions, LayoutOfTheTextDoesNotChangeTheStops) {
    debugThread(R"(
    #define PLUS(a, b) (a) + \
                       (b)
    void main() {
        int n = 1 +
            PLUS(2,
                 3);
        for (int i = 0; i < 2; i++) n++;
    })");
    const std::string loop = "for (int i = 0; i < 2; i++) n++;";
    EXPECT_EQ(walk(Step), (Lines{"int n = 1 +", loop, loop, loop, loop, loop}));
}

TEST_F(Motions, OnlyThePickedThreadsBranchesStop) {
    debugThread(R"(layout(local_size_x = 4) in;
    int pick(uint id) {
        if (id > 1u)
            return 0;
        return int(id);
    }
    void main() {
        int n = 0;
        switch (pick(gl_LocalInvocationID.x)) {
        case 0: n = 10; break;
        case 1:
            n = 11;
        default:
            n += 1;
        }
    })",
                1);
    EXPECT_EQ(walk(Step), (Lines{"int n = 0;", "switch (pick(gl_LocalInvocationID.x)) {", "if (id > 1u)",
                                 "return int(id);", "n = 11;", "n += 1;"}));
    session->pickThread({3, 0, 0});
    session->seek(3);
    EXPECT_EQ(where(), "return 0;");
    EXPECT_EQ(go(Step), "case 0: n = 10; break;");
}

TEST_F(Motions, DiscardEndsTheRunWithItsLocalsStillThere) {
    debugPixel("shader.frag", R"(#version 450
    layout(location = 0) out vec4 color;
    void main() {
        float x = gl_FragCoord.x;
        if (x < 1.0)
            discard;
        color = vec4(x);
    })",
               0, 0);
    const Stop stop = session->move(Continue);
    EXPECT_EQ(stop.reason, Reason::Discard);
    EXPECT_EQ(assignments(stop.outputs), Lines{});
    EXPECT_EQ(locals(), Lines{"x = 0.5"});
    EXPECT_EQ(session->move(ReverseStep).step, 2U);

    session->pickPixel(1, 0);
    EXPECT_EQ(assignments(session->move(Continue).outputs), Lines{"color = (1.5, 1.5, 1.5, 1.5)"});
}

TEST_F(Motions, AnEndlessLoopStopsAtTheLimitAndCanBeRewound) {
    options.maxSteps = 101;
    debugThread(R"(void main() {
        int n = 0;
        while (n >= 0)
            n++;
    })");
    const Stop stop = session->move(Continue);
    EXPECT_EQ(stop.reason, Reason::Limit);
    EXPECT_EQ(stop.step, 101U);
    EXPECT_THAT(stop.note, testing::HasSubstr("shader.comp:4"));
    EXPECT_EQ(print("n"), "50");
    EXPECT_EQ(go(ReverseStep), "n++;");
    EXPECT_EQ(print("n"), "49");
}

TEST_F(Motions, AtomicsComeInTheSameOrderWhicheverThreadIsPicked) {
    debugThread(R"(layout(local_size_x = 256) in;
    layout(binding = 0) buffer B { uint next; uint tickets[256]; };
    void main() {
        barrier();
        barrier();
        tickets[gl_LocalInvocationIndex] = atomicAdd(next, 1u);
    })");
    go(Continue);
    const Value tickets = session->evaluate("tickets", 0);
    session->pickThread({200, 0, 0});
    continueTo("atomicAdd");
    EXPECT_EQ(print("next"), "0");
    go(Continue);
    EXPECT_EQ(print("next"), "256");
    EXPECT_TRUE(session->evaluate("tickets", 0) == tickets);
}

TEST_F(Motions, BuffersAndSharedMemoryGoBackInTime) {
    debugThread(R"(layout(binding = 0) buffer B { int total; };
    shared int latest;
    void main() {
        for (int i = 1; i <= 20000; i++) {
            atomicAdd(total, i);
            latest = i;
        }
    })");
    go(Continue);
    // Each pass has three stops, and the run is long enough for many checkpoints.
    for (const int passes : {19999, 1, 12345, 1365, 1366, 7000}) {
        session->seek(3 * passes + 1);
        EXPECT_EQ(print("ivec3(i, latest, total)"),
                  fmt::format("({}, {}, {})", passes + 1, passes, passes * (passes + 1) / 2));
    }
    go(ReverseContinue);
    EXPECT_EQ(print("ivec2(total, latest)"), "(0, <uninitialized>)");
}

} // namespace
} // namespace reticle
