// Walking a frame whose right answers can be worked out by hand.
#include "tests/ui/cli/real_program.h"

#include "base/error.h"
#include "base/files.h"

#include <filesystem>

namespace reticle {
namespace {

using testing::ElementsAre;
using testing::HasSubstr;

// One triangle that covers the picture. It is counter-clockwise as the picture is seen.
constexpr const char* sheetVertexShader = R"(#version 450
layout(binding = 0) uniform Place { float z; float spread; };
layout(location = 0) flat out int corner;
void main() {
    corner = gl_VertexIndex;
    gl_Position = vec4(corner == 2 ? spread : -1.0, corner == 1 ? spread : -1.0, z, 1.0);
}
)";

constexpr const char* sheetFragmentShader = R"(#version 450
layout(binding = 1) uniform Look { vec4 tint; };
layout(location = 0) out vec4 color;
void main() {
    if (tint.a == 0.0)
        discard;
    color = tint;
}
)";

constexpr const char* doublingShader = R"(#version 450
layout(binding = 0) uniform sampler2D sheets;
layout(location = 0) out vec4 color;
void main() {
    color = 2.0 * texelFetch(sheets, ivec2(gl_FragCoord.xy), 0);
}
)";

constexpr const char* sheetsProject = R"(version = 1
size = [4, 4]
uniforms = { spread = 3 }
targets.sheets.format = "rgba32f"
targets.doubled.format = "rgba32f"
buffers.Sums = { data = [0, 0, 0, 0], type = "int" }

[[pass]]
name = "stack"
vertex = "sheet.vert"
fragment = "sheet.frag"
color = "sheets"
depth = true
depth_test = "less"
clear = [0, 0, 0.5, 1]
draw = [
    { name = "red", uniforms = { z = 0.5, tint = [1, 0, 0, 1] } },
    { name = "behind", uniforms = { z = 0.75, tint = [0, 1, 0, 1] } },
    { name = "turned", cull = "front", uniforms = { z = 0.25, tint = [0, 1, 1, 1] } },
    { name = "corner", scissor = [0, 0, 1, 1], uniforms = { z = 0.125, tint = [1, 1, 0, 1] } },
    { name = "hollow", uniforms = { z = 0.25, tint = [1, 0, 1, 0] } },
    { name = "grey", uniforms = { z = 0.25, tint = [0.25, 0.25, 0.25, 1] } },
    { name = "speck", uniforms = { z = 0, spread = -1, tint = [1, 1, 1, 1] } },
]

[[pass]]
name = "count"
compute = "sum.comp"

[[pass]]
name = "double"
fragment = "double.frag"
color = "doubled"
)";

std::vector<nlohmann::json> membersOf(const nlohmann::json& rows, const char* name) {
    std::vector<nlohmann::json> members;
    for (const nlohmann::json& row : rows)
        members.push_back(row.at(name));
    return members;
}

class WholeFrame : public RealProgram {
protected:
    WholeFrame() {
        scratch.write("sheet.vert", sheetVertexShader);
        scratch.write("sheet.frag", sheetFragmentShader);
        scratch.write("double.frag", doublingShader);
        scratch.write("sheets.toml", sheetsProject);
    }

    Finished walk(const std::vector<std::string>& commands, const std::string& source = "sheets.toml") const {
        return debug({source, "--json"}, commands);
    }

    // Of the last command.
    nlohmann::json answer(const std::vector<std::string>& commands,
                          const std::string& source = "sheets.toml") const {
        const Finished run = walk(commands, source);
        EXPECT_EQ(run.status, 0) << run.err;
        return run.result();
    }

    std::vector<float> pixelOfFile(const std::string& name, size_t x, size_t y) const {
        const std::vector<float> floats = floatsOf(name);
        const size_t first = (y * 4 + x) * 4;
        return {floats.at(first), floats.at(first + 1), floats.at(first + 2), floats.at(first + 3)};
    }
};

TEST_F(WholeFrame, PassesShareOneCounterAndRowsShowTheirActions) {
    const nlohmann::json passes = answer({"go commands", "go cb0"})["children"];
    EXPECT_THAT(membersOf(passes, "name"), ElementsAre("re0", "ce1", "re2"));
    EXPECT_THAT(membersOf(passes, "label"), ElementsAre("stack", "count", "double"));
    EXPECT_THAT(passes[0]["actions"], testing::Contains("go"));
    EXPECT_THAT(membersOf(answer({"find HOLL"})["matches"], "path"), ElementsAre("commands/cb0/re0/draw4"));
}

