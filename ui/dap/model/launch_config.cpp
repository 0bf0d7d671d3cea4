#include "ui/dap/model/launch_config.h"

#include "ui/cli/arguments/command_line.h"
#include "ui/cli/programs/program.h"
#include "ui/dap/model/sources.h"

#include <filesystem>

namespace reticle::dap {
namespace {

// Options go through the command line's own parser, so that the two cannot drift apart.
struct LaunchOption {
    enum class Form { One, Each, Named };
    const char* key;
    const char* flag;
    Form form = Form::One;
};

constexpr LaunchOption launchOptions[] = {
    {"size", "--size"},
    {"time", "--time"},
    {"frame", "--frame"},
    {"mouse", "--mouse"},
    {"groups", "--groups"},
    {"set", "--set", LaunchOption::Form::Named},
    {"texture", "--texture", LaunchOption::Form::Named},
    {"buffer", "--buffer", LaunchOption::Form::Named},
    {"defines", "-D", LaunchOption::Form::Named},
    {"include", "-I", LaunchOption::Form::Each},
    {"stage", "--stage"},
    {"entry", "--entry"},
    {"dialect", "--dialect"},
    {"on", "--on"},
    {"device", "--device"},
    {"subgroupSize", "--subgroup-size"},
    {"maxSteps", "--max-steps"},
};

std::vector<std::string> valuesOf(const Arguments& given, LaunchOption::Form form) {
    std::vector<std::string> values;
    if (form == LaunchOption::Form::Named && given.isObject()) {
        for (const Arguments& member : given.members())
            values.push_back(member.name() + "=" + member.spelled());
    } else if (form != LaunchOption::Form::One && (given.isList() || given.isObject())) {
        for (const Arguments& item : given.items())
            values.push_back(item.text());
    } else if (given) {
        values.push_back(given.spelled());
    }
    return values;
}

Call callOf(const std::string& program, const Arguments& arguments) {
    std::vector<std::string> words{"debug", program};
    for (const LaunchOption& option : launchOptions)
        for (const std::string& value : valuesOf(arguments[option.key], option.form))
            words.insert(words.end(), {option.flag, value});
    for (const Arguments& word : arguments["args"].items())
        words.push_back(word.spelled());
    Call call = parseCommandLine(words);
    if (call.has("--help"))
        fail("bad-arguments", "'args' takes the options of 'reticle debug', but not --help");
    return call;
}

} // namespace

LanePick pickOf(const Arguments& arguments) {
    LanePick pick{.instance = arguments["instance"].integerOr(0)};
    if (const Arguments pixel = arguments["pixel"])
        pick.pixel = OptionValue{"'pixel'", "[x, y]", pixel.spelled()}.integers<int64_t, 2>({}, 2);
    if (const Arguments thread = arguments["thread"])
        pick.thread = OptionValue{"'thread'", "[x, y, z]", thread.spelled()}.integers<int64_t, 3>({}, 1);
    if (const Arguments vertex = arguments["vertex"])
        pick.vertex = OptionValue{"'vertex'", "a number", vertex.spelled()}.integer<int64_t>();
    if (const Arguments fragment = arguments["fragment"])
        pick.fragment = fragment.integer(0);
    if (pick.pixel.has_value() + pick.thread.has_value() + pick.vertex.has_value() > 1)
        fail("bad-arguments", "give only one of 'pixel', 'thread' and 'vertex'");
    return pick;
}

LaunchConfig launchConfigOf(const Arguments& arguments) {
    if (const std::string folder = pathOf(arguments["cwd"].textOr("")); !folder.empty()) {
        std::error_code problem;
        std::filesystem::current_path(folder, problem);
        if (problem)
            fail("bad-arguments", "cannot work in {}: {}", folder, problem.message());
    }
    const std::string program = pathOf(arguments["program"].textOr(""));
    if (program.empty())
        fail("bad-arguments", "'program' is missing; it names a shader, a project or a trace");

    LaunchConfig config{.program = std::filesystem::absolute(program).lexically_normal(),
                        .at = "/" + arguments["at"].textOr(""),
                        .pick = pickOf(arguments),
                        .stopOnEntry = arguments["stopOnEntry"].flagOr(true),
                        .restartOnSave = arguments["restartOnSave"].flagOr(true),
                        .noDebug = arguments["noDebug"].flagOr(false),
                        .pictureEvents = arguments["pictureEvents"].flagOr(false)};
    if (arguments["stopAtEnd"])
        config.stopAtEnd = arguments["stopAtEnd"].flagOr(true);

    const Call call = callOf(config.program, arguments);
    config.options = sessionOptionsOf(call);
    if (const CallPick pick = reticle::pickOf(call); config.pick.empty())
        config.pick = {pick.pixel, pick.thread, pick.vertex, config.pick.fragment, config.pick.instance};
    for (const OptionValue& command : call.values("--command"))
        config.commands.push_back(command.text);
    for (const Arguments& command : arguments["commands"].items())
        config.commands.push_back(command.text());
    return config;
}

void enter(Session& session, const LanePick& pick, const std::string& at) {
    if (pick.pixel)
        session.pickPixel((*pick.pixel)[0], (*pick.pixel)[1], pick.fragment, at);
    else if (pick.thread)
        session.pickThread(*pick.thread, at);
    else if (pick.vertex)
        session.pickVertex(*pick.vertex, pick.instance, at);
    else if (const auto size = session.pictureSize(); size && (at == "/" || !session.threadGrid(at)))
        session.pickPixel((*size)[0] / 2, (*size)[1] / 2, pick.fragment, at);
    else
        session.pickThread({}, at);
}

} // namespace reticle::dap
