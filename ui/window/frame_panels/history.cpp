// Everything that happened to the picked pixel, and the ways on from there: into a fragment's shader, to its
// vertices, and back to the passes before.
#include "ui/window/frame_panels/frame_panel.h"

#include <utility>

namespace reticle::window {
namespace {

const char* verdictOf(FragmentOutcome outcome) {
    switch (outcome) {
    case FragmentOutcome::Passed: return "passed";
    case FragmentOutcome::Depth: return "failed depth";
    case FragmentOutcome::Stencil: return "failed stencil";
    case FragmentOutcome::Discard: return "discarded";
    case FragmentOutcome::Culled: return "culled";
    case FragmentOutcome::Scissor: return "scissored";
    }
    return "";
}

// Three digits are all that fit the panel. The tooltip has the rest.
Value roundedForHistory(Value value) {
    for (Value& part : value.parts)
        part = roundedForHistory(std::move(part));
    if (float* number = std::get_if<float>(&value.scalar); number != nullptr && std::isfinite(*number))
        *number = std::strtof(fmt::format("{:.3g}", *number).c_str(), nullptr);
    value.name = "colour";
    return value;
}

std::string detailsOf(const PixelEvent& event) {
    std::string text =
        fmt::format("{}\n{} at {}, {}", event.command, event.resource, event.pixel[0], event.pixel[1]);
    if (const auto& fragment = event.fragment) {
        text += fmt::format("\nPrimitive {} of instance {}, depth {}", fragment->primitive,
                            fragment->instance, fragment->depth);
        if (fragment->output)
            text += "\nOutput: " + toString(*fragment->output);
    } else {
        text += "\n" + event.what;
    }
    if (event.after)
        text += "\nAfter: " + toString(*event.after);
    return text + (event.fragment || event.store ? "\nClick to step through its shader."
                                                 : "\nClick to see the command.");
}

std::optional<Target> fragmentTarget(const PixelEvent& event) {
    if (event.store && event.store->moment) {
        const InvocationStep& moment = *event.store->moment;
        const bool isVertex = moment.kind == InvocationStep::Kind::Vertex;
        return Target{.kind = static_cast<Target::Kind>(moment.kind),
                      .id = isVertex ? std::array<int64_t, 3>{moment.id[0]} : moment.id,
                      .command = absolutePath(event.command),
                      .fragment = moment.fragment,
                      .instance = isVertex ? static_cast<uint32_t>(moment.id[1]) : 0};
    }
    if (!event.fragment)
        return std::nullopt;
    return Target{.kind = Target::Kind::Pixel,
                  .id = {event.pixel[0], event.pixel[1]},
                  .command = absolutePath(event.command),
                  .fragment = event.fragment->number};
}

void drawVertexLinks(Scene& scene, const PixelEvent& event, const std::string& name, Box box) {
    box.min.x = drawText(box, theme().comment, "Vertices") + px(4);
    for (size_t corner = 0; corner < event.fragment->vertices.size(); ++corner) {
        const uint32_t vertex = event.fragment->vertices[corner];
        const Target target{.kind = Target::Kind::Vertex,
                            .id = {vertex},
                            .command = absolutePath(event.command),
                            .instance = event.fragment->instance};
        if (link(fmt::format("{}.vertex.{}", name, corner), box, std::to_string(vertex),
                 steppedTarget(scene) == target))
            startDebugging(scene, target);
        tooltip("Step through the vertex shader");
    }
}

void drawEventHeading(const PixelEvent& event, const std::string& name, Box box) {
    const bool passed = event.fragment && event.fragment->outcome == FragmentOutcome::Passed;
    const std::string verdict =
        shortened(event.fragment ? verdictOf(event.fragment->outcome) : event.what, box.width() / 2);
    const std::string title =
        event.label.empty() ? event.command.substr(event.command.rfind('/') + 1) : event.label;
    report(name, box, title + " " + verdict);
    drawText(box.cutLeft(box.width() - sizeOf(verdict).x - px(2)), theme().text, title);
    drawText(box, passed ? theme().current : event.fragment ? theme().error : theme().muted, verdict);
}

void drawEvent(Scene& scene, const PixelEvent& event, size_t index, Box box) {
    const std::string name = fmt::format("event.{}", index);
    const std::optional<Target> target = fragmentTarget(event);
    const Box card = box;
    const Box links = box.cutBottom(event.fragment ? px(23) : 0);
    const bool clicked = hotspot(name.c_str(), box);
    const bool stepped = target && steppedTarget(scene) == target;
    fill(card,
         stepped ? faded(theme().accent, 0.22F)
                 : faded(theme().text, ImGui::IsItemHovered() ? 0.08F : 0.035F),
         px(5));
    if (ImGui::IsItemHovered())
        tooltip(detailsOf(event));
    if (clicked && target) {
        startDebugging(scene, *target);
    } else if (clicked) {
        scene.workspace.selection.path = absolutePath(event.command);
        scene.workspace.selection.view = View::Texture;
    }

    box = box.inset(px(8), 0);
    box.cutTop(px(2));
    drawEventHeading(event, name, box.cutTop(px(20)));
    const bool failed = event.fragment && event.fragment->outcome != FragmentOutcome::Passed;
    if (failed)
        drawText(box.cutTop(px(18)), theme().comment, fmt::format("Depth {:.6g}", event.fragment->depth));
    else if (event.after)
        drawValue(box.cutTop(px(18)), roundedForHistory(*event.after), theme().muted);
    if (event.fragment)
        drawVertexLinks(scene, event, name, links.inset(px(8), px(2)));
}

void drawEvents(Scene& scene, const PixelHistory& history) {
    for (size_t i = 0; i < history.events.size(); ++i) {
        const PixelEvent& event = history.events[i];
        const ImVec2 corner = ImGui::GetCursorScreenPos();
        const ImVec2 size(ImGui::GetContentRegionAvail().x, px(event.fragment ? 63 : 44));
        if (ImGui::IsRectVisible(size))
            drawEvent(scene, event, i, {corner, corner + size});
        ImGui::SetCursorScreenPos(corner);
        ImGui::Dummy(size - ImVec2(0, px(2)));
    }
    if (history.events.empty())
        wrappedLabel("Nothing in the frame writes this pixel.", theme().muted);
}

void drawLeads(Scene& scene, const PixelHistory& history) {
    if (!history.leads.empty())
        wrappedLabel("It reads from earlier passes:", theme().muted);
    for (const PixelHistory::Lead& lead : history.leads) {
        ImGui::PushID(&lead);
        if (listRow("lead"))
            scene.workspace.selection.trail.push_back({absolutePath(lead.path), lead.pixel});
        ImGui::PopID();
        tooltip("The history of the same relative place there, which may not be the texel that was read");
        Box box = lastItemBox();
        if (ImGui::IsItemVisible())
            report("lead." + lead.resource, box);
        drawIcon(Icon::Closed, box.cutLeft(px(16)).centre(), theme().type);
        box.min.x = drawText(box, theme().type, lead.resource) + px(8);
        drawText(box, theme().comment, fmt::format("{}, {}", lead.pixel[0], lead.pixel[1]));
    }
}

class HistoryPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& /*scene*/) const override { return Tab{"Pixel History"}; }
    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        followAim(scene.workspace);
        std::vector<PixelPlace>& trail = scene.workspace.selection.trail;
        if (trail.empty()) {
            emptyState("No pixel", "Click the picture or a texture to see all that was drawn there.");
            return;
        }
        const PixelPlace place = trail.back();
        const auto reply =
            history_.ask(scene.workspace, "Finding the history", place, [place](Session& session) {
                return session.history(place.path, place.pixel[0], place.pixel[1]);
            });
        drawTitle(trail, reply && reply->answer ? reply->answer->resource : "");
        const PixelHistory* history = answerOrExcuse(history_, reply);
        if (history == nullptr)
            return;
        ImGui::BeginChild("events");
        drawEvents(scene, *history);
        drawLeads(scene, *history);
        // The last events are those that decide the pixel.
        if (std::exchange(scrolledFor_, place) != place)
            ImGui::SetScrollHereY(1);
        ImGui::EndChild();
    }

