#include "base/escaping/csv_cell.h"
#include "base/files.h"
#include "base/saving/save.h"
#include "debugger/profile/heat_colors.h"
#include "ui/cli/profile/profile_output.h"

#include <fmt/format.h>

#include <algorithm>

namespace reticle {
namespace {

std::string csvOfLines(const ProfileReport& report) {
    std::string csv =
        "file,line,counted_hits,counted_active_lanes,estimated_share,estimated_share_with_calls";
    for (const char* activity : activityNames)
        csv += fmt::format(",estimated_{}", activity);
    for (const SourceCost& line : report.lines)
        csv += fmt::format("\n{},{},{},{},{},{},{}", csvCell(report.files[line.file].name), line.line,
                           line.hits, line.activeLanes, totalOf(line.shares), line.shareWithCalls,
                           fmt::join(line.shares, ","));
    return csv + "\n";
}

std::string csvOfCounters(const ProfileReport& report) {
    std::string csv = "path,label,counter,value,unit,basis\n";
    const auto add = [&](const WorkProfile& work) {
        for (const Counter& counter : figuresOf(work))
            csv += fmt::format("{},{},{},{},{},{}\n", csvCell(work.path), csvCell(work.label),
                               csvCell(counter.name), counter.value, csvCell(counter.unit),
                               Counter::basisNames[static_cast<size_t>(counter.basis)]);
    };
    for (const PassProfile& pass : report.passes) {
        add(pass);
        std::ranges::for_each(pass.commands, add);
    }
    return csv;
}

// In the Trace Event Format, whose times are microseconds.
class Timeline {
public:
    enum Track { Passes = 1, Commands, Estimate };

    void nameTrack(Track track, const std::string& name) {
        events_.append(Json::object({{"ph", "M"},
                                     {"name", "thread_name"},
                                     {"pid", 1},
                                     {"tid", int{track}},
                                     {"args", Json::object({{"name", name}})}}));
    }

    void add(Track track, const std::string& name, double start, double milliseconds, const Json& details) {
        events_.append(Json::object({{"ph", "X"},
                                     {"name", name},
                                     {"pid", 1},
                                     {"tid", int{track}},
                                     {"ts", 1000 * start},
                                     {"dur", 1000 * milliseconds},
                                     {"args", details}}));
    }

    void add(Track track, const WorkProfile& work, double start, double milliseconds) {
        Json details = Json::object({{"path", work.path}, {"activity", work.activity}});
        for (const Counter& counter : figuresOf(work))
            details.add(fmt::format("{} ({}, {})", counter.name, counter.unit,
                                    Counter::basisNames[static_cast<size_t>(counter.basis)]),
                        counter.value);
        add(track, work.label.empty() ? work.path : work.label, start, milliseconds, details);
    }

    void addFlame(const FlameNode& node, double start, double scale) {
        add(Estimate, node.name, start, node.share * scale, Json::object({{"estimated share", node.share}}));
        for (const FlameNode& child : node.children) {
            addFlame(child, start, scale);
            start += child.share * scale;
        }
    }

    std::string text() const {
        return Json::object({{"traceEvents", events_}, {"displayTimeUnit", "ms"}}).text() + "\n";
    }

private:
    Json events_ = Json::array();
};

std::string timelineOf(const ProfileReport& report) {
    Timeline timeline;
    timeline.nameTrack(Timeline::Passes, "Passes, measured on " + report.device);
    timeline.nameTrack(Timeline::Commands, "Commands, measured alone and fitted to their pass");
    timeline.nameTrack(Timeline::Estimate, "Estimated cost by function");
    double end = 0;
    for (const TimelineSpan& span : timelineOf(report.passes)) {
        timeline.add(span.isPass ? Timeline::Passes : Timeline::Commands, *span.work, span.start,
                     span.milliseconds);
        end = std::max(end, span.start + span.milliseconds);
    }
    if (report.flame.share > 0)
        timeline.addFlame(report.flame, 0, end > 0 ? end : 1);
    return timeline.text();
}

Picture pixelPicture(const ProfileReport& report, bool isOverdraw) {
    const auto pass =
        std::ranges::find_if(report.passes, [](const PassProfile& each) { return each.pixels.has_value(); });
    if (pass == report.passes.end())
        fail("no-such-resource", "only a render pass has costs by pixel, and none was profiled");
    return isOverdraw ? pass->pixels->overdraw : pass->pixels->cost;
}

} // namespace

std::string checkedExport(const std::string& path, const std::string& what) {
    const std::string extension = extensionOf(path);
    const std::string usual = extension == ".json" ? "timeline" : extension == ".csv" ? "lines" : "cost";
    const std::string& chosen = what.empty() ? usual : what;
    const bool isPicture =
        std::ranges::count(std::array{".png", ".exr", ".npy", ".csv", ".raw"}, extension) != 0;
    const bool fits = chosen == "timeline" ? extension == ".json"
                      : chosen == "lines" || chosen == "counters"
                          ? extension == ".csv"
                          : (chosen == "cost" || chosen == "overdraw") && isPicture;
    if (!fits)
        fail("bad-arguments",
             "cannot export '{}' as {}: a timeline is a .json file, lines and counters are .csv, and "
             "cost and overdraw are .png, .exr, .npy, .csv or .raw",
             chosen, path);
    checkWritable(path);
    return chosen;
}

void exportProfile(const ProfileReport& report, const std::string& path, const std::string& what) {
    if (what == "timeline" || what == "lines" || what == "counters") {
        writeFile(path, what == "timeline" ? timelineOf(report)
                        : what == "lines"  ? csvOfLines(report)
                                           : csvOfCounters(report));
        return;
    }
    const Picture numbers = pixelPicture(report, what == "overdraw");
    savePicture(path, extensionOf(path) == ".png" ? heatPictureOf(numbers).colors : numbers);
}

} // namespace reticle
