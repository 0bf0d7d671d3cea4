// A shader as the installed glslangValidator and spirv-opt build it, with each kind of debug info.
#pragma once

#include "base/process.h"
#include "tests/debugger/stepping/stepped_shader.h"

#include <thread>

namespace reticle {

enum class DebugBuild { Full, Optimized, LinesOnly, Stripped };

// Its parameter is the folder of the tools, or nothing for those in PATH.
class BuiltShader : public SteppedShader, public testing::WithParamInterface<std::string> {
protected:
    BuiltShader() { options.backend = Backend::Emulator; }

    static void runTool(std::vector<std::string> command) {
        command.front().insert(0, GetParam());
        ChildProcess tool(command, {});
        while (!tool.state().hasEnded())
            std::this_thread::sleep_for(std::chrono::milliseconds(2));
        EXPECT_EQ(tool.state().number, 0) << command.front() << " failed";
    }

    std::string build(const std::string& source, DebugBuild kind, std::vector<std::string> flags = {}) {
        std::string module = source + ".spv";
        const char* const debug = kind == DebugBuild::LinesOnly  ? "-g"
                                  : kind == DebugBuild::Stripped ? "-g0"
                                                                 : "-gVS";
        flags.insert(flags.begin(), {"glslangValidator", "-V", debug, source, "-o", module});
        runTool(flags);
        if (kind == DebugBuild::Optimized)
            runTool({"spirv-opt", "-O", "--skip-validation", module, "-o", module});
        return module;
    }

    Stop debugBuilt(const std::string& code, DebugBuild kind, int64_t thread = 0) {
        return open(build(scratch.write("shader.comp", "#version 450\n" + code), kind))
            .pickThread({thread, 0, 0});
    }
};

} // namespace reticle
