#include "debugger/images/image_painter.h"

#include "replay/emulated/fragment/quad.h"
#include "replay/emulated/lane_watcher.h"

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

bool replacesColors(const Pipeline& pipeline) {
    const auto& attachments = pipeline.blend.attachments;
    return attachments.empty() ||
           (attachments.front().blendEnable == VK_FALSE && attachments.front().colorWriteMask != 0);
}

uint64_t numbersIn(const Type& type) {
    if (!type.hasParts())
        return type.isScalar() ? 1 : 0;
    if (type.kind != Type::Kind::Struct)
        return type.count * numbersIn(*type.element);
    uint64_t count = 0;
    for (const Member& member : type.members)
        count += numbersIn(*member.type);
    return count;
}

} // namespace

class ImagePainter::FragmentRunner : public LaneWatcher {
public:
    FragmentRunner(ImagePainter& painter, const ProbedProgram& probed, const Bindings& bindings)
        : painter_(painter), probe_(probed, bindings, painter.job_.hit),
          hasLine_(!probed.plan.sites.empty()) {}

    void willRun(const LaneSources& /*sources*/) override {}
    void willShade(const emulated::FragmentPipeline& /*pipeline*/,
                   std::span<const emulated::Quad> quads) override {
        quads_ = quads;
    }
    RunStatus run(Group& group, const RunLimits& limits) override { return probe_.run(group, limits); }

    void quadsWritten() override {
        for (uint32_t index = 0; index < quads_.size() && (hasLine_ || painter_.hidesEarlier_); ++index)
            if (quads_[index].shape->layer == painter_.job_.layer)
                paintQuad(quads_[index], 4 * index);
    }

private:
    // The last fragment that passes is the one that is seen. Where none does, one that was discarded will do.
    void paintQuad(const emulated::Quad& quad, uint32_t firstLane) {
        using namespace emulated;
        const uint32_t passed = lanesOf(quad.alive);
        const uint32_t discarded =
            hasLine_ ? quad.lanes & ~lanesOf(quad.failedDepth | quad.failedStencil) : 0;
        forEachLane(passed | discarded, [&](uint32_t lane) {
            const Pixel place = pixelOfLane(quad.corner, lane);
            const std::optional<size_t> pixel = painter_.indexOf(place.x, place.y);
            const bool passes = (passed >> lane & 1U) != 0;
            if (!pixel || (!passes && (painter_.flags_[*pixel] & Covered) != 0))
                return;
            painter_.paint(*pixel, probe_.readingsOf(0), firstLane + lane);
            painter_.flags_[*pixel] |= passes && hasLine_ ? Covered : 0;
        });
    }

    ImagePainter& painter_;
    ProbeRunner probe_;
    bool hasLine_;
    std::span<const emulated::Quad> quads_;
};

class ImagePainter::ThreadRunner : public GroupRunner {
public:
    ThreadRunner(ImagePainter& painter, const ProbedProgram& probed, const Bindings& bindings)
        : painter_(painter), probe_(probed, bindings, painter.job_.hit) {
        for (const StageWord& input : probed.shader->interface.inputs)
            if (input.builtIn == spv::BuiltInGlobalInvocationId)
                id_.at(input.component) = input.slot;
    }

    RunStatus run(Group& group, const RunLimits& limits) override {
        const std::span<const Batch> batches = group.batches();
        if (painter_.job_.skipsOtherWorkgroups &&
            std::ranges::none_of(batches, [&](const Batch& batch) { return isInImage(batch); }))
            return RunStatus::Finished;
        const RunStatus status = probe_.run(group, limits);
        for (size_t index = 0; index < batches.size(); ++index)
            forEachLane(probe_.readingsOf(index).reached, [&](uint32_t lane) {
                if (const std::optional<size_t> pixel = pixelOfThread(batches[index], lane))
                    painter_.paint(*pixel, probe_.readingsOf(index), lane);
            });
        return status;
    }

private:
    std::optional<size_t> pixelOfThread(const Batch& batch, uint32_t lane) const {
        if (batch.row(id_[2])[lane] != painter_.job_.layer)
            return std::nullopt;
        return painter_.indexOf(batch.row(id_[0])[lane], batch.row(id_[1])[lane]);
    }

    bool isInImage(const Batch& batch) const {
        for (uint32_t lane = 0; lane < batch.width(); ++lane)
            if (pixelOfThread(batch, lane))
                return true;
        return false;
    }

