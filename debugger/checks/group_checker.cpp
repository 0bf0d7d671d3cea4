#include "debugger/checks/group_checker.h"

#include "replay/emulated/fragment/fragment_pipeline.h"

namespace reticle {

CheckPlan::CheckPlan(const Program& program)
    : laterStatements(program.origins.all.size()), program_(program) {
    for (const Op& op : program.ops)
        roles.push_back(valueRoleOf(program, op));
    const Origins& origins = program.origins;
    auto statement = origins.statements.rbegin();
    uint32_t later = 0;
    for (size_t origin = origins.all.size(); origin-- > 0;) {
        if (origin + 1 < origins.all.size() && origins.all[origin + 1].block != origins.all[origin].block)
            later = 0;
        laterStatements[origin] = later;
        for (; statement != origins.statements.rend() && statement->origin == origin; ++statement)
            ++later;
    }
}

const CompiledProgram& CheckPlan::compiledFor(const std::vector<uint8_t>& detectorsByOp) {
    if (const auto found = compiled_.find(detectorsByOp); found != compiled_.end())
        return found->second;
    const auto watchOf = [&program = program_, detectorsByOp](const Op& op) {
        return detectorsByOp[&op - program.ops.data()] != 0 ? Watch::Always : watchOfValues(program, op);
    };
    return compiled_.try_emplace(detectorsByOp, watchOf).first->second;
}

struct GroupChecker::Observer {
    GroupChecker& checker;
    const Op* ops;
    size_t batch;

    const CompiledProgram* compiled() const {
        return checker.values_.isFollowing() ? nullptr : checker.compiled_;
    }

    bool operator()(const Op& op, const Lanes& lanes) const {
        if (const uint8_t which = checker.detectorsByOp_[&op - ops]; which != 0)
            checker.tellDetectors(op, batch, lanes, which);
        return false;
    }

