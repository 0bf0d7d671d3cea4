// A stepped shader whose test ends if it takes far more memory or processor time than a refusal should.
#pragma once

#include "tests/debugger/stepping/stepped_shader.h"

#include <sys/resource.h>
#include <unistd.h>

#include <fstream>

namespace reticle {

class CappedShader : public SteppedShader {
protected:
    CappedShader() {
        options.backend = Backend::Emulator;
        options.threads = 2;
        uint64_t pages = 0;
        std::ifstream("/proc/self/statm") >> pages;
        ::getrlimit(RLIMIT_AS, &memory_);
        ::getrlimit(RLIMIT_CPU, &time_);
        const rlimit memory{std::min<rlim_t>(pages * ::getpagesize() + (uint64_t{4} << 30), memory_.rlim_cur),
                            memory_.rlim_max};
        const rlimit time{std::min<rlim_t>(std::clock() / CLOCKS_PER_SEC + 60, time_.rlim_cur),
                          time_.rlim_max};
        ::setrlimit(RLIMIT_AS, &memory);
        ::setrlimit(RLIMIT_CPU, &time);
    }
    ~CappedShader() override {
        ::setrlimit(RLIMIT_AS, &memory_);
        ::setrlimit(RLIMIT_CPU, &time_);
    }

    struct Parts {
        std::string heading; // Strings and names.
        std::string globals;
        std::string code = "OpStore %at %seven";
    };

    // It names an extension that no validator knows, so it reaches the interpreter unchecked.
    Stop debugUnchecked(const Parts& parts) {
        const std::string text = fmt::format(R"(OpCapability Shader
            OpExtension "SPV_TEST_unknown"
            %dbg = OpExtInstImport "NonSemantic.Shader.DebugInfo.100"
            OpMemoryModel Logical GLSL450
            OpEntryPoint GLCompute %main "main" %out
            OpExecutionMode %main LocalSize 1 1 1
            %file = OpString "shader.comp"
            OpSource GLSL 450 %file "no C-like text }}"
            {} OpName %out "data" OpMemberName %Out 0 "word"
            OpDecorate %Out Block OpMemberDecorate %Out 0 Offset 0
            OpDecorate %out DescriptorSet 0 OpDecorate %out Binding 0
            %void = OpTypeVoid %action = OpTypeFunction %void %bool = OpTypeBool %uint = OpTypeInt 32 0
            %zero = OpConstant %uint 0 %one = OpConstant %uint 1 %seven = OpConstant %uint 7
            %Out = OpTypeStruct %uint %toOut = OpTypePointer StorageBuffer %Out
            %toWord = OpTypePointer StorageBuffer %uint
            %out = OpVariable %toOut StorageBuffer {}
            %main = OpFunction %void None %action %entry = OpLabel
            OpLine %file 1 1
            %at = OpAccessChain %toWord %out %zero {}
            OpReturn OpFunctionEnd)",
                                             parts.heading, parts.globals, parts.code);
        return open(scratch.write("module.spvasm", text)).pickThread({0, 0, 0});
    }

private:
    rlimit memory_{};
    rlimit time_{};
};

} // namespace reticle
