#include "ui/cli/causes/cause_commands.h"
#include "ui/cli/causes/cause_tree.h"
#include "ui/cli/causes/moments.h"
#include "ui/cli/output/values.h"

namespace reticle {
namespace {

// A tree of as many links as other lists have rows would not be read.
constexpr size_t usualLimit = 200;
constexpr size_t usualLinksInText = 40;

Json jsonOfCause(const Cause& cause) {
    constexpr std::array kinds{"assignment", "branch", "input", "read", "texel", "write"};
    Json json = jsonOfValue(cause.value);
    json.add("kind", kinds.at(static_cast<size_t>(cause.kind)));
    json.add("file", cause.file);
    json.add("line", cause.line);
    addMoment(json, cause.moment);
    if (cause.kind == Cause::Kind::Write)
        json.add("command", cause.command);
    if (cause.weight)
        json.add("weight", *cause.weight);
    if (!cause.note.empty())
        json.add("note", cause.note);
    json.add("causes", Json::array(cause.causes));
    return json;
}

Json jsonOfOrigin(const Explanation::Birth& origin) {
    Json json = Json::object(
        {{"file", origin.file}, {"line", origin.line}, {"hit", origin.hit}, {"message", origin.message}});
    addMoment(json, origin.moment);
    if (origin.moment)
        json.add("command", origin.moment->path);
    return json;
}

StyledText textOfOrigin(const Explanation::Birth& origin) {
    StyledText text("Origin: ", Style::Bad);
    text.line(origin.message, Style::Strong);
    if (origin.line != 0)
        text.add("  at       ", Style::Faint)
            .add(fmt::format("{}:{}", origin.file, origin.line), Style::Place)
            .line(fmt::format(", in execution {} of that line", origin.hit));
    if (origin.moment)
        text.add("  step it  ", Style::Faint).line(commandForMoment(*origin.moment), Style::Name);
    return text;
}

Reply explainExpression(Request& request) {
    const std::string expression = request.words.rest("EXPR");
    const bool isUsualText = !request.console.showsJson() && request.limit == usualLimit;
    const Explanation explanation =
        request.session.why(expression, isUsualText ? usualLinksInText : request.limit);

    const Value& value = explanation.value;
    Reply reply{Json::object({{"name", value.name},
                              {"type", value.type},
                              {"value", jsonOfContents(value)},
                              {"causes", Json::array(explanation.causes, jsonOfCause)},
                              {"direct", Json::array(explanation.direct)}}),
                textOfValue(value).line().add(textOfCauses(explanation, request.session.files()))};
    if (!explanation.notices.empty())
        reply.json.add("notes", Json::array(explanation.notices));
    for (const std::string& notice : explanation.notices)
        reply.text.line("Note: " + notice, Style::Faint);
    if (explanation.origin) {
        reply.json.add("origin", jsonOfOrigin(*explanation.origin));
        reply.text.add(textOfOrigin(*explanation.origin));
    }
    if (!explanation.isCut)
        return reply;
    reply.json.add("truncated", true);
    const bool isAtLimit = explanation.causes.size() == (isUsualText ? usualLinksInText : request.limit);
    reply.text.add(fmt::format("The nearest {} ", counted(explanation.causes.size(), "cause")), Style::Faint);
    if (!isAtLimit)
        reply.text.line("(for older ones, go to the step of one of these and ask again)", Style::Faint);
    reply.isCut = isAtLimit;
    reply.rest = fmt::format("why {} --limit {}", expression, 10 * explanation.causes.size());
    return reply;
}

} // namespace

DebugCommand whyCommand() {
    return {
        .name = "why",
        .arguments = "EXPR",
        .help = "Show the assignments and branches behind a value, and where a NaN was made",
        .handler = explainExpression,
        .completes = Completes::Expressions,
        .details = "It follows each component through calls, loops and shared memory, and from a read of a "
                   "buffer or a texture to the command and invocation that wrote it. A filtered read lists "
                   "its texels and their weights. For a NaN or an infinity it names the operation that made "
                   "it, however far back that is.\n\n"
                   "It leaves the place as it is. `--limit` keeps the causes that are nearest to the value; "
                   "the text has 40 by default.",
        .example = "why color\nwhy hit.normal.y --limit 10",
        .result =
            "{name: string, type: string, value: any, causes: [{...value, kind: 'assignment' | 'branch' | "
            "'input' | 'read' | 'texel' | 'write', file: string, line: integer, ...moment, command?: "
            "string (the path of a write), weight?: real (of a texel), note?: string, causes: [integer] "
            "(its own, as indexes)}] (newest first), direct: [integer] (the causes that the expression "
            "reads), origin?: {file: string, line: integer, hit: integer (which execution of that line, "
            "from 1), message: string, ...moment, command?: string}, notes?: [string], ...cut}"};
}

} // namespace reticle
