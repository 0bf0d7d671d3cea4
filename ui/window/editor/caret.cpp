#include "ui/window/editor/caret.h"

#include <algorithm>

namespace reticle::window {
namespace {

constexpr int selectingBit = 0x100;
constexpr float lineEndWidth = -1;

constexpr int keyOf(Travel travel) {
    return static_cast<int>(travel);
}

// stb_textedit loses the column on a last line that has no line end, so it is shown one more.
char32_t characterAt(const TextBuffer& buffer, int position) {
    return position < buffer.size() ? buffer.text()[position] : U'\n';
}

float widthAt(const TextBuffer& buffer, int position) {
    const char32_t character = characterAt(buffer, position);
    if (character != '\t')
        return character == '\n' ? lineEndWidth : 1;
    return static_cast<float>(tabWidth - buffer.columnOf(position) % tabWidth);
}

// Skips blanks, and then a word, a run of punctuation or one line end.
int skipWord(const TextBuffer& buffer, int position, int direction) {
    const auto ahead = [&] {
        const int next = direction > 0 ? position : position - 1;
        return next < 0 ? U'\n' : characterAt(buffer, next);
    };
    const int start = position;
    while (isBlank(ahead()))
        position += direction;
    if (ahead() == '\n')
        return position != start ? position : std::max(position + direction, 0);
    const bool inWord = isWordCharacter(ahead());
    while (ahead() != '\n' && !isBlank(ahead()) && isWordCharacter(ahead()) == inWord)
        position += direction;
    return position;
}

template <class Row>
void layOutRow(Row* row, const TextBuffer& buffer, int start) {
    const int end = buffer.rowRange(buffer.rowOf(start)).end;
    *row = {.baseline_y_delta = 1, .ymax = 1, .num_chars = end + 1 - start};
}

} // namespace

// Only stb_textedit's movement is used: its history is bounded and undoes single letters, so TextEditor
// edits.
#define STB_TEXTEDIT_IMPLEMENTATION
#define STB_TEXTEDIT_memmove __builtin_memmove
#define STB_TEXTEDIT_STRING const TextBuffer
#define STB_TEXTEDIT_STRINGLEN(buffer) ((buffer)->size() + 1)
#define STB_TEXTEDIT_GETCHAR(buffer, position) characterAt(*(buffer), position)
#define STB_TEXTEDIT_GETWIDTH(buffer, start, offset) widthAt(*(buffer), (start) + (offset))
#define STB_TEXTEDIT_GETWIDTH_NEWLINE lineEndWidth
#define STB_TEXTEDIT_LAYOUTROW(row, buffer, start) layOutRow(row, *(buffer), start)
#define STB_TEXTEDIT_NEWLINE U'\n'
#define STB_TEXTEDIT_MOVEWORDLEFT(buffer, position) skipWord(*(buffer), position, -1)
#define STB_TEXTEDIT_MOVEWORDRIGHT(buffer, position) skipWord(*(buffer), position, 1)
#define STB_TEXTEDIT_KEYTOTEXT(key) (-1)
#define STB_TEXTEDIT_DELETECHARS(buffer, position, count) ((void)(buffer))
#define STB_TEXTEDIT_INSERTCHARS(buffer, position, text, count) ((void)(text), false)
#define STB_TEXTEDIT_K_SHIFT selectingBit
#define STB_TEXTEDIT_K_LEFT keyOf(Travel::Left)
#define STB_TEXTEDIT_K_RIGHT keyOf(Travel::Right)
#define STB_TEXTEDIT_K_UP keyOf(Travel::Up)
#define STB_TEXTEDIT_K_DOWN keyOf(Travel::Down)
#define STB_TEXTEDIT_K_PGUP keyOf(Travel::PageUp)
#define STB_TEXTEDIT_K_PGDOWN keyOf(Travel::PageDown)
#define STB_TEXTEDIT_K_WORDLEFT keyOf(Travel::WordLeft)
#define STB_TEXTEDIT_K_WORDRIGHT keyOf(Travel::WordRight)
#define STB_TEXTEDIT_K_LINESTART keyOf(Travel::LineStart)
#define STB_TEXTEDIT_K_LINEEND keyOf(Travel::LineEnd)
#define STB_TEXTEDIT_K_TEXTSTART keyOf(Travel::TextStart)
#define STB_TEXTEDIT_K_TEXTEND keyOf(Travel::TextEnd)
#define STB_TEXTEDIT_K_DELETE 0x80
#define STB_TEXTEDIT_K_BACKSPACE 0x81
#define STB_TEXTEDIT_K_UNDO 0x82
#define STB_TEXTEDIT_K_REDO 0x83
#include <stb/stb_textedit.h>

struct Caret::State : STB_TexteditState {};

Caret::Caret() : state_(std::make_unique<State>()) {
    stb_textedit_initialize_state(state_.get(), 0);
}

Caret::~Caret() = default;

int Caret::position() const {
    return state_->cursor;
}

int Caret::anchor() const {
    return state_->select_start == state_->select_end ? state_->cursor : state_->select_start;
}

TextRange Caret::selection() const {
    return {std::min(anchor(), position()), std::max(anchor(), position())};
}

void Caret::select(int anchor, int position) {
    state_->select_start = anchor;
    state_->select_end = state_->cursor = position;
    state_->has_preferred_x = 0;
}

void Caret::travel(const TextBuffer& buffer, Travel travel, bool selecting, int rowsPerPage) {
    state_->row_count_per_page = std::max(rowsPerPage, 1);
    if (travel == Travel::WordLeft || travel == Travel::WordRight)
        state_->has_preferred_x = 0;
    stb_textedit_key(&buffer, state_.get(), keyOf(travel) | (selecting ? selectingBit : 0));
    for (int* position : {&state_->cursor, &state_->select_start, &state_->select_end})
        *position = std::min(*position, buffer.size());
}

} // namespace reticle::window
