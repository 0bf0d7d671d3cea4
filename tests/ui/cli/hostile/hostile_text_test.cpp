// A trace and a shader whose every name tries to be more than text, through every command.
#include "base/text.h"
#include "frame/trace/trace_file.h"
#include "tests/ui/cli/real_program.h"

namespace reticle {
namespace {

using testing::ContainsRegex;
using testing::HasSubstr;
using testing::Not;

// ZZ would start a forged row.
const std::string hostile =
    "=1;=2\x1b]0;t\x07\r\xc2\x9b\x7f\xff\xe2\x80\xae\xe2\x80\xac\nZZ'\"\\$(touch ran)`touch ran`<b>";

// The same length, so that a module stays whole.
std::string spoiled(std::string name) {
    return name.replace(0, 4, "\x1b\nZZ");
}

void spoilNames(Shader& shader) {
    std::string words(reinterpret_cast<const char*>(shader.spirv.bytes().data()), shader.spirv.size());
    for (const std::string name : {"albedo", "facing", "diffuse", "worldNormal", "ball.frag"})
        for (size_t at = 0; (at = words.find(name + '\0', at)) != std::string::npos;)
            words.replace(at, name.size(), spoiled(name));
    const auto bytes = std::as_bytes(std::span(words));
    shader.spirv = Blob(Bytes(bytes.begin(), bytes.end()));
    for (SourceFile& file : shader.sources) {
        if (file.name == "ball.frag")
            file.name = spoiled(file.name);
        for (size_t at = 0; (at = file.text.find(";\n", at)) != std::string::npos; at += 2)
            file.text.insert(at + 1, " // \x1b[2J\xc2\x9b");
    }
}

void expectOnlyText(const std::string& shown) {
    EXPECT_THAT(shown, HasSubstr(R"(\x1b)"));
    for (const char* bytes :
         {"\x1b", "\x07", "\r", "\x7f", "\xc2\x9b", "\xff", "\xe2\x80\xae\xe2\x80\xac", "\nZZ"}) {
        const size_t at = shown.find(bytes);
        EXPECT_EQ(at, std::string::npos)
            << testing::PrintToString(shown.substr(at - std::min<size_t>(at, 80), 160));
    }
}

class HostileText : public RealProgram {
protected:
    void TearDown() override { EXPECT_FALSE(std::filesystem::exists(scratch.path("ran"))); }

    void writeHostileTrace() const {
        writePlantedTrace();
        Frame frame = loadTrace(scratch.path("frame.rtrace"));
        for (Resource& resource : frame.resources)
            resource.label = hostile + resource.label;
        for (Pipeline& pipeline : frame.pipelines)
            pipeline.label = hostile;
        for (Command& command : frame.commands)
            command.label = hostile + command.label;
        for (Shader& shader : frame.shaders) {
            shader.label = hostile;
            spoilNames(shader);
        }
        frame.device.name = hostile;
        frame.capture = {.program = hostile, .calls = {{hostile, hostile}}, .unsupported = {hostile}};
        saveTrace(frame, scratch.path("hostile.rtrace"));
    }

    static std::string everyCommand() {
        std::string commands = readText("tests/ui/cli/reference/every_command.txt").text;
        return "list /api_calls\nlist /resources\n" + commands.erase(commands.find("quit\n"), 5);
    }
};

TEST_F(HostileText, InATraceStaysTextThroughEveryCommand) {
    writeHostileTrace();
    const Finished text = reticle({"debug", "hostile.rtrace", "--echo"}, everyCommand());
    expectOnlyText(text.out + text.err);
    EXPECT_THAT(text.out, HasSubstr(R"(float \x1b\x0aZZng = )"));
    EXPECT_THAT(text.out, HasSubstr(R"(rim at \x1b\x0aZZ.frag:22)"));
    EXPECT_THAT(text.err, Not(HasSubstr("Reticle itself")));

    const Finished json = reticle({"debug", "hostile.rtrace", "--json"}, everyCommand());
    EXPECT_GT(json.lines().size(), 100);
    EXPECT_TRUE(std::ranges::all_of(json.out,
                                    [](char byte) { return byte == '\n' || (byte >= ' ' && byte <= '~'); }));
}

TEST_F(HostileText, InAFileNameStaysTextThroughASessionAndThePrograms) {
    scratch.write("-" + hostile + ".comp", textOf("sum.comp"));
    scratch.write(hostile + ".frag", "#version 450\n#error \x1b[2J\n");
    scratch.write("commands", everyCommand());
    const Finished run = bash(R"sh(
        id=$(reticle -t ./-*.comp | grep -o '[0-9]*')
        reticle -l
        reticle -s $id <commands
        reticle --terminate all
        for program in check compare profile test; do
            reticle $program ./-*.comp
            reticle $program ./=*.frag
        done
        reticle test ./=*.frag --junit report.xml
        python3 -c 'import xml.dom.minidom as x; x.parse("report.xml")' && echo well-formed)sh");
    expectOnlyText(run.out + run.err);
    EXPECT_THAT(run.out, HasSubstr("int total = "));
    EXPECT_THAT(run.out, HasSubstr("well-formed"));
}

TEST_F(HostileText, InAPrintedCommandLineIsOneWordToTheShell) {
    // JSON cannot carry a name that is not UTF-8.
    std::string name = "-" + hostile + ".glsl";
    std::erase(name, '\xff');
    scratch.write(name, "void mainImage(out vec4 c, in vec2 at) {\n    c = vec4(sqrt(-at.x));\n}\n");
    const std::string line = reticle({"check", "--json", "--size", "2x2", "--", name})
                                 .lines()
                                 .at(0)
                                 .at("findings")
                                 .at(0)
                                 .at("debug");
    const Finished run = bash(line);
    EXPECT_EQ(run.status, 0) << run.err;
    EXPECT_THAT(run.out, HasSubstr("sqrt(-at.x)"));
}

TEST_F(HostileText, InAnExportIsNoFormulaAndChoosesNoFile) {
    writeHostileTrace();
    const Finished run = bash(R"(mkdir here && cd here &&
        reticle profile ../hostile.rtrace --runs 1 -o ../lines.csv &&
        reticle profile ../hostile.rtrace --runs 1 -o ../counters.csv --export counters &&
        reticle debug ../hostile.rtrace -c 'mesh /commands/cb0/re0/draw1 --out ../mesh.csv' -c fetch -c fetch &&
        ls -A >../made)");
    ASSERT_EQ(run.status, 0) << run.err;
    for (const char* file : {"lines.csv", "counters.csv", "mesh.csv"}) {
        expectOnlyText(textOf(file));
        EXPECT_THAT(textOf(file), Not(ContainsRegex("[,;\n]\"?[=+@]"))) << file;
    }
    EXPECT_THAT(textOf("mesh.csv"), HasSubstr(",-0."));
    EXPECT_THAT(textOf("made"), testing::MatchesRegex("(_[^\x01- ;=$`]+\\.png\n){2}"));
}

} // namespace
} // namespace reticle
