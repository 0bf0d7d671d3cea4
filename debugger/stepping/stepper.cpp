#include "debugger/stepping/stepper.h"

#include "debugger/stepping/lane_values.h"
#include "debugger/variables/final_outputs.h"

#include <algorithm>

namespace reticle {

Stepper::Stepper(Launch launch, uint64_t maxSteps, const Progress& progress)
    : progress_(progress), timeline_(std::move(launch), maxSteps, progress) {
    if (timeline_.program().symbols.stops.empty() && timeline_.program().symbols.calls.empty())
        fail("no-source", "this shader was generated, and has no source to step through");
    settle(Stop::Reason::Entry);
    for (const std::string& warning : timeline_.program().symbols.warnings)
        stop_.note += (stop_.note.empty() ? "warning: " : "; ") + warning;
}

template <class Action>
void Stepper::orStayPut(const Action& action) {
    const uint64_t start = timeline_.now().number;
    try {
        action();
    } catch (...) {
        timeline_.returnTo(start);
        throw;
    }
}

Timeline::Condition Stepper::goalOf(Motion motion) const {
    const Symbols& symbols = timeline_.program().symbols;
    // After the end there is no frame, and going back starts from the entry function.
    const Handle<InlinedCall> from = timeline_.now().hasLocals ? scope().call : Handle<InlinedCall>{0};
    const Timeline& timeline = timeline_;
    switch (motion) {
    case Motion::StepInstruction:
    case Motion::ReverseStepInstruction: return [&timeline] { return timeline.site().startsInstruction; };
    case Motion::Step:
    case Motion::ReverseStep: return [&timeline] { return timeline.isAtStatement(); };
    case Motion::Next:
    case Motion::ReverseNext:
        return [&timeline, &symbols, from] {
            return timeline.isAtStatement() && symbols.isWithin(from, timeline.site().call);
        };
    case Motion::Finish:
        return [&timeline, &symbols, from] {
            return !timeline.site().isWithinStatement && !symbols.isWithin(timeline.site().call, from);
        };
    case Motion::ReverseFinish:
        return [&timeline, &symbols, from] {
            return timeline.isAtStatement() && timeline.site().call == symbols[from].caller;
        };
    default: return [] { return false; };
    }
}

void Stepper::move(Motion motion, const std::vector<Trigger>& triggers) {
    const bool isForward = motion < Motion::ReverseStep || motion == Motion::StepInstruction;
    const Timeline::Condition goal = goalOf(motion);
    std::optional<TriggerHit> hit;
    const bool wasRunning = timeline_.now().phase == Moment::Phase::Running;
    bool arrived = false;
    std::vector<std::string> logged;
    orStayPut([&] {
        // Several statements may start before one instruction. To step it is to run it.
        if (motion == Motion::StepInstruction && timeline_.now().site && !goal())
            timeline_.forward(goal);
        Triggers armed(timeline_, triggers,
                       isForward ? Triggers::Direction::Forward : Triggers::Direction::Backward, hitLogs_);
        if (motion == Motion::Continue || motion == Motion::ReverseContinue)
            armed.recallWatches();
        const auto shouldStop = [&] {
            if (!timeline_.isAtStatement())
                return goal();
            if (std::optional<TriggerHit> found = armed.check()) {
                hit = std::move(found);
                return true;
            }
            return goal() || (isForward && progress_.cancelled());
        };
        const auto print = [&](std::string message) { armed.addPrinted(std::move(message)); };
        arrived = isForward ? timeline_.forwardPrinting(shouldStop, print) : timeline_.backward(shouldStop);
        // Searching backwards passes over stops that it does not settle on.
        if (!isForward)
            hit = arrived ? armed.check() : std::nullopt;
        else if (wasRunning && timeline_.now().phase == Moment::Phase::Ended)
            hit = armed.checkAtEnd();
        logged = armed.finishPrinting();
    });

    const bool wasInterrupted = arrived && !hit && !goal();
    settle(arrived || isForward ? Stop::Reason::Step : Stop::Reason::Start);
    if (hit) {
        stop_.reason = hit->change.empty() ? Stop::Reason::Breakpoint : Stop::Reason::Watchpoint;
        stop_.breakpoint = hit->id;
        stop_.change = hit->change;
        stop_.note = hit->note;
    }
    stop_.printed = std::move(logged);
    if (motion >= Motion::StepInstruction)
        nameInstruction();
    if (wasInterrupted)
        stop_.note = "interrupted";
}

void Stepper::seek(uint64_t step) {
    orStayPut([&] { timeline_.seekStep(step); });
    settle(Stop::Reason::Step);
}

void Stepper::follow(const Stepper& old, const LineMap& lines) {
    const std::string note = followEdit(old.timeline_, lines, timeline_);
    settle(timeline_.now().number == 1 ? Stop::Reason::Entry : Stop::Reason::Step);
    if (!note.empty())
        stop_.note = note;
    selected_ = std::min(old.selected_, std::max<size_t>(backtrace().size(), 1) - 1);
}

void Stepper::takeOver(const Stepper& old) {
    const Moment& target = old.timeline_.now();
    const bool isAtStop = target.hasLocals && target.phase != Moment::Phase::Discarded;
    uint64_t number = 1;
    if (target.number > 1)
        timeline_.forward(
            [&] { return isAtStop && !timeline_.site().isWithinStatement && ++number == target.number; });
    stop_ = old.stop_;
    selected_ = old.selected_;
}

void Stepper::nameInstruction() {
    const Moment& now = timeline_.now();
    if (now.site && now.hasLocals && now.phase != Moment::Phase::Discarded)
        stop_.instruction = timeline_.program().symbols.instructions.at(timeline_.site().instruction);
}

Trace Stepper::trace(const std::optional<CodePlace>& only, size_t limit) {
    const uint64_t start = timeline_.now().number;
    Trace trace;
    orStayPut([&] {
        trace = traceRun(timeline_, only, limit);
        if (const std::optional<Diagnostic>& endless = timeline_.now().limit)
            trace.note = toString(*endless);
    });
    timeline_.returnTo(start);
    return trace;
}

void Stepper::excursion(const std::function<void(Timeline&)>& roam) {
    const uint64_t start = timeline_.now().number;
    orStayPut([&] { roam(timeline_); });
    timeline_.returnTo(start);
}

void Stepper::settle(Stop::Reason reason) {
    const Moment& now = timeline_.now();
    const Symbols& symbols = timeline_.program().symbols;
    selected_ = 0;
    stop_ = {.reason = reason, .step = timeline_.step()};
    if (now.site)
        stop_.place = frameOf({timeline_.site().call, timeline_.site().place});
    else
        stop_.place = {symbols.calls.empty() ? "" : symbols.calls.front().function, symbols.files.front()};

    if (!symbols.hasLines)
        nameInstruction();
    if (now.phase == Moment::Phase::Running && timeline_.site().result)
        stop_.result = readSymbol(timeline_, symbols[timeline_.site().result], 0);
    if (now.phase == Moment::Phase::Discarded)
        stop_.reason = Stop::Reason::Discard;
    if (now.phase == Moment::Phase::AtLimit) {
        stop_.reason = Stop::Reason::Limit;
        stop_.note = toString(*now.limit) +
                     (now.hasLocals ? "" : " (it was another invocation of this quad or workgroup)");
    }
    if (now.phase != Moment::Phase::Ended)
        return;
    stop_.reason = Stop::Reason::End;
    stop_.outputs = finalOutputs(timeline_);
}

StackFrame Stepper::frameOf(const Scope& scope) const {
    const Symbols& symbols = timeline_.program().symbols;
    return {symbols[scope.call].function, symbols.files[scope.place.file], scope.place.line};
}

std::vector<StackFrame> Stepper::backtrace() const {
    std::vector<StackFrame> frames;
    if (timeline_.now().hasLocals && timeline_.now().site)
        for (const Scope& scope : scopesAt(timeline_.program().symbols, timeline_.site()))
            frames.push_back(frameOf(scope));
    return frames;
}

void Stepper::selectFrame(size_t index) {
    const size_t depth = backtrace().size();
    if (depth == 0)
        fail("no-such-frame", "the invocation has ended, so it has no frames");
    if (index >= depth)
        fail("no-such-frame", "no frame {}; the outermost is {}", index, depth - 1);
    selected_ = index;
}

Scope Stepper::scope() const {
    const bool hasFrames = timeline_.now().hasLocals && timeline_.now().site;
    return hasFrames ? scopesAt(timeline_.program().symbols, timeline_.site())[selected_] : Scope{};
}

Value Stepper::evaluate(const std::string& expression, size_t limit) {
    return Expression(expression, timeline_, scope()).evaluate(timeline_, limit);
}

std::vector<LaneValue> Stepper::lanes(const std::string& expression, size_t limit) {
    Expression compiled(expression, timeline_, scope());
    const uint64_t start = timeline_.now().number;
    std::vector<LaneValue> values;
    orStayPut([&] { values = valuesInLanes(timeline_, compiled, limit); });
    timeline_.returnTo(start);
    return values;
}

std::optional<bool> Stepper::test(const std::string& condition) {
    return Expression(condition, timeline_, scope(), Expression::Use::AsCondition).holds(timeline_);
}

std::vector<Value> Stepper::locals(size_t limit) {
    std::vector<Value> values;
    for (const Symbol* const symbol : localsIn(timeline_.program().symbols, scope()))
        values.push_back(readSymbol(timeline_, *symbol, limit));
    return values;
}

std::vector<Value> Stepper::globals(size_t limit) {
    const Symbols& symbols = timeline_.program().symbols;
    std::vector<Value> values;
    for (const Handle<Symbol> global : symbols.globals)
        if (!symbols[global].isImplicit && isVisible(symbols, scope(), symbols[global]))
            values.push_back(readSymbol(timeline_, symbols[global], limit));
    return values;
}

std::vector<std::string> Stepper::names() const {
    const Symbols& symbols = timeline_.program().symbols;
    std::set<std::string> names;
    for (const Symbol* const symbol : localsIn(symbols, scope()))
        names.insert(symbol->name);
    for (const Handle<Symbol> global : symbols.globals)
        names.insert(symbols[global].name);
    return {names.begin(), names.end()};
}

} // namespace reticle
