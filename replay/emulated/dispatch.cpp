#include "replay/emulated/dispatch.h"

#include "replay/emulated/machine/bound_stage.h"

#include <algorithm>
#include <set>

namespace reticle::emulated {
namespace {

using Triple = std::array<uint32_t, 3>;

// X varies fastest.
Triple placeInGrid(uint64_t index, const Triple& size) {
    return {static_cast<uint32_t>(index % size[0]), static_cast<uint32_t>(index / size[0] % size[1]),
            static_cast<uint32_t>(index / size[0] / size[1])};
}

// Each four lanes are a 2x2 quad, as derivatives need them.
Triple placeInQuads(uint32_t index, const Triple& size) {
    const Triple quad = placeInGrid(index / 4, {size[0] / 2, size[1] / 2, size[2]});
    return {2 * quad[0] + index % 2, 2 * quad[1] + index / 2 % 2, quad[2]};
}

uint64_t indexInGrid(const Triple& place, const Triple& size) {
    return (uint64_t{place[2]} * size[1] + place[1]) * size[0] + place[0];
}

uint64_t volumeOf(const Triple& size) {
    return uint64_t{size[0]} * size[1] * size[2];
}

Triple groupCountOf(Machine& machine, const Dispatch& dispatch) {
    const Triple groups = dispatch.indirect.buffer
                              ? valueAt<Triple>(machine.memory->bytes(dispatch.indirect), 0)
                              : dispatch.groups;
    if (static_cast<double>(groups[0]) * groups[1] * groups[2] > 0x1p48)
        fail("unsupported", "a dispatch of {}x{}x{} workgroups is too large", groups[0], groups[1],
             groups[2]);
    return groups;
}

// A Group here holds one workgroup, or several that follow one another when they share nothing.
class ComputeGrid {
public:
    ComputeGrid(Machine& machine, const Dispatch& dispatch, Purpose purpose)
        : stage(machine, dispatch.pipeline, VK_SHADER_STAGE_COMPUTE_BIT, dispatch.inputs, purpose),
          size(stage.interface().workgroupSize), groups(groupCountOf(machine, dispatch)),
          base(dispatch.baseGroup) {
        const bool inQuads = stage.interface().modes.contains(spv::ExecutionModeDerivativeGroupQuadsNV);
        if (inQuads && (size[0] % 2 != 0 || size[1] % 2 != 0))
            fail("invalid-module", "derivatives in quads need a workgroup of even width and height");
        for (uint64_t index = 0; index < volumeOf(size); ++index)
            localIds.push_back(inQuads ? placeInQuads(index, size) : placeInGrid(index, size));
        if (localIds.empty())
            fail("invalid-module", "the workgroup size is zero");
    }

    uint32_t invocations() const { return localIds.size(); }

    uint32_t workgroupsPerBatch() const {
        const ShaderInterface& shader = stage.interface();
        const bool shares = shader.sharedBytes != 0 || shader.usesBarriers || shader.usesSubgroups;
        return shares ? 1 : std::max(maxLanes / invocations(), 1U);
    }

    void start(Group& group, uint64_t firstWorkgroup, uint32_t workgroups) const {
        for (uint32_t packed = 0; packed < workgroups; ++packed) {
            Triple id = placeInGrid(firstWorkgroup + packed, groups);
            for (size_t axis = 0; axis < 3; ++axis)
                id[axis] += base[axis];
            for (const StageWord& input : stage.interface().inputs)
                fill(group, input, id, packed * invocations());
        }
        group.start(workgroups * invocations());
    }

