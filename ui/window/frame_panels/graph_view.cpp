// The passes as a flow chart: what each leaves, what it waits for, and what nothing reads.
#include "ui/window/frame_model/graph_layout.h"
#include "ui/window/frame_panels/frame_panel.h"
#include "ui/window/frame_panels/thumbnails.h"
#include "ui/window/frame_widgets/pan_zoom.h"
#include "ui/window/platform/imgui_version.h"

#include <utility>

namespace reticle::window {
namespace {

using GraphEdge = FrameGraph::Edge;

ImU32 colourOfEdge(GraphEdge::Kind kind) {
    return kind == GraphEdge::Kind::Reads        ? theme().accent
           : kind == GraphEdge::Kind::Overwrites ? theme().directive
                                                 : theme().function;
}

// Where the passes lie, from the chart's top left.
struct Chart {
    std::vector<Box> passes;
    ImVec2 size;
    float nodeWidth = 0;
    float gap = px(64);
    float titleHeight = px(30);
    float laneHeight = px(9);
    static constexpr size_t mostLanes = 12;

    Chart(const GraphLayout& layout, float roomWidth) : passes(layout.graph.passes.size()) {
        const float columns = std::max(static_cast<float>(layout.columns.size()), 1.0F);
        nodeWidth = std::floor(std::clamp((roomWidth - px(32) + gap) / columns - gap, px(150), px(260)));
        const float top = px(16) + laneHeight * static_cast<float>(std::min(layout.lanes, mostLanes));
        float x = px(16);
        for (const std::vector<size_t>& column : layout.columns) {
            float y = top;
            for (const size_t pass : column) {
                float height = titleHeight + px(2);
                for (const FrameGraph::Output& output : layout.graph.passes[pass].outputs)
                    height += heightOf(output);
                passes[pass] = {{x, y}, {x + nodeWidth, y + height}};
                y += height + px(16);
            }
            size = {x + nodeWidth + px(16), std::max(size.y, y)};
            x += nodeWidth + gap;
        }
    }

    float heightOf(const FrameGraph::Output& output) const {
        return px(26) + (output.isImage ? std::floor((nodeWidth - px(16)) * 9 / 16) : 0);
    }

    // An edge leaves the output that it is about, or else the title.
    ImVec2 startOf(const FrameGraph& graph, const GraphEdge& edge) const {
        const Box& box = passes[edge.from];
        float y = box.min.y + titleHeight;
        for (const FrameGraph::Output& output : graph.passes[edge.from].outputs) {
            if (output.resource == edge.resource)
                return {box.max.x, y + heightOf(output) / 2};
            y += heightOf(output);
        }
        return {box.max.x, box.min.y + titleHeight / 2};
    }
};

void drawGraphEdge(const GraphLayout& layout, const Chart& chart, ImVec2 origin, size_t index, bool lit) {
    const GraphEdge& edge = layout.graph.edges[index];
    const std::optional<size_t> lane = layout.laneOf[index];
    const ImVec2 start = origin + chart.startOf(layout.graph, edge);
    const ImVec2 end = origin + chart.passes[edge.to].min +
                       ImVec2(0, lane ? px(12) : px(22) + px(10) * static_cast<float>(edge.kind));
    if (std::max(start.x, end.x) < windowBox().min.x || std::min(start.x, end.x) > windowBox().max.x)
        return;
    ImDrawList& list = *ImGui::GetWindowDrawList();
    const ImVec2 tail = end - ImVec2(px(7), 0);
    const auto curveTo = [&](ImVec2 from, ImVec2 to) {
        const ImVec2 reach((to.x - from.x) * 0.7F, 0);
        list.PathLineTo(from);
        list.PathBezierCubicCurveTo(from + reach, to - reach, to);
    };
    // An edge rises to its lane in the first half of the gap, where the others still run level.
    const ImVec2 bend = start + ImVec2(chart.gap * 0.35F, 0);
    if (lane) {
        const float y = origin.y + px(10) + chart.laneHeight * static_cast<float>(*lane % Chart::mostLanes);
        curveTo(start, {bend.x + px(4), y});
        curveTo({end.x - chart.gap, y}, tail);
    } else {
        list.PathLineTo(start);
        curveTo(bend, tail);
    }
    const ImU32 colour = faded(colourOfEdge(edge.kind), lit ? 1 : 0.3F);
    strokePath(list, colour, px(2));
    list.AddCircleFilled(start, px(4), colour);
    list.AddTriangleFilled(end, tail + ImVec2(-px(1), px(5)), tail - ImVec2(px(1), px(5)), colour);
    report(fmt::format("edge.{}.{}", titleOf(layout.graph.passes[edge.from]),
                       titleOf(layout.graph.passes[edge.to])),
           boxAround(end, {px(8), px(8)}), edge.resource);
}

void drawGraphLegend(Box box) {
    for (const auto& [kind, name] :
         {std::pair(GraphEdge::Kind::Reads, "Reads"), std::pair(GraphEdge::Kind::Overwrites, "Overwrites"),
          std::pair(GraphEdge::Kind::Semaphore, "Semaphore")}) {
        fill(boxAround(box.cutLeft(px(24)).centre(), {px(16), px(2)}), colourOfEdge(kind));
        box.min.x = drawText(box, theme().muted, name) + px(14);
    }
}

class GraphView : public FrameView {
public:
    void draw(Scene& scene, const Subject& subject) override {
        const auto reply = layout_.ask(scene.workspace, "Finding the dependencies", true,
                                       [](Session& session) { return layOut(session.graph()); });
        const GraphLayout* layout = answerOrExcuse(layout_, reply);
        if (layout == nullptr)
            return;
        Box room = remainingBox();
        Box footer = room.cutBottom(px(46));
        fill(room, theme().ground, px(6));
        const Chart chart(*layout, room.width());
        const ImVec2 origin = takeMouse(room, chart.size);

        const std::vector<FrameGraph::Pass>& passes = layout->graph.passes;
        std::optional<size_t> focus;
        for (size_t i = 0; i < passes.size(); ++i) {
            if (hovered_ && chart.passes[i].contains(ImGui::GetMousePos() - origin))
                focus = i;
        }
        ImGui::PushClipRect(room.min, room.max, true);
        for (size_t i = 0; i < passes.size(); ++i) {
            const Box box{origin + chart.passes[i].min, origin + chart.passes[i].max};
            const bool selected = (subject.owner.path + "/").starts_with(absolutePath(passes[i].path) + "/");
            if (ImGui::IsRectVisible(box.min, box.max))
                drawPass(scene, chart, passes[i], box, selected);
        }
        for (size_t i = 0; i < layout->graph.edges.size(); ++i) {
            const GraphEdge& edge = layout->graph.edges[i];
            drawGraphEdge(*layout, chart, origin, i, !focus || edge.from == focus || edge.to == focus);
        }
        ImGui::PopClipRect();
        thumbnails_.endFrame();

        footer.cutTop(px(6));
        if (focus) {
            for (const std::string& sentence : describeWaits(layout->graph, *focus))
                drawText(footer.cutTop(px(20)), theme().text, sentence);
        } else {
            drawGraphLegend(footer.cutTop(px(20)));
            drawText(footer, theme().muted,
                     "Point at a pass to see what it waits for. Click an output to open it. Drag to move.");
        }
    }

private:
    // Gives the chart's top left on the screen.
    ImVec2 takeMouse(const Box& room, ImVec2 size) {
        const ImGuiIO& io = ImGui::GetIO();
        clicked_ = clickedInPlace(hotspot("graph", room));
        hovered_ = ImGui::IsItemHovered();
        if (ImGui::IsItemActive() && ImGui::IsMouseDragging(ImGuiMouseButton_Left))
            shift_ = shift_ + io.MouseDelta;
        if (hovered_) {
            const bool across = io.KeyShift || size.y <= room.height();
            shift_ =
                shift_ +
                ImVec2(io.MouseWheelH + (across ? io.MouseWheel : 0), across ? 0 : io.MouseWheel) * px(80);
        }
        shift_ = confinedShift(shift_, size, room.size());
        return boxAround(room.centre() + shift_, size).min;
    }

