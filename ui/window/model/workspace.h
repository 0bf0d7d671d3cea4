// What the user is working on: the open files, breakpoints, watches and clock, and the Session's latest
// snapshot. It has no drawing in it, belongs to the window's thread, and none of its calls waits.
#pragma once

#include "base/file_watcher.h"
#include "ui/window/frame_model/selection.h"
#include "ui/window/model/documents.h"
#include "ui/window/model/marks.h"
#include "ui/window/model/session_thread.h"
#include "ui/window/window.h"

namespace reticle::window {

struct Insights;
class Playback;

struct ProfileState {
    bool on = false;
    uint64_t round = 0; // Raising it profiles again.
    std::shared_ptr<const ProfileReport> report;
    std::string error; // Why there is no report.
    std::string pass;  // The one that the user chose.
};

class Workspace {
public:
    // `wake` is called from other threads when update() has something to do.
    Workspace(const WindowOptions& options, const std::function<void()>& wake);
    ~Workspace();

    // Takes in what has happened, and sends off what the user has changed. Gives the moment at which it
    // must be called again even if nothing wakes the window.
    std::optional<Clock::time_point> update();

    const std::string& path() const { return path_; }
    // Stays the same from one update() to the next.
    const Snapshot& snapshot() const { return *snapshot_; }
    std::optional<Activity> activity() const { return thread_.activity(); }
    // Whether the snapshot answers everything that was asked before the last update().
    bool settled() const { return settled_; }

    Documents& documents() { return documents_; }
    Marks& marks() { return marks_; }
    const std::vector<std::string>& watches() const { return watches_; }
    void addWatch(const std::string& expression);
    void removeWatch(const std::string& expression) { std::erase(watches_, expression); }

    // Where the selected frame's line is now, in the text as edited since it was compiled.
    int stopLine() const { return stopLine_; }
    void reveal(const std::string& file, int line);
    // False when a file was left unsaved; its Document says why.
    bool saveAll();

    bool playing() const;
    void togglePlaying();
    // Stops at the frame on screen.
    void pause();
    // The clock, the mouse and the keys. What changes there is sent off by the next update().
    Playback& playback() { return *playback_; }

    void pick(const Target& target, uint64_t step = 0);
    // Moves the aim, and the picked invocation with it: to the same line, call and loop pass.
    void aimAt(const Target& target);
    void seek(uint64_t step);
    bool canMove() const;
    void move(Motion motion);
    void selectFrame(size_t index);
    void leave();
    void setInput(const std::string& name, const std::string& value);
    // A change that still waits is dropped for a later one with the same label.
    void changeOptions(const std::string& label, std::function<void(SourceOptions&)> how);
    // The answer arrives in Snapshot::hover.
    void askHover(const std::string& expression);
    // Runs after every edit that was made before it.
    void ask(Query query);
    // Pauses, runs a query that moves the invocation, and shows where it stands then.
    void navigate(Query query);

    void reload();
    void cancel();

    // The pixel or thread that Debug would start.
    std::optional<Target> aim;
    FrameSelection selection;
    ProfileState profile;
    std::shared_ptr<Insights> insights; // Made by `insightsOf`.

private:
    void receive(std::shared_ptr<const Snapshot> snapshot);
    void watchFiles();
    void followStop();
    void noticeChanges();
    void sendChanges();
    void sendDraft(bool interrupt);
    std::optional<Clock::time_point> animate(Clock::time_point now);

    std::string path_;
    Documents documents_;
    Marks marks_;
    std::vector<std::string> watches_;
    std::unique_ptr<Playback> playback_;

    uint64_t sentMoment_ = 0;
    std::vector<Mark> sentMarks_;
    std::vector<std::string> sentWatches_;
    std::optional<Clock::time_point> loadDue_;
    bool settled_ = false;
    int stopLine_ = 0;
    std::set<std::string> watched_;
    std::shared_ptr<const Snapshot> snapshot_ = std::make_shared<const Snapshot>();

    FileWatcher watcher_;
    SessionThread thread_;
};

} // namespace reticle::window
