// Moves a picked invocation through time. The interpreter only goes forward; going back is restoring a
// checkpoint and running again. Checkpoints thin out with distance, so memory does not grow with the run.
#pragma once

#include "debugger/timeline/write_journal.h"
#include "interpreter/run/definedness.h"
#include "replay/emulated/emulated_replay.h"

namespace reticle {

// Everything that changes during a run, but for buffers and images.
struct Moment {
    enum class Phase { Running, Ended, Discarded, AtLimit };

    Group group;
    std::vector<Definedness> definedness; // By batch.
    SharedState sharedState;
    Phase phase = Phase::Running;
    uint64_t number = 0;     // It counts every stop of the picked invocation, those within statements too.
    uint64_t statements = 0; // How many it has reached, the current one included.
    Handle<StopSite> site;   // The latest stop.
    Handle<StopSite> sourceSite;   // The latest that is not only an instruction's,
    Handle<StopSite> previousSite; // and the one before that.
    LaneMask helpers = 0;          // Of the picked batch, at the latest stop.
    bool hasLocals = true;         // Whether the variables of `site` still exist.
    std::optional<Diagnostic> limit;
};

class Timeline {
public:
    // Asked at each stop of the picked invocation, while now() is that stop.
    using Condition = std::function<bool()>;
    using AssignmentListener = std::function<void(const Op&)>;
    // Told of each stop that any other batch of the workgroup makes.
    using NeighbourListener = std::function<void(size_t batch, Handle<StopSite>)>;
    // Told of each message that the picked invocation prints.
    using PrintListener = std::function<void(std::string)>;

    // Runs to the first stop.
    Timeline(Launch launch, uint64_t maxSteps, const Progress& progress);

    const Launch& launch() const { return launch_; }
    const Program& program() const { return *launch_.program; }
    const Moment& now() const { return now_; }
    const StopSite& site() const { return program().symbols.stops[now_.site.index]; }
    bool isAtStatement() const {
        return now_.phase != Moment::Phase::Ended && now_.phase != Moment::Phase::Discarded &&
               now_.hasLocals && !site().returnedFrom && !site().isWithinStatement;
    }
    // After the last statement, it is one more than that statement's.
    uint64_t step() const;

    // These are of the picked invocation, except during `lookFrom`.
    uint32_t lane() const { return viewed_ % maxLanes; }
    const Batch& batch() const { return now_.group.batches()[viewed_ / maxLanes]; }
    const Definedness& definedness() const { return now_.definedness[viewed_ / maxLanes]; }
    void lookFrom(uint32_t invocation, const std::function<void()>& look);
    std::span<std::byte> sharedMemory() { return now_.group.shared(); }
    SharedState& sharedState() { return now_.sharedState; }

    // To the next stop at which the condition holds. False if the run ended first.
    bool forward(const Condition& condition, const AssignmentListener& listener = {});
    bool forwardWithNeighbours(const Condition& condition, const NeighbourListener& listener);
    bool forwardPrinting(const Condition& condition, const PrintListener& listener);
    // To the latest earlier stop at which it holds. False, and at the first stop, if there is none.
    bool backward(const Condition& condition);
    void seekStep(uint64_t step);
    void seekMoment(uint64_t number);
    // Like seekMoment, for going back after a failure: it cannot be cancelled.
    void returnTo(uint64_t number);

private:
    struct Checkpoint {
        Moment moment;
        WriteJournal::Snapshot memory;
    };
    class Observer;

    bool arrive(Handle<StopSite> site, const Condition& condition);
    void saveCheckpoint();
    void thinCheckpoints();
    void restore(const Checkpoint& checkpoint);
    // Goes to the latest checkpoint that `isEarlyEnough` accepts, unless now is as good a start.
    void rewind(const std::function<bool(const Moment&)>& isEarlyEnough);

    Launch launch_;
    uint32_t viewed_ = launch_.picked;
    const NeighbourListener* neighbourListener_ = nullptr;
    const PrintListener* printListener_ = nullptr;
    RunLimits limits_;
    std::unique_ptr<WriteJournal> journal_ = std::make_unique<WriteJournal>();
    Moment now_;
    bool isIntact_ = true; // False when an exception left the run between two stops.
    bool conditionHeld_ = false;
    std::map<uint64_t, Checkpoint> checkpoints_; // By the moment's number.
    uint64_t checkpointInterval_ = 0;
    size_t mostCheckpoints_ = 0;
};

} // namespace reticle
