// Chooses the values of a module that are worth logging: what each statement computes for others to use,
// what it reads from the stage's inputs, and the way that each branch goes. Copies cannot be the first to
// differ, and logging what stays within a statement would keep a driver from fusing it.
#pragma once

#include "interpreter/module/module.h"
#include "interpreter/program/type.h"

namespace reticle {

struct LoggedValue {
    size_t before = 0; // The instruction ahead of which it is logged, as an index among the module's.
    uint32_t id = 0;
    uint32_t typeId = 0;
    const Type* type = nullptr; // A scalar, a vector or a matrix.
    std::string file;
    int line = 0;
    std::string name;
    bool isBranch = false;
    bool isInput = false;
};

std::vector<LoggedValue> valuesToLog(const Module& module);

} // namespace reticle
