// The layer's end of the control channel: it calls the Reticle that launched the program, and takes calls
// from any other. Its thread never ends, so it is never destroyed.
#pragma once

#include "base/local_socket.h"
#include "capture/layer/control/process_director.h"

#include <array>
#include <atomic>

namespace reticle::layer {

class ControlChannel {
public:
    explicit ControlChannel(ProcessDirector& director);

    // Returns once the launcher, if there is one, has given its first orders.
    void open();
    void removeSocket() const;
    // So that controllers notice when the parent ends. Safe between fork and exec.
    void closeInForkedChild();

private:
    struct Peer {
        std::shared_ptr<LocalConnection> connection;
        ControllerHandle controller;
    };

    void callLauncher(const char* path);
    void admit(LocalConnection connection);
    // None if the peer has gone, and is forgotten.
    std::optional<ControlRequest> serve(size_t peer);
    void run();

    ProcessDirector& director_;
    std::optional<LocalListener> listener_;
    std::vector<Peer> peers_;
    std::array<std::atomic<int>, 32> descriptors_; // Those of the peers, or -1.
};

} // namespace reticle::layer
