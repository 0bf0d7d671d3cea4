// Decides, for all the devices of one process, when to record and when to wait. Any thread may call it.
#pragma once

#include "capture/layer/control/schedule.h"

#include <condition_variable>
#include <map>
#include <mutex>
#include <thread>

namespace reticle::layer {

class ProcessDirector {
public:
    ProcessDirector();

    // From the recorder; see capture/layer/director.h.
    void deviceCreated(DeviceRecorder& device);
    void deviceEnding(DeviceRecorder& device);
    void deviceLost(DeviceRecorder& device);
    void windowCreated();
    void beforeSubmit(DeviceRecorder& device, const std::function<SubmissionSummary()>& summary);
    void afterSubmit(DeviceRecorder& device);
    void afterPresent(DeviceRecorder& device);
    void regionOpened(DeviceRecorder& device, const std::string& label);
    void regionClosed(DeviceRecorder& device);

    // From the program itself, its debugger or its capture key. These fail as Schedule's do.
    void captureNext(CaptureOrder order);
    void beginCapture(CaptureOrder order);
    std::string endCapture(bool keep);
    void frameBoundary();
    void scopeOpened(const std::string& label);
    void scopeClosed(const std::string& label);
    void programEnding();
    bool hasWindowController();

    // From the control channel.
    void connect(const ControllerHandle& controller);
    void obey(const ControllerHandle& controller, const ControlRequest& request);
    void disconnect(const ControllerHandle& controller);

private:
    using Lock = std::unique_lock<std::timed_mutex>;

    struct OpenRegions {
        std::vector<std::string> onQueues;
        std::map<uint32_t, std::vector<std::string>> inCommands; // By queue. They may span submissions.
    };

    void tellOwnOutcome(const ControlEvent& event);
    ProgramStatus status() const;
    void inspectSubmission(DeviceRecorder& device, const SubmissionSummary& summary);
    void frameMayHaveEnded(Lock& lock, bool hasEnded);
    bool isToBeHeld() const;

    std::timed_mutex mutex_;
    std::condition_variable_any changed_;
    FrameCounter counter_;
    Schedule schedule_{counter_};
    ControllerHandle own_; // Stands for the triggers inside the process.
    std::vector<ControllerHandle> controllers_;
    std::string deviceName_;
    std::map<const DeviceRecorder*, OpenRegions> regions_;
    std::multiset<std::string> openScopes_;
    // The regions that end inside the submission that a thread is making.
    std::map<std::thread::id, std::vector<std::string>> closing_;
    uint32_t heldThreads_ = 0;
};

} // namespace reticle::layer
