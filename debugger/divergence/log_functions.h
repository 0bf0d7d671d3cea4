// The buffer, the variables and the functions with which an instrumented module keeps its log.
#pragma once

#include "frontend/debug_info/module.h"
#include "interpreter/module/module.h"

#include <array>

namespace reticle {

// Collects the instructions of a function.
class SpirvWriter {
public:
    explicit SpirvWriter(glsl::Module& module)
        : module_(module), void_(module.type(spv::OpTypeVoid)), word_(module.type(spv::OpTypeInt, {32, 0})) {}

    uint32_t voidType() const { return void_; }
    uint32_t wordType() const { return word_; }
    void add(spv::Op op, glsl::Words operands = {}) { instructions.push_back({op, std::move(operands)}); }
    uint32_t value(spv::Op op, uint32_t type, glsl::Words operands) {
        const uint32_t id = module_.newId();
        operands.insert(operands.begin(), {type, id});
        add(op, std::move(operands));
        return id;
    }

    glsl::Instructions instructions;

private:
    glsl::Module& module_;
    uint32_t void_;
    uint32_t word_;
};

struct LogFunctions {
    uint32_t begin = 0;            // The entry function calls it first.
    std::array<uint32_t, 4> log{}; // Each takes a site, and then one to four words.
};

// They come after the module's own functions. Other entry points are removed.
LogFunctions addLogFunctions(glsl::Module& module, const Module& source, const EntryPoint& entry,
                             uint32_t binding);

} // namespace reticle
