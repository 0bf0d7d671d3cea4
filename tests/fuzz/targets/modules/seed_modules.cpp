#include "tests/fuzz/targets/modules/seed_modules.h"

#include "base/files.h"
#include "base/process.h"
#include "frontend/glsl/compile.h"
#include "frontend/spirv/assemble.h"
#include "tests/fuzz/harness/workplace.h"

#include <thread>

namespace reticle::fuzz {
namespace {

SourceFile seedShader(const std::string& name) {
    return {name, "", std::string(textOf(readFile(seedShaderPath(name))))};
}

Bytes bytesOfModule(const Blob& module) {
    return {module.bytes().begin(), module.bytes().end()};
}

void runSeedTool(const std::vector<std::string>& command) {
    ChildProcess tool(command, {});
    while (!tool.state().hasEnded())
        std::this_thread::sleep_for(std::chrono::milliseconds(2));
    if (tool.state().number != 0)
        throw std::logic_error(command.front() + " " + toString(tool.state()));
}

} // namespace

std::string seedShaderPath(const std::string& name) {
    return "tests/fuzz/targets/modules/seeds/" + name;
}

Bytes compiledSeed(const std::string& name) {
    return bytesOfModule(
        compileGlsl({.source = seedShader(name), .stage = VK_SHADER_STAGE_COMPUTE_BIT}, {}).shader.spirv);
}

Bytes foreignSeed(const std::string& name, std::vector<std::string> flags, bool optimized) {
    const std::string module = saveInWorkplace("seed.spv", {});
    flags.insert(flags.begin(), {"glslangValidator", "-V", seedShaderPath(name), "-o", module});
    runSeedTool(flags);
    if (optimized)
        runSeedTool({"spirv-opt", "-O", "--skip-validation", module, "-o", module});
    return readFile(module);
}

Bytes assembledSeed(const std::string& name) {
    return bytesOfModule(assembleModule(seedShader(name)).asWritten);
}

} // namespace reticle::fuzz
