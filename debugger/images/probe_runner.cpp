#include "debugger/images/probe_runner.h"

#include "base/overloaded.h"

#include <algorithm>
#include <cmath>
#include <utility>

namespace reticle {
namespace {

constexpr size_t imageChannels = 4;

void addChannels(const Location& location, std::vector<Location>& channels) {
    if (location.type->isScalar())
        channels.push_back(location);
    for (uint32_t part = 0;
         location.type->hasParts() && part < location.type->partCount() && channels.size() < imageChannels;
         ++part)
        addChannels(location.part(part), channels);
}

float channelIn(const Batch& batch, const Location& channel, uint32_t lane) {
    const auto slot = static_cast<Slot>(channel.offset / 4);
    const uint64_t high = channel.type->words == 2 ? batch.row(slot + 1)[lane] : 0;
    return std::visit(Overloaded{[](std::monostate) { return 0.0F; }, [](const std::string&) { return 0.0F; },
                                 [](auto number) { return static_cast<float>(number); }},
                      scalarFromBits(*channel.type, batch.row(slot)[lane] | high << 32));
}

Watch watchForProbe(const Op& op) {
    const Opcode opcode = op.operation.opcode;
    return opcode == Opcode::Stop         ? Watch::Always
           : opcode == Opcode::ScaleIndex ? Watch::IfSuspect
                                          : Watch::Never;
}

bool isOutOfBoundsIndex(const Op& op, const Lanes& lanes) {
    const uint32_t* const indexes = lanes.operand(op, 0);
    const uint32_t* const lengths = lanes.operand(op, 1);
    bool found = false;
    forEachLane(lanes.active, [&](uint32_t lane) { found |= indexes[lane] >= lengths[lane]; });
    return found;
}

} // namespace

ProbedProgram::ProbedProgram(const LineProbe& probe, ProbePlan narrowed,
                             std::shared_ptr<const Program> lowered)
    : plan(std::move(narrowed)), shader(std::move(lowered)), roles(shader->symbols.stops.size()),
      readsAfter(probe.afterLine), compiled(watchForProbe) {
    for (uint32_t index = 0; index < plan.sites.size(); ++index) {
        const ProbePlan::Site& site = plan.sites[index];
        roles[site.stop].starts = index;
        for (const uint32_t stop : probe.afterLine ? site.readAt : std::vector<uint32_t>())
            roles[stop].ends.push_back(index);
        Reading& reading = readings.emplace_back();
        if (!site.hasValue)
            continue;
        const Location result = compileExpression(probe.expression, *shader, site.scope, ResultForm::Value,
                                                  types, reading.program)
                                    .location;
        addChannels(result, reading.channels);
        if (reading.channels.empty())
            fail("type-error", "{} holds no numbers to draw",
                 toString(*result.type, spellingOf(shader->symbols)));
        type = type != nullptr ? type : result.type;
    }
}

class ProbeRunner::Observer {
public:
    Observer(ProbeRunner& runner, BatchState& state, const Batch& batch)
        : runner_(runner), state_(state), batch_(batch) {}

    const CompiledProgram* compiled() const {
        return state_.tracksValues ? nullptr : &runner_.probed_.compiled;
    }

