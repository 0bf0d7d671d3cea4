#include "ui/window/widgets/icons.h"

#include "ui/window/platform/imgui_version.h"
#include "ui/window/widgets/theme.h"

#include <initializer_list>
#include <numbers>

namespace reticle::window {
namespace {

// Draws in units of one pixel at scale 1, around an icon's centre.
struct IconPen {
    ImDrawList& list;
    ImVec2 centre;
    ImU32 colour;
    float across = 1; // -1 mirrors the icon.

    ImVec2 at(ImVec2 point) const {
        return {centre.x + point.x * across * theme().scale, centre.y + point.y * theme().scale};
    }

    void finishStroke() const { strokePath(list, colour, 1.6F * theme().scale); }

    void stroke(std::initializer_list<ImVec2> points) const {
        for (const ImVec2 point : points)
            list.PathLineTo(at(point));
        finishStroke();
    }

    // In half turns, clockwise from the right.
    void arc(ImVec2 middle, float radius, float from, float to) const {
        constexpr int segments = 24;
        for (int i = 0; i <= segments; ++i) {
            const float angle =
                (from + (to - from) * static_cast<float>(i) / segments) * std::numbers::pi_v<float>;
            list.PathLineTo(at({middle.x + radius * std::cos(angle), middle.y + radius * std::sin(angle)}));
        }
        finishStroke();
    }

    // Smooth edges need the corners in clockwise order, in the mirror too.
    void triangle(ImVec2 a, ImVec2 b, ImVec2 c) const {
        list.AddTriangleFilled(at(a), at(across > 0 ? b : c), at(across > 0 ? c : b), colour);
    }

    void bar(float left, float right, float halfHeight) const {
        const float from = across > 0 ? left : right;
        list.AddRectFilled(at({from, -halfHeight}), at({left + right - from, halfHeight}), colour,
                           theme().scale);
    }

