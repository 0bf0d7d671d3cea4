// Runs a narrowed program's groups, and reads the expression in each lane at its Nth hit of the line.
#pragma once

#include "debugger/images/line_probe.h"
#include "interpreter/native/compiled_program.h"
#include "interpreter/run/group.h"

namespace reticle {

// What all threads share for one program.
struct ProbedProgram {
    struct Reading {
        Program program;
        std::vector<Location> channels; // The first four numbers of its result.
    };
    struct StopRole {
        std::optional<uint32_t> starts; // These are indexes of sites.
        std::vector<uint32_t> ends;
    };

    // Fails with "type-error" if the result holds no numbers.
    ProbedProgram(const LineProbe& probe, ProbePlan narrowed, std::shared_ptr<const Program> lowered);

    ProbePlan plan;
    std::shared_ptr<const Program> shader;
    std::deque<Type> types;
    std::deque<Reading> readings; // By site.
    std::vector<StopRole> roles;  // By stop.
    const Type* type = nullptr;   // Of the result, where it first has one.
    bool readsAfter = false;
    CompiledProgram compiled;
};

// What one batch's lanes have read.
struct LaneReadings {
    LaneMask reached = 0;
    std::array<LaneMask, 4> unknown{};
    std::array<std::array<float, 4>, maxLanes> values{};
};

class ProbeRunner {
public:
    ProbeRunner(const ProbedProgram& probed, const Bindings& bindings, uint64_t hit);

    RunStatus run(Group& group, const RunLimits& limits);
    const LaneReadings& readingsOf(size_t batch) const { return batches_[batch].readings; }

private:
    class Observer;
    struct BatchState {
        Definedness definedness;
        bool tracksValues = false;
        // The hits that each lane still needs, a binary digit in each mask, so that all count at once.
        std::array<LaneMask, 64> digits{};
        LaneMask counted = 0;        // Those that have had their hit.
        std::vector<LaneMask> armed; // By site: those that wait to be read.
        LaneMask wanted = 0;         // Those that run, are no helpers, and have not been read.
        LaneReadings readings;
    };
    struct Reader {
        Batch batch;
        Definedness definedness;
    };

    void restart(BatchState& state, const Batch& batch);
    // While no values are tracked. Notes what the operation writes, and gives whether it reads what nothing
    // has.
    bool readsUnwritten(const Op& op, const Lanes& lanes);
    // Gives whether the batch has no more to do.
    bool arrive(BatchState& state, const Batch& batch, const Lanes& lanes, uint32_t stop);
    LaneMask countHit(BatchState& state, LaneMask lanes) const;
    void read(BatchState& state, const Batch& host, const Lanes& lanes, uint32_t site, LaneMask which);

    const ProbedProgram& probed_;
    const Bindings& bindings_;
    uint64_t earlierHits_;
    std::vector<BatchState> batches_;
    std::vector<std::optional<Reader>> readers_; // By site.
    SharedState shared_;
    size_t unwrittenBytes_ = 0; // Of shared memory.
};

} // namespace reticle
