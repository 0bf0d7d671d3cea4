// Keeps a Session in step with what the user wants, and writes what it answers into a Snapshot. Only the
// session's thread uses it.
#pragma once

#include "debugger/session.h"
#include "ui/window/model/snapshot.h"

namespace reticle::window {

// The part of the source's options that editing and playing change.
struct Draft {
    std::map<std::string, std::string> unsavedText;
    FrameMoment moment;
};

class Observer {
public:
    Observer(std::string path, SessionOptions options);

    // A Session exists from the first load that succeeds. The calls after load() need one.
    bool isOpen() const { return session_ != nullptr; }
    Session& session() { return *session_; }
    Snapshot& snapshot() { return snapshot_; }

    void load(const Draft& draft);
    void render();
    void set(const std::string& name, const std::string& value);
    // Loads the source again with other options.
    void change(const std::function<void(SourceOptions&)>& how);
    // Moves what the Session's replays had to say into the snapshot.
    void collectNotices();

    // With `keepsPlace`, at the stop that is nearest to the current one.
    void pick(const Target& target, bool keepsPlace = false);
    // Reads the picked invocation again, after anything that may have moved it.
    void inspect();
    Evaluation evaluate(const std::string& expression);

    void setMarks(std::vector<Mark> marks);
    void setWatches(std::vector<std::string> watches);

private:
    void describeSource();
    void placeMarks(bool sourceChanged);

    std::string path_;
    SessionOptions firstOptions_;
    std::unique_ptr<Session> session_;
    Snapshot snapshot_;
    FrameMoment moment_;
    Target target_;
    std::vector<Mark> marks_;
    std::vector<std::string> watches_;
};

} // namespace reticle::window
