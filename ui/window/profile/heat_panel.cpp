#include "debugger/profile/heat_colors.h"
#include "ui/window/frame_widgets/chips.h"
#include "ui/window/frame_widgets/pan_zoom.h"
#include "ui/window/panels/common_parts.h"
#include "ui/window/platform/texture.h"
#include "ui/window/profile/profile_panels.h"

namespace reticle::window {
namespace {

// The one that the user chose, else the longest.
const PassProfile* heatedPass(const ProfileState& state) {
    const PassProfile* found = nullptr;
    for (size_t index = 0; state.report && index < state.report->passes.size(); ++index)
        if (const PassProfile& pass = state.report->passes[index];
            pass.pixels && (found == nullptr || pass.path == state.pass))
            found = &pass;
    return found;
}

void drawHeatScale(Box box, const std::string& most) {
    box.min.x = drawText(box, theme().muted, "0") + px(5);
    constexpr int steps = 30;
    for (int step = 0; step < steps; ++step) {
        const auto [red, green, blue, alpha] = heatColor(step / (steps - 1.0));
        fill(box.cutLeft(px(3)).inset(0, px(5)), IM_COL32(red, green, blue, alpha));
    }
    box.cutLeft(px(5));
    drawText(box, theme().muted, most);
}

class HeatPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        return heatedPass(scene.workspace.profile) != nullptr ? std::optional(Tab{"Cost"}) : std::nullopt;
    }
    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        const PassProfile& pass = *heatedPass(scene.workspace.profile);
        showsOverdraw_ = !chip("heat.cost", "Cost", !showsOverdraw_) && showsOverdraw_;
        ImGui::SameLine(0, px(2));
        showsOverdraw_ = chip("heat.overdraw", "Overdraw", showsOverdraw_) || showsOverdraw_;
        ImGui::SameLine(0, px(12));
        ImGui::AlignTextToFramePadding();
        label(titleOf(pass) + ". Click a pixel to debug it.", theme().muted);
        const Picture& numbers = showsOverdraw_ ? pass.pixels->overdraw : pass.pixels->cost;
        if (std::exchange(uploaded_, numbers.bytes.identity()) != numbers.bytes.identity()) {
            const HeatPicture heat = heatPictureOf(numbers);
            texture_.upload(numbers.width, numbers.height, heat.colors.bytes.bytes());
            most_ = heat.most;
        }
        Box room = remainingBox();
        drawHeatScale(room.cutBottom(px(20)), describe(most_));
        drawNumbers(scene, pass, numbers, room);
    }

private:
    std::string describe(double number) const {
        return fmt::format("{:.0f} {}", number,
                           showsOverdraw_ ? "fragments, counted" : "multiply-adds, estimated");
    }

    void drawNumbers(Scene& scene, const PassProfile& pass, const Picture& numbers, const Box& room) {
        const ImVec2 size(static_cast<float>(numbers.width), static_cast<float>(numbers.height));
        const Box placed = view_.place("heat", room, size);
        const float zoom = placed.width() / size.x;
        ImGui::PushClipRect(room.min, room.max, true);
        ImGui::GetWindowDrawList()->AddImage(texture_.idAtZoom(zoom), placed.min, placed.max);
        ImGui::PopClipRect();
        report("heat", placed, describe(most_));
        if (!ImGui::IsItemHovered() || !placed.contains(ImGui::GetMousePos()))
            return;
        const ImVec2 at = (ImGui::GetMousePos() - placed.min) * (1 / zoom);
        const uint32_t x = std::min(static_cast<uint32_t>(at.x), numbers.width - 1);
        const uint32_t y = std::min(static_cast<uint32_t>(at.y), numbers.height - 1);
        tooltip(fmt::format("{}, {}: {}", x, y, describe(pixelAt(numbers, x, y)[0])));
        if (view_.clicked())
            startDebugging(scene, {.id = {x, y}, .command = absolutePath(pass.path)});
    }

    bool showsOverdraw_ = false;
    uint64_t uploaded_ = 0;
    double most_ = 0;
    ScreenTexture texture_;
    PanZoom view_;
};

} // namespace

std::unique_ptr<Panel> makeHeatPanel() {
    return std::make_unique<HeatPanel>();
}

} // namespace reticle::window
