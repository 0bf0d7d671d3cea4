#include "base/text.h"
#include "tests/ui/window/eventually.h"
#include "tests/ui/window/screen/desktop.h"

#include <gmock/gmock.h>

#include <csignal>

namespace reticle {
namespace {

using testing::HasSubstr;

// The left half is (level, 0, 0) and the right half (level, 1, 0). A level of 0.2 shows as 51.
std::string halves(const std::string& level) {
    return R"(#version 450
layout(location = 0) out vec4 color;
float twice(float x) {
    return 2.0 * x;
}
void main() {
    float level = )" +
           level + R"(;
    float side = gl_FragCoord.x < 8.0 ? 0.0 : 1.0;
    float sum = 0.0;
    for (int i = 0; i < 4; i++)
        sum += twice(level);
    color = vec4(sum / 8.0, side, 0.0, 1.0);
}
)";
}

class RealWindow : public testing::Test {
protected:
    void open(const std::string& text, std::vector<std::string> arguments = {"--size", "16x9"},
              const std::string& name = "halves.frag") {
        path = scratch.write(name, text);
        arguments.push_back(path);
        desktop.emplace(arguments);
    }

    void awaitRed(int red) { desktop->awaitColour(desktop->pointIn("picture", 0.1, 0.9), {red, 0, 0}); }

    void retypeLine(int line, const std::string& text) {
        desktop->click("line." + std::to_string(line));
        desktop->xdotool({"key", "End", "shift+Home"});
        desktop->type(text);
    }

    Scratch scratch;
    std::string path;
    std::optional<Desktop> desktop;
};

TEST_F(RealWindow, PicksAPixelStepsAndEdits) {
    open(halves("0.2"));
    awaitRed(51);
    desktop->moveTo(desktop->pointIn("picture", 7.5 / 16, 2.5 / 9));
    desktop->xdotool({"mousedown", "1"});
    desktop->awaitText("magnifier", "x 7  y 2 0.200  0.000  0.000  1.000");
    desktop->xdotool({"mouseup", "1", "key", "Right"});
    desktop->awaitText("aim", "8, 2");
    desktop->click("button.Debug");
    desktop->awaitText("target", "Pixel 8, 2");
    desktop->awaitText("current", "7");

    desktop->press("F10");
    desktop->awaitText("local.level", "0.2");
    desktop->click("button.Step Over");
    desktop->awaitText("local.side", "1");
    desktop->awaitText("current", "9");

    retypeLine(7, "float level = 0.8;");
    awaitRed(204);
    desktop->awaitText("local.level", "0.8");
    desktop->await("changed.level");
    desktop->awaitText("current", "9");
    desktop->press("ctrl+F10");
    desktop->awaitText("current", "8");

    EXPECT_EQ(readText(path).text, halves("0.2"));
    desktop->press("ctrl+s");
    EXPECT_TRUE(eventually([&] { return readText(path).text == halves("0.8"); }));
}

TEST_F(RealWindow, StepsOneInstructionAtATime) {
    open(halves("0.25"), {"--size", "16x9", "--pixel", "1,1"});
    desktop->awaitText("current", "7");
    desktop->click("tab.SPIR-V");
    desktop->awaitText("instruction.current", "OpStore %level %float_0_25");
    desktop->click("button.Next Instruction");
    desktop->awaitText("current", "8");
    desktop->click("button.Previous Instruction");
    desktop->awaitText("current", "7");
}

TEST_F(RealWindow, StopsOnAConditionAndShowsCallersWatchesAndHoveredValues) {
    open(halves("0.25"), {"--size", "16x9", "--pixel", "1,1"});
    desktop->awaitText("current", "7");
    desktop->click("gutter.11", 3);
    desktop->click("field.condition");
    desktop->enter("i == 2");
    desktop->awaitText("gutter.11", "breakpoint");
    desktop->click("field.watch");
    desktop->enter("sum + 10.0");
    desktop->press("F5");
    desktop->awaitText("local.i", "2");
    desktop->awaitText("watch.sum + 10.0", "11");

    desktop->press("F11");
    desktop->awaitText("frame.0", "twice");
    desktop->awaitText("local.x", "0.25");
    desktop->click("frame.1");
    desktop->awaitText("local.sum", "1");
    desktop->moveTo(desktop->pointIn("line.7", 12.5 / 23));
    desktop->awaitText("hover", "0.25");

    desktop->press("F5");
    desktop->awaitText("output.color", "(0.25, 0, 0, 1)");
}

