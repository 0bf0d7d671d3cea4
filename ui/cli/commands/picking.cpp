#include "ui/cli/commands/command.h"

namespace reticle {
namespace {

Reply replyWithPick(Request& request, const Stop& stop, std::string pick) {
    request.lastPick = std::move(pick);
    return replyWithStop(request.session, stop);
}

Reply enterPixel(Request& request) {
    const std::string path = request.words.option("--at").value_or("");
    const auto fragment = request.words.numberOption<uint32_t>("--fragment");
    const auto x = request.words.number<int64_t>("X");
    const auto y = request.words.number<int64_t>("Y");
    request.words.expectEnd();
    return replyWithPick(
        request, request.session.pickPixel(x, y, fragment, path),
        fmt::format("pixel {} {}{}", x, y, fragment ? fmt::format(" --fragment {}", *fragment) : ""));
}

Reply enterThread(Request& request) {
    Words& words = request.words;
    const std::string path = words.option("--at").value_or("");
    const auto x = words.number<int64_t>("X");
    const int64_t y = words.empty() ? 0 : words.number<int64_t>("Y");
    const int64_t z = words.empty() ? 0 : words.number<int64_t>("Z");
    words.expectEnd();
    return replyWithPick(request, request.session.pickThread({x, y, z}, path),
                         fmt::format("thread {} {} {}", x, y, z));
}

Reply enterVertex(Request& request) {
    const std::string path = request.words.option("--at").value_or("");
    const int64_t instance = request.words.numberOption<int64_t>("--instance").value_or(0);
    const auto vertex = request.words.number<int64_t>("I");
    request.words.expectEnd();
    return replyWithPick(
        request, request.session.pickVertex(vertex, instance, path),
        fmt::format("vertex {}{}", vertex, instance == 0 ? "" : fmt::format(" --instance {}", instance)));
}

} // namespace

CommandTopic pickingCommands() {
    return {"Pick an invocation (of the current node, or with --at PATH of another)",
            {
                {"pixel",
                 {},
                 "X Y [--fragment N]",
                 "Enter the fragment at a pixel; 0 0 is the top left",
                 enterPixel},
                {"thread", {}, "X [Y Z]", "Enter a compute thread, by its global invocation id", enterThread},
                {"vertex", {}, "I [--instance N]", "Enter the vertex shader for one vertex", enterVertex},
            }};
}

} // namespace reticle
