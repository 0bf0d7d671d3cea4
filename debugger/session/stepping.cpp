// Moving within the picked invocation, and looking at it.
#include "debugger/session/state.h"
#include "debugger/slices/slice.h"

namespace reticle {

Stepper& Session::State::stepper() const {
    if (!picked)
        fail("no-invocation", "no invocation is picked; pick a pixel, a thread or a vertex first");
    return *picked->stepper;
}

Stop Session::State::present() {
    Stop stop = stepper().stop();
    if (const StandInNote& note = picked->note;
        !note.text.empty() && (note.isWarning || stop.reason == Stop::Reason::Entry))
        stop.note += (stop.note.empty() ? "" : "; ") + note.text;
    for (const Display& display : displays)
        stop.displays.push_back(evaluate(display));
    return stop;
}

std::optional<Stop> Session::stop() {
    return state_->picked ? std::optional(state_->present()) : std::nullopt;
}

Stop Session::move(Motion motion) {
    if (motion >= Motion::StepInstruction)
        state_->stepByInstruction();
    state_->stepper().move(motion, state_->triggers);
    return state_->present();
}

Stop Session::seek(uint64_t step) {
    state_->stepper().seek(step);
    return state_->present();
}

std::vector<StackFrame> Session::backtrace() const {
    return state_->stepper().backtrace();
}

StackFrame Session::selectFrame(size_t index) {
    state_->stepper().selectFrame(index);
    return backtrace()[index];
}

size_t Session::selectedFrame() const {
    return state_->stepper().selectedFrame();
}

Value Session::evaluate(const std::string& expression, size_t limit) {
    return evaluateWithSlice(expression, limit, [&](const std::string& plain, size_t most) {
        // A long slice can be cancelled, though one value can be read even after an interrupted move.
        if (plain != expression)
            state_->progress.throwIfCancelled();
        state_->prepareFor(plain);
        return state_->stepper().evaluate(plain, most);
    });
}

void Session::require(const std::string& expression) {
    state_->prepareFor(expression);
    const std::optional<bool> holds = state_->stepper().test(expression);
    if (holds != true)
        fail("assertion-failed", "{} {}", expression,
             holds ? "is false" : "depends on a value that is uninitialized");
}

std::vector<Value> Session::locals(size_t limit) {
    return state_->stepper().locals(limit);
}

std::vector<Value> Session::globals(size_t limit) {
    return state_->stepper().globals(limit);
}

std::vector<std::string> Session::names() const {
    return state_->stepper().names();
}

Trace Session::trace(const std::string& line, size_t limit) {
    Stepper& stepper = state_->stepper();
    return stepper.trace(line.empty() ? std::nullopt
                                      : std::optional(state_->codeMap().resolve(line, state_->currentFile())),
                         limit);
}

} // namespace reticle
