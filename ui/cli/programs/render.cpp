#include "base/files.h"
#include "base/saving/save.h"
#include "frame/trace/trace_file.h"
#include "ui/cli/output/rendering.h"
#include "ui/cli/programs/call.h"
#include "ui/cli/programs/interrupt.h"

#include <algorithm>

namespace reticle {
namespace {

void checkOutput(void (*check)(const std::string&), const std::string& path) {
    try {
        check(path);
    } catch (const Error& error) {
        throw WrongCall(error);
    }
}

bool hasImages(const Frame& frame) {
    return std::ranges::any_of(frame.resources, [](const Resource& each) { return each.image.has_value(); });
}

void showRendering(const Rendering& rendering, const std::string& file, const Console& console) {
    Json json = jsonOfSaved(rendering, file);
    json.add("device", rendering.device);
    json.add("milliseconds", rendering.milliseconds);
    console.show(json,
                 textOfSaved(rendering, file)
                     .line(fmt::format(", in {:.2f} ms on {}", rendering.milliseconds, rendering.device)));
}

ExitStatus saveWholeFrame(const Call& call, const Console& console) {
    if (!call.resource.empty())
        throw WrongCall({"bad-arguments", "a trace holds every resource, so it takes no --resource"});
    checkOutput(checkWritable, call.output);
    saveTrace(openSession(call.sources.at(0), call, console)->source().frame, call.output);
    console.show(
        Json::object({{"file", call.output}}),
        StyledText("Saved ").add(call.output, Style::Place).line(": the whole frame, with its sources"));
    return ExitStatus::Success;
}

} // namespace

ExitStatus renderProgram(const Call& call, const Console& console) {
    if (extensionOf(call.output) == ".rtrace")
        return saveWholeFrame(call, console);
    checkOutput(checkPictureFile, call.output);
    const std::unique_ptr<Session> session = openSession(call.sources.at(0), call, console);
    if (!hasImages(session->source().frame))
        checkOutput(checkBufferFile, call.output);

    const CancelOnInterrupt interrupt(session->progress());
    const Rendering rendering = session->render(
        {.backend = call.backend.value_or(Backend::Gpu), .resource = call.resource, .repeat = call.repeat});
    for (const std::string& notice : rendering.notices)
        console.notice(notice);
    saveRendering(rendering, call.output);
    showRendering(rendering, call.output, console);
    return ExitStatus::Success;
}

} // namespace reticle
