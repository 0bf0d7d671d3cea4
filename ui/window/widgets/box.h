// Rectangles on the screen, and arithmetic on points.
#pragma once

#include <imgui.h>

#include <algorithm>
#include <cmath>

namespace reticle::window {

inline ImVec2 operator+(ImVec2 a, ImVec2 b) {
    return {a.x + b.x, a.y + b.y};
}

inline ImVec2 operator-(ImVec2 a, ImVec2 b) {
    return {a.x - b.x, a.y - b.y};
}

inline ImVec2 operator*(ImVec2 a, float factor) {
    return {a.x * factor, a.y * factor};
}

inline ImVec2 snapped(ImVec2 point) {
    return {std::floor(point.x), std::floor(point.y)};
}

struct Box {
    ImVec2 min;
    ImVec2 max;

    float width() const { return max.x - min.x; }
    float height() const { return max.y - min.y; }
    ImVec2 size() const { return max - min; }
    ImVec2 centre() const { return (min + max) * 0.5F; }
    bool contains(ImVec2 p) const { return p.x >= min.x && p.y >= min.y && p.x < max.x && p.y < max.y; }
    Box inset(float across, float down) const {
        return {min + ImVec2(across, down), max - ImVec2(across, down)};
    }

    // Each takes a strip off this box and gives it.
    Box cutTop(float length) {
        const float top = min.y;
        min.y = std::min(min.y + length, max.y);
        return {{min.x, top}, {max.x, min.y}};
    }

    Box cutBottom(float length) {
        const float bottom = max.y;
        max.y = std::max(max.y - length, min.y);
        return {{min.x, max.y}, {max.x, bottom}};
    }

    Box cutLeft(float length) {
        const float left = min.x;
        min.x = std::min(min.x + length, max.x);
        return {{left, min.y}, {min.x, max.y}};
    }
};

inline Box boxAround(ImVec2 centre, ImVec2 size) {
    const ImVec2 corner = snapped(centre - size * 0.5F);
    return {corner, corner + size};
}

inline Box lastItemBox() {
    return {ImGui::GetItemRectMin(), ImGui::GetItemRectMax()};
}

inline Box windowBox() {
    return {ImGui::GetWindowPos(), ImGui::GetWindowPos() + ImGui::GetWindowSize()};
}

// The part of the current window that nothing has been put in yet.
inline Box remainingBox() {
    return {ImGui::GetCursorScreenPos(), ImGui::GetCursorScreenPos() + ImGui::GetContentRegionAvail()};
}

} // namespace reticle::window
