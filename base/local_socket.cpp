#include "base/local_socket.h"

#include "base/error.h"

#include <fcntl.h>
#include <poll.h>
#include <sys/socket.h>
#include <sys/stat.h>
#include <sys/un.h>
#include <unistd.h>

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdlib>
#include <cstring>
#include <filesystem>

namespace reticle {
namespace {

bool isPrivateFolder(const struct stat& status) {
    return S_ISDIR(status.st_mode) && status.st_uid == ::geteuid() && (status.st_mode & 077) == 0;
}

std::string makePrivateFolder(const std::string& path) {
    struct stat status {};
    if ((::mkdir(path.c_str(), 0700) != 0 && errno != EEXIST) || ::lstat(path.c_str(), &status) != 0)
        fail("no-socket", "cannot make the folder {}: {}", path, std::strerror(errno));
    if (!isPrivateFolder(status))
        fail("no-socket", "{} is not a folder that only you can open; remove it, or set XDG_RUNTIME_DIR",
             path);
    return path;
}

// After `su`, the variable often names another user's folder.
bool isUsableRuntimeRoot(const char* path) {
    struct stat status {};
    return path != nullptr && path[0] == '/' && ::stat(path, &status) == 0 && S_ISDIR(status.st_mode) &&
           status.st_uid == ::geteuid();
}

// An address holds only 107 bytes, so a longer path is reached through a descriptor of its folder.
class SocketAddress {
public:
    explicit SocketAddress(const std::string& path) {
        std::string name = path;
        if (name.size() >= sizeof address_.sun_path) {
            const std::filesystem::path whole = path;
            folder_ = FileDescriptor(::open(whole.parent_path().c_str(), O_PATH | O_DIRECTORY | O_CLOEXEC));
            name = fmt::format("/proc/self/fd/{}/{}", folder_.get(), whole.filename().string());
        }
        if (name.size() >= sizeof address_.sun_path)
            fail("no-socket", "the name of the socket {} is too long", path);
        address_.sun_family = AF_UNIX;
        name.copy(address_.sun_path, name.size());
    }

    const sockaddr* get() const { return reinterpret_cast<const sockaddr*>(&address_); }

private:
    FileDescriptor folder_;
    sockaddr_un address_{};
};

FileDescriptor newSocket() {
    FileDescriptor socket(::socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0));
    if (socket.get() < 0)
        fail("no-socket", "cannot make a socket: {}", std::strerror(errno));
    return socket;
}

// The peer's process id, if it runs as the same user.
std::optional<pid_t> trustedPeer(const FileDescriptor& socket) {
    ucred peer{};
    socklen_t size = sizeof peer;
    if (::getsockopt(socket.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) != 0 || peer.uid != ::geteuid())
        return std::nullopt;
    return peer.pid;
}

// The events that happened, or 0 if none did in time.
int awaitSocket(int socket, short events, Patience patience) {
    using Clock = std::chrono::steady_clock;
    const Clock::time_point start = Clock::now();
    while (true) {
        int64_t left = -1;
        if (patience) {
            const auto spent = std::chrono::duration_cast<std::chrono::milliseconds>(Clock::now() - start);
            left = std::clamp<int64_t>((*patience - spent).count(), 0, INT_MAX);
        }
        pollfd watched = {.fd = socket, .events = events};
        const int ready = ::poll(&watched, 1, static_cast<int>(left));
        if (ready > 0)
            return watched.revents;
        if ((ready == 0 && left != INT_MAX) || (ready < 0 && errno != EINTR))
            return 0;
    }
}

// Repeats `move`, which is send or recv from an offset, until all the bytes have passed.
template <class Move>
bool moveAllBytes(int socket, short event, size_t size, Patience patience, Move move) {
    for (size_t done = 0; done < size;) {
        const ssize_t moved = move(done);
        if (moved > 0)
            done += static_cast<size_t>(moved);
        else if (moved == 0 ||
                 (errno != EINTR && (errno != EAGAIN || awaitSocket(socket, event, patience) == 0)))
            return false;
    }
    return true;
}

bool sendBytes(int socket, const void* bytes, size_t size, Patience patience) {
    return moveAllBytes(socket, POLLOUT, size, patience, [&](size_t done) {
        return ::send(socket, static_cast<const char*>(bytes) + done, size - done, MSG_NOSIGNAL);
    });
}

bool receiveBytes(int socket, void* bytes, size_t size, Patience patience) {
    return moveAllBytes(socket, POLLIN, size, patience, [&](size_t done) {
        return ::recv(socket, static_cast<char*>(bytes) + done, size - done, 0);
    });
}

} // namespace

