// Small pictures of a frame's images. They are fetched one at a time, so that whatever the user asks for next
// waits for one at most.
#pragma once

#include "ui/window/model/inquiry.h"
#include "ui/window/platform/texture.h"
#include "ui/window/widgets/box.h"

namespace reticle::window {

class Thumbnails {
public:
    void draw(Workspace& workspace, const std::string& path, const Box& box);
    // Forgets those out of view, once there are many.
    void endFrame();

private:
    struct Pixels {
        uint32_t width = 0;
        uint32_t height = 0;
        Bytes rgba8;
    };

    struct Thumbnail {
        Inquiry<bool, Pixels> inquiry;
        std::shared_ptr<const Inquiry<bool, Pixels>::Reply> uploaded;
        ScreenTexture texture;
        bool inView = false;
    };

    std::map<std::string, Thumbnail> thumbnails_;
};

} // namespace reticle::window