TEST_F(WholeFrame, ARangeChoosesRows) {
    const nlohmann::json part = answer({"list commands/cb0 1-9"});
    EXPECT_THAT(membersOf(part["children"], "name"), ElementsAre("ce1", "re2"));
    EXPECT_EQ(part["total"], 3);
    const auto cut =
        debug({"sheets.toml", "--json", "--limit", "1"}, {"go commands/cb0", "list --all"}).lines();
    EXPECT_EQ(cut.at(0)["result"]["children"].size(), 1);
    EXPECT_EQ(cut.at(1)["result"]["children"].size(), 3);
}

TEST_F(WholeFrame, NextAndPrevWalkSiblingsOutsideAnInvocationAndStepInsideOne) {
    const auto lines = walk({"go commands/cb0/re0/draw0", "next 2", "prev", "vertex 1", "next", "prev",
                             "go ..", "prev", "prev"})
                           .lines();
    ASSERT_EQ(lines.size(), 9);
    EXPECT_EQ(lines[1]["result"]["label"], "turned");
    EXPECT_EQ(lines[2]["result"]["label"], "behind");
    EXPECT_EQ(lines[4]["result"]["line"], 6);
    EXPECT_EQ(lines[5]["result"]["line"], 5);
    EXPECT_EQ(lines[6]["result"]["path"], "commands/cb0/re0/draw1");
    EXPECT_EQ(lines[7]["result"]["label"], "red");
    EXPECT_EQ(lines[8]["error"]["code"], "no-such-path");
}

TEST_F(WholeFrame, HistorySaysWhatBecameOfEachFragment) {
    const nlohmann::json history = answer({"history sheets 2 1"});
    const nlohmann::json& fragments = history["fragments"];
    ASSERT_THAT(membersOf(fragments, "outcome"),
                ElementsAre("passed", "depth", "culled", "scissor", "discard", "passed"));
    EXPECT_THAT(membersOf(fragments, "depth"), ElementsAre(0.5, 0.75, 0.25, 0.125, 0.25, 0.25));
    EXPECT_EQ(fragments[1]["command"], "commands/cb0/re0/draw1");
    EXPECT_EQ(fragments[4]["after"], "[1, 0, 0, 1]"_json);
    EXPECT_EQ(fragments[4]["output"], nullptr);
    EXPECT_EQ(fragments[5]["output"], "[0.25, 0.25, 0.25, 1]"_json);
    EXPECT_EQ(fragments[5]["after"], "[0.25, 0.25, 0.25, 1]"_json);
    EXPECT_THAT(membersOf(history["writes"], "after"), ElementsAre("[0, 0, 0.5, 1]"_json));

    EXPECT_EQ(answer({fragments[1]["debug"], "print tint"})["value"], "[0, 1, 0, 1]"_json);
    EXPECT_EQ(answer({fragments[4]["debug"], "continue"})["reason"], "discard");
}

TEST_F(WholeFrame, FetchGivesAnImageAsOfTheCommand) {
    const nlohmann::json saved =
        answer({"go commands/cb0/re0/draw2", "fetch color0 --out early.raw", "next",
                "fetch color0 --out late.raw", "go /", "fetch --out last.raw", "fetch sheets"});
    EXPECT_THAT(pixelOfFile("early.raw", 0, 0), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(pixelOfFile("late.raw", 0, 0), ElementsAre(1, 1, 0, 1));
    EXPECT_THAT(pixelOfFile("late.raw", 0, 3), ElementsAre(1, 0, 0, 1));
    EXPECT_THAT(pixelOfFile("last.raw", 0, 3), ElementsAre(0.5, 0.5, 0.5, 2));
    EXPECT_EQ(saved, R"({"file": "sheets.png", "resource": "sheets", "width": 4, "height": 4,
        "format": "R32G32B32A32_SFLOAT"})"_json);
    EXPECT_TRUE(std::filesystem::exists(scratch.path("sheets.png")));
}

