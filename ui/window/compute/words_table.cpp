#include "ui/window/compute/words_table.h"

#include "ui/window/panels/common_parts.h"

#include <bit>
#include <utility>

namespace reticle::window {
namespace {

void drawWordCell(const WordsView& view, size_t word, Box cell) {
    const std::string text = view.wordText(word);
    const bool isWritten = view.memory.written[word];
    report(fmt::format("word.{}", word), cell, text);
    if (isWritten) {
        fill(cell.inset(-px(4), px(1)), faded(theme().changed, 0.16F), px(4));
        report(fmt::format("written.{}", word), cell);
    }
    if (ImGui::IsWindowHovered() && cell.contains(ImGui::GetMousePos())) {
        ImGui::BeginTooltip();
        label(view.elementText(word / view.memory.element.size()));
        label(fmt::format("0x{:08X}", view.memory.words[word]), theme().muted);
        ImGui::EndTooltip();
    }
    cell.min.x = std::max(cell.min.x, cell.max.x - sizeOf(text).x - 1);
    drawText(cell,
             isWritten                         ? theme().changed
             : view.memory.uninitialized[word] ? theme().faint
                                               : theme().text,
             text);
}

} // namespace

void WordsTable::draw(const Box& box, const WordsView& view, bool revealsWrites) {
    const FontScope font(theme().fonts.code);
    const size_t stride = view.memory.element.size();
    const size_t words = view.memory.words.size();
    const bool hasFloats = std::ranges::count(view.memory.element, LiveMemory::Word::Float) > 0;
    const NumberRange& range = view.plot.range;
    const bool isNarrow = !hasFloats && stride == 1 && range.least > -1000 && range.most < 10000;
    const float cell = sizeOf(isNarrow ? "0000" : hasFloats ? "-0.12345678" : "0000000000").x + px(14);
    std::vector<TableColumn> columns{{"", sizeOf(std::to_string(words)).x + px(16)}};
    const float room = box.width() - columns[0].width - px(12);
    // An element of several words has a row of its own.
    const size_t across =
        stride > 1 ? stride : std::bit_floor(static_cast<size_t>(std::max(room / cell, 1.0F)));
    const float width = std::max(std::floor(room / static_cast<float>(across)), cell);
    for (size_t i = 0; i < across; ++i) {
        const std::string title = stride > 1 ? fmt::format("word {}", i) : fmt::format("+{}", i);
        const auto padding =
            static_cast<size_t>(std::max((width - px(13) - sizeOf(title).x) / sizeOf(" ").x, 0.0F));
        columns.push_back({std::string(padding, ' ') + title, width, theme().faint});
    }
    if (revealsWrites && !view.written.empty() && !wanted_) {
        const uint64_t top = table_.firstRow() * across / stride;
        const auto visible =
            static_cast<uint64_t>(std::max(box.height() / px(22) - 2, 1.0F)) * across / stride;
        const auto next = std::ranges::lower_bound(view.written, top);
        if (next == view.written.end() || *next >= top + visible)
            wanted_ = view.written.front();
    }
    if (const std::optional<size_t> element = std::exchange(wanted_, std::nullopt))
        table_.scrollTo(std::max<uint64_t>(*element * stride / across, 1) - 1);
    const auto drawCell = [&](uint64_t row, size_t column, const Box& place) {
        if (column == 0)
            drawText(place, theme().faint, std::to_string(row * across / stride));
        else if (const size_t word = row * across + column - 1; word < words)
            drawWordCell(view, word, place);
    };
    table_.draw(
        box,
        {.name = "words", .columns = columns, .rows = (words + across - 1) / across, .drawCell = drawCell});
}

} // namespace reticle::window