TEST_F(RealWindow, FollowsAnotherEditorButKeepsUnsavedText) {
    open(halves("0.2"), {"--size", "16x9", "--pixel", "1,1"});
    desktop->awaitText("current", "7");
    desktop->press("F10");
    desktop->awaitText("local.level", "0.2");
    writeFile(path, halves("0.4"));
    awaitRed(102);
    desktop->awaitText("local.level", "0.4");

    retypeLine(7, "float level = 0.6;");
    awaitRed(153);
    writeFile(path, halves("0.8"));
    desktop->await("conflict");
    desktop->xdotool({"key", "ctrl+s", "F10"});
    desktop->awaitText("current", "9");
    EXPECT_EQ(readText(path).text, halves("0.8"));
    desktop->awaitText("line.7", "    float level = 0.6;");
    desktop->click("button.Load Theirs");
    awaitRed(204);
}

TEST_F(RealWindow, KeepsThePictureThroughASyntaxErrorAndAnEndlessLoop) {
    open(halves("0.2"), {"--size", "16x9", "--max-steps", "100000"});
    awaitRed(51);
    retypeLine(7, "float level = 0.2 +;");
    EXPECT_THAT(desktop->await("note.7").text, HasSubstr("syntax error"));
    awaitRed(51);

    retypeLine(7, "float level = 0.2; while (level < gl_FragCoord.x) level *= 1.0;");
    desktop->awaitText("line.7", "    float level = 0.2; while (level < gl_FragCoord.x) level *= 1.0;");
    EXPECT_TRUE(eventually(
        [&] { return desktop->find("note.7").value_or(Drawn()).text.find("loop") != std::string::npos; }));
    awaitRed(51);

    retypeLine(7, "float level = 0.6;");
    awaitRed(153);
    desktop->awaitGone("problem");
}

TEST_F(RealWindow, OpensAFileThatDoesNotCompile) {
    open(halves("oops"));
    EXPECT_THAT(desktop->await("note.7").text, HasSubstr("oops"));
    retypeLine(7, "float level = 0.4;");
    awaitRed(102);
}

TEST_F(RealWindow, OutlivesAGpuWorkerThatIsStoppedOrKilled) {
    open(halves("0.2"));
    awaitRed(51);
    ASSERT_EQ(::kill(desktop->gpuWorker().value(), SIGSTOP), 0);
    retypeLine(7, "float level = 0.4;");
    awaitRed(102);
    desktop->awaitText("state", "settled");
    ASSERT_EQ(::kill(desktop->gpuWorker().value(), SIGKILL), 0);
    retypeLine(7, "float level = 0.6;");
    awaitRed(153);
    EXPECT_TRUE(desktop->gpuWorker());
}

TEST_F(RealWindow, CopiesPastesUndoesAndAsksBeforeClosing) {
    open(halves("0.2"));
    desktop->click("line.11");
    desktop->xdotool({"key", "End", "shift+Home", "ctrl+c", "End", "Return", "ctrl+v", "ctrl+z", "ctrl+y"});
    // The loop has no braces, so the new line stands outside it.
    desktop->awaitText("line.12", "    sum += twice(level);");
    desktop->press("ctrl+q");
    desktop->await("button.Keep Editing");
    desktop->press("Escape");
    desktop->awaitGone("button.Keep Editing");
    EXPECT_FALSE(desktop->program().state().hasEnded());

    desktop->xdotool({"key", "ctrl+q", "Return"});
    ASSERT_TRUE(eventually([&] { return desktop->program().state().hasEnded(); }));
    EXPECT_EQ(toString(desktop->program().state()), "exited with status 0");
    EXPECT_THAT(readText(path).text, HasSubstr("twice(level);\n    sum += twice(level);\n"));
}

TEST_F(RealWindow, ShowsAComputeResultAndDebugsTheChosenThread) {
    open(R"(#version 450
layout(local_size_x = 8) in;
layout(binding = 0) buffer Squares { uint squares[]; };
layout(push_constant) uniform Push { uint offset; };
void main() {
    uint id = gl_GlobalInvocationID.x;
    squares[id] = id * id + offset;
}
)",
         {"--groups", "2"}, "squares.comp");
    desktop->awaitText("word.11", "121");
    desktop->click("tab.Inputs");
    desktop->moveTo(desktop->pointIn("slider.offset.0"));
    desktop->xdotool({"keydown", "ctrl", "click", "1", "key", "a", "keyup", "ctrl"});
    desktop->enter("1000");
    desktop->awaitText("word.11", "1121");

    desktop->click("tab.Variables");
    desktop->click("tab.Threads");
    desktop->click("Workgroup.1");
    desktop->click("Local thread.3");
    desktop->click("button.Debug");
    desktop->awaitText("target", "Thread 11, 0, 0");
    desktop->press("F10");
    desktop->awaitText("local.id", "11");
}

} // namespace
} // namespace reticle
