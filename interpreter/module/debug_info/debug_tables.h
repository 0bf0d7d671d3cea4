// The declarations of a module's debug info, checked and indexed, for those who plan stops and variables.
#pragma once

#include "interpreter/module/debug_info.h"
#include "interpreter/module/debug_info/debug_operands.h"
#include "interpreter/module/debug_info/source_outline.h"

namespace reticle {

// Each level does without one more kind of instruction.
enum class DebugLevel { Variables, DebugLines, OpLines, Instructions };

struct DebugTables {
    struct Scope {
        uint32_t function = 0; // The DebugFunction that it is, or lies in.
        SourceLine place;
    };
    struct InlineSite {
        int line = 0;
        uint32_t scope = 0;
        uint32_t parent = 0;
    };

    DebugLevel level = DebugLevel::Variables;
    bool hasDebugLines = false;
    std::map<uint32_t, uint32_t> fileOf;        // By OpString or DebugSource.
    std::map<uint32_t, SourceOutline> outlines; // By file, where its text is embedded and fits the lines.
    std::map<uint32_t, Scope> scopes;
    std::map<uint32_t, InlineSite> inlineSites;
    std::map<uint32_t, DebugLocal> variables; // By DebugLocalVariable.
    std::map<uint32_t, uint32_t> definitions; // The DebugFunction of an OpFunction.

    const SourceOutline* outline(uint32_t file) const;
    // The place that an OpLine or a DebugLine names, if it is of the kind in use. Line 0 means none.
    std::optional<SourceLine> lineIn(const Module& module, const SpirvInstruction& instruction) const;
};

// Also fills in what `info` says of the whole module. Fails with "invalid-module".
DebugTables readDebugTables(const Module& module, DebugLevel level, DebugInfo& info);

} // namespace reticle
