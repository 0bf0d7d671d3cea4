// The program that the window captures from. It has no drawing in it, and outlives the traces that it opens.
#pragma once

#include "capture/client/capture_target.h"
#include "capture/client/ready_programs.h"

#include <chrono>

namespace reticle::window {

class Camera {
public:
    using TimePoint = std::chrono::steady_clock::time_point;

    // Takes in what has happened. Gives the moment at which it must be called again.
    std::optional<TimePoint> update();

    // The line is for the shell, as the user would type it there.
    void launch(const std::string& commandLine);
    void attach(const ReadyProgram& program);
    // Ends a launched program, and lets any other run on.
    void letGo();

    // The program is then held at the end of that frame.
    void capture();
    void hold(bool held);

    bool hasProgram() const { return target_ != nullptr; }
    bool isLaunched() const { return isLaunched_; }
    bool isReady() const { return target_ && target_->isConnected() && status_; }
    bool isCapturing() const { return isCapturing_; }
    bool holds() const { return holds_; }
    const std::string& programName() const { return name_; }
    // Such as "held after frame 12".
    std::string state() const;
    // Why the last thing failed.
    const std::string& failure() const { return failure_; }

    const std::vector<CaptureSaved>& traces() const { return traces_; }
    void open(const std::string& trace) { traceToOpen_ = trace; }
    std::optional<std::string> takeTraceToOpen() { return std::exchange(traceToOpen_, std::nullopt); }

private:
    template <class Start>
    void start(const std::string& name, const Start& start);
    void take(const ControlEvent& event);
    void noticeEnd();

    std::unique_ptr<CaptureTarget> target_;
    std::string name_;
    std::optional<ProgramStatus> status_;
    std::optional<TimePoint> nextQuestion_; // None while an answer is awaited.
    bool isLaunched_ = false;
    bool isEnding_ = false;
    bool isCapturing_ = false;
    bool holds_ = false;
    std::string failure_;
    std::vector<CaptureSaved> traces_;
    std::optional<std::string> traceToOpen_;
};

} // namespace reticle::window
