#include "ui/cli/profile/profile_output.h"

#include <cmath>

namespace reticle {
namespace {

Json jsonOfCounters(const std::vector<Counter>& counters) {
    std::map<std::string, Json> byName;
    for (const Counter& counter : counters) {
        Json& entry = byName.try_emplace(counter.name, Json::object({{"unit", counter.unit}})).first->second;
        const bool isWhole =
            counter.value >= 0 && counter.value < 0x1p53 && counter.value == std::floor(counter.value);
        entry.add(Counter::basisNames[static_cast<size_t>(counter.basis)],
                  isWhole ? Json(static_cast<uint64_t>(counter.value)) : Json(counter.value));
    }
    Json json = Json::object();
    for (const auto& [name, entry] : byName)
        json.add(name, entry);
    return json;
}

Json jsonOfSourceCost(const ProfileReport& report, const SourceCost& cost) {
    Json activity = Json::object();
    for (size_t index = 0; index < activityNames.size(); ++index)
        activity.add(activityNames[index], cost.shares[index]);
    return Json::object({{"file", report.files[cost.file].name},
                         {"line", cost.line},
                         {"hits", cost.hits},
                         {"share", totalOf(cost.shares)},
                         {"share_with_calls", cost.shareWithCalls},
                         {"activity", activity},
                         {"active_lanes", cost.activeLanes}});
}

Json jsonOfWork(const ProfileReport& report, const WorkProfile& work) {
    Json json = Json::object({{"path", work.path},
                              {"label", work.label},
                              {"activity", work.activity},
                              {"gpu_ms", work.time ? Json(work.time->median) : Json()},
                              {"share", work.share}});
    if (work.time) {
        json.add("least_ms", work.time->least);
        json.add("most_ms", work.time->most);
        if (work.time->start)
            json.add("start_ms", *work.time->start);
    }
    if (work.hottestLine) {
        const SourceCost& line = report.lines[*work.hottestLine];
        json.add("hottest", Json::object({{"file", report.files[line.file].name}, {"line", line.line}}));
    }
    json.add("counters", jsonOfCounters(work.counters));
    return json;
}

} // namespace

Json jsonOfProfile(const ProfileReport& report, size_t limit) {
    const auto ofLine = [&](const SourceCost& line) { return jsonOfSourceCost(report, line); };
    const auto ofFunction = [&](const FunctionCost& function) {
        Json json = jsonOfSourceCost(report, function);
        json.add("function", function.function);
        return json;
    };
    const auto ofPass = [&](const PassProfile& pass) {
        Json json = jsonOfWork(report, pass);
        if (pass.before)
            json.add("before_ms", pass.before->median);
        json.add("commands", Json::array(firstRows(pass.commands, limit),
                                         [&](const WorkProfile& work) { return jsonOfWork(report, work); }));
        return json;
    };
    return Json::object({{"lines", Json::array(firstRows(report.lines, limit), ofLine)},
                         {"functions", Json::array(firstRows(report.functions, limit), ofFunction)},
                         {"passes", Json::array(firstRows(report.passes, limit), ofPass)},
                         {"device", report.device.empty() ? Json() : Json(report.device)},
                         {"runs", report.runs}});
}

Json jsonOfEditTimes(const ProfileReport& report) {
    Json json = Json::array();
    for (const PassProfile& pass : report.passes)
        if (pass.before && pass.time)
            json.append(Json::object(
                {{"path", pass.path}, {"before_ms", pass.before->median}, {"gpu_ms", pass.time->median}}));
    return json;
}

} // namespace reticle
