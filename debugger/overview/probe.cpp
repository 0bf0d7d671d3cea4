// An expression at one statement, and at the same statement in a loop's other passes.
#include "debugger/overview/outline_of.h"

namespace reticle {
namespace {

// Reads an expression at the visits of one statement.
class StatementProbe {
public:
    // At a visit, which it leaves.
    StatementProbe(Timeline& timeline, const ProbeRequest& request)
        : timeline_(timeline), site_(timeline.site()), limit_(request.limit) {
        const uint64_t step = timeline.step();
        runStatement([&](const Op& op) {
            if (!request.before && assignedValue(timeline, op, 1).name == request.expression)
                product_ = op.operation.immediate;
        });
        goToStep(timeline, step);
        if (!product_)
            expression_.emplace(request.expression, timeline, Scope{site_.call, site_.place, site_.visible});
    }

    bool isAssigned() const { return product_.has_value(); }

    // Leaves the timeline at a later statement.
    std::optional<Value> read() {
        std::optional<Value> value;
        if (expression_)
            value = expression_->evaluate(timeline_, limit_);
        runStatement([&](const Op& op) {
            if (op.operation.immediate == product_)
                value = assignedValue(timeline_, op, limit_);
        });
        return value;
    }

private:
    // With its calls, whose own assignments are left out.
    void runStatement(const Timeline::AssignmentListener& listener) {
        const Symbols& symbols = timeline_.program().symbols;
        const auto isOver = [&] {
            const Handle<InlinedCall> call = timeline_.site().call;
            return timeline_.isAtStatement() && (call == site_.call || !symbols.isWithin(call, site_.call));
        };
        timeline_.forward(isOver, [&](const Op& op) {
            if (symbols.products[op.operation.immediate].call == site_.call)
                listener(op);
        });
    }

    Timeline& timeline_;
    const StopSite& site_;
    size_t limit_;
    std::optional<uint32_t> product_;
    std::optional<Expression> expression_;
};

// To the first statement before `end` at which the condition holds, this one included.
bool goOnUntil(Timeline& timeline, uint64_t end, const Timeline::Condition& condition) {
    const auto arrives = [&] { return timeline.isAtStatement() && (timeline.step() >= end || condition()); };
    return isAtStep(timeline) && (arrives() || timeline.forward(arrives)) && timeline.step() < end;
}

uint64_t stepInPass(Timeline& timeline, const RunOutline& outline, const ShownLoop& pass,
                    Handle<StopSite> site) {
    const Handle<Loop> loop{pass.id};
    // Before its head has run, a pass still shows the counter of the one before.
    const bool keepsSite = site != outline.forms[loop.index].head;
    goToStep(timeline, pass.begin);
    if (keepsSite && goOnUntil(timeline, pass.end, [&] { return timeline.now().site == site; }))
        return timeline.step();
    goToStep(timeline, pass.begin);
    return goOnUntil(timeline, pass.end, [&] { return outline.isInBody(timeline, loop); }) ? timeline.step()
                                                                                           : pass.begin;
}

std::vector<PassValue> valuesInPasses(Timeline& timeline, const RunOutline& outline, const LoopRun& run,
                                      Handle<StopSite> site, StatementProbe& probe, size_t most) {
    std::vector<PassValue> values;
    const uint64_t stride = std::max<uint64_t>(run.passes, 1) / most + (run.passes % most != 0 ? 1 : 0);
    goToStep(timeline, run.begin);
    for (uint64_t pass = 1; pass <= run.passes; pass += stride) {
        const auto passNow = [&] { return outline.passNow(timeline, run.loop); };
        if (!goOnUntil(timeline, run.end, [&] { return passNow() >= pass; }))
            break;
        PassValue& value = values.emplace_back(PassValue{pass, timeline.step()});
        if (!goOnUntil(timeline, run.end, [&] { return passNow() > pass || timeline.now().site == site; }) ||
            passNow() > pass)
            continue;
        value.step = timeline.step();
        try {
            value.value = probe.read();
        } catch (const Error& error) {
            if (error.code() != "out-of-bounds" && error.code() != "uninitialized")
                throw;
        }
    }
    return values;
}

uint64_t hitOfLine(Timeline& timeline, const RunOutline& outline, uint64_t step, const SourceLine& place) {
    const std::vector<StopSite>& stops = timeline.program().symbols.stops;
    uint64_t hit = 0;
    bool repeats = false;
    for (size_t site = 0; site < stops.size(); ++site)
        if (const SiteHits& hits = outline.hits[site];
            stops[site].place == place && hits.count > 0 && hits.firstStep <= step) {
            ++hit;
            repeats = repeats || hits.count > 1;
        }
    if (!repeats)
        return hit;
    hit = 0;
    goToStep(timeline, 0);
    goOnUntil(timeline, step + 1, [&] {
        hit += timeline.site().place == place ? 1 : 0;
        return false;
    });
    return hit;
}

Probe probeRun(Timeline& timeline, RunOutline& outline, const ProbeRequest& request, uint64_t step) {
    const Program& program = timeline.program();
    if (step >= outline.steps)
        fail("no-such-frame", "no statement runs at step {}; the run has {} steps", step, outline.steps);
    goToStep(timeline, step);
    Handle<StopSite> site = timeline.now().site;
    Handle<Loop> loop = program.blocks[timeline.site().block].loop;
    if (request.loop)
        loop = {*request.loop};
    if (loop ? loop.index >= program.loops.size() || !loopHolds(program, loop, timeline.site())
             : request.pass.has_value())
        fail("bad-arguments", "step {} is not within {} loop", step, loop ? "that" : "a");

    Probe probe{step};
    std::optional<LoopRun> run;
    if (loop) {
        run = outline.around(timeline, loop, step);
        if (request.pass && (*request.pass < 1 || *request.pass > run->passes))
            fail("bad-arguments", "no pass {}; the loop makes {}", *request.pass, run->passes);
        probe.loop = request.pass ? outline.passNumbered(timeline, *run, *request.pass)
                                  : outline.passNear(timeline, *run, step);
        if (request.pass)
            probe.step = stepInPass(timeline, outline, *probe.loop, site);
    }
    goToStep(timeline, probe.step);
    site = timeline.now().site;
    const SourceLine place = timeline.site().place;
    probe.file = program.symbols.files[place.file];
    probe.line = place.line;
    if (request.expression.empty())
        return probe;
    StatementProbe reader(timeline, request);
    probe.isAssigned = reader.isAssigned();
    probe.value = reader.read();
    probe.nextStep = timeline.step();
    if (run && request.mostPasses > 0)
        probe.passes = valuesInPasses(timeline, outline, *run, site, reader, request.mostPasses);
    probe.hit = hitOfLine(timeline, outline, probe.step, place);
    return probe;
}

} // namespace

Probe Session::probe(const ProbeRequest& request) {
    state_->prepareFor(request.expression);
    Stepper& stepper = state_->stepper();
    const uint64_t step = request.step.value_or(stepper.timeline().step());
    Probe probe;
    stepper.excursion([&](Timeline& timeline) {
        probe = probeRun(timeline, outlineOf(*state_->picked, timeline), request, step);
    });
    return probe;
}

} // namespace reticle
