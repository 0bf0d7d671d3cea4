// What `reticle -s` and a background session send each other. An input's first byte chooses the source. The
// rest goes over a socket twice: as a session's answer, and as the requests of one caller after another.
#include "tests/fuzz/targets/protocols/command_lines.h"
#include "tests/fuzz/targets/protocols/enclosure.h"
#include "ui/cli/arguments/command_line.h"
#include "ui/cli/background/host.h"

#include <sys/socket.h>
#include <unistd.h>

#include <thread>

namespace reticle::fuzz {
namespace {

using Verb = SessionRequest::Verb;

std::pair<LocalConnection, LocalConnection> connectedPair() {
    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | SOCK_NONBLOCK, 0, ends.data()) != 0)
        throw std::logic_error("no socket");
    return {LocalConnection(FileDescriptor(ends[0]), ::getpid()),
            LocalConnection(FileDescriptor(ends[1]), ::getpid())};
}

// Its peer has sent as many of the bytes as a socket holds, and gone.
LocalConnection connectionThatBrings(Input bytes) {
    auto [ours, theirs] = connectedPair();
    ::send(theirs.descriptor(), bytes.data(), bytes.size(), MSG_NOSIGNAL);
    return std::move(ours);
}

std::vector<std::string> messagesOnWire(Input input) {
    const LocalConnection connection = connectionThatBrings(input.subspan(input.empty() ? 0 : 1));
    std::vector<std::string> messages;
    while (const std::optional<std::string> message = connection.receive())
        messages.push_back(*message);
    return messages;
}

Bytes wireOf(char source, const std::vector<std::string>& messages) {
    std::string wire(1, source);
    for (const std::string& message : messages) {
        const auto size = static_cast<uint32_t>(message.size());
        wire.append(reinterpret_cast<const char*>(&size), sizeof size).append(message);
    }
    return bytesOf(wire);
}

bool isUnderstoodAsAnswer(Input bytes) {
    const std::optional<MessageFields> ending =
        receiveAnswer(connectionThatBrings(bytes), [](AnswerPart, std::string_view) {});
    if (!ending)
        return false;
    exitStatusIn(*ending);
    const std::array understood{runEndingIn(*ending).has_value(), completionsIn(*ending).has_value(),
                                descriptionIn(*ending).has_value()};
    return std::ranges::count(understood, true) > 0;
}

void requireEnclosed(const SessionRequest& request) {
    requireEnclosedName(request.folder);
    if (request.verb == Verb::Complete)
        std::ranges::for_each(request.words, requireEnclosedCommand);
    if (request.verb == Verb::Run)
        for (const OptionValue& command : parseCommandLine(request.words).values("--command"))
            requireEnclosedCommand(command.text);
}

void callAndCheck(SessionHost& host, const SessionRequest& request) {
    const std::pair<LocalConnection, LocalConnection> ends = connectedPair();
    const std::jthread server([&] { host.answer(request, ends.second); });
    std::string shown;
    // Long work is a user's right, but it has to stop when asked.
    const auto tired = std::chrono::steady_clock::now() + std::chrono::seconds(2);
    const std::optional<MessageFields> ending = receiveAnswer(
        ends.first, [&](AnswerPart, std::string_view text) { shown += text; },
        [&] { return std::chrono::steady_clock::now() > tired; });
    requireNoInternalError(shown);
    if (!ending || (request.verb == Verb::Run && !ending->empty() && !runEndingIn(*ending)))
        throw std::logic_error("the answer has no proper end");
    if (!request.colouredOut && !request.colouredErr && shown.find('\x1b') != std::string::npos)
        throw std::logic_error("an escape sequence reached the caller");
}

void runSessionInput(Input input) {
    if (!input.empty() && isUnderstoodAsAnswer(input.subspan(1)))
        return;
    requireNoEchoOfInternalError(textOf(input));
    const Enclosure enclosure;
    std::vector<SessionRequest> requests;
    for (const std::string& message : messagesOnWire(input))
        if (const std::optional<SessionRequest> request = unpackRequest(message))
            requireEnclosed(requests.emplace_back(*request));
    if (requests.empty())
        fail("bad-input", "neither a request nor an answer");
    constexpr std::array sources{"sum.comp", "ramp.glsl", "frame.toml"};
    SessionOptions options{.backend = Backend::Emulator, .threads = 1, .subgroupSize = 4, .maxSteps = 1000};
    options.source.size = {4, 4};
    Session session(sources[static_cast<size_t>(input[0]) % sources.size()], options);
    SessionHost host(session, "1", std::nullopt);
    for (const SessionRequest& request : requests)
        callAndCheck(host, request);
}

