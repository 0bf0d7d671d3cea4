// A picked invocation as gdb would present it: motions, frames and variables above its Timeline.
#pragma once

#include "debugger/stepping/bookmark.h"
#include "debugger/stepping/trace.h"
#include "debugger/stepping/triggers.h"

namespace reticle {

class Stepper {
public:
    // Fails with "no-source" when the invocation never stops.
    Stepper(Launch launch, uint64_t maxSteps, const Progress& progress);

    const Timeline& timeline() const { return timeline_; }
    // Without its displays, which the session adds.
    const Stop& stop() const { return stop_; }

    // Cancelling a forward motion stops it where it is. After any failure, nothing has moved.
    void move(Motion motion, const std::vector<Trigger>& triggers);
    void seek(uint64_t step);
    void follow(const Stepper& old, const LineMap& lines);
    // Goes to where `old` is: the same invocation, in a program that has no stops for instructions.
    void takeOver(const Stepper& old);
    Trace trace(const std::optional<CodePlace>& only, size_t limit);
    // Lets `roam` move the timeline anywhere, and comes back.
    void excursion(const std::function<void(Timeline&)>& roam);

    std::vector<StackFrame> backtrace() const;
    void selectFrame(size_t index);
    size_t selectedFrame() const { return selected_; }
    Scope scope() const;

    Value evaluate(const std::string& expression, size_t limit);
    // A pixel is in the framebuffer's own coordinates.
    std::vector<LaneValue> lanes(const std::string& expression, size_t limit);
    std::optional<bool> test(const std::string& condition);
    std::vector<Value> locals(size_t limit);
    std::vector<Value> globals(size_t limit);
    std::vector<std::string> names() const;

private:
    template <class Action>
    void orStayPut(const Action& action);
    // Whether the current stop is where the motion was heading.
    Timeline::Condition goalOf(Motion motion) const;
    void settle(Stop::Reason reason);
    void nameInstruction();
    StackFrame frameOf(const Scope& scope) const;

    const Progress& progress_;
    Timeline timeline_;
    Stop stop_;
    HitLogs hitLogs_;
    size_t selected_ = 0;
};

} // namespace reticle
