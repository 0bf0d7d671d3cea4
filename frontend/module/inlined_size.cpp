#include "frontend/module/inlined_size.h"

#include "base/call_graph.h"
#include "frontend/module/binary.h"

#include <spirv/unified1/spirv.hpp>

namespace reticle {

void requireInlinable(const Blob& module, const std::string& entry) {
    CallGraph calls;
    for (const ModuleInstruction& in : allInstructionsOf(module)) {
        if (in.opcode == spv::OpFunction)
            calls.beginFunction(in[1]);
        if (in.opcode == spv::OpFunctionCall)
            calls.addCall(in[2]);
        calls.addInstruction();
    }
    for (const ModuleInstruction& in : declarationsOf(module))
        if (in.opcode == spv::OpEntryPoint && in.text(2) == entry)
            calls.requireInlinable(in[1]);
}

} // namespace reticle
