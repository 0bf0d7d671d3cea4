#include "capture/client/ready_programs.h"
#include "ui/cli/capture/capture_call.h"
#include "ui/cli/output/table.h"

#include <fmt/format.h>

namespace reticle {
namespace {

std::string describeWork(uint64_t draws, uint64_t dispatches) {
    const std::string drawn = counted(draws, "draw");
    const std::string dispatched = fmt::format("{} dispatch{}", dispatches, dispatches == 1 ? "" : "es");
    return draws == 0 ? (dispatches == 0 ? "no draws or dispatches" : dispatched)
                      : (dispatches == 0 ? drawn : drawn + ", " + dispatched);
}

} // namespace

void showSaved(const CaptureSaved& saved, const std::string& file, int process, const Console& console) {
    for (const std::string& warning : warningsOf(saved))
        console.notices({{.file = file, .message = warning, .isError = false}});
    const std::string frames = saved.frames > 1 ? fmt::format("frames {} to {}", saved.firstFrame,
                                                              saved.firstFrame + saved.frames - 1)
                                                : fmt::format("frame {}", saved.firstFrame);
    console.show(Json::object({{"file", file},
                               {"pid", process},
                               {"device", saved.device},
                               {"frame", saved.firstFrame},
                               {"frames", saved.frames},
                               {"submissions", saved.submissions},
                               {"draws", saved.draws},
                               {"dispatches", saved.dispatches},
                               {"device_lost", saved.deviceLost},
                               {"unsupported", Json::array(saved.unsupported)},
                               {"warnings", Json::array(saved.warnings)}}),
                 StyledText("Saved ")
                     .add(file, Style::Place)
                     .line(fmt::format(": {}, with {} in {}, on {}", frames,
                                       describeWork(saved.draws, saved.dispatches),
                                       counted(saved.submissions, "submission"), saved.device)));
}

void showSubmission(const SubmissionSeen& seen, int process, const Console& console) {
    StyledText text(fmt::format("frame {:<4} submission {:<4}", seen.frame, seen.submission), Style::Name);
    text.add(fmt::format(" queue {}  {}", seen.queue, describeWork(seen.draws, seen.dispatches)));
    if (!seen.pipelines.empty())
        text.add(": ").add(fmt::to_string(fmt::join(seen.pipelines, ", ")), Style::Strong);
    if (!seen.scopes.empty())
        text.add(fmt::format("  [{}]", fmt::join(seen.scopes, ", ")), Style::Faint);
    console.show(Json::object({{"submission", seen.submission},
                               {"frame", seen.frame},
                               {"pid", process},
                               {"device", seen.device},
                               {"queue", seen.queue},
                               {"draws", seen.draws},
                               {"dispatches", seen.dispatches},
                               {"pipelines", Json::array(seen.pipelines)},
                               {"scopes", Json::array(seen.scopes)}}),
                 text.line());
}

void listReadyPrograms(const Console& console) {
    const std::vector<ReadyProgram> programs = findReadyPrograms(std::chrono::seconds(2));
    if (programs.empty())
        return console.notice("no program is ready; start one with 'reticle launch -- PROGRAM'");
    std::vector<TextRow> table;
    for (const auto& [process, name, command, status] : programs) {
        if (console.showsJson())
            console.show(Json::object({{"pid", process},
                                       {"program", name},
                                       {"command", Json::array(command)},
                                       {"device", status ? Json(status->device) : Json()},
                                       {"frame", status ? Json(status->frames) : Json()},
                                       {"held", status && status->held}}),
                         {});
        table.push_back(
            {{std::to_string(process), Style::Name},
             {fmt::to_string(fmt::join(command, " ")), Style::Strong},
             {status ? fmt::format("{} frame {}", status->held ? "held before" : "at", status->frames)
                     : "stopped or busy"},
             {status ? status->device : "", Style::Faint}});
    }
    if (!console.showsJson())
        console.show({}, textOfTable(table, ""));
}

} // namespace reticle
