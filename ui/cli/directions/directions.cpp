#include "ui/cli/directions/directions.h"

#include "ui/cli/programs/program.h"

#include <algorithm>

namespace reticle {
namespace {

std::string shellWord(const std::string& text) {
    const auto isPlain = [](unsigned char letter) {
        return std::isalnum(letter) != 0 ||
               std::string_view("+,-./:=@_").find(static_cast<char>(letter)) != std::string_view::npos;
    };
    if (!text.empty() && std::ranges::all_of(text, isPlain))
        return text;
    std::string quoted = "'";
    for (const char letter : text)
        quoted += letter == '\'' ? std::string("'\\''") : std::string(1, letter);
    return quoted + "'";
}

std::string optionUnlessZero(const char* name, int64_t number) {
    return number == 0 ? "" : fmt::format(" {} {}", name, number);
}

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

} // namespace

std::vector<std::string> commandsToReach(const InvocationStep& moment) {
    std::vector<std::string> commands{pickCommandOf(moment)};
    if (!moment.path.empty())
        commands.front() += fmt::format(" --at {}{}", moment.path.starts_with('/') ? "" : "/", moment.path);
    if (moment.step != 0)
        commands.push_back(fmt::format("seek {}", moment.step));
    return commands;
}

std::string commandLineToReach(const InvocationStep& moment, const Call& call) {
    const std::string& source = call.operands().at(0);
    std::string line = "reticle debug " + shellWord(source.starts_with('-') ? "./" + source : source);
    for (const OptionGroup* const group : sourceOptionGroups()) {
        for (const CliOption& option : group->options) {
            const std::string name = option.spellings().back();
            for (const OptionValue& value : call.values(name))
                line += " " + name + (option.form.empty() ? "" : " " + shellWord(value.text));
        }
    }
    for (const std::string& command : commandsToReach(moment))
        line += " -c " + shellWord(command);
    return line;
}

} // namespace reticle
