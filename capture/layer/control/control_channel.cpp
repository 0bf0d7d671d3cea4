#include "capture/layer/control/control_channel.h"

#include "base/error.h"
#include "capture/layer/control/background_thread.h"

#include <poll.h>
#include <unistd.h>

namespace reticle::layer {
namespace {

// A controller that is stuck for longer is dropped, so that the program goes on.
constexpr std::chrono::seconds controllerPatience(30);

} // namespace

ControlChannel::ControlChannel(ProcessDirector& director) : director_(director) {
    for (std::atomic<int>& descriptor : descriptors_)
        descriptor = -1;
}

void ControlChannel::open() {
    try {
        if (const char* launcher = std::getenv(controllerVariable))
            callLauncher(launcher);
        listener_.emplace(fmt::format("{}/{}", programSocketFolder(), ::getpid()));
    } catch (const Error& error) {
        printLine(fmt::format("this program cannot be captured from outside: {}", error.what()));
    }
    startBackgroundThread("reticle-control", [this] { run(); });
}

void ControlChannel::callLauncher(const char* path) {
    std::optional<LocalConnection> connection = connectLocal(path);
    if (!connection)
        return;
    admit(std::move(*connection));
    std::optional<ControlRequest> request;
    do
        request = serve(0);
    while (request && !std::holds_alternative<StartProgram>(*request));
}

void ControlChannel::admit(LocalConnection connection) {
    const auto slot = std::find(descriptors_.begin(), descriptors_.end(), -1);
    if (slot == descriptors_.end())
        return;
    *slot = connection.descriptor();
    auto shared = std::make_shared<LocalConnection>(std::move(connection));
    const auto tell = [shared](const ControlEvent& event) {
        // A list may be read as slowly as a person pages through it.
        const bool isListed = std::holds_alternative<SubmissionSeen>(event);
        shared->send(encodeMessage(event), isListed ? Patience() : controllerPatience);
    };
    peers_.push_back({shared, std::make_shared<Controller>(Controller{.tell = tell})});
    director_.connect(peers_.back().controller);
}

std::optional<ControlRequest> ControlChannel::serve(size_t index) {
    const Peer peer = peers_[index];
    try {
        if (const std::optional<std::string> message = peer.connection->receive(controllerPatience)) {
            const ControlRequest request = decodeRequest(*message);
            director_.obey(peer.controller, request);
            return request;
        }
    } catch (const Error& error) {
        peer.controller->tell(CaptureFailed{error.code(), error.what()});
    }
    *std::find(descriptors_.begin(), descriptors_.end(), peer.connection->descriptor()) = -1;
    peers_.erase(peers_.begin() + static_cast<ptrdiff_t>(index));
    director_.disconnect(peer.controller);
    return std::nullopt;
}

void ControlChannel::run() {
    while (listener_ || !peers_.empty()) {
        std::vector<pollfd> watched{{.fd = listener_ ? listener_->descriptor() : -1, .events = POLLIN}};
        for (const Peer& peer : peers_)
            watched.push_back({.fd = peer.connection->descriptor(), .events = POLLIN});
        if (::poll(watched.data(), watched.size(), -1) <= 0)
            continue;
        if ((watched[0].revents & POLLNVAL) != 0)
            return; // The program has closed descriptors that were not its own.
        for (size_t index = peers_.size(); index-- > 0;)
            if (watched[index + 1].revents != 0)
                serve(index);
        if (watched[0].revents != 0)
            if (std::optional<LocalConnection> caller = listener_->accept(std::chrono::milliseconds(0)))
                admit(std::move(*caller));
    }
}

void ControlChannel::removeSocket() const {
    if (listener_)
        ::unlink(listener_->path().c_str());
}

void ControlChannel::closeInForkedChild() {
    if (listener_)
        ::close(listener_->descriptor());
    for (const std::atomic<int>& descriptor : descriptors_)
        if (descriptor >= 0)
            ::close(descriptor);
}

} // namespace reticle::layer
