// The picked invocation's shader as SPIR-V instructions.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <vector>

namespace reticle {

struct DisassembledInstruction {
    uint32_t index = 0; // Among all of the module's.
    std::string text;
    std::string file; // Of its statement, where the debug info tells.
    int line = 0;
};

struct Disassembly {
    std::vector<DisassembledInstruction> instructions; // Those of all functions, without debug info.
    std::optional<size_t> current;                     // The one that runs next. None after the end.
};

} // namespace reticle
