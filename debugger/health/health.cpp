#include "debugger/health/health.h"

#include "debugger/resources/outputs.h"
#include "debugger/resources/rendering.h"
#include "frontend/hlsl/compilers.h"
#include "frontend/versions/versions.h"
#include "interpreter/native/compiled_program.h"
#include "interpreter/ops/cpu.h"
#include "replay/gpu/gpu_replay.h"

namespace reticle {
namespace {

constexpr uint32_t trialSide = 8;
constexpr const char* trialShader = R"(void mainImage(out vec4 color, in vec2 at) {
    color = vec4(floor(at) * 32.0 / 255.0, 0.0, 1.0);
}
)";

void drawTrialFrame(Replay& replay) {
    // It is on no disk, so that the trial needs no folder to write in.
    const std::string path = "/reticle-trial.frag";
    const Frame frame =
        SourceLoader()
            .load(path, {.size = {{trialSide, trialSide}}, .unsavedText = {{path, trialShader}}})
            .frame;
    const ResourceId target = finalPicture(frame);
    Progress progress;
    const Bytes pixels = toRgba8(
        pictureOf(frame[target], replay.run(frame, {.wanted = {target}}, progress).contents.at(target), {}));
    for (size_t index = 0; index < size_t{trialSide} * trialSide; ++index) {
        const size_t x = index % trialSide;
        const size_t y = index / trialSide;
        if (std::to_integer<size_t>(pixels.at(index * 4)) != x * 32 ||
            std::to_integer<size_t>(pixels.at(index * 4 + 1)) != (trialSide - 1 - y) * 32)
            fail("wrong-result", "pixel {},{} of the trial frame came out wrong", x, y);
    }
}

} // namespace

EngineFacts engineFacts() {
    constexpr std::array<uint8_t, 1> returnAtOnce{0xc3};
    return {.glslang = glslangVersion(),
            .spirvTools = spirvToolsVersion(),
            .usesAvx2 = useAvx2(),
            .usesNativeCode = useAvx2() && std::getenv("RETICLE_NO_JIT") == nullptr &&
                              MachineCode(returnAtOnce, {}).isRunnable(),
            .hasDxc = isOnPath("dxc"),
            .hasSlangc = isOnPath("slangc")};
}

void tryEmulator() {
    EmulatedReplay emulator(EmulatorOptions{});
    drawTrialFrame(emulator);
}

void tryDevice(const SurveyedDevice& device) {
    GpuReplay gpu({fmt::format("{} [{}]", device.name, device.driver), std::chrono::seconds(30)});
    drawTrialFrame(gpu);
}

} // namespace reticle
