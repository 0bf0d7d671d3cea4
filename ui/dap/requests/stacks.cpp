// Threads, their frames, and the sources that those lie in.
#include "ui/dap/requests/requests.h"

namespace reticle::dap {
namespace {

Json listThreads(Adapter& adapter, const Arguments& /*arguments*/) {
    return adapter.threads.list();
}

// Lanes that run a statement together have one call stack. After the end, a frame stands for the globals.
std::vector<StackFrame> framesHere(Session& session) {
    std::vector<StackFrame> frames = session.backtrace();
    if (frames.empty())
        frames.emplace_back(session.stop()->place).function += " (ended)";
    return frames;
}

Json remarkAsStack(int thread, const char* remark) {
    const Json frame = Json::object({{"id", Viewpoint{thread}.id()},
                                     {"name", remark},
                                     {"line", 0},
                                     {"column", 0},
                                     {"presentationHint", "label"}});
    return Json::object({{"stackFrames", Json::array(std::array{frame})}, {"totalFrames", 1}});
}

Json traceStack(Adapter& adapter, const Arguments& arguments) {
    Session& session = adapter.session();
    const int thread = arguments["threadId"].integerOr(adapter.threads.current());
    const size_t start = arguments["startFrame"].integerOr(0, 0);
    const size_t levels = arguments["levels"].integerOr(0, 0);
    const Inbox::Work work(adapter.inbox, session.progress());
    const bool isHere = adapter.threads.isHere(session, thread);
    if (start == 0 && !isHere)
        return remarkAsStack(thread, "Not at this statement");

    const std::vector<StackFrame> frames =
        isHere && session.stop() ? framesHere(session) : std::vector<StackFrame>();
    Json list = Json::array();
    for (size_t index = start; index < frames.size() && (levels == 0 || index < start + levels); ++index) {
        Json frame = Json::object({{"id", Viewpoint{thread, index}.id()},
                                   {"name", frames[index].function},
                                   {"source", adapter.sources.describe(frames[index].file)},
                                   {"line", adapter.style.lineToClient(frames[index].line)},
                                   {"column", adapter.style.firstColumn}});
        if (const auto pointer = index == 0 ? instructionPointerOf(session) : std::nullopt)
            frame.add("instructionPointerReference", *pointer);
        list.append(frame);
    }
    return Json::object({{"stackFrames", list}, {"totalFrames", frames.size()}});
}

Json readSource(Adapter& adapter, const Arguments& arguments) {
    const Arguments source = arguments["source"];
    const int64_t reference = source["sourceReference"].integerOr(arguments["sourceReference"].integerOr(0));
    const SourceFile* const file = reference > 0 ? adapter.sources.referredTo(reference)
                                                 : adapter.sources.find(adapter.sources.keyOf(source));
    if (file == nullptr)
        fail("no-such-file", "this source is not available");
    return Json::object({{"content", file->text}});
}

Json listSources(Adapter& adapter, const Arguments& /*arguments*/) {
    const auto describe = [&](const SourceFile& file) { return adapter.sources.describe(file.name); };
    return Json::object({{"sources", Json::array(adapter.sources.files(), describe)}});
}

} // namespace

std::vector<RequestKind> stackRequests() {
    return {{"threads", listThreads},
            {"stackTrace", traceStack},
            {"source", readSource},
            {"loadedSources", listSources}};
}

} // namespace reticle::dap
