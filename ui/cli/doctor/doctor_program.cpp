#include "ui/cli/arguments/declaration.h"
#include "ui/cli/doctor/checkup.h"
#include "ui/cli/output/console.h"

#include <algorithm>

namespace reticle {
namespace {

std::pair<const char*, Style> appearanceOfRemark(const Remark& remark) {
    switch (remark.status) {
    case Remark::Status::Ok: return {"ok", Style::Good};
    case Remark::Status::Missing: return {"missing", Style::Faint};
    case Remark::Status::Warning: return {"warning", Style::Warning};
    case Remark::Status::Broken: break;
    }
    return {"broken", Style::Bad};
}

Json jsonOfRemark(const Remark& remark) {
    Json json = Json::object(
        {{"topic", remark.topic}, {"status", appearanceOfRemark(remark).first}, {"found", remark.found}});
    if (remark.status != Remark::Status::Ok) {
        json.add("cost", remark.cost);
        json.add("mend", remark.mend);
    }
    return json;
}

Json jsonOfTriedDevice(const TriedDevice& tried) {
    return Json::object({{"name", tried.device.name},
                         {"type", tried.device.type},
                         {"driver", tried.device.driver},
                         {"vulkan", tried.device.apiVersion},
                         {"default", tried.device.isDefault},
                         {"works", tried.works}});
}

StyledText textOfRemark(const Remark& remark) {
    const auto [status, style] = appearanceOfRemark(remark);
    StyledText text(fmt::format("{:<9}", status), style);
    text.add(fmt::format("{:<11}", remark.topic), Style::Name).line(remark.found);
    if (remark.status != Remark::Status::Ok) {
        text.add(fmt::format("{:>20}", "cost: "), Style::Faint).line(remark.cost);
        text.add(fmt::format("{:>20}", "mend: "), Style::Faint).line(remark.mend, Style::Strong);
    }
    return text;
}

ExitStatus examineMachine(const Call& /*call*/, const Console& console) {
    Checkup checkup;
    size_t shown = 0;
    // The desktop is tried in a fork, so it comes before the emulator has started its threads.
    Checkup desktop;
    examineDesktop(desktop);
    const auto showNewRemarks = [&] {
        for (; shown < checkup.remarks.size() && !console.showsJson(); ++shown)
            console.show({}, textOfRemark(checkup.remarks[shown]));
    };
    for (const auto examine : {examineEngine, examineVulkan, examineLayer}) {
        examine(checkup);
        showNewRemarks();
    }
    checkup.remarks.insert(checkup.remarks.end(), desktop.remarks.begin(), desktop.remarks.end());
    examineFolders(checkup);
    showNewRemarks();

    const auto broken = std::ranges::count(checkup.remarks, Remark::Status::Broken, &Remark::status);
    console.show(Json::object({{"version", RETICLE_VERSION},
                               {"healthy", broken == 0},
                               {"devices", Json::array(checkup.devices, jsonOfTriedDevice)},
                               {"checks", Json::array(checkup.remarks, jsonOfRemark)}}),
                 broken == 0
                     ? StyledText().line("Nothing is broken.", Style::Good)
                     : StyledText().line(fmt::format("{} broken.", counted(broken, "part")), Style::Bad));
    return broken == 0 ? ExitStatus::Success : ExitStatus::Failure;
}

} // namespace

CliProgram doctorProgram() {
    return {
        .name = "doctor",
        .summary = "Say what works on this machine, and how to mend what does not",
        .details =
            "It draws a trial frame in the emulator and on each Vulkan device, has Vulkan load the capture "
            "layer, and looks at the compilers, the display, the fonts and the folders that Reticle writes "
            "in. The exit status is 1 only if something is broken, and not for what is optional.",
        .example = "reticle doctor",
        .result =
            "{version: string, healthy: boolean, devices: [{name: string, type: string, driver: string, "
            "vulkan: string, default: boolean, works: boolean}], checks: [{topic: string, status: 'ok' | "
            "'missing' | 'warning' | 'broken', found: string, cost?: string, mend?: string}]}",
        .handler = examineMachine,
    };
}

} // namespace reticle
