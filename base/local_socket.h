// Messages between processes of one user on one machine, over Unix sockets in a private folder.
// Nothing here raises a signal, installs a handler or leaks a descriptor across exec, so it may run inside
// other people's programs. Failures are Errors with the code "no-socket".
#pragma once

#include "base/process.h"

#include <chrono>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace reticle {

// How long to wait. None means without end, and zero only looks.
using Patience = std::optional<std::chrono::milliseconds>;

// The folder $XDG_RUNTIME_DIR/reticle/PURPOSE, or else /tmp/reticle-UID/PURPOSE, made if it is missing.
// Fails if it is a link, belongs to someone else or is open to others.
std::string runtimeFolder(const std::string& purpose);

// The names of the sockets in a folder, in no order. Some may have been left by processes that died.
std::vector<std::string> socketsIn(const std::string& folder);

// One thread may send while another receives.
class LocalConnection {
public:
    static constexpr size_t longestMessage = size_t{1} << 28;

    LocalConnection(FileDescriptor socket, pid_t peer) : socket_(std::move(socket)), peer_(peer) {}

    // False if the peer has gone, or took nothing for too long; the connection is then ended.
    bool send(std::string_view message, Patience patience = {}) const;
    // None if the peer has gone, or sent nothing for too long; the connection is then ended.
    std::optional<std::string> receive(Patience patience = {}) const;
    // Whether `receive` has something to tell: a message, or that the peer has gone. Ends nothing.
    bool awaitMessage(Patience patience) const;
    bool hasEnded() const;
    // Any thread may call this. It wakes whoever waits on either side.
    void end() const;

    pid_t peer() const { return peer_; }
    int descriptor() const { return socket_.get(); } // For poll.

private:
    FileDescriptor socket_;
    pid_t peer_;
};

// None if nobody listens at `path`, which may be of any length. Fails if another user does.
std::optional<LocalConnection> connectLocal(const std::string& path);

// Removes its socket when it goes, though not in a forked child.
class LocalListener {
public:
    // Replaces a socket that a dead process left. Fails if somebody listens there.
    explicit LocalListener(std::string path);
    LocalListener(const LocalListener&) = delete;
    LocalListener& operator=(const LocalListener&) = delete;
    ~LocalListener();

    // None if nobody came in time, or after `stop`. Other users are turned away unseen.
    std::optional<LocalConnection> accept(Patience patience = {}) const;
    // Any thread may call this. It wakes `accept`, and later callers find nobody.
    void stop() const;

    const std::string& path() const { return path_; }
    int descriptor() const { return socket_.get(); } // For poll.

private:
    std::string path_;
    FileDescriptor socket_;
    pid_t owner_;
};

} // namespace reticle
