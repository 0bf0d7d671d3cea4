#include "base/files.h"
#include "base/saving/save.h"
#include "frame/trace/trace_file.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/output/rendering.h"
#include "ui/cli/programs/program.h"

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

struct RenderJob {
    std::string file;
    RenderRequest request;

    bool savesWholeFrame() const { return extensionOf(file) == ".rtrace"; }
};

// Before the source is opened, which may take long.
void checkRenderJob(const RenderJob& job) {
    if (job.savesWholeFrame() && !job.request.resource.empty())
        fail("bad-arguments", "a trace holds every resource, so it takes no --resource");
    checkOutput(job.savesWholeFrame() ? checkWritable : checkPictureFile, job.file);
}

Reply renderToFile(Session& session, const RenderJob& job, const Console& console) {
    if (job.savesWholeFrame()) {
        saveTrace(session.source().frame, job.file);
        return {Json::object({{"file", job.file}}),
                StyledText("Saved ").add(job.file, Style::Place).line(": the whole frame, with its sources")};
    }
    if (!hasImages(session.source().frame))
        checkOutput(checkBufferFile, job.file);
    const Rendering rendering = session.render(job.request);
    for (const std::string& notice : rendering.notices)
        console.notice(notice);
    session.progress().throwIfCancelled();
    session.progress().report(-1);
    saveRendering(rendering, job.file);
    Reply reply{jsonOfSaved(rendering, job.file), textOfSaved(rendering, job.file)};
    reply.json.add("device", rendering.device);
    reply.json.add("milliseconds", rendering.milliseconds);
    reply.text.line(fmt::format(", in {:.2f} ms on {}", rendering.milliseconds, rendering.device));
    return reply;
}

ExitStatus renderSource(const Call& call, const Console& console) {
    const RenderJob job{
        call.text("--output"),
        {call.backend(Backend::Gpu), call.text("--resource"), call.integer<uint32_t>("--repeat", 1, 1)}};
    checkRenderJob(job);
    const std::unique_ptr<Session> session = openSession(call.operands()[0], call, console);
    const CancelOnInterrupt interrupt(session->progress());
    const Reply reply = renderToFile(*session, job, console);
    console.show(reply.json, reply.text);
    return ExitStatus::Success;
}

Reply renderInSession(Request& request) {
    Words& words = request.words;
    RenderJob job;
    for (const char* name : {"-o", "--output", "--out"})
        job.file = words.option(name).value_or(job.file);
    if (job.file.empty())
        fail("bad-arguments", "--out is missing");
    if (const auto given = takeOption(words, "--on", "gpu|emulator"))
        job.request.backend = given->backend();
    if (const auto given = takeOption(words, "--repeat", "N"))
        job.request.repeat = given->integer<uint32_t>(1);
    job.request.resource = words.option("--resource").value_or("");
    words.expectEnd();
    checkRenderJob(job);
    return renderToFile(request.session, job, request.console);
}

constexpr std::string_view renderSummary = "Run the frame and save a picture or a buffer";
constexpr std::string_view renderDetails =
    "By default it saves the final picture, or the buffer written last. The time is that of the frame alone, "
    "without loading or compiling. Into a `.rtrace` it saves the whole frame with its sources, and runs "
    "nothing.";
constexpr std::string_view renderResult =
    "{...saved, device: string, milliseconds: number (the best run)} | {file: string (a trace)}";

} // namespace

CliProgram renderProgram() {
    return {
        .name = "render",
        .usage = "SOURCE -o FILE",
        .summary = renderSummary,
        .details = renderDetails,
        .example = "reticle render sunset.glsl -o sunset.png --size 1920x1080 --time 2",
        .operands = oneSource,
        .options = {{"-o,--output", "FILE",
                     "A .png, .exr, .npy, .csv or .raw file; or .rtrace for the whole frame", true},
                    {"--resource", "NAME",
                     "A label, a block name or a binding (the final picture or buffer)"},
                    {"--repeat", "N", "Run N times and report the best time"},
                    {"--on", "gpu|emulator", "What runs it (gpu)"}},
        .groups = sourceOptionGroups(),
        .result = renderResult,
        .handler = renderSource,
    };
}

DebugCommand renderCommand() {
    return {.name = "render",
            .arguments = "--out FILE [--on gpu|emulator] [--resource NAME] [--repeat N]",
            .help = renderSummary,
            .handler = renderInSession,
            .details = renderDetails,
            .example = "render --out frame.png",
            .result = renderResult};
}

} // namespace reticle
