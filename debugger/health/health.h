// What the engine has to work with on this machine, and whether it works.
#pragma once

#include "replay/gpu/survey.h"

namespace reticle {

struct EngineFacts {
    std::string glslang; // Versions.
    std::string spirvTools;
    bool usesAvx2 = false;
    bool usesNativeCode = false;
    bool hasDxc = false;
    bool hasSlangc = false;
};

EngineFacts engineFacts();

// Each compiles a shader, draws a tiny frame with it and checks every pixel. They throw Error.
void tryEmulator();
void tryDevice(const SurveyedDevice& device);

} // namespace reticle
