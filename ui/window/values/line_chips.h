// What is drawn after a line of the source.
#pragma once

#include "ui/window/insight/insights.h"

namespace reticle::window {

struct ValueChip {
    const Value* value = nullptr;
    bool changed = false;
    bool isOpen = false; // In the Value panel.
    bool isArgument = false;
};

// Values in as few words as their room asks for.
class ChipRow {
public:
    ChipRow(std::vector<ValueChip> chips, float room);

    static float leastWidth();
    float width() const { return width_; }
    // Gives the chip under the mouse. They are reported as value.LINE.NAME.
    const ValueChip* draw(Box box, int line) const;

private:
    struct Wording {
        std::string name;
        std::string text;
        float width = 0;
    };

    std::vector<ValueChip> chips_;
    std::vector<Wording> wordings_;
    float width_ = 0;
};

float passPickerWidth(const ShownLoop& loop);
// Arrows, around a slider over the passes. True while it has the mouse.
bool drawPassPicker(Scene& scene, const Box& box, const ShownLoop& loop, const std::string& name);

// These lie over the editor, which takes the mouse a frame earlier.
bool isPointedAt(const Box& box);

} // namespace reticle::window
