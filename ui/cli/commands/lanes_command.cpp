#include "ui/cli/commands/lanes_command.h"

#include "ui/cli/output/table.h"
#include "ui/cli/output/values.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

// As a pick of this kind takes them. A helper above a flipped picture's top row is in row -1.
std::vector<int64_t> numbersOfLane(const LaneValue& lane, const std::string& kind) {
    if (kind == "pixel")
        return {lane.invocation[0], static_cast<int32_t>(lane.invocation[1])};
    if (kind == "primitive")
        return {lane.invocation[0], lane.invocation[1]};
    return {lane.invocation.begin(), kind == "vertex" ? lane.invocation.begin() + 1 : lane.invocation.end()};
}

Json jsonOfLane(const LaneValue& lane, const std::string& kind) {
    const std::vector<int64_t> numbers = numbersOfLane(lane, kind);
    const Json place = numbers.size() == 1 ? Json(numbers.front()) : Json::array(numbers);
    Json json = Json::object({{"invocation", Json::object({{kind, place}})},
                              {"active", lane.active},
                              {"helper", lane.helper},
                              {"picked", lane.picked},
                              {"value", lane.value ? jsonOfContents(*lane.value) : Json()}});
    if (lane.value && lane.value->state != Value::State::Known)
        json.add("state",
                 lane.value->state == Value::State::Uninitialized ? "uninitialized" : "optimized-out");
    return json;
}

TextRow rowOfLane(const LaneValue& lane, const std::string& kind) {
    const TextCell value = lane.value ? TextCell{toString(*lane.value)}
                           : lane.active
                               ? TextCell{"its index is out of bounds, or has no value", Style::Faint}
                               : TextCell{"not active here", Style::Faint};
    return {{lane.picked ? ">" : "", Style::Strong},
            {fmt::format("{} {}", kind, fmt::join(numbersOfLane(lane, kind), ",")), Style::Place},
            {lane.helper ? "helper" : "", Style::Faint},
            value};
}

} // namespace

Reply showLanes(Request& request) {
    std::vector<LaneValue> lanes = request.session.lanes(request.words.rest("EXPR"), request.limit);
    const std::string command = request.lastPick.substr(0, request.lastPick.find(' '));
    const std::string kind = command == "invocation" ? "primitive" : command;
    const auto typed =
        std::ranges::find_if(lanes, [](const LaneValue& lane) { return lane.value.has_value(); });
    Reply reply{Json::object({{"type", typed == lanes.end() ? Json() : Json(typed->value->type)}})};
    const size_t total = lanes.size();
    if (request.limit != 0)
        lanes.resize(std::min(total, request.limit));
    reply.json.add("lanes",
                   Json::array(lanes, [&](const LaneValue& lane) { return jsonOfLane(lane, kind); }));
    std::vector<TextRow> rows;
    rows.reserve(lanes.size());
    for (const LaneValue& lane : lanes)
        rows.push_back(rowOfLane(lane, kind));
    reply.text = textOfTable(rows, "");
    markIfCut(reply, lanes.size(), total);
    return reply;
}

} // namespace reticle
