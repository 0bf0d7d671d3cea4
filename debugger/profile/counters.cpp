#include "debugger/profile/counters.h"

#include <algorithm>

namespace reticle {
namespace {

Counter* findCounter(std::vector<Counter>& counters, std::string_view name, Counter::Basis basis) {
    const auto found = std::ranges::find_if(
        counters, [&](const Counter& counter) { return counter.name == name && counter.basis == basis; });
    return found == counters.end() ? nullptr : &*found;
}

const char* invocationsName(spv::ExecutionModel stage) {
    switch (stage) {
    case spv::ExecutionModelVertex: return "vertex_invocations";
    case spv::ExecutionModelTessellationControl: return "control_invocations";
    case spv::ExecutionModelTessellationEvaluation: return "evaluation_invocations";
    case spv::ExecutionModelGeometry: return "geometry_invocations";
    case spv::ExecutionModelFragment: return "fragment_invocations";
    default: return "compute_invocations";
    }
}

Counter counted(std::string name, const char* unit, uint64_t count) {
    return {std::move(name), unit, Counter::Basis::Counted, static_cast<double>(count)};
}

// On one number in one invocation, once constants are folded and dead code is gone.
std::array<uint64_t, activityNames.size()> operationsOf(const Program& program, const Tally& tally) {
    std::array<uint64_t, activityNames.size()> operations{};
    const auto add = [&](CostClass kind, uint32_t origin, uint32_t block) {
        if (kind != CostClass::Free && program.origins.all[origin].call)
            operations[static_cast<size_t>(activityOf(kind))] += tally.blocks[block].lanes;
    };
    for (size_t op = 0; op < program.ops.size(); ++op) {
        const OpOrigin& origin = program.origins.ofOp[op];
        add(classOf(program.ops[op].operation, Compiled::AsWritten), origin.origin, origin.block);
    }
    for (uint32_t block = 0; block < program.blocks.size(); ++block)
        if (const Exit exit = program.blocks[block].exit; exit == Exit::Branch || exit == Exit::Barrier)
            add(exit == Exit::Branch ? CostClass::Branch : CostClass::Barrier, program.origins.ofExit[block],
                block);
    return operations;
}

std::vector<Counter> countersOfStage(const Program& program, const Tally& tally) {
    std::vector<Counter> counters{
        counted(invocationsName(program.interface.stage), "invocations", tally.blocks.front().lanes)};
    if (program.interface.stage == spv::ExecutionModelFragment)
        counters.insert(counters.end(),
                        {counted("helper_invocations", "invocations", tally.blocks.front().helpers),
                         counted("covered_pixels", "pixels", tally.coveredPixels)});
    const auto operations = operationsOf(program, tally);
    for (size_t activity = 0; activity < operations.size(); ++activity)
        counters.push_back(counted(std::string(activityNames[activity]) + "_operations", "operations",
                                   operations[activity]));
    uint64_t branches = 0;
    uint64_t divergent = 0;
    for (size_t block = 0; block < program.blocks.size(); ++block) {
        branches += program.blocks[block].exit == Exit::Branch ? tally.blocks[block].warps : 0;
        divergent += tally.blocks[block].divergent;
    }
    const TrafficCounts& traffic = tally.traffic;
    counters.insert(counters.end(), {counted("texture_samples", "samples", traffic.samples),
                                     counted("bytes_read", "bytes", traffic.bytesRead),
                                     counted("bytes_written", "bytes", traffic.bytesWritten),
                                     counted("branches", "warp branches", branches),
                                     counted("divergent_branches", "warp branches", divergent),
                                     counted("shared_accesses", "warp accesses", traffic.sharedAccesses),
                                     counted("bank_conflicts", "extra turns", traffic.bankConflicts),
                                     counted("buffer_accesses", "warp accesses", traffic.bufferAccesses),
                                     counted("uncoalesced_accesses", "warp accesses", traffic.uncoalesced)});
    return counters;
}

} // namespace

std::vector<Counter> countersOf(const CommandTally& command, bool isDraw) {
    std::vector<Counter> counters;
    if (isDraw)
        counters = {counted("input_vertices", "vertices", command.input.vertices),
                    counted("input_primitives", "primitives", command.input.primitives)};
    for (const StageTally& stage : command.stages)
        addUp(counters, countersOfStage(*stage.program, stage.tally));
    return counters;
}

void addUp(std::vector<Counter>& sums, const std::vector<Counter>& counters) {
    constexpr std::array<std::string_view, 9> notAdditive{
        "per pipeline", "percent", "per pixel", "bytes/s", "kelvin", "watts", "volts", "amps", "hertz"};
    for (const Counter& counter : counters) {
        if (Counter* sum = findCounter(sums, counter.name, counter.basis))
            sum->value += counter.value;
        else if (std::ranges::count(notAdditive, counter.unit) == 0)
            sums.push_back(counter);
    }
}

void setCounter(std::vector<Counter>& counters, const Counter& counter) {
    if (Counter* known = findCounter(counters, counter.name, counter.basis))
        *known = counter;
    else
        counters.push_back(counter);
}

void addRatios(std::vector<Counter>& counters) {
    const auto value = [&](std::string_view name) {
        const Counter* counter = findCounter(counters, name, Counter::Basis::Counted);
        return counter != nullptr ? counter->value : 0;
    };
    const auto add = [&](const char* name, const char* unit, double part, double whole) {
        if (whole != 0)
            counters.push_back({name, unit, Counter::Basis::Counted, part / whole});
    };
    const double helpers = value("helper_invocations");
    add("overdraw", "per pixel", value("fragment_invocations"), value("covered_pixels"));
    add("helper_waste", "percent", 100 * helpers, helpers + value("fragment_invocations"));
    add("branch_divergence", "percent", 100 * value("divergent_branches"), value("branches"));
}

} // namespace reticle