    bool operator()(const Op& op, const Lanes& lanes) {
        const Opcode opcode = op.operation.opcode;
        if (opcode == Opcode::Stop)
            return runner_.arrive(state_, batch_, lanes, op.operation.immediate);
        // Shared memory may carry what has no value to the other batches.
        if (!state_.tracksValues && (opcode == Opcode::ScaleIndex ? isOutOfBoundsIndex(op, lanes)
                                                                  : op.operation.space == Space::Shared &&
                                                                        runner_.unwrittenBytes_ != 0 &&
                                                                        runner_.readsUnwritten(op, lanes)))
            for (BatchState& each : runner_.batches_)
                each.tracksValues = true;
        if (state_.tracksValues)
            state_.definedness.observe(op, lanes, runner_.shared_);
        return false;
    }

private:
    ProbeRunner& runner_;
    BatchState& state_;
    const Batch& batch_;
};

ProbeRunner::ProbeRunner(const ProbedProgram& probed, const Bindings& bindings, uint64_t hit)
    : probed_(probed), bindings_(bindings), earlierHits_(hit - 1), readers_(probed.plan.sites.size()),
      shared_(probed.shader->interface.sharedBytes) {}

void ProbeRunner::restart(BatchState& state, const Batch& batch) {
    if (state.tracksValues && !probed_.plan.mayLackValues)
        state.definedness = Definedness(*probed_.shader);
    state.tracksValues = probed_.plan.mayLackValues;
    for (int digit = 0; digit < static_cast<int>(std::bit_width(earlierHits_)); ++digit)
        state.digits[digit] = (earlierHits_ >> digit & 1) != 0 ? ~LaneMask{0} : 0;
    state.counted = 0;
    state.armed.assign(probed_.plan.sites.size(), 0);
    state.wanted = firstLanes(batch.width()) & ~batch.helpers();
    state.readings.reached = 0;
    state.readings.unknown = {};
}

bool ProbeRunner::readsUnwritten(const Op& op, const Lanes& lanes) {
    const Operation& operation = op.operation;
    const uint32_t displacement = operation.opcode == Opcode::Atomic ? 0 : operation.immediate;
    const uint32_t* const offsets = lanes.operand(op, 1);
    bool found = false;
    forEachLane(lanes.active, [&](uint32_t lane) {
        const uint64_t first = uint64_t{offsets[lane]} + displacement;
        for (uint64_t at = first; at < std::min(first + operation.bytes, shared_.size()); ++at)
            if (operation.opcode == Opcode::StoreMemory)
                unwrittenBytes_ -= std::exchange(shared_[at], 0);
            else
                found |= shared_[at] != 0;
    });
    return found;
}

RunStatus ProbeRunner::run(Group& group, const RunLimits& limits) {
    const std::span<Batch> batches = group.batches();
    while (batches_.size() < batches.size())
        batches_.push_back({Definedness(*probed_.shader)});
    for (size_t index = 0; index < batches.size(); ++index)
        restart(batches_[index], batches[index]);
    shared_ = initialSharedState(*probed_.shader);
    unwrittenBytes_ = std::ranges::count(shared_, 1);
    const RunStatus status =
        group.resume([&](size_t index) { return Observer(*this, batches_[index], batches[index]); }, limits);
    return status == RunStatus::Paused ? RunStatus::Finished : status;
}

// Subtracts one. A lane whose count was zero borrows from past the last digit.
LaneMask ProbeRunner::countHit(BatchState& state, LaneMask lanes) const {
    for (int digit = 0; digit < static_cast<int>(std::bit_width(earlierHits_)) && lanes != 0; ++digit) {
        state.digits[digit] ^= lanes;
        lanes &= state.digits[digit];
    }
    state.counted |= lanes;
    return lanes;
}

bool ProbeRunner::arrive(BatchState& state, const Batch& batch, const Lanes& lanes, uint32_t stop) {
    const ProbedProgram::StopRole& role = probed_.roles[stop];
    for (const uint32_t site : role.ends)
        if (const LaneMask due = state.armed[site] & lanes.active; due != 0)
            read(state, batch, lanes, site, due);
    if (role.starts) {
        const LaneMask due = countHit(state, lanes.writers() & ~state.counted);
        if (probed_.readsAfter)
            state.armed[*role.starts] |= due;
        else if (due != 0)
            read(state, batch, lanes, *role.starts, due);
    }
    return state.wanted == 0 && !probed_.plan.hasEffects && batches_.size() == 1;
}

void ProbeRunner::read(BatchState& state, const Batch& host, const Lanes& lanes, uint32_t site,
                       LaneMask which) {
    LaneReadings& readings = state.readings;
    readings.reached |= which;
    state.wanted &= ~which;
    state.armed[site] &= ~which;
    forEachLane(which, [&](uint32_t lane) { readings.values[lane] = {}; });
    const ProbedProgram::Reading& reading = probed_.readings[site];
    if (reading.channels.empty()) {
        for (LaneMask& unknown : readings.unknown)
            unknown |= which;
        return;
    }
    std::optional<Reader>& reader = readers_[site];
    if (!reader)
        reader.emplace(Reader{Batch(reading.program, bindings_, host.width()), Definedness(reading.program)});
    // The others that are here run too, for derivatives.
    reader->batch.startBeside(host, lanes.active);
    auto observer = [&](const Op& op, const Lanes& own) {
        reader->definedness.observe(op, own, shared_, &state.definedness);
        return false;
    };
    reader->batch.run(observer, lanes.shared, {});
    for (size_t index = 0; index < reading.channels.size(); ++index) {
        const Location& channel = reading.channels[index];
        const auto slot = static_cast<Slot>(channel.offset / 4);
        readings.unknown[index] |=
            which & (reader->definedness[slot].undefined | reader->definedness[slot].unset);
        const uint32_t* const row = reader->batch.row(slot);
        if (channel.type == &floatType())
            forEachLane(which, [&](uint32_t lane) {
                readings.values[lane][index] = std::bit_cast<float>(row[lane]);
            });
        else
            forEachLane(which, [&](uint32_t lane) {
                readings.values[lane][index] = channelIn(reader->batch, channel, lane);
            });
    }
}

} // namespace reticle
