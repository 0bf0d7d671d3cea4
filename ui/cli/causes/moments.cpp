#include "ui/cli/causes/moments.h"

#include "ui/cli/commands/frame_commands.h"

namespace reticle {
namespace {

std::string pickForMoment(const InvocationStep& moment) {
    const auto [first, second, third] = moment.id;
    const auto unlessZero = [](const char* option, int64_t number) {
        return number == 0 ? "" : fmt::format(" {} {}", option, number);
    };
    switch (moment.kind) {
    case InvocationStep::Kind::Pixel:
        return fmt::format("pixel {} {}{}{}", first, second,
                           moment.fragment ? fmt::format(" --fragment {}", *moment.fragment) : "",
                           unlessZero("--layer", third));
    case InvocationStep::Kind::Thread: return fmt::format("thread {} {} {}", first, second, third);
    case InvocationStep::Kind::Vertex:
        return fmt::format("vertex {}{}", first, unlessZero("--instance", second));
    default:
        return fmt::format("invocation {} {} {}{}", moment.stage, first, second,
                           unlessZero("--instance", third));
    }
}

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
    return fmt::format("{} --at {} --step {}", pickForMoment(moment), pathArgument(moment.path), moment.step);
}

void addMoment(Json& object, const std::optional<InvocationStep>& moment) {
    object.add("step", moment ? Json(moment->step) : Json());
    if (!moment)
        return;
    object.add("invocation", invocationOfMoment(*moment));
    object.add("debug", commandForMoment(*moment));
}

} // namespace reticle
