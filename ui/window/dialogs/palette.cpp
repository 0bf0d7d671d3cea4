#include "ui/window/dialogs/palette.h"

#include "ui/window/dialogs/sheet.h"
#include "ui/window/shell_model/fuzzy.h"

namespace reticle::window {
namespace {

// The best first, and among equals those that can run.
std::vector<const PaletteEntry*> entriesMatching(const std::string& typed,
                                                 const std::vector<PaletteEntry>& entries) {
    std::vector<std::pair<int, const PaletteEntry*>> ranked;
    for (const PaletteEntry& entry : entries) {
        if (const std::optional<int> rank = fuzzyRank(typed, entry.name))
            ranked.emplace_back(*rank * 2 + (entry.enabled ? 0 : 1), &entry);
    }
    std::ranges::stable_sort(ranked, {}, &std::pair<int, const PaletteEntry*>::first);
    std::vector<const PaletteEntry*> matching(ranked.size());
    std::ranges::transform(ranked, matching.begin(), &std::pair<int, const PaletteEntry*>::second);
    return matching;
}

bool drawPaletteRow(const PaletteEntry& entry, bool selected) {
    const bool clicked = listRow("entry", selected);
    if (!ImGui::IsItemVisible())
        return false;
    Box row = lastItemBox().inset(px(6), 0);
    report("palette." + entry.name, row, selected ? "selected" : "");
    const float keysLeft = row.max.x - sizeOf(entry.keys).x - 1;
    drawText({{keysLeft, row.min.y}, row.max}, theme().muted, entry.keys);
    row.max.x = keysLeft - px(12);
    row.min.x = drawText(row, entry.enabled ? theme().text : theme().faint, entry.name) + px(10);
    drawText(row, theme().faint, entry.group);
    return clicked;
}

} // namespace

bool Palette::draw(const Keystrokes& keys, const std::vector<PaletteEntry>& entries) {
    return drawSheet("palette", px(560), px(56), [&] { return drawContents(keys, entries); });
}

bool Palette::drawContents(const Keystrokes& keys, const std::vector<PaletteEntry>& entries) {
    constexpr size_t mostRows = 14;
    if (!ImGui::IsAnyItemActive() && !ImGui::IsAnyMouseDown())
        ImGui::SetKeyboardFocusHere();
    const std::string before = typed_;
    textField("palette", "Type a command, a panel or a file", typed_, -1);
    const std::vector<const PaletteEntry*> shown = entriesMatching(typed_, entries);
    const int key = keys.key ? keys.key->key : 0;
    const bool retyped = typed_ != before;
    if (retyped || selected_ >= static_cast<int>(shown.size()))
        selected_ = 0;
    const bool moved = moveByKeys(key, selected_, shown.size()) || retyped;

    const bool entered = (key == GLFW_KEY_ENTER || key == GLFW_KEY_KP_ENTER) && !shown.empty();
    const PaletteEntry* chosen = entered ? shown[selected_] : nullptr;
    ImGui::BeginChild("entries",
                      {0, px(22) * static_cast<float>(std::clamp<size_t>(shown.size(), 1, mostRows))});
    if (moved)
        scrollToRow(selected_);
    for (size_t i = 0; i < shown.size(); ++i) {
        ImGui::PushID(static_cast<int>(i));
        if (drawPaletteRow(*shown[i], static_cast<int>(i) == selected_))
            chosen = shown[i];
        ImGui::PopID();
    }
    if (shown.empty())
        label("Nothing has those letters. Try fewer.", theme().muted);
    ImGui::EndChild();

    if (chosen != nullptr && chosen->enabled) {
        chosen->run();
        return false;
    }
    const bool clickedBeside =
        ImGui::IsMouseClicked(ImGuiMouseButton_Left) && !windowBox().contains(ImGui::GetMousePos());
    return key != GLFW_KEY_ESCAPE && !clickedBeside;
}

} // namespace reticle::window
