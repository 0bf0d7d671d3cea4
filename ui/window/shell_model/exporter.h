// Saves what is on screen, on a thread of its own, so that editing and playing go on meanwhile.
#pragma once

#include "ui/window/model/workspace.h"

namespace reticle::window {

// A line for the status bar.
struct StatusMessage {
    std::string text;
    bool isError = false;
};

class Exporter {
public:
    explicit Exporter(std::function<void()> wake) : wake_(std::move(wake)) {}
    // Cancels what is under way.
    ~Exporter();

    // One at a time: call these only while there is no activity().
    void savePicture(Workspace& workspace, const std::string& path);
    void saveFrames(Workspace& workspace, const std::string& path, uint32_t count);
    void saveTrace(Workspace& workspace, const std::string& path);

    // Starts a job whose material has come from the Session, and gives the outcome of one that has ended.
    std::optional<StatusMessage> update();
    std::optional<Activity> activity() const;
    void cancel();

private:
    using Work = std::function<std::string(Progress&)>;
    struct Job;

    void prepare(Workspace& workspace, const char* label, std::function<Work(Session&)> gather);

    std::function<void()> wake_;
    std::shared_ptr<Job> job_;
    std::thread thread_;
};

} // namespace reticle::window
