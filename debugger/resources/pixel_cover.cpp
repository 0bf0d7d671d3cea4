#include "debugger/resources/pixel_cover.h"

#include "debugger/resources/usage.h"

#include <algorithm>
#include <bit>
#include <cmath>

namespace reticle {
namespace {

bool hasPassed(const PixelFragment& fragment) {
    return fragment.outcome == FragmentOutcome::Passed;
}

// The margin is one unit of the coarsest depth format, and as much again for a GPU's rounding.
bool mayHaveLeftDepth(const PixelFragment& fragment) {
    return fragment.outcome == FragmentOutcome::Depth && fragment.depthStencilAfter &&
           !(std::abs(fragment.depth - std::bit_cast<float>(fragment.depthStencilAfter.value()[0])) >
             0x1p-15F);
}

} // namespace

PixelCover::PixelCover(const Frame& frame, Replayer& replayer, Backend backend, Progress& progress)
    : frame_(frame), replayer_(replayer), backend_(backend),
      progress_(progress), loneDraw_{frame.resources, frame.shaders, frame.pipelines, {}, frame.device} {}

void PixelCover::enterPassOf(size_t command) {
    if (passBegin_ < command && command < passEnd_)
        return;
    passBegin_ = enclosingPass(frame_, command).value();
    writtenBefore_ = writtenResources(frame_, passBegin_);
    writtenWithin_.clear();
    atPassBegin_.clear();
    unchanged_.reset();
    for (passEnd_ = passBegin_; !std::holds_alternative<EndPass>(frame_.commands.at(passEnd_).action);
         ++passEnd_)
        for (const Access& access : actualAccesses(frame_, passEnd_, replayer_.emulator()))
            if (access.writes)
                writtenWithin_.insert(access.resource);
}

std::optional<std::map<ResourceId, Blob>> PixelCover::inputsOf(size_t command) {
    std::vector<ResourceId> missing;
    for (const Access& access : accessesOf(frame_, command)) {
        if (access.isAttachment)
            continue;
        if (writtenWithin_.contains(access.resource))
            return std::nullopt;
        if (writtenBefore_[access.resource.index] && !atPassBegin_.contains(access.resource))
            missing.push_back(access.resource);
    }
    if (!missing.empty())
        atPassBegin_.merge(replayer_.contentsAt(backend_, frame_, passBegin_, missing));
    return atPassBegin_;
}

std::vector<PixelFragment> PixelCover::drawAlone(const PixelWriter& draw,
                                                 const std::map<ResourceId, Blob>& inputs) {
    loneDraw_.commands = {frame_.commands[passBegin_], frame_.commands[draw.command], {EndPass{}}};
    return replayer_.emulator().fragmentsAt(loneDraw_, 1, inputs, draw.pixel.x, draw.pixel.y, progress_,
                                            draw.layer);
}

bool PixelCover::mayCover(const PixelWriter& draw) {
    enterPassOf(draw.command);
    // One draw alone has nothing to share.
    if (passEnd_ - passBegin_ <= 2)
        return true;
    const std::optional<std::map<ResourceId, Blob>> inputs = inputsOf(draw.command);
    if (!inputs)
        return true;
    try {
        return !drawAlone(draw, *inputs).empty();
    } catch (const Error& error) {
        if (error.code() == "cancelled")
            throw;
        // If it fails with its true attachments too, that run will say so.
        return true;
    }
}

std::vector<PixelFragment> PixelCover::fragmentsOf(const PixelWriter& draw) {
    if (!mayCover(draw))
        return {};
    return replayer_.emulator().fragmentsAt(frame_, draw.command,
                                            replayer_.inputsOf(backend_, frame_, draw.command), draw.pixel.x,
                                            draw.pixel.y, progress_, draw.layer);
}

// No later draw passed, so the pixel's depth is what this one left. Had it passed, it would pass again or
// meet its own depth.
std::optional<std::vector<PixelFragment>> PixelCover::hiddenFragments(const PixelWriter& draw) {
    const Pipeline& pipeline = frame_[std::get<Draw>(frame_.commands[draw.command].action).pipeline];
    const auto clears = [](const Command& each) {
        return std::holds_alternative<ClearAttachment>(each.action);
    };
    std::optional<std::map<ResourceId, Blob>> inputs = inputsOf(draw.command);
    if (!unchanged_ || !inputs || pipeline.depthStencil.stencilTest ||
        frame_[draw.pixel.image].image->samples > 1 ||
        std::any_of(&frame_.commands[draw.command], &frame_.commands[unchanged_->command], clears))
        return std::nullopt;
    const auto& pass = std::get<BeginPass>(frame_.commands[passBegin_].action);
    if (const ResourceId depth = pass.depthStencil.view.image; unchanged_->contents.contains(depth))
        (*inputs)[depth] = unchanged_->contents.at(depth);
    std::vector<PixelFragment> fragments = drawAlone(draw, *inputs);
    if (std::ranges::any_of(fragments, hasPassed) || std::ranges::any_of(fragments, mayHaveLeftDepth))
        return std::nullopt;
    return fragments;
}

std::vector<PixelFragment> PixelCover::fragmentsGoingBack(const PixelWriter& draw) {
    if (!mayCover(draw))
        return {};
    if (std::optional<std::vector<PixelFragment>> hidden = hiddenFragments(draw)) {
        unchanged_->command = draw.command;
        return std::move(*hidden);
    }
    unchanged_ = {draw.command, replayer_.inputsOf(backend_, frame_, draw.command)};
    return fragmentsOf(draw);
}

} // namespace reticle
