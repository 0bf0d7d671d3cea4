// Sliders, colour pickers and check boxes for a uniform, chosen by its type and name.
#pragma once

#include "frontend/source.h"

namespace reticle::window {

class ValueControls {
public:
    // Across the rest of the line. Gives the new value, as --set takes it, if the user has changed it.
    std::optional<std::string> draw(const Input& input, const std::string& value, float width);
    // A field for the value's text, which is given when Enter is pressed.
    std::optional<std::string> drawField(const Input& input, const std::string& value, float width);

private:
    bool drawSlider(const std::string& name, float& number, const Input& input, float width);

    // A slider's range is a guess from the values that it has had. A drag may go beyond it.
    std::map<std::string, std::array<float, 2>> ranges_;
    std::string editing_;
    std::string typed_;
};

} // namespace reticle::window
