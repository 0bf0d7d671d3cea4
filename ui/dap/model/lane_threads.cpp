#include "ui/dap/model/lane_threads.h"

#include <fmt/format.h>

namespace reticle::dap {

void LaneThreads::update(Session& session, bool wasReloaded) {
    here_.reset();
    const std::optional<PickedInvocation> now =
        session.stop() ? std::optional(session.pickedInvocation()) : std::nullopt;
    const bool isSame =
        now.has_value() == invocation_.has_value() && (!now || now->pick == invocation_->pick);
    if (!isSame || wasReloaded)
        lanes_ = now ? session.lanes("0") : std::vector<LaneValue>();
    invocation_ = now;
    if (!now || !now->isNeighbour || first_ >= lanes_.size())
        first_ = now ? now->lane : 0;
}

int LaneThreads::threadOf(size_t lane) const {
    return lane == first_ ? 1 : static_cast<int>(lane) + (lane < first_ ? 2 : 1);
}

size_t LaneThreads::laneOf(int64_t thread) const {
    if (thread < 1 || thread > std::max<int64_t>(std::ssize(lanes_), 1))
        fail("no-such-thread", "there is no thread {}", thread);
    const size_t rank = thread - 2;
    return thread == 1 ? first_ : rank < first_ ? rank : rank + 1;
}

std::string LaneThreads::nameOf(int thread) const {
    if (lanes_.empty())
        return "No invocation is picked";
    const LaneValue& lane = lanes_[laneOf(thread)];
    const auto [x, y, z] = lane.invocation;
    switch (invocation_->stage) {
    case VK_SHADER_STAGE_FRAGMENT_BIT:
        return fmt::format("Pixel {}, {}{}", x, y, lane.helper ? " (helper)" : "");
    case VK_SHADER_STAGE_COMPUTE_BIT: return fmt::format("Thread {}, {}, {}", x, y, z);
    case VK_SHADER_STAGE_VERTEX_BIT: return fmt::format("Vertex {}", x);
    default: return fmt::format("Invocation {}, {}, {}", x, y, z);
    }
}

Json LaneThreads::list() const {
    Json threads = Json::array();
    for (int thread = 1; thread <= std::max<int64_t>(std::ssize(lanes_), 1); ++thread)
        threads.append(Json::object({{"id", thread}, {"name", nameOf(thread)}}));
    return Json::object({{"threads", threads}});
}

std::optional<std::array<uint32_t, 2>> LaneThreads::pixelIn(const std::string& path) const {
    if (!invocation_ || invocation_->stage != VK_SHADER_STAGE_FRAGMENT_BIT || invocation_->pick.path != path)
        return std::nullopt;
    const std::array<uint32_t, 3>& place = lanes_[invocation_->lane].invocation;
    return std::array{place[0], place[1]};
}

bool LaneThreads::isHere(Session& session, int thread) {
    const size_t lane = laneOf(thread);
    if (thread == current())
        return true;
    if (!here_)
        here_ = session.lanes("0");
    return here_->at(lane).active;
}

} // namespace reticle::dap
