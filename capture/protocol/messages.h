// What Reticle and the layer say to each other. Either may have made the connection; the layer speaks first,
// with its ProgramStatus. Whatever a controller asked for is withdrawn when its connection ends.
#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <tuple>
#include <variant>
#include <vector>

namespace reticle {

// A program that finds this variable connects to the socket that it names, and awaits StartProgram.
constexpr const char* controllerVariable = "RETICLE_CONTROLLER";
constexpr const char* captureLayerName = "VK_LAYER_RETICLE_capture";

// What ends a frame.
enum class FrameUnit : uint8_t { Submission, Present, Boundary };

struct CaptureOrder {
    std::string path;              // Absolute. With none, the layer chooses.
    std::optional<uint64_t> frame; // With none, the next one to begin.
    uint64_t count = 1;            // Of frames, or of times that the scope opens.
    std::string scope;
    bool perSubmit = false;
    bool toWindow = false;
    // Where several processes have this order, only the one that creates this file saves.
    std::string claim;

    auto fields() { return std::tie(path, frame, count, scope, perSubmit, toWindow, claim); }
};

struct HoldProgram {
    bool held = true; // It waits at the end of its next frame, and at the end of each that is captured.

    auto fields() { return std::tie(held); }
};

struct BareRequest {
    auto fields() { return std::tie(); }
};
struct ListSubmissions : BareRequest {};
struct OfferWindow : BareRequest {}; // The controller is a window, and opens the traces meant for one.
struct AskStatus : BareRequest {};
struct StartProgram : BareRequest {};

using ControlRequest =
    std::variant<CaptureOrder, HoldProgram, ListSubmissions, OfferWindow, AskStatus, StartProgram>;

struct ProgramStatus {
    std::string program;
    std::string device;
    FrameUnit unit = FrameUnit::Submission;
    uint64_t frames = 0; // That have ended.
    uint64_t submissions = 0;
    bool held = false;

    auto fields() { return std::tie(program, device, unit, frames, submissions, held); }
};

struct SubmissionSeen {
    uint64_t submission = 0;
    uint64_t frame = 0;
    std::string device;
    uint32_t queue = 0;
    uint32_t draws = 0;
    uint32_t dispatches = 0;
    std::vector<std::string> pipelines;
    std::vector<std::string> scopes; // That are open around it or within it.

    auto fields() { return std::tie(submission, frame, device, queue, draws, dispatches, pipelines, scopes); }
};

// The first time that a scope or a region of this name opens, while an order waits for one.
struct ScopeSeen {
    std::string label;

    auto fields() { return std::tie(label); }
};

struct CaptureSaved {
    std::string path;
    std::string device;
    uint64_t firstFrame = 0;
    uint64_t frames = 0; // That ended while it was recorded.
    uint64_t submissions = 0;
    uint64_t draws = 0;
    uint64_t dispatches = 0;
    bool deviceLost = false;
    bool toWindow = false;
    std::vector<std::string> unsupported;
    std::vector<std::string> warnings;

    auto fields() {
        return std::tie(path, device, firstFrame, frames, submissions, draws, dispatches, deviceLost,
                        toWindow, unsupported, warnings);
    }
};

struct CaptureFailed {
    std::string code;
    std::string message;

    auto fields() { return std::tie(code, message); }
};

struct CaptureNotice {
    std::string message;
    bool retracts = false; // The trace that was saved is not the frame after all, and is gone.

    auto fields() { return std::tie(message, retracts); }
};

using ControlEvent =
    std::variant<ProgramStatus, SubmissionSeen, ScopeSeen, CaptureSaved, CaptureFailed, CaptureNotice>;

std::string encodeMessage(ControlRequest request);
std::string encodeMessage(ControlEvent event);
// These fail with "bad-message", as for a peer from another version of Reticle.
ControlRequest decodeRequest(const std::string& message);
ControlEvent decodeEvent(const std::string& message);

// Each program that has the layer listens in this folder, under its process id.
std::string programSocketFolder();

// The warnings and the unsupported features, each as a sentence.
std::vector<std::string> warningsOf(const CaptureSaved& saved);

} // namespace reticle
