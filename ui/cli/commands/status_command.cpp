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
    reply.text = textOfTable(table, "");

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
    return {.name = "status",
            .help = "Show what is open, and where you are in it",
            .handler = showStatus,
            .details = "It changes nothing, so it is the way to find your place in a session again.",
            .example = "status",
            .result = "{source: string, size: [integer] | null (pixels), path: string, pick: string | null, "
                      "stop?: stop, draws: integer, dispatches: integer, resources: integer, breakpoints: "
                      "integer, notices: [string]}"};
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
