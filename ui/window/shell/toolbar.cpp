#include "ui/window/frame_panels/view_switch.h"
#include "ui/window/model/value_text.h"
#include "ui/window/shell/actions.h"
#include "ui/window/shell/bars.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

void drawActionButtons(Scene& scene, Box& box) {
    const std::span<const Action> all = actions();
    for (size_t i = 0; i < all.size() && all[i].icon; ++i) {
        const Action& action = all[i];
        if (action.startsGroup) {
            size_t count = 1;
            while (all[i + count].icon && !all[i + count].startsGroup)
                ++count;
            box.cutLeft(i > 0 ? px(6) : 0);
            fill(Box(box).cutLeft(px(30) * static_cast<float>(count) + px(6)), theme().panel, px(7));
            box.cutLeft(px(3));
        }
        ImGui::SetCursorScreenPos(
            boxAround(box.cutLeft(px(30)).centre(), {px(30), ImGui::GetFrameHeight()}).min);
        const ImU32 colour = action.icon == Icon::Continue ? theme().current
                             : action.icon == Icon::Stop   ? theme().error
                                                           : theme().text;
        if (iconButton(action.name, *action.icon, action.enabled(scene), colour))
            action.run(scene);
        tooltip(action.name, keysText(action.keys));
    }
    box.cutLeft(px(9));
}

void drawWhereabouts(Scene& scene, Box box) {
    fill(box, theme().panel, px(7));
    box = box.inset(px(6), 0);
    const Inspection* inspection = scene.snapshot().inspection.get();
    drawIcon(Icon::Reticle, box.cutLeft(px(24)).centre(),
             inspection != nullptr ? theme().current : theme().faint);
    box.cutLeft(px(6));
    if (inspection == nullptr) {
        const bool computes = scene.snapshot().source && !scene.snapshot().source->draws;
        drawDetail(box, theme().muted,
                   computes ? "Choose a thread, then press Debug to step through it"
                            : "Pick a pixel in the picture, then step through it with F10");
        return;
    }
    const Stop& stop = inspection->stop;
    report("target", box, describe(inspection->target));
    report("stop", box, describe(stop));
    report("place", box, briefPlace(stop.place.file, 0));
    {
        const FontScope font(theme().fonts.strong);
        box.min.x = drawText(box, theme().text, describe(inspection->target)) + px(16);
    }
    const std::string place = fmt::format("{}  ·  {}  ·  step {}", stop.place.function,
                                          briefPlace(stop.place.file, stop.place.line), stop.step);
    box.min.x = drawText(box, theme().muted, place) + px(16);
    if (scene.snapshot().outdated())
        drawText(box, theme().warning, "Fix the error to go on");
    else if (!stop.note.empty())
        drawText(box, theme().warning, stop.note);
}

} // namespace

void drawToolbar(Scene& scene, Box box) {
    drawActionButtons(scene, box);
    if (scene.snapshot().structured())
        drawViewSwitch(scene, box);
    drawWhereabouts(scene, box);
}

} // namespace reticle::window
