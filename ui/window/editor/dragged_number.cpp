#include "ui/window/editor/dragged_number.h"

#include "ui/window/editor/brackets.h"
#include "ui/window/editor/utf8.h"

#include <fmt/core.h>

#include <algorithm>
#include <charconv>
#include <cmath>

namespace reticle::window {
namespace {

// Whether a minus at this position negates, where it could also subtract.
bool isSign(const TextEditor& editor, int position) {
    if (position < 0 || editor.buffer().text()[position] != '-')
        return false;
    const int before = endOfCodeBefore(editor, position) - 1;
    if (before < 0 || editor.tokens()[before] == Token::Keyword)
        return true;
    const std::u32string& text = editor.buffer().text();
    const bool endsOperand =
        text[before] == ')' || text[before] == ']' ||
        (before > 0 && (text[before] == '+' || text[before] == '-') && text[before - 1] == text[before]);
    return editor.tokens()[before] == Token::Punctuation && !endsOperand;
}

} // namespace

std::optional<DraggedNumber> DraggedNumber::at(const TextEditor& editor, int position) {
    const TextBuffer& buffer = editor.buffer();
    const auto isNumber = [&](int at) {
        return at >= 0 && at < buffer.size() && editor.tokens()[at] == Token::Number;
    };
    if (!isNumber(position))
        return std::nullopt;
    TextRange range{position, position};
    while (isNumber(range.begin - 1))
        --range.begin;
    while (isNumber(range.end))
        ++range.end;
    const std::string text = toUtf8(buffer.slice(range));
    const std::string digits = text.substr(0, text.find_first_not_of("0123456789."));
    const size_t point = digits.find('.');

    DraggedNumber number;
    number.suffix_ = text.substr(digits.size());
    const bool isFloat = point != std::string::npos || number.suffix_.find_first_of("eEfF") == 0;
    const bool isOtherBase = !isFloat && text.size() > 1 && text[0] == '0' && (text[1] | 0x20) != 'u';
    const auto read = std::from_chars(digits.data(), digits.data() + digits.size(), number.value_);
    if (isOtherBase || read.ec != std::errc() || read.ptr != digits.data() + digits.size())
        return std::nullopt;
    if (isFloat) {
        const int written = point == std::string::npos ? 0 : static_cast<int>(digits.size() - point - 1);
        number.decimals_ = std::clamp(written, number.value_ < 10 ? 2 : 1, 15);
    }
    if (isSign(editor, range.begin - 1)) {
        --range.begin;
        number.value_ = -number.value_;
    }
    number.range_ = range;
    number.revision_ = editor.revision();
    number.original_ = buffer.slice(range);
    number.followsMinus_ = range.begin > 0 && buffer.text()[range.begin - 1] == '-';
    return number;
}

std::u32string DraggedNumber::spelling(double pixels) const {
    const double steps = std::trunc(pixels / (decimals_ == 0 ? 8 : 2));
    if (steps == 0)
        return original_;
    // The last digit, or about a hundredth of a number that is written with many.
    const double step = std::max(std::pow(10.0, -decimals_),
                                 std::pow(10.0, std::floor(std::log10(std::abs(value_) + 1e-30)) - 2));
    double value = value_ + steps * step;
    if (std::abs(value) < std::pow(10.0, -decimals_) / 2 ||
        (value < 0 && suffix_.find_first_of("uU") != std::string::npos))
        value = 0;
    // Two minus signs in a row would be a decrement.
    return toCodePoints(
        fmt::format("{}{:.{}f}{}", followsMinus_ && value < 0 ? " " : "", value, decimals_, suffix_));
}

bool DraggedNumber::dragTo(TextEditor& editor, double pixels) {
    if (editor.revision() != revision_)
        return false;
    const std::u32string text = spelling(pixels);
    editor.adjust(range_, text);
    range_.end = range_.begin + static_cast<int>(text.size());
    revision_ = editor.revision();
    return true;
}

} // namespace reticle::window
