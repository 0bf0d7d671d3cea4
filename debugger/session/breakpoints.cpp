// Breakpoints, watchpoints and displays. They outlive picks and edits.
#include "debugger/expression/syntax.h"
#include "debugger/session/state.h"

#include <algorithm>

namespace reticle {
namespace {

constexpr size_t displayLimit = 200;

} // namespace

std::string Session::State::currentFile() {
    if (picked) {
        const std::vector<StackFrame> frames = picked->stepper->backtrace();
        return frames.empty() ? picked->stepper->stop().place.file
                              : frames[picked->stepper->selectedFrame()].file;
    }
    const std::vector<const Shader*> shaders = shownShaders();
    return shaders.empty() ? path : shaders.front()->sources.front().name;
}

Breakpoint Session::addBreakpoint(const std::string& place, const std::string& condition,
                                  const std::string& hits, const std::string& message) {
    State& state = *state_;
    const CodePlace found = state.codeMap().resolve(place, state.currentFile());
    const Trigger trigger{{.id = state.lastTriggerId + 1,
                           .file = found.file,
                           .line = found.line,
                           .condition = condition,
                           .note = found.note,
                           .hits = hits,
                           .message = message},
                          found.function};
    if (!condition.empty())
        parseExpression(condition);
    [[maybe_unused]] const HitCondition checked(hits);
    checkLogMessage(message);
    if (const std::optional<Error> error =
            state.picked ? conditionError(state.stepper().timeline(), trigger) : std::nullopt)
        throw Error(*error);
    ++state.lastTriggerId;
    return state.triggers.emplace_back(trigger).shown;
}

Breakpoint Session::addWatchpoint(const std::string& expression) {
    State& state = *state_;
    const Stepper& stepper = state.stepper();
    const Expression compiled(expression, stepper.timeline(), stepper.scope());
    const Trigger trigger{.shown = {.id = ++state.lastTriggerId, .watched = expression},
                          .declarations = compiled.declarations()};
    return state.triggers.emplace_back(trigger).shown;
}

void Session::deleteBreakpoint(int id) {
    if (std::erase_if(state_->triggers, [&](const Trigger& trigger) { return trigger.shown.id == id; }) == 0)
        fail("no-such-breakpoint", "no breakpoint or watchpoint {}", id);
}

void Session::deleteBreakpoints() {
    state_->triggers.clear();
}

std::vector<Breakpoint> Session::breakpoints() const {
    std::vector<Breakpoint> all;
    for (const Trigger& trigger : state_->triggers)
        all.push_back(trigger.shown);
    return all;
}

Display Session::State::evaluate(Display display) const {
    try {
        display.value = stepper().evaluate(display.expression, displayLimit);
    } catch (const Error& error) {
        display.error = error.what();
    }
    return display;
}

Display Session::addDisplay(const std::string& expression) {
    parseExpression(expression);
    return state_->evaluate(state_->displays.emplace_back(Display{++state_->lastDisplayId, expression}));
}

void Session::deleteDisplay(int id) {
    if (std::erase_if(state_->displays, [&](const Display& display) { return display.id == id; }) == 0)
        fail("no-such-display", "no display {}", id);
}

} // namespace reticle
