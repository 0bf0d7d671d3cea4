#include "ui/dap/serve.h"

#include "ui/dap/requests/requests.h"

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

} // namespace

void serveOnStandardStreams() {
    Channel channel;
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

} // namespace reticle::dap
