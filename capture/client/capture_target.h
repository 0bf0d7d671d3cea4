// A program that Reticle launched or attached to, with all the processes under it that use Vulkan. When this
// object goes, they are released from every order and run on.
#pragma once

#include "base/local_socket.h"
#include "capture/protocol/messages.h"

#include <deque>
#include <memory>

namespace reticle {

struct ProgramLaunch {
    std::vector<std::string> command;
    std::string folder; // To run in. With none, ours.
    int outputTo = -1;  // A descriptor that takes the place of its standard output.
    int errorsTo = -1;
};

struct TargetEvent {
    pid_t process = 0;
    ControlEvent event;
};

class CaptureTarget {
public:
    // Each process gets `opening` before it does any work, unless `only` is given and is not its name.
    // Fails with "cannot-run" or "no-layer".
    CaptureTarget(const ProgramLaunch& launch, std::vector<ControlRequest> opening, std::string only = {});
    // Fails as checkCanBeCaptured does.
    CaptureTarget(pid_t process, std::vector<ControlRequest> opening, std::string only = {});
    CaptureTarget(const CaptureTarget&) = delete;
    CaptureTarget& operator=(const CaptureTarget&) = delete;
    ~CaptureTarget();

    // None if nothing came in time.
    std::optional<TargetEvent> nextEvent(std::chrono::milliseconds patience);
    void send(const ControlRequest& request);
    // Releases every process but this one, and gives newcomers no orders.
    void keepOnly(pid_t process);
    // Sends a signal to a launched program and all that it started.
    void signal(int number);

    pid_t process() const { return process_; }
    bool isConnected() const { return !peers_.empty(); }
    // Whether a process has recorded what was ordered, and has begun to save it.
    bool hasBegunToSave() const;
    // No event will come any more. `awaitsStragglers` allows for a launcher that ends before its program
    // starts.
    bool hasEnded(bool awaitsStragglers);
    // Of a launched program.
    const ProcessState& state() const { return state_; }

private:
    struct Peer {
        LocalConnection connection;
        bool isGreeted = false;
    };

    void admitNewcomers();
    void receiveFrom(Peer& peer);
    void greet(Peer& peer);
    bool hasProcessEnded();

    pid_t process_ = 0;
    ProcessState state_;
    std::optional<std::chrono::steady_clock::time_point> endedAt_;
    std::vector<ControlRequest> opening_;
    std::string only_;
    std::string claim_;
    std::optional<LocalListener> listener_; // Only for a launched program.
    std::vector<Peer> peers_;
    std::deque<TargetEvent> events_;
};

} // namespace reticle
