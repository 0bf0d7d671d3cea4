#include "ui/cli/commands/command.h"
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
    markIfCut(reply, trace.rows.size(), trace.total);
    return reply;
}

Reply assertExpression(Request& request) {
    const std::string expression = request.words.rest("EXPR");
    request.session.require(expression);
    return {Json::object({{"expression", expression}}), StyledText("Holds: ", Style::Good).line(expression)};
}

} // namespace

CommandTopic lookingCommands() {
    using enum Completes;
    return {"Look",
            {
                {"print", {"p"}, "EXPR", "Show the value of a GLSL expression", printExpression, Expressions},
                {"lanes",
                 {},
                 "EXPR",
                 "Show it in each invocation of the quad or workgroup",
                 showLanes,
                 Expressions},
                {"display", {}, "EXPR", "Show it now and at every stop", addDisplay, Expressions},
                {"undisplay", {}, "N", "Stop showing one", deleteDisplay},
                {"locals", {}, "", "Show the parameters and the variables in scope", showLocals},
                {"globals", {}, "", "Show inputs, outputs, uniforms, buffers and shared memory", showGlobals},
                {"backtrace",
                 {"bt", "where"},
                 "",
                 "Show the calls that led here, innermost first",
                 showBacktrace},
                {"frame", {"f"}, "[N]", "Look from one of those calls until the next move", selectFrame},
                {"source",
                 {},
                 "[PLACE]",
                 "Show the lines near here, or FILE, [FILE:]LINE or [FILE:]FIRST-LAST",
                 showSource,
                 Places},
                {"trace",
                 {},
                 "[--line LINE]",
                 "Show what each executed line produced, over the whole run",
                 showTrace,
                 Places},
                {"assert", {}, "EXPR", "Fail unless the expression is true", assertExpression, Expressions},
            }};
}

} // namespace reticle
