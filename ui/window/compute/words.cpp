#include "ui/window/compute/words.h"

#include <fmt/core.h>

#include <bit>

namespace reticle::window {
namespace {

constexpr size_t mostPlotPoints = 512;
constexpr size_t mostOutlines = 4096;
constexpr uint32_t longestImageSide = 4096;

double numberOfWord(uint32_t word, LiveMemory::Word kind) {
    if (kind == LiveMemory::Word::Float)
        return std::bit_cast<float>(word);
    return kind == LiveMemory::Word::Signed ? static_cast<double>(std::bit_cast<int32_t>(word)) : word;
}

} // namespace

WordsView::WordsView(LiveMemory contents, uint32_t wantedColumns) : memory(std::move(contents)) {
    if (memory.element.empty())
        memory.element.push_back(LiveMemory::Word::Unsigned);
    const size_t stride = memory.element.size();
    const size_t count = elements();
    // A vec3's padding is no component.
    plot.components = std::min<size_t>(stride, 4);
    if (stride == 4 && memory.element[3] != memory.element[0])
        plot.components = 3;
    const auto numbersOfElement = [&](size_t element) {
        std::array<double, 4> numbers{};
        for (size_t i = 0; i < plot.components; ++i)
            numbers[i] = numberOfWord(memory.words[element * stride + i], memory.element[i]);
        return numbers;
    };
    elementsInPoint = std::max<size_t>((count + mostPlotPoints - 1) / mostPlotPoints, 1);
    for (size_t element = 0; element < count; ++element) {
        if (element % elementsInPoint == 0)
            plot.points.emplace_back();
        const auto first = memory.written.begin() + static_cast<ptrdiff_t>(element * stride);
        const auto end = first + static_cast<ptrdiff_t>(stride);
        if (std::find(first, end, true) != end) {
            plot.points.back().isMarked = true;
            if (written.size() < mostOutlines)
                written.push_back(element);
        }
        const std::array<double, 4> numbers = numbersOfElement(element);
        for (size_t i = 0; i < plot.components; ++i)
            if (!memory.uninitialized[element * stride + i])
                plot.add(i, numbers[i]);
    }
    plot.firstLabel = "[0]";
    plot.lastLabel = fmt::format("[{}]", std::max<size_t>(count, 1) - 1);

    const auto side = static_cast<uint32_t>(std::ceil(std::sqrt(count)));
    columns = std::min(wantedColumns > 0 ? wantedColumns : std::bit_ceil(side), longestImageSide);
    rows = std::clamp<size_t>((count + columns - 1) / columns, 1, longestImageSide);
    paints.resize(size_t{columns} * rows);
    for (size_t element = 0; element < std::min(count, paints.size()); ++element)
        if (!memory.uninitialized[element * stride])
            paints[element] = paintOf(numbersOfElement(element), plot.components, plot.range);
}

std::string WordsView::wordText(size_t word) const {
    const uint32_t bits = memory.words[word];
    if (memory.uninitialized[word])
        return "?";
    switch (memory.element[word % memory.element.size()]) {
    case LiveMemory::Word::Float: return toString(Value{.scalar = std::bit_cast<float>(bits)});
    case LiveMemory::Word::Signed: return std::to_string(std::bit_cast<int32_t>(bits));
    default: return std::to_string(bits);
    }
}

std::string WordsView::elementText(size_t element) const {
    const size_t stride = memory.element.size();
    std::string text = fmt::format("[{}] = ", element);
    if (memory.uninitialized[element * stride] && stride == 1)
        return text + "uninitialized";
    for (size_t i = 0; i < std::min<size_t>(stride, 16); ++i)
        text += (i > 0 ? ", " : "") + wordText(element * stride + i);
    return stride > 16 ? text + ", …" : text;
}

LiveMemory wordsOfResult(const Rendering& result, const Rendering* before) {
    const std::span<const uint32_t> words = result.bytes.as<uint32_t>();
    const LiveMemory::Word kind = result.wordFormat == VK_FORMAT_R32_SFLOAT ? LiveMemory::Word::Float
                                  : result.wordFormat == VK_FORMAT_R32_SINT ? LiveMemory::Word::Signed
                                                                            : LiveMemory::Word::Unsigned;
    LiveMemory memory{.element = {kind}, .words = {words.begin(), words.end()}, .total = words.size()};
    memory.written.resize(words.size());
    memory.uninitialized.resize(words.size());
    const std::span<const uint32_t> old =
        before != nullptr ? before->bytes.as<uint32_t>() : std::span<const uint32_t>();
    for (size_t word = 0; old.size() == words.size() && word < words.size(); ++word)
        memory.written[word] = old[word] != words[word];
    return memory;
}

} // namespace reticle::window
