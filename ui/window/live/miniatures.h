// Small pictures of files, made one after another on a thread of their own.
#pragma once

#include "base/progress.h"
#include "base/texel/picture.h"
#include "ui/window/platform/texture.h"
#include "ui/window/widgets/box.h"

#include <future>
#include <map>

namespace reticle::window {

class Miniatures {
public:
    // It runs on the other thread, and may throw.
    using Maker = Picture (*)(const std::string& path, Progress& progress);

    explicit Miniatures(Maker make) : make_(make) {}
    ~Miniatures() { progress_.cancel(); }

    // Fills the box with the middle of the picture. False while there is none.
    bool draw(const std::string& path, const Box& box, float rounding);

private:
    struct Made {
        uint32_t width = 0;
        uint32_t height = 0;
        Bytes rgba8;
    };
    struct Shown {
        ScreenTexture texture;
        ImVec2 size;
    };

    static Made reduced(const Picture& picture);

    Maker make_;
    std::map<std::string, Shown> shown_;
    Progress progress_;
    std::string pathInHand_;
    std::future<Made> inHand_;
    std::future<void> thread_; // Last, since it waits for work that uses the others.
};

} // namespace reticle::window