TEST_F(WholeFrame, FetchShowsABufferThroughItsTypesOrAnother) {
    EXPECT_THAT(membersOf(answer({"fetch Sums"})["rows"], "value"), ElementsAre(5, 14, 29, 50));
    EXPECT_THAT(membersOf(answer({"fetch Sums --as ivec2 1-1"})["rows"], "value"),
                ElementsAre("[29, 50]"_json));
    EXPECT_EQ(answer({"fetch Sums --out sums.csv"})["bytes"], 16);
    EXPECT_EQ(textOf("sums.csv"), "5\n14\n29\n50\n");
}

TEST_F(WholeFrame, FetchSaysWhereAPictureHasNaN) {
    scratch.write("blot.frag", R"(#version 450
layout(location = 0) out vec4 color;
void main() {
    color = vec4(gl_FragCoord.x > 2.0 && gl_FragCoord.y > 1.0 ? uintBitsToFloat(0x7fc00000u) : 1.0);
}
)");
    const Finished run = debug({"blot.frag", "--size", "4x4"}, {"fetch --out blot.png"});
    EXPECT_THAT(run.err, HasSubstr("has NaN in 6 pixels, first at 2,1"));
    EXPECT_THAT(run.err, testing::Not(HasSubstr("infinity")));
}

TEST_F(WholeFrame, FetchDoesNotReplaceATextureByDefault) {
    answer({"fetch sheets"});
    const Arguments call{"double.frag", "--size", "4x4", "--texture", "sheets=sheets.png", "--json"};
    EXPECT_EQ(debug(call, {"fetch sheets"}).lines().at(0)["error"]["code"], "cannot-write");
}

TEST_F(WholeFrame, TheGraphJoinsPassesAndFlagsWhatNothingReads) {
    EXPECT_EQ(answer({"graph"})["edges"], R"([{"from": "commands/cb0/re0", "to": "commands/cb0/re2",
        "resource": "sheets", "kind": "reads"}])"_json);
    EXPECT_THAT(debug({"sheets.toml"}, {"graph"}).out, HasSubstr("writes  Sums  nothing reads it"));
}

TEST_F(WholeFrame, MeshShowsAndSavesVertices) {
    const nlohmann::json mesh =
        answer({"go commands/cb0/re0/draw0", "mesh --out a.csv", "mesh --out a.obj", "mesh"});
    EXPECT_EQ(mesh["vertices"].at(1)["outputs"], R"({"gl_Position": [-1, 3, 0.5, 1], "corner": 1})"_json);
    EXPECT_EQ(mesh["flagged"].size(), 0);
    EXPECT_EQ(textOf("a.obj"), "v -1 -1 0.5\nv -1 3 0.5\nv 3 -1 0.5\nf 1 2 3\n");
    EXPECT_THAT(textOf("a.csv"), testing::AllOf(testing::StartsWith("vertex,index,"),
                                                HasSubstr(",out.gl_Position.w"), HasSubstr(",3,-1,0.5,1")));
    EXPECT_THAT(answer({"mesh commands/cb0/re0/draw6"})["flagged"].at(0)["flags"],
                testing::Contains("degenerate"));
}

TEST_F(WholeFrame, InfoAndStatusDescribeWhereTheUserIs) {
    const Finished run = debug({"sheets.toml", "--echo"}, {"go commands/cb0/re0/draw2", "info pipeline"});
    EXPECT_THAT(run.out, HasSubstr("(reticle commands/cb0/re0/draw2) info pipeline"));
    EXPECT_THAT(run.out, testing::ContainsRegex("cull[A-Za-z_]*: (front|FRONT|Front)"));
    const nlohmann::json status = answer({"go commands/cb0/re0/draw2", "vertex 2", "status"});
    EXPECT_EQ(status["path"], "commands/cb0/re0/draw2");
    EXPECT_EQ(status["pick"], "vertex 2");
    EXPECT_EQ(status["size"], "[4, 4]"_json);
    EXPECT_EQ(status["draws"], 8);
}

