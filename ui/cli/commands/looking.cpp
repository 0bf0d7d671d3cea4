#include "ui/cli/analyses/overview_commands.h"
#include "ui/cli/causes/cause_commands.h"
#include "ui/cli/commands/command.h"
#include "ui/cli/commands/disassemble_command.h"
#include "ui/cli/commands/lanes_command.h"
#include "ui/cli/commands/source_command.h"
#include "ui/cli/output/listing.h"
#include "ui/cli/output/stops.h"
#include "ui/cli/output/values.h"

namespace reticle {
namespace {

Reply printExpression(Request& request) {
    const Value value = request.session.evaluate(request.words.rest("EXPR"), request.limit);
    return {jsonOfValue(value), textOfValue(value).line()};
}

Reply addDisplay(Request& request) {
    const Display display = request.session.addDisplay(request.words.rest("EXPR"));
    return {jsonOfDisplay(display), textOfDisplay(display)};
}

Reply deleteDisplay(Request& request) {
    const int id = request.words.number<int>("N", 1);
    request.words.expectEnd();
    request.session.deleteDisplay(id);
    return {Json::object({{"id", id}}), StyledText().line(fmt::format("Deleted display {}.", id))};
}

Reply replyWithVariables(const std::vector<Value>& variables) {
    return {Json::object({{"variables", jsonOfValues(variables)}}),
            variables.empty() ? StyledText().line("No variables here.") : textOfValues(variables)};
}

Reply showLocals(Request& request) {
    request.words.expectEnd();
    return replyWithVariables(request.session.locals(request.limit));
}

Reply showGlobals(Request& request) {
    request.words.expectEnd();
    return replyWithVariables(request.session.globals(request.limit));
}

StyledText numberedFrame(size_t index, const StackFrame& frame, bool selected) {
    StyledText text(fmt::format("#{}  ", index), selected ? Style::Strong : Style::Faint);
    return text.add(textOfStackFrame(frame)).line();
}

Reply showBacktrace(Request& request) {
    request.words.expectEnd();
    const std::vector<StackFrame> frames = request.session.backtrace();
    Reply reply{Json::object({{"frames", Json::array(frames, jsonOfStackFrame)}})};
    for (size_t index = 0; index < frames.size(); ++index)
        reply.text.add(numberedFrame(index, frames[index], index == request.session.selectedFrame()));
    if (frames.empty())
        reply.text.line("No function is running.");
    return reply;
}

Reply selectFrame(Request& request) {
    Session& session = request.session;
    const size_t index = request.words.empty() ? session.selectedFrame() : request.words.number<size_t>("N");
    request.words.expectEnd();
    const StackFrame frame = session.selectFrame(index);
    Reply reply{jsonOfStackFrame(frame), numberedFrame(index, frame, true)};
    reply.json.add("frame", index);
    reply.text.add(listedLine(session.files(), frame.file, frame.line));
    return reply;
}

Json jsonOfTraceRow(const TraceRow& row) {
    return Json::object(
        {{"step", row.step}, {"file", row.file}, {"line", row.line}, {"values", jsonOfValues(row.values)}});
}

Reply showTrace(Request& request) {
    const std::string line = request.words.option("--line").value_or("");
    request.words.expectEnd();
    const Trace trace = request.session.trace(line, request.limit);
    Reply reply{Json::object({{"rows", Json::array(trace.rows, jsonOfTraceRow)}})};
    for (const TraceRow& row : trace.rows) {
        reply.text.add(fmt::format("step {:<{}}  ", row.step, std::to_string(trace.rows.back().step).size()),
                       Style::Faint);
        reply.text.add(fmt::format("{}:{}", row.file, row.line), Style::Place);
        for (const Value& value : row.values)
            reply.text.add("  ").add(textOfValue(value));
        reply.text.line();
    }
    if (trace.rows.empty())
        reply.text.line("Nothing ran there.");
    if (!trace.note.empty()) {
        reply.json.add("note", trace.note);
        reply.text.line(trace.note, Style::Warning);
    }
    markIfCut(reply, trace.rows.size(), trace.total);
    return reply;
}

Reply assertExpression(Request& request) {
    const std::string expression = request.words.rest("EXPR");
    request.session.require(expression);
    return {Json::object({{"expression", expression}}), StyledText("Holds: ", Style::Good).line(expression)};
}

std::vector<DebugCommand> valueCommands() {
    return {
        {.name = "print",
         .aliases = {"p"},
         .arguments = "EXPR",
         .help = "Show the value of a GLSL expression",
         .handler = printExpression,
         .completes = Completes::Expressions,
         .details = "EXPR may have variables, members, indexes, swizzles, operators, constructors and "
                    "built-in functions. It gives the bits that the shader would. `keys[10:20]` is a slice "
                    "of an array: elements 10 to 19. Either bound may be left out.",
         .example = "print normalize(dir).xy\nprint lights[2].color\nprint keys[10:20]",
         .result = "value"},
        {.name = "lanes",
         .arguments = "EXPR",
         .help = "Show it in each invocation of the quad or workgroup",
         .handler = showLanes,
         .completes = Completes::Expressions,
         .details = "`>` marks the picked one. A lane that took another branch is not active here, and has "
                    "no value.",
         .example = "lanes uv",
         .result = "{type: string | null, lanes: [{invocation: invocation | {primitive: [integer]}, active: "
                   "boolean, helper: boolean, "
                   "picked: boolean, value: any, state?: 'uninitialized' | 'optimized-out'}], ...cut}"},
        {.name = "display",
         .arguments = "EXPR",
         .help = "Show it now and at every stop",
         .handler = addDisplay,
         .completes = Completes::Expressions,
         .details = "Where the expression has no value, the stop says why.",
         .example = "display total",
         .result = "display"},
        {.name = "undisplay",
         .arguments = "N",
         .help = "Stop showing one",
         .handler = deleteDisplay,
         .example = "undisplay 1",
         .result = "{id: integer}"},
        {.name = "locals",
         .help = "Show the parameters and the variables in scope",
         .handler = showLocals,
         .details = "A stop is before its line runs, so what that line assigns is not there yet.",
         .example = "locals",
         .result = "{variables: [value]}"},
        {.name = "globals",
         .help = "Show inputs, outputs, uniforms, buffers and shared memory",
         .handler = showGlobals,
         .example = "globals",
         .result = "{variables: [value]}"},
    };
}

} // namespace

CommandTopic lookingCommands() {
    CommandTopic topic{"Look", valueCommands()};
    topic.commands.insert(
        topic.commands.end(),
        {
            {.name = "backtrace",
             .aliases = {"bt", "where"},
             .help = "Show the calls that led here, innermost first",
             .handler = showBacktrace,
             .example = "backtrace",
             .result = "{frames: [place]}"},
            {.name = "frame",
             .aliases = {"f"},
             .arguments = "[N]",
             .help = "Look from one of those calls until the next move",
             .handler = selectFrame,
             .details = "`print`, `locals` and `source` then see that call's variables and lines.",
             .example = "frame 1",
             .result = "{...place, frame: integer}"},
            {.name = "source",
             .arguments = "[PLACE] [--out FILE]",
             .help = "Show the lines near here, or FILE, [FILE:]LINE or [FILE:]FIRST-LAST",
             .handler = showSource,
             .completes = Completes::Places,
             .details = "`>` marks the current line, and `*` a breakpoint. A trace carries its sources, so "
                        "no other file is needed. `--out` writes the whole file instead, for `edit`.",
             .example = "source\nsource lit.frag:40-60",
             .result = "{file: string, line: integer (the current one, or 0), lines: [{line: integer, text: "
                       "string}], ...cut} | {file: string, out: string}"},
            {.name = "disassemble",
             .aliases = {"disas"},
             .arguments = "[N] [--all]",
             .help = "Show the N SPIR-V instructions on each side of the next one, or all of them",
             .handler = showDisassembly,
             .details = "`=>` marks the one that runs next. `stepi` runs it, and `print %12` or `print "
                        "%name` shows a result.",
             .example = "disassemble\ndisassemble 30",
             .result = "{instructions: [{index: integer, text: string, current: boolean, file?: string, "
                       "line?: integer}], ...cut}"},
            {.name = "trace",
             .arguments = "[--line LINE]",
             .help = "Show what each executed line produced, over the whole run",
             .handler = showTrace,
             .completes = Completes::Places,
             .details = "It leaves the place as it is. Read down to the first value that is wrong, then "
                        "`seek` to that step.",
             .example = "trace\ntrace --line 36",
             .result = "{rows: [{step: integer, file: string, line: integer, values: [value]}], note?: "
                       "string (the run reached the step limit), ...cut}"},
            whyCommand(),
            {.name = "assert",
             .arguments = "EXPR",
             .help = "Fail unless the expression is true",
             .handler = assertExpression,
             .completes = Completes::Expressions,
             .details = "A false one is the error `assertion-failed`, and makes the exit status 1.",
             .example = "assert abs(length(normal) - 1.0) < 1e-4",
             .result = "{expression: string}"},
        });
    const std::vector<DebugCommand> overview = overviewCommands();
    topic.commands.insert(topic.commands.end(), overview.begin(), overview.end());
    return topic;
}

} // namespace reticle
