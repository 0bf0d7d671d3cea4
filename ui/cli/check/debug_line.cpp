#include "ui/cli/check/debug_line.h"

#include <fmt/format.h>

#include <algorithm>
#include <cctype>

namespace reticle {
namespace {

std::string quotedForShell(const std::string& word) {
    const auto isPlain = [](unsigned char letter) { return std::isalnum(letter) != 0 || std::string_view("_-+=,./:@%").find(static_cast<char>(letter)) != std::string_view::npos; };
    if (!word.empty() && std::ranges::all_of(word, isPlain))
        return word;
    std::string quoted = "'";
    for (const char letter : word)
        quoted += letter == '\'' ? "'\\''" : std::string(1, letter);
    return quoted + "'";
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

std::vector<std::string> commandsToReach(const InvocationStep& moment) {
    const auto [first, second, third] = moment.id;
    const auto option = [](const char* name, int64_t value) { return value == 0 ? "" : fmt::format(" {} {}", name, value); };
    std::string pick;
    switch (moment.kind) {
    case InvocationStep::Kind::Pixel:
        pick = fmt::format("pixel {} {}{}{}", first, second, moment.fragment ? fmt::format(" --fragment {}", *moment.fragment) : "", option("--layer", third));
        break;
    case InvocationStep::Kind::Thread: pick = fmt::format("thread {} {} {}", first, second, third); break;
    case InvocationStep::Kind::Vertex: pick = fmt::format("vertex {}{}", first, option("--instance", second)); break;
    case InvocationStep::Kind::Invocation: pick = fmt::format("invocation {} {} {}{}", moment.stage, first, second, option("--instance", third));
    }
    std::vector<std::string> commands{pick + (moment.path.empty() ? "" : fmt::format(" --at {}{}", moment.path.starts_with('/') ? "" : "/", moment.path))};
    if (moment.step != 0)
        commands.push_back(fmt::format("seek {}", moment.step));
    return commands;
}

std::string debugLine(const Session& session, const InvocationStep& moment, bool onEmulator) {
    std::string line = "reticle debug " + quotedForShell((session.path().starts_with('-') ? "./" : "") + session.path());
    for (const std::string& word : wordsOfOptions(session.options()))
        line += " " + quotedForShell(word);
    if (onEmulator)
        line += " --on emulator";
    for (const std::string& command : commandsToReach(moment))
        line += " -c " + quotedForShell(command);
    return line;
}

} // namespace reticle
