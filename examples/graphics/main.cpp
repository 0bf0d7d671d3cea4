// example-graphics [--headless] [--frames N] [--out FILE.ppm] [--capture FILE | --inspect]
// Draws a pinwheel, in a window until it is closed, or headless for 10 frames. --out saves the last headless
// frame. --capture saves frame 2 as a trace, and --inspect opens it in Reticle's window.
#include "examples/graphics/pinwheel.h"
#include "examples/graphics/screen.h"

#include "reticle_capture.h"

#include <chrono>
#include <climits>
#include <cstdio>
#include <fstream>
#include <optional>
#include <thread>

namespace example {
namespace {

constexpr int capturedFrame = 2;

struct Options {
    bool headless = false;
    std::optional<int> frames;
    const char* picture = nullptr;
    const char* trace = nullptr;
    bool inspect = false;
};

Options readOptions(int count, char** arguments) {
    Options options;
    for (int next = 1; next < count; ++next) {
        const std::string option = arguments[next];
        const bool hasValue = next + 1 < count;
        if (option == "--headless")
            options.headless = true;
        else if (option == "--inspect")
            options.inspect = true;
        else if (option == "--frames" && hasValue)
            options.frames = std::atoi(arguments[++next]);
        else if (option == "--out" && hasValue)
            options.picture = arguments[++next];
        else if (option == "--capture" && hasValue)
            options.trace = arguments[++next];
        else
            throw std::runtime_error("usage: example-graphics [--headless] [--frames N] [--out FILE.ppm] "
                                     "[--capture FILE | --inspect]");
    }
    return options;
}

void drawFrame(const Pinwheel& pinwheel, int frame) {
    reticleBeginScope("drawing"); // For `reticle capture --scope drawing`.
    pinwheel.draw(frame);
    reticleEndScope("drawing");
}

template <class Work>
void capturingIfAsked(const Options& options, int frame, const Work& work) {
    if (frame != capturedFrame || (options.trace == nullptr && !options.inspect))
        return work();
    ReticleResult result =
        reticleBeginCapture(options.inspect ? RETICLE_TO_WINDOW : RETICLE_TO_FILE, options.trace);
    work();
    if (result == RETICLE_OK)
        result = reticleEndCapture();
    if (result != RETICLE_OK)
        std::fprintf(stderr, "no capture: %s\n", reticleResultText(result));
}

void savePicture(const char* path, const char* rgba) {
    std::ofstream file(path, std::ios::binary);
    file << "P6 " << pictureSize.width << ' ' << pictureSize.height << " 255\n";
    for (size_t pixel = 0; pixel < size_t{pictureSize.width} * pictureSize.height; ++pixel)
        file.write(rgba + 4 * pixel, 3);
    if (!file.flush())
        throw std::runtime_error(std::string("cannot write ") + path);
}

void runHeadless(const Options& options) {
    Gpu gpu({}, {});
    const Pinwheel pinwheel(gpu);
    const MappedBuffer pixels = gpu.makeBuffer("pixels", size_t{4} * pictureSize.width * pictureSize.height,
                                               VK_BUFFER_USAGE_TRANSFER_DST_BIT);
    const auto readBack = [&](VkCommandBuffer commands) {
        const VkBufferImageCopy whole{.imageSubresource = wholePicture,
                                      .imageExtent = {pictureSize.width, pictureSize.height, 1}};
        vkCmdCopyImageToBuffer(commands, pinwheel.picture(), VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL,
                               pixels.buffer, 1, &whole);
    };
    // With no presents to go by, Reticle would take each of a frame's two submissions for a frame.
    reticleFrameBoundary();
    for (int frame = 0; frame < options.frames.value_or(10); ++frame) {
        capturingIfAsked(options, frame, [&] {
            drawFrame(pinwheel, frame);
            gpu.submit("Read back", readBack);
        });
        reticleFrameBoundary();
    }
    if (options.picture != nullptr)
        savePicture(options.picture, static_cast<const char*>(pixels.bytes));
}

void runInWindow(const Options& options) {
    Gpu gpu({VK_KHR_SURFACE_EXTENSION_NAME, "VK_KHR_xcb_surface"}, {VK_KHR_SWAPCHAIN_EXTENSION_NAME});
    Screen screen(gpu);
    const Pinwheel pinwheel(gpu);
    for (int frame = 0; frame < options.frames.value_or(INT_MAX) && screen.takeEvents(); ++frame) {
        // A software driver does not wait for the display.
        const auto next = std::chrono::steady_clock::now() + std::chrono::milliseconds(16);
        capturingIfAsked(options, frame, [&] {
            drawFrame(pinwheel, frame);
            screen.present(pinwheel.picture());
        });
        std::this_thread::sleep_until(next);
    }
}

} // namespace
} // namespace example

int main(int count, char** arguments) try {
    const example::Options options = example::readOptions(count, arguments);
    (options.headless ? example::runHeadless : example::runInWindow)(options);
} catch (const std::exception& error) {
    std::fprintf(stderr, "%s\n", error.what());
    return 1;
}
