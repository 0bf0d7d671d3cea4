#include "tests/debugger/stepping/stepped_shader.h"

namespace reticle {
namespace {

// Stands in the call from pass (2, 1) of two nested loops.
class Edits : public SteppedShader {
protected:
    void SetUp() override {
        options.source.values = {{"rows", "4"}};
        debugThread(R"(layout(push_constant) uniform P { int rows; };
        int grown(int x) {
            int y = x + 1;
            return y;
        }
        void main() {
            int sum = grown(100);
            for (int i = 0; i < rows; i++) {
                for (int j = 0; j < 3; j++) {
                    sum += grown(i * 10 + j);
                }
            }
        })");
        continueTo("return y;", "x == 21");
    }
};

TEST_F(Edits, LinesAddedAboveMoveThePlaceAndTheBreakpoints) {
    breakAt("int y =", "x == 30");
    EXPECT_EQ(edit("int grown", "// One.\n// Two.\nint grown").note, "");
    EXPECT_EQ(where(), "return y;");
    EXPECT_EQ(print("x"), "21");
    EXPECT_EQ(go(Continue), "int y = x + 1;");
    EXPECT_EQ(print("x"), "30");
}

TEST_F(Edits, TheCallAndThePassSurviveAnotherCallBeforeThem) {
    edit("sum += grown", "sum += grown(-1);\nsum += grown");
    EXPECT_EQ(backtrace(), (Lines{"grown: return y;", "main: sum += grown(i * 10 + j);"}));
    EXPECT_EQ(print("x"), "21");
}

TEST_F(Edits, AnEditedLineIsStillTheSameLine) {
    edit("int y = x + 1;\n            return y;", "int y = x * 2;\ny++;\nreturn y + 0;");
    EXPECT_EQ(where(), "return y + 0;");
    EXPECT_EQ(locals(), (Lines{"x = 21", "y = 43"}));
}

TEST_F(Edits, TheSelectedFrameAndTheDisplaysStay) {
    session->selectFrame(1);
    session->addDisplay("ivec3(i, j, rows)");
    EXPECT_EQ(toString(session->set("rows", "7").value().displays.at(0).value.value()), "(2, 1, 7)");
}

TEST_F(Edits, APassThatIsGoneGivesTheNearestAndSaysSo) {
    EXPECT_THAT(edit("j < 3", "j < 1").note, testing::HasSubstr("no longer makes the pass"));
    EXPECT_EQ(print("x"), "20");
    EXPECT_THAT(session->set("rows", "0").value().note, testing::HasSubstr("no longer reaches the line"));
    EXPECT_EQ(where(), "for (int i = 0; i < rows; i++) {");
}

TEST_F(Edits, AFailedOneChangesNothing) {
    EXPECT_THAT(failureOf([&] { edit("x + 1", "x +"); }), testing::StartsWith("compile-error"));
    EXPECT_EQ(locals(), (Lines{"x = 21", "y = 22"}));
    EXPECT_EQ(go(ReverseStep), "int y = x + 1;");
}

TEST_F(Edits, AnEndedRunEndsAgain) {
    go(Continue);
    EXPECT_EQ(describe(session->set("rows", "1").value()), "end");
}

} // namespace
} // namespace reticle
