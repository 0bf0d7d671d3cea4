#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

#include <map>

namespace reticle {
namespace {

class FindingTheCause : public testing::Test {
protected:
    void open(const std::string& name, const std::string& text, std::vector<std::string> arguments) {
        arguments.push_back(scratch.write(name, text));
        desktop.emplace(arguments);
    }

    void retypeLine(int line, const std::string& text) {
        desktop->moveTo(desktop->pointIn("line." + std::to_string(line), 0.3));
        desktop->xdotool({"click", "1", "key", "End", "shift+Home"});
        desktop->type(text);
    }

    void pointAtPixel(int x, int y) {
        desktop->moveTo(desktop->pointIn("picture", (x + 0.5) / 16, (y + 0.5) / 9));
    }

    Scratch scratch;
    std::optional<Desktop> desktop;
};

// The four columns on the left take the root of a negative number.
const std::string rootOfNegative = R"(float fade(float x) {
    float gap = x - 4.0;
    return sqrt(gap);
}
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float level = fade(fragCoord.x);
    fragColor = vec4(level / 4.0, 0.0, 0.0, 1.0);
}
)";

TEST_F(FindingTheCause, FixesANanStartingFromItsFinding) {
    open("fade.glsl", rootOfNegative, {"--size", "16x9"});
    desktop->await("picture");
    desktop->click("tab.Findings");
    EXPECT_THAT(desktop->await("finding.0").text, testing::EndsWith("fade.glsl:3"));
    desktop->awaitText("marks", "36");
    desktop->click("finding.0");
    desktop->awaitText("current", "3");
    desktop->awaitText("value.3.return", "NaN");

    desktop->click("value.6.level", 3);
    desktop->click("choice.Why this value?");
    EXPECT_THAT(desktop->await("why.origin").text, testing::StartsWith("fade.glsl:3"));
    desktop->awaitText("current", "7");
    desktop->click("why.origin");
    desktop->awaitText("current", "3");

    retypeLine(3, "return sqrt(max(gap, 0.0));");
    desktop->await("empty.No findings");
    desktop->awaitGone("marks");
    desktop->awaitText("value.6.level", "0");
    desktop->await("edited.6.level");
    EXPECT_FALSE(desktop->find("edited.2.gap"));
}

TEST_F(FindingTheCause, FindsARaceAndStopsOnEitherSide) {
    open("shift.comp", R"(#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Out { uint shifted[]; };
shared uint tile[8];
void main() {
    uint me = gl_LocalInvocationID.x;
    tile[me] = me * me;
    // No barrier.
    shifted[me] = tile[(me + 1u) % 8u];
}
)",
         {"--groups", "1"});
    desktop->await("word.0");
    desktop->click("tab.Findings");
    EXPECT_THAT(desktop->await("finding.0").text, testing::StartsWith("race"));
    std::map<int, int> threadAtLine;
    for (const std::string side : {"finding.0.place", "finding.0.other"}) {
        // "Thread 1 at line 7"
        const std::string text = desktop->await(side).text;
        desktop->click(side);
        desktop->awaitText("target", "Thread " + text.substr(7, 1) + ", 0, 0");
        desktop->awaitText("current", text.substr(text.size() - 1));
        threadAtLine[text.back() - '0'] = text[7] - '0';
    }
    EXPECT_EQ(threadAtLine.at(7), (threadAtLine.at(9) + 1) % 8);

    retypeLine(8, "barrier();");
    desktop->await("empty.No findings");
}

TEST_F(FindingTheCause, ShowsValuesBesideLinesAsTheReticleIsDragged) {
    open("sum.glsl", R"(float twice(float x) {
    return 2.0 * x;
}
void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    float sum = 0.0;
    for (int i = 1; i <= 4; i++)
        sum += twice(fragCoord.x * float(i));
    if (fragCoord.x > 8.0)
        sum = -sum;
    fragColor = vec4(sum);
}
)",
         {"--size", "16x9"});
    pointAtPixel(2, 4);
    desktop->xdotool({"mousedown", "1"});
    desktop->awaitText("value.7.sum", "5");
    desktop->await("dimmed.9");
    desktop->xdotool({"mouseup", "1"});
    desktop->click("pass.6.next");
    desktop->awaitText("pass.6", "2 / 4");
    desktop->awaitText("value.7.sum", "15");
    desktop->awaitText("value.1.x", "5");

    pointAtPixel(5, 4);
    desktop->xdotool({"mousedown", "1"});
    pointAtPixel(9, 4);
    desktop->awaitText("value.7.sum", "57"); // Still the second pass: 2 * 9.5 * (1 + 2).
    desktop->awaitText("value.9.sum", "-190");
    desktop->xdotool({"mouseup", "1"});

    desktop->click("value.7.sum");
    desktop->awaitText("value.plot", "19 to 190");
    desktop->moveTo(desktop->pointIn("value.plot", 0.65));
    desktop->xdotool({"click", "1"});
    desktop->awaitText("pass.6", "3 / 4");
    desktop->click("value.9.sum");
    desktop->click("chip.Whole");
    desktop->awaitText("value.whole", "72 of 144: -310 to -170");

    desktop->click("tab.Calls");
    desktop->click("call.1");
    desktop->awaitText("current", "2");
    desktop->awaitText("value.2.return", "19");
    desktop->moveTo(desktop->pointIn("scrubber", 0.999));
    desktop->xdotool({"click", "1"});
    desktop->awaitText("scrubber", "17 of 17");
}

TEST_F(FindingTheCause, ColoursThreadsAndMarksWhatWasWritten) {
    open("squares.comp", R"(#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Squares { uint squares[]; };
void main() {
    uint id = gl_GlobalInvocationID.x;
    if (id % 2u == 1u) {
        squares[id] = id * id;
        id = 0u;
    }
}
)",
         {"--groups", "1", "--thread", "3"});
    desktop->awaitText("current", "5");
    desktop->xdotool({"key", "F10", "F10", "F10"});
    desktop->await("written.3");
    desktop->awaitText("word.3", "9");
    EXPECT_FALSE(desktop->find("written.2"));
    desktop->click("chip.Plot");
    desktop->awaitText("memory.plot", "0 to 49");
    desktop->click("chip.Image");
    desktop->awaitText("memory.image", "0 to 49");
    // A click on an element opens it in the table.
    desktop->click("memory.image");
    desktop->awaitText("word.3", "9");

    desktop->click("tab.Threads");
    desktop->click("field.colour");
    desktop->enter("id + 10u");
    desktop->awaitText("Local thread.5", "15");
    desktop->awaitText("Local thread.4", "not active here");
    desktop->click("Local thread.5");
    desktop->awaitText("target", "Thread 5, 0, 0");
    desktop->awaitText("local.id", "5");
    desktop->awaitText("current", "8");
}

} // namespace
} // namespace reticle
