#include "tests/ui/cli/real_program.h"

#include "base/process.h"
#include "base/text.h"

#include <fcntl.h>

#include <sstream>
#include <thread>

namespace reticle {
namespace {

// Thread 2 sums 4, 9 and 16.
constexpr const char* sumShader = R"(#version 450
layout(local_size_x = 4) in;
layout(binding = 0) buffer Sums { int sums[]; };
layout(push_constant) uniform Settings { int bias; };
int square(int n) {
    return n * n;
}
void main() {
    int me = int(gl_GlobalInvocationID.x);
    int total = bias;
    for (int i = 0; i < 3; i++) {
        total += square(me + i);
    }
    sums[me] = total;
}
)";

constexpr const char* endlessShader = R"(#version 450
layout(local_size_x = 1) in;
layout(binding = 0) buffer Result { uint result; };
void main() {
    uint odd = result + 1u;
    while (odd != 0u) odd += 2u;
    result = odd;
}
)";

constexpr const char* rampShader = R"(void mainImage(out vec4 fragColor, in vec2 fragCoord) {
    vec2 uv = fragCoord / iResolution.xy;
    fragColor = vec4(uv, iTime, 0.5);
}
)";

} // namespace

std::vector<nlohmann::json> Finished::lines() const {
    std::vector<nlohmann::json> parsed;
    std::istringstream stream(out);
    for (std::string line; std::getline(stream, line);)
        parsed.push_back(nlohmann::json::parse(line));
    if (parsed.empty())
        fail("no-output", "nothing on standard output; standard error has: {}", err);
    return parsed;
}

std::string shaderPath(const std::string& name) {
    return std::filesystem::absolute("shaders/" + name);
}

RealProgram::RealProgram() {
    scratch.write("sum.comp", sumShader);
    scratch.write("endless.comp", endlessShader);
    scratch.write("ramp.glsl", rampShader);
}

RealProgram::Arguments RealProgram::commandLine(const Arguments& arguments) const {
    Arguments command{"env",
                      "--chdir=" + scratch.folder(),
                      "--unset=DISPLAY",
                      "--unset=WAYLAND_DISPLAY",
                      "--unset=NO_COLOR",
                      "TERM=xterm",
                      "XDG_STATE_HOME=" + scratch.folder(),
                      "XDG_RUNTIME_DIR=" + scratch.folder(),
                      programFolder() + "/reticle"};
    command.insert(command.end(), arguments.begin(), arguments.end());
    return command;
}

RealProgram::Arguments RealProgram::withReticleInPath(const Arguments& command) const {
    Arguments whole = commandLine({});
    whole.back() = "PATH=" + programFolder() + ":/usr/bin:/bin";
    whole.push_back("HOME=" + scratch.folder());
    whole.insert(whole.end(), command.begin(), command.end());
    return whole;
}

Finished RealProgram::bash(const std::string& script) const {
    return finish(withReticleInPath({"bash", "-c", script}), {});
}

void RealProgram::writePlantedTrace() const {
    std::filesystem::copy("tests/ui/cli/planted", scratch.path("planted"));
    const Finished run =
        bash("cd planted && reticle render frame.toml -o ../frame.rtrace && rm -r ../planted");
    if (run.status != 0)
        fail("no-output", "no trace: {}", run.err);
}

Finished RealProgram::reticle(const Arguments& arguments, const std::string& input) const {
    return finish(commandLine(arguments), input);
}

Finished RealProgram::finish(const Arguments& command, const std::string& input) const {
    const auto opened = [&](const char* name, const std::string& contents) {
        return FileDescriptor(::open(scratch.write(name, contents).c_str(), O_RDWR | O_CLOEXEC));
    };
    const FileDescriptor in = opened("stdin", input);
    const FileDescriptor out = opened("stdout", "");
    const FileDescriptor err = opened("stderr", "");
    ChildProcess child(command, {{0, in.get()}, {1, out.get()}, {2, err.get()}});
    while (!child.state().hasEnded())
        std::this_thread::sleep_for(std::chrono::milliseconds(5));
    EXPECT_EQ(child.state().kind, ProcessState::Kind::Exited) << toString(child.state());
    return {child.state().number, textOf("stdout"), textOf("stderr")};
}

Finished RealProgram::debug(Arguments arguments, const std::vector<std::string>& commands) const {
    arguments.insert(arguments.begin(), "debug");
    for (const std::string& command : commands)
        arguments.insert(arguments.end(), {"-c", command});
    return reticle(arguments);
}

std::string RealProgram::textOf(const std::string& name) const {
    return readText(scratch.path(name)).text;
}

std::vector<float> RealProgram::floatsOf(const std::string& name) const {
    const Blob contents(readFile(scratch.path(name)));
    return {contents.as<float>().begin(), contents.as<float>().end()};
}

} // namespace reticle
