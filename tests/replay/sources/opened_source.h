// Opens a source and runs it, once on each back end.
#pragma once

#include "base/texel/picture.h"
#include "frontend/source.h"
#include "replay/emulated/emulated_replay.h"
#include "tests/replay/gpu/gpu_scene.h"
#include "tests/support/scratch.h"

#include <gmock/gmock.h>

namespace reticle {

class OpenedSource : public testing::TestWithParam<std::string> {
protected:
    void run(const std::string& name, const std::string& text, const SourceOptions& options) {

        static EmulatedReplay emulator({});
        loaded = SourceLoader().load(scratch.write(name, text), options);
        const ResourceId id = std::get<Present>(loaded.frame.commands.back().action).image;
        Progress progress;
        Replay& replay = GetParam() == "gpu" ? static_cast<Replay&>(gpu_test::validatingGpu()) : emulator;
        const ImageShape& shape = *loaded.frame[id].image;
        const ReplayResult result = replay.run(loaded.frame, {.wanted = {id}}, progress);
        EXPECT_THAT(result.notices, testing::IsEmpty());
        picture_ = {shape.width, shape.height, shape.format, result.contents.at(id)};
        bottomUp_ = loaded.frame[id].bottomUp;
    }

    // From the top left of the picture as it is seen.
    std::array<double, 4> seenAt(uint32_t x, uint32_t y) const {
        return pixelAt(picture_, x, bottomUp_ ? picture_.height - 1 - y : y);
    }

    static auto isNear(const std::array<double, 4>& expected, double tolerance = 1e-5) {
        return testing::Pointwise(testing::DoubleNear(tolerance), expected);
    }

    Scratch scratch;
    LoadedSource loaded;

private:
    Picture picture_;
    bool bottomUp_ = false;
};

} // namespace reticle
