#include "debugger/checks/frame_checker.h"

#include "debugger/checks/group_checker.h"
#include "debugger/races/detectors.h"
#include "frame/access.h"
#include "frame/shader_work.h"

namespace reticle {
namespace {

struct StepLimitReached {};

size_t depthOfCall(const Symbols& symbols, Handle<InlinedCall> call) {
    size_t depth = 0;
    for (; call && symbols[call].caller; call = symbols[call].caller)
        ++depth;
    return depth;
}

// What generated code does is put down to the entry function's nearest statement.
const Origin* blamedOrigin(const Program& program, uint32_t origin) {
    const Origins& origins = program.origins;
    if (origin == noOrigin)
        return nullptr;
    const Origin* blamed = &origins.all[origin];
    if (blamed->call && blamed->place.line != 0)
        return blamed;
    const Origin* nearest = nullptr;
    for (const StatementOrigin& statement : origins.statements)
        if (const Origin& each = origins.all[statement.origin];
            depthOfCall(program.symbols, each.call) == 0 &&
            (nearest == nullptr || origin == 0 || statement.origin <= origin))
            nearest = &each;
    return nearest;
}

bool isGenerated(const FaultPlace& place) {
    if (place.origin == noOrigin)
        return true;
    const Origin& origin = place.program->origins.all[place.origin];
    return blamedOrigin(*place.program, place.origin) != &origin || origin.opcode == spv::OpReturn;
}

RunMoment momentOfRun(const FaultPlace& place) {
    RunMoment moment{.step = place.step, .invocation = place.invocation};
    if (const Origin* const origin = blamedOrigin(*place.program, place.origin)) {
        moment.file = place.program->symbols.files[origin->place.file];
        moment.line = origin->place.line;
        moment.depth = depthOfCall(place.program->symbols, origin->call);
    }
    return moment;
}

struct CheckMode {
    bool keepsFaultsInPlace = false;
    bool isOnOneThread = false;
    bool followsShared = false;
};

class FrameChecker : public FrameWatcher {
public:
    FrameChecker(const Frame& frame, size_t first, const CheckRequest& request, CheckMode mode)
        : frame_(frame), first_(first), request_(request), mode_(mode), stains_(frame.resources.size()) {
        detectors_.push_back(synchronizationDetector({.strict = request.strict,
                                                      .isOnOneThread = mode.isOnOneThread,
                                                      .followsShared = mode.followsShared}));
        detectors_.push_back(derivativeDetector(request.strict));
        detectors_.push_back(assertionDetector());
    }

    bool needsOneThread() const override { return mode_.isOnOneThread; }

    void adjust(LowerOptions& options) const override {
        options.forChecking = true;
        options.keepsFaultsInPlace = mode_.keepsFaultsInPlace || request_.strict;
        options.keepsUnusedFaults = request_.strict;
    }

    void commandStarts(size_t command, const Contents& contents) override {
        const Action& action = frame_.commands[command].action;
        if (const auto* pass = std::get_if<BeginPass>(&action))
            pass_ = pass;
        if (command < first_)
            return;
        outcome_.emplace(request_.marksPixels);
        if (const std::optional<ShaderWork> work = shaderWorkOf(action))
            memory_.emplace(frame_, frame_[work->pipeline], work->inputs, pass_, stains_);
        else
            passStainsOn(command);
        for (const std::unique_ptr<Detector>& detector : detectors_)
            detector->commandStarts(command, contents);
    }

    std::shared_ptr<GroupRunner> watch(const WatchedStage& stage) override {
        if (!memory_)
            return nullptr;
        const std::scoped_lock lock(memory_->mutex);
        CheckPlan& plan = plans_.try_emplace(stage.program, *stage.program).first->second;
        return std::make_shared<GroupChecker>(stage, plan, detectors_, *memory_, *outcome_,
                                              request_.marksPixels);
    }

    void commandEnded(size_t command, const Contents& /*contents*/) override {
        if (!outcome_)
            return;
        for (const std::unique_ptr<Detector>& detector : detectors_)
            detector->commandEnded(command, outcome_->faults);
        for (const auto& [resource, stains] : memory_ ? memory_->newStains : std::map<ResourceId, uint8_t>())
            stains_[resource.index] |= stains;
        memory_.reset();
        addFaults(command, outcome_->isAtLimit ? outcome_->faultsAtLimit : outcome_->faults);
        if (outcome_->isAtLimit) {
            found_.commandAtLimit = command;
            throw StepLimitReached{};
        }
        found_.invocations += outcome_->invocations;
    }

    FrameFaults take() { return std::move(found_); }

private:
    // The last is true for generated code, whose line is only a guess until the invocation is stepped.
    using Line = std::tuple<std::string, int, Finding::Kind, bool>;

    // Through copies and resolves.
    void passStainsOn(size_t command) {
        const std::vector<Access> accesses = accessesOf(frame_, command);
        uint8_t read = 0;
        for (const Access& access : accesses)
            read |= access.reads ? stains_[access.resource.index] : 0;
        for (const Access& access : accesses)
            stains_[access.resource.index] |=
                access.writes && !std::holds_alternative<BeginPass>(frame_.commands[command].action) ? read
                                                                                                     : 0;
    }

    void addFaults(size_t command, FaultLog& log) {
        std::map<Line, FaultTally> byLine;
        for (auto& [key, tally] : log.take()) {
            const RunMoment moment = momentOfRun(tally.example.place);
            const Line line{moment.file, moment.line, tally.example.kind, isGenerated(tally.example.place)};
            byLine[line].absorb(std::move(tally));
        }
        for (auto& [line, tally] : byLine) {
            tally.settle();
            const Fault& example = tally.example;
            const auto [known, isNew] = indexOfLine_.try_emplace(line, found_.faults.size());
            if (!isNew && std::get<int>(line) != 0) {
                found_.faults[known->second].count += tally.invocations.size();
                continue;
            }
            found_.faults.push_back(
                {example.kind, command, momentOfRun(example.place),
                 example.other ? std::optional(momentOfRun(*example.other)) : std::nullopt,
                 tally.invocations.size(), std::move(tally.message), std::move(tally.pixels)});
        }
    }

    const Frame& frame_;
    size_t first_;
    const CheckRequest& request_;
    CheckMode mode_;
    std::vector<std::unique_ptr<Detector>> detectors_;
    std::map<std::shared_ptr<const Program>, CheckPlan> plans_;
    std::vector<uint8_t> stains_;

    const BeginPass* pass_ = nullptr;
    std::optional<CommandMemory> memory_; // While a checked draw or dispatch runs.
    std::optional<CommandOutcome> outcome_;

    FrameFaults found_;
    std::map<Line, size_t> indexOfLine_;
};

} // namespace

FrameFaults checkFrame(const Frame& frame, size_t first, const CheckRequest& request, const WatchedRun& run) {
    for (CheckMode mode;;) {
        FrameChecker checker(frame, first, request, mode);
        try {
            run(checker);
            return checker.take();
        } catch (const StepLimitReached&) {
            return checker.take();
        } catch (const FaultInPrologue&) {
            mode.keepsFaultsInPlace = true;
        } catch (const GroupsInteract&) {
            mode.isOnOneThread = true;
        } catch (const SharedMemoryContested&) {
            mode.followsShared = true;
        }
    }
}

} // namespace reticle