    void dot(ImVec2 middle, float radius) const {
        list.AddCircleFilled(at(middle), radius * theme().scale, colour);
    }
};

void drawShellShape(Icon icon, const IconPen& pen) {
    switch (icon) {
    case Icon::Menu:
        for (const float y : {-4.5F, 0.0F, 4.5F})
            pen.stroke({{-6.5F, y}, {6.5F, y}});
        break;
    case Icon::Search:
        pen.arc({-1.5F, -1.5F}, 4.5F, 0, 2);
        pen.stroke({{2, 2}, {6, 6}});
        break;
    case Icon::Folder:
        pen.stroke({{0, 5}, {-7, 5}, {-7, -5.5F}, {-2.5F, -5.5F}, {-0.5F, -3}, {7, -3}, {7, 5}, {0, 5}});
        break;
    case Icon::File:
        pen.stroke({{0, 6.5F}, {-5, 6.5F}, {-5, -6.5F}, {1, -6.5F}, {5, -2.5F}, {5, 6.5F}, {0, 6.5F}});
        break;
    case Icon::Save:
        pen.stroke({{-6, 2}, {-6, 6}, {6, 6}, {6, 2}});
        pen.stroke({{0, -7}, {0, -1}});
        pen.triangle({-4, -2}, {4, -2}, {0, 3});
        break;
    case Icon::Reset:
        pen.arc({0, 0.5F}, 5, -0.75F, 0.85F);
        pen.triangle({-6.5F, -6.5F}, {-0.5F, -1}, {-6.5F, -0.5F});
        break;
    case Icon::NextFrame:
        pen.triangle({-5, -5.5F}, {4, 0}, {-5, 5.5F});
        pen.bar(4, 6, 5);
        break;
    case Icon::Pointer:
        pen.triangle({-4, -7}, {6, 2}, {-4, 6});
        pen.stroke({{0, 2}, {2.5F, 7.5F}});
        break;
    case Icon::Orbit:
        pen.dot({0, 0}, 2.6F);
        pen.arc({0, 0}, 6.5F, 0, 1.55F);
        pen.dot({4.6F, -4.6F}, 1.8F);
        break;
    default: break;
    }
}

void drawShape(Icon icon, const IconPen& pen) {
    const IconPen mirror{pen.list, pen.centre, pen.colour, -1};
    switch (icon) {
    case Icon::Continue:
        pen.bar(-7, -4.5F, 6);
        pen.triangle({-2, -6.5F}, {8, 0}, {-2, 6.5F});
        break;
    case Icon::StepOver:
        pen.arc({0, 2}, 7, 1, 1.85F);
        pen.triangle({9, -3.5F}, {7.5F, 3}, {2.5F, -1});
        pen.dot({0, 4.5F}, 2.2F);
        break;
    case Icon::StepInto:
        pen.stroke({{-7, -6}, {-2, -6}, {0.5F, -5}, {1.5F, -3}, {1.5F, -1}});
        pen.triangle({-2.5F, -2}, {5.5F, -2}, {1.5F, 3});
        pen.dot({1.5F, 6}, 2.2F);
        break;
    case Icon::StepOut:
        pen.stroke({{-3, 2}, {-3, -1}, {-2, -3}, {0.5F, -4}, {3, -4}});
        pen.triangle({2.5F, -8}, {7.5F, -4}, {2.5F, 0});
        pen.dot({-3, 6}, 2.2F);
        break;
    case Icon::ReverseContinue: drawShape(Icon::Continue, mirror); break;
    case Icon::ReverseOver: drawShape(Icon::StepOver, mirror); break;
    case Icon::ReverseInto: drawShape(Icon::StepInto, mirror); break;
    case Icon::ReverseOut: drawShape(Icon::StepOut, mirror); break;
    case Icon::Stop: pen.bar(-5, 5, 5); break;
    case Icon::Play: pen.triangle({-4, -6}, {6, 0}, {-4, 6}); break;
    case Icon::Pause:
        pen.bar(-5, -1, 6);
        pen.bar(1, 5, 6);
        break;
    case Icon::Rewind:
        pen.bar(-6, -4, 5);
        pen.triangle({5, -5.5F}, {5, 5.5F}, {-4, 0});
        break;
    case Icon::Reticle:
        pen.arc({0, 0}, 5.5F, 0, 2);
        for (const ImVec2 way : {ImVec2(1, 0), ImVec2(-1, 0), ImVec2(0, 1), ImVec2(0, -1)})
            pen.stroke({{way.x * 2.5F, way.y * 2.5F}, {way.x * 8, way.y * 8}});
        break;
    case Icon::Camera:
        pen.stroke({{0, 6},
                    {-7.5F, 6},
                    {-7.5F, -4},
                    {-4, -4},
                    {-2.5F, -6.5F},
                    {2.5F, -6.5F},
                    {4, -4},
                    {7.5F, -4},
                    {7.5F, 6},
                    {0, 6}});
        pen.arc({0, 0.7F}, 2.8F, 0, 2);
        break;
    case Icon::Close:
        pen.stroke({{-3.5F, -3.5F}, {3.5F, 3.5F}});
        pen.stroke({{3.5F, -3.5F}, {-3.5F, 3.5F}});
        break;
    case Icon::Closed: pen.stroke({{-1.5F, -3.5F}, {2, 0}, {-1.5F, 3.5F}}); break;
    case Icon::Open: pen.stroke({{-3.5F, -1.5F}, {0, 2}, {3.5F, -1.5F}}); break;
    case Icon::Alert:
    case Icon::Info: {
        const float down = icon == Icon::Alert ? 1 : -1;
        pen.arc({0, 0}, 6.5F, 0, 2);
        pen.stroke({{0, -3.5F * down}, {0, down}});
        pen.dot({0, 3.2F * down}, 1);
        break;
    }
    default: drawShellShape(icon, pen); break;
    }
}

} // namespace

void drawIcon(Icon icon, ImVec2 centre, ImU32 colour) {
    drawShape(icon, {*ImGui::GetWindowDrawList(), {std::floor(centre.x), std::floor(centre.y)}, colour});
}

} // namespace reticle::window
