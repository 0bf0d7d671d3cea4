#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

using Breakpoints = SteppedShader;

const std::string countingLoop = R"(
int square(int x) {
    return x * x;
}
void main() {
    int sum = 0;
    // Add the squares.

    for (int i = 0; i < 5; i++)
        sum += square(i) +
               0;
    if (sum > 0 &&
        sum < 100)
        sum = -sum;
})";

TEST_F(Breakpoints, OneOnACommentMovesToTheNextStatementAndSaysSo) {
    debugThread(countingLoop);
    const Breakpoint placed = breakAt("// Add");
    EXPECT_EQ(placed.line, lineOf("for (int"));
    EXPECT_EQ(placed.note, "line 8 has no code, so it moved to line 10");
    EXPECT_EQ(session->move(Continue).breakpoint, placed.id);
}

TEST_F(Breakpoints, OneWithinAStatementMovesToItsStart) {
    debugThread(countingLoop);
    EXPECT_EQ(breakAt("      0;").line, lineOf("sum += square"));
    EXPECT_EQ(breakAt("sum < 100").line, lineOf("if (sum"));
    EXPECT_EQ(breakAt("sum = -sum").note, "");
}

TEST_F(Breakpoints, AConditionHoldsInBothDirections) {
    debugThread(countingLoop);
    session->addBreakpoint("square", "x % 2 == 1");
    for (const auto& [motion, x] : {std::pair{Continue, "1"}, {Continue, "3"}, {ReverseContinue, "1"}}) {
        EXPECT_EQ(session->move(motion).reason, Reason::Breakpoint);
        EXPECT_EQ(print("x"), x);
    }
    EXPECT_EQ(go(ReverseContinue), "start");
}

TEST_F(Breakpoints, AConditionOnALoopHeaderMayNameItsCounter) {
    debugThread(countingLoop);
    continueTo("for (int", "i == 2");
    EXPECT_EQ(print("sum"), "5");
}

TEST_F(Breakpoints, OneInACalleeInterruptsNext) {
    debugThread(countingLoop);
    continueTo("sum += square");
    session->addBreakpoint("square");
    EXPECT_EQ(go(Next), "return x * x;");
    session->deleteBreakpoints();
    EXPECT_EQ(go(Continue), "end");
}

TEST_F(Breakpoints, AFunctionThatStartsWithALoopStopsOnceForEachCall) {
    debugThread(R"(
    void drain(int n) {
        while (n > 0)
            n--;
    }
    void main() {
        for (int i = 3; i < 5; i++)
            drain(i);
    })");
    session->addBreakpoint("drain");
    for (const auto& [motion, n] : {std::pair{Continue, "3"}, {Continue, "4"}, {ReverseContinue, "3"}}) {
        go(motion);
        EXPECT_EQ(print("n"), n);
    }
}

TEST_F(Breakpoints, IncludedFilesWithOneBaseNameAreToldApart) {
    scratch.write("a/part.glsl", "int first() {\n    return 1;\n}\n");
    scratch.write("b/part.glsl", "int second() {\n    return 2;\n}\n");
    debugThread("#include \"a/part.glsl\"\n#include \"b/part.glsl\"\nvoid main() { first() + second(); }");
    EXPECT_EQ(failureOf([&] { session->addBreakpoint("part.glsl:2"); }),
              "no-such-file: 'part.glsl' could be a/part.glsl or b/part.glsl");
    session->addBreakpoint("b/part.glsl:2");
    EXPECT_EQ(session->move(Continue).place.file, "b/part.glsl");
    EXPECT_EQ(where(), "return 2;");
}

TEST_F(Breakpoints, WrongOnesAreRefused) {
    debugThread(countingLoop);
    const auto refusal = [&](const char* place, const char* condition) {
        return failureOf([&] { session->addBreakpoint(place, condition); });
    };
    EXPECT_THAT(refusal("99", ""), testing::StartsWith("no-such-line"));
    EXPECT_THAT(refusal("cube", ""), testing::StartsWith("unknown-name"));
    EXPECT_EQ(refusal("square", "sum > 1"), "unknown-name: no variable 'sum' in square");
    EXPECT_EQ(refusal("square", "x"), "type-error: a condition must be a bool, not int");
    EXPECT_TRUE(session->breakpoints().empty());
}

