#include "ui/window/widgets/report.h"

#include "base/error.h"
#include "base/files.h"

#include <imgui_internal.h>

#include <cstdlib>

namespace reticle::window {
namespace {

struct Report {
    const char* path = std::getenv("RETICLE_WINDOW_REPORT");
    std::string drawn;
    std::string published;
    std::vector<std::pair<const ImDrawList*, Box>> texts;
};

Report& frameReport() {
    static Report instance;
    return instance;
}

std::string asField(std::string_view text) {
    std::string field(text);
    std::ranges::replace_if(
        field, [](char c) { return c == '\n' || c == '\t'; }, ' ');
    return field;
}

} // namespace

void report(std::string_view name, const Box& box, std::string_view text) {
    // Dear ImGui first measures a sheet or a tooltip unseen, at another place.
    const ImGuiWindow* window = ImGui::GetCurrentWindowRead();
    if (frameReport().path != nullptr && (window == nullptr || !window->Hidden))
        frameReport().drawn += fmt::format("{}\t{:.0f}\t{:.0f}\t{:.0f}\t{:.0f}\t{}\n", asField(name),
                                           box.min.x, box.min.y, box.width(), box.height(), asField(text));
}

void reportText(const Box& box, std::string_view shown, std::string_view whole) {
    const ImDrawList* list = ImGui::GetWindowDrawList();
    const Box clip{list->GetClipRectMin(), list->GetClipRectMax()};
    if (frameReport().path == nullptr || shown.empty() || box.max.y <= clip.min.y || box.min.y >= clip.max.y)
        return;
    const Box ink = box.inset(1, ImGui::GetFontSize() / 6);
    const bool isCutAcross =
        ImGui::GetScrollMaxX() == 0 && (ink.min.x < clip.min.x || ink.max.x > clip.max.x);
    const bool isCutDown = ImGui::GetScrollMaxY() == 0 && (ink.min.y < clip.min.y || ink.max.y > clip.max.y);
    // What clips itself within a pane, such as a table, has its own way to scroll.
    const bool isPanesEdge = list->_ClipRectStack.Size <= 2;
    if (shown != whole || (isPanesEdge && (isCutAcross || isCutDown)))
        report("clipped", box, whole);
    for (const auto& [otherList, other] : frameReport().texts) {
        if (otherList == list && ink.min.x < other.max.x && other.min.x < ink.max.x &&
            ink.min.y < other.max.y && other.min.y < ink.max.y)
            report("overlap", box, whole);
    }
    frameReport().texts.emplace_back(list, ink);
}

void publishReport() {
    Report& state = frameReport();
    state.texts.clear();
    if (state.drawn != state.published)
        writeFile(state.path, state.drawn);
    state.published.swap(state.drawn);
    state.drawn.clear();
}

} // namespace reticle::window
