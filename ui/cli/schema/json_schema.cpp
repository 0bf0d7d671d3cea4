#include "ui/cli/schema/json_schema.h"

#include "ui/cli/arguments/declaration.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/schema/shape.h"

#include <fmt/format.h>

namespace reticle {
namespace {

Json referenceTo(std::string_view name) {
    return Json::object({{"$ref", fmt::format("#/$defs/{}", name)}});
}

Json describedShape(std::string_view shape, std::string_view meaning) {
    Json schema = schemaOfShape(shape);
    schema.add("description", meaning);
    return schema;
}

// `command` is the line as it was typed, so this takes every alias and abbreviation.
std::string patternOf(const DebugCommand& command) {
    std::vector<std::string> words;
    for (size_t length = command.name.size(); length > 0; --length)
        if (findCommand(command.name.substr(0, length)) == &command)
            words.emplace_back(command.name.substr(0, length));
    for (const std::string_view alias : command.aliases)
        if (!command.name.starts_with(alias))
            words.emplace_back(alias == "?" ? "[?]" : alias);
    return fmt::format(R"(^\s*({})(\s|\(|$))", fmt::join(words, "|"));
}

Json whenMember(std::string_view name, const Json& test, const Json& then) {
    return Json::object(
        {{"if", Json::object({{"properties", Json::object({{name, test}})}})}, {"then", then}});
}

Json requiring(std::string_view member) {
    return Json::object({{"required", Json::array(std::array{member})}});
}

Json defineCommands(Json& definitions) {
    Json rules = Json::array();
    rules.append(whenMember("ok", Json::object({{"const", true}}), requiring("result")));
    rules.append(whenMember("ok", Json::object({{"const", false}}), requiring("error")));
    for (const CommandTopic& topic : commandTopics()) {
        for (const DebugCommand& command : topic.commands) {
            const std::string name = fmt::format("command-{}", command.name);
            definitions.add(name, describedShape(command.result, command.help));
            rules.append(
                whenMember("command", Json::object({{"pattern", patternOf(command)}}),
                           Json::object({{"properties", Json::object({{"result", referenceTo(name)}})}})));
        }
    }
    return rules;
}

// "program-render", or for one that an option chooses, "program-list-sessions".
std::string definitionNameOf(const CliProgram& program) {
    if (program.isChosenByOption())
        return "program" + program.options.at(0).spellings().back().substr(1);
    return fmt::format("program-{}", program.name.empty() ? "version" : program.name);
}

} // namespace

Json publishedSchema() {
    Json definitions = Json::object();
    for (const NamedShape& named : namedShapes())
        definitions.add(named.name, describedShape(named.shape, named.meaning));

    Json answer = describedShape("{command: string (as it was given), ok: boolean, result?: any, error?: "
                                 "error, hint?: string (what would work)}",
                                 "The answer to one command");
    answer.add("allOf", defineCommands(definitions));
    definitions.add("answer", answer);

    Json bareLines = Json::array(std::array{referenceTo("failure"), referenceTo("usage")});
    for (const CliProgram& program : cliPrograms()) {
        if (program.result.empty())
            continue;
        definitions.add(definitionNameOf(program), describedShape(program.result, program.synopsis()));
        bareLines.append(referenceTo(definitionNameOf(program)));
    }
    // The first line of -t looks like an answer, but is that program's own.
    Json isAnswer = requiring("command");
    isAnswer.add("not", referenceTo("program-trace"));
    return Json::object({{"$schema", "https://json-schema.org/draft/2020-12/schema"},
                         {"title", "One line of what Reticle prints with --json"},
                         {"description", "Later versions may add members, but rename none."},
                         {"if", isAnswer},
                         {"then", referenceTo("answer")},
                         {"else", Json::object({{"anyOf", bareLines}})},
                         {"$defs", definitions}});
}

} // namespace reticle