class Watchpoints : public SteppedShader {
protected:
    std::string change(Motion motion) {
        const Stop stop = session->move(motion);
        if (stop.reason != Reason::Watchpoint)
            return describe(stop);
        return fmt::format("{} to {} at {}", toString(stop.change[0]), toString(stop.change[1]),
                           describe(stop));
    }
};

const std::string everyKindOfWrite = R"(layout(binding = 0) buffer B { int stored; };
shared int inGroup;
int global = 1;
void bump() {
    global++;
}
void main() {
    int local = 1;
    local = 1;
    local = 2;
    {
        int local = 7;
        local = 8;
    }
    bump();
    inGroup = 3;
    stored = 4;
    return;
})";

TEST_F(Watchpoints, StopAfterAChangeGoingForwardAndBeforeItGoingBack) {
    debugThread(everyKindOfWrite);
    go(Step);
    for (const char* const watched : {"local", "global", "inGroup", "stored"})
        session->addWatchpoint(watched);
    EXPECT_EQ(change(Continue), "1 to 2 at int local = 7;");
    EXPECT_EQ(change(Continue), "1 to 2 at inGroup = 3;");
    EXPECT_EQ(change(Continue), "<uninitialized> to 3 at stored = 4;");
    EXPECT_EQ(change(Continue), "0 to 4 at return;");
    EXPECT_EQ(change(Continue), "end");
    EXPECT_EQ(change(ReverseContinue), "0 to 4 at stored = 4;");
    EXPECT_EQ(change(ReverseContinue), "<uninitialized> to 3 at inGroup = 3;");
    EXPECT_EQ(change(ReverseContinue), "1 to 2 at global++;");
    EXPECT_EQ(change(ReverseContinue), "1 to 2 at local = 2;");
    EXPECT_EQ(change(ReverseContinue), "<uninitialized> to 1 at int local = 1;");
    EXPECT_EQ(change(ReverseContinue), "start");
}

TEST_F(Watchpoints, CountTheValueThatADeclarationGives) {
    debugThread(everyKindOfWrite);
    go(Step);
    session->addWatchpoint("local");
    session->seek(0);
    EXPECT_EQ(change(Continue), "<uninitialized> to 1 at local = 1;");
}

TEST_F(Watchpoints, FindTheLastChangeOfALocalThatIsGone) {
    debugThread(everyKindOfWrite);
    go(Step);
    session->addWatchpoint("local");
    session->seek(1000);
    EXPECT_EQ(change(ReverseContinue), "1 to 2 at local = 2;");
}

TEST_F(Watchpoints, KeepToTheirVariableAfterAnEdit) {
    debugThread(everyKindOfWrite);
    go(Step);
    session->addWatchpoint("local");
    edit("int global = 1;", "float added = 0.5;\nint global = 5;");
    EXPECT_EQ(change(Continue), "1 to 2 at int local = 7;");
    EXPECT_EQ(change(Continue), "end");
}

TEST_F(Watchpoints, AWriteByTheLastStatementStopsAtTheEnd) {
    debugPixel("shader.glsl", R"(void mainImage(out vec4 color, in vec2 at) {
        color = vec4(1);
        color.g = 0.5;
    })",
               0, 0);
    go(Step);
    session->addWatchpoint("color.g");
    EXPECT_EQ(change(Continue), "1 to 0.5 at color.g = 0.5;");
    EXPECT_EQ(change(Continue), "end");
}

TEST_F(Watchpoints, FindWhatWroteAShadertoyColourFromTheEnd) {
    debugPixel("shader.glsl", R"(void mainImage(out vec4 color, in vec2 at) {
        color = vec4(1);
        color.g = 0.5;
        float after = color.r;
    })",
               0, 0);
    go(Continue);
    session->addWatchpoint("color.g");
    EXPECT_EQ(change(ReverseContinue), "1 to 0.5 at color.g = 0.5;");
}

} // namespace
} // namespace reticle
