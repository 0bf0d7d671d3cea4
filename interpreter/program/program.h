// A shader lowered for the interpreter: immutable, and shared by every thread that runs it.
#pragma once

#include "interpreter/program/interface.h"

namespace reticle {

struct Program {
    ShaderInterface interface;
};

} // namespace reticle