TEST_F(WholeFrame, WrongCommandsFailAndSayWhy) {
    const std::vector<std::pair<std::string, std::string>> cases{
        {"go nowhere", "nowhere"},
        {"list 9-12", "no row 9"},
        {"list 3-1", "from 3 up"},
        {"history 1", "Y is missing"},
        {"history 4 0", "4"},
        {"fetch sheets --as float", "is an image"},
        {"fetch Sums --level 1", "level"},
        {"fetch sheets --level 1", "level"},
        {"fetch Sums --as nonsense", "nonsense"},
        {"fetch sheets --big", "'--big' was not expected"},
        {"mesh --out a.png", ".csv or .obj"},
        {"set x 1", "there is no uniform or constant 'x'"}};
    std::vector<std::string> commands;
    commands.reserve(cases.size());
    for (const auto& [command, reason] : cases)
        commands.push_back(command);
    const auto lines = debug({"sheets.toml", "--json", "--keep-going"}, commands).lines();
    for (size_t index = 0; index < cases.size(); ++index)
        EXPECT_THAT(lines.at(index).value("/error/message"_json_pointer, ""), HasSubstr(cases[index].second))
            << commands[index];
}

TEST_F(WholeFrame, AReopenedTraceHasTheSameBytesInEveryResource) {
    const std::string scene = shaderPath("scene/scene.toml");
    ASSERT_EQ(reticle({"render", scene, "--size", "64x36", "-o", "scene.rtrace"}).status, 0);
    const auto paths = membersOf(answer({"list resources --all"}, "scene.rtrace")["children"], "path");
    ASSERT_GT(paths.size(), 10);
    const auto fetchAll = [&](const Arguments& source) {
        std::vector<std::string> commands;
        for (size_t index = 0; index < paths.size(); ++index)
            commands.push_back(fmt::format("fetch /{} --out {}.raw", paths[index].get<std::string>(), index));
        const Finished run = debug(source, commands);
        EXPECT_EQ(run.status, 0) << run.err;
        std::vector<Bytes> contents;
        for (size_t index = 0; index < paths.size(); ++index)
            contents.push_back(readFile(scratch.path(fmt::format("{}.raw", index))));
        return contents;
    };
    EXPECT_TRUE(fetchAll({scene, "--size", "64x36"}) == fetchAll({"scene.rtrace"}));
}

TEST_F(WholeFrame, APixelOfTheSampleLeadsToItsMeshAndAVertex) {
    const Arguments scene{shaderPath("scene/scene.toml"), "--size", "160x90", "--json"};
    const nlohmann::json leads = debug(scene, {"history 24 54"}).result()["leads"];
    const auto lead = std::find_if(leads.begin(), leads.end(),
                                   [](const nlohmann::json& each) { return each["resource"] == "radiance"; });
    ASSERT_NE(lead, leads.end()) << leads;
    const nlohmann::json fragments = debug(scene, {lead->at("history")}).result()["fragments"];
    const auto seen = std::find_if(fragments.rbegin(), fragments.rend(),
                                   [](const nlohmann::json& each) { return each["outcome"] == "passed"; });
    ASSERT_NE(seen, fragments.rend());
    EXPECT_EQ(seen->at("label"), "block");

    const auto lines = debug(scene, {seen->at("debug"), "print albedo", "continue", "print color",
                                     "vertex " + seen->at("vertices").at(0).dump(), "print abs(position)"})
                           .lines();
    ASSERT_EQ(lines.size(), 6);
    EXPECT_EQ(lines[1]["result"]["value"], "[0.05, 0.42, 0.5]"_json);
    EXPECT_EQ(lines[3]["result"]["value"], seen->at("output"));
    EXPECT_THAT(lines[4]["result"]["file"].get<std::string>(), testing::EndsWith("mesh.vert"));
    EXPECT_EQ(lines[5]["result"]["value"], "[1, 1, 1]"_json);
}

TEST_F(WholeFrame, TheStarterProjectCanBeWalked) {
    ASSERT_EQ(reticle({"init", "new"}).status, 0);
    EXPECT_FALSE(answer({"graph"}, "new/project.toml")["passes"].empty());
    EXPECT_FALSE(answer({"history 320 180"}, "new/project.toml")["fragments"].empty());
}

TEST_F(WholeFrame, SeekingPastTheEndSaysSo) {
    EXPECT_EQ(answer({"thread 0", "seek 999"})["note"], "there is no step 999; the run ends here");
}

TEST_F(WholeFrame, TheEmulatorNeverStandsInForAGpuUnderTest) {
    const Finished run =
        reticle({"test", "sheets.toml", "--on", "gpu", "--device", "no such device", "--json"});
    EXPECT_EQ(run.status, 1);
    EXPECT_NE(run.lines().at(0)["status"], "pass");
}

} // namespace
} // namespace reticle
