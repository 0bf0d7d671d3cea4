// An expression over the pixels or threads around the picked one, or over all of them. Those that do not come
// to its line are hatched.
#pragma once

#include "debugger/expression_image.h"
#include "ui/window/insight/insights.h"
#include "ui/window/insight/numbers.h"
#include "ui/window/platform/texture.h"

namespace reticle::window {

class ValuePicture {
public:
    enum class Reach { Nearby, Whole };

    explicit ValuePicture(Reach reach) : reach_(reach) {}

    // False if the expression has no picture. Another expression's is never shown meanwhile.
    bool ask(Scene& scene, const ImageRequest& request);
    bool isReady() const { return shown_ != nullptr; }
    // With a caption under it. A click on it changes to that pixel or thread.
    void draw(Scene& scene, Box box);
    void drop(Workspace& workspace) { errand_.drop(workspace); }

private:
    struct Painted {
        ExpressionImage image;
        uint32_t columns = 0; // A single row of threads is wrapped.
        uint32_t rows = 0;
        std::vector<ImU32> paints;
        NumberRange range;
        size_t reached = 0;
    };
    // The expression, the line, the hit, whether after the line, the command and the region's corner.
    using Key = std::tuple<std::string, std::string, uint64_t, bool, std::string, std::array<uint32_t, 2>>;
    using Reply = Errand<Key, Painted>::Reply;

    static Painted paint(ExpressionImage image);
    // Gives where they lie.
    Box drawPixels(Scene& scene, const Box& room, const Painted& painted);
    void takeMouse(Scene& scene, const Box& box, const Painted& painted) const;

    Reach reach_;
    Errand<Key, Painted> errand_;
    std::shared_ptr<const Reply> shown_;
    std::shared_ptr<const Reply> uploaded_;
    ScreenTexture texture_;
};

} // namespace reticle::window
