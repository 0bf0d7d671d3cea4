#include "ui/cli/profile/profile_output.h"
#include "ui/cli/programs/program.h"

namespace reticle {
namespace {

struct ProfileCall {
    ProfileRequest request;
    bool showsCounters = false;
    std::string output;
    std::string exported;
    size_t limit = 0;
};

void checkExport(ProfileCall& call) {
    if (!call.output.empty())
        call.exported = checkedExport(call.output, call.exported);
    else if (!call.exported.empty())
        fail("bad-arguments", "--export needs a file to write to");
}

Reply runProfile(Session& session, const ProfileCall& call, const Console& console) {
    const ProfileReport report = session.profile(call.request);
    for (const std::string& notice : report.notices)
        console.notice(notice);
    Reply reply{jsonOfProfile(report, call.limit), textOfProfile(report, call.limit)};
    if (call.showsCounters)
        reply.text.add(textOfCounters(report, call.limit));
    size_t longest = std::max({report.lines.size(), report.functions.size(), report.passes.size()});
    for (const PassProfile& pass : report.passes)
        longest = std::max(longest, pass.commands.size());
    markIfCut(reply, call.limit == 0 ? longest : std::min(call.limit, longest), longest);
    if (!call.output.empty()) {
        exportProfile(report, call.output, call.exported);
        reply.json.add("file", call.output);
        reply.text.line(fmt::format("Saved the {} in {}.", call.exported, call.output));
    }
    return reply;
}

ExitStatus profileSource(const Call& call, const Console& console) {
    ProfileCall profile{{.path = call.has("--at") ? call.text("--at") : "/",
                         .runs = call.integer("--runs", ProfileRequest().runs)},
                        call.has("--counters"),
                        call.text("--output"),
                        call.text("--export"),
                        call.integer<size_t>("--limit", 200)};
    checkExport(profile);
    const std::unique_ptr<Session> session = openSession(call.operands()[0], call, console);
    const CancelOnInterrupt interrupt(session->progress());
    const Reply reply = runProfile(*session, profile, console);
    console.show(reply.json, reply.text);
    return ExitStatus::Success;
}

Reply profileInSession(Request& request) {
    Words& words = request.words;
    ProfileCall profile{{.path = words.option("--at").value_or("/"),
                         .runs = words.numberOption<uint32_t>("--runs").value_or(ProfileRequest().runs)},
                        words.flag("--counters"),
                        words.option("--out").value_or(""),
                        words.option("--export").value_or(""),
                        request.limit};
    if (!words.empty())
        profile.request.path = words.restAsName();
    checkExport(profile);
    return runProfile(request.session, profile, request.console);
}

constexpr std::string_view profileSummary = "Show the cost of each pass, function and line";
constexpr std::string_view profileDetails =
    "The GPU times each pass, draw and dispatch, and answers its queries: those numbers are measured. The "
    "emulator "
    "counts how often each line runs, and in how many of a warp's lanes: those are counted. A line's share "
    "of the "
    "cost is estimated, from a table of costs that was calibrated on one GPU. After an edit, each pass that "
    "it "
    "changed has its time from before too.\n\n"
    "A `.json` file gets a timeline for Perfetto, and a `.csv` file the lines or the counters. A picture "
    "gets the cost "
    "or the overdraw of each pixel of the longest render pass, in colours for `.png` and else as numbers.";
constexpr std::string_view profileResult =
    "{lines: [cost], functions: [{function: string, ...cost}], passes: [{...work, before_ms?: number (before "
    "the last "
    "edit), commands: [work]}], device: string | null, runs: integer, file?: string, ...cut}";

} // namespace

CliProgram profileProgram() {
    return {
        .name = "profile",
        .usage = "SOURCE",
        .summary = profileSummary,
        .details = profileDetails,
        .example = "reticle profile frame.rtrace\nreticle profile frame.rtrace --at commands/cb0/re0 "
                   "--counters -o cost.png",
        .operands = oneSource,
        .options = {{"--at", "PATH", "Only this pass or command"},
                    {"--runs", "N", "How many runs the GPU times (10); 0 uses no GPU"},
                    {"--counters", "", "List each pass's counters too"},
                    {"--limit", "N", "Cut each list at N rows (200); 0 for all"},
                    {"-o,--output", "FILE", "Save a timeline, a table or a picture"},
                    {"--export", "timeline|lines|counters|cost|overdraw",
                     "What to save, where the extension leaves a choice"}},
        .groups = sourceOptionGroups(),
        .result = profileResult,
        .handler = profileSource,
    };
}

DebugCommand profileCommand() {
    return {.name = "profile",
            .arguments = "[PATH] [--runs N] [--counters] [--out FILE] [--export WHAT]",
            .help = profileSummary,
            .handler = profileInSession,
            .completes = Completes::Paths,
            .details = profileDetails,
            .example = "profile\nprofile commands/cb0/re0 --counters",
            .result = profileResult};
}

} // namespace reticle
