#include "ui/window/capture/camera_controls.h"

#include "base/error.h"
#include "ui/window/widgets/controls.h"

#include <fmt/format.h>

#include <filesystem>

namespace reticle::window {
namespace {

constexpr const char* sheetName = "capture sheet";

void sheetHeading(std::string_view text) {
    const FontScope font(theme().fonts.strong);
    label(text);
}

void sheetSection(std::string_view title) {
    ImGui::Dummy({0, px(6)});
    sheetHeading(title);
}

// True when clicked.
bool sheetRow(const std::string& name, const std::string& title, const std::string& detail) {
    const bool clicked = listRow(name.c_str());
    Box box = lastItemBox();
    report(name, box, title);
    box.min.x = drawText(box, theme().text, title) + px(10);
    drawText(box, theme().muted, detail);
    return clicked;
}

bool toolbarButton(Box& box, const char* name, Icon icon, bool enabled, ImU32 colour = theme().text) {
    ImGui::SetCursorScreenPos(boxAround(box.cutLeft(px(30)).centre(), {px(30), ImGui::GetFrameHeight()}).min);
    return iconButton(name, icon, enabled, colour);
}

} // namespace

// Gives whether the sheet was asked for.
bool CameraControls::drawButtons(Box& toolbar) {
    const bool hasProgram = camera_.hasProgram();
    // Where the invocation stands matters more than the name.
    const bool showsName = toolbar.width() > px(1500);
    const float width = px(!hasProgram ? 36 : showsName ? 368 : 240);
    Box box{{toolbar.max.x - width, toolbar.min.y}, toolbar.max};
    toolbar.max.x = box.min.x - px(6);
    fill(box, theme().panel, px(7));
    box = box.inset(px(3), 0);

    bool opensSheet = false;
    if (hasProgram) {
        Box text = box.cutLeft(box.width() - px(60));
        opensSheet = hotspot("program", text);
        tooltip(camera_.programName() + " and its captures");
        report("program", text, camera_.programName());
        report("program.state", text, camera_.state());
        ImGui::GetWindowDrawList()->AddCircleFilled(text.cutLeft(px(22)).centre(), px(4),
                                                    !camera_.isReady() ? theme().faint
                                                    : camera_.holds()  ? theme().warning
                                                                       : theme().current);
        if (showsName)
            text.min.x = drawText(Box(text).cutLeft(px(120)), theme().text, camera_.programName()) + px(8);
        drawText(text, theme().muted, camera_.state());

        const bool holds = camera_.holds();
        if (toolbarButton(box, holds ? "Resume" : "Hold", holds ? Icon::Play : Icon::Pause,
                          camera_.isReady()))
            camera_.hold(!holds);
        tooltip(holds ? "Resume the program" : "Hold the program at its next present");
    }
    if (toolbarButton(box, "Camera", Icon::Camera,
                      !hasProgram || (camera_.isReady() && !camera_.isCapturing()))) {
        if (hasProgram)
            camera_.capture();
        opensSheet = !hasProgram;
    }
    tooltip(hasProgram ? "Capture the next frame" : "Capture a frame from a Vulkan program");
    return opensSheet;
}

std::optional<Camera::TimePoint> CameraControls::draw(Box& toolbar, const Keystrokes& keys) {
    const ImVec2 corner = toolbar.max + ImVec2(0, px(6));
    const bool hasFailed =
        std::exchange(failureShown_, camera_.failure()) != camera_.failure() && !camera_.failure().empty();
    if (drawButtons(toolbar) || hasFailed)
        ImGui::OpenPopup(sheetName);
    if (!(isSheetOpen_ = ImGui::IsPopupOpen(sheetName)))
        return std::nullopt;

    ImGui::SetNextWindowPos(corner - ImVec2(px(460), 0));
    ImGui::SetNextWindowSize({px(460), 0});
    ImGui::PushStyleVar(ImGuiStyleVar_WindowPadding, {px(18), px(16)});
    if (ImGui::BeginPopup(sheetName, ImGuiWindowFlags_NoMove)) {
        drawSheet(keys);
        ImGui::EndPopup();
    }
    ImGui::PopStyleVar();
    return camera_.hasProgram() ? std::nullopt : std::optional(nextLook_);
}

void CameraControls::drawSheet(const Keystrokes& keys) {
    if (camera_.hasProgram())
        drawProgram();
    else
        drawLauncher();
    if (!camera_.failure().empty()) {
        wrappedLabel(camera_.failure(), theme().warning);
        report("capture.failure", lastItemBox(), camera_.failure());
    }
    if (!camera_.hasProgram())
        drawReadyPrograms();
    drawTraces();
    if (keys.key == KeyPress{GLFW_KEY_ESCAPE})
        ImGui::CloseCurrentPopup();
}

void CameraControls::drawLauncher() {
    sheetHeading("Capture a frame from a Vulkan program");
    if (ImGui::IsWindowAppearing())
        ImGui::SetKeyboardFocusHere();
    const float width =
        ImGui::GetContentRegionAvail().x - buttonWidth("Launch") - ImGui::GetStyle().ItemSpacing.x;
    const bool entered = textField("command", "The program and its arguments", commandLine_, width);
    const bool hasCommand = commandLine_.find_first_not_of(' ') != std::string::npos;
    ImGui::SameLine();
    if ((primaryButton("Launch", hasCommand) || entered) && hasCommand) {
        camera_.launch(commandLine_);
        failureShown_.clear();
        ImGui::CloseCurrentPopup();
    }
}

void CameraControls::drawReadyPrograms() {
    if (const Camera::TimePoint now = std::chrono::steady_clock::now(); now >= nextLook_) {
        nextLook_ = now + std::chrono::milliseconds(500);
        try {
            ready_ = findReadyPrograms({});
        } catch (const Error&) {
            ready_.clear(); // Launching gives the reason.
        }
    }
    sheetSection("Running");
    if (ready_.empty())
        wrappedLabel("Programs started with 'reticle launch' appear here.", theme().muted);
    for (const ReadyProgram& program : ready_) {
        if (sheetRow(fmt::format("ready.{}", program.process), program.name,
                     fmt::format("{}  ·  {}", program.process, fmt::join(program.command, " ")))) {
            camera_.attach(program);
            ImGui::CloseCurrentPopup();
        }
    }
}

void CameraControls::drawProgram() {
    ImGui::AlignTextToFramePadding();
    sheetHeading(shortened(camera_.programName(), px(280)));
    const char* name = camera_.isLaunched() ? "End Program" : "Detach";
    alignRight(buttonWidth(name));
    if (button(name))
        camera_.letGo();
    wrappedLabel("The camera captures the next frame, and so does F12 in the program's own window.",
                 theme().muted);
}

void CameraControls::drawTraces() {
    constexpr size_t mostShown = 10;
    const std::vector<CaptureSaved>& traces = camera_.traces();
    if (!traces.empty())
        sheetSection("Captures");
    for (size_t index = traces.size(); index-- > 0 && traces.size() - index <= mostShown;) {
        const CaptureSaved& trace = traces[index];
        if (sheetRow(fmt::format("trace.{}", index), std::filesystem::path(trace.path).filename(),
                     fmt::format("draws: {}  ·  dispatches: {}", trace.draws, trace.dispatches))) {
            camera_.open(trace.path);
            ImGui::CloseCurrentPopup();
        }
        tooltip(trace.path);
    }
}

} // namespace reticle::window
