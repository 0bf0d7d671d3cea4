// All that an editor sends to `reticle dap`, from the first header to the end of the input.
#include "base/files.h"
#include "base/process.h"
#include "tests/fuzz/targets/protocols/command_lines.h"
#include "tests/fuzz/targets/protocols/enclosure.h"
#include "ui/dap/protocol/channel.h"
#include "ui/dap/serve.h"

#include <nlohmann/json.hpp>
#include <unistd.h>

namespace reticle::fuzz {
namespace {

using JsonTree = nlohmann::json;

FileDescriptor fileThatHolds(Input contents) {
    FileDescriptor file = memoryFile("dap");
    if (::pwrite(file.get(), contents.data(), contents.size(), 0) != std::ssize(contents))
        throw std::logic_error("no memory file");
    return file;
}

std::string allWrittenTo(const FileDescriptor& file) {
    std::string text(::lseek(file.get(), 0, SEEK_END), '\0');
    text.resize(std::max<ssize_t>(::pread(file.get(), text.data(), text.size(), 0), 0));
    return text;
}

// Of well-framed messages. Another kind of text gives bodies too, which are then no JSON.
std::vector<std::string> bodiesIn(std::string_view stream) {
    std::vector<std::string> bodies;
    for (size_t blank = 0; (blank = stream.find("\r\n\r\n")) != std::string_view::npos;) {
        const std::string header(stream.substr(0, blank));
        const size_t length = std::strtoul(header.c_str() + (header.rfind(':') + 1), nullptr, 10);
        stream.remove_prefix(blank + 4 + bodies.emplace_back(stream.substr(blank + 4, length)).size());
    }
    return bodies;
}

Bytes framed(const std::vector<std::string>& bodies) {
    std::string stream;
    for (const std::string& body : bodies)
        stream += fmt::format("Content-Length: {}\r\n\r\n{}", body.size(), body);
    return bytesOf(stream);
}

// The adapter reads no deeper than that.
void requireEnclosed(const dap::Arguments& given, const std::string& key, bool isLaunch, int depth = 8) {
    if (!given || depth == 0)
        return;
    if (given.isObject() || given.isList()) {
        for (const dap::Arguments& part : given.isList() ? given.items() : given.members()) {
            requireEnclosedName(part.name());
            // In a launch, only the commands are no options, and they stand at the top.
            const bool keepsKey = given.isList() || (isLaunch && !key.empty() && key != "arguments");
            requireEnclosed(part, keepsKey ? key : part.name(), isLaunch, depth - 1);
        }
        return;
    }
    std::string text;
    try {
        text = given.spelled();
    } catch (const Error&) {
        // The adapter cannot read it either.
    }
    if (isLaunch ? key == "commands" : key == "expression" || key == "text")
        return requireEnclosedCommand(text);
    if (key != "at")
        requireEnclosedName(text);
    if (isLaunch && (key == "size" || key == "groups" || key == "frame" || key == "buffer" || key == "args"))
        requireSmallNumbers(text, 2);
}

// Reads the input as the adapter will, and says how many responses are due.
size_t countEnclosedRequests(Input input) {
    const FileDescriptor in = fileThatHolds(input);
    const FileDescriptor out = memoryFile("refusals");
    dap::Channel channel(in.get(), out.get());
    size_t requests = 0;
    while (const std::optional<dap::Message> request = channel.receive()) {
        requireEnclosed(request->arguments, "",
                        request->command == "launch" || request->command == "restart");
        ++requests;
        if (request->command == "disconnect")
            break;
    }
    for (const std::string& body : bodiesIn(allWrittenTo(out)))
        requests += body.starts_with(R"({"type": "response")") ? 1 : 0;
    return requests;
}

void runDapInput(Input input) {
    requireNoEchoOfInternalError(textOf(input));
    const size_t due = countEnclosedRequests(input);
    const Enclosure enclosure;
    const FileDescriptor in = fileThatHolds(input);
    const FileDescriptor out = memoryFile("answers");
    dap::serveOn(in.get(), out.get());

    const std::string answers = allWrittenTo(out);
    requireNoInternalError(answers);
    size_t responses = 0;
    for (const std::string& body : bodiesIn(answers)) {
        if (!JsonTree::accept(body))
            throw std::logic_error("no JSON: " + body);
        responses += body.starts_with(R"({"type": "response")") ? 1 : 0;
    }
    if (responses != due)
        throw std::logic_error(fmt::format("{} responses to {} requests", responses, due));
    if (answers.find(R"("command": "launch", "success": true)") == std::string::npos)
        fail("not-launched", "nothing was launched");
}

// Each line is a command and its arguments.
constexpr const char* usualRequests[] = {
    (R"(setBreakpoints {"source": {"path": "sum.comp"}, "breakpoints": [)"
     R"({"line": 15, "condition": "i > 0", "hitCondition": 1}, {"line": 8, "logMessage": "n {n}"}]})"),
    R"(continue {"threadId": 1})",
    R"(stackTrace {"threadId": 1, "startFrame": 0, "levels": 2})",
    R"(scopes {"frameId": 65536})",
    R"(variables {"variablesReference": 1, "start": 0, "count": 9, "format": {"hex": true}})",
    R"(variables {"variablesReference": 5, "filter": "named"})",
    R"(dataBreakpointInfo {"variablesReference": 1, "name": "total"})",
    R"(setDataBreakpoints {"breakpoints": [{"dataId": "total"}]})",
    R"(setVariable {"variablesReference": 3, "name": "bias", "value": "2"})",
    R"(stepIn {"threadId": 2, "granularity": "instruction"})",
    R"(evaluate {"expression": "pair.weights", "frameId": 131072, "context": "watch"})",
    R"(evaluate {"expression": "why total", "context": "repl"})",
    R"(completions {"text": "pair.w", "column": 7, "line": 1})",
    R"(setFunctionBreakpoints {"breakpoints": [{"name": "square"}]})",
    R"(next {"threadId": 1})",
    R"(stepBack {"threadId": 1})",
    R"(reverseContinue {})",
    R"(stepOut {})",
    R"(disassemble {"memoryReference": "0x10000", "instructionOffset": -2, "instructionCount": 9})",
    R"(source {"source": {"name": "sum.comp"}, "sourceReference": 1})",
    R"(loadedSources {})",
    R"(threads {})",
    R"(reticle/picture {})",
    R"(evaluate {"expression": "go .."})",
    R"(reticle/pick {"pixel": [0, 1], "fragment": 0})",
    R"(restart {})",
    R"(pause {})",
    R"(cancel {"requestId": 1})",
    R"(terminate {})",
    R"(disconnect {})",
};

std::string bodyOfRequest(std::string_view line) {
    const size_t blank = line.find(' ');
    return fmt::format(R"({{"type": "request", "seq": 2, "command": "{}", "arguments":{}}})",
                       line.substr(0, blank), line.substr(blank));
}

Bytes conversation(std::string_view launch, size_t first, size_t end) {
    std::vector<std::string> bodies{
        bodyOfRequest(R"(initialize {"linesStartAt1": true, "pathFormat": "path"})"),
        bodyOfRequest(fmt::format(R"(launch {{{}, "on": "emulator", "size": [4, 4], "subgroupSize": 4, )"
                                  R"("maxSteps": 1000, "args": ["--threads", 1]}})",
                                  launch)),
        bodyOfRequest("configurationDone {}")};
    for (size_t request = first; request < end; ++request)
        bodies.push_back(bodyOfRequest(usualRequests[request]));
    return framed(bodies);
}

std::vector<Bytes> dapSeeds() {
    constexpr std::string_view compute = R"("program": "sum.comp", "thread": [1], "set": {"bias": 1})";
    return {conversation(compute, 0, 9), conversation(compute, 2, 14), conversation(compute, 9, 22),
            conversation(
                R"("program": "ramp.glsl", "pixel": [1, 1], "pictureEvents": true, "stopOnEntry": false)", 21,
                25),
            conversation(R"("program": "frame.toml", "at": "commands/cb0/re0", "commands": ["break 5"])", 22,
                         30)};
}

JsonTree tellingValue(Random& random) {
    static const JsonTree values = JsonTree::parse(R"([
        null, true, false, 0, 1, 2, 3, 4, 5, 6, 8, 15, -1, 0.5, 65535, 65537, 131072, 2147483647, -2147483648,
        4294967296, 18446744073709551615, 1e300, "", "x\u0000", "\ud83d\ude00", "]", ">", "{", "1\n2", "repl",
        "hover", "clipboard", "uri", "indexed", "0xffffffff", "me", "uv", "sums", "pair.", "sum.comp",
        "ramp.glsl", "frame.toml", "a.rtrace", [], [null], [0, 0], [[1]], {}, {"line": 0}])");
    return oneOf(values, random);
}

void changeValue(JsonTree& value, Random& random) {
    constexpr std::array keys{"threadId",
                              "frameId",
                              "variablesReference",
                              "sourceReference",
                              "name",
                              "lines",
                              "arguments",
                              "noDebug",
                              "stopAtEnd",
                              "vertex",
                              "instance",
                              "groups",
                              "time",
                              "frame",
                              "buffer",
                              "texture",
                              "defines",
                              "stage",
                              "entry",
                              "dialect",
                              "commands",
                              "condition",
                              "offset"};
    const uint32_t choice = random() % 12;
    if (value.is_structured() && !value.empty() && choice > 0) {
        const auto part = std::next(value.begin(), static_cast<ptrdiff_t>(random() % value.size()));
        if (choice > 3)
            changeValue(*part, random);
        else if (choice == 3)
            value.erase(part);
        else if (value.is_array())
            value.push_back(JsonTree(*part));
        else
            value[oneOf(keys, random)] = tellingValue(random);
    } else if (value.is_string() && choice > 3) {
        value = choice > 7 ? madeUpCommand(random) : changedCommand(value.get<std::string>(), random);
    } else {
        value = tellingValue(random);
    }
}

std::string changedBody(const std::string& body, Random& random) {
    // The library copies and prints by recursion.
    JsonTree message = JsonTree::parse(std::ranges::count(body, '[') > 100 ? "" : body, nullptr, false);
    if (!message.is_object())
        return bodyOfRequest(oneOf(usualRequests, random));
    changeValue(random() % 8 == 0 ? message : message["arguments"], random);
    std::string text = message.dump(-1, ' ', false, JsonTree::error_handler_t::ignore);
    // Now and then, what the library would not write.
    if (const size_t at = text.find("null"); at != std::string::npos && random() % 4 == 0)
        text.replace(at, 4, random() % 2 == 0 ? "\"\xff\"" : std::string(900, '[') + std::string(900, ']'));
    return text;
}

void changeConversation(Bytes& bytes, Random& random) {
    std::vector<std::string> bodies = bodiesIn(textOf(bytes));
    const auto place = [&] { return bodies.begin() + static_cast<ptrdiff_t>(random() % bodies.size()); };
    const uint32_t choice = bodies.empty() ? 0 : random() % 8;
    if (choice < 3) {
        const std::string line =
            choice == 0 ? oneOf(usualRequests, random)
                        : (random() % 4 == 0 ? R"(completions {"text": )" : R"(evaluate {"expression": )") +
                              Json(madeUpCommand(random)).text() + "}";
        bodies.insert(bodies.empty() ? bodies.end() : place() + 1, bodyOfRequest(line));
    } else if (choice == 3) {
        std::iter_swap(place(), place());
    } else if (choice == 4) {
        bodies.erase(place());
    } else {
        std::string& body = *place();
        body = changedBody(body, random);
    }
    bytes = framed(bodies);
}

const Registration dapTarget({
    .name = "dap",
    .run = runDapInput,
    .seeds = dapSeeds,
    .words = {"Content-Length: ", "content-length:", "\r\n\r\n", "\n\n", "16777217", "-1", "null", "\\u0000",
              "1e999"},
    .mutate = changeRepeatedly<changeConversation>,
    .quickRuns = 40,
});

} // namespace
} // namespace reticle::fuzz
