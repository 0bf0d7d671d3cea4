// Compiles a compute shader and runs one workgroup of it, with no frame around it.
#pragma once

#include "frontend/glsl/compile.h"
#include "interpreter/lower/lower.h"
#include "interpreter/run/group.h"

#include <fmt/core.h>
#include <gmock/gmock.h>

namespace reticle {

using Words = std::vector<uint32_t>;

// The source starts at line 8. It has `lane`, and a buffer that it sees as `words`, `ints` and `floats`.
inline Shader computeShader(const std::string& source, size_t lanes = 1) {
    const std::string text = fmt::format(R"(#version 450
#extension GL_EXT_scalar_block_layout : enable
layout(local_size_x = {}) in;
layout(binding = 0) buffer Words {{ uint words[]; }};
layout(binding = 0) buffer Ints {{ int ints[]; }};
layout(binding = 0) buffer Floats {{ float floats[]; }};
#define lane gl_LocalInvocationIndex
{})",
                                         lanes, source);
    return compileGlsl({.source = {"test.comp", "test.comp", text}, .stage = VK_SHADER_STAGE_COMPUTE_BIT}, {})
        .shader;
}

inline std::shared_ptr<const Program> lowered(const Shader& shader, const LowerOptions& options = {}) {
    return lower(shader.spirv.as<uint32_t>(), options);
}

// Every descriptor is bound to `buffer`.
template <class T>
std::vector<T> runProgram(const Program& program, std::vector<T> buffer,
                          uint64_t maxSteps = defaultMaxSteps) {
    Bindings bindings;
    bindings.descriptors.assign(program.interface.descriptorCount,
                                {.buffer = std::as_writable_bytes(std::span(buffer))});
    const uint32_t lanes = program.interface.workgroupSize[0];
    Group group(program, bindings, lanes);
    for (const StageWord& input : program.interface.inputs)
        for (uint32_t lane = 0; lane < lanes; ++lane)
            group.batches()[lane / maxLanes].row(input.slot)[lane % maxLanes] = lane;
    group.start(lanes);
    group.run(maxSteps, Progress());
    return buffer;
}

// Also checks that the program for stepping gives the same bits as the fast one.
template <class T>
std::vector<T> runShader(const Shader& shader, const std::vector<T>& buffer, LowerOptions options = {}) {
    std::vector<T> fast = runProgram(*lowered(shader, options), buffer);
    options.forStepping = true;
    const std::vector<T> stepped = runProgram(*lowered(shader, options), buffer);
    EXPECT_TRUE(std::ranges::equal(std::as_bytes(std::span(fast)), std::as_bytes(std::span(stepped))))
        << "the program for stepping gives other bits";
    return fast;
}

// Gives the expression's value for each input, which it sees as `x`. The next input is `y`.
template <class T>
std::vector<T> evaluate(const std::string& expression, const std::vector<T>& inputs) {
    const std::string source =
        fmt::format("void main() {{ {0} x = {0}s[lane], y = {0}s[(lane + 1u) % {1}u]; barrier(); "
                    "{0}s[lane] = {0}({2}); }}",
                    std::is_floating_point_v<T> ? "float" : "int", inputs.size(), expression);
    return runShader(computeShader(source, inputs.size()), inputs);
}

} // namespace reticle
