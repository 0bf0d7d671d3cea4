#include "ui/dap/requests/requests.h"

#include "ui/cli/output/console.h"

#include <utility>

namespace reticle::dap {
namespace {

Json answer(Adapter& adapter, const Message& request) {
    if (request.isCancelled)
        fail("cancelled", "cancelled");
    for (const auto topic : {launchRequests, breakpointRequests, motionRequests, stackRequests,
                             variableRequests, consoleRequests, instructionRequests, pictureRequests})
        for (const RequestKind& kind : topic())
            if (kind.command == request.command)
                return kind.handler(adapter, request.arguments);
    fail("unsupported", "the request '{}' is not supported", request.command);
}

} // namespace

void serve(Adapter& adapter, const Message& request) {
    try {
        const Json body = answer(adapter, request);
        if (!request.isOwn)
            adapter.channel.respond(request, body);
    } catch (const std::exception&) {
        if (request.isOwn)
            adapter.channel.output("stderr", currentError().what());
        else
            adapter.channel.refuse(request, currentError());
    }
    for (const std::function<void()>& action : std::exchange(adapter.followUps, {})) {
        try {
            action();
        } catch (const std::exception&) {
            adapter.channel.output("stderr", currentError().what());
        }
    }
}

Inbox::Treatment interruptsToStop(const Message& message) {
    const std::string& command = message.command;
    const bool stops = command == "pause" || command == "restart" || command == "terminate" ||
                       command == "reticle/pick" || (command == "disconnect" && !message.isOwn);
    return stops ? Inbox::Treatment::Interrupts : Inbox::Treatment::Waits;
}

} // namespace reticle::dap
