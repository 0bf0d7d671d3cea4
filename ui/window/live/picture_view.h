// Where a picture lies on the screen, as the user has zoomed and moved it.
#pragma once

#include "ui/window/model/snapshot.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

struct PictureFit {
    Box box;        // Of the whole picture.
    float zoom = 1; // Points on the screen for each of its pixels.
    ImVec2 size;

    std::array<int64_t, 3> nearestPixel(ImVec2 pixel) const {
        return {static_cast<int64_t>(std::clamp(pixel.x, 0.0F, size.x - 1)),
                static_cast<int64_t>(std::clamp(pixel.y, 0.0F, size.y - 1))};
    }

    ImVec2 pixelUnder(ImVec2 point) const { return (point - box.min + ImVec2(0.5F, 0.5F)) * (1 / zoom); }
    ImVec2 centreOf(ImVec2 pixel) const { return box.min + (pixel + ImVec2(0.5F, 0.5F)) * zoom; }
};

class PictureView {
public:
    PictureFit place(const Picture& picture, const Box& room);

    // These go by the last place().
    bool fits() const { return !zoom_; }
    void fit() { zoom_.reset(); }
    // What is at that point of the screen stays there.
    void zoomTo(float zoom, ImVec2 point);
    // For the last item, which covers the room. The right or middle button moves the picture.
    void takeMouse(bool wheelZooms);
    // Moves the picture as little as will show that point of it.
    void bringIntoView(ImVec2 point);

private:
    std::optional<float> zoom_; // Absent while the picture fits the room.
    ImVec2 shift_;
    Box room_;
    float fitting_ = 1;
    bool panning_ = false;
};

// Chequers, to lie under a picture with alpha.
void drawChequers(const Box& box);
// Once pixels are large: the lines between them, and then each one's channels.
void drawPixelGrid(const Preview& preview, const PictureFit& fit, const Box& room);

} // namespace reticle::window
