#include "ui/dap/serve.h"

#include "base/process.h"
#include "ui/dap/requests/requests.h"

#include <fcntl.h>
#include <unistd.h>

#include <csignal>
#include <thread>

namespace reticle::dap {
namespace {

// For requests that are still being served when the client leaves.
constexpr std::chrono::seconds partingPatience(3);

void cancelRequest(Channel& channel, Inbox& inbox, const Message& request) {
    try {
        if (const Arguments seq = request.arguments["requestId"])
            inbox.cancel(seq.integer());
        channel.respond(request);
    } catch (const Error& error) {
        channel.refuse(request, error);
    }
}

// It has a thread of its own, so that a long run can be paused.
void readRequests(Channel& channel, Inbox& inbox) {
    for (bool isLast = false; !isLast;) {
        Message request = channel.receive().value_or(Message{.command = "disconnect", .isOwn = true});
        isLast = request.command == "disconnect";
        if (request.command == "cancel")
            cancelRequest(channel, inbox, request);
        else
            inbox.push(std::move(request));
    }
    inbox.drain(partingPatience);
}

void serveRequests(Channel& channel) {
    Inbox inbox;
    Adapter adapter{channel, inbox};
    const std::jthread reader([&] { readRequests(channel, inbox); });
    for (bool isLast = false; !isLast;) {
        const Message request = inbox.take();
        serve(adapter, request);
        isLast = request.command == "disconnect";
    }
    inbox.close();
}

} // namespace

void serveOn(int input, int output) {
    Channel channel(input, output);
    serveRequests(channel);
    channel.requireAllSent();
}

void serveOnStandardStreams() {
    const FileDescriptor output(::fcntl(STDOUT_FILENO, F_DUPFD_CLOEXEC, STDERR_FILENO + 1));
    ::dup2(STDERR_FILENO, STDOUT_FILENO);
    std::signal(SIGPIPE, SIG_IGN);
    serveOn(STDIN_FILENO, output.get());
}

} // namespace reticle::dap