private:
    // Once the mouse lets go, so that a drag across the picture asks for one history.
    void followAim(Workspace& workspace) {
        if (ImGui::IsAnyMouseDown() || workspace.aim == followed_)
            return;
        followed_ = workspace.aim;
        if (followed_ && followed_->kind == Target::Kind::Pixel)
            workspace.selection.trail = {{.pixel = {static_cast<uint32_t>(followed_->id[0]),
                                                    static_cast<uint32_t>(followed_->id[1])}}};
    }

    static void drawTitle(std::vector<PixelPlace>& trail, const std::string& resource) {
        const std::string place = fmt::format("{}, {}", trail.back().pixel[0], trail.back().pixel[1]);
        if (trail.size() > 1) {
            if (chip("button.Back", "Back", false))
                trail.pop_back();
            ImGui::SameLine();
        }
        ImGui::Dummy({std::max(ImGui::GetContentRegionAvail().x, 1.0F), ImGui::GetFrameHeight()});
        Box box = lastItemBox();
        report("history", box, resource);
        const FontScope font(theme().fonts.strong);
        const Box name = Box(box).cutLeft(box.width() - sizeOf(place).x - px(10));
        box.min.x = drawText(name, theme().text, resource) + (resource.empty() ? 0 : px(8));
        drawText(box, theme().muted, place);
    }

    Inquiry<PixelPlace, PixelHistory> history_;
    std::optional<Target> followed_;
    std::optional<PixelPlace> scrolledFor_;
};

} // namespace

std::unique_ptr<Panel> makeHistoryPanel() {
    return std::make_unique<HistoryPanel>();
}

} // namespace reticle::window
