#include "debugger/invocation_step.h"
#include "debugger/line_values.h"
#include "debugger/live_memory.h"
#include "tests/debugger/stepping/stepped_shader.h"

#include <fmt/ranges.h>

namespace reticle {
namespace {

using testing::ElementsAre;

class Overview : public SteppedShader {
protected:
    void debugBody(const std::string& functions, const std::string& body) {
        debugThread("layout(local_size_x = 4) in;\nlayout(binding = 0) buffer B { int r[]; };\n" + functions +
                        "\nvoid main() {\n" + body + "\n}\n",
                    1);
    }

    LineRun runOf(const std::string& text) {
        const LineValues values = session->lineValues({});
        const auto found = std::ranges::find(values.lines, lineOf(text), &LineRun::line);
        if (found == values.lines.end())
            fail("no-such-line", "'{}' is not listed", text);
        return *found;
    }

    // "a = 1, b = 2", or "dimmed".
    std::string beside(const std::string& text) {
        const LineRun run = runOf(text);
        std::string shown = run.step ? "" : "dimmed";
        for (const ProducedValue& produced : run.values)
            shown += (shown.empty() ? "" : ", ") + produced.value.name + " = " + toString(produced.value);
        return shown;
    }

    ShownLoop loopAt(const std::string& text) {
        const LineValues values = session->lineValues({});
        const auto found = std::ranges::find(values.loops, lineOf(text), &ShownLoop::line);
        return found == values.loops.end() ? ShownLoop() : *found;
    }
    std::string passOf(const std::string& text) {
        return fmt::format("{} of {}", loopAt(text).pass, loopAt(text).passes);
    }
    void choosePass(const std::string& text, uint64_t pass) {
        const ShownLoop loop = loopAt(text);
        session->seek(session->probe({.step = loop.begin, .loop = loop.id, .pass = pass}).step);
    }

    Lines acrossPasses(const std::string& expression, const std::string& text, size_t most = 100) {
        Lines values;
        for (const PassValue& pass :
             session->probe({.expression = expression, .step = runOf(text).step, .mostPasses = most}).passes)
            values.push_back(pass.value ? toString(*pass.value) : "-");
        return values;
    }

    static Lines callsIn(const CallTree& tree) {
        Lines calls;
        for (const CallMade& call : tree.calls)
            calls.push_back(fmt::format("{}({}) = {}", call.function,
                                        fmt::join(assignments(call.arguments), ", "),
                                        call.result ? toString(*call.result) : "nothing"));
        return calls;
    }
};

const std::string squares = R"(
int square(int x) {
    return x * x;
}
int unused(int x) {
    return x - 1;
})";
const std::string sumOfSquares = R"(
    int sum = 0;
    for (int i = 1; i <= 4; i++) {
        int s = square(i);
        if (i == 3)
            s = -s;
        sum += s;
    }
    if (sum < 0)
        sum =
            7;
    r[0] = sum;)";

TEST_F(Overview, ShowsEveryLineWithoutMoving) {
    debugBody(squares, sumOfSquares);
    EXPECT_EQ(beside("for ("), "i = 1");
    EXPECT_EQ(passOf("for ("), "1 of 4");
    EXPECT_EQ(beside("sum += s"), "sum = 1");
    EXPECT_EQ(beside("r[0]"), "r[0] = 12"); // 1 + 4 - 9 + 16
    EXPECT_EQ(beside("s = -s"), "dimmed");
    EXPECT_EQ(runOf("s = -s").hits, 1);
    EXPECT_EQ(runOf("sum =\n").hits, 0);
    EXPECT_EQ(runOf("sum =\n").lastLine, lineOf("7;"));
    EXPECT_EQ(session->stop()->step, 0);
    EXPECT_EQ(where(), "int sum = 0;");
}

TEST_F(Overview, FollowsTheStopThroughPassesAndCalls) {
    debugBody(squares, sumOfSquares);
    choosePass("for (", 3);
    EXPECT_EQ(print("i"), "3");
    EXPECT_EQ(beside("for ("), "i = 3");
    EXPECT_EQ(beside("return x * x"), "return = 9");
    EXPECT_EQ(beside("s = -s"), "s = -9");
    EXPECT_EQ(beside("sum += s"), "sum = -4");
    const ShownCall call = session->lineValues({}).calls.back();
    EXPECT_EQ(call.line, lineOf("int square"));
    EXPECT_THAT(assignments(call.call.arguments), ElementsAre("x = 3"));

    go(Continue);
    EXPECT_EQ(passOf("for ("), "4 of 4");
    EXPECT_EQ(beside("sum += s"), "sum = 12");
    EXPECT_EQ(failureOf([&] { choosePass("for (", 5); }), "bad-arguments: no pass 5; the loop makes 4");
}

