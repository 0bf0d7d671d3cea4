// What is stepped in the place of shaders that have no source. The replay never runs these. Each is made when
// it is first asked for, since a captured frame may have thousands of shaders.
#pragma once

#include "frontend/source.h"

namespace reticle {

struct StandIn {
    Shader shader; // With no sources, it is the original module as it is.
    std::string entry;
    bool isDecompiled = false; // Else it is the original, with the lines of its disassembly.
    std::string failure;       // Why it is not decompiled, although that was wanted.
};

class StandIns {
public:
    // Null for a shader that has its source.
    const StandIn* of(const Frame& frame, const PipelineStage& stage, bool wantsGlsl);
    // Puts the disassembly in the place of GLSL that turned out not to run.
    const StandIn& giveUpOn(const Frame& frame, const PipelineStage& stage, const std::string& reason);

private:
    struct Made {
        Blob original;
        bool wantsGlsl = true;
        StandIn standIn;
    };
    std::map<std::string, Made> made_; // By the name of the decompiled text.
};

} // namespace reticle