    void ran(const Op& op, const Lanes& lanes) const {
        const ValueRole role = checker.plan_.roles[&op - ops];
        if (role >= ValueRole::Bear || checker.values_.isFollowing())
            checker.values_.follow(op, lanes, role);
    }
};

GroupChecker::GroupChecker(const WatchedStage& stage, CheckPlan& plan,
                           std::span<const std::unique_ptr<Detector>> detectors, CommandMemory& memory,
                           CommandOutcome& outcome, bool marksPixels)
    : program_(*stage.program), plan_(plan), memory_(memory), outcome_(outcome), ofGroup_(marksPixels),
      ofEarlierGroups_(marksPixels), values_(stage, *this, ofGroup_, memory),
      detectorsByOp_(program_.ops.size()) {
    for (const std::unique_ptr<Detector>& detector : detectors) {
        std::unique_ptr<GroupDetector> own = detector->watch(stage, *this);
        for (size_t index = program_.blocks.front().firstOp; own && index < program_.ops.size(); ++index) {
            const Op& op = program_.ops[index];
            if (plan.roles[index] == ValueRole::Exit ? own->wantsExit(op.operation.immediate)
                                                     : own->wantsOp(op))
                detectorsByOp_[index] |= 1U << detectors_.size();
        }
        if (own)
            detectors_.push_back(std::move(own));
    }
    for (size_t index = 0;
         program_.interface.stage != spv::ExecutionModelFragment && index < program_.blocks.front().endOp;
         ++index)
        detectorsByOp_[index] |= plan.roles[index] == ValueRole::Exit ? ownBit : 0;
    compiled_ = &plan.compiledFor(detectorsByOp_);
    for (const StageWord& input : program_.interface.inputs)
        if (input.builtIn == spv::BuiltInGlobalInvocationId)
            globalId_[input.component % 3] = input.slot;
}

GroupChecker::~GroupChecker() {
    detectors_.clear();
    ofEarlierGroups_.absorb(ofGroup_);
    const std::scoped_lock lock(memory_.mutex);
    outcome_.faults.absorb(ofEarlierGroups_);
    // The vertex shader that is made for a bare fragment shader is none of the user's.
    outcome_.invocations += program_.origins.statements.empty() ? 0 : invocations_;
}

void GroupChecker::tellDetectors(const Op& op, size_t batch, const Lanes& lanes, uint8_t which) {
    if ((which & ownBit) != 0) {
        started_ = lanes.active;
        invocations_ += std::popcount(started_);
    }
    forEachLane(which & (ownBit - 1), [&](uint32_t index) {
        if (op.operation.opcode == Opcode::Produce)
            detectors_[index]->leaves(op.operation.immediate, batch, lanes);
        else
            detectors_[index]->willRun(op, batch, lanes);
    });
}

// Roughly the order in which one thread would run them, so that few are left once one reaches the limit.
CommandOutcome::GroupOrder GroupChecker::order() const {
    constexpr uint32_t square = 32;
    const LaneIdentity first = identity(0);
    const auto [x, y, z] = first.id;
    if (first.stage == VK_SHADER_STAGE_FRAGMENT_BIT)
        return {first.stage, y / square, x / square, y, x, z, first.primitive};
    if (first.stage == VK_SHADER_STAGE_COMPUTE_BIT)
        return {first.stage, z, y, x};
    return {first.stage, first.stage == VK_SHADER_STAGE_VERTEX_BIT ? y : z, x, y};
}

bool GroupChecker::isPastLimit() {
    if (!outcome_.isAtLimit)
        return false;
    const std::scoped_lock lock(memory_.mutex);
    return order() >= outcome_.groupAtLimit;
}

void GroupChecker::reportLimit(uint64_t maxSteps) {
    const Batch& batch = group_->batches()[group_->turn()];
    const Origins& origins = program_.origins;
    uint32_t origin = 0;
    if (const Handle<Loop> busiest = batch.busiestLoop()) {
        const Loop& loop = program_.loops[busiest.index];
        origin = origins.ofExit[loop.header];
        for (const StatementOrigin& statement : origins.statements)
            if (statement.block <= loop.last && origins.all[statement.origin].place == loop.place)
                origin = statement.origin;
    }
    const FaultPlace place{&program_, origin, 0, identity(group_->turn() * maxLanes + batch.busiestLane())};
    ofGroup_.report({Finding::Kind::StepLimit, place},
                    [&] { return group_->describeStepLimit(maxSteps).message; });
    const std::scoped_lock lock(memory_.mutex);
    if (outcome_.isAtLimit && outcome_.groupAtLimit <= order())
        return;
    outcome_.groupAtLimit = order();
    outcome_.isAtLimit = true;
    outcome_.faultsAtLimit.take();
    outcome_.faultsAtLimit.absorb(ofGroup_);
}

RunStatus GroupChecker::run(Group& group, const RunLimits& limits) {
    Batch& first = group.batches().front();
    if (std::exchange(group_, &group) == nullptr && values_.hasFaultyPrologue(first))
        throw FaultInPrologue{};
    ofEarlierGroups_.absorb(ofGroup_);
    hasFinished_ = false;
    if (isPastLimit())
        return RunStatus::Finished;

    for (const emulated::Quad& quad : quads_)
        invocations_ += std::popcount(quad.lanes);
    values_.restart(group.batches().size());
    if (fragments_ != nullptr)
        values_.takeInputs(first, quads_);
    else if (sources_)
        values_.takeInputs(first, sources_);
    for (const std::unique_ptr<GroupDetector>& detector : detectors_)
        detector->groupStarts(group);

    bool hasBegun = false;
    const auto observerFor = [&](size_t batch) {
        if (batch == 0 && std::exchange(hasBegun, true))
            for (const std::unique_ptr<GroupDetector>& detector : detectors_)
                detector->barrierPassed();
        values_.turnTo(batch);
        return Observer{*this, program_.ops.data(), batch};
    };
    if (group.resume(observerFor, limits) == RunStatus::StepLimit) {
        reportLimit(limits.maxSteps);
        return RunStatus::Finished;
    }
    hasFinished_ = true;
    for (const std::unique_ptr<GroupDetector>& detector : detectors_)
        detector->groupEnded();
    if (fragments_ != nullptr)
        values_.keepBlendedTexels(*fragments_, quads_);
    else if (sources_)
        values_.handOutputs(first, started_);
    return RunStatus::Finished;
}

void GroupChecker::willShade(const emulated::FragmentPipeline& pipeline,
                             std::span<const emulated::Quad> quads) {
    fragments_ = &pipeline;
    quads_ = quads;
}

void GroupChecker::quadsWritten() {
    if (hasFinished_)
        values_.checkFragments(group_->batches().front(), *fragments_, quads_);
}

LaneIdentity GroupChecker::identity(uint32_t invocation) const {
    LaneIdentity who{static_cast<VkShaderStageFlagBits>(1U << program_.interface.stage)};
    if (fragments_ != nullptr) {
        const emulated::Quad& quad = quads_[invocation / 4];
        const emulated::Pixel pixel = emulated::pixelOfLane(quad.corner, invocation % 4);
        who.id = {static_cast<uint32_t>(pixel.x), static_cast<uint32_t>(pixel.y), quad.shape->layer};
        who.primitive = emulated::fingerprintOf(quad.shape->primitive, fragments_->layout());
        who.sample = quad.sample;
    } else if (sources_) {
        who.id = sources_(invocation).id;
    } else {
        for (size_t axis = 0; axis < 3; ++axis)
            if (const std::optional<Slot> slot = globalId_[axis])
                who.id[axis] = group_->batches()[invocation / maxLanes].row(*slot)[invocation % maxLanes];
    }
    return who;
}

uint32_t GroupChecker::stepAt(uint32_t origin, uint32_t invocation) {
    const uint64_t steps = group_->batches()[invocation / maxLanes].stepsOf(invocation % maxLanes);
    return steps - std::min<uint64_t>(steps, 1 + (origin == noOrigin ? 0 : plan_.laterStatements[origin]));
}

void GroupChecker::stepsAt(uint32_t origin, size_t batch, std::span<uint32_t, maxLanes> steps) {
    const Batch& running = group_->batches()[batch];
    const uint32_t back = 1 + plan_.laterStatements[origin];
    for (uint32_t lane = 0; lane < running.width(); ++lane)
        steps[lane] = std::max(static_cast<uint32_t>(running.stepsOf(lane)), back) - back;
}

FaultPlace GroupChecker::placeAt(uint32_t origin, uint32_t invocation) {
    return {&program_, origin, stepAt(origin, invocation), identity(invocation)};
}

} // namespace reticle