TEST_F(Overview, CountsThePassesOfEveryKindOfLoop) {
    debugBody("", R"(
    int k = 0;
    while (k < 3) {
        k++;
    }
    do {
        k -= 2;
    } while (k > 0);
    for (int j = 0; j < 5; j++) k += j;
    while (k < 11) k++;
    for (;;) {
        if (++k > 13)
            break;
    }
    for (int n = 0; n < 0; n++)
        k = 0;
    r[0] = k;)");
    EXPECT_EQ(passOf("while (k < 3)"), "1 of 3");
    EXPECT_EQ(passOf("while (k > 0)"), "1 of 2");
    EXPECT_EQ(passOf("for (int j"), "1 of 5");
    EXPECT_EQ(passOf("while (k < 11)"), "1 of 2"); // From -1 + 10.
    EXPECT_EQ(passOf("for (;;)"), "1 of 3");
    EXPECT_EQ(beside("        k = 0;"), "dimmed");
    choosePass("for (int j", 4);
    EXPECT_EQ(beside("for (int j"), "j = 3, k = 5");
}

TEST_F(Overview, ShowsAnInnerLoopWithinTheOuterPass) {
    debugBody("", R"(
    for (int y = 1; y <= 3; y++)
        for (int x = 0; x < y; x++)
            r[0] = 10 * y + x;)");
    choosePass("int y", 3);
    EXPECT_EQ(passOf("int x"), "1 of 3");
    choosePass("int x", 2);
    EXPECT_EQ(passOf("int y"), "3 of 3");
    EXPECT_EQ(beside("r[0]"), "r[0] = 31");
    EXPECT_THAT(acrossPasses("r[0]", "r[0]"), ElementsAre("30", "31", "32"));
}

TEST_F(Overview, NeverMixesTwoCallsOfAFunction) {
    debugBody(R"(
int inner(int a) {
    return a + 100;
}
int outer(int b) {
    if (b > 1)
        b = inner(b);
    return b;
})",
              "int first = outer(1);\nint second = outer(2);");
    EXPECT_EQ(beside("return b"), "return = 1");
    EXPECT_EQ(beside("return a"), "dimmed");
    go(Next);
    EXPECT_EQ(beside("return b"), "return = 102");
    EXPECT_EQ(beside("return a"), "return = 102");
}

TEST_F(Overview, KeepsWhatIsReturnedFromAPassThatIsNotShown) {
    debugBody(R"(
int root(int n) {
    for (int i = 0; i < 99; i++)
        if (i * i >= n)
            return i;
    return -1;
})",
              "int found = root(49);");
    EXPECT_EQ(passOf("for ("), "1 of 8");
    EXPECT_EQ(beside("return i"), "dimmed");
    EXPECT_EQ(beside("int found"), "found = 7");
}

TEST_F(Overview, PlotsWhatIsAssignedOrAnyExpression) {
    debugBody(squares, sumOfSquares);
    EXPECT_THAT(acrossPasses("sum", "sum += s"), ElementsAre("1", "5", "-4", "12"));
    EXPECT_THAT(acrossPasses("sum + 2 * i", "sum += s"), ElementsAre("2", "5", "11", "4"));
    EXPECT_THAT(acrossPasses("return", "return x * x"), ElementsAre("1", "4", "9", "16"));
    choosePass("for (", 3);
    EXPECT_THAT(acrossPasses("s", "s = -s"), ElementsAre("-", "-", "-9", "-"));
    const Probe probe = session->probe({.expression = "sum", .step = runOf("sum += s").step, .before = true});
    EXPECT_EQ(toString(probe.value.value()), "5");
    EXPECT_EQ(probe.hit, 3);
}

