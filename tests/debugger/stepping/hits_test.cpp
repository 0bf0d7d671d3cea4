#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

class Hits : public SteppedShader {
protected:
    // The passes take unequal numbers of steps.
    void debugLoop(int passes) {
        debugThread("void main() {\n int sum = 0;\n for (int i = 0; i < " + std::to_string(passes) +
                    R"(; i++) {
            sum += i;
            if (i % 3 == 1)
                sum += 0;
        }
        sum = -sum;
    })");
    }
    Breakpoint inLoop(const std::string& condition, const std::string& hits,
                      const std::string& message = {}) {
        return session->addBreakpoint(std::to_string(lineOf("sum += i")), condition, hits, message);
    }
    Lines passesAtStops(Motion motion) {
        Lines passes;
        while (session->move(motion).reason == Reason::Breakpoint)
            passes.push_back(print("i"));
        return passes;
    }
};

TEST_F(Hits, EachFormStopsAtTheSamePassesBothWays) {
    for (auto [hits, passes] : std::vector<std::pair<std::string, Lines>>{{"3", {"2"}},
                                                                          {"== 1", {"0"}},
                                                                          {">= 5", {"4", "5"}},
                                                                          {">5", {"5"}},
                                                                          {" < 3 ", {"0", "1"}},
                                                                          {"<=1", {"0"}},
                                                                          {"% 2", {"1", "3", "5"}},
                                                                          {"7", {}}}) {
        debugLoop(6);
        inLoop("", hits);
        EXPECT_EQ(passesAtStops(Continue), passes) << hits;
        std::ranges::reverse(passes);
        EXPECT_EQ(passesAtStops(ReverseContinue), passes) << hits;
    }
}

TEST_F(Hits, TheyCountFromTheStartOfTheRunAcrossCheckpointsAndSeeks) {
    debugLoop(9000);
    EXPECT_EQ(go(Continue), "end");
    inLoop("", "% 4000");
    EXPECT_EQ(passesAtStops(ReverseContinue), (Lines{"7999", "3999"}));
    session->deleteBreakpoints();
    inLoop("", "8500");
    session->move(Step);
    session->seek(15000);
    EXPECT_EQ(passesAtStops(Continue), Lines{"8499"});
}

TEST_F(Hits, OnlyThoseWhereTheConditionHoldsCount) {
    debugLoop(10);
    inLoop("i % 2 == 1", "3");
    EXPECT_EQ(passesAtStops(Continue), Lines{"5"});
}

TEST_F(Hits, OneCountsWhileAnotherStops) {
    debugLoop(4);
    inLoop("i < 2", "");
    inLoop("", "4");
    EXPECT_EQ(passesAtStops(Continue), (Lines{"0", "1", "3"}));
}

TEST_F(Hits, AnEditCountsAgain) {
    debugLoop(6);
    inLoop("", "3");
    session->move(Continue);
    edit("int i = 0", "int i = 1");
    session->seek(0);
    EXPECT_EQ(passesAtStops(Continue), Lines{"3"});
}

TEST_F(Hits, NonsenseIsRefused) {
    debugLoop(1);
    for (const char* hits : {"0", "% 0", "< 1", "-1", "x", "3 4", ">", " ", "99999999999999999999"})
        EXPECT_THROW(inLoop("", hits), Error) << hits;
    EXPECT_THROW(inLoop("", "", "{i"), Error);
    EXPECT_THROW(inLoop("", "", "{i +}"), Error);
    EXPECT_TRUE(session->breakpoints().empty());
}

TEST_F(Hits, ALogPointPrintsWhatItPassesAndNeverStops) {
    debugLoop(4);
    inLoop("", "", "{{{i}}}: {sum * 2}");
    const Stop end = session->move(Continue);
    EXPECT_EQ(end.reason, Reason::End);
    EXPECT_EQ(end.printed, (Lines{"{0}: 0", "{1}: 0", "{2}: 2", "{3}: 6"}));
    inLoop("i == 2", "");
    EXPECT_EQ(session->move(ReverseContinue).printed, (Lines{"{3}: 6", "{2}: 2"}));
    EXPECT_EQ(print("i"), "2");
    EXPECT_EQ(session->move(ReverseStep).printed, Lines{});
    EXPECT_EQ(session->move(Step).printed, Lines{"{2}: 2"});
}

TEST_F(Hits, ALogPointSaysWhatItCannotShow) {
    debugLoop(3);
    inLoop("", "2", "{i} {nope}");
    EXPECT_THAT(session->move(Continue).printed, testing::ElementsAre(testing::StartsWith("1 <no variable")));
}

TEST_F(Hits, ALongLogIsCutAndSaysSo) {
    debugLoop(10005);
    inLoop("", "", "{i}");
    for (const auto& [motion, last] : {std::pair{Continue, "9999"}, {ReverseContinue, "5"}}) {
        const Lines printed = session->move(motion).printed;
        ASSERT_EQ(printed.size(), 10001);
        EXPECT_EQ(printed[9999], last);
        EXPECT_EQ(printed.back(), "... and 5 more from log points");
    }
}

} // namespace
} // namespace reticle
