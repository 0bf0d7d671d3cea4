#include "ui/cli/analyses/overview_commands.h"

#include "debugger/line_values.h"
#include "ui/cli/output/table.h"
#include "ui/cli/output/values.h"

#include <fmt/format.h>

namespace reticle {
namespace {

std::string assignmentsText(const std::vector<Value>& values) {
    std::string text;
    for (const Value& value : values)
        text += fmt::format("{}{} = {}", text.empty() ? "" : ", ", value.name, toString(value));
    return text;
}

std::vector<Value> valuesOfLine(const LineRun& line) {
    std::vector<Value> values;
    values.reserve(line.values.size());
    for (const ProducedValue& produced : line.values)
        values.push_back(produced.value);
    return values;
}

Json jsonOfLineRun(const LineRun& line) {
    return Json::object({{"file", line.file},
                         {"line", line.line},
                         {"step", line.step ? Json(*line.step) : Json()},
                         {"hits", line.hits},
                         {"values", jsonOfValues(valuesOfLine(line))}});
}

Json jsonOfShownLoop(const ShownLoop& loop) {
    return Json::object(
        {{"file", loop.file}, {"line", loop.line}, {"pass", loop.pass}, {"passes", loop.passes}});
}

TextRow rowOfLineRun(const LineRun& line, const std::vector<ShownLoop>& loops) {
    const TextCell place{fmt::format("{}:{}", line.file, line.line), line.step ? Style::Place : Style::Faint};
    if (!line.step)
        return {place, {}, {line.hits == 0 ? "did not run" : "runs in another pass or call", Style::Faint}};
    std::string text = assignmentsText(valuesOfLine(line));
    for (const ShownLoop& loop : loops)
        if (loop.file == line.file && loop.line == line.line)
            text += (text.empty() ? "" : "  ") +
                    (loop.pass > loop.passes ? fmt::format("(after pass {})", loop.passes)
                                             : fmt::format("(pass {} of {})", loop.pass, loop.passes));
    return {place, {fmt::format("step {}", *line.step), Style::Faint}, {text}};
}

Reply showLineValues(Request& request) {
    const std::optional<uint64_t> step = request.words.numberOption<uint64_t>("--step");
    request.words.expectEnd();
    LineValues values = request.session.lineValues({step, request.limit});
    const size_t total = values.lines.size();
    if (request.limit != 0 && total > request.limit)
        values.lines.resize(request.limit);
    Reply reply{Json::object({{"step", values.step},
                              {"steps", values.steps},
                              {"lines", Json::array(values.lines, jsonOfLineRun)},
                              {"loops", Json::array(values.loops, jsonOfShownLoop)}})};
    std::vector<TextRow> rows;
    rows.reserve(values.lines.size());
    for (const LineRun& line : values.lines)
        rows.push_back(rowOfLineRun(line, values.loops));
    reply.text = textOfTable(rows, "");
    if (!values.note.empty()) {
        reply.json.add("note", values.note);
        reply.text.line(values.note, Style::Warning);
    }
    markIfCut(reply, values.lines.size(), total);
    return reply;
}

Json jsonOfPassValue(const PassValue& pass) {
    return Json::object({{"pass", pass.pass},
                         {"step", pass.step},
                         {"value", pass.value ? jsonOfContents(*pass.value) : Json()}});
}

Reply showPassValues(Request& request) {
    const std::optional<uint64_t> step = request.words.numberOption<uint64_t>("--step");
    const Probe probe = request.session.probe({.expression = request.words.rest("EXPR"),
                                               .step = step,
                                               .mostPasses = request.limit == 0 ? SIZE_MAX : request.limit,
                                               .limit = request.limit});
    Reply reply{Json::object({{"file", probe.file}, {"line", probe.line}, {"assigned", probe.isAssigned}})};
    if (!probe.loop)
        fail("bad-arguments", "{}:{} is not in a loop at step {}; 'values' lists steps that are", probe.file,
             probe.line, probe.step);
    reply.json.add("passes", Json::array(probe.passes, jsonOfPassValue));
    reply.text.line(fmt::format("{} {}:{}, in the loop at line {}",
                                probe.isAssigned ? "As assigned at" : "Before", probe.file, probe.line,
                                probe.loop->line));
    std::vector<TextRow> rows;
    rows.reserve(probe.passes.size());
    for (const PassValue& pass : probe.passes)
        rows.push_back(
            {{fmt::format("pass {}", pass.pass), Style::Place},
             {fmt::format("step {}", pass.step), Style::Faint},
             pass.value ? TextCell{toString(*pass.value)} : TextCell{"no value here", Style::Faint}});
    reply.text.add(textOfTable(rows));
    markIfCut(reply, probe.passes.size(), probe.loop->passes);
    return reply;
}

Json jsonOfCallMade(const CallMade& call) {
    Json json = Json::object({{"function", call.function},
                              {"file", call.file},
                              {"line", call.line},
                              {"step", call.step},
                              {"steps", call.steps},
                              {"arguments", jsonOfValues(call.arguments)},
                              {"makes_calls", call.makesCalls}});
    if (call.result)
        json.add("result", jsonOfValue(*call.result));
    return json;
}

TextRow rowOfCallMade(const CallMade& call, std::string_view indent) {
    return {{fmt::format("step {}", call.step), Style::Faint},
            {fmt::format("{}:{}", call.file, call.line), Style::Place},
            {counted(call.steps, "step"), Style::Faint},
            {fmt::format("{}{}({}){}", indent, call.function, assignmentsText(call.arguments),
                         call.result ? " = " + toString(*call.result) : "")}};
}

Reply showCallsMade(Request& request) {
    const uint64_t step = request.words.numberOption<uint64_t>("--step").value_or(0);
    request.words.expectEnd();
    const CallTree tree = request.session.calls(step, request.limit);
    Reply reply{Json::object(
        {{"call", jsonOfCallMade(tree.call)}, {"calls", Json::array(tree.calls, jsonOfCallMade)}})};
    std::vector<TextRow> rows{rowOfCallMade(tree.call, "")};
    for (const CallMade& call : tree.calls)
        rows.push_back(rowOfCallMade(call, "  "));
    reply.text = textOfTable(rows, "");
    markIfCut(reply, tree.calls.size(), tree.total);
    return reply;
}

} // namespace

std::vector<DebugCommand> overviewCommands() {
    static const std::string call = "{function: string, file: string, line: integer (of the call), step: "
                                    "integer (its first), steps: integer, "
                                    "arguments: [value], makes_calls: boolean, result?: value}";
    static const std::string tree = "{call: " + call + ", calls: [" + call + "], ...cut}";
    return {
        {.name = "values",
         .arguments = "[--step N]",
         .help = "Show what each line produced, in one pass of each loop",
         .handler = showLineValues,
         .details =
             "The passes and calls are those that hold the current step, or step N. Of any other loop or "
             "function, the nearest is shown. It leaves the place as it is.",
         .example = "values\nvalues --step 120",
         .result =
             "{step: integer, steps: integer (of the whole run), lines: [{file: string, line: integer, step: "
             "integer | null (it did not run in these passes and calls), hits: integer (over the whole run), "
             "values: [value]}], loops: [{file: string, line: integer, pass: integer (from 1), passes: "
             "integer}], note?: string (the run reached the step limit), ...cut}"},
        {.name = "passes",
         .arguments = "EXPR [--step N]",
         .help = "Show it at this statement in each pass of the loop",
         .handler = showPassValues,
         .completes = Completes::Expressions,
         .details =
             "If the statement assigns the expression, it shows what is assigned. A loop with more passes "
             "than the limit is sampled evenly.",
         .example = "passes t\npasses length(p) --step 120",
         .result = "{file: string, line: integer, assigned: boolean, passes: [{pass: integer, step: integer, "
                   "value: any}], ...cut}"},
        {.name = "calls",
         .arguments = "[--step N]",
         .help = "List the calls that a call makes, with their arguments and results",
         .handler = showCallsMade,
         .details =
             "It starts at the entry function. Give a call's step to list its own calls, or `seek` to it.",
         .example = "calls\ncalls --step 5",
         .result = tree},
    };
}

} // namespace reticle
