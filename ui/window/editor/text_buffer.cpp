#include "ui/window/editor/text_buffer.h"

#include <algorithm>
#include <numeric>

namespace reticle::window {

TextBuffer::TextBuffer(std::u32string_view text) {
    replace({}, text);
}

void TextBuffer::replace(TextRange range, std::u32string_view text) {
    const int first = rowOf(range.begin);
    const int last = rowOf(range.end);
    const int growth = static_cast<int>(text.size()) - range.length();
    std::vector<int> starts;
    for (size_t at = text.find('\n'); at != std::u32string_view::npos; at = text.find('\n', at + 1))
        starts.push_back(range.begin + static_cast<int>(at) + 1);
    text_.replace(range.begin, range.length(), text);

    const auto later = rowStarts_.erase(rowStarts_.begin() + first + 1, rowStarts_.begin() + last + 1);
    std::for_each(later, rowStarts_.end(), [growth](int& start) { start += growth; });
    rowStarts_.insert(later, starts.begin(), starts.end());

    rowWidths_.insert(rowWidths_.erase(rowWidths_.begin() + first, rowWidths_.begin() + last + 1),
                      starts.size() + 1, 0);
    for (int row = first; row <= first + static_cast<int>(starts.size()); ++row)
        rowWidths_[row] = columnOf(rowRange(row).end);
    widestRow_ = std::ranges::max(rowWidths_);
}

std::u32string_view TextBuffer::slice(TextRange range) const {
    return std::u32string_view(text_).substr(range.begin, range.end - range.begin);
}

TextRange TextBuffer::rowRange(int row) const {
    return {rowStarts_[row], row + 1 < rowCount() ? rowStarts_[row + 1] - 1 : size()};
}

std::u32string_view TextBuffer::indentation(int row) const {
    const std::u32string_view line = this->row(row);
    return line.substr(0, line.find_first_not_of(U" \t"));
}

int TextBuffer::rowOf(int position) const {
    return static_cast<int>(std::ranges::upper_bound(rowStarts_, position) - rowStarts_.begin()) - 1;
}

int TextBuffer::columnOf(int position) const {
    const std::u32string_view before = slice({rowStarts_[rowOf(position)], position});
    return std::accumulate(before.begin(), before.end(), 0, columnAfter);
}

int TextBuffer::positionAt(int row, float column) const {
    if (row < 0)
        return 0;
    if (row >= rowCount())
        return size();
    const TextRange range = rowRange(row);
    int left = 0;
    for (int position = range.begin; position < range.end; ++position) {
        const int right = columnAfter(left, text_[position]);
        if (column < static_cast<float>(left + right) / 2)
            return position;
        left = right;
    }
    return range.end;
}

TextRange TextBuffer::wordAt(int position) const {
    TextRange word{position, position};
    while (word.begin > 0 && isWordCharacter(text_[word.begin - 1]))
        --word.begin;
    while (word.end < size() && isWordCharacter(text_[word.end]))
        ++word.end;
    return word;
}

} // namespace reticle::window
