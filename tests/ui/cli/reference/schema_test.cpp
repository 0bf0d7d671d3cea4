// Real output against the published JSON Schema, as judged by python3-jsonschema.
#include "base/text.h"
#include "tests/ui/cli/real_program.h"
#include "ui/cli/commands/command.h"

#include <algorithm>
#include <set>

namespace reticle {
namespace {

class Schema : public RealProgram {
protected:
    // One line for each that does not fit.
    std::string faultsIn(const std::string& lines) const {
        scratch.write("lines", lines);
        std::filesystem::copy("tests/ui/cli/reference/validate.py", scratch.folder(),
                              std::filesystem::copy_options::skip_existing);
        const Finished run = bash("reticle schema >schema.json && python3 validate.py schema.json lines");
        EXPECT_EQ(run.status, 0) << run.err;
        return run.out;
    }
};

TEST_F(Schema, HoldsForEveryCommand) {
    writePlantedTrace();
    const std::string tour = readText("tests/ui/cli/reference/every_command.txt").text;
    std::filesystem::copy("tests/ui/cli/planted", scratch.folder());
    scratch.write("clock.glsl", "void mainImage(out vec4 c, in vec2 at) { c = vec4(iTime); }");
    scratch.write("point.geom",
                  "#version 450\nlayout(triangles) in;\nlayout(points, max_vertices = 1) out;\n"
                  "void main() {\n    gl_Position = gl_in[0].gl_Position;\n    EmitVertex();\n}\n");
    scratch.write(
        "point.toml",
        "version = 1\npass = [{ vertex = 'badge.vert', geometry = 'point.geom', fragment = 'sky.frag' }]\n");
    std::string lines;
    std::set<std::string_view> succeeded;
    // Each paragraph is a run, under the heading "# SOURCE" or "# SOURCE, failing".
    for (size_t start = 0; start < tour.size();) {
        const size_t end = std::min(tour.find("\n\n", start), tour.size());
        const std::string part = tour.substr(start, end - start);
        const std::string source = part.substr(2, part.find_first_of(",\n") - 2);
        const bool fails = part.find(", failing\n") != std::string::npos;
        const Finished run = reticle({"debug", source, "--json"}, part);
        for (const nlohmann::json& line : run.lines()) {
            EXPECT_EQ(line["ok"], !fails) << line;
            if (!fails)
                succeeded.insert(
                    commandNamed(Words(line.at("command").get<std::string>()).word("name")).name);
        }
        lines += run.out;
        start = end + 2;
    }
    EXPECT_EQ(faultsIn(lines), "");
    for (const CommandTopic& topic : commandTopics())
        for (const DebugCommand& command : topic.commands)
            EXPECT_TRUE(succeeded.contains(command.name))
                << "add '" << command.name << "' to every_command.txt";
}

TEST_F(Schema, HoldsForThePrograms) {
    scratch.write("exp.glsl", "void mainImage(out vec4 c, in vec2 at) { c = vec4(exp(at / 7.0), 0, 1); }");
    scratch.write("bad.glsl", "void mainImage(out vec4 c, in vec2 at) { oops }");
    const std::vector<std::string> calls{"-t sum.comp --thread 1",
                                         "-l",
                                         "--terminate all",
                                         "-s 1 -c list",
                                         "--version",
                                         "render --help",
                                         "render ramp.glsl -o a.png --size 4x4",
                                         "render sum.comp -o a.npy",
                                         "render sum.comp -o a.rtrace",
                                         "render bad.glsl -o a.png",
                                         "compare sum.comp",
                                         "compare exp.glsl --size 64x64 --tolerance 0",
                                         "test sum.comp",
                                         "test gone.amber",
                                         "init new",
                                         "doctor",
                                         "capture --list",
                                         "manual",
                                         "schema",
                                         "completions zsh"};
    std::string lines;
    for (const std::string& call : calls)
        lines += bash("reticle --json " + call).out;
    EXPECT_GE(std::ranges::count(lines, '\n'), calls.size());
    EXPECT_EQ(faultsIn(lines), "");
}

TEST_F(Schema, RefusesWhatIsMissingOrOfTheWrongType) {
    const std::string faults = faultsIn(R"({"command": "p x", "ok": true, "result": {"name": "x", "value": 1}}
{"command": "c", "ok": true, "result": {"reason": "tired", "file": "a", "line": 1, "function": "f", "step": 0}}
{"command": "undisplay 1", "ok": true, "result": {"id": "1"}}
{"command": "undisplay 1", "ok": true, "result": {"id": 1, "unheard_of": 2}}
{"command": "list", "ok": false}
{"compared": 3}
)");
    EXPECT_EQ(std::ranges::count(faults, '\n'), 6) << faults;
}

} // namespace
} // namespace reticle
