// The captures that were ordered, and the one that is being recorded. It follows the frame counter and the
// scopes, and tells each order's controller what came of it. It has no lock of its own.
#pragma once

#include "capture/layer/control/controller.h"
#include "capture/layer/control/frame_counter.h"
#include "capture/layer/control/open_capture.h"

#include <list>

namespace reticle::layer {

class Schedule {
public:
    explicit Schedule(const FrameCounter& counter) : counter_(counter) {}

    void add(CaptureOrder order, ControllerHandle controller);
    void withdraw(const Controller& controller);
    // A capture that lasts until `endByHand`. Fails with "busy".
    void beginByHand(CaptureOrder order, ControllerHandle controller);
    // Gives the code of its failure, or nothing. Fails with "not-capturing".
    std::string endByHand(bool keep);

    // Starts and finishes what is due. Call it whenever the counter has changed.
    void advance();
    void scopeOpened(const std::string& label);
    void scopeClosed(const std::string& label);
    void deviceLost(const DeviceRecorder& device);
    void programEnding();

    OpenCapture* recording() { return recording_ ? &*recording_ : nullptr; }
    bool awaitsFrames(const Controller& controller) const;
    bool awaitsScope() const;
    bool countsSubmissions() const;

private:
    struct Job {
        // A saved job stays while its frames were only taken to be submissions, for want of better.
        enum class State { Waiting, Recording, SavedForNow, Done };

        CaptureOrder order;
        ControllerHandle controller;
        FrameUnit unit = FrameUnit::Submission;
        State state = State::Waiting;
        bool byHand = false;
        uint64_t firstFrame = 0;
        uint64_t openScopes = 0;
        uint64_t closedScopes = 0;
        std::string failure;

        bool isPending() const { return state == State::Waiting || state == State::Recording; }
        bool goesByFrames() const { return !byHand && order.scope.empty(); }
    };

    FrameUnit unitOf(const CaptureOrder& order) const;
    Job* recordedJob();
    void changeUnit(Job& job);
    void startIfDue(Job& job);
    void start(Job& job);
    void stop(Job& job, Job::State next);
    void finish(Job& job, std::vector<std::string> warnings = {}, const DeviceRecorder* lost = nullptr);
    void abort(Job& job, const std::string& code, const std::string& message);

    const FrameCounter& counter_;
    std::list<Job> jobs_;
    std::optional<OpenCapture> recording_;
    std::optional<std::string> endedByLoss_; // What `endByHand` is to give for a capture that a loss ended.
};

} // namespace reticle::layer