std::string requestToRun(const std::vector<std::string>& commands, const char* flag = "--json") {
    SessionRequest request{.folder = ".", .words = {"-s", "1", "--keep-going", flag}};
    for (const std::string& command : commands)
        request.words.insert(request.words.end(), {"-c", command});
    return packRequest(request);
}

std::vector<Bytes> sessionSeeds() {
    const auto ending = [](const auto& what) { return 'x' + packFields(fieldsOf(what)); };
    const auto completion = [](const char* line) {
        return packRequest({.verb = Verb::Complete, .folder = ".", .words = {line}});
    };
    return {
        wireOf(0, {requestToRun(
                       {"thread 1", "break square if n > 0", "continue", "finish", "why total", "lanes me"}),
                   completion("print pair.w"), packRequest({.verb = Verb::Describe})}),
        wireOf(0, {requestToRun({"thread 1 --step 3", "watch total", "c", "rc", "set bias 2", "trace",
                                 "values", "calls", "passes total", "source 3-9", "disassemble 2",
                                 "print pair.weights[0:2]"},
                                "--echo")}),
        wireOf(0, {requestToRun({"check", "history sums[1]", "fetch Sums --as ivec2 0-1", "stats Sums",
                                 "source --out b.comp", "edit compute b.comp", "compare"})}),
        wireOf(1, {requestToRun({"pixel 1 1", "next 2", "image uv --out a.npy", "advance 2 --out a.png",
                                 "scan", "reload"})}),
        wireOf(2, {requestToRun({"graph", "history 1 1", "go commands/cb0/re0/draw0", "info pipeline",
                                 "mesh 0-1", "fetch color0", "vertex 0", "status", "profile --runs 1",
                                 "render --on emulator --out a.rtrace"},
                                "--echo"),
                   completion("go /commands/c")}),
        wireOf(0, {"oresult\n", "enote\n", ending(RunEnding{.repeatable = "next", .prompt = "(reticle) "})}),
        wireOf(0, {ending(Completions{1, {"total", "trace"}})}),
        wireOf(0, {ending(SessionDescription{"sum.comp", "/", "thread 0", false, 1.5, 7200})}),
    };
}

void changeWords(MessageFields& words, Random& random) {
    static const MessageFields telling{"--limit", "--deadline", "--pixel", "--thread",
                                       "--json",  "--echo",     "--",      "-s",
                                       "-t",      "-c",         "0",       "1",
                                       "1,1",     "-1",         "1e-9",    "nan",
                                       "",        "++",         "[a,b]",   "99999999999999999999"};
    const auto place = words.begin() + static_cast<ptrdiff_t>(random() % words.size());
    switch (random() % 32) {
    case 0: words.insert(place, {oneOf(telling, random), oneOf(telling, random)}); break;
    case 1: *place = oneOf(telling, random); break;
    default:
        const auto option = std::find(place, words.end() - 1, "-c");
        if (*option != "-c" || option + 1 == words.end())
            words.back() = random() % 2 == 0 ? madeUpCommand(random) : changedCommand(words.back(), random);
        else if (random() % 2 == 0)
            option[1] = changedCommand(option[1], random);
        else
            words.insert(option, {"-c", madeUpCommand(random)});
    }
}

void changeSessionInput(Bytes& bytes, Random& random) {
    std::vector<std::string> messages = messagesOnWire(bytes);
    if (messages.empty())
        messages.push_back(requestToRun({madeUpCommand(random)}));
    std::string& message = messages[random() % messages.size()];
    const std::string part = message.starts_with('x') ? "x" : "";
    if (MessageFields fields = unpackFields(message.substr(part.size())); !fields.empty()) {
        changeWords(fields, random);
        message = part + packFields(fields);
    }
    bytes = wireOf(bytes.empty() ? '\0' : static_cast<char>(bytes[0]), messages);
}

const Registration sessionTarget({
    .name = "session",
    .run = runSessionInput,
    .seeds = sessionSeeds,
    .words = {"2:-c", "0:", "18446744073709551615:", "3:cnn", "3:dyy"},
    .mutate = changeRepeatedly<changeSessionInput>,
    .quickRuns = 48,
});

} // namespace
} // namespace reticle::fuzz
