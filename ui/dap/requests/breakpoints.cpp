#include "ui/cli/commands/words.h"
#include "ui/dap/requests/requests.h"

namespace reticle::dap {
namespace {

using Kind = WantedBreakpoint::Kind;

WantedBreakpoint wantedOf(Kind kind, const Arguments& given) {
    return {.kind = kind,
            .condition = std::string(trimmed(given["condition"].textOr(""))),
            .hits = std::string(trimmed(given["hitCondition"] ? given["hitCondition"].spelled() : "")),
            .message = given["logMessage"].textOr("")};
}

Json replaceBreakpoints(Adapter& adapter, Kind kind, const SourceKey& source,
                        const std::vector<WantedBreakpoint>& wanted) {
    return Json::object(
        {{"breakpoints", adapter.breakpoints.replace(adapter.opened.get(), kind, source, wanted)}});
}

Json setBreakpoints(Adapter& adapter, const Arguments& arguments) {
    // An editor sends its lines again as it saves, and they are lines of the new text.
    reloadIfSaved(adapter);
    const SourceKey source = adapter.sources.keyOf(arguments["source"]);
    std::vector<WantedBreakpoint> wanted;
    for (const Arguments& given : arguments["breakpoints"].items())
        wanted.emplace_back(wantedOf(Kind::Line, given)).line = adapter.style.lineFromClient(given["line"]);
    if (!arguments["breakpoints"])
        for (const Arguments& line : arguments["lines"].items())
            wanted.push_back({.line = adapter.style.lineFromClient(line)});
    for (WantedBreakpoint& one : wanted)
        one.source = source;
    return replaceBreakpoints(adapter, Kind::Line, source, wanted);
}

template <Kind kind>
Json setNamedBreakpoints(Adapter& adapter, const Arguments& arguments) {
    std::vector<WantedBreakpoint> wanted;
    for (const Arguments& given : arguments["breakpoints"].items())
        wanted.emplace_back(wantedOf(kind, given)).name =
            trimmed(given[kind == Kind::Data ? "dataId" : "name"].text());
    return replaceBreakpoints(adapter, kind, {}, wanted);
}

// The variable that a request names, as an expression and the frame in which that means it.
std::pair<Viewpoint, std::string> subjectOf(Adapter& adapter, const Arguments& arguments) {
    const std::string name = arguments["name"].text();
    const int64_t reference = arguments["variablesReference"].integerOr(0);
    if (reference == 0)
        return {viewpointOf(adapter, arguments["frameId"]), name};
    const VariableTree::Node& parent = adapter.variables.at(reference);
    return {parent.view, VariableTree::expressionOf(parent, name)};
}

Json describeDataBreakpoint(Adapter& adapter, const Arguments& arguments) {
    const auto [view, expression] = subjectOf(adapter, arguments);
    try {
        if (view.thread != adapter.threads.current())
            fail("not-here", "only the thread that is being stepped can be watched");
        if (expression.empty())
            fail("unknown-name", "no expression names this variable here");
        evaluateFrom(adapter, view, expression);
    } catch (const Error& error) {
        return Json::object({{"dataId", Json()}, {"description", error.what()}});
    }
    adapter.breakpoints.setFrameOf(expression, view.frame);
    return Json::object({{"dataId", expression},
                         {"description", expression},
                         {"accessTypes", Json::array(std::array{"write"})}});
}

} // namespace

std::vector<RequestKind> breakpointRequests() {
    return {{"setBreakpoints", setBreakpoints},
            {"setFunctionBreakpoints", setNamedBreakpoints<Kind::Function>},
            {"setDataBreakpoints", setNamedBreakpoints<Kind::Data>},
            {"dataBreakpointInfo", describeDataBreakpoint}};
}

} // namespace reticle::dap
