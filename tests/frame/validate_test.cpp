#include "frame/validate/validate.h"
#include "tests/frame/sample_frame.h"
#include "tests/support/failure.h"

#include <gmock/gmock.h>

namespace reticle {
namespace {

using sample::first;

struct Fault {
    void (*make)(Frame&);
    const char* message;
};

void expectRefused(std::initializer_list<Fault> faults) {
    for (const Fault& fault : faults) {
        Frame frame = sample::frame();
        fault.make(frame);
        EXPECT_THAT(failureOf([&] { validateFrame(frame); }), testing::HasSubstr(fault.message));
    }
}

TEST(ValidateFrame, AcceptsEveryKindOfCommand) {
    EXPECT_EQ(failureOf([] { validateFrame(sample::frame()); }), "no failure");
}

TEST(ValidateFrame, RefusesSizesThatDisagree) {
    expectRefused({
        {[](Frame& f) { f.resources[0].size = 4; },
         "invalid-frame: resource 0 'données': its contents are larger than it is"},
        {[](Frame& f) { f.resources[2].image->width = 5; }, "its size is not that of its shape"},
        {[](Frame& f) { f.resources[2].image->levels = UINT32_MAX; }, "cannot have that many mip levels"},
        {[](Frame& f) { f.resources[2].image->height = 0; }, "must be from 1 to 65536"},
        {[](Frame& f) { f.shaders[0].spirv = Blob(Bytes(7)); }, "not a whole number of words"},
    });
}

TEST(ValidateFrame, RefusesHandlesThatLeadNowhere) {
    expectRefused({
        {[](Frame& f) { f.pipelines[1].stages[0].shader = {1}; }, "names a shader that does not exist"},
        {[](Frame& f) { first<Draw>(f).pipeline = {2}; },
         "command 4 'mesh': it names a pipeline that does not exist"},
        {[](Frame& f) { first<Draw>(f).pipeline = {1}; }, "its pipeline is of the wrong kind"},
        {[](Frame& f) { first<Draw>(f).indices.buffer = sample::picture; },
         "names a buffer that does not exist"},
        {[](Frame& f) { first<Present>(f).image = {}; }, "names an image that does not exist"},
        {[](Frame& f) { first<ClearAttachment>(f).color = 1; }, "clears an attachment that does not exist"},
    });
}

TEST(ValidateFrame, RefusesWhatReachesOutsideAResource) {
    expectRefused({
        {[](Frame& f) {
             first<FillBuffer>(f).range = {sample::data, 8, UINT64_MAX - 4};
         },
         "past the end of its buffer"},
        {[](Frame& f) { first<WriteBuffer>(f).offset = 253; }, "past the end of its buffer"},
        {[](Frame& f) { first<CopyBuffer>(f).regions[0].dstOffset = 1; }, "past the end of its buffer"},
        {[](Frame& f) { first<CopyBufferImage>(f).regions[0].bufferRowLength = 5; },
         "past the end of its buffer"},
        {[](Frame& f) { first<CopyImage>(f).regions[0].dstOffset.x = 1; }, "reaches outside its image"},
        {[](Frame& f) { first<ResolveImage>(f).regions[0].srcOffset.y = -1; }, "starts outside its image"},
        {[](Frame& f) { first<BlitImage>(f).regions[0].dstOffsets[0].x = 3; }, "reaches outside its image"},
        {[](Frame& f) { first<ClearImage>(f).view.baseLayer = 1; }, "past its image's layers"},
        {[](Frame& f) { first<ClearImage>(f).view.format = VK_FORMAT_R32G32_SFLOAT; },
         "format does not suit its image"},
        {[](Frame& f) { first<BeginPass>(f).area.offset.x = 1; }, "reaches outside an attachment"},
        {[](Frame& f) { first<BeginPass>(f).viewMask = 2; }, "more layers than an attachment"},
        {[](Frame& f) { first<Draw>(f).first = 58; }, "more indices than its index buffer holds"},
        {[](Frame& f) {
             first<Draw>(f).indirect = {{sample::data}, 13, 20};
         },
         "reach past their buffer"},
        {[](Frame& f) { first<Dispatch>(f).indirect.offset = 248; }, "reach past their buffer"},
        {[](Frame& f) { f.pipelines[0].multisample.samples = 2; }, "differ in their sample counts"},
    });
}

TEST(ValidateFrame, RefusesStateThatNoDeviceTakes) {
    expectRefused({
        {[](Frame& f) { f.pipelines[0].vertexInput.attributes[0].offset = UINT32_MAX - 3; },
         "starts 2 GiB or more"},
        {[](Frame& f) { f.pipelines[1].multisample.samples = 0; }, "pipeline 1: its sample count"},
        {[](Frame& f) { first<ClearAttachment>(f).aspect = 0; }, "either a colour, or depth and stencil"},
        {[](Frame& f) { first<BeginPass>(f).colors.resize(65); }, "65 colour attachments; the most is 64"},
        {[](Frame& f) { f.resources[0].label.resize(20000, 'a'); }, "20000 bytes in a name"},
    });
}

TEST(ValidateFrame, RefusesWrongNesting) {
    expectRefused({
        {[](Frame& f) { f.commands.resize(sample::endPassAt); }, "the last pass never ends"},
        {[](Frame& f) { f.commands[sample::passAt].action = Barrier{}; }, "it must lie inside a pass"},
        {[](Frame& f) { f.commands[sample::drawAt] = f.commands[sample::dispatchAt]; },
         "it cannot lie inside a pass"},
        {[](Frame& f) { f.commands[0].action = EndGroup{}; }, "a group ends that never began"},
    });
}

} // namespace
} // namespace reticle
