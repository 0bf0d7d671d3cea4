#include "debugger/dependence/traced_run.h"

#include "debugger/expression/compile.h"

namespace reticle {
namespace {

constexpr uint32_t mostExplainedWords = 1 << 14;

// Counts the picked invocation's stops as a Timeline does, and pauses at the wanted one.
struct TracingObserver {
    ValueTracer& tracer;
    TracedBatch& batch;
    LaneMask picked;
    uint64_t& stopsLeft;
    Handle<StopSite>& site;

    bool operator()(const Op& op, const Lanes& lanes) {
        tracer.observe(batch, op, lanes);
        const Opcode opcode = op.operation.opcode;
        if ((opcode != Opcode::Stop && opcode != Opcode::Discard) || (lanes.active & picked) == 0)
            return false;
        if (opcode == Opcode::Stop)
            site = {op.operation.immediate};
        constexpr uint64_t stopsBetweenReports = 1 << 12;
        return --stopsLeft % stopsBetweenReports == 0 || tracer.needsNeighbours();
    }
    void leaves(uint32_t block, const Lanes& lanes) { tracer.leave(batch, block, lanes); }
};

} // namespace

TracedRun::TracedRun(const std::function<Launch()>& launch, const Goal& goal, uint64_t maxSteps,
                     Progress& progress) {
    for (const bool followsAll : {false, true}) {
        tracer_.reset();
        launch_ = launch();
        tracer_ = std::make_unique<ValueTracer>(program(), launch_.group->batches(),
                                                followsAll ? std::nullopt : std::optional(launch_.picked));
        runTo(goal, maxSteps, progress);
        if (!goal.expression.empty() && !tracer_->needsNeighbours())
            evaluate(goal);
        if (!tracer_->needsNeighbours())
            break;
    }
}

void TracedRun::runTo(const Goal& goal, uint64_t maxSteps, Progress& progress) {
    const uint32_t picked = launch_.picked;
    uint64_t stopsLeft = goal.moment;
    const auto observerFor = [&](size_t batch) {
        return TracingObserver{*tracer_, tracer_->batch(batch),
                               batch == picked / maxLanes ? laneBit(picked % maxLanes) : 0, stopsLeft, site_};
    };
    launch_.group->giveHeadStart(picked / maxLanes);
    // As in a Timeline, the picked invocation gets one more pass after another has reached the limit.
    for (int limitsMet = 0; stopsLeft != 0 && limitsMet < 2 && !tracer_->needsNeighbours();) {
        progress.throwIfCancelled();
        const RunStatus status = launch_.group->resume(observerFor, {maxSteps, &progress});
        if (status == RunStatus::Finished)
            break;
        limitsMet += status == RunStatus::StepLimit ? 1 : 0;
        if (goal.moment != UINT64_MAX)
            progress.report(1 - static_cast<float>(stopsLeft) / static_cast<float>(goal.moment));
    }
}

void TracedRun::evaluate(const Goal& goal) {
    const Symbols& symbols = program().symbols;
    const Scope scope = goal.frame ? scopesAt(symbols, symbols.stops[site_.index]).at(*goal.frame) : Scope{};
    expression_ = {};
    const Location value =
        compileExpression(goal.expression, program(), scope, ResultForm::TracedValue, types_, expression_)
            .location;
    if (value.type->words > mostExplainedWords)
        fail("type-error", "'{}' is too large to explain whole; name one of its elements", goal.expression);
    const auto first = static_cast<Slot>(value.offset / 4);

    const uint32_t lane = launch_.picked % maxLanes;
    const Batch& host = launch_.group->batches()[launch_.picked / maxLanes];
    TracedBatch& traced = tracer_->addExpression(expression_, launch_.picked);
    Batch batch(expression_, *launch_.bindings, host.width());
    const LaneMask quad = LaneMask{0xf} << (lane & ~3U);
    batch.startBeside(host, (goal.frame ? host.active() & quad : quad) | laneBit(lane));
    auto observer = [&](const Op& op, const Lanes& lanes) {
        tracer_->observe(traced, op, lanes);
        return false;
    };
    batch.run(observer, launch_.group->shared(), {});

    std::vector<uint8_t> floatBits;
    appendFloatBits(*value.type, floatBits);
    words_.clear();
    for (uint32_t word = 0; word < value.type->words; ++word)
        words_.push_back(
            {traced.at(first + word, lane), nonFiniteIn(batch.row(first + word)[lane], floatBits[word])});
}

Provenance TracedRun::provenanceOf(Slot slot) const {
    return tracer_->batch(launch_.picked / maxLanes).at(slot, launch_.picked % maxLanes);
}

StatementVisit TracedRun::latestStatement() const {
    return tracer_->batch(launch_.picked / maxLanes).clock->statementOf({}, launch_.picked % maxLanes);
}

} // namespace reticle
