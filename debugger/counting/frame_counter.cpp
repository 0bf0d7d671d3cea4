#include "debugger/counting/frame_counter.h"

#include "frame/shader_work.h"

#include <algorithm>

namespace reticle {

class FrameCounter::Runner : public GroupRunner {
public:
    Runner(FrameCounter& owner, size_t stage, Tallier tallier)
        : owner_(owner), stage_(stage), tallier_(std::move(tallier)) {}
    ~Runner() override {
        const std::scoped_lock lock(owner_.mutex_);
        owner_.current_.stages[stage_].tally += tallier_.take();
    }

    RunStatus run(Group& group, const RunLimits& limits) override { return tallier_.run(group, limits); }

private:
    FrameCounter& owner_;
    size_t stage_;
    Tallier tallier_;
};

FrameCounter::FrameCounter(const Frame& frame, size_t first, Listener listener)
    : frame_(frame), first_(first), listener_(std::move(listener)) {}

void FrameCounter::commandStarts(size_t command, const Contents& /*contents*/) {
    current_ = {command};
    pixels_.command = command;
    if (const auto* pass = std::get_if<BeginPass>(&frame_.commands[command].action)) {
        pass_ = command;
        pixels_.width = pass->area.offset.x + pass->area.extent.width;
        pixels_.height = pass->area.offset.y + pass->area.extent.height;
        pixels_.pixels.assign(size_t{pixels_.width} * pixels_.height, {});
    }
}

std::shared_ptr<GroupRunner> FrameCounter::watch(const WatchedStage& stage) {
    if (current_.command < first_)
        return nullptr;
    const Program& program = *stage.program;
    const std::scoped_lock lock(mutex_);
    const CountedProgram& counted = programs_.try_emplace(stage.program, program).first->second;
    std::vector<StageTally>& stages = current_.stages;
    const size_t index = std::ranges::find(stages, stage.program, &StageTally::program) - stages.begin();
    if (index == stages.size())
        stages.push_back({stage.shader, stage.program, Tally(program)});
    const bool isFragment = program.interface.stage == spv::ExecutionModelFragment;
    return std::make_shared<Runner>(*this, index, Tallier(program, counted, isFragment ? &pixels_ : nullptr));
}

void FrameCounter::commandEnded(size_t command, const Contents& /*contents*/) {
    const Action& action = frame_.commands[command].action;
    if (command >= first_ && shaderWorkOf(action))
        listener_.commandEnded(current_);
    if (std::holds_alternative<EndPass>(action))
        endPass();
}

void FrameCounter::endPass() {
    if (pass_)
        listener_.passEnded(*std::exchange(pass_, {}), pixels_);
}

} // namespace reticle
