// An invocation that is run again from its start, with every value followed.
#pragma once

#include "debugger/dependence/value_tracer.h"
#include "debugger/variables/scope.h"
#include "replay/emulated/emulated_replay.h"

namespace reticle {

// One word of an expression's value.
struct TracedWord {
    Provenance provenance;
    FloatClass kind = FloatClass::Finite;
};

class TracedRun {
public:
    struct Goal {
        uint64_t moment = UINT64_MAX; // As Moment::number counts. By default it runs to its end.
        // Evaluated there, in a frame of the call stack or else among the globals.
        std::string expression;
        std::optional<size_t> frame;
    };

    // `launch` gives the invocation, lowered with `tracesValues`. It may be asked twice.
    TracedRun(const std::function<Launch()>& launch, const Goal& goal, uint64_t maxSteps, Progress& progress);

    const Launch& launch() const { return launch_; }
    const Program& program() const { return *launch_.program; }
    const DependenceGraph& graph() const { return tracer_->graph(); }
    const ValueTracer& tracer() const { return *tracer_; }

    // These are of the picked invocation.
    const std::vector<TracedWord>& expressionWords() const { return words_; }
    Provenance provenanceOf(Slot slot) const;
    StatementVisit latestStatement() const;

private:
    void runTo(const Goal& goal, uint64_t maxSteps, Progress& progress);
    void evaluate(const Goal& goal);

    Launch launch_;
    std::unique_ptr<ValueTracer> tracer_;
    Handle<StopSite> site_;
    std::deque<Type> types_;
    Program expression_;
    std::vector<TracedWord> words_;
};

} // namespace reticle