TEST_F(Overview, FindsAnyPassOfALongLoop) {
    debugBody("", "int sum = 0;\nfor (int i = 1; i <= 30000; i++)\n    sum += i;\nr[0] = sum;");
    choosePass("for (", 12345);
    EXPECT_EQ(passOf("for ("), "12345 of 30000");
    EXPECT_EQ(beside("sum += i"), fmt::format("sum = {}", 12345 * 12346 / 2));
    EXPECT_THAT(acrossPasses("i", "sum += i", 3), ElementsAre("1", "10001", "20001"));
    const LineValues values = session->lineValues({});
    EXPECT_EQ(values.steps, 2 * 30000 + 3);
    EXPECT_LE(values.samples.size(), 512);
}

TEST_F(Overview, EndsAtTheStepLimitAndCanBeCancelled) {
    options.maxSteps = 200'000;
    debugBody("", "int k = 1;\nwhile (k > 0)\n    k |= 2;\nr[0] = k;");
    session->progress().cancel();
    EXPECT_THAT(failureOf([&] { session->lineValues({}); }), testing::StartsWith("cancelled"));
    session->progress().reset();
    EXPECT_EQ(where(), "int k = 1;");
    EXPECT_THAT(session->lineValues({}).note, testing::HasSubstr("loop"));
    EXPECT_EQ(beside("k |= 2"), "k = 3");
    EXPECT_EQ(beside("r[0]"), "dimmed");
}

TEST_F(Overview, ListsCallsOneLevelAtATime) {
    debugBody(squares + "\nint both(int a, int b) {\n    return square(a) + square(b);\n}",
              "r[0] = both(2, 3);\nr[1] = square(5);");
    const CallTree top = session->calls();
    EXPECT_THAT(callsIn(top), ElementsAre("both(a = 2, b = 3) = 13", "square(x = 5) = 25"));
    EXPECT_EQ(top.call.steps, 6);
    EXPECT_EQ(top.calls[0].steps, 3);
    EXPECT_TRUE(top.calls[0].makesCalls);
    EXPECT_FALSE(top.calls[1].makesCalls);
    const CallTree inner = session->calls(top.calls[0].step);
    EXPECT_THAT(callsIn(inner), ElementsAre("square(x = 2) = 4", "square(x = 3) = 9"));
    session->seek(inner.calls[1].step);
    EXPECT_EQ(print("x"), "3");
    EXPECT_EQ(session->calls(0, 1).calls.size(), 1);
    EXPECT_EQ(session->calls(0, 1).total, 2);
}

TEST_F(Overview, KeepsThePlaceThroughThreadsThatDoNotComeToIt) {
    debugBody("", "int me = int(gl_LocalInvocationID.x);\nfor (int i = 0; i < 3 * me; i++)\n    r[me] += i;");
    continueTo("r[me]", "i == 2");
    const auto thread = [](int64_t x) {
        return InvocationStep{.kind = InvocationStep::Kind::Thread, .id = {x}};
    };
    EXPECT_NE(describe(session->pickInstead(thread(0))), "r[me] += i;");
    EXPECT_THAT(failureOf([&] { session->pickInstead(thread(-1)); }),
                testing::StartsWith("no-such-invocation"));
    EXPECT_EQ(describe(session->pickInstead(thread(3))), "r[me] += i;");
    EXPECT_THAT(locals(), ElementsAre("me = 3", "i = 2"));
}

TEST_F(Overview, MarksWhatWasWrittenToMemory) {
    debugBody("shared float tile[6];", R"(
    uint me = gl_LocalInvocationID.x;
    tile[me] = 0.5;
    r[me + 2] = 0;
    barrier();)");
    continueTo("barrier");
    const uint64_t step = session->stop()->step;
    const LiveMemory tile = session->memory("tile", step - 2);
    EXPECT_THAT(tile.names, testing::UnorderedElementsAre("r", "tile"));
    EXPECT_THAT(tile.element, ElementsAre(LiveMemory::Word::Float));
    EXPECT_EQ(tile.words[3], 0x3F000000U);
    EXPECT_THAT(tile.written, ElementsAre(true, true, true, true, false, false));
    EXPECT_THAT(tile.uninitialized, ElementsAre(false, false, false, false, true, true));
    EXPECT_THAT(session->memory("tile", step - 1).written, testing::Each(false));
    // The word was 0 already.
    EXPECT_TRUE(session->memory("r", step - 1).written.at(3));
}

} // namespace
} // namespace reticle
