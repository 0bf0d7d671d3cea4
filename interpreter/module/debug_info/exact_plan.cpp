#include "interpreter/module/debug_info/plans.h"

#include <algorithm>
#include <utility>

namespace reticle {
namespace {

void addExactLocal(const DebugTables& tables, const SpirvInstruction& in, const DebugOperands& debug,
                   uint32_t order, std::vector<DebugLocal>& locals) {
    const DebugLocal& variable = tables.variables.at(debug.idOf(0, DebugOp::LocalVariable));
    auto local = std::ranges::find(locals, variable.declaration, &DebugLocal::declaration);
    if (local == locals.end()) {
        local = locals.insert(local, variable);
        local->firstUse = order;
    }
    if (debug.op() == DebugOp::Value) {
        local->updates.push_back({.at = &in, .value = debug.id(1), .statement = variable.place.line});
    } else {
        local->holder = debug.id(1);
        local->declaredBy = &in;
    }
}

} // namespace

void planExactly(const Module& module, const DebugTables& tables, uint32_t function, DebugInfo& info) {
    const auto name = info.functionNames.find(function);
    SourceFrame frame{.function = function};
    uint32_t order = 0;
    bool opensFunction = true;
    for (const SpirvInstruction& in : module.function(function)) {
        const DebugOperands debug(module, in);
        ++order;
        if (debug.op() == DebugOp::Scope)
            frame.scope = debug.id(0);
        if (debug.op() == DebugOp::Declare || debug.op() == DebugOp::Value)
            addExactLocal(tables, in, debug, order, info.locals[function]);
        // A call in a loop's test sees what the loop's header has declared since its stop.
        if (in.opcode == spv::OpFunctionCall && frame.place.line != 0)
            info.marks[&in] = {.frames = {frame}, .order = order};
        const std::optional<SourceLine> place = tables.lineIn(module, in);
        if (!place || place->line == 0 || name == info.functionNames.end())
            continue;
        frame.place = *place;
        info.marks[&in] = {.frames = {frame}, .stops = 1, .order = order};
        info.lines.push_back({*place, tables.hasDebugLines ? debug.line(2) : place->line, name->second,
                              std::exchange(opensFunction, false)});
    }
}

} // namespace reticle
