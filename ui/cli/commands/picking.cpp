#include "debugger/invocation.h"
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
    const uint32_t layer = request.words.numberOption<uint32_t>("--layer").value_or(0);
    const auto x = request.words.number<int64_t>("X");
    const auto y = request.words.number<int64_t>("Y");
    request.words.expectEnd();
    const Stop stop = request.session.pickPixel(x, y, fragment, path, layer);
    if (const PickedInvocation picked = request.session.pickedInvocation();
        picked.stage == VK_SHADER_STAGE_COMPUTE_BIT) {
        const auto [first, second, third] = picked.pick.numbers;
        Reply reply = replyWithPick(request, stop, fmt::format("thread {} {} {}", first, second, third));
        reply.json.add("thread", Json::array(picked.pick.numbers));
        reply.text = StyledText()
                         .line(fmt::format("Thread {},{},{} of {} wrote this pixel", first, second, third,
                                           picked.pick.path))
                         .add(reply.text);
        return reply;
    }
    return replyWithPick(request, stop,
                         fmt::format("pixel {} {}{}{}", x, y,
                                     fragment ? fmt::format(" --fragment {}", *fragment) : "",
                                     layer == 0 ? "" : fmt::format(" --layer {}", layer)));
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

Reply enterInvocation(Request& request) {
    Words& words = request.words;
    const std::string path = words.option("--at").value_or("");
    const int64_t instance = words.numberOption<int64_t>("--instance").value_or(0);
    const std::string stage = words.word("STAGE");
    const auto primitive = words.number<int64_t>("PRIMITIVE");
    const int64_t number = words.empty() ? 0 : words.number<int64_t>("N");
    words.expectEnd();
    return replyWithPick(request, request.session.pickInvocation(stage, primitive, number, instance, path),
                         fmt::format("invocation {} {} {}{}", stage, primitive, number,
                                     instance == 0 ? "" : fmt::format(" --instance {}", instance)));
}

template <Reply (*enter)(Request&)>
Reply enterAtStep(Request& request) {
    const auto step = request.words.numberOption<uint64_t>("--step");
    const Reply entry = enter(request);
    return step.value_or(0) == 0 ? entry : replyWithStop(request.session, request.session.seek(*step));
}

} // namespace

CommandTopic pickingCommands() {
    return {
        "Pick an invocation (of the current node, or with --at PATH of another; --step N stops there)",
        {
            {.name = "pixel",
             .arguments = "X Y [--fragment N] [--layer N]",
             .help = "Enter the fragment at a pixel; 0 0 is the top left",
             .handler = enterAtStep<enterPixel>,
             .details = "At a draw it enters that draw's fragment; higher up, the fragment that is seen, or "
                        "the thread whose store is. "
                        "`--fragment` chooses among those that `history` lists, and `--layer` a layer or a "
                        "view. It stops before the "
                        "first statement, and `go ..` leaves it.",
             .example = "pixel 80 45\npixel 80 45 --fragment 1 --at /commands/cb0/re0/draw1",
             .result = "{...stop, thread?: [integer] (the one that was entered, where a dispatch wrote the "
                       "pixel)}"},
            {.name = "thread",
             .arguments = "X [Y Z]",
             .help = "Enter a compute thread, by its global invocation id",
             .handler = enterAtStep<enterThread>,
             .details = "Above a dispatch it enters the last one. The rest of its workgroup runs along, "
                        "so shared memory and barriers work.",
             .example = "thread 9",
             .result = "stop"},
            {.name = "vertex",
             .arguments = "I [--instance N]",
             .help = "Enter the vertex shader for one vertex",
             .handler = enterAtStep<enterVertex>,
             .details =
                 "I is as `mesh` and `history` number the vertices. Above a draw it enters the last one.",
             .example = "vertex 27",
             .result = "stop"},
            {.name = "invocation",
             .arguments = "STAGE PRIMITIVE [N] [--instance N]",
             .help = "Enter a tessellation or geometry shader for one patch or primitive",
             .handler = enterAtStep<enterInvocation>,
             .details = "STAGE is `tess_control`, `tess_evaluation` or `geometry`, or `tesc`, `tese` or "
                        "`geom`. PRIMITIVE counts the draw's patches or primitives. N is `gl_InvocationID`, "
                        "or for an evaluation shader the tessellator's vertex; it is 0 by default. After "
                        "tessellation, a geometry shader's invocations count on through all primitives of "
                        "the patch. `history` and `mesh` give these numbers.\n\n"
                        "In a geometry shader `emitted` holds the vertices so far, and at the end each "
                        "output is an array over them.",
             .example = "invocation geometry 12\ninvocation tess_evaluation 3 17",
             .result = "stop"},
        }};
}

} // namespace reticle
