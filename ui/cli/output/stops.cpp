#include "ui/cli/output/stops.h"

#include "ui/cli/output/lines.h"
#include "ui/cli/output/listing.h"
#include "ui/cli/output/values.h"

#include <fmt/core.h>

namespace reticle {
namespace {

struct ReasonWords {
    const char* code;
    const char* heading;
};

ReasonWords wordsFor(Stop::Reason reason) {
    switch (reason) {
    case Stop::Reason::Entry: return {"entry", "Entered "};
    case Stop::Reason::Breakpoint: return {"breakpoint", "Breakpoint "};
    case Stop::Reason::Watchpoint: return {"watchpoint", "Watchpoint "};
    case Stop::Reason::Discard: return {"discard", "Discarded in "};
    case Stop::Reason::End: return {"end", "Ended in "};
    case Stop::Reason::Start: return {"start", "Back at the start of "};
    case Stop::Reason::Limit: return {"limit", "Reached the step limit in "};
    case Stop::Reason::Step: break;
    }
    return {"step", ""};
}

// Either may be the present value, since a run backwards stops just before the change.
StyledText textOfChange(const Value& before, const Value& after) {
    StyledText text(after.name, Style::Name);
    return text.line(fmt::format(" changes from {} to {}", toString(before), toString(after)));
}

} // namespace

Json jsonOfStop(const Stop& stop) {
    Json json = Json::object({{"reason", wordsFor(stop.reason).code},
                              {"file", stop.place.file},
                              {"line", stop.place.line},
                              {"function", stop.place.function},
                              {"step", stop.step}});
    if (stop.breakpoint != 0)
        json.add("id", stop.breakpoint);
    if (stop.change.size() == 2) {
        json.add("old", jsonOfValue(stop.change[0]));
        json.add("new", jsonOfValue(stop.change[1]));
    }
    if (stop.result)
        json.add("returned", jsonOfValue(*stop.result));
    if (!stop.displays.empty())
        json.add("displays", Json::array(stop.displays, jsonOfDisplay));
    if (stop.reason == Stop::Reason::End)
        json.add("outputs", jsonOfValues(stop.outputs));
    if (!stop.instruction.empty())
        json.add("instruction", stop.instruction);
    if (!stop.printed.empty())
        json.add("printed", Json::array(stop.printed));
    if (!stop.note.empty())
        json.add("note", stop.note);
    return json;
}

StyledText textOfStop(const Stop& stop, const std::vector<SourceFile>& files) {
    StyledText text;
    for (const std::string& line : stop.printed)
        text.add(textOfLines(line));
    text.add(wordsFor(stop.reason).heading, Style::Strong);
    if (stop.reason == Stop::Reason::Breakpoint || stop.reason == Stop::Reason::Watchpoint)
        text.add(fmt::format("{}, ", stop.breakpoint), Style::Strong);
    text.add(textOfStackFrame(stop.place)).line(fmt::format(", step {}", stop.step), Style::Faint);
    // Elsewhere the line shown is about to run; at the end it would seem so too.
    if (stop.reason != Stop::Reason::End)
        text.add(listedLine(files, stop.place.file, stop.place.line));
    if (!stop.instruction.empty())
        text.add("     => ", Style::Strong).line(stop.instruction);
    if (stop.change.size() == 2)
        text.add(textOfChange(stop.change[0], stop.change[1]));
    if (stop.result)
        text.add("Returned ").add(stop.result->type + " ", Style::Faint).line(toString(*stop.result));
    text.add(textOfValues(stop.outputs));
    for (const Display& display : stop.displays)
        text.add(textOfDisplay(display));
    if (!stop.note.empty())
        text.line(stop.note, Style::Warning);
    return text;
}

Json jsonOfDisplay(const Display& display) {
    Json json = display.value ? jsonOfValue(*display.value)
                              : Json::object({{"name", display.expression},
                                              {"type", Json()},
                                              {"value", Json()},
                                              {"error", display.error}});
    json.add("id", display.id);
    return json;
}

StyledText textOfDisplay(const Display& display) {
    StyledText text(fmt::format("{}: ", display.id), Style::Faint);
    if (display.value)
        return text.add(textOfValue(*display.value)).line();
    return text.add(display.expression, Style::Name).line(fmt::format(" ({})", display.error), Style::Faint);
}

Json jsonOfStackFrame(const StackFrame& frame) {
    return Json::object({{"function", frame.function}, {"file", frame.file}, {"line", frame.line}});
}

StyledText textOfStackFrame(const StackFrame& frame) {
    StyledText text(frame.function, Style::Name);
    return text.add(" at ").add(fmt::format("{}:{}", frame.file, frame.line), Style::Place);
}

} // namespace reticle