std::string runtimeFolder(const std::string& purpose) {
    const char* root = std::getenv("XDG_RUNTIME_DIR");
    const std::string ours = isUsableRuntimeRoot(root) ? fmt::format("{}/reticle", root)
                                                       : fmt::format("/tmp/reticle-{}", ::geteuid());
    return makePrivateFolder(makePrivateFolder(ours) + "/" + purpose);
}

std::vector<std::string> socketsIn(const std::string& folder) {
    std::vector<std::string> names;
    std::error_code gone;
    for (std::filesystem::directory_iterator entry(folder, gone), end; entry != end; entry.increment(gone))
        if (entry->is_socket(gone))
            names.push_back(entry->path().filename().string());
    return names;
}

bool LocalConnection::send(std::string_view message, Patience patience) const {
    if (message.size() > longestMessage)
        fail("no-socket", "a message of {} bytes is too long to send", message.size());
    const auto size = static_cast<uint32_t>(message.size());
    if (sendBytes(descriptor(), &size, sizeof size, patience) &&
        sendBytes(descriptor(), message.data(), size, patience))
        return true;
    end();
    return false;
}

std::optional<std::string> LocalConnection::receive(Patience patience) const {
    uint32_t size = 0;
    bool isSound = receiveBytes(descriptor(), &size, sizeof size, patience) && size <= longestMessage;
    // Memory is taken as the bytes come, and not on the peer's word.
    constexpr size_t longestPart = size_t{1} << 20;
    std::string message;
    while (isSound && message.size() < size) {
        const size_t done = message.size();
        message.resize(std::min<size_t>(size, done + longestPart));
        isSound = receiveBytes(descriptor(), message.data() + done, message.size() - done, patience);
    }
    if (isSound)
        return message;
    end();
    return std::nullopt;
}

bool LocalConnection::awaitMessage(Patience patience) const {
    return awaitSocket(descriptor(), POLLIN, patience) != 0;
}

bool LocalConnection::hasEnded() const {
    return awaitSocket(descriptor(), POLLRDHUP, std::chrono::milliseconds(0)) != 0;
}

void LocalConnection::end() const {
    ::shutdown(descriptor(), SHUT_RDWR);
}

std::optional<LocalConnection> connectLocal(const std::string& path) {
    FileDescriptor socket = newSocket();
    const SocketAddress address(path);
    if (::connect(socket.get(), address.get(), sizeof(sockaddr_un)) != 0) {
        if (errno == ENOENT || errno == ECONNREFUSED)
            return std::nullopt;
        fail("no-socket", "cannot connect to {}: {}", path,
             errno == EAGAIN ? "too many callers are waiting" : std::strerror(errno));
    }
    const std::optional<pid_t> peer = trustedPeer(socket);
    if (!peer)
        fail("no-socket", "{} belongs to another user", path);
    return LocalConnection(std::move(socket), *peer);
}

LocalListener::LocalListener(std::string path)
    : path_(std::move(path)), socket_(newSocket()), owner_(::getpid()) {
    const SocketAddress address(path_);
    const auto bind = [&] { return ::bind(socket_.get(), address.get(), sizeof(sockaddr_un)) == 0; };
    bool bound = bind();
    if (!bound && errno == EADDRINUSE) {
        std::error_code gone;
        if (!std::filesystem::is_socket(path_, gone) || connectLocal(path_))
            fail("no-socket", "{} is in use", path_);
        ::unlink(path_.c_str());
        bound = bind();
    }
    if (!bound || ::listen(socket_.get(), SOMAXCONN) != 0)
        fail("no-socket", "cannot listen at {}: {}", path_, std::strerror(errno));
}

LocalListener::~LocalListener() {
    if (::getpid() == owner_)
        ::unlink(path_.c_str());
}

std::optional<LocalConnection> LocalListener::accept(Patience patience) const {
    while (awaitSocket(descriptor(), POLLIN | POLLRDHUP, patience) == POLLIN) {
        FileDescriptor socket(::accept4(descriptor(), nullptr, nullptr, SOCK_CLOEXEC | SOCK_NONBLOCK));
        if (socket.get() < 0 && errno != EINTR && errno != EAGAIN && errno != ECONNABORTED)
            fail("no-socket", "cannot take a caller at {}: {}", path_, std::strerror(errno));
        if (const std::optional<pid_t> peer = trustedPeer(socket))
            return LocalConnection(std::move(socket), *peer);
    }
    return std::nullopt;
}

void LocalListener::stop() const {
    ::shutdown(descriptor(), SHUT_RDWR);
}

} // namespace reticle
