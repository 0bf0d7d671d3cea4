// Modules as other programs make them, by the installed glslangValidator.
#pragma once

#include "base/process.h"
#include "frame/trace/trace_file.h"
#include "tests/debugger/stepping/stepped_shader.h"

#include <cstring>
#include <thread>

namespace reticle {

class ForeignModule : public SteppedShader {
protected:
    ForeignModule() {
        options.backend = Backend::Emulator;
        options.source.size = {4, 4};
    }

    // Gives the path of NAME.spv. The source is left beside it.
    std::string compile(const std::string& name, const std::string& text, std::vector<std::string> flags) {
        std::string module = scratch.path(name + ".spv");
        flags.insert(flags.begin(), {"glslangValidator", "-V", scratch.write(name, text), "-o", module});
        ChildProcess compiler(flags, {});
        while (!compiler.state().hasEnded())
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        EXPECT_EQ(compiler.state().number, 0) << "glslangValidator refused " << name;
        return module;
    }

    // The open frame as a capture would have it, with modules and nothing else.
    std::string saveAsCaptured() {
        Frame frame = session->source().frame;
        for (Shader& shader : frame.shaders)
            shader = {"", shader.spirv};
        saveTrace(frame, scratch.path("frame.rtrace"));
        return scratch.path("frame.rtrace");
    }

    template <class Number>
    std::vector<Number> buffer(const std::string& name = {}, Backend backend = Backend::Emulator) {
        const Blob bytes = session->render({.backend = backend, .resource = name}).bytes;
        return {bytes.as<Number>().begin(), bytes.as<Number>().end()};
    }

    std::string outputAtEnd() { return toString(session->move(Continue).outputs.at(0)); }
    std::string typed(const std::string& expression) {
        const Value value = session->evaluate(expression);
        return value.type + " " + toString(value);
    }
    std::string failureOpening(const std::string& path) {
        return failureOf([&] { open(path); });
    }
    std::string notices() const {
        std::string all;
        for (const Diagnostic& notice : session->source().notices)
            all += toString(notice) + "\n";
        return all;
    }
};

// Thread i writes (i + 1) * FACTOR + bias.
inline const std::string scalingKernel = R"(#version 450
layout(local_size_x = 4) in;
layout(constant_id = 3) const uint FACTOR = 2;
layout(binding = 0) buffer Results { uint results[]; };
layout(binding = 1) uniform Settings { uint bias; };
void main() {
    uint number = gl_GlobalInvocationID.x + 1;
    uint scaled = number * FACTOR;
    results[gl_GlobalInvocationID.x] = scaled + bias;
}
)";

inline std::string replaced(std::string text, const std::string& before, const std::string& after) {
    return text.replace(text.find(before), before.size(), after);
}

} // namespace reticle
