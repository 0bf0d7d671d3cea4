// What keeps a script's output short and its waits finite.
#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using testing::HasSubstr;

class Bounds : public RealProgram {
protected:
    Bounds() {
        scratch.write("keys.comp", R"(#version 450
layout(local_size_x = 1) in;
struct Table { int cells[5]; };
layout(binding = 0) buffer Keys { Table table; int keys[]; };
void main() {
    for (int i = 0; i < keys.length(); i++)
        keys[i] = i * i;
}
)");
    }

    // With 100 keys, all written.
    Finished afterKeys(std::vector<std::string> commands) const {
        commands.insert(commands.begin(), "continue");
        return debug({"keys.comp", "--buffer", "Keys=420", "--thread", "0", "--json"}, commands);
    }
};

TEST_F(Bounds, ASliceRunsFromItsFirstBoundUpToItsSecond) {
    EXPECT_EQ(afterKeys({"print keys[10:13]"}).result(),
              R"({"name": "keys[10:13]", "type": "int[3]", "value": [100, 121, 144]})"_json);
    const std::vector<std::pair<std::string, nlohmann::json>> slices{
        {"keys[:2]", {0, 1}},
        {"keys[98:]", {9604, 9801}},
        {"keys[99:500]", nlohmann::json::array({9801})},
        {"keys[keys[2] : 2 * 3]", {16, 25}},
        {"keys[true ? 1 : 7 : false ? 9 : 3]", {1, 4}},
        {"keys[false ? 1 : 7]", 49},
        {"table.cells[3:]", {0, 0}}};
    for (const auto& [expression, value] : slices)
        EXPECT_EQ(afterKeys({"print " + expression}).result()["value"], value) << expression;
}

TEST_F(Bounds, ASliceThatMeansNothingIsRefused) {
    for (const auto& [expression, code] : {std::pair{"keys[100:101]", "out-of-bounds"},
                                           {"keys[5:2]", "out-of-bounds"},
                                           {"keys[-1:2]", "out-of-bounds"},
                                           {"keys[0.5:2]", "type-error"},
                                           {"table[0:1]", "type-error"}})
        EXPECT_EQ(afterKeys({std::string("print ") + expression}).lines().back()["error"]["code"], code)
            << expression;
}

TEST_F(Bounds, ACutResultNamesTheCommandForTheRest) {
    const std::vector<std::pair<std::string, std::string>> cuts{
        {"print keys --limit 30", "print keys[30:60]"},
        {"print keys[50:] --limit 30", "print keys[80:100]"},
        {"print table --limit 3", "print table.cells[3:5]"},
        {"fetch Keys --as int --limit 50", "fetch Keys --as int 50-99"},
        {"list / --limit 1", "list / 1-1"},
        {"go / --limit 1", "list 1-1"},
        {"trace --line 7 --limit 2", "trace --line 7 --limit 0"}};
    for (const auto& [command, rest] : cuts) {
        const std::vector<nlohmann::json> lines = afterKeys({command, rest}).lines();
        EXPECT_EQ(lines.at(2)["result"]["rest"], rest);
        EXPECT_EQ(lines.at(3)["ok"], true) << rest;
    }
    EXPECT_THAT(debug({"keys.comp", "--buffer", "Keys=420", "--limit", "4"}, {"fetch Keys"}).out,
                HasSubstr("'fetch Keys 4-7' shows more"));
}

TEST_F(Bounds, ADeadlineEndsAnyProgram) {
    for (Arguments call : {Arguments{"render", "-o", "out.raw", "--on", "emulator"},
                           {"compare"},
                           {"test"},
                           {"debug", "-c", "test"}}) {
        call.insert(call.end(),
                    {"endless.comp", "--max-steps", "1000000000000000", "--deadline", "0.3", "--json"});
        const Finished run = reticle(call);
        EXPECT_EQ(run.status, 1) << call[0];
        EXPECT_EQ(run.lines().back()["error"]["code"], "deadline") << call[0];
    }
    EXPECT_EQ(reticle({"test", "sum.comp", "--deadline", "1e30"}).status, 0);
    EXPECT_EQ(reticle({"test", "sum.comp", "--deadline", "0"}).status, 2);
}

TEST_F(Bounds, TheWholeFrameRunsInsideASessionWithItsChanges) {
    const Finished run =
        debug({"sum.comp", "--json"}, {"set bias -10", "render --out out.csv", "test", "compare"});
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_EQ(textOf("out.csv"), "-5\n4\n19\n40\n");
    EXPECT_EQ(run.lines().at(2)["result"]["status"], "pass");
    EXPECT_EQ(run.result()["compared"], 4);
}

TEST_F(Bounds, AMistypedNameIsAnsweredWithTheNearest) {
    EXPECT_THAT(debug({"sum.comp"}, {"fecth"}).err, HasSubstr("did you mean 'fetch'"));
    EXPECT_THAT(reticle({"compair", "sum.comp"}).err, HasSubstr("did you mean 'compare'"));
    EXPECT_THAT(reticle({"debug", "sum.comp", "--pixle=1,1"}).err, HasSubstr("did you mean '--pixel'"));
    EXPECT_THAT(reticle({"sum.comp", "-c", "list"}).err, HasSubstr("'-t SOURCE'"));
}

} // namespace
} // namespace reticle
