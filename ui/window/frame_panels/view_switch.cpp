#include "ui/window/frame_panels/view_switch.h"

namespace reticle::window {
namespace {

struct ViewEntry {
    View view;
    const char* name;
    const char* purpose;
    std::unique_ptr<FrameView> (*make)();
};

// In the order of View.
const ViewEntry viewTable[] = {
    {View::Source, "Source", "The shaders, the picture and the variables", nullptr},
    {View::Graph, "Graph", "The passes, and what each waits for", makeGraphView},
    {View::Texture, "Texture", "An image as the selected command leaves it", makeTextureView},
    {View::Buffer, "Buffer", "A buffer as the selected command leaves it", makeBufferView},
    {View::Mesh, "Mesh", "The selected draw's vertices, before and after its shader", makeMeshView},
    {View::Pipeline, "Pipeline", "All the state of the selected command", makePipelineView},
};

void drawSubjectTitle(Box box, const TreeRow& owner) {
    const bool isRoot = owner.path == "/";
    report("subject", box, owner.path);
    {
        const FontScope font(theme().fonts.strong);
        box.min.x = drawText(box, theme().text, isRoot ? "Whole frame" : titleOf(owner)) + px(14);
    }
    if (!owner.summary.empty())
        box.min.x = drawText(box, theme().muted, owner.summary) + px(14);
    drawText(box, theme().faint, owner.path.substr(1));
}

} // namespace

void drawViewSwitch(Scene& scene, Box& box) {
    float width = px(4);
    for (const ViewEntry& entry : viewTable)
        width += chipWidth(entry.name) + px(2);
    Box strip = box;
    box = strip.cutLeft(std::max(box.width() - width - px(11), 0.0F));
    strip.cutLeft(px(9));
    fill(strip, theme().panel, px(7));
    ImGui::SetCursorScreenPos(snapped({strip.min.x + px(4), strip.centre().y - ImGui::GetFrameHeight() / 2}));
    View& view = scene.workspace.selection.view;
    for (const ViewEntry& entry : viewTable) {
        if (chip(std::string("view.") + entry.name, entry.name, view == entry.view)) {
            view = entry.view;
            if (view != View::Source)
                scene.workspace.pause();
        }
        tooltip(entry.purpose);
        ImGui::SameLine(0, px(2));
    }
}

void FrameViews::draw(Scene& scene, Box box) {
    FrameSelection& selection = scene.workspace.selection;
    const ViewEntry& entry = viewTable[static_cast<size_t>(selection.view)];
    const Pane pane(entry.name, box, {0, 0}, false);
    fill(box, theme().panel, px(8));
    const Box title = box.cutTop(px(32));
    fill(Box(title).cutBottom(1), theme().border);
    drawOutdatedBadge(scene, title.inset(0, -px(4)));

    const std::string& path = selection.path;
    const auto reply = subject_.ask(scene.workspace, "Listing", path,
                                    [path](Session& session) { return subjectAt(session, path); });
    if (reply && reply->answer)
        drawSubjectTitle(title.inset(px(13), 0), reply->answer->owner);
    // An edit may have taken the selected command away.
    if (reply && !reply->answer)
        selection.path = parentPath(path);

    box = box.inset(px(10), px(8));
    ImGui::SetCursorScreenPos(box.min);
    ImGui::BeginChild("view", box.size(), 0,
                      ImGuiWindowFlags_NoScrollbar | ImGuiWindowFlags_NoScrollWithMouse);
    if (const Subject* subject = answerOrExcuse(subject_, reply)) {
        std::unique_ptr<FrameView>& view = views_[entry.view];
        if (!view)
            view = entry.make();
        view->draw(scene, *subject);
    }
    ImGui::EndChild();
}

} // namespace reticle::window
