#include "interpreter/lower/limits.h"

#include "base/call_graph.h"
#include "base/error.h"
#include "interpreter/module/debug_info/debug_operands.h"

namespace reticle {
namespace {

// The first two are among SPIR-V's universal limits.
constexpr uint32_t largestIdBound = 0x3fffff;
constexpr uint32_t deepestType = 255;
constexpr uint64_t mostTypeMembers = 1 << 18;

// Whoever walks a type recurses, and meets a struct again for each member of that type.
void requireModestTypes(const Module& module) {
    struct Extent {
        uint32_t depth = 0;
        uint64_t members = 0;
    };
    std::unordered_map<uint32_t, Extent> extents;
    for (const SpirvInstruction& in : module.globals()) {
        const bool isArray = in.opcode == spv::OpTypeArray || in.opcode == spv::OpTypeRuntimeArray;
        if (!isArray && in.opcode != spv::OpTypeStruct)
            continue;
        Extent extent;
        for (size_t part = 0; part < (isArray ? 1 : in.size()); ++part) {
            const Extent inner = extents[in[part]];
            extent = {std::max(extent.depth, inner.depth + 1), extent.members + inner.members + 1};
        }
        if (extent.depth > deepestType)
            fail("too-large", "structs and arrays are nested over {} deep", deepestType);
        if (extent.members > mostTypeMembers)
            fail("too-large", "a struct has over {} members, with those of the structs in it",
                 mostTypeMembers);
        extents[in.id] = extent;
    }
}

CallGraph callGraphOf(const Module& module) {
    CallGraph calls;
    for (const SpirvInstruction& in : module.instructions()) {
        if (in.opcode == spv::OpFunction)
            calls.beginFunction(in.id);
        if (in.opcode == spv::OpFunctionCall)
            calls.addCall(in[0]);
        if (!onlyDescribes(module, in))
            calls.addInstruction();
    }
    return calls;
}

} // namespace

void requireWithinLimits(const Module& module, uint32_t entryFunction) {
    constexpr size_t boundWord = 3;
    if (const uint32_t bound = module.words()[boundWord]; bound > largestIdBound)
        fail("too-large", "the module's ids go up to {}, and SPIR-V allows {}", bound, largestIdBound);
    requireModestTypes(module);
    callGraphOf(module).requireInlinable(entryFunction);
}

} // namespace reticle
