#include "ui/cli/commands/command.h"

namespace reticle {
namespace {

Reply enterPixel(Request& request) {
    std::optional<uint32_t> fragment;
    if (const auto text = request.words.option("--fragment"))
        fragment = wholeNumber<uint32_t>(*text, "--fragment");
    const auto x = request.words.number<int64_t>("X");
    const auto y = request.words.number<int64_t>("Y");
    request.words.expectEnd();
    return replyWithStop(request.session, request.session.pickPixel(x, y, fragment));
}

Reply enterThread(Request& request) {
    Words& words = request.words;
    const auto x = words.number<int64_t>("X");
    const int64_t y = words.empty() ? 0 : words.number<int64_t>("Y");
    const int64_t z = words.empty() ? 0 : words.number<int64_t>("Z");
    words.expectEnd();
    return replyWithStop(request.session, request.session.pickThread({x, y, z}));
}

Reply enterVertex(Request& request) {
    const auto instance =
        wholeNumber<int64_t>(request.words.option("--instance").value_or("0"), "--instance");
    const auto vertex = request.words.number<int64_t>("I");
    request.words.expectEnd();
    return replyWithStop(request.session, request.session.pickVertex(vertex, instance));
}

} // namespace

CommandTopic pickingCommands() {
    return {"Pick an invocation",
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
