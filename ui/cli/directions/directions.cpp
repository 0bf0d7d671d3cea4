#include "ui/cli/directions/directions.h"

#include "base/escaping/shell_word.h"
#include "ui/cli/programs/program.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace reticle {
namespace {

std::string optionUnlessZero(const char* name, int64_t number) {
    return number == 0 ? "" : fmt::format(" {} {}", name, number);
}

std::vector<std::string> wordsOfOptions(const SessionOptions& options) {
    const SourceOptions& source = options.source;
    std::vector<std::string> words;
    const auto add = [&](bool isGiven, const char* option, const std::string& value) {
        if (isGiven)
            words.insert(words.end(), {option, value});
    };
    const auto addEach = [&](const char* option, const std::vector<NamedText>& assignments) {
        for (const NamedText& each : assignments)
            add(true, option, each.name + "=" + each.text);
    };
    if (source.size)
        add(true, "--size", fmt::format("{}", fmt::join(*source.size, "x")));
    if (source.time)
        add(true, "--time", fmt::format("{}", *source.time));
    add(source.frame != 0, "--frame", std::to_string(source.frame));
    add(source.mouse != std::array<float, 4>{}, "--mouse", fmt::format("{}", fmt::join(source.mouse, ",")));
    if (source.groups)
        add(true, "--groups", fmt::format("{}", fmt::join(*source.groups, ",")));
    addEach("--set", source.values);
    addEach("--texture", source.textures);
    addEach("--buffer", source.buffers);
    addEach("-D", source.defines);
    for (const std::string& folder : source.includeDirectories)
        add(true, "-I", folder);
    add(!source.stage.empty(), "--stage", source.stage);
    add(!source.entry.empty(), "--entry", source.entry);
    add(!source.dialect.empty(), "--dialect", source.dialect);
    addEach("--source-map", source.sourceMaps);
    if (!source.decompile)
        words.emplace_back("--no-decompile");
    add(!options.device.empty(), "--device", options.device);
    add(options.subgroupSize != 0, "--subgroup-size", std::to_string(options.subgroupSize));
    add(options.maxSteps.has_value(), "--max-steps", std::to_string(options.maxSteps.value_or(0)));
    return words;
}

} // namespace

std::string pickCommandOf(const InvocationStep& moment) {
    const auto [first, second, third] = moment.id;
    switch (moment.kind) {
    case InvocationStep::Kind::Pixel:
        return fmt::format("pixel {} {}{}{}", first, second,
                           moment.fragment ? fmt::format(" --fragment {}", *moment.fragment) : "",
                           optionUnlessZero("--layer", third));
    case InvocationStep::Kind::Thread: return fmt::format("thread {} {} {}", first, second, third);
    case InvocationStep::Kind::Vertex:
        return fmt::format("vertex {}{}", first, optionUnlessZero("--instance", second));
    case InvocationStep::Kind::Invocation: break;
    }
    return fmt::format("invocation {} {} {}{}", moment.stage, first, second,
                       optionUnlessZero("--instance", third));
}

std::vector<std::string> commandsToReach(const InvocationStep& moment) {
    std::vector<std::string> commands{pickCommandOf(moment)};
    if (!moment.path.empty())
        commands.front() += fmt::format(" --at {}{}", moment.path.starts_with('/') ? "" : "/", moment.path);
    if (moment.step != 0)
        commands.push_back(fmt::format("seek {}", moment.step));
    return commands;
}

std::string commandLineToReach(const InvocationStep& moment, const std::string& source,
                               const SessionOptions& options, bool onEmulator) {
    std::string line = "reticle debug " + shellPath(source);
    for (const std::string& word : wordsOfOptions(options))
        line += " " + shellWord(word);
    if (onEmulator)
        line += " --on emulator";
    for (const std::string& command : commandsToReach(moment))
        line += " -c " + shellWord(command);
    return line;
}

std::string commandLineToReach(const InvocationStep& moment, const Call& call) {
    return commandLineToReach(moment, call.operands().at(0), sessionOptionsOf(call), false);
}

} // namespace reticle
