// What the left button does on the picture, when it does not pick a pixel.
#pragma once

#include "ui/window/live/picture_view.h"
#include "ui/window/panels/panel.h"

namespace reticle::window {

bool takesMouseOrKeys(const SourceView& source);
// The name of the camera that the picture is seen through, or nothing.
std::string orbitableCamera(const SourceView& source);

// For the last item, which covers the picture.
void feedMouseToShader(Scene& scene, const PictureFit& fit);
// The keys that are pressed while the picture has the focus.
void feedKeysToShader(Scene& scene);

class CameraOrbit {
public:
    // For the last item: a drag turns the camera about its target, and the wheel moves it closer.
    void takeMouse(Scene& scene);

private:
    // The Session's values lag behind the mouse, so these are kept until it has rested.
    float yaw_ = 0;
    float pitch_ = 0;
    float distance_ = 1;
    Clock::time_point movedAt_;
};

} // namespace reticle::window