    BoundStage stage;
    Triple size;
    Triple groups;
    Triple base;
    std::vector<Triple> localIds;

private:
    void fill(Group& group, const StageWord& input, const Triple& workgroup, uint32_t firstLane) const {
        const auto each = [&](auto wordOf) {
            for (uint32_t first = 0; first < invocations(); first += maxLanes) {
                uint32_t* row = group.batches()[first / maxLanes].row(input.slot) + firstLane;
                for (uint32_t lane = 0; lane < std::min(maxLanes, invocations() - first); ++lane)
                    row[lane] = wordOf(first + lane);
            }
        };
        const auto all = [&](uint32_t word) { each([word](uint32_t) { return word; }); };
        const uint32_t axis = input.component % 3;
        const uint32_t subgroupSize = stage.interface().subgroupSize;
        switch (const spv::BuiltIn builtIn = input.builtIn.value_or(spv::BuiltInMax)) {
        case spv::BuiltInGlobalInvocationId:
            return each([&, origin = workgroup[axis] * size[axis]](uint32_t n) {
                return origin + localIds[n][axis];
            });
        case spv::BuiltInLocalInvocationId: return each([&](uint32_t n) { return localIds[n][axis]; });
        case spv::BuiltInLocalInvocationIndex:
            return each([&](uint32_t n) { return indexInGrid(localIds[n], size); });
        case spv::BuiltInSubgroupId: return each([&](uint32_t n) { return n / subgroupSize; });
        case spv::BuiltInNumSubgroups: return all((invocations() + subgroupSize - 1) / subgroupSize);
        case spv::BuiltInWorkgroupId: return all(workgroup[axis]);
        case spv::BuiltInWorkgroupSize: return all(size[axis]);
        case spv::BuiltInNumWorkgroups: return all(groups[axis]);
        case spv::BuiltInDeviceIndex: return all(0);
        default: refuseBuiltIn(builtIn, "compute");
        }
    }
};

} // namespace

void runDispatch(Machine& machine, const Dispatch& dispatch) {
    const ComputeGrid grid(machine, dispatch, Purpose::Running);
    const uint64_t total = volumeOf(grid.groups);
    const uint64_t packed = std::clamp<uint64_t>(total, 1, grid.workgroupsPerBatch());
    const uint64_t items = (total + packed - 1) / packed;
    std::vector<std::unique_ptr<Group>> groups(machine.threads.size());
    machine.threads.forEach(
        items, machine.progress, [&](uint64_t item, uint32_t worker, const Progress& stop) {
            if (!groups[worker])
                groups[worker] = grid.stage.makeGroup(packed * grid.invocations());
            grid.start(*groups[worker], item * packed, std::min(packed, total - item * packed));
            groups[worker]->run(machine.maxSteps, stop);
            if (worker == 0)
                machine.report(item, items);
        });
}

Launch launchThread(Machine& machine, const Dispatch& dispatch, const ThreadPick& pick) {
    const ComputeGrid grid(machine, dispatch, Purpose::Stepping);
    if (volumeOf(grid.groups) == 0)
        fail("no-such-invocation", "the dispatch has no workgroups");
    const auto edge = [&](size_t axis, uint64_t groups) {
        return (grid.base[axis] + groups) * grid.size[axis];
    };
    const auto last = [&](size_t axis) { return edge(axis, grid.groups[axis]) - 1; };
    Triple workgroup{};
    Triple local{};
    for (size_t axis = 0; axis < 3; ++axis) {
        if (pick.id[axis] < edge(axis, 0) || pick.id[axis] > last(axis))
            fail("no-such-invocation",
                 "there is no thread {},{},{}: the threads run from {},{},{} to {},{},{}", pick.id[0],
                 pick.id[1], pick.id[2], edge(0, 0), edge(1, 0), edge(2, 0), last(0), last(1), last(2));
        workgroup[axis] = pick.id[axis] / grid.size[axis] - grid.base[axis];
        local[axis] = pick.id[axis] % grid.size[axis];
    }

    Launch launch = grid.stage.makeLaunch(grid.invocations());
    grid.start(*launch.group, indexInGrid(workgroup, grid.groups), 1);
    launch.picked = std::ranges::find(grid.localIds, local) - grid.localIds.begin();
    launch.members = grid.localIds;
    for (Triple& member : launch.members)
        for (size_t axis = 0; axis < 3; ++axis)
            member[axis] += pick.id[axis] - local[axis];
    return launch;
}

uint64_t probeDispatch(Machine& machine, const Dispatch& dispatch) {
    const ComputeGrid grid(machine, dispatch, Purpose::Running);
    const uint64_t total = volumeOf(grid.groups);
    if (total == 0)
        return 0;
    const uint64_t middle =
        indexInGrid({grid.groups[0] / 2, grid.groups[1] / 2, grid.groups[2] / 2}, grid.groups);
    const std::unique_ptr<Group> group = grid.stage.makeGroup(grid.invocations());
    uint64_t passes = 0;
    for (const uint64_t workgroup : std::set<uint64_t>{0, middle, total - 1}) {
        grid.start(*group, workgroup, 1);
        group->run(machine.maxSteps, machine.progress);
        for (const Batch& batch : group->batches())
            passes = std::max(passes, batch.loopPasses());
    }
    return passes;
}

} // namespace reticle::emulated
