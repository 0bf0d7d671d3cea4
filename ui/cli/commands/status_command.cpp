#include "debugger/captured/presented.h"
#include "ui/cli/commands/frame_commands.h"
#include "ui/cli/output/stops.h"
#include "ui/cli/output/table.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

template <class Wanted>
size_t countCommands(const Frame& frame) {
    return std::ranges::count_if(frame.commands, [](const Command& command) {
        return std::holds_alternative<Wanted>(command.action);
    });
}

Json jsonOfPresentCheck(const PresentCheck& check) {
    Json json = Json::object({{"path", check.path}});
    if (!check.failure.empty()) {
        json.add("error", check.failure);
        return json;
    }
    json.add("compared", check.compared);
    json.add("different", check.different);
    if (check.worst)
        json.add("worst", Json::array(*check.worst));
    return json;
}

// Whether the replay can be trusted comes before all else.
void addCaptureStatus(Session& session, const CaptureRecord& record, Reply& reply,
                      std::vector<TextRow>& table) {
    constexpr size_t mostChecked = 8;
    const Frame& frame = session.source().frame;
    const std::vector<PresentCheck> checks = checkPresents(session, mostChecked);
    bool differs = false;
    bool allMatch = !checks.empty();
    for (const PresentCheck& check : checks) {
        if (check.failure.empty() && check.different == 0)
            continue;
        reply.text.line("warning: " + describeDifference(check), Style::Warning);
        differs = differs || check.different != 0;
        allMatch = false;
    }
    for (const std::string& caveat : caveatsOf(record))
        reply.text.line("warning: " + caveat, Style::Warning);
    reply.json.add("matches_presented", allMatch || differs ? Json(allMatch) : Json());
    reply.json.add("capture", Json::object({{"program", record.program},
                                            {"frame", record.firstFrame},
                                            {"device", frame.device.name},
                                            {"device_lost", record.deviceLost},
                                            {"unsupported", Json::array(record.unsupported)},
                                            {"presents", Json::array(checks, jsonOfPresentCheck)}}));
    if (const size_t shown = countShownPictures(frame); allMatch)
        table.push_back({{"replay", Style::Faint},
                         {shown == checks.size()
                              ? "matches what was presented"
                              : fmt::format("matches the last {} of {} presents", checks.size(), shown),
                          Style::Good}});
    table.push_back(
        {{"captured", Style::Faint},
         {fmt::format("from frame {} of {}, on {}", record.firstFrame, record.program, frame.device.name)}});
}

Reply showStatus(Request& request) {
    request.words.expectEnd();
    Session& session = request.session;
    const Frame& frame = session.source().frame;
    Reply reply;
    std::vector<TextRow> table;
    const auto add = [&](const char* name, const Json& json, const std::string& text) {
        reply.json.add(name, json);
        table.push_back({{name, Style::Faint}, {text}});
    };
    if (frame.capture)
        addCaptureStatus(session, *frame.capture, reply, table);
    add("source", session.path(), session.path());
    const auto size = session.pictureSize();
    add("size", size ? Json::array(*size) : Json(),
        size ? fmt::to_string(fmt::join(*size, "x")) : "no picture");
    const std::string path = session.list().self.path;
    add("path", path, path);
    const std::optional<Stop> stop = session.stop();
    add("pick", stop ? Json(request.lastPick) : Json(), stop ? request.lastPick : "none");
    if (stop)
        add("stop", jsonOfStop(*stop),
            fmt::format("{}, step {}", textOfStackFrame(stop->place).render(false), stop->step));
    for (const auto& [name, count] : {std::pair{"draws", countCommands<Draw>(frame)},
                                      {"dispatches", countCommands<Dispatch>(frame)},
                                      {"resources", frame.resources.size()},
                                      {"breakpoints", session.breakpoints().size()}})
        add(name, count, std::to_string(count));
    reply.text.add(textOfTable(table, ""));

    Json notices = Json::array();
    for (const Diagnostic& notice : session.source().notices) {
        notices.append(toString(notice));
        reply.text.line(toString(notice), Style::Warning);
    }
    reply.json.add("notices", notices);
    return reply;
}

} // namespace

DebugCommand statusCommand() {
    return {
        .name = "status",
        .help = "Show what is open, and where you are in it",
        .handler = showStatus,
        .details = "It changes nothing, so it is the way to find your place in a session again. "
                   "For a captured frame it says first if the replay differs from what was presented.",
        .example = "status",
        .result =
            "{source: string, size: [integer] | null (pixels), path: string, pick: string | null, "
            "stop?: stop, draws: integer, dispatches: integer, resources: integer, breakpoints: "
            "integer, notices: [string], matches_presented?: boolean | null (unknown), capture?: {program: "
            "string, frame: integer, device: string, device_lost: boolean, unsupported: [string], presents: "
            "[{path: string, compared?: integer, different?: integer, worst?: [integer], error?: string}]}}"};
}

std::string promptFor(Session& session) {
    const Frame& frame = session.source().frame;
    const std::string path = session.list().self.path;
    const bool isOnlyShader = countCommands<Draw>(frame) + countCommands<Dispatch>(frame) == 1;
    if (path == "/" || (isOnlyShader && session.stop()))
        return "(reticle) ";
    return StyledText(fmt::format("(reticle {}) ", path)).render(false);
}

} // namespace reticle
