// A trace names source files, resources and a program. None of that is the user's say.
#include "frame/trace/trace_file.h"
#include "frontend/source_cache.h"
#include "frontend/spirv/assemble.h"
#include "tests/support/failure.h"
#include "tests/ui/cli/real_program.h"

#include "base/process.h"

#include <sys/inotify.h>
#include <unistd.h>

namespace reticle {
namespace {

using testing::HasSubstr;
using testing::Not;

class ForeignTrace : public RealProgram {
protected:
    ForeignTrace() {
        for (const char* const compiler : {"bin/dxc", "bin/slangc"})
            std::filesystem::permissions(
                scratch.write(compiler, "#!/bin/sh\n: > " + scratch.path("ran") + "\n"),
                std::filesystem::perms::owner_all);
        scratch.write("mapped/other.txt", "");
        EXPECT_GE(::inotify_add_watch(watcher_.get(), scratch.path("private").c_str(), IN_ALL_EVENTS), 0);
    }

    // A compute shader in HLSL whose lines are in the named file, with or without that file's text.
    void writeTrace(const std::string& name, const std::string& text = "") const {
        const std::string assembly = fmt::format(R"(OpCapability Shader
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %main "main"
            OpExecutionMode %main LocalSize 1 1 1
            %file = OpString "{}"
            OpSource HLSL 600 %file
            %void = OpTypeVoid
            %action = OpTypeFunction %void
            %main = OpFunction %void None %action
            %entry = OpLabel
            OpLine %file 1 1
            OpReturn
            OpFunctionEnd)",
                                                 name);
        Frame frame{.capture = CaptureRecord{.program = scratch.path("bin/dxc")}};
        Shader shader{name, assembleModule({.name = "a.spvasm", .text = assembly}).asWritten};
        if (!text.empty())
            shader.sources = {{name, name, text}};
        const PipelineId pipeline = frame.add(Pipeline{.stages = {{.shader = frame.add(shader)}}});
        const ImageShape shape{.format = VK_FORMAT_R8G8B8A8_UNORM};
        const ResourceId image = frame.add(Resource{.label = "../private/decoy", .size = 4, .image = shape});
        frame.commands = {{Dispatch{pipeline}}, {Present{image}}};
        saveTrace(frame, scratch.path("mapped/a.rtrace"));
    }

    // Beside the trace, with the stand-in compilers on PATH.
    Finished useTrace(const std::string& options = "") const {
        return bash("PATH=$PWD/bin:$PATH; cd mapped; reticle debug a.rtrace --on emulator -c 'thread 0' "
                    "-c source -c reload -c 'go /' -c fetch " +
                    options);
    }

    bool wasDecoyTouched() const {
        std::array<char, 4096> events{};
        return ::read(watcher_.get(), events.data(), events.size()) > 0;
    }
    bool ranCompiler() const { return std::filesystem::exists(scratch.path("ran")); }

    const std::string decoy = scratch.write("private/decoy.hlsl", "// the decoy's text\n");

private:
    FileDescriptor watcher_{::inotify_init1(IN_NONBLOCK | IN_CLOEXEC)};
};

TEST_F(ForeignTrace, NeverOpensTheFilesThatItNames) {
    for (const std::string& name : {decoy, std::string("../private/decoy.hlsl")}) {
        for (const char* const text : {"", "// its own text\n"}) {
            writeTrace(name, text);
            const Finished run = useTrace("-I ../private --source-map .=. --source-map /build=.");
            EXPECT_EQ(run.status, 0) << run.err;
            EXPECT_THAT(run.out, HasSubstr(*text == 0 ? "Decompiled by SPIRV-Cross" : "its own text"));
            EXPECT_FALSE(wasDecoyTouched()) << name;
        }
    }
    EXPECT_FALSE(ranCompiler());
}

TEST_F(ForeignTrace, ReadsWhatASourceMapLeadsToAndNoMore) {
    writeTrace("/build/../private/decoy.hlsl");
    EXPECT_THAT(useTrace("--source-map /build=.").out, Not(HasSubstr("the decoy's text")));
    EXPECT_FALSE(wasDecoyTouched());

    writeTrace("/build/decoy.hlsl");
    EXPECT_THAT(useTrace("--source-map /build=../private").out, HasSubstr("the decoy's text"));
    EXPECT_TRUE(wasDecoyTouched());
    EXPECT_FALSE(ranCompiler());
}

TEST_F(ForeignTrace, EditedTextGoesToNoCompilerThatItCouldLeadToAFile) {
    const char* const found = std::getenv("PATH");
    const std::string path = found == nullptr ? "" : found;
    ::setenv("PATH", scratch.path("bin").c_str(), 1);
    const auto compiles = [&](const std::string& first, const std::vector<NamedText>& defines) {
        const CompileRequest request{
            .source = {"a.slang", "", first + "\n[numthreads(1, 1, 1)] void main() {}\n"},
            .stage = VK_SHADER_STAGE_COMPUTE_BIT,
            .includes = std::vector<SourceFile>()};
        failureOf([&] { SourceCache().shader(request, {.defines = defines}); });
        return std::filesystem::remove(scratch.path("ran"));
    };
    EXPECT_TRUE(compiles("#define SIZE 4", {{"FAST", "1"}}));
    EXPECT_FALSE(compiles("USE decoy;", {{"USE", "import"}}));
    EXPECT_FALSE(compiles("#define JOIN(a, b) a##b\nJOIN(im, port) decoy;", {}));
    EXPECT_FALSE(compiles("#line 1 \"" + decoy + "\"", {}));
    EXPECT_FALSE(compiles("", {{"@arguments", "1"}}));
    ::setenv("PATH", path.c_str(), 1);
}

using ForeignScript = RealProgram;

TEST_F(ForeignScript, SavedOnWindowsFindsItsFiles) {
    scratch.write("data/numbers.txt", "\xEF\xBB\xBF"
                                      "1 2\r\n3\r\n");
    const std::string script =
        "#!amber\r\nBUFFER b DATA_TYPE int32 SIZE 3 \\\r\n FILE TEXT Data\\Numbers.TXT\r\n"
        "SHADER compute c GLSL FILE .\\Sum.comp\r\nPIPELINE compute p\r\nATTACH c\r\n"
        "BIND BUFFER b AS storage DESCRIPTOR_SET 0 BINDING 0\r\nEND\r\n"
        "EXPECT b IDX 0 EQ 1 2 3\r\nRUN p 1 1 1\r\nEXPECT b IDX 0 EQ 5 14 29\r\n";
    std::string wide = "\xFF\xFE";
    for (const char letter : script)
        wide += {letter, '\0'};
    scratch.write("marked.amber", "\xEF\xBB\xBF" + script);
    scratch.write("wide.AMBER", wide);
    const Finished run = reticle({"test", "marked.amber", "wide.AMBER"});
    EXPECT_EQ(run.status, 0) << run.out << run.err;
}

} // namespace
} // namespace reticle
