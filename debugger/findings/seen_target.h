// A draw's pixels count as its first attachment is seen.
#pragma once

#include "debugger/findings.h"
#include "debugger/resources/rendering.h"
#include "frame/access.h"

namespace reticle {

class SeenTarget {
public:
    SeenTarget(const Frame& frame, size_t command) {
        if (!std::holds_alternative<Draw>(frame.commands[command].action))
            return;
        const std::vector<Access> accesses = accessesOf(frame, command);
        if (accesses.empty() || !accesses.front().isAttachment)
            return;
        image_ = &frame[accesses.front().resource];
        const LevelLayout level = levelLayout(*image_->image, accesses.front().view->baseLevel);
        size_ = {level.width, level.height};
    }

    uint32_t row(uint32_t y) const { return image_ != nullptr ? flippedRow(*image_, size_[1], y) : y; }

    void mark(const std::vector<std::array<uint32_t, 2>>& pixels, Finding& finding) const {
        if (pixels.empty())
            return;
        finding.size = size_;
        finding.pixels.resize(size_t{size_[0]} * size_[1]);
        for (const auto& [x, y] : pixels)
            if (x < size_[0] && y < size_[1])
                finding.pixels[size_t{row(y)} * size_[0] + x] = true;
    }

private:
    const Resource* image_ = nullptr;
    std::array<uint32_t, 2> size_{};
};

} // namespace reticle