    ImagePainter& painter_;
    ProbeRunner probe_;
    std::array<Slot, 3> id_{};
};

ImagePainter::ImagePainter(const Frame& frame, PaintJob job, ExpressionImage& image)
    : frame_(frame), job_(std::move(job)), image_(image), flags_(size_t{image.width} * image.height) {
    image.rgba.assign(4 * flags_.size(), NAN);
    image.unknown.assign(flags_.size(), 0);
}

void ImagePainter::adjust(LowerOptions& options) const {
    options.keepsOrigins = false;
    if (options.stage != spv::ExecutionModelFragment && options.stage != spv::ExecutionModelGLCompute)
        return;
    options.forStepping = true;
    options.byInstruction = job_.byInstruction;
    options.narrow = [this](Code& code, Program& program) {
        ProbePlan plan = narrowToLine(job_.probe, code, program);
        const std::scoped_lock lock(mutex_);
        plans_[program.types] = std::move(plan);
    };
}

void ImagePainter::commandStarts(size_t command, const Contents& /*contents*/) {
    if (const auto* draw = std::get_if<Draw>(&frame_.commands[command].action))
        hidesEarlier_ = replacesColors(frame_[draw->pipeline]);
    if (command != 0)
        return;
    std::optional<Error> error;
    for (const auto& [types, plan] : plans_) {
        if (std::ranges::any_of(plan.sites, &ProbePlan::Site::hasValue))
            return;
        error = plan.error ? plan.error : error;
    }
    if (error)
        throw Error(*error);
}

void ImagePainter::describeResult(const ProbedProgram& probed) {
    if (probed.type == nullptr || !image_.type.empty())
        return;
    image_.type = toString(*probed.type, spellingOf(probed.shader->symbols));
    const uint64_t numbers = numbersIn(*probed.type);
    image_.channels = std::min<uint64_t>(numbers, 4);
    if (numbers > 4)
        image_.notices.push_back(
            fmt::format("{} has {} numbers, and the image shows the first four", image_.type, numbers));
}

std::shared_ptr<GroupRunner> ImagePainter::watch(const WatchedStage& stage) {
    const std::scoped_lock lock(mutex_);
    const auto plan = plans_.find(stage.program->types);
    if (plan == plans_.end())
        return nullptr;
    const ProbedProgram& probed =
        programs_.try_emplace(stage.program.get(), job_.probe, plan->second, stage.program).first->second;
    describeResult(probed);
    if (stage.program->interface.stage == spv::ExecutionModelFragment)
        return std::make_shared<FragmentRunner>(*this, probed, stage.bindings);
    return std::make_shared<ThreadRunner>(*this, probed, stage.bindings);
}

std::optional<size_t> ImagePainter::indexOf(int64_t x, int64_t y) const {
    x -= image_.corner[0];
    y = (job_.flippedHeight ? *job_.flippedHeight - 1 - y : y) - image_.corner[1];
    if (x < 0 || y < 0 || x >= image_.width || y >= image_.height)
        return std::nullopt;
    return y * image_.width + x;
}

void ImagePainter::paint(size_t pixel, const LaneReadings& readings, uint32_t lane) {
    const bool reached = (readings.reached & laneBit(lane)) != 0;
    uint8_t unknown = 0;
    for (size_t channel = 0; channel < 4; ++channel) {
        const bool lacksValue = reached && (readings.unknown[channel] & laneBit(lane)) != 0;
        unknown |= lacksValue ? 1U << channel : 0;
        image_.rgba[4 * pixel + channel] = reached && !lacksValue ? readings.values[lane][channel] : NAN;
    }
    image_.unknown[pixel] = unknown;
    flags_[pixel] = (flags_[pixel] & ~Reached) | (reached ? Reached : 0);
}

bool ImagePainter::finish() {
    image_.reached.assign(flags_.size(), false);
    for (size_t pixel = 0; pixel < flags_.size(); ++pixel) {
        image_.reached[pixel] = (flags_[pixel] & Reached) != 0;
        // Where the expression meant nothing, all four were marked.
        if (image_.unknown[pixel] >> image_.channels != 0) {
            image_.unknown[pixel] &= (1U << image_.channels) - 1;
            std::fill_n(image_.rgba.data() + 4 * pixel + image_.channels, 4 - image_.channels, 0.0F);
        }
    }
    return std::ranges::any_of(plans_, [](const auto& entry) { return !entry.second.sites.empty(); });
}

} // namespace reticle
