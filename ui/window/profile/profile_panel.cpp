#include "ui/window/frame_widgets/chips.h"
#include "ui/window/profile/counter_table.h"

namespace reticle::window {
namespace {

class ProfilePanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        return Tab{"Profile", scene.workspace.profile.on ? "●" : "", theme().directive};
    }
    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        ProfileState& state = scene.workspace.profile;
        if (!state.on) {
            drawOffer(scene);
            return;
        }
        drawBar(state);
        if (!state.report) {
            emptyState(state.error.empty() ? "Profiling…" : "Cannot profile this", state.error);
            return;
        }
        if (page_ == Page::Passes)
            drawPasses(scene, *state.report, remainingBox());
        else if (page_ == Page::Flame)
            drawFlameGraph(scene, *state.report, remainingBox());
        else
            counters_.draw(scene, state.report, remainingBox());
    }

private:
    enum class Page { Passes, Flame, Counters };

    static void drawOffer(Scene& scene) {
        Box room = remainingBox();
        emptyState("Where does the time go?",
                   "Profiling times each pass, and puts each line's cost beside the source.");
        const ImVec2 size(buttonWidth("Start Profiling"), ImGui::GetFrameHeight());
        ImGui::SetCursorScreenPos(boxAround(room.cutBottom(size.y * 2).centre(), size).min);
        if (primaryButton("Start Profiling")) {
            scene.workspace.pause();
            scene.workspace.profile.on = true;
        }
    }

    void drawBar(ProfileState& state) {
        for (const auto& [page, name] : {std::pair(Page::Passes, "Passes"),
                                         {Page::Flame, "Flame Graph"},
                                         {Page::Counters, "Counters"}}) {
            if (chip(std::string("profile.") + name, name, page_ == page))
                page_ = page;
            ImGui::SameLine(0, px(2));
        }
        alignRight(buttonWidth("Again") + buttonWidth("Stop") + px(4));
        state.round += button("Again") ? 1 : 0;
        tooltip("Profile again. An edit does so by itself.");
        ImGui::SameLine(0, px(4));
        if (button("Stop"))
            state = {.round = state.round + 1};
    }

    Page page_ = Page::Passes;
    CounterTable counters_;
};

} // namespace

void ProfileKeeper::refresh(Workspace& workspace) {
    ProfileState& state = workspace.profile;
    if (!state.on)
        return;
    // Queries run ahead of the picture, which must not wait for this one.
    if (workspace.settled() && !workspace.playing())
        inquiry_.ask(workspace, "Profiling", state.round, [](Session& session) {
            return std::make_shared<const ProfileReport>(session.profile({.runs = 5}));
        });
    if (const auto reply = inquiry_.latest(); reply && reply->key == state.round) {
        state.report = reply->answer.value_or(nullptr);
        state.error = reply->error;
    }
}

std::string titleOf(const WorkProfile& work) {
    return work.label.empty() ? work.path.substr(work.path.find('/') + 1) : work.label;
}

std::unique_ptr<Panel> makeProfilePanel() {
    return std::make_unique<ProfilePanel>();
}

} // namespace reticle::window
