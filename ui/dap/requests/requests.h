// The requests that the adapter serves. Each is declared once, in the file of its topic.
#pragma once

#include "ui/dap/requests/adapter.h"

namespace reticle::dap {

struct RequestKind {
    std::string_view command;
    Json (*handler)(Adapter&, const Arguments&); // It gives the response's body, or fails.
};

std::vector<RequestKind> launchRequests();
std::vector<RequestKind> breakpointRequests();
std::vector<RequestKind> motionRequests();
std::vector<RequestKind> stackRequests();
std::vector<RequestKind> variableRequests();
std::vector<RequestKind> consoleRequests();
std::vector<RequestKind> instructionRequests();
std::vector<RequestKind> pictureRequests();

// Sends the response, and then the events that follow from it. It never throws.
void serve(Adapter& adapter, const Message& request);

// A triage for long work: it gives way to `pause`, and to requests that make it pointless.
Inbox::Treatment interruptsToStop(const Message& message);

// From the start of an invocation: stops there, or runs to the first breakpoint.
void startInvocation(Adapter& adapter, bool isLaunch);

// Frame 0 of the stepped thread when there is no `frameId`.
Viewpoint viewpointOf(const Adapter& adapter, const Arguments& frameId);
// Selects the frame. Fails with "not-here" for a thread that is somewhere else.
Session& lookFrom(Adapter& adapter, const Viewpoint& view);
Value evaluateFrom(Adapter& adapter, const Viewpoint& view, const std::string& expression);

// The address of the instruction that runs next, if any does.
std::optional<std::string> instructionPointerOf(Session& session);

// A line of the terminal's commands. Gives what it prints, or fails.
std::string runCommand(Adapter& adapter, Session& session, const std::string& line);

} // namespace reticle::dap
