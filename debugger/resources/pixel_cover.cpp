#include "debugger/resources/pixel_cover.h"

#include "debugger/resources/usage.h"

namespace reticle {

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

bool PixelCover::mayCover(const PixelWriter& draw) {
    enterPassOf(draw.command);
    // One draw alone has nothing to share.
    if (passEnd_ - passBegin_ <= 2)
        return true;
    const std::optional<std::map<ResourceId, Blob>> inputs = inputsOf(draw.command);
    if (!inputs)
        return true;
    loneDraw_.commands = {frame_.commands[passBegin_], frame_.commands[draw.command], {EndPass{}}};
    try {
        return !replayer_.emulator()
                    .fragmentsAt(loneDraw_, 1, *inputs, draw.pixel.x, draw.pixel.y, progress_, draw.layer)
                    .empty();
    } catch (const Error& error) {
        if (error.code() == "cancelled")
            throw;
        // If it fails with its true attachments too, that run will say so.
        return true;
    }
}

} // namespace reticle
