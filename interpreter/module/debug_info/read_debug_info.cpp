#include "base/error.h"
#include "interpreter/module/debug_info/debug_lines.h"
#include "interpreter/module/debug_info/plans.h"

#include <charconv>

namespace reticle {
namespace {

DebugInfo readAtLevel(const Module& module, DebugLevel level) {
    DebugInfo info{.hasLines = level != DebugLevel::Instructions};
    const DebugTables tables = readDebugTables(module, level, info);
    for (const SpirvInstruction& in : module.instructions()) {
        if (in.opcode != spv::OpFunction)
            continue;
        if (info.isExact) {
            planExactly(module, tables, in.id, info);
        } else {
            PlacedCode code = placeCode(module, tables, info, in.id);
            planStops(module, tables, code, info);
            planLocals(module, tables, code, info);
        }
        for (const DebugLocal& local : info.locals[in.id])
            if (local.holder != 0 && !local.name.empty())
                info.declared[local.holder] = local.name;
    }
    return info;
}

std::vector<std::string> versionWarnings(const Module& module) {
    constexpr std::string_view prefix = "NonSemantic.Shader.DebugInfo.";
    constexpr int newestKnown = 102;
    std::vector<std::string> warnings;
    for (const SpirvInstruction& in : module.globals()) {
        const std::string name = in.opcode == spv::OpExtInstImport ? in.stringAt(0) : "";
        int version = 0;
        if (name.starts_with(prefix))
            std::from_chars(name.data() + prefix.size(), name.data() + name.size(), version);
        if (version > newestKnown)
            warnings.push_back(fmt::format("the debug info is {}, of which only what version {} has is read",
                                           name, newestKnown));
    }
    return warnings;
}

DebugInfo readFromLevel(const Module& module, DebugLevel first, std::string fault) {
    constexpr std::array<const char*, 4> leftWith{"", "only its lines and the OpNames are used",
                                                  "only OpLine and OpName are used",
                                                  "each instruction is a step"};
    DebugInfo info;
    auto level = static_cast<size_t>(first);
    for (; level < leftWith.size(); ++level) {
        try {
            info = readAtLevel(module, static_cast<DebugLevel>(level));
            if (info.isExact || !info.lines.empty())
                break;
        } catch (const Error& error) {
            fault = fault.empty() ? error.what() : fault;
        }
    }
    info.warnings = versionWarnings(module);
    if (!fault.empty() && level < leftWith.size())
        info.warnings.push_back(
            fmt::format("the debug info is malformed ({}), so {}", fault, leftWith[level]));
    if (info.files.empty())
        info.files.emplace_back("shader");
    return info;
}

} // namespace

DebugInfo readDebugInfo(const Module& module) {
    return readFromLevel(module, DebugLevel::Variables, {});
}

DebugInfo readDebugLines(const Module& module, const std::string& fault) {
    return readFromLevel(module, DebugLevel::DebugLines, fault);
}

const SourceMark* DebugInfo::markAt(const SpirvInstruction& instruction) const {
    const auto found = marks.find(&instruction);
    return found == marks.end() ? nullptr : &found->second;
}

bool DebugInfo::isInScope(const DebugLocal& local, const SourceFrame& frame, uint32_t order) const {
    if (local.instance != frame.instance || local.isGlobal)
        return false;
    if (local.isParameter && !isExact)
        return true;
    const bool hasLine = !isExact && local.place.line != 0 && local.place.file == frame.place.file;
    if (order <= local.firstUse && !(hasLine && frame.place.line > local.place.line))
        return false;
    if (hasLine && local.lastLine != 0)
        return frame.place.line >= local.place.line && frame.place.line <= local.lastLine;
    if (local.scope == 0)
        return order <= local.lastUse;
    uint32_t scope = frame.scope;
    while (scope != local.scope && scopeParents.contains(scope))
        scope = scopeParents.at(scope);
    return scope == local.scope || frame.scope == 0;
}

} // namespace reticle
