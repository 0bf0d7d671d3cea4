#include "ui/window/panels/source_banner.h"

#include "ui/window/model/value_text.h"
#include "ui/window/widgets/controls.h"

namespace reticle::window {
namespace {

// Gives the button that was pressed.
std::string_view drawBanner(Box& room, const char* name, ImU32 colour, const std::string& message,
                            std::initializer_list<const char*> buttons) {
    float buttonsWidth = 0;
    for (const char* title : buttons)
        buttonsWidth += buttonWidth(title) + px(6);
    const float wrap = std::max(room.width() - buttonsWidth - px(58), px(60));
    const float textHeight =
        std::min(ImGui::CalcTextSize(message.c_str(), nullptr, false, wrap).y, 4 * ImGui::GetFontSize());
    Box box = room.cutBottom(std::max(textHeight, ImGui::GetFrameHeight()) + px(18)).inset(px(6), 0);
    box.max.y -= px(6);
    report(name, box, message);
    fill(box, faded(colour, 0.13F), px(6));
    drawIcon(Icon::Alert, box.cutLeft(px(34)).centre(), colour);
    const ImVec2 corner = snapped({box.min.x, box.centre().y - textHeight / 2});
    const ImVec4 clip(corner.x, corner.y, corner.x + wrap, corner.y + textHeight);
    ImGui::GetWindowDrawList()->AddText(nullptr, 0, corner, theme().text, message.c_str(), nullptr, wrap,
                                        &clip);

    std::string_view pressed;
    box.min.x = box.max.x - buttonsWidth;
    for (const char* title : buttons) {
        ImGui::SetCursorScreenPos(snapped(
            {box.cutLeft(buttonWidth(title) + px(6)).min.x, box.centre().y - ImGui::GetFrameHeight() / 2}));
        if (button(title))
            pressed = title;
    }
    return pressed;
}

void drawProblemBanner(Workspace& workspace, const Problem& problem, Box& box) {
    const auto error = std::ranges::find_if(problem.diagnostics, &Diagnostic::isError);
    const Diagnostic& first = error != problem.diagnostics.end() ? *error : problem.diagnostics.front();
    const bool cancelled = problem.code == "cancelled";
    const std::string place = briefPlace(first.file, first.line);
    const std::string message = cancelled ? "Cancelled, so the result is out of date."
                                          : (place.empty() ? "" : place + ": ") + first.message;
    const std::string_view pressed = drawBanner(box, "problem", cancelled ? theme().warning : theme().error,
                                                message, {first.line > 0 ? "Show" : "Try Again"});
    if (pressed == "Show")
        workspace.reveal(first.file, first.line);
    else if (!pressed.empty())
        workspace.reload();
}

void drawDiskBanner(Document& document, Box& box) {
    if (!document.saveError().empty() && document.modified())
        drawBanner(box, "save-error", theme().error, "Not saved. " + document.saveError(), {});
    if (document.conflicted()) {
        const char* message =
            document.restored
                ? "This is unsaved text from a window that did not close. The file has changed since."
                : "Another program changed this file, and you have unsaved edits.";
        const std::string_view pressed =
            drawBanner(box, "conflict", theme().warning, message, {"Load Theirs", "Save Mine"});
        if (pressed == "Load Theirs")
            document.takeTheirs();
        else if (!pressed.empty())
            document.overwrite();
    } else if (document.missing()) {
        if (!drawBanner(box, "missing", theme().warning, "This file can no longer be read from disk.",
                        {"Save Again"})
                 .empty())
            document.save();
    } else if (document.restored && document.modified()) {
        const std::string_view pressed =
            drawBanner(box, "restored", theme().accent,
                       "Restored the unsaved text of a window that did not close.", {"Discard", "Keep"});
        if (pressed == "Discard")
            document.revert();
        document.restored = pressed.empty();
    }
}

} // namespace

void drawSourceBanners(Scene& scene, Document* document, Box& box, bool showsProblem) {
    if (const std::string error = scene.workspace.documents().recoveryError(); !error.empty())
        drawBanner(box, "unprotected", theme().warning, "Unsaved text would not survive a crash: " + error,
                   {});
    if (document != nullptr)
        drawDiskBanner(*document, box);
    if (scene.snapshot().problem && showsProblem)
        drawProblemBanner(scene.workspace, *scene.snapshot().problem, box);
}

} // namespace reticle::window
