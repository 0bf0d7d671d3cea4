#include "ui/cli/causes/cause_commands.h"
#include "ui/cli/causes/moments.h"
#include "ui/cli/commands/frame_commands.h"
#include "ui/cli/commands/row_range.h"
#include "ui/cli/output/table.h"
#include "ui/cli/output/values.h"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

namespace reticle {
namespace {

// An array even where the format has one channel.
Json jsonOfChannels(const std::optional<Value>& texel) {
    if (!texel)
        return {};
    return texel->parts.empty() ? Json::array(std::array{*texel}, jsonOfContents)
                                : Json::array(texel->parts, jsonOfContents);
}

std::string pixelCommandFor(const PixelEvent& event, const PixelEvent::Fragment& fragment) {
    return fmt::format("pixel {} --fragment {}{} --at {}", fmt::join(event.pixel, " "), fragment.number,
                       fragment.layer == 0 ? "" : fmt::format(" --layer {}", fragment.layer),
                       pathArgument(event.command));
}

std::string vertexCommandFor(const PixelEvent& event, const PixelEvent::Fragment& fragment) {
    return fmt::format("vertex {}{} --at {}", fragment.vertices.at(0),
                       fragment.instance == 0 ? "" : fmt::format(" --instance {}", fragment.instance),
                       pathArgument(event.command));
}

std::vector<std::string> invocationCommandsFor(const PixelEvent& event,
                                               const PixelEvent::Fragment& fragment) {
    std::vector<std::string> commands;
    commands.reserve(fragment.makers.size());
    for (const StageInvocation& maker : fragment.makers)
        commands.push_back(fmt::format(
            "invocation {} {} {}{} --at {}", stageName(maker.stage), maker.primitive, maker.number,
            fragment.instance == 0 ? "" : fmt::format(" --instance {}", fragment.instance),
            pathArgument(event.command)));
    return commands;
}

std::string historyCommandFor(const PixelHistory::Lead& lead) {
    return fmt::format("history {} {}", pathArgument(lead.path), fmt::join(lead.pixel, " "));
}

Json jsonOfEvent(const PixelEvent& event, size_t order) {
    Json json = Json::object({{"command", event.command}});
    if (const auto& fragment = event.fragment) {
        json.add("primitive", fragment->primitive);
        json.add("outcome", toString(fragment->outcome));
        json.add("output", jsonOfChannels(fragment->output));
        json.add("fragment", fragment->number);
        json.add("instance", fragment->instance);
        json.add("vertices", Json::array(fragment->vertices));
        json.add("depth", fragment->depth);
        json.add("debug", pixelCommandFor(event, *fragment));
        if (!fragment->makers.empty())
            json.add("invocations", Json::array(invocationCommandsFor(event, *fragment)));
    } else {
        json.add("what", event.what);
    }
    if (const auto& store = event.store) {
        json.add("writer", store->writer);
        json.add("file", store->file);
        json.add("line", store->line);
        addMoment(json, store->moment);
    }
    json.add("after", jsonOfChannels(event.after));
    json.add("label", event.label);
    json.add("resource", event.resource);
    json.add("pixel", Json::array(event.pixel));
    json.add("order", order);
    return json;
}

Json jsonOfLead(const PixelHistory::Lead& lead) {
    return Json::object({{"resource", lead.resource},
                         {"path", lead.path},
                         {"pixel", Json::array(lead.pixel)},
                         {"history", historyCommandFor(lead)}});
}

TextCell verdictOn(FragmentOutcome outcome) {
    switch (outcome) {
    case FragmentOutcome::Depth: return {"failed the depth test", Style::Warning};
    case FragmentOutcome::Stencil: return {"failed the stencil test", Style::Warning};
    case FragmentOutcome::Discard: return {"discarded", Style::Warning};
    case FragmentOutcome::Culled: return {"culled", Style::Warning};
    case FragmentOutcome::Scissor: return {"outside the scissor", Style::Warning};
    case FragmentOutcome::Passed: break;
    }
    return {"passed", Style::Good};
}

StyledText textOfEvent(const PixelEvent& event) {
    const auto& fragment = event.fragment;
    StyledText text = textOfTable({{{event.command, Style::Place},
                                    {event.label, Style::Strong},
                                    fragment ? verdictOn(fragment->outcome) : TextCell{event.what}}},
                                  "");
    std::vector<TextRow> details;
    const auto add = [&](const char* name, const std::string& detail, Style style = Style::Plain) {
        details.push_back({{name, Style::Faint}, {detail, style}});
    };
    if (fragment)
        add("from", fmt::format("primitive {} (vertices {}) at depth {}", fragment->primitive,
                                fmt::join(fragment->vertices, ", "), fragment->depth));
    if (const auto& store = event.store)
        add("from", fmt::format("a {}'s store at {}:{}", store->writer, store->file, store->line));
    if (fragment && fragment->output)
        add("output", toString(*fragment->output));
    if (event.after && (!fragment || fragment->outcome == FragmentOutcome::Passed))
        add("after", toString(*event.after));
    if (fragment)
        add("step it", pixelCommandFor(event, *fragment), Style::Name);
    if (fragment)
        for (const std::string& command : invocationCommandsFor(event, *fragment))
            add("", command, Style::Name);
    if (fragment && !fragment->vertices.empty())
        add("", vertexCommandFor(event, *fragment), Style::Name);
    if (event.store && event.store->moment)
        add("step it", commandForMoment(*event.store->moment), Style::Name);
    return text.add(textOfTable(details));
}

StyledText textOfLeads(const std::vector<PixelHistory::Lead>& leads) {
    if (leads.empty())
        return {};
    std::vector<TextRow> table;
    table.reserve(leads.size());
    for (const PixelHistory::Lead& lead : leads)
        table.push_back({{lead.resource, Style::Faint}, {historyCommandFor(lead), Style::Name}});
    return StyledText()
        .line("The last writer reads earlier passes. For the same place in them:")
        .add(textOfTable(table));
}

bool holdsNaN(const Value& value) {
    const float* const number = std::get_if<float>(&value.scalar);
    return (number != nullptr && std::isnan(*number)) || std::ranges::any_of(value.parts, holdsNaN);
}

bool wroteNaN(const PixelEvent& event) {
    return event.fragment ? event.fragment->outcome == FragmentOutcome::Passed && event.fragment->output &&
                                holdsNaN(*event.fragment->output)
                          : event.after && holdsNaN(*event.after);
}

// A pixel's words end in its two numbers, and then perhaps in options and a range of rows.
bool namesElement(const Request& request) {
    Request rest = request;
    const RowRange skipped(rest);
    rest.words.option("--layer");
    const std::string_view last = rest.words.peekLast();
    return last.ends_with(']') ||
           (last == rest.words.peekAll() &&
            last.find_first_not_of("-0123456789.") != std::string_view::npos) ||
           last.find("].") != std::string_view::npos;
}

Reply showHistory(Request& request) {
    if (namesElement(request))
        return showElementHistory(request);
    const RowRange range(request);
    const uint32_t layer = request.words.numberOption<uint32_t>("--layer").value_or(0);
    const std::string y = request.words.lastWord("X");
    const auto column = wholeNumber<int64_t>(request.words.lastWord("Y"), "X");
    const auto row = wholeNumber<int64_t>(y, "Y");
    const PixelHistory history = request.session.history(request.words.restAsName(), column, row, layer);

    Reply reply;
    reply.text.add(fmt::format("Pixel {},{} of ", column, row)).line(history.resource, Style::Strong);
    Json fragments = Json::array();
    Json writes = Json::array();
    for (uint64_t order = range.first(); order < range.end(history.events.size()); ++order) {
        const PixelEvent& event = history.events[order];
        if (event.fragment || event.store)
            fragments.append(jsonOfEvent(event, order));
        if (!event.fragment)
            writes.append(jsonOfEvent(event, order));
        reply.text.add(textOfEvent(event));
    }
    if (history.events.empty())
        reply.text.line("Nothing has written it.");
    reply.json = Json::object({{"resource", history.resource},
                               {"fragments", fragments},
                               {"writes", writes},
                               {"leads", Json::array(history.leads, jsonOfLead)}});
    range.markIfPart(reply, history.events.size());
    reply.text.add(textOfLeads(history.leads));
    if (!history.leads.empty() && std::ranges::any_of(history.events, wroteNaN))
        reply.text.line("A NaN may also come from elsewhere in them: 'fetch NAME' says where one has any.");
    return reply;
}

} // namespace

DebugCommand historyCommand() {
    return {
        .name = "history",
        .arguments = "[NAME] X Y [--layer N] | NAME[INDEX]",
        .help = "Show all that happened to a pixel, or every write to a buffer's element",
        .handler = showHistory,
        .completes = Completes::Paths,
        .details = "NAME is an image; by default the picture that the current node draws, and at the "
                   "root the final one. Clears, copies, resolves and the stores of shaders are listed too. "
                   "Each fragment comes "
                   "with the command that steps it, even if it was culled, discarded or failed a test. "
                   "The end names the same place in the earlier pictures that the last writer reads.\n\n"
                   "An element is named as a shader spells it, or by its buffer's label and an index. Every "
                   "store, atomic operation, copy, fill and host write in the frame is listed with the value "
                   "that it left, and an invocation's with the command that stops at it.",
        .example = "history 130 190\nhistory depth 130 190\nhistory particles[3].position.x",
        .result =
            "{resource: string, fragments: [{...event, primitive: integer, outcome: 'passed' | "
            "'depth' | 'stencil' | 'discard' | 'culled' | 'scissor', output: [any] | null, "
            "fragment: integer, instance: integer, vertices: [integer], depth: real, debug: string "
            "(the command that steps it), invocations?: [string] (those that step the tessellation or "
            "geometry shader behind it)} | store], writes: [{...event, what: string} | store], leads: "
            "[{resource: "
            "string, path: string, pixel: [integer], history: string (a command)}], ...cut} | "
            "{element: string, type: string, first: any (before the frame), fragments: [{command: string, "
            "what: string (such as thread, fragment, copy, fill or host write), after: any, order: integer, "
            "file?: string, line?: integer, atomic?: boolean, step?: integer | null, invocation?: "
            "invocation, "
            "debug?: string (the command that stops there)}], ...cut}"};
}

} // namespace reticle
