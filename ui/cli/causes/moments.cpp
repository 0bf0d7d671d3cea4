#include "ui/cli/causes/moments.h"

#include "ui/cli/commands/frame_commands.h"
#include "ui/cli/directions/directions.h"

namespace reticle {
namespace {

Json invocationOfMoment(const InvocationStep& moment) {
    const Json pair = Json::array(std::array{moment.id[0], moment.id[1]});
    switch (moment.kind) {
    case InvocationStep::Kind::Pixel: return Json::object({{"pixel", pair}});
    case InvocationStep::Kind::Thread: return Json::object({{"thread", Json::array(moment.id)}});
    case InvocationStep::Kind::Vertex: return Json::object({{"vertex", moment.id[0]}});
    default: return Json::object({{"primitive", pair}});
    }
}

} // namespace

std::string commandForMoment(const InvocationStep& moment) {
    return fmt::format("{} --at {} --step {}", pickCommandOf(moment), pathArgument(moment.path), moment.step);
}

void addMoment(Json& object, const std::optional<InvocationStep>& moment) {
    object.add("step", moment ? Json(moment->step) : Json());
    if (!moment)
        return;
    object.add("invocation", invocationOfMoment(*moment));
    object.add("debug", commandForMoment(*moment));
}

} // namespace reticle
