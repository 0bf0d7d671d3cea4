#include "ui/window/start/start_page.h"

#include "ui/window/dialogs/sheet.h"
#include "ui/window/platform/imgui_version.h"
#include "ui/window/recovery/recovery.h"

#include <filesystem>

namespace reticle::window {
namespace {

std::string fileNameOf(const std::string& path) {
    return std::filesystem::path(path).filename();
}

// A bar for each of a buffer's first words.
Picture barsOf(const Rendering& rendering) {
    constexpr uint32_t width = 256;
    constexpr uint32_t height = 144;
    constexpr uint32_t barWidth = 8;
    const std::span<const uint32_t> words = rendering.bytes.as<uint32_t>();
    const auto bar = [&](uint32_t x) {
        return words.empty() ? 0.0 : words[x / barWidth * words.size() / (width / barWidth)];
    };
    double tallest = 1;
    for (uint32_t x = 0; x < width; ++x)
        tallest = std::max(tallest, bar(x));
    std::vector<ImU32> pixels;
    for (uint32_t y = 0; y < height; ++y) {
        for (uint32_t x = 0; x < width; ++x) {
            const bool isBar = x % barWidth >= 2 && height - y <= 2 + bar(x) / tallest * height * 0.85;
            pixels.push_back(isBar ? Theme().accent : Theme().ground);
        }
    }
    return {width, height, VK_FORMAT_R8G8B8A8_UNORM, Blob::copyOf(pixels), true};
}

Picture pictureOfSample(const std::string& path, Progress& progress) {
    progress.throwIfCancelled();
    Session session(path, {.source = {.size = {{384, 216}}}});
    // Feedback needs some frames to show anything.
    for (int round = 0; round < 9 && !session.source().feedback.empty(); ++round) {
        progress.throwIfCancelled();
        session.advance(10);
    }
    progress.throwIfCancelled();
    const Rendering rendering = session.render();
    return rendering.picture ? *rendering.picture : barsOf(rendering);
}

void drawSectionTitle(Box& room, std::string_view title) {
    const FontScope font(theme().fonts.strong);
    drawText(room.cutTop(px(30)), theme().text, title);
}

void drawWrapped(ImVec2 corner, float width, ImU32 colour, const std::string& text) {
    ImGui::GetWindowDrawList()->AddText(ImGui::GetFont(), ImGui::GetFontSize(), corner, colour, text.c_str(),
                                        nullptr, width);
}

// The detail wraps, in a column of its own. True when clicked.
bool drawFileRow(Box& room, const std::string& id, const std::string& path, const std::string& detail,
                 ImU32 colour) {
    const std::string name = fileNameOf(path);
    const float nameWidth = std::min(std::max(sizeOf(name).x + px(12), px(180)), room.width() * 0.6F);
    const float wrap = room.width() - nameWidth;
    Box row = room.cutTop(ImGui::CalcTextSize(detail.c_str(), nullptr, false, wrap).y + px(8));
    ImGui::PushID(path.c_str());
    const bool clicked = hotspot(id.c_str(), row);
    ImGui::PopID();
    if (ImGui::IsItemHovered()) {
        fill(row.inset(-px(6), 0), faded(theme().text, 0.06F), px(5));
        ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
    }
    report(id + "." + name, row, detail);
    drawText(row.cutLeft(nameWidth).cutTop(ImGui::GetFontSize() + px(8)), theme().type, name);
    drawWrapped(row.min + ImVec2(0, px(4)), wrap, colour, detail);
    return clicked;
}

void drawWelcome(Box& room, ShellRequests& requests) {
    Box title = room.cutTop(px(40));
    const ImVec2 sights = title.cutLeft(px(44)).centre();
    ImDrawList& list = *ImGui::GetWindowDrawList();
    list.AddCircle(sights, px(11), theme().accent, 48, px(2));
    for (const ImVec2 way : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)}) {
        list.PathLineTo(sights + way * px(5));
        list.PathLineTo(sights + way * px(18));
        strokePath(list, theme().accent, px(2));
    }
    title.cutLeft(px(6));
    {
        const FontScope font(theme().fonts.heading);
        drawText(title, theme().text, "Reticle");
    }
    const float width = buttonWidth("Open…") + buttonWidth("New Shader…") + ImGui::GetStyle().ItemSpacing.x;
    ImGui::SetCursorScreenPos(snapped({title.max.x - width, title.centre().y - ImGui::GetFrameHeight() / 2}));
    if (button("New Shader…"))
        requests.action = "New Shader…";
    ImGui::SameLine();
    if (primaryButton("Open…"))
        requests.action = "Open…";
    drawText(room.cutTop(px(26)), theme().muted,
             "Open a sample, press on a pixel of its picture, and see what each line did there.");
    room.cutTop(px(10));
}

} // namespace

