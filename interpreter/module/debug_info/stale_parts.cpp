#include "interpreter/module/debug_info/plans.h"

#include <algorithm>
#include <set>
#include <utility>

namespace reticle {
namespace {

bool isComposite(const Module& module, uint32_t type) {
    constexpr std::array composites{spv::OpTypeVector, spv::OpTypeMatrix, spv::OpTypeArray,
                                    spv::OpTypeStruct};
    return type != 0 && std::ranges::count(composites, module.definition(type).opcode) != 0;
}

// The values of a variable that hold more than a part whose assignment is gone.
std::set<uint32_t> valuesWithStaleParts(const DebugLocal& local) {
    std::set<uint32_t> values;
    for (const WrittenAssignment& assignment : local.assignments)
        if (std::ranges::count(local.updates, assignment.line, &DebugUpdate::statement) == 0)
            for (const DebugUpdate& update : local.updates)
                if (update.value != 0 && !update.isPointer && update.indexes.size() < assignment.path.size())
                    values.insert(update.value);
    return values;
}

// A scalar is computed only if the shader uses it, and then it is right.
std::set<uint32_t> compositesMadeFrom(const Module& module, const PlacedCode& code,
                                      const std::set<uint32_t>& sources) {
    std::set<uint32_t> made;
    const auto isStale = [&](uint32_t id) { return sources.contains(id) || made.contains(id); };
    for (bool grew = true; std::exchange(grew, false);)
        for (const PlacedInstruction& placed : code.instructions)
            if (const SpirvInstruction& in = *placed.instruction;
                isComposite(module, in.type) && std::ranges::any_of(in.operands, isStale))
                grew |= made.insert(in.id).second;
    return made;
}

bool assignsWhole(const DebugLocal& local, const DebugUpdate& update) {
    return std::ranges::any_of(local.assignments, [&](const WrittenAssignment& assignment) {
        return assignment.line == update.statement && assignment.path.size() <= update.indexes.size();
    });
}

} // namespace

void distrustStaleParts(const Module& module, const PlacedCode& code, std::vector<DebugLocal>& locals) {
    std::vector<DebugUpdate*> distrusted;
    for (const DebugLocal& source : locals) {
        const std::set<uint32_t> own = valuesWithStaleParts(source);
        if (own.empty())
            continue;
        const std::set<uint32_t> made = compositesMadeFrom(module, code, own);
        // In the variable itself it is known which parts they are, until it is computed anew from them.
        for (DebugLocal& local : locals)
            for (DebugUpdate& update : local.updates)
                if (&local == &source ? made.contains(update.value) && assignsWhole(local, update)
                                      : made.contains(update.value) || own.contains(update.value))
                    distrusted.push_back(&update);
    }
    for (DebugUpdate* const update : distrusted)
        update->value = 0;
}

} // namespace reticle
