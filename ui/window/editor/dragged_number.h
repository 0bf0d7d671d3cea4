// A literal that the mouse changes. It keeps its type and suffix, and stays valid where it stands.
#pragma once

#include "ui/window/editor/text_editor.h"

#include <optional>

namespace reticle::window {

class DraggedNumber {
public:
    // The decimal literal that this character is part of, with its sign.
    static std::optional<DraggedNumber> at(const TextEditor& editor, int position);

    TextRange range() const { return range_; }
    // Rewrites it for a drag of this many pixels in all. False if something else has edited the text.
    bool dragTo(TextEditor& editor, double pixels);

private:
    std::u32string spelling(double pixels) const;

    TextRange range_;
    uint64_t revision_ = 0;
    std::u32string original_;
    std::string suffix_; // With the exponent.
    double value_ = 0;
    int decimals_ = 0; // None for an integer.
    bool followsMinus_ = false;
};

} // namespace reticle::window