StartPage::StartPage(std::vector<SampleFile> samples, const std::vector<std::string>& recent)
    : samples_(std::move(samples)), miniatures_(pictureOfSample) {
    recent_ = unsaved_ = sourcesWithUnsavedText();
    for (const std::string& path : recent) {
        if (std::error_code missing;
            std::filesystem::exists(path, missing) && std::ranges::count(recent_, path) == 0)
            recent_.push_back(path);
    }
}

void StartPage::draw(const Box& box, const Keystrokes& keys, ShellRequests& requests) {
    fill(box, theme().panel, px(8));
    const Pane pane("start", box.inset(0, px(2)), {px(28), px(22)}, true);
    report("start", box);
    Box room = remainingBox();
    room = room.inset(std::floor(std::max(room.width() - px(1120), 0.0F) / 2), 0);
    room.max.y = room.min.y + px(10000);
    drawWelcome(room, requests);
    drawCards(room, requests);

    Box left = room.cutLeft(std::floor(room.width() * 0.5F));
    room.cutLeft(px(28));
    drawRecent(left, requests);
    drawSamples(SampleFile::Kind::Workload, "Heavy shaders", left, requests);
    drawSamples(SampleFile::Kind::Bug, "Bugs to find", room, requests);
    ImGui::SetCursorScreenPos({left.min.x, std::max(left.min.y, room.min.y) - px(14)});
    ImGui::Dummy({1, 1});
    if (keys.key == KeyPress{GLFW_KEY_ENTER} && !samples_.empty())
        requests.source = samples_.front().path;
}

void StartPage::drawCards(Box& room, ShellRequests& requests) {
    const auto count = std::ranges::count(samples_, SampleFile::Kind::Showcase, &SampleFile::kind);
    if (count == 0)
        return;
    drawSectionTitle(room, "Samples");
    const float gap = px(16);
    const int across =
        std::clamp(static_cast<int>(room.width() / px(200)), 1, std::max(static_cast<int>(count), 4));
    const float width = std::floor((room.width() + gap) / static_cast<float>(across)) - gap;
    const float height = std::floor(width * 9 / 16);
    float textHeight = 0;
    for (int i = 0; i < count; ++i)
        textHeight =
            std::max(textHeight, ImGui::CalcTextSize(samples_[i].summary.c_str(), nullptr, false, width).y);
    Box row;
    for (int i = 0; i < count; ++i) {
        const SampleFile& sample = samples_[i];
        if (i % across == 0)
            row = room.cutTop(height + textHeight + px(42));
        Box card = row.cutLeft(width);
        row.cutLeft(gap);
        card.cutBottom(px(10));
        ImGui::PushID(i);
        if (hotspot("sample", card))
            requests.source = sample.path;
        ImGui::PopID();
        if (ImGui::IsItemHovered()) {
            fill(card.inset(-px(6), -px(6)), faded(theme().accent, 0.16F), px(10));
            ImGui::SetMouseCursor(ImGuiMouseCursor_Hand);
        }
        const Box picture = card.cutTop(height);
        fill(picture, theme().ground, px(7));
        const bool isDrawn = miniatures_.draw(sample.path, picture, px(7));
        report("sample." + fileNameOf(sample.path), picture, isDrawn ? "drawn" : "");
        drawText(card.cutTop(px(28)), theme().text, fileNameOf(sample.path));
        drawWrapped(card.min, width, theme().muted, sample.summary);
    }
}

void StartPage::drawRecent(Box& room, ShellRequests& requests) const {
    drawSectionTitle(room, "Recent");
    if (recent_.empty())
        drawText(room.cutTop(px(24)), theme().muted, "Open a file, or drop one on this window.");
    for (const std::string& path : recent_) {
        const bool isUnsaved = std::ranges::count(unsaved_, path) > 0;
        const std::string folder = homelyPath(std::filesystem::path(path).parent_path());
        if (drawFileRow(room, "recent", path, isUnsaved ? "has unsaved text" : folder,
                        isUnsaved ? theme().warning : theme().muted))
            requests.source = path;
    }
    room.cutTop(px(14));
}

void StartPage::drawSamples(SampleFile::Kind kind, const char* title, Box& room,
                            ShellRequests& requests) const {
    if (std::ranges::count(samples_, kind, &SampleFile::kind) == 0)
        return;
    drawSectionTitle(room, title);
    for (const SampleFile& sample : samples_) {
        if (sample.kind == kind && drawFileRow(room, "sample", sample.path, sample.summary, theme().muted))
            requests.source = sample.path;
    }
    room.cutTop(px(14));
}

} // namespace reticle::window
