// A compute shader's result, as a table of 32-bit words.
#include "ui/window/panels/common_parts.h"
#include "ui/window/widgets/controls.h"

#include <bit>
#include <utility>

namespace reticle::window {
namespace {

std::string wordText(uint32_t word, VkFormat format) {
    if (format == VK_FORMAT_R32_SFLOAT)
        return toString(Value{.scalar = std::bit_cast<float>(word)});
    return format == VK_FORMAT_R32_SINT ? std::to_string(std::bit_cast<int32_t>(word)) : std::to_string(word);
}

class BufferPanel : public Panel {
public:
    std::optional<Tab> tab(Scene& scene) const override {
        const Preview* preview = scene.snapshot().preview.get();
        if (preview == nullptr || preview->rendering.picture)
            return std::nullopt;
        return Tab{"Result", preview->rendering.resource, theme().faint};
    }

    bool scrolls() const override { return false; }

    void draw(Scene& scene) override {
        const std::shared_ptr<const Preview>& preview = scene.snapshot().preview;
        if (preview != shown_)
            before_ = std::exchange(shown_, preview);
        ImGui::BeginChild("words", {0, -ImGui::GetFrameHeightWithSpacing()});
        if (preview->rendering.bytes.empty())
            emptyState("No result", "Write to a buffer or an image, and it appears here.");
        else
            drawWords(preview->rendering);
        drawOutdatedBadge(scene, windowBox());
        ImGui::EndChild();
        if (const std::optional<ThreadGrid>& grid = scene.snapshot().source->grid)
            drawThreadBar(scene, *grid);
    }

private:
    void drawWords(const Rendering& rendering) const {
        const FontScope font(theme().fonts.code);
        const std::span<const uint32_t> words = rendering.bytes.as<uint32_t>();
        const auto old = before_ ? before_->rendering.bytes.as<uint32_t>() : std::span<const uint32_t>();
        const float indexWidth = sizeOf(std::to_string(words.size())).x + px(14);
        const float room = ImGui::GetContentRegionAvail().x - indexWidth;
        const size_t columns =
            std::bit_floor(static_cast<size_t>(std::max(room / sizeOf("-0.123456789 ").x, 1.0F)));

        ImGuiListClipper clipper;
        clipper.Begin(static_cast<int>((words.size() + columns - 1) / columns), px(22));
        while (clipper.Step()) {
            for (int row = clipper.DisplayStart; row < clipper.DisplayEnd; ++row) {
                const size_t first = columns * row;
                listRow(std::to_string(row).c_str());
                Box box = lastItemBox();
                if (row % 2 == 1)
                    fill(box, faded(theme().text, 0.025F));
                drawText(box.cutLeft(indexWidth), theme().faint, std::to_string(first));
                for (size_t i = first; i < std::min(first + columns, words.size()); ++i) {
                    const bool changed = old.size() == words.size() && old[i] != words[i];
                    drawWord(box.cutLeft(room / static_cast<float>(columns)), i, words[i],
                             rendering.wordFormat, changed);
                }
            }
        }
    }

    static void drawWord(Box cell, size_t index, uint32_t word, VkFormat format, bool changed) {
        const std::string text = wordText(word, format);
        report(fmt::format("word.{}", index), cell, text);
        if (cell.contains(ImGui::GetMousePos()))
            tooltip(fmt::format("[{}] = {}", index, text), fmt::format("0x{:08X}", word));
        cell.min.x = std::max(cell.min.x + px(4), cell.max.x - sizeOf(text).x - px(6));
        drawText(cell, changed ? theme().changed : theme().text, text);
    }

    std::shared_ptr<const Preview> shown_;
    std::shared_ptr<const Preview> before_;
};

} // namespace

std::unique_ptr<Panel> makeBufferPanel() {
    return std::make_unique<BufferPanel>();
}

} // namespace reticle::window
