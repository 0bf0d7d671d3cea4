// Going from one frame of an animation to the next.
#include "debugger/session/state.h"

namespace reticle {

Feedback Session::feedback() {
    if (source().feedback.empty())
        return {};
    if (!state_->left)
        render({.backend = options().backend});
    return state_->left.value();
}

std::optional<Stop> Session::advance(uint32_t frames) {
    if (!source().animated)
        fail("bad-input", "nothing in this source changes from one frame to the next");
    const SourceOptions first = options().source;
    if (frames > INT32_MAX - std::min<uint32_t>(first.frame, INT32_MAX))
        fail("bad-input", "a frame's number can be at most {}", INT32_MAX);

    SourceOptions next = first;
    next.timeDelta.reset();
    const auto goTo = [&](uint32_t distance) {
        next.frame = first.frame + distance;
        if (first.time)
            next.time = *first.time + static_cast<float>(distance) / 60;
    };
    // The frames on the way are not the session's, which stays as it was if one of them fails.
    next.before = feedback();
    for (uint32_t done = 1; done < frames && !source().feedback.empty(); ++done) {
        progress().report(static_cast<float>(done) / static_cast<float>(frames));
        goTo(done);
        std::vector<ShaderEdit> edits = state_->edits;
        const std::unique_ptr<LoadedSource> passing = state_->loadEdited(next, edits);
        ReplayRequest request;
        for (const auto& [name, resource] : passing->feedback)
            request.wanted.push_back(resource);
        const ReplayResult result = state_->replayer.run(options().backend, passing->frame, request);
        for (const auto& [name, resource] : passing->feedback)
            (*next.before)[name] = result.contents.at(resource);
    }
    goTo(frames);
    return frames == 0 ? stop() : reload(std::move(next));
}

} // namespace reticle
