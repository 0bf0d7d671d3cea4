#include "ui/cli/commands/frame_commands.h"
#include "ui/cli/output/table.h"

#include <algorithm>

namespace reticle {
namespace {

struct EdgeWords {
    const char* code;
    const char* verb;
    const char* preposition;
};

EdgeWords wordsForEdge(FrameGraph::Edge::Kind kind) {
    switch (kind) {
    case FrameGraph::Edge::Kind::Overwrites: return {"overwrites", "overwrites", "after"};
    case FrameGraph::Edge::Kind::Semaphore: return {"semaphore", "waits for", "from"};
    case FrameGraph::Edge::Kind::Reads: break;
    }
    return {"reads", "reads", "from"};
}

Json jsonOfPassOutput(const FrameGraph::Output& output) {
    return Json::object({{"resource", output.resource},
                         {"path", output.path},
                         {"presented", output.isPresented},
                         {"read", output.isRead}});
}

Json jsonOfPass(const FrameGraph::Pass& pass) {
    return Json::object({{"path", pass.path},
                         {"label", pass.label},
                         {"outputs", Json::array(pass.outputs, jsonOfPassOutput)}});
}

TextCell fateOf(const FrameGraph::Output& output) {
    if (output.isPresented)
        return {"presented", Style::Good};
    return {output.isRead ? "" : "nothing reads it", Style::Warning};
}

StyledText textOfPass(const FrameGraph& graph, size_t index) {
    std::vector<TextRow> table;
    for (const FrameGraph::Edge& edge : graph.edges) {
        if (edge.to != index)
            continue;
        const EdgeWords words = wordsForEdge(edge.kind);
        const FrameGraph::Pass& earlier = graph.passes[edge.from];
        const bool isKnownByLabel =
            !earlier.label.empty() &&
            std::ranges::count(graph.passes, earlier.label, &FrameGraph::Pass::label) == 1;
        table.push_back(
            {{words.verb},
             {edge.resource, Style::Name},
             {fmt::format("{} {}", words.preposition, isKnownByLabel ? earlier.label : earlier.path)}});
    }
    const FrameGraph::Pass& pass = graph.passes[index];
    for (const FrameGraph::Output& output : pass.outputs)
        table.push_back({{"writes"}, {output.resource, Style::Name}, fateOf(output)});
    return textOfTable({{{pass.path, Style::Place}, {pass.label, Style::Strong}}}, "")
        .add(textOfTable(table));
}

Reply showGraph(Request& request) {
    request.words.expectEnd();
    const FrameGraph graph = request.session.graph();
    const auto jsonOfEdge = [&](const FrameGraph::Edge& edge) {
        return Json::object({{"from", graph.passes[edge.from].path},
                             {"to", graph.passes[edge.to].path},
                             {"resource", edge.resource},
                             {"kind", wordsForEdge(edge.kind).code}});
    };
    Reply reply{Json::object({{"passes", Json::array(graph.passes, jsonOfPass)},
                              {"edges", Json::array(graph.edges, jsonOfEdge)}})};
    for (size_t index = 0; index < graph.passes.size(); ++index)
        reply.text.add(textOfPass(graph, index));
    if (graph.passes.empty())
        reply.text.line("This frame has no passes.");
    return reply;
}

} // namespace

DebugCommand graphCommand() {
    return {.name = "graph",
            .help = "Show the passes, and what each waits for",
            .handler = showGraph,
            .details = "It lists what each pass reads and writes. An output that no later pass uses is "
                       "marked `nothing reads it`.",
            .example = "graph",
            .result = "{passes: [{path: string, label: string, outputs: [{resource: string, path: string, "
                      "presented: boolean, read: boolean}]}], edges: [{from: string, to: string, resource: "
                      "string, kind: 'reads' | 'overwrites' | 'semaphore'}]}"};
}

} // namespace reticle
