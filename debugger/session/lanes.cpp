// An expression across the picked invocation's quad or workgroup.
#include "debugger/resources/rendering.h"
#include "debugger/resources/usage.h"
#include "debugger/session/state.h"

namespace reticle {

std::vector<LaneValue> Session::lanes(const std::string& expression, size_t limit) {
    state_->prepareFor(expression);
    std::vector<LaneValue> lanes = state_->stepper().lanes(expression, limit);
    if (state_->picked->request.kind != PickRequest::Kind::Pixel)
        return lanes;
    const Frame& frame = state_->frame();
    const std::vector<Access> accesses = accessesOf(frame, state_->picked->command);
    if (accesses.empty() || !accesses.front().isAttachment)
        return lanes;
    const Resource& target = frame[accesses.front().resource];
    const uint32_t height = levelLayout(*target.image, accesses.front().view->baseLevel).height;
    for (LaneValue& lane : lanes)
        lane.invocation[1] = flippedRow(target, height, lane.invocation[1]);
    return lanes;
}

} // namespace reticle
