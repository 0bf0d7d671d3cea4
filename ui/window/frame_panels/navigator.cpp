// The frame's commands and resources as a tree, with a search.
#include "ui/window/frame_panels/frame_panel.h"

namespace reticle::window {
namespace {

ImU32 colourOfKind(TreeRow::Kind kind) {
    switch (kind) {
    case TreeRow::Kind::Pass: return theme().accent;
    case TreeRow::Kind::Draw: return theme().current;
    case TreeRow::Kind::Dispatch: return theme().function;
    case TreeRow::Kind::Transfer: return theme().directive;
    case TreeRow::Kind::Image: return theme().type;
    case TreeRow::Kind::Buffer: return theme().number;
    case TreeRow::Kind::Pipeline:
    case TreeRow::Kind::Shader: return theme().keyword;
    default: return theme().faint;
    }
}

class NavigatorPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Frame"}; }
    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        textField("find", "Find a command or a resource", request_.search, -1);
        outline_.ask(scene.workspace, "Listing", request_,
                     [request = request_](Session& session) { return outlineOf(session, request); });
        // The old rows stay until the new ones come, and so does the scroll position.
        const auto reply = outline_.latest();
        const std::vector<OutlineRow>* rows = answerOrExcuse(outline_, reply);
        if (rows == nullptr)
            return;
        if (rows->empty()) {
            emptyState("Nothing found", "The search looks in names and labels.");
            return;
        }
        ImGui::BeginChild("rows");
        followSelection(scene.workspace.selection.path, *rows);
        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>(rows->size()), px(22));
        while (clipper.Step()) {
            for (int i = clipper.DisplayStart; i < clipper.DisplayEnd; ++i) {
                ImGui::PushID(i);
                drawRow(scene, (*rows)[i]);
                ImGui::PopID();
            }
        }
        ImGui::EndChild();
    }

private:
    // Opens and scrolls to what another panel has selected.
    void followSelection(const std::string& path, const std::vector<OutlineRow>& rows) {
        if (path == followed_ || path == "/")
            return;
        const auto found = std::ranges::find_if(rows, [&](const auto& row) { return row.node.path == path; });
        if (found == rows.end()) {
            for (std::string above = parentPath(path); above != "/"; above = parentPath(above))
                request_.opened[above] = true;
            return;
        }
        followed_ = path;
        const float top = static_cast<float>(found - rows.begin()) * px(22);
        const float height = ImGui::GetWindowHeight();
        if (top < ImGui::GetScrollY() || top + px(22) > ImGui::GetScrollY() + height)
            ImGui::SetScrollY(top - height / 2);
    }

    void drawRow(Scene& scene, const OutlineRow& row) {
        const TreeRow& node = row.node;
        const bool clicked = listRow("row", node.path == scene.workspace.selection.path);
        Box box = lastItemBox();
        report("node." + node.path.substr(1), box, titleOf(node));
        tooltip(node.path.substr(1), node.summary);
        box.cutLeft(px(10) * static_cast<float>(row.depth));
        const Box chevron = box.cutLeft(px(16));
        if (node.hasChildren)
            drawIcon(row.open ? Icon::Open : Icon::Closed, chevron.centre(), theme().muted);
        const bool onlyHolds = node.kind == TreeRow::Kind::Folder || node.kind == TreeRow::Kind::Group ||
                               node.kind == TreeRow::Kind::CommandBuffer;
        if (!onlyHolds)
            fill(boxAround(box.cutLeft(px(14)).centre() - ImVec2(px(2), 0), {px(7), px(7)}),
                 colourOfKind(node.kind), px(2));
        box.min.x = drawText(box, onlyHolds ? theme().muted : theme().text, titleOf(node)) + px(8);
        if (!onlyHolds)
            drawDetail(box, theme().comment, node.summary);

        if (clicked && node.hasChildren && (onlyHolds || ImGui::GetMousePos().x < chevron.max.x)) {
            request_.opened[node.path] = !row.open;
        } else if (clicked) {
            if (node.kind == TreeRow::Kind::Pass)
                request_.opened[node.path] = true;
            scene.workspace.pause();
            scene.workspace.selection.open(node);
        }
    }

    OutlineRequest request_;
    Inquiry<OutlineRequest, std::vector<OutlineRow>> outline_;
    std::string followed_;
};

} // namespace

std::unique_ptr<Panel> makeNavigatorPanel() {
    return std::make_unique<NavigatorPanel>();
}

} // namespace reticle::window