    void drawPass(Scene& scene, const Chart& chart, const FrameGraph::Pass& pass, Box box, bool selected) {
        fill(box, theme().raised, px(7));
        if (selected)
            strokeRectangle(*ImGui::GetWindowDrawList(), box.min, box.max, theme().muted, px(7), px(1));
        box = box.inset(px(8), 0);
        const Box title = box.cutTop(chart.titleHeight);
        report("pass." + titleOf(pass), title);
        if (clicked_ && title.contains(ImGui::GetMousePos()))
            scene.workspace.selection.path = absolutePath(pass.path);
        {
            const FontScope font(theme().fonts.strong);
            drawText(title, theme().text, titleOf(pass));
        }
        for (const FrameGraph::Output& output : pass.outputs)
            drawOutput(scene, output, box.cutTop(chart.heightOf(output)));
    }

    void drawOutput(Scene& scene, const FrameGraph::Output& output, Box box) {
        const std::string_view fate = output.isPresented ? "shown" : output.isRead ? "" : "never read";
        report("output." + output.resource, box, fate);
        const bool hovered = hovered_ && box.contains(ImGui::GetMousePos());
        if (hovered)
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        if (hovered && clicked_)
            scene.workspace.selection.open(
                {.kind = output.isImage ? TreeRow::Kind::Image : TreeRow::Kind::Buffer, .path = output.path});
        Box name = box.cutBottom(px(26));
        if (output.isImage && ImGui::IsRectVisible(box.min, box.max))
            thumbnails_.draw(scene.workspace, absolutePath(output.path), box);
        drawText(name.cutLeft(name.width() - sizeOf(fate).x - px(2)), hovered ? theme().text : theme().muted,
                 output.resource);
        drawText(name, output.isPresented ? theme().current : theme().warning, fate);
    }

    Inquiry<bool, GraphLayout> layout_;
    Thumbnails thumbnails_;
    ImVec2 shift_{FLT_MAX, FLT_MAX}; // Of the chart's centre. It starts with the top left in view.
    bool hovered_ = false;
    bool clicked_ = false;
};

} // namespace

std::unique_ptr<FrameView> makeGraphView() {
    return std::make_unique<GraphView>();
}

} // namespace reticle::window
